"""The referee's state as the page shows it. Nothing here may tell what lies face down."""

from collections.abc import Iterable, Mapping

from engine.chores import Chore
from engine.game import Match
from engine.position import Position
from engine.referee import State, menu
from engine.referee.ruling import Stage
from engine.referee.state import Action, Item
from firmware.games import pack_for
from firmware.games.pack import GamePack
from firmware.screens.advice import hinted_steps, seat_name
from firmware.screens.menu import label

MOST_UNDOS = 12


def board_of(state: State) -> Position:
    """The board as the camera or the players last gave it, and otherwise as the referee wants it."""
    history, view = state.shown if state.playing else None, state.view
    if history is None:
        return view.board(state.game, Position()) or state.ruling.position
    seen = None if history.blind else view.board_in(state.game, history.match)
    return state.ruling.position if seen is None else seen


def scene(state: State, moment: int, pack: GamePack | None = None) -> dict[str, object]:
    pack, ruling = pack or pack_for(state.game.name), state.ruling
    match = state.history.match if state.history and not ruling.preview else ruling.preview
    playing = state.shown.match if state.playing and state.shown else None
    trouble, mistake = state.cannot_see, state.mistake
    repair = mistake.repair if mistake and mistake.reason != "steps-left" else ()
    return {
        "game": state.game.name,
        "moment": moment,
        "awaits": state.awaits,
        "problem": state.problem,
        "roll": state.roll,
        "pieces": state.game.dressed(board_of(state)).to_json(),
        "arrows": _arrows(repair or state.guess or ruling.chores or hinted_steps(state)),
        "foreseen": ruling.stage is Stage.MOVED,
        "marked": (trouble.between or trouble.places) if trouble else (),
        "watched": pack.tabletop.watched(playing) if playing else {},
        "players": _players(pack, match, playing, state.computers) if match else [],
        "items": _items(pack, state),
        "correctable": menu.may_correct(state),
    }


def _arrows(chores: Iterable[Chore]) -> list[dict[str, object]]:
    return [
        {"piece": chore.piece, "count": chore.count, "from": chore.source, "to": chore.target}
        for chore in chores
    ]


def _players(
    pack: GamePack, match: Match, playing: Match | None, computers: Mapping[str, str]
) -> list[dict[str, object]]:
    tabletop = pack.tabletop
    return [
        {
            "id": player,
            "label": pack.words.player(player),
            "piece": tabletop.piece_of(player),
            "progress": tabletop.progress(match, player),
            "turn": playing is not None and player == playing.turn,
            "computer": seat_name(computers[player]) if player in computers else None,
            "away": player in match.away,
            "won": player == match.winner or player in match.finishers,
        }
        for player in match.players
    ]


def _items(pack: GamePack, state: State) -> list[dict[str, object]]:
    return [
        {"id": item.name, "label": label(pack, state, item), "on": _is_on(state, item)}
        for item in menu.final_items(state)
        if not (item.action is Action.UNDO and isinstance(item.value, int) and item.value > MOST_UNDOS)
    ]


def _is_on(state: State, item: Item) -> bool | None:
    """`None` for what is no switch."""
    if item.action is Action.HOUSE_RULES and item.value in state.game.options:
        return item.value in state.options
    return state.sound if item.action is Action.SOUND else None


def destinations(state: State, pack: GamePack | None = None) -> dict[str, str]:
    """Where this roll can take a piece: `whole`, `shared` with others, or `caught` if it is then seen."""
    history = state.playing
    if history is None or history.blind or not state.roll:
        return {}
    match, kinds = history.match, ("whole", "shared", "caught")
    found: dict[str, str] = {}
    for board in (pack or pack_for(state.game.name)).tabletop.made(match):
        sources = {place for place, _ in match.position - board}
        sent_on = {chore.source for chore in match.boards()[board].chores if chore.causes}
        for place, _ in board - match.position:
            kind = "caught" if place in sent_on else "whole" if len(sources) == 1 else "shared"
            found[place] = min(kind, found.get(place, kind), key=kinds.index)
    return found
