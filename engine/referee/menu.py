"""The one-button menu: press for the next item, hold to choose it.

The first item of every list is harmless, because small children lean on buttons.
"""

from collections.abc import Iterable
from dataclasses import replace

from boardside.engine import events
from boardside.engine.game import LEVELS, Reveal, active_players, lasting
from boardside.engine.history import seated
from boardside.engine.no_die import has_die
from boardside.engine.position import Position
from boardside.engine.reading import Status
from boardside.engine.referee.entry import Entry, Option
from boardside.engine.referee.flow import (
    Outbox,
    gone_blind,
    noted,
    recorded,
    renamed,
    ruled,
    unseen_match,
    with_game,
    with_own_draws,
    withdrawn,
)
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.judging.standing import standing
from boardside.engine.referee.messages import Aim, KeepChoices, OpenPage, Pair, Retell, SwitchOff
from boardside.engine.referee.state import Action, Item, Menu, State
from boardside.engine.referee.tracking.guesses import likeliest_boards, rank_boards
from boardside.engine.referee.undo import redone

BACK = Item(Action.BACK)
PERSON = "person"


def _offers(state: State) -> list[Action]:
    history, stage = state.playing, state.ruling.stage
    under_way = history is not None and stage is not Stage.OVER
    blind, rolls = history is not None and history.blind, has_die(state.game)
    offers = {
        Action.SKIP: bool(state.ruling.unfinished and state.ruling.unfinished.skip),
        Action.OTHER_MOVE: stage is Stage.UNCERTAIN,
        Action.AGREE_DRAW: under_way and not rolls and stage is not Stage.MOVED,
        Action.RECOUNT: bool(under_way and history and history.match.tallies),
        Action.OTHER_GAME: history is None and not state.view.clear and len(state.games) > 1,
        Action.UNDO: bool(history and history.checkpoints),
        Action.CAMERA_WRONG: under_way and not blind,
        Action.LET_STAND: under_way and (not blind or stage is Stage.CHORES),
        Action.SHOW: history is not None and not blind,
        Action.HINT: stage is Stage.MOVE and state.ruling.turn is None,
        Action.COMPUTER: stage is Stage.READY or (under_way and not blind),
        Action.HOUSE_RULES: rolls and stage in (Stage.SET_UP, Stage.READY),
        Action.PLAYERS: rolls and (under_way or (stage is Stage.SET_UP and not state.view.clear)),
        Action.PLAY_ON: history is not None and history.match.may_play_on,
        Action.DICE_ONLY: rolls and not (state.view.clear or blind or stage in (Stage.OVER, Stage.OFFER)),
        Action.NEW_GAME: under_way or stage is Stage.OFFER,
        Action.PAIR: state.may_pair,
        Action.CAMERA_RIGHT: under_way and state.view.corrected,
        Action.AIM: state.view.reading.status is not Status.CAMERA,
        Action.OPEN_PAGE: state.may_open,
        Action.REDO: bool(history and (history.taken_back or (state.undoing and state.undone_on))),
    }
    return [action for action in Action if offers.get(action, True)]


def opened(state: State) -> State:
    items = tuple(map(Item, _offers(state)))
    return replace(state, menu=Menu(items, state.now), nudged=False, asked=False, rebuff=None)


def stepped(state: State, menu: Menu) -> State:
    return replace(state, menu=replace(menu, index=(menu.index + 1) % len(menu.items), touched=state.now))


