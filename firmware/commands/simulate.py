"""`boardside simulate`: play many games without a table, and report their statistics."""

import json
import os
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from boardside.engine.errors import BadInput, short_repr
from boardside.engine.game import Game
from boardside.firmware.balance.flags import MOST_GAMES, MOST_JOBS, STYLES
from boardside.firmware.balance.picture import write_heat_map
from boardside.firmware.balance.playout import Plan
from boardside.firmware.balance.table import format_report
from boardside.firmware.balance.tally import summarise_run
from boardside.firmware.balance.workers import count_cores, play_plans
from boardside.firmware.games.board_files import choose_pack_or_default

REPORT_FORMAT = 1
FEWEST_PLAYERS = 2


def run(arguments: Namespace) -> None:
    pack = choose_pack_or_default(arguments.game, arguments.board)
    game, games = pack.rules, _check_range("--games", arguments.games, 1, MOST_GAMES)
    jobs = (
        min(count_cores(), MOST_JOBS)
        if arguments.jobs is None
        else _check_range("--jobs", arguments.jobs, 1, MOST_JOBS)
    )
    plans = [Plan(game, _parse_styles(game, arguments), team_size=arguments.team_size, seed=arguments.seed)]
    if arguments.house_rules:
        plans.append(replace(plans[0], options=_parse_house_rules(game, arguments.house_rules)))
    game.deal(game.seats, frozenset(), arguments.team_size, 0)  # a bad team size is named before any work
    picture = None if arguments.heat_map is None else _check_heat_map_path(game, arguments.heat_map)

    tqdm.monitor_interval = 0  # its thread must not be running when the workers are forked
    with tqdm(total=games * len(plans), unit=" games", leave=False, disable=not sys.stderr.isatty()) as bar:
        totals = play_plans(plans, games, jobs, bar.update)
    report = {
        "format": REPORT_FORMAT,
        "game": game.name,
        "games": games,
        "seed": arguments.seed,
        "styles": plans[0].styles,
        "team_size": arguments.team_size,
        "runs": list(map(summarise_run, plans, totals)),
    }
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    print(
        json.dumps(report)
        if arguments.json
        else format_report(report, pack.kit, bool(game.sends_back), colour)
    )
    if picture:
        write_heat_map(report, pack.kit, picture)


def _check_range(flag: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        allowed = f"from {least} to {most:,}" if least < most else least
        raise BadInput(f"{flag} must be {allowed}, not {short_repr(value)}")
    return value


def _parse_styles(game: Game, arguments: Namespace) -> tuple[str, ...]:
    """Parse `--style` and `--players` into a style for each seat."""
    styles, most = tuple(style.strip() for style in arguments.style.split(",")), len(game.seats)
    for style in styles:
        if style not in STYLES:
            raise BadInput(f"no such style: {short_repr(style)}; choose from {', '.join(STYLES)}")
    if len(styles) > most:
        raise BadInput(f"--style lists {len(styles)} seats, and there are {most} at most")
    if arguments.players is None:
        return styles if len(styles) > 1 else styles * most
    players = _check_range("--players", arguments.players, FEWEST_PLAYERS, most)
    if len(styles) not in (1, players):
        raise BadInput(f"--style lists {len(styles)} seats for {players} players; give one, or one for each")
    return styles if len(styles) > 1 else styles * players


def _parse_house_rules(game: Game, names: list[str]) -> frozenset[str]:
    for name in names:
        if name not in game.options:
            others = f"choose from {', '.join(game.options)}" if game.options else "it has none"
            raise BadInput(f"{game.name} has no house rule {short_repr(name)}; {others}")
    return frozenset(names)


def _check_heat_map_path(game: Game, name: str) -> Path:
    path = Path(name)
    if not game.sends_back:
        raise BadInput(f"nobody gets caught in {game.name}, so it has no heat map")
    if path.suffix.lower() != ".png" or path.is_dir():
        raise BadInput(f"--heat-map names a .png file, not {short_repr(name)}")
    if not path.parent.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise BadInput(f"--heat-map cannot be written in {short_repr(str(path.parent))}")
    return path
