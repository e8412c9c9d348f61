"""What `boardside check` says of a board that has no mistake."""

from collections.abc import Iterator

from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.pieces import DECKS, FREE, colony

UNEVEN_STEPS = 2


def summarise_board(board: Board) -> str:
    """The board in one line."""
    decks = " and ".join(f"{len(board.decks[deck])} {deck}" for deck in DECKS)
    safe = len(board.icebergs) + len(board.islands)
    return (
        f"{board.columns} x {board.rows} squares, {safe} of them safe; the equator on row {board.equator}; "
        f"teams {', '.join(board.teams)}; {decks} cards"
    )


def find_cautions(board: Board) -> Iterator[str]:
    """A sentence for each thing that is allowed, but that the board's author may not have meant."""
    for deck in DECKS:
        unused = [f"{deck[0].upper()}{card}" for card in board.stops[deck] if card not in board.decks[deck]]
        if unused:
            yield f"no {deck} card leads to {', '.join(unused)}"
        if set(board.decks[deck]) == {FREE}:
            yield f"the {deck} ship never leaves its harbour"
    steps = {team: board.steps_home[team][colony(team)] for team in board.teams}
    if max(steps.values()) - min(steps.values()) >= UNEVEN_STEPS:
        yield f"the journeys differ in steps: {', '.join(f'{team} {n}' for team, n in steps.items())}"
