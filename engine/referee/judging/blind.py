"""Play with dice and cards only, and coming back from it when the camera sees the board again."""

from collections import Counter

from boardside.engine.chores import Chore, apply_chores
from boardside.engine.game import Game, pieces_of
from boardside.engine.history import History
from boardside.engine.match import Match
from boardside.engine.position import Position
from boardside.engine.reading import Reading
from boardside.engine.referee.judging.doubts import ask_for_counts
from boardside.engine.referee.judging.stages import Doubt, Ruling, Stage, Supposed
from boardside.engine.referee.tracking.belief import Belief, make_reading
from boardside.engine.referee.tracking.set_up import find_likeliest
from boardside.engine.referee.tracking.view import View
from boardside.engine.verdicts import Refusal


def believe_blind(history: History, raw: Reading) -> Belief:
    """Interpret a picture during play with no camera.

    There is no board to expect, so clutter is ignored only if every piece shows in spite of it.
    """
    game, match = history.game, history.match
    if raw.countable or history.last_seen is None:
        return Belief(raw)
    board = find_likeliest(game, raw, ())
    wanted = match.position.taking(history.last_seen, *game.piles.values())
    kinds = [Counter(piece for _, piece in each) for each in (match.completed(board), wanted)]
    is_whole = kinds[0] == kinds[1] and all(board.places_of(each) for each in game.portable if kinds[1][each])
    return Belief(make_reading(game, raw, board, raw.heaps) if is_whole else raw)


def rule_blind(history: History, view: View) -> Ruling:
    """Rule during play with no camera. Between turns, a board that comes into view is asked about.

    A turn that began with no camera ends with none.
    """
    match = history.match
    if match.roll:
        return Ruling(Stage.MOVED, match.position)
    if not view.clear or (board := view.board_in(history.game, match)) is None:
        return Ruling(Stage.NEXT, match.position, match.chores)
    hidden = _find_hidden(history, view, board)
    if isinstance(hidden, Refusal):
        return _refuse(history, board, hidden)
    if flaw := match.flaw(board + hidden):
        return _refuse(history, board + hidden, flaw)
    teams = [Doubt(Supposed.TEAMS)] if history.last_seen is None and history.game.piles else []
    return Ruling(
        Stage.NEXT,
        board + hidden,
        doubts=(*ask_for_counts(board + hidden, set(hidden)), *teams, Doubt(Supposed.BOARD)),
    )


def _refuse(history: History, board: Position, refusal: Refusal) -> Ruling:
    """Refuse a board, and ask for the nearest one from which play can go on.

    That is this one mended, or else one with the teams where they were last seen, or where they began.
    """
    match, teams, start = history.match, history.game.piles.values(), history.started.position
    mended = apply_chores(board, refusal.repair)
    boards = (mended, *(match.position.taking(each, *teams) for each in (history.last_seen or start, start)))
    return Ruling(
        Stage.CHORES, next((each for each in boards if not match.flaw(each)), board), refusal=refusal
    )


def _find_hidden(history: History, view: View, board: Position) -> Position | Refusal:
    """The pieces that must be in a pile, if the teams are as large as when the camera last saw them."""
    game, heaps, hidden = history.game, view.usable.heaps if view.usable else (), Position()
    for piece in dict.fromkeys(game.piles.values()):
        piles = [at for at, kind in game.piles.items() if kind == piece and (board.at(at) or at in heaps)]
        heaped = [place for place in piles if place in heaps]
        if history.last_seen is None:  # the game began with no camera
            if heaped:
                return Refusal("heap", "heap", piece, heaped[0])
        elif _is_playing(game, history.match, piece):
            lacking = len(history.last_seen.places_of(piece)) - len(board.places_of(piece))
            candidates = heaped or piles
            if lacking < 0:
                return Refusal(
                    "extra",
                    "extra",
                    piece,
                    numbers=(-lacking,),
                    repair=(Chore(piece, 1, board.places_of(piece)[-1], None),),
                )
            if lacking and not candidates:
                home = history.started.position.places_of(piece)[0]
                return Refusal(
                    "missing",
                    "missing",
                    piece,
                    numbers=(lacking,),
                    repair=(Chore(piece, lacking, None, home),),
                )
            if lacking and len(candidates) > 1:
                return Refusal("heap", "heap", piece, candidates[0])
            hidden += Position.of((place, piece) for place in candidates * lacking)
    return hidden


def _is_playing(game: Game, match: Match, piece: str) -> bool:
    """Whether a piece's team is still playing. One that has left may have been put away."""
    return not any(piece in pieces_of(player, game) for player in match.away)
