"""The rules as a filter: the questions of `boardside ask`."""

from collections.abc import Mapping

from boardside.engine.errors import BadInput, short_repr
from boardside.engine.game import LEVELS
from boardside.engine.games.migration.ai.forecast import Known
from boardside.engine.games.migration.ai.players import choose
from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.moves import Ways, legal_turn
from boardside.engine.games.migration.parties import validate_position, with_icebergs
from boardside.engine.games.migration.pieces import DECKS, EAST, ICEBERG, WEST, cabana, penguin, pieces_for
from boardside.engine.games.migration.round_start import start_round
from boardside.engine.games.migration.rules import Rules
from boardside.engine.match import FACES, Value
from boardside.engine.position import Position
from boardside.engine.questions import read_luck, require_choice, require_key
from boardside.engine.verdicts import Refusal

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
    """Answer one question: the legal moves, the best move, or a round start. Raises `BadInput`."""
    options = question.get("rules", [])
    if not isinstance(options, list):
        raise BadInput(f'"rules" is a list of house rules, not {short_repr(options)}')
    rules = Rules.with_options(board, options)
    position = Position.parse(
        require_key(question, "position"), board.cells, pieces_for(board.teams)
    ).without(ICEBERG)
    if fault := validate_position(board, position):
        raise BadInput(_describe_impossible(fault))
    if "cards" not in question:
        ways = _read_turn(rules, position, question)
        return _answer_best(ways, question) if "level" in question else _answer_legal(ways)
    for key in ("roll", "level"):
        if key in question:
            raise BadInput(f'ask about "cards" or about a "{key}", not both')
    return _answer_round_start(rules, position, question)


def _read_turn(rules: Rules, position: Position, question: Mapping[str, object]) -> Ways:
    team, roll = require_choice(question, "turn", rules.board.teams), require_choice(question, "roll", FACES)
    places = set(position.places_of(penguin(team)))
    if not places:
        raise BadInput(f"{team} has no penguins in this position")
    if places == {cabana(team)}:
        raise BadInput(f"{team} has already won")
    return Ways(rules, position, team, roll)


def _answer_legal(ways: Ways) -> dict[str, object]:
    moves = legal_turn(ways.rules, ways.position, ways.team, ways.roll).moves
    return {"legal": [with_icebergs(ways.rules.board, move.finished).to_json() for move in moves]}


def _answer_best(ways: Ways, question: Mapping[str, object]) -> dict[str, object]:
    board, level = ways.rules.board, require_choice(question, "level", LEVELS)
    heading, left = require_choice(question, "heading", (EAST, WEST)), require_key(question, "left")
    if not isinstance(left, dict):
        raise BadInput(f'"left" is an object with "blue" and "orange", not {short_repr(left)}')
    for deck in left:
        if deck not in DECKS:
            raise BadInput(f'"left" has no such deck: {short_repr(deck)}')
    rivals = tuple(team for team in board.teams if set(ways.others.places_of(penguin(team))) - {cabana(team)})
    known = Known(heading, tuple(_read_undrawn(board, deck, left) for deck in DECKS), rivals)
    advice = choose(ways, known, level, read_luck(question))
    return {"best": with_icebergs(board, advice.move.finished).to_json()}


def _read_undrawn(board: Board, deck: str, left: Mapping[str, object]) -> tuple[Value, ...]:
    if deck not in left:
        raise BadInput(f'"left" lacks "{deck}"')
    if not isinstance(cards := left[deck], list):
        raise BadInput(f'"{deck}" in "left" is a list of cards, not {short_repr(cards)}')
    for card in cards:
        if type(card) not in (int, str) or card not in board.decks[deck]:
            raise BadInput(f'"left" has no such {deck} card: {short_repr(card)}')
        if cards.count(card) > board.decks[deck].count(card):
            raise BadInput(f'"left" has {deck} card {card} more often than the deck does')
    return tuple(cards)


def _answer_round_start(
    rules: Rules, position: Position, question: Mapping[str, object]
) -> dict[str, object]:
    given = question["cards"]
    if not isinstance(given, dict):
        raise BadInput(f'"cards" is an object with "blue" and "orange", not {short_repr(given)}')
    cards = {
        deck: require_choice(given, deck, tuple(dict.fromkeys(rules.board.decks[deck]))) for deck in DECKS
    }
    after = start_round(rules, position, require_choice(question, "heading", (EAST, WEST)), cards)
    return {"position": with_icebergs(rules.board, after.position).to_json(), "heading": after.heading}


def _describe_impossible(fault: Refusal) -> str:
    cause = IMPOSSIBLE[fault.reason].format(piece=fault.piece, place=fault.place)
    return f"impossible position: {cause} ({fault.rule})"
