"""Where the game stands, given its history and the view. Nothing here changes either."""

from dataclasses import replace

from boardside.engine.chores import Chore, find_chores_left, find_repairs, is_part_way, undo_chores
from boardside.engine.events import Drew, Moved
from boardside.engine.game import Game, pieces_of
from boardside.engine.history import History
from boardside.engine.match import DIE, Match, MatchWithCards, active_players, optional_pieces
from boardside.engine.position import Position
from boardside.engine.referee.judging.any_roll import any_roll, roll_for
from boardside.engine.referee.judging.between_turns import rule_between_turns, rule_on_chores
from boardside.engine.referee.judging.blind import rule_blind
from boardside.engine.referee.judging.doubts import find_doubts
from boardside.engine.referee.judging.stages import Ruling, Stage
from boardside.engine.referee.tracking.view import View
from boardside.engine.search import may_stay, steps_to
from boardside.engine.verdicts import Move, Refusal, Reveal, Unchanged, Unfinished


def rule_on_set_up(game: Game, view: View, options: frozenset[str], rematch: Position | None) -> Ruling:
    """Rule on the board before a game. `rematch` is the last game's set-up, if that is asked for."""
    wanted = rematch or Position()
    heaps = view.usable.heaps if view.usable else ()  # a team that shows smaller than last time may be so
    seen = view.board(game, Position.of(item for item in wanted if item[0] in heaps))
    if seen is None:
        return Ruling(Stage.SET_UP, wanted)
    match = game.start(seen, options)
    if isinstance(match, Refusal):
        return Ruling(Stage.SET_UP, wanted, refusal=match)
    if view.usable and view.usable.heaps and seen != wanted and view.told is None:
        place = view.usable.heaps[0]
        return Ruling(Stage.SET_UP, wanted, refusal=Refusal("heap", "heap", game.piles[place], place))
    return Ruling(Stage.READY, match.position, preview=match)


def shows_new_game(history: History, view: View, options: frozenset[str]) -> bool:
    """Whether the table holds a fresh set-up, not the saved game's board."""
    game, match = history.game, history.match
    seen = view.board(game, Position())
    fresh = None if seen is None else game.start(seen, options)
    if fresh is None or isinstance(fresh, Refusal):
        return False
    # A saved game's board may itself look like a set-up, with its last turn or chores half done, or with
    # a traveller astray.
    boards, board = (match.position, undo_chores(match.position, match.chores)), view.board_in(game, match)
    moved = match.roll and (view.find_fitting_moves(game, match) or board in match.boards())
    as_saved = board is not None and any(
        board == each or any(board.taking(each, piece) == each for piece in game.portable) for each in boards
    )
    return not (moved or as_saved or view.find_fitting_boards(game, match, boards))


def rule_on_game(
    history: History, view: View, settled: bool, undoing: bool = False, cards: tuple[Drew, ...] = ()
) -> Ruling:
    """Rule on the board in a game with a die.

    Args:
        settled: The board has matched the match's position, so its chores are done.
        undoing: Pieces that are out of place are on their way back, and make no move.
        cards: The players' own cards, once the chores that they bring have been seen done.
    """
    game, match = history.game, history.match
    if match.winner:
        return Ruling(Stage.OVER, match.position)
    if history.blind:
        return rule_blind(history, view)
    if view.board_in(game, match) is None:
        return Ruling(Stage.MOVE if match.roll else Stage.CHORES, match.position, match.chores)
    if match.roll:
        if undoing and (seen := view.board_in(game, match) or Position()) != match.position:
            return rule_on_chores(match.position, (), seen)
        return _rule_on_turn(history, match, view)
    ruling = rule_between_turns(history, view, settled, undoing)
    if not history.by_hand or (undoing and ruling.stage is not Stage.NEXT):
        return ruling
    if match.chance and match.chance.name != DIE:
        return _rule_on_own_cards(history, view, () if settled else match.chores, cards)
    seen, own = view.board_in(game, match) or Position(), pieces_of(match.turn, game)
    others_wait = any(
        chore.piece not in own for chore in find_chores_left(seen, match.position, match.chores)
    )
    if ruling.stage is Stage.NEXT or settled or (ruling.refusal and not others_wait):
        return _rule_on_turn(history, any_roll(match), view)
    return ruling


