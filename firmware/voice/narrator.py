"""Decides when to speak: once for each new topic, again on a press, and never in a loop."""

import random
import re
from collections import Counter
from collections.abc import Hashable

from boardside.engine.history import History
from boardside.engine.referee import State
from boardside.engine.referee.prompts import Prompt
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import capitalise, format_message
from boardside.firmware.voice.leading import Gap, describe_progress
from boardside.firmware.voice.lines import Line, Utterance, verbatim
from boardside.firmware.voice.topics import Topic, topic_for

MOST_REPEATS = 2
"""How often one topic is said unasked before the game moves on. After that it has only its sound."""
NOTICE_KEPT_S = 1.0
"""A topic that comes this soon after a notice would cut it off, so it repeats the notice first."""


class Narrator:
    """Turns the referee's prompts into utterances, and remembers what it has said already."""

    def __init__(self, seed: int = 0) -> None:
        self._chance = random.Random(seed)
        self._last_wording: dict[tuple[str, ...], str] = {}
        self._history: History | None = None
        self._topic_key: Hashable = None
        self._times_said: Counter[Hashable] = Counter()
        self._gap: Gap | None = None
        self._answered_at = float("-inf")
        self._is_audible, self._now = True, float("-inf")
        self._notice: tuple[str, ...] = ()
        self._noticed_at = float("-inf")

    def follow(self, state: State, prompt: Prompt, pack: GamePack) -> Utterance | None:
        """What to say now, in place of whatever is being said; `None` leaves that to go on."""
        if self._now == float("-inf"):  # a notice from before the first step
            self._noticed_at = state.now
        was_audible, self._is_audible, self._now = self._is_audible, state.settings.sound, state.now
        if not state.settings.sound:
            self._topic_key = None
            return Utterance() if was_audible else None
        if state.history is not self._history or state.menu:
            self._times_said.clear()
            self._gap = None
            self._topic_key = self._topic_key if state.history is self._history else None
            self._history = state.history
        topic, button = topic_for(prompt, pack), state.dialogue.button
        if topic is None:
            self._topic_key = None
            return None
        is_asked = (
            prompt.follows_press and button.waiting_since is None and button.acted_at != self._answered_at
        )
        if is_asked:
            self._answered_at = button.acted_at
        elif topic.key == self._topic_key:
            return None
        self._topic_key = topic.key
        return self._announce(topic, is_asked)

    def reminder(self, prompt: Prompt, pack: GamePack, opening: str) -> Utterance:
        """Say `opening`, and then once more what the players were last asked to do."""
        topic = topic_for(prompt, pack)
        request = topic.compose().lines if topic else ()
        return Utterance(tuple(map(self._pick_wording, (verbatim(opening), *request))))

    def notice(self, text: str) -> Utterance:
        """A notice from the screen, aloud."""
        if not self._is_audible:
            return Utterance()
        self._notice, self._noticed_at = (self._pick_wording(verbatim(text)),), self._now
        return Utterance(self._notice)

    def _announce(self, topic: Topic, is_asked: bool) -> Utterance:
        """The utterance for a topic.

        One that has been said too often keeps only its sound, unless `is_asked`.
        """
        self._times_said[topic.key] += 1
        news = topic.compose()
        lines = news.lines if is_asked or self._times_said[topic.key] <= MOST_REPEATS else ()
        if progress := describe_progress(self._gap, topic.gap):
            lines = (progress, *lines)
        self._gap = topic.gap or self._gap
        notice = self._notice if self._now - self._noticed_at <= NOTICE_KEPT_S else ()
        return Utterance((*notice, *map(self._pick_wording, lines)), news.sound)

    def _pick_wording(self, line: Line) -> str:
        """Fill in one of a line's wordings, avoiding the one used last time, and punctuate it."""
        fresh = [wording for wording in line.wordings if wording != self._last_wording.get(line.wordings)]
        wording = self._last_wording[line.wordings] = self._chance.choice(fresh or line.wordings)
        text = " ".join(format_message(wording, *line.numbers, **line.names).split())
        text = " ".join(map(capitalise, re.split(r"(?<=[.!?]) ", text)))
        return text if text.endswith((".", "!", "?")) else f"{text}."
