"""The arrows on the page's board. Whoever follows each in turn makes the board that the referee wants."""

from collections.abc import Sequence
from dataclasses import replace

from boardside.engine.chores import Chore
from boardside.engine.referee.prompts import Prompt
from boardside.firmware.games.pack import GamePack


def arrows(prompt: Prompt, pack: GamePack) -> list[dict[str, object]]:
    """An arrow from a place to itself means "turn this over"."""
    return [
        {"piece": chore.piece, "count": chore.count, "from": chore.source, "to": chore.target}
        for chore in _with_turns((*prompt.reminders, *prompt.steps), pack)
    ]


def _with_turns(chores: Sequence[Chore], pack: GamePack) -> list[Chore]:
    """One side of a token in place of the other is a turn. Nothing is put on a number that is yet to be
    dealt with."""
    sides = {pack.tabletop.cover, *pack.secrets}
    laid = {chore.target for chore in chores if chore.source is None and chore.piece in sides}
    turned = laid & {chore.source for chore in chores if chore.target is None and chore.piece in sides}
    busy = {chore.source for chore in chores if chore.piece in pack.secrets and chore.source}
    return [
        replace(chore, target=chore.source) if chore.source in turned and chore.piece in sides else chore
        for chore in chores
        if chore.source == chore.target or chore.target not in busy | turned
    ]
