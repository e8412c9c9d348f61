"""Play games through `boardside play --script`, with some turns photographed on a messy table.

Each trial shows the board before the move, then an illegal move, the board put back, and a legal move.
"""

import argparse
import json
import random
import shlex
import subprocess
import sys
import tomllib
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmarks.photobooth.camera import photograph
from benchmarks.photobooth.messes import MESSES, Tidy
from benchmarks.photobooth.more_messes import MORE_MESSES
from benchmarks.photobooth.score import judged
from benchmarks.photobooth.shoot import draw_settings
from benchmarks.photobooth.table import Kit, Position

HERE = Path(__file__).parent
TEAMS = ("red", "yellow", "green", "purple")
DOTS = [c + r for c in "bcdefg" for r in "45678" if c + r not in ("b4", "g4", "d6", "e6", "b8", "g8")]
MUST_TAKE = 0.98

Turn = tuple[Position, Position, Position]
"""The board before the move, after an illegal one, and after a legal one."""


class Program:
    """One of Boardside's line-by-line commands."""

    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.now: dict[str, Any] = {}

    def do(self, **line: object) -> dict[str, Any]:
        assert self.process.stdout
        print(json.dumps(line), file=self.process.stdin, flush=True)
        self.now = dict(json.loads(self.process.stdout.readline() or sys.exit(f"no answer to {line}")))
        return self.now


def migration(table: Program, rules: Program, rng: random.Random) -> Iterator[Turn]:
    teams = rng.sample(TEAMS, rng.randint(2, 4))
    table.do(board={"a7": ["shark"]} | {f"colony:{t}": [f"penguin:{t}"] * 5 for t in teams}, wait=2)
    while (now := table.now)["awaits"] != "nothing":
        if now["awaits"] == "move":
            options = {
                n: rules.do(position=now["position"], turn=now["turn"], roll=n)["legal"] for n in range(1, 7)
            }
            allowed = [judged(p) for p in (*options[now["roll"]], now["position"])]
            legal = [p for p in options[now["roll"]] if judged(p) != judged(now["position"])]
            illegal = [p for found in options.values() for p in found if judged(p) not in allowed]
            if legal:
                after = rng.choice(sorted(legal, key=lambda p: sorted(judged(p))))
                if illegal:
                    yield now["position"], rng.choice(sorted(illegal, key=lambda p: sorted(judged(p)))), after
                table.do(board=after, wait=2)
        if table.now["awaits"] == "pieces":
            table.do(board=table.now["position"], wait=2)
        else:
            table.do(press=0.1, wait=3)


def souvenirs(table: Program, rules: Program, rng: random.Random) -> Iterator[Turn]:
    tokens = dict(zip(DOTS, rng.sample([1, 2, 3, 4] * 6, 24), strict=True))
    zones = {"canoe": 1, "museum": 2, "motocross": 3}
    standing = dict(zip(zones, rng.sample(DOTS, 3), strict=True))

    def board(face_up: str = "", **moved: str) -> Position:
        position = {dot: [f"token:{n if dot == face_up else 'back'}"] for dot, n in tokens.items()}
        for traveller, dot in (standing | moved).items():
            position.setdefault(dot, []).append(f"traveller:{traveller}")
        return position

    table.do(board=board(), wait=2)
    while (now := table.now)["awaits"] != "nothing":
        if now["awaits"] == "move":
            who = now["turn"]
            options = {n: set(rules.do(position=board(), turn=who, roll=n)["legal"]) for n in range(1, 7)}
            if legal := sorted(options[now["roll"]]):
                dot = rng.choice(legal)
                if illegal := sorted(set().union(*options.values()) - set(legal)):
                    yield board(), board(**{who: rng.choice(illegal)}), board(**{who: dot})
                if dot in tokens:
                    table.do(board=board(face_up=dot), wait=2)
                    if tokens[dot] == zones[who]:
                        del tokens[dot]
                standing[who] = dot
                table.do(board=board(), wait=2)
        table.do(press=0.1, wait=3)


def turns(command: list[str], game: str, seed: int) -> Iterator[tuple[Program, Turn]]:
    """Every fourth turn, of as many games as are asked for."""
    rules, rng = Program([*command, "ask", "--game", game]), random.Random(seed)
    while True:
        table = Program([*command, "play", "--script", "-", "--seed", str(rng.getrandbits(30))])
        playing = {"migration": migration, "souvenirs": souvenirs}[game](table, rules, rng)
        for number, turn in enumerate(playing):
            if number % 4 == 3:
                yield table, turn
            if number == 60:
                break
        table.process.kill()


