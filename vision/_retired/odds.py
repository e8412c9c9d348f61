"""For each pixel, the odds that it shows a standing piece rather than the board.

Such a piece is lit from one side, shines, and throws a shadow in which art of its hue looks just like it. So
no pixel settles much. A cost is a negative log likelihood, and a vote is a difference of two, from -1 to 1.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import reduce
from typing import TypeVar

import cv2
import numpy as np

from vision.arrays import Array, above, brightest_channel, disc
from vision.shades import Light, distance, distance_and_share

LIT: Light = (0.9, 1.08)
SHADOWS: tuple[tuple[tuple[float, float, float], Light, float], ...] = (
    ((1, 1, 1), (0.5, 1.0), 0),
    ((1.2, 1, 0.84), (0.42, 0.8), 2.5),
)
"""The tint, light and extra cost of each: a deep shadow of a lamp is lit by the window, and is blue."""
ON_A_PIECE: Light = (0.5, 1.7)
LIT_LEVELS, SHADOW_LEVELS, PIECE_LEVELS = 5.5, 10.5, 12
"""The usual distances from these. The art's grow beside its edges, by `EDGE_SLACK` of their step."""
EDGE_SLACK = 0.03
SHADOW_COST, PIECE_COST, UNKNOWN_COST, WORST_COST = 1.8, 2.7, 3.7, 11
"""What could have many colours explains each one less well."""
DEPTH_COST = 7
"""Added for a shadow that takes all the light, and in proportion for a weaker one."""
WHOLE_VOTE = 3
GLOSS = (-0.27, 0.0, 0.23)
"""The share by which a piece's colour may go towards white, as it mirrors more or less of the room."""
RIVAL_LEAD = 2
"""Another piece is in the way where it costs this much less than both this one and the board."""
STRONG, NO_SHADOW_COST = 0.6, 10

Kind = TypeVar("Kind")


@dataclass(frozen=True, eq=False)
class Odds:
    votes: Array
    """Above 0 for the piece, below for the board, and 0 where something else is in the way."""
    cost: Array
    """How badly the piece's colour suits each pixel."""
    sure: Array
    """A mask of the strong votes that no shadow comes near to explaining."""
    bare: Array
    """A mask of what the board explains, in some light. It is the same for every kind."""


def odds(
    picture: Array, board: Array, known: Array, colours: Mapping[Kind, Array], ceilings: Array
) -> dict[Kind, Odds]:
    """`board` is what the picture would be without standing pieces, wherever that is `known`."""
    bare = np.where(known > 0, _board_cost(picture, board), np.float32(UNKNOWN_COST))
    costs = {kind: _piece_cost(picture, colour, ceilings) for kind, colour in colours.items()}
    least = reduce(np.minimum, costs.values())
    seen, unexplained = {}, above(bare, NO_SHADOW_COST)
    for kind, cost in costs.items():
        in_the_way = np.minimum(cost, bare) > least + RIVAL_LEAD
        votes = np.clip((bare - cost) / np.float32(WHOLE_VOTE), -1, 1) * ~in_the_way
        seen[kind] = Odds(votes, cost, above(votes, STRONG) & unexplained, 1 - unexplained)
    return seen


def _cost(levels: Array, usual: Array | float, least: Array | float) -> Array:
    return np.asarray(np.minimum(least + (levels / usual) ** 2 / 2, WORST_COST), dtype=np.float32)


def _board_cost(picture: Array, board: Array) -> Array:
    slack = np.float32(EDGE_SLACK) * brightest_channel(cv2.morphologyEx(board, cv2.MORPH_GRADIENT, disc(1.5)))
    cost = _cost(distance(picture, board, LIT), LIT_LEVELS + slack, 0)
    for tint, light, extra in SHADOWS:
        levels, share = distance_and_share(picture, board * np.array(tint, np.float32), light)
        least = SHADOW_COST + extra + DEPTH_COST * (1 - share)
        cost = np.minimum(cost, _cost(levels, SHADOW_LEVELS + slack, least))
    return cost


def _piece_cost(picture: Array, colour: Array, ceilings: Array) -> Array:
    looks = (np.maximum(colour + share * (colour.max() - colour), 0) for share in GLOSS)
    nearest = reduce(np.minimum, (_burnt_distance(picture, look, ceilings) for look in looks))
    return _cost(nearest, PIECE_LEVELS, PIECE_COST)


def _burnt_distance(picture: Array, colour: Array, ceilings: Array) -> Array:
    """The light comes first, and then the ceiling."""
    colour = colour.astype(np.float32)
    share = np.clip(cv2.transform(picture, colour[None] / (colour @ colour + 1)), *ON_A_PIECE)
    misfit = picture - np.minimum(cv2.merge([share * level for level in colour]), ceilings)
    return np.asarray(np.sqrt(cv2.transform(misfit * misfit, np.ones((1, 3), np.float32))))
