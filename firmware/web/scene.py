"""The referee's state as the page shows it. Nothing here may reveal what lies face down."""

from boardside.engine.match import Match, winners
from boardside.engine.no_die import has_die, hops_of
from boardside.engine.referee import State, menu, overruling
from boardside.engine.referee.dialogue import Action, Item
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.prompting import believed_board, choose_game_prompt, gather_menu_facts
from boardside.engine.search import steps_to
from boardside.firmware.games.pack import GamePack
from boardside.firmware.screens.advice import seat_name
from boardside.firmware.screens.menu import item_label
from boardside.firmware.web.arrows import list_arrows

MOST_UNDOS = 12
PHASES = {Stage.SET_UP: "set-up", Stage.READY: "ready", Stage.OFFER: "offer", Stage.OVER: "over"}


def build_scene(state: State, moment: int, pack: GamePack) -> dict[str, object]:
    """Build the "scene" message: the board, its marks and arrows, the players and the menu."""
    ruling = state.ruling
    match = state.history.match if state.history and not ruling.preview else ruling.preview
    playing = state.shown.match if state.playing and state.shown else None
    trouble = state.cannot_see
    return {
        "game": state.game.name,
        "moment": moment,
        "phase": PHASES.get(ruling.stage, "play"),
        "awaits": state.awaits,
        "problem": state.problem,
        "roll": state.roll,
        "pieces": state.game.dressed(believed_board(state)).to_json(),
        "arrows": list_arrows(choose_game_prompt(state), pack),
        "foreseen": ruling.stage is Stage.MOVED,
        "marked": (trouble.between or trouble.places) if trouble else (),
        "watched": pack.tabletop.watched(playing) if playing else {},
        "players": _describe_players(pack, match, playing, state) if match else [],
        "items": _describe_items(pack, state),
        "computers": state.seats,
        "seatable": [*dict.fromkeys(str(item.value).rpartition(":")[0] for item in menu.seat_items(state))],
        "correctable": overruling.may_correct(state),
    }


def _describe_players(
    pack: GamePack, match: Match, playing: Match | None, state: State
) -> list[dict[str, object]]:
    tabletop, computers = pack.tabletop, state.seats
    names = state.history.names if state.history and not state.ruling.preview else state.settings.names
    return [
        {
            "id": player,
            "label": pack.words.player(player),
            "name": "" if player in computers else names.get(player, ""),
            "piece": tabletop.piece_of(player),
            "progress": tabletop.progress(match, player),
            "turn": playing is not None and player == playing.turn,
            "computer": seat_name(computers[player]) if player in computers else None,
            "away": player in match.away,
            "won": player in (match.winner, *match.finishers, *winners(match)),
        }
        for player in match.players
    ]


def _describe_items(pack: GamePack, state: State) -> list[dict[str, object]]:
    return [
        {"id": item.name, "label": _label_item(pack, state, item), "on": _is_on(state, item)}
        for item in menu.final_items(state)
        if not (item.action is Action.UNDO and isinstance(item.value, int) and item.value > MOST_UNDOS)
    ]


def _label_item(pack: GamePack, state: State, item: Item) -> str:
    """A menu item's label. A house rule's leaves out "on" and "off", which the page's switch shows."""
    if item.action is Action.HOUSE_RULES and item.value in state.game.options:
        return pack.words.house_rule(str(item.value))
    return item_label(pack, gather_menu_facts(state), item)


def _is_on(state: State, item: Item) -> bool | None:
    """Whether a menu item is switched on, or `None` if it is not a switch."""
    if item.action is Action.HOUSE_RULES and item.value in state.game.options:
        return item.value in state.settings.options
    return state.settings.sound if item.action is Action.SOUND else None


def find_destinations(state: State, pack: GamePack) -> dict[str, str]:
    """Find where the player can move a piece. It is empty once a piece has been moved.

    With a die, a place is "whole" if the roll is spent from one place, "shared" if it is split, and "caught"
    if any move that ends there is then seen. With no die, each place on which a move can end is a "move".
    """
    history = state.playing
    if history is None or history.blind or state.ruling.stage is not Stage.MOVE:
        return {}
    if not has_die(state.game):
        moves = (hops_of(steps_to(history.match, board)) for board in pack.tabletop.own_moves(history.match))
        return {hops[-1].target or "": "move" for hops in moves}
    if not state.roll:
        return {}
    match, precedence = history.match, ("caught", "whole", "shared")
    kind_at: dict[str, str] = {}
    for board in pack.tabletop.own_moves(match):
        sources, chores = {place for place, _ in match.position - board}, match.boards()[board].chores
        seen_on = {chore.source for chore in chores if chore.causes}
        seen_on |= {chore.source for chore in chores if chore.target in seen_on}
        for place, _ in board - match.position:
            kind = "caught" if place in seen_on else "whole" if len(sources) == 1 else "shared"
            kind_at[place] = min(kind, kind_at.get(place, kind), key=precedence.index)
    return kind_at
