"""The one-button menu: press for the next item, hold to choose it."""

from dataclasses import replace

from boardside.engine.game import LEVELS
from boardside.engine.referee.dialogue import Action, Item, Menu
from boardside.engine.referee.flow import Outbox
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.menu_items import MENU
from boardside.engine.referee.menu_layout import GROUPS, list_offered, list_top
from boardside.engine.referee.players import give_seat, list_players
from boardside.engine.referee.state import State

BACK = Item(Action.BACK)
PERSON = "person"


def _list_group(state: State, group: Action) -> tuple[Item, ...]:
    return BACK, *map(Item, list_offered(state, GROUPS[group]))


def open_menu(state: State) -> State:
    items = tuple(map(Item, list_top(state)))
    return state.with_dialogue(open=Menu(items, state.now), explain_now=False)


def show_next(state: State, menu: Menu) -> State:
    return state.with_dialogue(
        open=replace(menu, index=(menu.index + 1) % len(menu.items), touched=state.now)
    )


def choose(state: State, menu: Menu, out: Outbox) -> State:
    """Act on the menu's current item, or lead on to its values."""
    item = menu.item
    if item.action in GROUPS:
        return state.with_dialogue(open=Menu(_list_group(state, item.action), state.now, parent=item.action))
    row = MENU[item.action]
    if not row.is_offered(state):  # the board has changed since the menu was opened
        return state.closing(Menu)
    if item.value is None and (values := row.list_values(state)):
        items = tuple(Item(item.action, value) for value in values)
        # A list begins with a way out. A tour of the board chooses nothing, so its way out comes last.
        items = (*items, BACK) if item.action is Action.SHOW else (BACK, *items)
        return state.with_dialogue(open=Menu(items, state.now, parent=item.action))
    state = state.with_dialogue(open=replace(menu, touched=state.now) if row.stays_open else None)
    return row.act(state, menu, out)


def point_at(state: State, name: str) -> State:
    """Bring the open menu to the item of that name, in its own list or else in one of the groups."""
    if (menu := state.menu) is None:
        return state
    groups = {group: _list_group(state, group) for group in GROUPS}
    for parent, items in ((menu.parent, menu.items), *groups.items()):
        if name in (names := [item.name for item in items]):
            return state.with_dialogue(
                open=replace(menu, items=items, index=names.index(name), parent=parent)
            )
    return state


def final_items(state: State) -> tuple[Item, ...]:
    """Every line that does something by itself, with no further question. Only the button opens the page."""
    leading_on = (Action.BACK, Action.CAMERA_WRONG, Action.SHOW, Action.OPEN_PAGE)
    answers = state.ruling.unfinished.answers if state.ruling.unfinished else ()
    items = [Item(Action.CAMERA_WRONG, answer) for answer in answers]
    for action in list_offered(state, tuple(MENU)):
        if action not in leading_on:
            items += [Item(action, value) for value in MENU[action].list_values(state)] or [Item(action)]
    return tuple(items)


def seat_items(state: State) -> tuple[Item, ...]:
    """The items that give a seat its level at once: `computer:red:hard`, `computer:red:person`."""
    if state.ruling.stage in (Stage.SET_UP, Stage.READY):
        seats = state.game.seats
    else:
        seats = list_players(state) if MENU[Action.COMPUTER].is_offered(state) else ()
    return tuple(Item(Action.COMPUTER, f"{seat}:{level}") for seat in seats for level in (PERSON, *LEVELS))


def named_items(state: State) -> dict[str, Item]:
    """All that `pick` takes now, by name."""
    return {item.name: item for item in (*final_items(state), *seat_items(state))}


def pick(state: State, item: Item, out: Outbox) -> State:
    """Choose an item without the button. One that is not on offer does nothing."""
    if item in seat_items(state):
        player, _, level = str(item.value).rpartition(":")
        return give_seat(state.closing(Menu), player, "" if level == PERSON else level, out)
    if item not in final_items(state):
        return state
    state = state.with_dialogue(explain_now=False)
    return choose(state, Menu((item,), state.now), out).closing(Menu)
