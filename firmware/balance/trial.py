"""A quick simulation of a board, and what its figures say against it."""

from collections.abc import Iterator, Mapping
from typing import Any

from boardside.engine.game import Game
from boardside.firmware.balance.playout import MOST_ROUNDS, Plan, play_out
from boardside.firmware.balance.tally import Tally, figures

STYLE = "greedy"
USUAL_GAMES, USUAL_TURNS = 400, 8000
"""It ends at either. Turns are counted, not seconds, so that every machine gives the same figures."""
LONG_MINUTES = 45
UNFAIR = 1.25
"""A player's share of the wins is surely this many times more, or less, than an even one."""


def trial(game: Game, games: int | None) -> dict[str, Any]:
    """With every seat taken. As a run of `boardside simulate`, with its games, players and style."""
    plan, tally, turns = Plan(game, (STYLE,) * len(game.seats)), Tally(), 0
    while tally.games < (games or USUAL_GAMES) and (games or turns < USUAL_TURNS):
        playout = play_out(plan, tally.games)
        tally.count(playout)
        turns += playout.rounds * len(game.seats)
    return {"games": tally.games, "players": len(game.seats), "style": STYLE, **figures(plan, tally)}


def findings(play: Mapping[str, Any]) -> Iterator[str]:
    if play["unfinished"]:
        yield f"{play['unfinished']} of {play['games']} games had no winner after {MOST_ROUNDS:,} rounds"
    elif play["minutes"]["median"] > LONG_MINUTES:
        yield f"a game takes {play['minutes']['median']:.0f} minutes, and small children take longer"
    even = (1 - play.get("draws", {"share": 0})["share"]) / play["players"]
    shares = {**play["wins"]["by_colour"], "whoever starts": play["wins"]["by_turn_order"][0]}
    for name, share in shares.items():
        if not play["unfinished"] and (share["low"] > even * UNFAIR or share["high"] < even / UNFAIR):
            yield f"{name} wins {share['share']:.0%} of the games, where {even:.0%} would be fair"
