"""A saved game that stands at any position, with any player on turn, for tests to start from."""

from collections.abc import Iterator, Mapping

from boardside.engine import events
from boardside.engine.errors import BadInput, short_repr
from boardside.engine.events import Event
from boardside.engine.game import pieces_of
from boardside.engine.history import History
from boardside.engine.match import DIE, FEWEST_PLAYERS, FIRST_PLAYER, Match
from boardside.engine.no_die import has_die
from boardside.engine.position import Position
from boardside.firmware.games.pack import GamePack
from boardside.firmware.screens.trouble import describe_refusal
from boardside.firmware.storage.journal import Journal


def stage_game(
    pack: GamePack, position: Position, turn: str, options: frozenset[str], computers: Mapping[str, str]
) -> Journal:
    """Make up the journal of a game in this position, in which `turn` is about to play.

    It is an ordinary journal, in which the players chose "Let it stand". Every seat with a piece on the board
    plays. Raises `BadInput` if no game could go on from the position.
    """
    game, position = pack.rules, position.without(*pack.rules.implied)
    players = [seat for seat in game.seats if any(map(position.places_of, pieces_of(seat, game)))]
    if len(players) < FEWEST_PLAYERS:
        raise BadInput(f"a game needs the pieces of {FEWEST_PLAYERS} players or more")
    if turn not in players:
        raise BadInput(f"{short_repr(turn)} is not playing; choose from {', '.join(players)}")
    first = players.index(turn)
    dealt = game.deal([*players[first:], *players[:first]], options, None, 0).match

    started = events.Started(game.name, dealt.position, dealt.options)
    history, recorded = History.begin(game, started), list[Event]([started])
    if fault := history.match.flaw(position):
        raise BadInput(f"no game can go on from this position: {describe_refusal(pack, fault, None)}")
    while event := _next_event_before_turn(history.match, turn) if has_die(game) else None:
        history, recorded = history.after(event), [*recorded, event]
    for event in _place_pieces(history, position, turn, computers):
        history, recorded = history.after(event), [*recorded, event]
    if history.over:
        raise BadInput("the game is over in this position")
    return Journal(tuple(recorded), history, pack=pack)


def _next_event_before_turn(match: Match, turn: str) -> Event | None:
    """The next event on the way to that player's first roll. Anybody before them passes."""
    if match.chance is None:
        return events.Moved(match.position)
    if match.chance.name == FIRST_PLAYER:
        return events.Drew(FIRST_PLAYER, turn)
    if match.chance.name == DIE and match.turn == turn:
        return None
    return events.Drew(match.chance.name, match.chance.options[0])


def _place_pieces(
    history: History, position: Position, turn: str, computers: Mapping[str, str]
) -> Iterator[Event]:
    """The events that put the pieces in position, give `turn` the move, and seat the computers."""
    yield (override := events.Overrode(position))
    match = history.after(override).match
    # With no die, the rules work out from the board who has moved last, which may not be as wanted.
    if match.turn is None and not match.winner:
        yield events.WentFirst(turn)
    elif match.turn not in (None, turn):
        yield events.Moved(match.position)
    yield from (events.Seated(seat, level) for seat, level in computers.items() if seat in match.players)
