"""The scale that the terminal's heat map and the picture share."""

from collections.abc import Mapping, Sequence
from typing import Any

RAMP = ("#fff3b0", "#ffd166", "#fb9f45", "#ef6240", "#c92a42", "#7d1346")
"""From pale to dark, so that it reads without colour too."""
FIRST_DARK = 3


def catch_rates(report: Mapping[str, Any]) -> list[dict[str, float]]:
    """For each run, the parties caught on each place in 100 games."""
    return [
        {place: 100 * n / report["games"] for place, n in run["caught"].items()} for run in report["runs"]
    ]


def highest_rate(maps: Sequence[Mapping[str, float]]) -> float:
    return max((rate for each in maps for rate in each.values()), default=1.0)


def shade_of(rate: float, most: float) -> int:
    """The index in `RAMP` of a rate's colour, on a scale that ends at `most`."""
    return min(int(len(RAMP) * rate / most), len(RAMP) - 1)


def format_rate(rate: float) -> str:
    return f"{rate:.0f}" if rate >= 1 else "<1"
