"""The main loop's one step: an input goes to the referee, and its effects to the journal, then the screen.

Real play, scripts and the demo differ only in the devices and the clock that drive it.
"""

import logging
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Protocol

from PIL import Image

from boardside.engine import referee
from boardside.engine.events import Drew, Event, Moved, Started
from boardside.engine.position import Position
from boardside.engine.referee import State
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.messages import (
    Aim,
    ButtonDown,
    ButtonUp,
    Draw,
    Drawn,
    Input,
    KeepChoices,
    OpenPage,
    Pair,
    Record,
    Retell,
    Seen,
    SwitchOff,
    Think,
    Tick,
)
from boardside.engine.referee.prompting import choose_prompt, match_after_move
from boardside.engine.referee.prompts import Prompt
from boardside.engine.referee.starting import request_saved_game
from boardside.firmware.games.base.coach import Tip
from boardside.firmware.games.pack import GamePack
from boardside.firmware.language import _, listed, ngettext
from boardside.firmware.own_boards.library import Library
from boardside.firmware.runtime.chance import ChanceSource
from boardside.firmware.runtime.explanations import Explanations
from boardside.firmware.runtime.idle import Alertness, Idle
from boardside.firmware.runtime.journal_writer import JournalWriter
from boardside.firmware.runtime.recovery import FaultLog, reload
from boardside.firmware.runtime.reminders import Reminders
from boardside.firmware.runtime.tutor import Tutor
from boardside.firmware.screens import aim, scenes
from boardside.firmware.screens.canvas import Screen
from boardside.firmware.storage.index import Index
from boardside.firmware.storage.journal import Journal
from boardside.firmware.storage.recorder import Foregone
from boardside.firmware.storage.saved_games import Reopened, Saved, Store, saved_games
from boardside.firmware.storage.tally import tally
from boardside.firmware.voice.lines import Utterance
from boardside.firmware.voice.narrator import Narrator

NOTICE_S = 4.0

log = logging.getLogger("boardside")


def _as_heard(event: Event, lucky: list[Drew]) -> Event:
    """`lucky` are the draws that chance has made, and that have not been heard yet."""
    if not isinstance(event, Drew):
        return event
    return lucky.pop(0) if lucky[:1] == [event] else Foregone(event.name, event.value)


def _describe_damage(journal: Journal) -> str:
    if journal.history is None:
        return _("Saved game damaged. Its file is kept")
    if not (count := journal.lost_turns):
        return _("Saved game damaged. Kept the good part")
    text = ngettext(
        "Saved game damaged. {count} turn is lost", "Saved game damaged. {count} turns are lost", count
    )
    return text.format(count=count)


class Door(Protocol):
    """Lets a phone in."""

    def invite(self) -> None: ...

    def invitation(self) -> Screen | None:
        """While there is one, it covers the game."""

    def withdraw(self) -> None: ...


