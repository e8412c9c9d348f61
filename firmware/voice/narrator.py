"""Decides when to speak: once for each new topic, again on a press, and never in a loop."""

import random
import re
from collections import Counter
from collections.abc import Hashable

from boardside.engine.history import History
from boardside.engine.referee import State
from boardside.engine.referee.prompts import Prompt
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import capitalised, filled
from boardside.firmware.voice.lines import Line, Utterance, verbatim
from boardside.firmware.voice.topics import Topic, topic_for

MOST_TELLINGS = 2
"""Of one topic, unasked, before the game moves on. After that it has only its sound."""
NOTICE_KEPT_S = 1.0
"""A topic that comes this soon after a notice would cut it off, so it begins with it."""


class Narrator:
    def __init__(self, seed: int = 0) -> None:
        self._chance = random.Random(seed)
        self._last_wording: dict[tuple[str, ...], str] = {}
        self._history: History | None = None
        self._key: Hashable = None
        self._told: Counter[Hashable] = Counter()
        self._answered = float("-inf")
        self._audible, self._now = True, float("-inf")
        self._notice: tuple[str, ...] = ()
        self._noticed_at = float("-inf")

    def follow(self, state: State, prompt: Prompt, pack: GamePack) -> Utterance | None:
        """What to say now, in place of whatever is being said; `None` leaves that to go on."""
        if self._now == float("-inf"):  # a notice from before the first step
            self._noticed_at = state.now
        was_audible, self._audible, self._now = self._audible, state.settings.sound, state.now
        if not state.settings.sound:
            self._key = None
            return Utterance() if was_audible else None
        if state.history is not self._history or state.menu:
            self._told.clear()
            self._key = self._key if state.history is self._history else None
            self._history = state.history
        topic, button = topic_for(prompt, pack), state.dialogue.button
        if topic is None:
            self._key = None
            return None
        asked = prompt.follows_press and button.waiting_since is None and button.acted_at != self._answered
        if asked:
            self._answered = button.acted_at
        elif topic.key == self._key:
            return None
        self._key = topic.key
        return self._tell(topic, asked)

    def reminder(self, prompt: Prompt, pack: GamePack, kindly: str) -> Utterance:
        """What was last asked for, once more."""
        topic = topic_for(prompt, pack)
        return Utterance(tuple(map(self._worded, (verbatim(kindly), *(topic.tell().lines if topic else ())))))

    def notice(self, text: str) -> Utterance:
        """A notice from the screen, aloud."""
        if not self._audible:
            return Utterance()
        self._notice, self._noticed_at = (self._worded(verbatim(text)),), self._now
        return Utterance(self._notice)

    def _tell(self, topic: Topic, asked: bool) -> Utterance:
        self._told[topic.key] += 1
        told = topic.tell()
        lines = told.lines if asked or self._told[topic.key] <= MOST_TELLINGS else ()
        notice = self._notice if self._now - self._noticed_at <= NOTICE_KEPT_S else ()
        return Utterance((*notice, *map(self._worded, lines)), told.sound)

    def _worded(self, line: Line) -> str:
        fresh = [wording for wording in line.wordings if wording != self._last_wording.get(line.wordings)]
        wording = self._last_wording[line.wordings] = self._chance.choice(fresh or line.wordings)
        text = " ".join(filled(wording, *line.numbers, **line.names).split())
        text = " ".join(map(capitalised, re.split(r"(?<=[.!?]) ", text)))
        return text if text.endswith((".", "!", "?")) else f"{text}."
