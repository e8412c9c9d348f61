"""`boardside ask`: answer questions on the rules, one JSON line in and one out."""

import json
import sys
from argparse import Namespace

from boardside.engine.errors import BadInput
from boardside.firmware.games.board_files import choose_pack
from boardside.firmware.storage.json_lines import lines_of, parse_object


def run(arguments: Namespace) -> None:
    game = choose_pack(arguments.game, arguments.board).rules
    for _, line in lines_of(sys.stdin.buffer):
        try:
            answer = game.ask(parse_object(line))
        except BadInput as error:
            answer = {"error": str(error)}
        print(json.dumps(answer), flush=True)
