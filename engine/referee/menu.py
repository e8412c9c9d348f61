"""The one-button menu: press for the next item, hold to choose it.

The first item of every list is harmless, because small children lean on buttons.
"""

from dataclasses import replace

from engine import events
from engine.game import Refusal, active_players
from engine.position import Position
from engine.referee.entry import Entry, Option
from engine.referee.flow import Outbox, gone_blind, recorded, ruled
from engine.referee.messages import SwitchOff
from engine.referee.ruling import Stage
from engine.referee.state import Action, Item, Menu, State

BACK = Item(Action.BACK)


def opened(state: State) -> State:
    history, stage = state.playing, state.ruling.stage
    under_way = history is not None and stage is not Stage.OVER
    blind = history is not None and history.blind
    offers = {
        Action.UNDO: bool(history and history.checkpoints),
        Action.CAMERA_WRONG: under_way and not blind,
        Action.LET_STAND: under_way and not blind,
        Action.SHOW: history is not None and not blind,
        Action.HOUSE_RULES: stage in (Stage.SET_UP, Stage.READY),
        Action.PLAYERS: under_way or (stage is Stage.SET_UP and not state.view.clear),
        Action.PLAY_ON: stage is Stage.OVER
        and history is not None
        and len(active_players(history.match)) > 2,
        Action.DICE_ONLY: not (state.view.clear or blind or stage in (Stage.OVER, Stage.OFFER)),
        Action.NEW_GAME: under_way or stage is Stage.OFFER,
    }
    items = tuple(Item(action) for action in Action if offers.get(action, True))
    return replace(state, menu=Menu(items, state.now), nudged=False, asked=False, rebuff=None)


def stepped(state: State, menu: Menu) -> State:
    return replace(state, menu=replace(menu, index=(menu.index + 1) % len(menu.items), touched=state.now))


def chosen(state: State, menu: Menu, out: Outbox) -> State:
    item, closed = menu.item, replace(state, menu=None)
    if item.value is None and (values := _values(state, item.action)):
        # A tour of the board chooses nothing, so it needs no way out in front.
        items = tuple(Item(item.action, value) for value in values)
        items = (*items, BACK) if item.action is Action.SHOW else (BACK, *items)
        return replace(state, menu=Menu(items, state.now, parent=item.action))
    match item:
        case Item(Action.UNDO, int(turns)):
            return _after(closed, events.Undid(turns), out)
        case Item(Action.CAMERA_WRONG, Option() as option):
            assert menu.entry is not None
            return _entered(closed, menu.entry.picked(option), out)
        case Item(Action.CAMERA_WRONG):
            assert state.history is not None
            match = state.history.match
            return _entered(closed, Entry.begin(match) if match.roll else match.position, out)
        case Item(Action.LET_STAND):
            return _let_stand(closed, out)
        case Item(Action.HOUSE_RULES, str(option)):
            return ruled(replace(_still_open(state, menu), options=state.options ^ {option}), out)
        case Item(Action.PLAYERS, str(player)):
            return _toggle_player(_still_open(state, menu), player, out)
        case Item(Action.PLAY_ON):
            return _after(closed, events.PlayedOn(), out)
        case Item(Action.DICE_ONLY):
            return closed if state.view.clear else gone_blind(closed, out)
        case Item(Action.NEW_GAME):
            return ruled(replace(recorded(closed, events.Abandoned(), out), history=None), out)
        case Item(Action.SOUND):
            return replace(_still_open(state, menu), sound=not state.sound)
        case Item(Action.SWITCH_OFF):
            out.append(SwitchOff())
    return closed


def everybody(state: State) -> tuple[str, ...]:
    """Who can leave or rejoin; before a game, who could play."""
    match = state.playing.match if state.playing else state.game.start(state.game.full_set_up, frozenset())
    assert not isinstance(match, Refusal)
    return tuple(player for player in match.players if player not in match.finishers)


def _values(state: State, action: Action) -> tuple[int | str | bool, ...]:
    history = state.playing
    match action:
        case Action.UNDO if history:
            return tuple(range(1, len(history.checkpoints) + 1))
        case Action.SHOW if history:
            return tuple(
                piece
                for piece in state.game.pieces
                if piece not in state.game.implied and (history.match.position.places_of(piece))
            )
        case Action.HOUSE_RULES:
            return state.game.options
        case Action.PLAYERS:
            return everybody(state)
        case Action.NEW_GAME | Action.SWITCH_OFF:
            return (True,)
    return ()


def _still_open(state: State, menu: Menu) -> State:
    return replace(state, menu=replace(menu, touched=state.now))


def _after(state: State, event: events.Event, out: Outbox) -> State:
    return ruled(recorded(replace(state, view=replace(state.view, told=None)), event, out), out)


def _entered(state: State, entry: Entry | Position, out: Outbox) -> State:
    if isinstance(entry, Position):
        return ruled(replace(state, view=state.view.overruled(state.game, entry)), out)
    items = (*(Item(Action.CAMERA_WRONG, option) for option in entry.options()), BACK)
    return replace(state, menu=Menu(items, state.now, parent=Action.CAMERA_WRONG, entry=entry))


def _let_stand(state: State, out: Outbox) -> State:
    assert state.history is not None
    match, view = state.history.match, state.view
    board = view.board(state.game, match.position)
    if board is None or not view.clear:
        return replace(state, nudged=True)
    if state.ruling.stage is Stage.NEXT:
        return state
    if state.ruling.stage is Stage.MOVED and not state.ruling.chores:
        return _after(state, events.Moved(state.ruling.position), out)
    if flaw := match.flaw(board):
        return replace(state, rebuff=flaw)
    return _after(state, events.Overrode(board), out)


def _toggle_player(state: State, player: str, out: Outbox) -> State:
    if state.playing is None:
        absent = state.absent ^ {player}
        return replace(state, absent=absent) if len(absent) < len(everybody(state)) else state
    match = state.playing.match
    if player in match.away:
        return _after(state, events.Rejoined(player), out)
    if match.winner or len(active_players(match)) == 1:
        return state
    return _after(state, events.Left(player), out)
