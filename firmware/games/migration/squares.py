"""The art of each place, drawn around the middle of that place.

The camera proves that nothing hides a piece by finding this art, so no part of a place is left plain.
"""

from collections.abc import Callable, Iterator
from functools import partial

from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.pieces import colour_of
from boardside.firmware.games.migration import figures, scenery
from boardside.firmware.games.migration.figures import COLOURS
from boardside.firmware.kit.pen import WHITE, Pen, tint, wobble

SQUARE_MM = 40
COLD, COLD_WAVE = "#d5e9f9", "#96c1e8"
WARM, WARM_WAVE = "#d2f4ec", "#7dd0c6"
HOT, HOT_WAVE = "#ffe9cf", "#f6b986"
NAME = "#41658c"

Creature = Callable[[Pen], None]
COLD_LIFE: tuple[Creature, ...] = (scenery.whale, partial(scenery.fish, colour="#9fa9e6"), scenery.seal)
WARM_LIFE: tuple[Creature, ...] = (scenery.turtle, partial(scenery.fish, colour="#f8ad8a"), scenery.jellyfish)


def _scatter(
    place: str, width: float, keep_clear: tuple[float, float] = (0, 0)
) -> Iterator[tuple[float, float]]:
    """Staggered, uneven spots that fill a place, except under its name and in a clear oval in the middle."""
    for line in range(5):
        count = round(width / 13.3) - line % 2
        for index in range(count):
            x = (index - (count - 1) / 2) * 13 + 1.2 * wobble(place, line, index, "x")
            y = (line - 2) * 7.6 + 1.1 * wobble(place, line, index, "y")
            is_under_name = line == 0 and index == 0
            clear_x, clear_y = keep_clear
            is_outside_oval = (x * clear_y) ** 2 + (y * clear_x) ** 2 >= (clear_x * clear_y) ** 2
            if is_outside_oval and not is_under_name:
                yield x, y


def _water(pen: Pen, place: str, colours: tuple[str, str], keep_clear: tuple[float, float] = (0, 0)) -> None:
    pen.box((-20, -20, SQUARE_MM, SQUARE_MM), colours[0])
    for x, y in _scatter(place, SQUARE_MM, keep_clear):
        with pen.at(x, y):
            scenery.wave(pen, colours[1])