def draw_own_cards(history: History, view: View) -> tuple[History, tuple[Drew, ...]] | Refusal:
    """The game once the players' own cards are drawn, going by the board."""
    match, on_table = history.match, view.board(history.game, history.match.position)
    shown = match.cards_shown(on_table) if isinstance(match, MatchWithCards) and on_table is not None else ()
    if isinstance(shown, Refusal):
        return shown
    cards = []
    for card in shown:
        assert history.match.chance is not None
        cards.append(Drew(history.match.chance.name, card))
        history = history.after(cards[-1])
    return history, tuple(cards)


def _rule_on_own_cards(
    history: History, view: View, chores: tuple[Chore, ...], done: tuple[Drew, ...]
) -> Ruling:
    """Rule on a round start whose cards the players draw. The last turn's `chores` come first."""
    wanted, seen = history.match.position, view.board_in(history.game, history.match) or Position()
    concerned = wanted.taking(seen, *{chore.piece for chore in chores})
    if (left := find_chores_left(seen, wanted, chores)) and is_part_way(concerned, wanted, chores):
        return Ruling(Stage.CHORES, wanted, left)
    drawn = draw_own_cards(history, view)
    if isinstance(drawn, Refusal):
        return Ruling(Stage.CHORES, wanted, refusal=drawn)
    after_cards, cards = drawn
    ruling = rule_on_game(after_cards, view, settled=cards == done)
    return replace(ruling, cards=cards, history=ruling.history or after_cards)


def _rule_on_turn(history: History, turn: Match, view: View) -> Ruling:
    """Rule on the board while a move is due. `turn` is the match, or `any_roll` of it."""
    seen = view.board_in(history.game, turn) or Position()
    ruling = _rule_on_move(history.game, turn, view, seen)
    if (ruling.refusal or ruling.reveal) and (ahead := _rule_if_next_turn_began(history, turn, view, ruling)):
        return ahead
    if ruling.refusal:
        ruling = replace(ruling, refusal=_explain_taken_place(history, view, ruling.refusal))
    ruling = _with_roll(history, turn, ruling, seen)
    if ruling.stage is Stage.MOVED and optional_pieces(history.match):  # moving those changes nothing judged
        return replace(ruling, shows_next_move=is_dealt_after(history, view, ruling))
    return ruling


def is_dealt_after(history: History, view: View, moved: Ruling) -> bool:
    """Whether the board shows the players' own round start, after this move."""
    after = _play_move(history, moved)
    if not after.by_hand or after.match.chance is None or after.match.chance.name == DIE:
        return False
    next_ruling = rule_on_game(after, view, settled=False)
    return (
        bool(next_ruling.cards)
        and not next_ruling.refusal
        and all(chore.causes for chore in next_ruling.chores)
    )


def _play_move(history: History, moved: Ruling) -> History:
    """The history once the ruling's roll and move are journalled. It must hold its cards already."""
    return (history.after(moved.roll) if moved.roll else history).after(Moved(moved.position, moved.chores))


def _with_roll(history: History, turn: Match, ruling: Ruling, board: Position) -> Ruling:
    """The ruling, with a roll that allows the board if the players rolled their own die."""
    if history.match.roll:
        return ruling
    face = None if ruling.refusal or ruling.guess else roll_for(turn, board)
    if face is None and ruling.stage is Stage.MOVED:  # a part of the move is out of sight
        face = roll_for(turn, ruling.position)
    roll = Drew(DIE, face) if face else None
    rolled = history.after(roll) if roll and ruling.stage is not Stage.MOVE else None
    return replace(ruling, roll=roll, history=rolled, turn=turn)


