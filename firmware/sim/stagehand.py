"""Moving the simulated pieces on the players' behalf: "Do it for me", and setting a game up."""

from collections import Counter
from collections.abc import Callable, Iterable

from boardside.engine.chores import Chore
from boardside.engine.game import lasting_options
from boardside.engine.no_die import has_die
from boardside.engine.position import Position
from boardside.engine.referee import State
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.messages import ButtonDown, ButtonUp, Input
from boardside.engine.referee.prompting import believed_board
from boardside.engine.referee.transitions import DOUBLE_PRESS_S
from boardside.engine.verdicts import Refusal
from boardside.firmware.games.pack import GamePack
from boardside.firmware.sim import set_ups
from boardside.firmware.sim.room import Room
from boardside.firmware.storage.journal import Journal

TAP = (ButtonDown(), ButtonUp())


def are_numbers_up(pack: GamePack, state: State) -> bool:
    """Whether the house rules have the tokens lie face up throughout the game."""
    options = frozenset(state.playing.match.options) if state.playing else state.settings.options
    return pack.tabletop.set_up(set_ups.FEWEST_PLAYERS, options)[1]


def may_tidy(room: Room, state: State) -> bool:
    """Whether the referee is asking for something that leaves the players no choice."""
    ruling = state.ruling
    if state.game.name != room.game:
        return False
    if ruling.stage is Stage.SET_UP:
        return bool(ruling.refusal or state.rematch)
    if ruling.stage is Stage.MOVE:
        return ruling.refusal is not None or bool(ruling.reminders)
    return ruling.stage in (Stage.CHORES, Stage.GUIDED, Stage.FINISHING)


def tidy(room: Room, state: State) -> None:
    """Do what the referee is asking for: a set-up, a chore, a repair or turning a token over."""
    ruling, piece_box = state.ruling, room.piece_box
    if ruling.stage is Stage.SET_UP:
        lay_set_up(room, state, plan_set_up(room, state))
    elif ruling.unfinished and ruling.unfinished.answers:
        place = ruling.unfinished.answers[0].place
        if piece_box.position.count(place, piece_box.pack.tabletop.cover or ""):
            piece_box.flip(place)
    elif (
        ruling.stage is Stage.MOVE
        and ruling.refusal
        and ruling.refusal.repair
        and _repairs_start_from_believed_board(state)
    ):
        piece_box.arrange_as(_apply_repairs(believed_board(state), ruling.refusal.repair, ruling.position))
    elif ruling.stage is Stage.CHORES and ruling.shows_next_move:
        piece_box.arrange_as(_apply_repairs(believed_board(state), ruling.chores, ruling.position))
    else:
        piece_box.arrange_as(ruling.position)


def _repairs_start_from_believed_board(state: State) -> bool:
    """Whether a refusal's repairs start from the believed board. With no die, they may follow a move."""
    return (
        has_die(state.game) or state.playing is None or state.ruling.position == state.playing.match.position
    )


def _apply_repairs(board: Position, chores: Iterable[Chore], correct: Position) -> Position:
    """The board after these chores. Only what is wrong changes, so a legal move beside it stays."""
    for chore in chores:
        if chore.source and chore.source == chore.target:
            turned = (item for item in correct - board if item[0] == chore.source)
            board = board.moved(chore.piece, chore.source, None) + Position.of([*turned][:1])
        else:
            board = board.moved(chore.piece, chore.source, chore.target, chore.count)
    return board


def plan_set_up(room: Room, state: State) -> Position:
    """The set-up that is being laid, or else the one nearest to the board. Its tokens are face down."""
    pack, board = room.piece_box.pack, room.set_up_steps[-1] if room.set_up_steps else room.piece_box.position
    if (
        state.rematch
        and state.ruling.stage is Stage.SET_UP
        and state.game.name == room.game
        and not room.set_up_steps
    ):
        last_teams, teams = (Counter(set_ups.count_teams(pack, each)) for each in (state.rematch, board))
        has_newcomers = bool(teams - last_teams)
        board = board if has_newcomers else state.rematch
    return set_ups.complete_set_up(pack, board)


