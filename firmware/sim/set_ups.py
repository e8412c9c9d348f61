"""Set-ups for the simulated table: for these teams, after the last game, or from what has been laid out."""

from collections.abc import Mapping
from functools import cache

from boardside.engine.events import Showed
from boardside.engine.history import History
from boardside.engine.position import Position
from boardside.engine.verdicts import Refusal
from boardside.firmware.games.pack import GamePack
from boardside.firmware.sim.things import PieceBox

FEWEST_PLAYERS = 2


def build_set_up(pack: GamePack, teams: Mapping[str, int]) -> Position:
    """The set-up for these teams. `teams` has the number of pieces for each seat that plays."""
    full = pack.rules.full_set_up
    own = {seat: pack.tabletop.piece_of(seat) for seat in pack.rules.seats}
    kept = ((at, own[seat]) for seat, size in teams.items() for at in full.places_of(own[seat])[:size])
    return full.without(*own.values()) + Position.of(kept)


def _may_start(pack: GamePack, position: Position) -> bool:
    return not isinstance(pack.rules.start(position, frozenset()), Refusal)


@cache
def team_sizes(pack: GamePack) -> tuple[int, ...]:
    """The numbers of pieces in a team with which the game can start."""
    seats = pack.rules.seats
    sizes = range(1, len(pack.rules.full_set_up.places_of(pack.tabletop.piece_of(seats[0]))) + 1)
    return tuple(size for size in sizes if _may_start(pack, build_set_up(pack, dict.fromkeys(seats, size))))


def count_teams(pack: GamePack, board: Position) -> dict[str, int]:
    """How many pieces each seat has on the board. Seats with none are left out."""
    counts = {seat: len(board.places_of(pack.tabletop.piece_of(seat))) for seat in pack.rules.seats}
    return {seat: count for seat, count in counts.items() if count}


def complete_set_up(pack: GamePack, board: Position) -> Position:
    """The legal set-up that is nearest to `board`.

    It keeps the teams that are there, and leaves each piece where it is if it may start there.
    """
    sizes = team_sizes(pack)
    teams = {seat: min(max(count, sizes[0]), sizes[-1]) for seat, count in count_teams(pack, board).items()}
    for seat in pack.rules.seats:
        if len(teams) < FEWEST_PLAYERS:
            teams.setdefault(seat, max(teams.values(), default=sizes[-1]))
    wanted = build_set_up(pack, teams)
    present = sorted({piece for _, piece in board} & {piece for _, piece in wanted} - {pack.tabletop.cover})
    players = [piece for piece in present if piece in map(pack.tabletop.piece_of, teams)]
    for pieces in (players, *([piece] for piece in present)):  # two may be on each other's usual places
        if _may_start(pack, nearer := wanted.taking(board, *pieces)):
            wanted = nearer
    return wanted


def lay_out_saved_game(piece_box: PieceBox, history: History) -> None:
    """Lay out a saved game from its history alone. Tokens that nobody has seen are shuffled."""
    start, secrets = history.started.position, piece_box.pack.secrets
    known = {draw.place: draw.piece for draw in (*history.draws, *history.owed) if isinstance(draw, Showed)}
    piece_box.deal(start, known=known | {place: piece for place, piece in start if piece in secrets})
    piece_box.arrange_as(history.match.position)
