"""The rules as a filter: the questions of `boardside ask`."""

from collections.abc import Mapping

from engine.errors import BadInput, quoted
from engine.game import FACES, Refusal
from engine.games.migration.board import Board
from engine.games.migration.moves import legal_turn
from engine.games.migration.parties import malformed, with_icebergs
from engine.games.migration.pieces import DECKS, EAST, ICEBERG, PIECES, TEAMS, WEST, cabana, penguin
from engine.games.migration.round_start import start_round
from engine.games.migration.rules import Rules
from engine.position import Position
from engine.questions import needed, one_of

IMPOSSIBLE = {
    "not-your-home": "{piece} is in {place}",
    "one-swimmer": "more than one swimmer is on {place}",
    "crew-too-big": "more than three penguins are on {place}",
    "taken": "{piece} shares {place}",
    "shark-on-equator": "there must be one shark, on the equator",
    "ship-on-number": "there is one {piece}, and it stops on its own numbered squares",
    "on-equator": "{piece} rests on the equator, on {place}",
    "team-too-big": "there are more than five of {piece}",
    "one-iceberg": "{piece} has two crews afloat",
}


def answer(board: Board, question: Mapping[str, object]) -> dict[str, object]:
    options = question.get("rules", [])
    if not isinstance(options, list):
        raise BadInput(f'"rules" is a list of house rules, not {quoted(options)}')
    rules = Rules.with_options(board, options)
    position = Position.parse(needed(question, "position"), board.cells, PIECES).without(ICEBERG)
    if fault := malformed(board, position):
        raise BadInput(_impossible(fault))
    if "level" in question:
        raise BadInput('there are no computer players to answer a "level" question')
    if "cards" not in question:
        return _legal(rules, position, question)
    if "roll" in question:
        raise BadInput('ask about "cards" or about a "roll", not both')
    return _round_start(rules, position, question)


def _legal(rules: Rules, position: Position, question: Mapping[str, object]) -> dict[str, object]:
    team, roll = one_of(question, "turn", TEAMS), one_of(question, "roll", FACES)
    places = set(position.places_of(penguin(team)))
    if not places:
        raise BadInput(f"{team} has no penguins in this position")
    if places == {cabana(team)}:
        raise BadInput(f"{team} has already won")
    moves = legal_turn(rules, position, team, roll).moves
    return {"legal": [with_icebergs(rules.board, move.finished).to_json() for move in moves]}


def _round_start(rules: Rules, position: Position, question: Mapping[str, object]) -> dict[str, object]:
    given = question["cards"]
    if not isinstance(given, dict):
        raise BadInput(f'"cards" is an object with "blue" and "orange", not {quoted(given)}')
    cards = {deck: one_of(given, deck, tuple(dict.fromkeys(rules.board.decks[deck]))) for deck in DECKS}
    after = start_round(rules, position, one_of(question, "heading", (EAST, WEST)), cards)
    return {"position": with_icebergs(rules.board, after.position).to_json(), "heading": after.heading}


def _impossible(fault: Refusal) -> str:
    cause = IMPOSSIBLE[fault.reason].format(piece=fault.piece, place=fault.place)
    return f"impossible position: {cause} ({fault.rule})"