def chosen(state: State, menu: Menu, out: Outbox) -> State:
    item, closed = menu.item, replace(state, menu=None)
    if item.action not in _offers(state):  # the board has changed since the menu was opened
        return closed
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
        case Item(Action.CAMERA_WRONG, Reveal(place, piece)):
            return ruled(recorded(with_own_draws(closed, out), events.Showed(place, piece), out), out)
        case Item(Action.CAMERA_WRONG):
            return _camera_wrong(closed, out)
        case Item(Action.CAMERA_RIGHT):
            return withdrawn(closed, out)
        case Item(Action.REDO):
            return redone(closed, out)
        case Item(Action.SKIP) if state.ruling.unfinished and state.ruling.unfinished.skip:
            return _after(
                with_own_draws(closed, out), events.Moved(state.ruling.unfinished.skip.finished), out
            )
        case Item(Action.RECOUNT, str(tally)):
            return _after(_still_open(state, menu), events.Recounted(tally), out)
        case Item(Action.OTHER_GAME):
            names = [*state.games] * 2
            return ruled(with_game(closed, state.games[names[names.index(state.game.name) + 1]]), out)
        case Item(Action.LET_STAND):
            return _let_stand(closed, out)
        case Item(Action.HOUSE_RULES, str(choice)):
            options = state.game.chosen(state.options, choice, _seated(state))
            out.append(KeepChoices(lasting(options), state.computers))
            return ruled(replace(_still_open(state, menu), options=options), out)
        case Item(Action.PLAYERS, str(player)):
            return _toggle_player(_still_open(state, menu), player, out)
        case Item(Action.COMPUTER, str(player)):
            return _next_level(_still_open(state, menu), player, out)
        case Item(Action.HINT):
            return ruled(closed, out, hinting=True)
        case Item(Action.OTHER_MOVE):
            first, *others = state.ruling.lines
            return ruled(replace(closed, ruling=replace(state.ruling, lines=(*others, first))), out)
        case Item(Action.AGREE_DRAW):  # the end of a game is timed from the last press
            return _after(
                replace(closed, button=replace(state.button, acted_at=state.now)), events.AgreedDraw(), out
            )
        case Item(Action.PLAY_ON):
            return _after(closed, events.PlayedOn(), out)
        case Item(Action.DICE_ONLY):
            return gone_blind(closed, out)
        case Item(Action.NEW_GAME):
            return ruled(replace(recorded(closed, events.Abandoned(), out), history=None), out)
        case Item(Action.SOUND):
            return replace(_still_open(state, menu), sound=not state.sound)
        case Item(Action.PAIR):
            out.append(Pair())
        case Item(Action.AIM):
            out.append(Aim())
        case Item(Action.OPEN_PAGE):
            out.append(OpenPage(not state.may_pair))
            return replace(closed, may_pair=not state.may_pair)
        case Item(Action.TIPS):
            out.append(Retell())
        case Item(Action.SWITCH_OFF):
            out.append(SwitchOff())
    return closed


def final_items(state: State) -> tuple[Item, ...]:
    """Every line that does something by itself, with no further question. Only the button opens the page."""
    leading_on = (Action.BACK, Action.CAMERA_WRONG, Action.SHOW, Action.OPEN_PAGE)
    answers = state.ruling.unfinished.answers if state.ruling.unfinished else ()
    return tuple(Item(Action.CAMERA_WRONG, answer) for answer in answers) + tuple(
        Item(action, value)
        for action in _offers(state)
        if action not in leading_on
        for value in _values(state, action) or [None]
    )


def seatings(state: State) -> tuple[Item, ...]:
    """For a list, which gives a seat its level at once: `computer:red:hard`, `computer:red:person`."""
    before = state.ruling.stage in (Stage.SET_UP, Stage.READY)
    seats = state.game.seats if before else everybody(state) if Action.COMPUTER in _offers(state) else ()
    return tuple(Item(Action.COMPUTER, f"{seat}:{level}") for seat in seats for level in (PERSON, *LEVELS))


def named_items(state: State) -> dict[str, Item]:
    """All that `picked` takes."""
    return {item.name: item for item in (*final_items(state), *seatings(state))}


def picked(state: State, item: Item, out: Outbox) -> State:
    if item in seatings(state):
        player, _, level = str(item.value).rpartition(":")
        return _seat(replace(state, menu=None), player, "" if level == PERSON else level, out)
    if item not in final_items(state):
        return state
    state = replace(state, nudged=False, asked=False, rebuff=None)
    return replace(chosen(state, Menu((item,), state.now), out), menu=None)


def may_correct(state: State) -> bool:
    return Action.CAMERA_WRONG in _offers(state)


def corrected(state: State, board: Position, out: Outbox) -> State:
    if not may_correct(state):
        return state
    assert state.history is not None
    game, match = state.game, state.history.match
    view = state.view.overruled(game, match, match.completed(board.without(*game.implied)))
    state = ruled(replace(state, view=view, menu=None, asked=False, rebuff=None), out)
    return replace(state, nudged=state.ruling.refusal is not None)


