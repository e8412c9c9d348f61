"""The arrows on the page's board. Following them in order gives the position that the referee asks for."""

from collections.abc import Sequence
from dataclasses import replace

from boardside.engine.chores import Chore
from boardside.engine.referee.prompts import Accepted, Prompt
from boardside.firmware.games.pack import GamePack


def list_arrows(prompt: Prompt, pack: GamePack) -> list[dict[str, object]]:
    """List the arrows for a prompt. One from a place to itself means "turn this over"."""
    return [
        {"piece": chore.piece, "count": chore.count, "from": chore.source, "to": chore.target}
        for chore in _merge_flips((*prompt.reminders, *prompt.steps, *_list_winnings(prompt, pack)), pack)
    ]


def _list_winnings(prompt: Prompt, pack: GamePack) -> list[Chore]:
    """With numbers up, a token is won by standing on it. The referee cannot see it taken, so never asks."""
    if not isinstance(prompt, Accepted):
        return []
    won = prompt.match.position - prompt.after.position
    return [Chore(piece, 1, place, None) for place, piece in won if piece in pack.secrets]


def _merge_flips(chores: Sequence[Chore], pack: GamePack) -> list[Chore]:
    """Replace "take this side of a token away, and lay the other" with a single flip.

    A chore is left out if it would put a piece on a face-up token that must first be moved or flipped.
    """
    sides = {pack.tabletop.cover, *pack.secrets}
    laid = {chore.target for chore in chores if chore.source is None and chore.piece in sides}
    flipped = laid & {chore.source for chore in chores if chore.target is None and chore.piece in sides}
    blocked = {chore.source for chore in chores if chore.piece in pack.secrets and chore.source}
    return [
        replace(chore, target=chore.source) if chore.source in flipped and chore.piece in sides else chore
        for chore in chores
        if chore.source == chore.target or chore.target not in blocked | flipped
    ]
