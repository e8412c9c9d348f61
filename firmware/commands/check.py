"""`boardside check`: a board file's mistakes, or else its size, length and fairness."""

import json
import sys
from argparse import Namespace
from dataclasses import asdict
from typing import Any

from boardside.engine.board_file import BadBoard
from boardside.engine.errors import BadInput, short_repr
from boardside.firmware.balance.flags import MOST_GAMES
from boardside.firmware.balance.trial import find_imbalances, run_trial
from boardside.firmware.games.board_files import read_board
from boardside.firmware.games.pack import GamePack
from boardside.firmware.kit.optics import camera_for
from boardside.firmware.kit.pen import printable

REPORT_FORMAT = 1


def run(arguments: Namespace) -> None:
    if arguments.games is not None and not 0 <= arguments.games <= MOST_GAMES:
        raise BadInput(f"--games must be from 0 to {MOST_GAMES:,}, not {short_repr(arguments.games)}")
    try:
        pack = read_board(arguments.file)
    except BadBoard as error:
        report = {"format": REPORT_FORMAT, "ok": False, "mistakes": list(map(asdict, error.mistakes))}
        _show(json.dumps(report) if arguments.json else "\n".join(map(str, error.mistakes)))
        raise
    report = _build_report(pack, arguments.games)
    _show(json.dumps(report) if arguments.json else "\n".join(_format_report(report)))


def _show(text: str) -> None:
    """Print text, replacing any letters that the terminal lacks."""
    encoding = sys.stdout.encoding or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding))


def _build_report(pack: GamePack, games: int | None) -> dict[str, Any]:
    """Build the report on a board that has no mistakes, from `games` simulated games."""
    kit, play = pack.kit, None if games == 0 else run_trial(pack.rules, games)
    warnings = [*pack.cautions, *kit.cautions, *(find_imbalances(play) if play else ())]
    if printable(kit.title) != kit.title:
        warnings.append(f"the kit's font lacks some letters of the title, and prints {printable(kit.title)}")
    return {
        "format": REPORT_FORMAT,
        "ok": True,
        "mistakes": [],
        "game": pack.kind,
        "name": pack.rules.name,
        "title": kit.title,
        "summary": pack.summary,
        "sheets": len(kit.sheets),
        "size_mm": kit.size_mm,
        "camera": camera_for(kit.size_mm)._asdict(),
        "play": play,
        "warnings": warnings,
    }


def _format_report(report: dict[str, Any]) -> list[str]:
    (width, height), camera, sheets = report["size_mm"], report["camera"], report["sheets"]
    rows = {
        "Board": report["summary"],
        "Kit": f"{sheets} sheet{'s' * (sheets > 1)}, {width / 10:.0f} x {height / 10:.0f} cm",
        "Camera": "{} x {} pixels or more, about {} cm up".format(*camera["pixels"], camera["height_cm"]),
    }
    if play := report["play"]:
        games, wins, rounds = play["games"], play["wins"], play["rounds"]
        rows |= {
            "Played": f"{games:,} game{'s' * (games > 1)}, {play['players']} {play['style']} players",
            "Length": f"{rounds['median']:g} rounds, {play['minutes']['median']:.0f} minutes (medians); "
            f"95% end within {rounds['p95']:g} rounds",
            "Wins": ", ".join(f"{name} {_format_share(share)}" for name, share in wins["by_colour"].items()),
            "By turn": ", ".join(map(_format_share, wins["by_turn_order"])),
            **({"Draws": _format_share(play["draws"])} if "draws" in play else {}),
        }
    return [
        f"{report['title']} ({report['name']}): no mistakes",
        *(f"{label:<9}{text}" for label, text in rows.items()),
        *(f"{'Warning':<9}{text}" for text in report["warnings"]),
    ]


def _format_share(share: dict[str, float]) -> str:
    return f"{share['share']:.0%} ({100 * share['low']:.0f}-{100 * share['high']:.0f})"