def creature_on(board: Board, place: str) -> int | None:
    """The index of the sea creature that is drawn on a square of open water, if it has one."""
    column, row = board.column(place), board.row(place)
    return (column // 3 + row) % len(COLD_LIFE) if (column + 2 * row) % 3 == 0 else None


def draw_square(pen: Pen, board: Board, place: str) -> None:
    column, row = board.column(place), board.row(place)
    sea = (COLD, COLD_WAVE) if board.is_south(place) else (WARM, WARM_WAVE)
    stop = [(deck, card) for deck, stops in board.stops.items() for card, at in stops.items() if at == place]
    if row == board.equator:
        _equator(pen, place, column)
    elif board.is_safe(place):
        _water(pen, place, sea, (17, 30))
        (scenery.island if place in board.islands else scenery.safe_iceberg)(pen)
    elif stop:
        _water(pen, place, sea, (17.5, 14.6))
        _ship_stop(pen, stop[0][0], str(stop[0][1]), sea[1])
    elif (kind := creature_on(board, place)) is not None:
        _water(pen, place, sea, (15, 12.5))
        creature = (COLD_LIFE if board.is_south(place) else WARM_LIFE)[kind]
        _bubbles(pen, place, sea[1], wide=creature in (scenery.whale, scenery.seal))
        with pen.at(0, 1, 1.08, 8 * wobble(place), flip=wobble(place, "flip") > 0):
            creature(pen)
    else:
        _water(pen, place, sea)
    pen.text(-17.6, -13, place, 6, NAME)


def _bubbles(pen: Pen, place: str, colour: str, wide: bool) -> None:
    """Bubbles around a creature, where there is no room for waves."""
    spots = [(-15.6, -7.4, 1.6), (15.4, -8, 1.9), (16.4, -2.4, 1.1), (-16.6, 10.6, 1), (-7.6, -9.6, 1.1)]
    if not wide:
        spots += [
            (-14.4, 0, 2),
            (-13.2, 7, 1.3),
            (14.6, 5.6, 1.8),
            (9.6, -8.6, 1.1),
            (10.6, 10.4, 1),
            (-8.6, 11, 0.9),
        ]
    for x, y, radius in spots:
        pen.dot(x + 0.6 * wobble(place, x), y + 0.6 * wobble(place, y), radius, WHITE, colour, 0.9)


def _ship_stop(pen: Pen, deck: str, number: str, wave: str) -> None:
    colour = COLOURS[deck]
    pen.path(
        "M -16 4.4 L 16.5 3.6 Q 15 9.6 11 12.6 L -12.6 12.6 Q -15.6 9.4 -16 4.4 Z",
        WHITE,
        tint(colour, 0.55),
        1,
    )
    pen.path("M -12.4 4.3 L -12.4 -1.4 10 -1.4 13 3.7 Z", WHITE, tint(colour, 0.55), 1)
    for x in (-10, -5, 0, 5, 10):
        pen.dot(x, 8.6, 1.15, tint(colour, 0.5))
    for spot in ((-12.6, -6.4), (13, -6.8)):
        with pen.at(spot[0], spot[1], 0.9):
            scenery.wave(pen, wave)
    pen.box((-6.6, -11.6, 13.2, 16), WHITE, tint(colour, 0.55), 1, radius=2.4)
    baseline, size = (1.9, 15.5) if len(number) == 1 else (0.2, 10.4)
    pen.text(0, baseline, number, size, tint(colour, 0.85), 0.5)


def _equator(pen: Pen, place: str, column: int) -> None:
    _water(pen, place, (HOT, HOT_WAVE), (60, 10.5))
    pen.path("M -17 0 L 20 0", None, "#f29b77", 1.5, (4, 6))
    if column % 2:
        with pen.at(-6, 9.6):
            scenery.fin(pen)
        with pen.at(-6, 10):
            scenery.wave(pen, HOT_WAVE)
        for x, y in ((9, 7), (8, -7), (-7, -6)):
            with pen.at(x, y):
                scenery.wave(pen, HOT_WAVE)
    else:
        pen.dot(0, 0, 10.4, HOT)
        figures.sun(pen, 10.4, "#fbcd76", "#d99547")
        for spot in ((-13.4, 7), (13.4, -7), (13.4, 7.4)):
            with pen.at(spot[0], spot[1], 0.85):
                scenery.wave(pen, HOT_WAVE)


def _home_symbol(pen: Pen, team: str, x: float, y: float) -> None:
    with pen.at(x, y, 6.5):
        figures.symbol(pen, team, WHITE, tint(COLOURS[team], 0.85 if team == "yellow" else 0.5))


def _ice(pen: Pen, place: str, width: float) -> None:
    half = width / 2
    pen.box((-half, -20, width, SQUARE_MM), COLD)
    shelf = " ".join(
        f"{x - half} {-16.6 + (x // 5 % 2) * 2.4 - 1.2 + wobble(place, x)}"
        for x in range(0, int(width) + 1, 5)
    )
    pen.path(f"M {-half} 20 L {shelf} {half} 20 Z", "#f6fafe", scenery.ICE_LINE, 1)


def _snow(pen: Pen, place: str, middle: float) -> None:
    """Snowflakes that fill half a cell."""
    for x, y, size in ((-4, -8, 3.4), (5, -2, 2.6), (-3, 5, 3), (4.6, 11, 2.4)):
        with pen.at(middle + x + wobble(place, middle, y), y + wobble(place, middle, x)):
            figures.snowflake(pen, size, "#9dc3e6")
    pen.path(f"M {middle - 7} 17.2 Q {middle - 2} 14.6 {middle + 3} 17.4", None, "#a5c8e8", 1)


def _extra_half_cells(width: float) -> list[float]:
    """The middle of each half cell that a home has beyond its usual two cells."""
    return [side * (x + 10) for x in range(SQUARE_MM, int(width) // 2, 20) for side in (-1, 1)]


def draw_colony(pen: Pen, place: str, width: float) -> None:
    team, half = colour_of(place), float(SQUARE_MM)
    _ice(pen, place, width)
    if width == SQUARE_MM:
        with pen.at(-6, 8, 0.92):
            scenery.igloo(pen, tint(COLOURS[team], 0.4))
        _home_symbol(pen, team, 11, -5)
        for spot in ((-14, -9), (-3, -9.6), (13, 6.6)):
            with pen.at(*spot):
                figures.snowflake(pen, 3, "#9dc3e6")
        pen.text(0, 16.6, pen.gettext("COLONY"), 7, scenery.ICE_LINE, 0.5)
        return
    for x in _extra_half_cells(width):
        _snow(pen, place, x)
    with pen.at(0, 7.5):
        scenery.igloo(pen, tint(COLOURS[team], 0.4))
    for side in (-1, 1):
        with pen.at(side * 21, 6.5, 1.25, side * 6):
            figures.penguin(pen, None, "#a9bdd6", "#fbcd9a")
        _home_symbol(pen, team, side * (half - 9.5), -5)
        for x, y, size in ((half - 7, 10.5, 3.6), (16.5, -8.5, 3.2), (6, -10, 2.2)):
            with pen.at(side * x, y):
                figures.snowflake(pen, size, "#9dc3e6")
        pen.path(f"M {side * 20} 17.2 Q {side * 26} 14.6 {side * 32} 17.4", None, "#a5c8e8", 1)
    pen.text(0, 16, pen.gettext("COLONY"), 7, scenery.ICE_LINE, 0.5)


def _beach(pen: Pen, width: float) -> None:
    half = width / 2
    pen.box((-half, -20, width, SQUARE_MM), WARM)
    surf = " ".join(
        f"{x + 5 - half} {18.6 - x // 10 % 2 * 5} {x + 10 - half} 16.2" for x in range(0, int(width), 10)
    )
    pen.path(f"M {half} -20 L {-half} -20 {-half} 16.2 Q {surf} Z", scenery.SAND, scenery.SAND_LINE, 1)


def _shells(pen: Pen, place: str, middle: float) -> None:
    """Starfish and pebbles that fill half a cell."""
    for x, y in ((-3, -12), (3.4, 4)):
        with pen.at(middle + x, y + 2 * wobble(place, middle, x), turn=30 * wobble(place, middle, y)):
            figures.star(pen, 3.8, 1.8, "#f7b9a0")
    for x, y in ((6, -15), (5, -7), (-6, -3), (-0.6, -4), (-5.6, 5), (-2, 11), (7, 11)):
        pen.dot(middle + x + wobble(place, middle, y), y, 1.1, scenery.SAND_LINE)


def draw_shore(pen: Pen, key: str, south: bool) -> None:
    """A cell that is nobody's, in a row of homes."""
    if south:
        _ice(pen, key, SQUARE_MM)
    else:
        _beach(pen, SQUARE_MM)
    for x in (-10, 10):
        (_snow if south else _shells)(pen, key, x)


def _hut(pen: Pen, team: str) -> None:
    paint = _hut_colour(team)
    pen.box((-19, -20, 38, 23), "#fff9e8", scenery.WOOD, 1.3)
    for flip in (False, True):
        with pen.at(0, 0, flip=flip):
            pen.path("M 18.4 -20 L 9 -20 Q 10 -11 16.4 -7 Q 13.4 -3 13.6 2.4 L 18.4 2.4 Z", WHITE, paint, 1)
            pen.path("M 14.4 -19 Q 14.6 -12 17.2 -8", None, paint, 1)
    _home_symbol(pen, team, 0, -8.5)


def _hut_colour(team: str) -> str:
    return tint(COLOURS[team], 0.7 if team == "yellow" else 0.42)


def draw_cabana(pen: Pen, place: str, width: float) -> None:
    team, half, paint = colour_of(place), SQUARE_MM, _hut_colour(colour_of(place))
    _beach(pen, width)
    if width == SQUARE_MM:
        with pen.at(0, 0, 0.94):
            _hut(pen, team)
        pen.text(0, 11.6, pen.gettext("CABANA"), 7, "#d5a455", 0.5)
        return
    for x in _extra_half_cells(width):
        _shells(pen, place, x)
    _hut(pen, team)
    with pen.at(-half + 8, 4, 0.92):
        scenery.palm(pen)
    with pen.at(half - 10.6, -8, turn=10):
        scenery.parasol(pen, paint)
    with pen.at(half - 9, 6.6, flip=True):
        scenery.deckchair(pen, paint)
    with pen.at(-half + 14, 8.6, turn=20):
        figures.star(pen, 3.4, 1.6, "#f7b9a0")
    for x, y in (
        (-35, 10),
        (-24, -2),
        (-25.5, 1.5),
        (-37, -3),
        (22, 3),
        (21, 10.5),
        (37, 12),
        (-20, 12.5),
        (36, -1),
    ):
        pen.dot(x * half / 40, y, 0.95, scenery.SAND_LINE)
    pen.text(0, 11.6, pen.gettext("CABANA"), 7, "#d5a455", 0.5)