class Loop:
    def __init__(
        self,
        store: Store,
        saved: Saved,
        chance: ChanceSource,
        library: Library,
        show: Callable[[Image.Image], None],
        say: Callable[[Utterance], None],
        options: Iterable[str] = (),
        now: float = 0.0,
        computers: Mapping[str, str] | None = None,
        sound: bool = True,
        busy: str = "",
    ) -> None:
        self._store, self._chance, self._show, self._say = store, chance, show, say
        self._narrator, self._explanations = Narrator(), Explanations()
        self._tutor, self._reminders = Tutor(store.folder), Reminders()
        self.index = Index(store.folder)
        self.think: Callable[[Think], None] | None = None
        """Takes a question away, to hand its answer in later. Without it, the loop itself stops to think."""
        self.saved = saved
        unfinished = [journal.history for journal in saved if journal.history and not journal.history.over]
        self._library = library
        library.take_up(saved)
        games = (pack.rules for pack in library.packs.values())
        state = referee.start(games, unfinished, options, now, computers)
        self.state = request_saved_game(state.with_settings(sound=sound), store.asked_for)
        library.in_play = self._unfinished
        self.listeners: list[Callable[[Input | Event, float], None]] = []
        """Each is told of every input before it acts, and of every event once it is journalled."""
        self.watchers: list[Callable[[Loop], None]] = []
        """Each is called at the end of every step, and must not wait for anything."""
        self.events = {
            journal.history.game.name: list(journal.events) for journal in saved if journal.history
        }
        """The latest game of each kind."""
        self.moment = 0
        """How many events there have been since switch-on."""
        self._door: Door | None = None
        self.open_page: Callable[[bool], None] | None = None
        """Opens the page to the home network, or shuts it."""
        self.keep_choices: Callable[[frozenset[str], Mapping[str, str]], None] = lambda options, seats: None
        """Keeps the house rules and the computer's seats for the games to come."""
        self._faults = FaultLog()
        self._dismissing = False
        self.switched_off = False
        self._idle = Idle(now)
        self._writer = JournalWriter(store, self.announce)
        self.busy = busy
        """What the screen says while the reader is getting ready."""
        self.aim: Callable[[], aim.Aim | None] = lambda: None
        """How the camera lies, as last seen."""
        self._aiming = False
        self._announced: set[str] = set()
        self._notice, self._notice_until = Screen(), float("-inf")
        self.screen = Screen()
        for journal in (journal for journal in saved if journal.damage):
            log.warning("A saved game is damaged (%s). Its file is kept.", journal.damage)
            self.announce("warning", _describe_damage(journal))
        self._writer.save(now)
        self.handle(Tick(), now)

    def handle(self, given: Input, now: float) -> None:
        """A fault in one step never ends a game."""
        before = self.state
        try:
            self._step(given, now)
        except Exception as error:
            self._faults.note("refereeing", error)
            self._recover(replace(before, now=now), given)

    def _recover(self, before: State, given: Input) -> None:
        """The game is offered again from its journal, as after a power cut."""
        self.state = reload(before, self.events)
        self.announce("warning", _("Oops! Something went wrong. The game is safe"))
        reading = given.reading if isinstance(given, Seen) else before.view.raw
        with suppress(Exception):  # the fault may lie in this very reading, or in the drawing
            self.state = referee.step(self.state, Seen(reading), before.now)[0] if reading else self.state
        self.screen = self._notice
        self._show(self.screen.image)

    def _step(self, given: Input, now: float) -> None:
        if self._dismisses(given):
            given = Tick()
        if isinstance(given, Reopened):
            given = self._reopen(given, now)
        self._tell([given], now)
        records: list[Record] = []
        lucky: list[Drew] = []
        inputs = [given if self._idle.lets_through(given, now) else Tick()]
        while inputs:
            self.state, effects = referee.step(self.state, inputs.pop(), now)
            for effect in effects:
                match effect:
                    case Record():
                        records.append(effect)
                    case Draw(chance):
                        lucky.append(Drew(chance.name, self._chance.draw(chance)))
                        inputs.append(Drawn(lucky[-1].value))
                    case SwitchOff():
                        self.switched_off = True
                    case Pair() if self._door:
                        self._door.invite()
                    case Aim():
                        self._aiming = True
                    case OpenPage(opening) if self.open_page:
                        self.open_page(opening)
                    case KeepChoices(options, computers):
                        self.keep_choices(options, computers)
                    case Retell():
                        self._tutor.retell(self.pack)
                    case Think() if self.think:
                        self.think(effect)
                    case Think():
                        inputs.insert(0, effect.answer())
        for game, alike in groupby(records, lambda record: record.game):
            self._save(game, [record.event for record in alike])
        self._writer.catch_up(self.state.now, at_once=self.switched_off)
        if records and self.state.ruling.stage is Stage.OVER:
            self.state = replace(self.state, wins=tally(self.index))
        prompt = choose_prompt(self.state)
        tip = None if self._is_covered else self._tutor.follow(self.state, prompt, self.pack)
        reminding = self._reminders.follow(self.state)
        self._redraw(prompt)
        self._confirm(record.event for record in records)
        self._tell([_as_heard(record.event, lucky) for record in records], now)
        if self.alertness is not Alertness.ASLEEP and not self._is_covered:
            self._speak(prompt, tip, reminding)
        if log.isEnabledFor(logging.INFO):
            self._explanations.follow(self.state, self.pack)
        for watcher in self.watchers:
            watcher(self)

    def _reopen(self, past: Reopened, now: float) -> Input:
        name = past.history.game.name
        path = saved_games(self._store.folder).get(past.number)
        if path and path == self._store.path_of(name) and self.state.playing and name == self.state.game.name:
            return Tick()  # it is in play
        journal = self._store.carry_on(past.number, past.journal)
        assert journal.history is not None
        self._library.take_up((journal,))
        self._writer.save(now)
        self.events[name] = list(journal.events)
        self.moment += 1
        return Reopened(journal.history, journal, past.number)

    def _speak(self, prompt: Prompt, tip: Tip | None, reminding: bool) -> None:
        utterance = self._narrator.follow(self.state, prompt, self.pack)
        if tip:
            utterance = utterance or Utterance()
            utterance = replace(utterance, lines=(*utterance.lines, tip.spoken))
        elif reminding and self.state.settings.sound and utterance is None:
            utterance = self._narrator.reminder(prompt, self.pack, _("No hurry!"))
        if utterance:
            self._say(utterance)

    def _confirm(self, events: Iterable[Event]) -> None:
        """The reader learns from a legal board that a press has made final, and not from one let stand."""
        for event in events:
            if isinstance(event, Started | Moved) and (agreed := self.state.view.anchor):
                self._library.confirm(agreed.raw, self.state.game.dressed(event.position))

    def _unfinished(self) -> dict[str, Position]:
        state = self.state
        on_table = {state.game.name: state.history} if state.history and not state.history.over else {}
        shelved = {name: saved.history for name, saved in state.shelf.items()}
        return {name: history.match.position for name, history in {**shelved, **on_table}.items()}

    def open_door(self, door: Door) -> None:
        self._door, self.state = door, self.state.with_settings(may_pair=True)

    def _dismisses(self, given: Input) -> bool:
        """A press on an invitation, or while aiming, only takes that down."""
        if isinstance(given, ButtonDown):
            self._dismissing, self._aiming = (
                self._aiming or bool(self._door and self._door.invitation()),
                False,
            )
            if self._door:
                self._door.withdraw()
        return self._dismissing and isinstance(given, ButtonDown | ButtonUp)

    @property
    def pack(self) -> GamePack:
        """Of the board on the table."""
        return self._library.pack_named(self.state.game.name)

    @property
    def alertness(self) -> Alertness:
        return self._idle.alertness(self.state.now)

    def announce(self, picture: str, text: str) -> None:
        """Show a notice for a few seconds. Play goes on behind it."""
        self._notice, self._notice_until = scenes.notice(picture, text), self.state.now + NOTICE_S
        if (
            self.state.settings.sound and text not in self._announced
        ):  # one that keeps coming back is said once
            self._announced.add(text)
            self._say(self._narrator.notice(text))

    def _tell(self, items: Iterable[Input | Event], now: float) -> None:
        for item in items:
            for listener in self.listeners:
                listener(item, now)

    def _save(self, game: str, events: list[Event]) -> None:
        if isinstance(events[0], Started):
            self.events[game] = []
        self.events[game] += events
        self.moment += len(events)
        self._writer.record(game, events, self._library.pack_named(game), self.state.now)

    def _farewell(self) -> Screen:
        lost = dict.fromkeys(self._library.pack_named(game).words.title() for game in self._store.unsaved)
        if not lost:
            return scenes.notice("power", _("Game saved. Bye!"))
        return scenes.notice("warning", _("Not saved: {games}. Bye!").format(games=listed([*lost][:2])))

    @property
    def _is_covered(self) -> bool:
        """Whether something stands in front of the game, so that the voice does not tell of it either."""
        return self._aiming or bool(self.busy and not (self.state.menu or self.state.is_offered))

    def _redraw(self, prompt: Prompt) -> None:
        if self.switched_off:
            self.screen = self._farewell()
        elif self.alertness is Alertness.ASLEEP:
            self.screen = Screen()
        elif invitation := self._door and self._door.invitation():
            self.screen = invitation
        elif self.state.now < self._notice_until and not self.state.menu:
            self.screen = self._notice
        elif self._is_covered:
            self.screen = aim.guidance(self.aim()) if self._aiming else scenes.notice("eye", self.busy)
        else:
            self.screen = scenes.draw(prompt, self.pack)
            if tip := self._tutor.showing(self.state, prompt):
                self.screen = scenes.aside(tip.picture, tip.written, self.screen)
            elif self._reminders.showing(self.state) and self.screen.step[0]:
                player = match_after_move(self.state).turn or self.state.game.seats[0]
                self.screen = scenes.reminder(self.pack, player, self.screen)
        self._show(self.screen.image)

    def report(self) -> dict[str, object]:
        """The state as `play --script` answers it."""
        state = self.state
        match = state.shown.match if state.playing and state.shown else None
        return {
            "awaits": state.awaits,
            "position": state.game.dressed(state.ruling.position).to_json(),
            "turn": match.turn if match else None,
            "roll": state.roll,
            "problem": state.problem,
            "screen": self.screen.words,
            "winner": match.winner if match else None,
        }
