"""The OLED and the board, side by side in a terminal."""

import shutil
from itertools import zip_longest
from typing import TextIO

import numpy as np
from PIL import Image

from boardside.firmware.screens.canvas import Screen

BRAILLE_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
"""The bit of each dot in a Braille character, which shows 2 x 4 pixels."""
HOME, CLEAR_LINE, CLEAR_BELOW, CLEAR = "\x1b[H", "\x1b[K", "\x1b[J", "\x1b[2J"


def as_text(image: Image.Image, unicode: bool = True) -> list[str]:
    """A one-bit picture as lines of Braille characters, or else of ASCII shades."""
    cells = np.asarray(image).reshape(image.height // 4, 4, image.width // 2, 2).transpose(0, 2, 1, 3)
    if not unicode:
        return ["".join(" .:+#"[(lit + 1) // 2] for lit in row) for row in cells.sum(axis=(2, 3))]
    return ["".join(chr(0x2800 + dots) for dots in row) for row in (cells * BRAILLE_DOTS).sum(axis=(2, 3))]


class Terminal:
    """Shows a game as text. It redraws in place on a terminal, and writes frame after frame to a file."""

    def __init__(self, stream: TextIO, title: str) -> None:
        self._stream, self._title = stream, title
        self.is_live = stream.isatty()
        self._unicode = "utf" in (stream.encoding or "").lower()
        stream.write(CLEAR if self.is_live else title + "\n")

    def show(self, screen: Screen, board: list[str], doing: str) -> None:
        """Write one frame: the OLED, the board, and a line that says what the players are `doing`."""
        pixels = as_text(screen.image, self._unicode)
        edge = "+" + "-" * len(pixels[0]) + "+"
        oled, board = [edge, *(f"|{row}|" for row in pixels), edge], ["   What the camera sees", *board]
        columns, rows = shutil.get_terminal_size() if self.is_live else (999, 999)
        if columns >= len(edge) + 2 + max(map(len, board)):
            body = [f"{left}  {right}" for left, right in zip_longest(oled, board, fillvalue="")]
        elif rows >= len(oled) + len(board) + 4:
            body = [*oled, *board]
        else:  # 80 x 24 has room for the board only if the OLED shares its lines with a narrow one
            body = [
                f"{left}  {right}"
                for left, right in zip_longest(oled, _narrow_board(board[2:]), fillvalue="")
            ]
        lines = [*body, doing, f"Screen: {screen.words}"]
        if self.is_live:
            text = "".join(line[:columns] + CLEAR_LINE + "\n" for line in (self._title, *lines))
            self._stream.write(HOME + text + CLEAR_BELOW)
        else:
            self._stream.write("\n".join(["", *lines, ""]))
        self._stream.flush()


def _narrow_board(board: list[str]) -> list[str]:
    """The board with one character for each square in place of four."""
    squares = [[line[x : x + 4].strip("[] <") for x in range(3, len(line), 4)] for line in board]
    return [
        line[:3] + "".join((text or " ")[0] for text in row) for line, row in zip(board, squares, strict=True)
    ]