def _player_pieces(pack: GamePack) -> list[str]:
    return [pack.tabletop.piece_of(seat) for seat in pack.rules.seats]


def lay_set_up(room: Room, state: State, set_up: Position) -> None:
    """Lay out a set-up, at once or in steps.

    Numbers that stay face up need steps: the camera must read them before anybody stands on one, and the
    first player to stand on one starts.
    """
    pack, room.set_up_steps = room.piece_box.pack, []
    if not pack.tabletop.set_up(set_ups.FEWEST_PLAYERS, state.settings.options)[1]:
        room.piece_box.deal(set_up)
        return
    bare = set_up.without(*_player_pieces(pack))
    match = pack.rules.start(set_up, state.settings.options - lasting_options(state.settings.options))
    starter = [] if isinstance(match, Refusal) else [pack.tabletop.piece_of(match.players[0])]
    room.piece_box.deal(bare, face_up=True)
    room.set_up_steps = [bare.taking(set_up, *starter), set_up]


def start_game(room: Room, state: State) -> None:
    """Lay out the chosen set-up if it is not there yet, and have the game started when it is seen."""
    pack = room.piece_box.pack
    face_up = any(piece in pack.secrets for _, piece in room.piece_box.position)
    if not room.set_up_steps and (
        state.ruling.stage is Stage.SET_UP or face_up != are_numbers_up(pack, state)
    ):
        lay_set_up(room, state, plan_set_up(room, state))
    room.is_starting = True


def resume_game(room: Room, state: State, journal: Journal) -> None:
    """Put a saved game on the table and have it started. If it is there already, its pieces stay put."""
    assert journal.history is not None
    past, name = journal.history, journal.history.game.name
    room.lay_out(name, journal.pack)
    shelved = state.shelf[name].history if name in state.shelf else None
    held = state.history if state.game.name == name else shelved
    if held is None or (held.started, held.match) != (past.started, past.match):
        set_ups.lay_out_saved_game(room.piece_box, past)
    room.is_starting = True


def advance_set_up(room: Room, state: State, post: Callable[[Input], None]) -> None:
    """Lay the next step of a set-up, or press to start, once the camera has seen the table as it is.

    It runs on the game's thread.
    """
    _follow_house_rules(room, state)
    if not (room.set_up_steps or room.is_starting) or not is_table_seen(room, state):
        return
    if room.set_up_steps:
        with room.changing():
            for step in room.set_up_steps[:1]:
                room.piece_box.arrange_as(
                    room.piece_box.position.taking(step, *_player_pieces(room.piece_box.pack))
                )
            room.set_up_steps = room.set_up_steps[1:]
    elif state.playing:
        room.is_starting = False
    elif (
        state.ruling.stage is not Stage.SET_UP and state.now - state.dialogue.button.acted_at > DOUBLE_PRESS_S
    ):
        room.is_starting = False
        for given in TAP:
            post(given)


def _follow_house_rules(room: Room, state: State) -> None:
    """Before a game, turn the tokens when "Numbers stay up" is ticked or unticked: the board decides it."""
    if state.playing or state.game.name != room.game:
        return
    pack, asked_before = room.piece_box.pack, room.wants_numbers_up
    room.wants_numbers_up = are_numbers_up(pack, state)
    if asked_before not in (None, room.wants_numbers_up) and not state.is_offered:
        with room.changing():
            lay_set_up(room, state, plan_set_up(room, state))


def is_table_seen(room: Room, state: State) -> bool:
    """Whether the referee sees the table as it is, apart from tokens that a piece stands on."""
    if state.game.name != room.game or not state.view.clear or state.view.usable is None:
        return False
    seen = state.view.usable.pieces.without(*state.game.implied)
    lying, players = room.piece_box.position, _player_pieces(room.piece_box.pack)
    covered = {place for place, piece in seen if piece in players}
    return not seen - lying and all(
        place in covered and piece not in players for place, piece in lying - seen
    )
