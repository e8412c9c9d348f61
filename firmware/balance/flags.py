"""The flags of `boardside simulate`. Every command imports this, so it imports little."""

import argparse

STYLES = ("random", "casual", "greedy", "easy", "medium", "hard")
MOST_GAMES = 1_000_000
MOST_JOBS = 256


def add_simulate(parser: argparse.ArgumentParser) -> None:
    flag = parser.add_argument
    flag("--game", help="default: that of --board, or else migration")
    flag("--games", type=int, default=1000, metavar="N", help=f"1 to {MOST_GAMES:,}; default: 1,000")
    flag("--players", type=int, metavar="N", help="2 to 4; default: one for each style listed, or else all")
    flag("--team-size", type=int, metavar="N", help="pieces in a team; default: as many as the game has")
    flag(
        "--style",
        default="greedy",
        metavar="STYLE[,STYLE...]",
        help=f"one for all, or one for each seat: {', '.join(STYLES)}; default: greedy",
    )
    flag(
        "--rule",
        action="append",
        dest="house_rules",
        metavar="NAME",
        help="a house rule, shown beside the plain rules; may be repeated",
    )
    flag("--seed", type=int, default=0, help="the same seed gives the same figures; default: 0")
    flag("--jobs", type=int, metavar="N", help=f"processes, 1 to {MOST_JOBS}; default: one for each core")
    flag("--json", action="store_true", help="one JSON object in place of the table")
    flag("--heat-map", metavar="FILE", help="draw where penguins get caught, as a PNG")
