"""The command line. A failure is one line on standard error, and never a traceback."""

import argparse
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module, metadata
from pathlib import Path
from typing import NoReturn

from engine.errors import BadInput

FAILED, MISUSED, INTERRUPTED = 1, 2, 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(MISUSED, _one_line(f"{self.prog}: {message}; see --help") + "\n")


def _one_line(text: str) -> str:
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def _megabytes(text: str) -> float:
    if not 0 < float(text) < 1e9:
        raise ValueError(text)
    return float(text)


def _address(text: str) -> int:
    return int(text, 0)


_megabytes.__name__, _address.__name__ = "size", "address"  # argparse names a bad value by its type


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="boardside", description="A camera referee for printed board games.", allow_abbrev=False
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    demo = command("demo", "watch a whole game play itself")
    demo.add_argument("--game", default="migration")
    demo.add_argument("--fast", action="store_true", help="do not pause between the steps")

    kit = command("kit", "write the printable kit: kit.pdf and layout.json")
    kit.add_argument("--game", required=True)
    kit.add_argument("--paper", choices=("a4", "letter"), default="a4", type=str.lower)
    kit.add_argument("--out", required=True, type=Path, metavar="DIR")

    play = command("play", "referee a game")
    _add_play(play)

    see = command("see", "read the pieces in pictures")
    see.add_argument("pictures", nargs="+", type=Path, metavar="PICTURE")
    see.add_argument("--json", action="store_true", help="one line of JSON for each picture")
    see.add_argument("--annotate", type=Path, metavar="DIR", help="draw what was seen, into this folder")

    command("ask", "answer questions on the rules, one JSON line each").add_argument("--game", required=True)
    games = command("games", "list the saved games")
    replay = command("replay", "print a saved game as a transcript")
    replay.add_argument(
        "which", nargs="?", metavar="GAME", help="its number or its file; default: the latest"
    )

    for each in (demo, play):
        each.add_argument("--seed", type=int, help="repeatable rolls and cards, in place of true chance")
    for each in (play, games, replay):
        each.add_argument("--state", type=Path, metavar="DIR", help="the folder of saved games")
    return parser


def _add_play(play: argparse.ArgumentParser) -> None:
    play.add_argument(
        "--script", metavar="FILE", help="play this script on mock devices; - is standard input"
    )
    play.add_argument(
        "--rule", action="append", default=[], metavar="NAME", help="a house rule; may be repeated"
    )
    play.add_argument("--resume", type=int, metavar="NUMBER", help="offer this saved game, not the latest")
    play.add_argument(
        "--record", type=Path, metavar="DIR", help="keep settled pictures and presses as a script"
    )
    play.add_argument("--record-mb", type=_megabytes, metavar="MB", help="the recording's cap; default: 200")
    play.add_argument("--power-off", action="store_true", help='"switch off" shuts the computer down too')
    devices = play.add_argument_group("devices")
    devices.add_argument("--camera", choices=("pi", "usb", "mock"), default="pi")
    devices.add_argument("--usb-device", metavar="PATH", help="default: the first webcam")
    devices.add_argument("--mains", type=int, choices=(50, 60), default=50, help="hertz, against flicker")
    devices.add_argument("--display", choices=("ssd1306", "sh1106", "mock"), default="ssd1306")
    devices.add_argument("--address", type=_address, help="the OLED's; default: 0x3C, then 0x3D")
    devices.add_argument("--upside-down", action="store_true", help="turn the OLED's picture")
    devices.add_argument("--button", choices=("gpio", "mock"), default="gpio")
    devices.add_argument("--pin", type=int, default=17, help="the button's BCM number; default: 17")
    devices.add_argument(
        "--speaker", metavar="DEVICE", help="play sounds on this ALSA device, such as: default"
    )


def main(argv: Sequence[str] | None = None) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    if arguments.version:
        print(f"boardside {metadata.version('boardside')}")
        return 0
    if arguments.command is None:
        parser.error("name a command: demo, kit, play, see, ask, games or replay")
    logging.basicConfig(format="boardside: %(message)s")
    # The reader's matrices are small: more threads only cost memory and time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        import_module(f"firmware.commands.{arguments.command}").run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # the reader has all that it wanted
    except KeyboardInterrupt:
        print("boardside: interrupted", file=sys.stderr)
        return INTERRUPTED
    except (BadInput, OSError) as error:
        cause = (
            f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
        )
        print(_one_line(f"boardside: {cause}"), file=sys.stderr)
        return FAILED
    return 0