def _rule_if_next_turn_began(
    history: History, turn: Match, view: View, first_ruling: Ruling
) -> Ruling | None:
    """Accept the mover's turn if it is complete, and all other changes are the play that follows it."""
    game, before = history.game, turn.position
    board = before.taking(view.board_in(game, turn) or Position(), *pieces_of(turn.turn, game))
    verdict, passes_unseen = turn.judge(board), history.own_die and turn.may_pass_unseen
    if isinstance(verdict, Move) and verdict.finished != before:
        doubts = find_doubts(game, turn, view, board, verdict)
        ruling = Ruling(Stage.MOVED, verdict.finished, verdict.chores, doubts=doubts, shows_next_move=True)
    elif isinstance(verdict, Unchanged) and (not verdict.may_move or (passes_unseen and may_stay(turn))):
        ruling = Ruling(Stage.MOVED, before, shows_next_move=True)
    elif isinstance(verdict, Unchanged) and history.own_die and may_stay(turn) and not first_ruling.reveal:
        ruling = Ruling(Stage.MOVE, before, unchanged=verdict, shows_next_move=True)
    else:
        return None
    ruling = _with_roll(history, turn, ruling, board)
    after = _play_move(history, ruling)
    on_table, next_up = view.board(game, before) or Position(), pieces_of(after.match.turn, game)
    # Any number of players may have passed unseen before the one who has moved.
    coming = (seat for seat in active_players(after.match) if seat not in after.match.resting)
    movers = [piece for seat in coming for piece in pieces_of(seat, game)]
    has_moved = before.taking(on_table, *(movers if passes_unseen else next_up)) != before
    if after.match.winner or (not has_moved and (first_ruling.reveal or ruling.position == before)):
        return None
    next_ruling = rule_on_game(after, view, settled=False)
    if next_ruling.refusal or not (
        next_ruling.shows_next_move or next_ruling.cards or (next_ruling.roll and not next_ruling.unchanged)
    ):
        return None
    if view.guessed and view.told is None and (steps := steps_to(turn, board)):
        return Ruling(Stage.MOVE, before, guess=steps, turn=ruling.turn)
    return ruling


def rule_if_played_on(history: History, view: View, ticked: Position) -> Ruling | None:
    """With the players' own die: accept the move that had a tick, if the board is now a legal move beyond it.

    That is so when a player rolls again, or the next one sends the piece back that has just moved.
    """
    chance = history.match.chance
    for throw in dict.fromkeys(chance.options if chance and chance.name == DIE else ()):
        rolled = history.after(roll := Drew(DIE, throw))
        if isinstance(rolled.match.judge(ticked), Move) and not (after := rolled.after(Moved(ticked))).over:
            following = rule_on_game(after, view, settled=True)
            if after.own_die and following.stage is Stage.MOVED and not following.doubts:
                return Ruling(Stage.MOVED, ticked, roll=roll, history=rolled, shows_next_move=True)
    return None


def _explain_taken_place(history: History, view: View, refusal: Refusal) -> Refusal:
    """Reword a refusal about a place that looks free only because its piece has been carried off."""
    wanted = history.match.position
    on_table = view.board(history.game, wanted) or wanted
    for piece in optional_pieces(history.match):
        if (wanted - on_table).count(refusal.place, piece):
            back = find_repairs(wanted.taking(on_table, piece), wanted)
            return Refusal(
                refusal.rule, "belongs-there", piece, refusal.place, repair=(*back, *refusal.repair)
            )
    return refusal


def _rule_on_move(game: Game, match: Match, view: View, seen: Position) -> Ruling:
    """Rule on the mover's own move, allowing for a part of it to be out of sight."""
    before = match.position
    verdict = match.judge(seen)
    if isinstance(verdict, Unchanged):
        ruling = Ruling(Stage.MOVE, before, unchanged=verdict)
        if lost := view.find_newly_hidden(game, before, seen):
            place, piece = lost.placed[0]
            return replace(
                ruling, refusal=Refusal("missing", "missing", piece, place, (lost.count(place, piece),))
            )
        return ruling
    if not isinstance(verdict, Refusal):
        if view.guessed and view.told is None and (steps := steps_to(match, seen)):
            return Ruling(Stage.MOVE, before, guess=steps)
        return _rule_on_legal_board(game, match, view, seen)
    # Part of the move may be out of sight. It counts if only one legal move fits what can be seen.
    fitting = view.find_fitting_moves(game, match)
    if len({match.boards()[board].finished for board in fitting}) != 1:
        return Ruling(Stage.MOVE, before, refusal=verdict)
    return _rule_on_legal_board(game, match, view, fitting[0])


def _rule_on_legal_board(game: Game, match: Match, view: View, board: Position) -> Ruling:
    match verdict := match.judge(board):
        case Move(finished, chores):
            return Ruling(
                Stage.MOVED, finished, chores, doubts=find_doubts(game, match, view, board, verdict)
            )
        case Unfinished():
            return Ruling(Stage.FINISHING, verdict.finished, verdict.chores, unfinished=verdict)
    return Ruling(Stage.MOVE, match.position, reveal=verdict if isinstance(verdict, Reveal) else None)
