"""A quick simulation of a board, and warnings if its games are too long or unfair."""

from collections.abc import Iterator, Mapping
from typing import Any

from boardside.engine.game import Game
from boardside.firmware.balance.playout import MOST_ROUNDS, Plan, play_out
from boardside.firmware.balance.tally import Totals, summarise_run

STYLE = "greedy"
USUAL_GAMES, USUAL_TURNS = 400, 8000
"""A trial ends at either limit. Counting turns, not seconds, gives every machine the same figures."""
LONG_MINUTES = 45
UNFAIR = 1.25
"""A board is unfair if a share of the wins is surely this many times more, or less, than an even one."""


def run_trial(game: Game, games: int | None) -> dict[str, Any]:
    """Simulate games with every seat taken. The figures are those of a run of `boardside simulate`."""
    plan, totals, turns = Plan(game, (STYLE,) * len(game.seats)), Totals(), 0
    while totals.games < (games or USUAL_GAMES) and (games or turns < USUAL_TURNS):
        playout = play_out(plan, totals.games)
        totals.count(playout)
        turns += playout.rounds * len(game.seats)
    return {"games": totals.games, "players": len(game.seats), "style": STYLE, **summarise_run(plan, totals)}


def find_imbalances(play: Mapping[str, Any]) -> Iterator[str]:
    """A sentence for each problem in a trial's figures: endless games, long ones, or unfair wins."""
    if play["unfinished"]:
        yield f"{play['unfinished']} of {play['games']} games had no winner after {MOST_ROUNDS:,} rounds"
    elif play["minutes"]["median"] > LONG_MINUTES:
        yield f"a game takes {play['minutes']['median']:.0f} minutes, and small children take longer"
    fair_share = (1 - play.get("draws", {"share": 0})["share"]) / play["players"]
    shares = {**play["wins"]["by_colour"], "whoever starts": play["wins"]["by_turn_order"][0]}
    for name, share in shares.items():
        if not play["unfinished"] and (
            share["low"] > fair_share * UNFAIR or share["high"] < fair_share / UNFAIR
        ):
            yield f"{name} wins {share['share']:.0%} of the games, where {fair_share:.0%} would be fair"
