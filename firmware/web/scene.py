"""The referee's state as the page shows it. Nothing here may reveal what lies face down."""

from boardside.engine.match import DIE, LITTLE, OWN_DIE, Match, little_seats, winners
from boardside.engine.no_die import has_die, hops_of
from boardside.engine.referee import State, menu, overruling
from boardside.engine.referee.dialogue import Action, Item
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.prompting import (
    believed_board,
    choose_game_prompt,
    gather_menu_facts,
    match_after_move,
)
from boardside.engine.referee.prompts import Accepted, Next, Prompt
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
    trouble, prompt = state.cannot_see, choose_game_prompt(state)
    return {
        "game": state.game.name,
        "moment": moment,
        "phase": PHASES.get(ruling.stage, "play"),
        "awaits": state.awaits,
        "problem": state.problem,
        "roll": state.roll,
        "pieces": state.game.dressed(believed_board(state)).to_json(),
        "arrows": list_arrows(prompt, pack),
        "handling": pack.tabletop.explain_handling(prompt),
        "ownDie": playing is not None and OWN_DIE in playing.options,
        "ownCards": _find_round_to_deal(state, prompt),
        "buyer": _find_buyer(prompt, pack),
        "led": playing is not None and playing.turn in little_seats(playing),
        "foreseen": ruling.stage is Stage.MOVED,
        "marked": (trouble.between or trouble.places) if trouble else (),
        "watched": pack.tabletop.watched(playing) if playing else {},
        "players": _describe_players(pack, match, playing, state) if match else [],
        "items": _describe_items(pack, state),
        "computers": state.seats,
        "seatable": [*dict.fromkeys(str(item.value).rpartition(":")[0] for item in menu.seat_items(state))],
        "correctable": overruling.may_correct(state),
    }


def _find_buyer(prompt: Prompt, pack: GamePack) -> str | None:
    """Who wins a prize by the move that lies on the board."""
    if not isinstance(prompt, Accepted) or not pack.tabletop.prizes:
        return None
    before, after, progress = prompt.match, prompt.after, pack.tabletop.progress
    return next((each for each in after.players if progress(after, each) != progress(before, each)), None)


def _find_round_to_deal(state: State, prompt: Prompt) -> int | None:
    """The round whose cards the players are to draw themselves, while they have yet to."""
    if isinstance(prompt, Accepted):
        return prompt.after.round + 1 if prompt.next is Next.OWN_CARDS else None
    history = state.playing
    if history is None or not history.by_hand or state.play.own_cards:
        return None
    chance = history.match.chance
    return history.match.round + 1 if chance and chance.name != DIE else None


def _describe_players(
    pack: GamePack, match: Match, playing: Match | None, state: State
) -> list[dict[str, object]]:
    tabletop, computers = pack.tabletop, state.seats
    # A souvenir shows in its zone as soon as it is chosen, before the press that ends the turn.
    is_buying = tabletop.prizes and state.own_move_lies
    with_prizes = match_after_move(state) if is_buying else match
    names = state.history.names if state.history and not state.ruling.preview else state.settings.names
    return [
        {
            "id": player,
            "label": pack.words.player(player),
            "name": "" if player in computers else names.get(player, ""),
            "piece": tabletop.piece_of(player),
            "progress": tabletop.progress(with_prizes, player),
            "prizes": tabletop.chosen_prizes(with_prizes, player),
            "turn": playing is not None and player == playing.turn,
            "computer": seat_name(computers[player]) if player in computers else None,
            "away": player in match.away,
            "won": player in (match.winner, *match.finishers, *winners(match)),
        }
        for player in match.players
    ]


def _describe_items(pack: GamePack, state: State) -> list[dict[str, object]]:
    return [
        {
            "id": item.name,
            "label": _label_item(pack, state, item),
            "on": _is_on(state, item),
            "help": _explain_item(pack, item),
        }
        for item in menu.final_items(state)
        if not (item.action is Action.UNDO and isinstance(item.value, int) and item.value > MOST_UNDOS)
    ]


def _explain_item(pack: GamePack, item: Item) -> str:
    return pack.words.explain_rule(str(item.value)) if item.action is Action.HOUSE_RULES else ""


def _label_item(pack: GamePack, state: State, item: Item) -> str:
    """A menu item's label. A house rule's leaves out "on" and "off", which the page's switch shows."""
    if item.action is Action.HOUSE_RULES and item.value in state.game.options:
        return pack.words.house_rule(str(item.value))
    if item.action is Action.LITTLE:
        return pack.words.little_seat(str(item.value))
    return item_label(pack, gather_menu_facts(state), item)


def _is_on(state: State, item: Item) -> bool | None:
    """Whether a menu item is switched on, or `None` if it is not a switch. A set-up can switch a rule on."""
    preview = state.ruling.preview
    if item.action is Action.HOUSE_RULES and item.value in state.game.options:
        return item.value in state.options or (preview is not None and item.value in preview.options)
    if item.action is Action.LITTLE:
        return f"{LITTLE}{item.value}" in state.options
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
