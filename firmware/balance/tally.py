"""Games added up, and the figures that follow. Only counts are kept, so their order never matters."""

import math
from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Any

from boardside.engine.no_die import has_die
from boardside.firmware.balance.playout import Plan, Playout

Z_95 = 1.96


@dataclass
class Totals:
    """Counts over many games: how often each length, winner and so on came up."""

    rounds: Counter[int] = field(default_factory=Counter)
    seconds: Counter[int] = field(default_factory=Counter)
    send_backs: Counter[int] = field(default_factory=Counter)
    caught: Counter[str] = field(default_factory=Counter)
    played: Counter[str] = field(default_factory=Counter)
    by_colour: Counter[str] = field(default_factory=Counter)
    by_order: Counter[int] = field(default_factory=Counter)
    by_seat: Counter[int] = field(default_factory=Counter)
    turns: Counter[int] = field(default_factory=Counter)
    chores: Counter[int] = field(default_factory=Counter)
    draws: Counter[bool] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.rounds.total()

    def count(self, playout: Playout) -> None:
        """Add one game."""
        self.rounds[playout.rounds] += 1
        self.seconds[playout.seconds] += 1
        self.send_backs[len(playout.caught)] += 1
        self.turns[playout.turns] += 1
        self.chores[playout.chores] += 1
        self.draws[playout.is_draw] += 1
        self.caught.update(playout.caught)
        self.played.update(playout.players)
        if playout.winner is not None:
            self.by_colour[playout.players[playout.winner]] += 1
            self.by_order[playout.winner] += 1
            self.by_seat[playout.seats[playout.winner]] += 1

    def merge(self, other: "Totals") -> None:
        """Add all the games of `other`."""
        for each in fields(self):
            getattr(self, each.name).update(getattr(other, each.name))


def summarise_run(plan: Plan, totals: Totals) -> dict[str, Any]:
    """The figures of one run, as `--json` gives them."""
    games, seats = totals.games, range(len(plan.styles))
    colours = [colour for colour in plan.game.seats if totals.played[colour]]
    return {
        "rules": sorted(plan.options),
        "unfinished": games - totals.by_order.total() - totals.draws[True],
        **({} if has_die(plan.game) else {"draws": win_share(totals.draws[True], games)}),
        "rounds": _summarise_counts(totals.rounds),
        "minutes": _summarise_counts(totals.seconds, 60),
        "send_backs": _summarise_counts(totals.send_backs),
        "turns": _summarise_counts(totals.turns),
        "chores": _summarise_counts(totals.chores),
        "chores_per_turn": round(sum(totals.chores.elements()) / max(1, sum(totals.turns.elements())), 2),
        "wins": {
            "by_colour": {name: win_share(totals.by_colour[name], totals.played[name]) for name in colours},
            "by_turn_order": [win_share(totals.by_order[order], games) for order in seats],
            "by_seat": [
                {"style": plan.styles[seat], **win_share(totals.by_seat[seat], games)} for seat in seats
            ],
        },
        "caught": dict(sorted(totals.caught.items())),
    }


def win_share(wins: int, games: int) -> dict[str, float]:
    """A share of wins, with Wilson's 95% interval, which holds near 0 and 1 and for few games."""
    middle = (wins + Z_95**2 / 2) / (games + Z_95**2)
    half_width = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    shares = {
        "share": wins / games,
        "low": max(0.0, middle - half_width),
        "high": min(1.0, middle + half_width),
    }
    return {"wins": wins, "games": games, **{name: round(value, 4) for name, value in shares.items()}}


def _summarise_counts(counts: Counter[int], unit: int = 1) -> dict[str, float]:
    """The median, 95th percentile and mean of the counted values, each divided by `unit`."""
    values = sorted(counts.elements())
    last = len(values) - 1
    spread = {
        "median": (values[last // 2] + values[(last + 1) // 2]) / 2,
        "p95": values[math.ceil(len(values) * 95 / 100) - 1],
        "mean": sum(values) / len(values),
    }
    return {name: round(value / unit, 2) for name, value in spread.items()}
