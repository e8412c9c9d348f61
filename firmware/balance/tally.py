"""Games added up, and the figures that follow. Only counts are kept, so their order never matters."""

import math
from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Any

from boardside.engine.no_die import has_die
from boardside.firmware.balance.playout import Plan, Playout

Z_95 = 1.96


@dataclass
class Tally:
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

    def include(self, other: "Tally") -> None:
        for each in fields(self):
            getattr(self, each.name).update(getattr(other, each.name))


def figures(plan: Plan, tally: Tally) -> dict[str, Any]:
    """One run, as `--json` gives it."""
    games, seats = tally.games, range(len(plan.styles))
    colours = [colour for colour in plan.game.seats if tally.played[colour]]
    return {
        "rules": sorted(plan.options),
        "unfinished": games - tally.by_order.total() - tally.draws[True],
        **({} if has_die(plan.game) else {"draws": share(tally.draws[True], games)}),
        "rounds": _spread(tally.rounds),
        "minutes": _spread(tally.seconds, 60),
        "send_backs": _spread(tally.send_backs),
        "turns": _spread(tally.turns),
        "chores": _spread(tally.chores),
        "chores_per_turn": round(sum(tally.chores.elements()) / max(1, sum(tally.turns.elements())), 2),
        "wins": {
            "by_colour": {name: share(tally.by_colour[name], tally.played[name]) for name in colours},
            "by_turn_order": [share(tally.by_order[order], games) for order in seats],
            "by_seat": [{"style": plan.styles[seat], **share(tally.by_seat[seat], games)} for seat in seats],
        },
        "caught": dict(sorted(tally.caught.items())),
    }


def share(wins: int, games: int) -> dict[str, float]:
    """With Wilson's 95% interval, which holds near 0 and 1 and for few games."""
    middle = (wins + Z_95**2 / 2) / (games + Z_95**2)
    reach = Z_95 * math.sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    shares = {"share": wins / games, "low": max(0.0, middle - reach), "high": min(1.0, middle + reach)}
    return {"wins": wins, "games": games, **{name: round(value, 4) for name, value in shares.items()}}


def _spread(counts: Counter[int], unit: int = 1) -> dict[str, float]:
    values = sorted(counts.elements())
    last = len(values) - 1
    spread = {
        "median": (values[last // 2] + values[(last + 1) // 2]) / 2,
        "p95": values[math.ceil(len(values) * 95 / 100) - 1],
        "mean": sum(values) / len(values),
    }
    return {name: round(value / unit, 2) for name, value in spread.items()}
