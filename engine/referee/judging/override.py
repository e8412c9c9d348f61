"""What "Let it stand" journals. A move that stands is its player's turn, so that nobody gets two."""

from collections.abc import Iterator

from boardside.engine.events import Drew, Event, Overrode
from boardside.engine.game import pieces_of
from boardside.engine.history import History
from boardside.engine.match import DIE
from boardside.engine.position import Position
from boardside.engine.referee.judging.any_roll import any_roll, roll_for
from boardside.engine.referee.judging.between_turns import without_early_move
from boardside.engine.referee.judging.stages import Ruling


def list_override_events(history: History, ruling: Ruling, board: Position) -> Iterator[Event]:
    """The events that take the game to `board`, which has no flaw."""
    yield from ruling.cards
    for card in ruling.cards:
        history = history.after(card)
    match = history.match
    own = pieces_of(match.turn, history.game)
    if match.roll:
        yield from _list_events_after_roll(history, board)
    elif (ruling.shows_next_move or ruling.turn) and match.position.taking(board, *own) != match.position:
        yield from _list_events_before_roll(history, board)
    else:
        yield Overrode(board)


def _list_events_before_roll(history: History, board: Position) -> Iterator[Event]:
    """The events for a move that was made with no roll: a roll is journalled for it, if one is due."""
    match, own = history.match, pieces_of(history.match.turn, history.game)
    if match.chance and match.chance.name == DIE:
        fitting = roll_for(any_roll(match), match.position.taking(board, *own))
        yield (roll := Drew(DIE, fitting or match.chance.options[-1]))
        yield from _list_events_after_roll(history.after(roll), board)
    elif (rest := board.taking(match.position, *own)) != match.position and not match.flaw(rest):
        yield Overrode(rest)  # the move waits for the round's start, and then for its roll


def _list_events_after_roll(history: History, board: Position) -> Iterator[Event]:
    """The events that end this turn, and the next one too if the board shows that player's move."""
    match = history.match
    following = history.after(Overrode(board)).match.turn
    first = board.taking(match.position, *pieces_of(following, history.game))
    if following != match.turn and first != board and not match.flaw(first):
        after = history.after(Overrode(first))
        if without_early_move(after, board) is not None:
            yield Overrode(first)
            yield from _list_events_before_roll(after, board)
            return
    yield Overrode(board)
