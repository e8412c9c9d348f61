"""Running `boardside` in this process, or as a real one."""

import io
import json
import os
import subprocess
import sys
from typing import NamedTuple
from unittest import mock

from boardside.firmware.cli import main
from tests.support.notation import GAME, position
from tests.support.paths import ROOT

COMMAND = [sys.executable, "-m", "boardside"]


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def answers(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def failed_with(self, cause):
        return self.code != 0 and self.err.count("\n") == 1 and cause in self.err


def boardside(*arguments, stdin=b""):
    out, err = io.StringIO(), io.StringIO()
    with mock.patch.multiple(sys, stdin=io.TextIOWrapper(io.BytesIO(stdin)), stdout=out, stderr=err):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
    return Result(code, out.getvalue(), err.getvalue())


def as_lines(lines):
    return b"".join(
        (line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n" for line in lines
    )


def script(lines, *arguments):
    return boardside("play", "--script", "-", *arguments, stdin=as_lines(lines))


def process(*arguments, **options):
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *map(str, arguments)], env=environment, **pipes, **options)


def board(text="", teams="RY"):
    return {"board": GAME.dressed(position(text, teams)).to_json()}


PRESS = {"press": 0.1}
OPENING = [
    {"chance": {"first": ["red"], "dice": [3, 2], "blue": ["free"], "orange": [1]}},
    board(),
    PRESS,
    board("orange b10, shark g7"),
    PRESS,
]
"""Red has rolled a 3."""


def facts(answer):
    return answer["awaits"], answer["turn"], answer["roll"], answer["problem"]
