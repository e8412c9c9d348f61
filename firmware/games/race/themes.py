"""All that one race has of its own, beside its board file: its words, and its choice of pictures."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from boardside.engine.games.race.walks import DOWN, OPENING, REPEAT, RESTART, UP
from boardside.firmware.games.race import scenery
from boardside.firmware.kit.design import Drawing
from boardside.firmware.kit.pen import Pen
from boardside.firmware.language import N_

Link = Callable[[Pen, complex, complex], None]
NEWS = {
    UP: N_("Jump ahead!"),
    DOWN: N_("Oh no! Go back"),
    REPEAT: N_("Move the roll again!"),
    OPENING: N_("A flying start!"),
    RESTART: N_("Oh no! Back to the start"),
}
RULES = {
    UP: N_("If you land where an arrow begins, follow it to its point."),
    REPEAT: N_("If you land on the green arrows, move the same number again."),
}
SIGNS = {REPEAT: scenery.draw_chevrons, RESTART: scenery.draw_fox}


@dataclass(frozen=True)
class Theme:
    """The words and pictures of one kind of race. The mappings are by the cause of a stop. Words are not
    translated yet."""

    title: str = N_("A race")
    tagline: str = N_("Roll, count and race to the finish.")
    first_marker: int = 0
    """The first marker id of its built-in board."""
    grounds: tuple[tuple[str, str], ...] = (("#dcedfb", "#96c1e8"), ("#fff3d6", "#e6c488"))
    """The colours that squares take in turn, each with that of its marks."""
    news: Mapping[str, str] = field(default_factory=lambda: NEWS)
    rules: Mapping[str, str] = field(default_factory=lambda: RULES)
    """What the kit's rules say of jumps, under `UP`, and of repeats."""
    links: Mapping[str, Link] = field(default_factory=lambda: dict.fromkeys((UP, DOWN), scenery.draw_arrow))
    signs: Mapping[str, Drawing] = field(default_factory=lambda: SIGNS)
    """A jump with no link has a sign, and the number that it leads to."""
    is_standard: bool = False
    """Most shops' boards have the same special squares, so a lesson starts with them marked."""


LUDO_TAGLINE = N_("Race your pieces round the board and home.")
LUDO_GROUNDS = (("#fffaf0", "#dcc9a4"),)
THEMES: Mapping[str, Theme] = {
    "race": Theme(),
    "ludo": Theme(N_("Ludo"), LUDO_TAGLINE, 192, LUDO_GROUNDS),
    "ludo52": Theme(N_("Ludo, 52 squares"), LUDO_TAGLINE, 204, LUDO_GROUNDS),
    "goose": Theme(
        N_("Goose"),
        N_("Follow the geese to the middle of the spiral."),
        224,
        (("#e0f4d4", "#9fd191"), ("#fff6df", "#e6c488"), ("#dff0fc", "#9cc8ec")),
        NEWS
        | {
            UP: N_("Over the bridge!"),
            DOWN: N_("Lost in the maze!"),
            REPEAT: N_("A goose! Fly on"),
            RESTART: N_("The fox! Back to the start"),
        },
        {
            UP: N_("If you land on a bridge or a maze, go to the number that it shows."),
            REPEAT: N_("If you land on a goose, fly on by the same number again."),
        },
        {},
        SIGNS | {UP: scenery.draw_bridge, DOWN: scenery.draw_maze, REPEAT: scenery.draw_goose},
        is_standard=True,
    ),
    "ladders": Theme(
        N_("Snakes and Ladders"),
        N_("Climb the ladders, and mind the snakes."),
        240,
        news=NEWS | {UP: N_("Up the ladder!"), DOWN: N_("Down the snake!")},
        rules=RULES
        | {
            UP: N_(
                "If you land at a ladder's foot, climb it. If you land on a snake's head, slide to its tail."
            )
        },
        links={UP: scenery.draw_ladder, DOWN: scenery.draw_snake},
    ),
}