def pictures(kit: Kit, mess: type[Tidy], turn: Turn, seed: int, stem: Path, samples: int) -> list[str]:
    usual = tomllib.loads((HERE / "conditions.toml").read_text(encoding="utf-8"))["usual"]
    before, illegal, _ = turn
    busy = {place for position in turn for place in position}
    neat = {
        place
        for place in illegal
        if judged({place: illegal[place]}) != judged({place: before.get(place, [])})
    }
    paths = []
    for position, name in zip(turn, ("before", "illegal", "legal"), strict=True):
        path = Path(f"{stem}-{name}-{zlib.crc32(repr([sorted(judged(p)) for p in turn]).encode()):08x}.jpg")
        if not path.exists():
            settings = draw_settings(
                usual | mess.conditions | {"samples": samples}, np.random.default_rng(seed)
            )
            table = mess(kit, position, settings, seed, busy, neat if name == "illegal" else set())
            picture = table.spoil(photograph(table, settings, np.random.default_rng([seed, 2])))
            cv2.imwrite(str(path), picture, [cv2.IMWRITE_JPEG_QUALITY, round(settings["jpeg"])])
        paths.append(str(path))
    return paths


def trial(table: Program, turn: Turn, photos: list[str]) -> list[str]:
    def show(photo: str, wait: float) -> dict[str, Any]:
        table.do(moving=True, wait=1)
        return table.do(photo=photo, wait=wait)

    show(photos[0], 3)
    now = show(photos[1], 5)
    ruled = (now["problem"] or "").startswith(("M", "S"))
    verdicts = ["caught" if ruled else "unexplained" if now["awaits"] == "move" else "wrong"]
    show(photos[0], 3)
    now = show(photos[2], 2)
    right = now["awaits"] == "token" or judged(now["position"]) == judged(turn[2])
    return [*verdicts, "stalled" if now["awaits"] == "move" else "taken" if right else "wrong"]


def main(messes: dict[str, type[Tidy]] = MESSES) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kit", type=Path, help="folder with kit.pdf and layout.json")
    parser.add_argument("out", type=Path, help="pictures are kept here, and used again")
    parser.add_argument("--each", type=int, default=3, help="trials per mess")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--samples", type=int, default=16, help="rays per pixel")
    parser.add_argument("--only", nargs="+", choices=[*messes, *MORE_MESSES], metavar="MESS")
    parser.add_argument("--more", action="store_true", help="the worse messes instead")
    parser.add_argument("--command", default="boardside")
    parser.add_argument("--luck", type=int, default=0, help="more stalls to allow in a small set")
    args = parser.parse_args()

    kit, counts = Kit(args.kit), defaultdict[str, Counter[str]](Counter)
    args.out.mkdir(parents=True, exist_ok=True)
    source = turns(shlex.split(args.command), kit.layout["game"], args.seed)
    for count in range(args.each):
        for name, mess in (MORE_MESSES if args.more else messes).items():
            table, turn = next(source)
            if not args.only or name in args.only:
                stem = args.out / f"{kit.layout['game']}-{name}-{args.seed}-{count}"
                seed = zlib.crc32(stem.name.encode())
                verdicts = trial(table, turn, pictures(kit, mess, turn, seed, stem, args.samples))
                counts[name].update(verdicts)
                if verdicts != ["caught", "taken"]:
                    print(f"{stem.name}: {', '.join(verdicts)}: {table.do(wait=4)['screen']!r}")

    columns = ("taken", "stalled", "caught", "unexplained", "wrong")
    print(f"{'mess':<14}" + "".join(f"{column:>12}" for column in columns))
    for name, counted in counts.items():
        print(f"{name:<14}" + "".join(f"{counted[column]:>12}" for column in columns))
    total = sum(counts.values(), Counter[str]())
    trials = total.total() // 2
    print(
        f"of {trials} turns: {total['taken']} legal moves taken, {total['caught']} illegal ones caught,"
        f" {total['wrong']} wrong"
    )
    return int(total["wrong"] > 0 or min(total["taken"], total["caught"]) + args.luck < MUST_TAKE * trials)


if __name__ == "__main__":
    sys.exit(main())
