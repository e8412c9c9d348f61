"""What `boardside check` says of a board that has no mistake."""

from collections.abc import Iterator

from boardside.engine.games.souvenirs.board import Board


def summarise_board(board: Board) -> str:
    """The board in one line."""
    return (
        f"{len(board.cells)} dots, {len(board.token_dots)} of them with tokens, on a map of "
        f"{board.columns} x {board.lines}; {len(board.paths)} lines"
    )


def find_cautions(board: Board) -> Iterator[str]:
    """A sentence for each thing that is allowed, but that the board's author may not have meant."""
    if ends := [dot for dot, others in board.neighbours.items() if len(others) == 1]:
        yield f"only one line leads to {', '.join(ends)}, and dead ends make a game longer"
