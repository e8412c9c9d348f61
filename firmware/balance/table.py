"""A report as text: a column for each run, then the heat maps."""

from collections.abc import Mapping
from typing import Any

from boardside.firmware.balance import heat
from boardside.firmware.kit.design import KitDesign

Report = Mapping[str, Any]
ORDINALS = ("first", "second", "third", "fourth")
CELL = 5


def describe_report(report: Report) -> str:
    """One line that says how many games were played, by whom, and with which seed."""
    styles, games, size = report["styles"], report["games"], report["team_size"]
    who = f"{len(styles)} {styles[0]} players" if len(set(styles)) == 1 else " v ".join(styles)
    teams = f", teams of {size}" if size else ""
    return f"{games:,} game{'s' * (games > 1)}, {who}{teams}, seed {report['seed']}"


def run_heading(run: Report) -> str:
    """The name of a run: its house rules."""
    return " + ".join(run["rules"]) or "plain rules"


def format_report(report: Report, design: KitDesign, catches: bool, colour: bool) -> str:
    """The whole report as text. `catches` adds the heat maps, and `colour` shades them."""
    columns = [{"": run_heading(run), **_format_column(run, catches)} for run in report["runs"]]
    labels = list(columns[0])
    if not any(run["unfinished"] for run in report["runs"]):
        labels.remove("Given up")
    widths = [max(map(len, column.values())) + 3 for column in columns]
    lines = [f"{design.title}: {describe_report(report)}", ""]
    for label in labels:
        cells = "".join(column[label].rjust(width) for column, width in zip(columns, widths, strict=True))
        lines.append(f"{label:<{max(map(len, labels))}}{cells}".rstrip())
    lines += ["", "Brackets hold 95% confidence intervals. Small children take two to three times as long."]
    if catches:
        maps = heat.catch_rates(report)
        for run, rates in zip(report["runs"], maps, strict=True):
            lines += ["", f"Parties caught in 100 games, {run_heading(run)}"]
            lines += _format_grid(design, rates, heat.highest_rate(maps), colour)
    return "\n".join(lines)


def _format_column(run: Report, catches: bool) -> dict[str, str]:
    """One run's figures, by the label of their row."""
    wins = run["wins"]
    shares = {
        "colour": wins["by_colour"],
        "turn order": dict(zip(ORDINALS, wins["by_turn_order"], strict=False)),
    }
    if len({seat["style"] for seat in wins["by_seat"]}) > 1:
        shares["seat"] = {f"{n}: {seat['style']}": seat for n, seat in enumerate(wins["by_seat"], 1)}
    column = {
        "Rounds, median": f"{run['rounds']['median']:g}",
        "Rounds, 95th percentile": f"{run['rounds']['p95']:g}",
        "Minutes, median": f"{run['minutes']['median']:.1f}",
        **({"Send-backs a game": f"{run['send_backs']['mean']:.1f}"} if catches else {}),
        "Turns a game": f"{run['turns']['mean']:.1f}",
        "Chores a game": f"{run['chores']['mean']:.1f}",
        "Chores a turn": f"{run['chores_per_turn']:.2f}",
        **({"Draws": _format_share(run["draws"])} if "draws" in run else {}),
        "Given up": str(run["unfinished"]),
    }
    for kind, each in shares.items():
        column[f"Wins by {kind}"] = ""
        for name, share in each.items():
            column[f"  {name}"] = _format_share(share)
    return column


def _format_share(share: Report) -> str:
    interval = f"({100 * share['low']:.1f}-{share['high']:.1%})"
    return f"{share['share']:.1%} {interval:>13}"


def _format_grid(design: KitDesign, rates: Mapping[str, float], most: float, colour: bool) -> list[str]:
    """One heat map: the squares as they lie on the printed board, without the homes."""
    squares = {(box[1], box[0]): place for place, box in design.places.items() if place[1:].isdigit()}
    rows = [[squares[at] for at in sorted(squares) if at[0] == y] for y in sorted({y for y, _ in squares})]
    lines = ["    " + "".join(f"{place[0]} ".rjust(CELL) for place in rows[0])]
    lines += [
        f"{row[0][1:]:>3} " + "".join(_format_cell(rates.get(p, 0), most, colour) for p in row)
        for row in rows
    ]
    return [line.rstrip() for line in lines]


def _format_cell(rate: float, most: float, colour: bool) -> str:
    """One square of a heat map. With `colour`, it is shaded from the terminal's 256 colours."""
    text = f"{heat.format_rate(rate) if rate else '.'} ".rjust(CELL)
    if not (rate and colour):
        return text
    shade = heat.shade_of(rate, most)
    red, green, blue = (round(value / 51) for value in bytes.fromhex(heat.RAMP[shade][1:]))
    ink = 231 if shade >= heat.FIRST_DARK else 16
    return f"\x1b[38;5;{ink};48;5;{16 + 36 * red + 6 * green + blue}m{text}\x1b[0m"
