"""Tips for a first game: each rule is explained once, when it first matters."""

from collections.abc import Hashable
from pathlib import Path

from boardside.engine.referee import State, prompts
from boardside.engine.referee.prompts import Prompt
from boardside.firmware.games.base.coach import Tip
from boardside.firmware.games.pack import GamePack
from boardside.firmware.storage.json_file import read_json_file, write_json_file

FILE, FORMAT = "tips.json", 1
SHOWN_S = 3.0, 9.0
"""When a tip appears and disappears, in seconds after its prompt. The prompt is shown first."""
CALM = (
    prompts.PressToGoOn,
    prompts.DoChores,
    prompts.MakeMove,
    prompts.Lead,
    prompts.TakeTurn,
    prompts.Accepted,
    prompts.FinishMove,
)
"""The prompts during which a tip may be given."""


class Tutor:
    """Chooses tips, and remembers on the disk which have been given.

    Spoken and shown tips are counted apart: there may be no speaker, so a spoken tip must still be shown.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        stored = read_json_file(self._path, FORMAT)
        self._spoken, self._shown = _parse_names(stored.get("spoken")), _parse_names(stored.get("shown"))
        self._task: Hashable = None
        self._tip: Tip | None = None
        self._since = 0.0

    def follow(self, state: State, prompt: Prompt, pack: GamePack) -> Tip | None:
        """Note the new state, and return a tip to speak now. Each thing to do gets at most one."""
        history, ruling, to_speak = state.shown if state.playing else None, state.ruling, None
        if history is None or history.blind or not _is_calm(state, prompt):
            return None
        task = len(history.line), ruling.stage, ruling.position, ruling.chores[:1]
        if task != self._task:
            tips = list(pack.coach.tips(history.match, ruling))
            to_speak = next(
                (tip for tip in tips if state.settings.sound and _key_of(pack, tip) not in self._spoken), None
            )
            unshown = (tip for tip in (to_speak, *tips) if tip and _key_of(pack, tip) not in self._shown)
            self._task, self._tip, self._since = task, next(unshown, None), state.now
        if to_speak:
            self._save(self._spoken | {_key_of(pack, to_speak)}, self._shown)
        elif (tip := self.tip_on_screen(state, prompt)) and _key_of(pack, tip) not in self._shown:
            self._save(self._spoken, self._shown | {_key_of(pack, tip)})
        return to_speak

    def tip_on_screen(self, state: State, prompt: Prompt) -> Tip | None:
        """The tip that the screen should show now, if any."""
        is_up = self._tip and SHOWN_S[0] <= state.now - self._since < SHOWN_S[1] and _is_calm(state, prompt)
        return self._tip if is_up else None

    def retell(self, pack: GamePack) -> None:
        """Forget which of this game's tips have been given."""
        self._task = None
        this_game = {name for name in self._spoken | self._shown if name.partition(":")[0] == pack.kind}
        self._save(self._spoken - this_game, self._shown - this_game)

    def _save(self, spoken: set[str], shown: set[str]) -> None:
        self._spoken, self._shown = spoken, shown
        write_json_file(self._path, FORMAT, {"spoken": sorted(spoken), "shown": sorted(shown)})


def _parse_names(stored: object) -> set[str]:
    return {name for name in stored if isinstance(name, str)} if isinstance(stored, list) else set()


def _key_of(pack: GamePack, tip: Tip) -> str:
    return f"{pack.kind}:{tip.name}"


def _is_calm(state: State, prompt: Prompt) -> bool:
    """Whether nothing is wrong, and nobody is in the middle of anything."""
    is_busy = prompt.follows_press or state.undoing or state.ruling.refusal
    is_reminding = isinstance(prompt, prompts.TakeTurn) and prompt.shows_reminders
    return state.view.clear and isinstance(prompt, CALM) and not (is_busy or is_reminding)
