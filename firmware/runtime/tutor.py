"""A first game teaches itself: each rule is told once, when it first matters, and is remembered as told."""

from collections.abc import Hashable
from pathlib import Path

from boardside.engine.referee import State, prompts
from boardside.engine.referee.prompts import Prompt
from boardside.firmware.games.base.coach import Tip
from boardside.firmware.games.pack import GamePack
from boardside.firmware.storage.json_file import read_kept, write_kept

FILE, FORMAT = "tips.json", 1
SHOWN_S = 3.0, 9.0
"""From and until. The screen first says what to do, as the voice does."""
CALM = (
    prompts.PressToGoOn,
    prompts.DoChores,
    prompts.MakeMove,
    prompts.TakeTurn,
    prompts.Accepted,
    prompts.FinishMove,
)


class Tutor:
    """A tip's picture is due until it has been up, spoken or not: there may be no speaker."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        kept = read_kept(self._path, FORMAT)
        self._spoken, self._shown = _names(kept.get("spoken")), _names(kept.get("shown"))
        self._moment: Hashable = None
        self._tip: Tip | None = None
        self._since = 0.0

    def follow(self, state: State, prompt: Prompt, pack: GamePack) -> Tip | None:
        """A tip that is to be spoken now. There is at most one for each thing that the players are asked."""
        history, ruling, speech = state.shown if state.playing else None, state.ruling, None
        if history is None or history.blind or not _is_calm(state, prompt):
            return None
        moment = len(history.line), ruling.stage, ruling.position, ruling.chores[:1]
        if moment != self._moment:
            tips = list(pack.coach.tips(history.match, ruling))
            speech = next(
                (tip for tip in tips if state.settings.sound and _key(pack, tip) not in self._spoken), None
            )
            unshown = (tip for tip in (speech, *tips) if tip and _key(pack, tip) not in self._shown)
            self._moment, self._tip, self._since = moment, next(unshown, None), state.now
        if speech:
            self._keep(self._spoken | {_key(pack, speech)}, self._shown)
        elif (tip := self.showing(state, prompt)) and _key(pack, tip) not in self._shown:
            self._keep(self._spoken, self._shown | {_key(pack, tip)})
        return speech

    def showing(self, state: State, prompt: Prompt) -> Tip | None:
        is_up = self._tip and SHOWN_S[0] <= state.now - self._since < SHOWN_S[1] and _is_calm(state, prompt)
        return self._tip if is_up else None

    def retell(self, pack: GamePack) -> None:
        self._moment = None
        this_game = {name for name in self._spoken | self._shown if name.partition(":")[0] == pack.kind}
        self._keep(self._spoken - this_game, self._shown - this_game)

    def _keep(self, spoken: set[str], shown: set[str]) -> None:
        self._spoken, self._shown = spoken, shown
        write_kept(self._path, FORMAT, {"spoken": sorted(spoken), "shown": sorted(shown)})


def _names(kept: object) -> set[str]:
    return {name for name in kept if isinstance(name, str)} if isinstance(kept, list) else set()


def _key(pack: GamePack, tip: Tip) -> str:
    return f"{pack.kind}:{tip.name}"


def _is_calm(state: State, prompt: Prompt) -> bool:
    """Nothing is wrong, and nobody is in the middle of anything."""
    is_busy = prompt.follows_press or state.undoing or state.ruling.refusal
    is_reminding = isinstance(prompt, prompts.TakeTurn) and prompt.shows_reminders
    return state.view.clear and isinstance(prompt, CALM) and not (is_busy or is_reminding)