def everybody(state: State) -> tuple[str, ...]:
    """Who can leave or rejoin; before a game, who could play."""
    match = state.playing.match if state.playing else unseen_match(state)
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
            return state.game.choices(_seated(state))
        case Action.RECOUNT if history:
            return history.match.tallies
        case Action.COMPUTER:
            return everybody(state) if history else _seated(state)
        case Action.PLAYERS:
            return everybody(state)
        case Action.AGREE_DRAW | Action.NEW_GAME | Action.SWITCH_OFF | Action.OPEN_PAGE:
            return (True,)
    return ()


def _seated(state: State) -> tuple[str, ...]:
    """Who would play, in the game's own order."""
    preview = state.ruling.preview
    order = everybody(replace(state, options=frozenset()))
    return tuple(player for player in order if preview and player in preview.players)


def _still_open(state: State, menu: Menu) -> State:
    return replace(state, menu=replace(menu, touched=state.now))


def _after(state: State, event: events.Event, out: Outbox) -> State:
    return ruled(recorded(replace(state, view=replace(state.view, told=None)), event, out), out)


def _camera_wrong(state: State, out: Outbox) -> State:
    assert state.shown is not None
    match, unfinished = state.ruling.turn or state.shown.match, state.ruling.unfinished
    if unfinished and unfinished.answers:
        return _asking(state, unfinished.answers)
    if state.ruling.stage is Stage.GUIDED:
        return _entered(state, state.ruling.position, out)
    if not has_die(state.game) and not state.undoing:
        return _entered(state, Entry.listing(match, rank_boards(state.game, match, state.view)), out)
    if not match.roll:
        return _entered(state, match.position, out)
    return _entered(state, Entry.searching(match, likeliest_boards(state.game, match, state.view)), out)


def _entered(state: State, entry: Entry | Position, out: Outbox) -> State:
    assert state.history is not None
    if isinstance(entry, Entry):
        return _asking(state, entry.options(), entry)
    state = ruled(replace(state, view=state.view.overruled(state.game, state.history.match, entry)), out)
    unfinished = state.ruling.unfinished
    return _asking(state, unfinished.answers) if unfinished and unfinished.answers else state


def _asking(state: State, answers: Iterable[Option | Reveal], entry: Entry | None = None) -> State:
    items = (*(Item(Action.CAMERA_WRONG, answer) for answer in answers), BACK)
    return replace(state, menu=Menu(items, state.now, parent=Action.CAMERA_WRONG, entry=entry))


def _let_stand(state: State, out: Outbox) -> State:
    assert state.history is not None
    assert state.shown is not None
    match, view, ruling = state.shown.match, state.view, state.ruling
    board = view.board_in(state.game, match)
    if board is None or not view.clear or ruling.doubts:
        return replace(state, nudged=True)
    if not ruling.early and (ruling.stage is Stage.NEXT or (ruling.turn and board == match.position)):
        return state
    if not has_die(state.game) and board == match.position:
        return state
    if ruling.stage is Stage.MOVED and not (ruling.chores or ruling.early):
        return _after(with_own_draws(state, out), events.Moved(ruling.position), out)
    if flaw := match.flaw(board):
        return replace(state, rebuff=flaw)
    after = replace(state, view=replace(view, told=None))
    for event in standing(state.history, ruling, board):
        after = recorded(after, event, out)
    return ruled(after, out)


def _next_level(state: State, player: str, out: Outbox) -> State:
    """From a person through each level, and back."""
    levels = ("", *LEVELS, "")
    return _seat(state, player, levels[levels.index(state.seats.get(player, "")) + 1], out)


def _seat(state: State, player: str, level: str, out: Outbox) -> State:
    if state.playing:
        state = noted(state, events.Seated(player, level), out)
        is_nameless = not level and state.history and player not in state.history.names
        return renamed(state, player, state.names.get(player, ""), out) if is_nameless else state
    state = replace(state, computers=seated(state.computers, player, level))
    out.append(KeepChoices(lasting(state.options), state.computers))
    return state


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
