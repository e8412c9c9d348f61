"""A race's rules to read aloud, put together from what its board file says."""

from collections.abc import Iterator
from functools import partial
from gettext import NullTranslations

from boardside.engine.games.race.board import (
    ANY,
    BLOCK,
    BOUNCE,
    CAPTURE,
    EXACT,
    FORBIDDEN,
    SHARE,
    SWAP,
    Board,
)
from boardside.engine.games.race.dice import DOUBLES
from boardside.engine.games.race.walks import DOWN, REPEAT, UP
from boardside.firmware.games.race import scenery
from boardside.firmware.games.race.figures import draw_counter
from boardside.firmware.games.race.themes import Theme
from boardside.firmware.kit.design import Section
from boardside.firmware.kit.pages import draw_button, draw_die
from boardside.firmware.kit.pen import Pen
from boardside.firmware.language import N_, catalogue_of

SECTIONS_A_PAGE = 6
MEETINGS = {
    SHARE: N_("You may share a square with other players."),
    CAPTURE: N_("If you land on another player's piece, it goes back to its start."),
    SWAP: N_("If you land on another player's piece, it goes to where you came from."),
}
PAIRS = {
    FORBIDDEN: N_("Two of your own pieces may not share a square."),
    BLOCK: N_("Two of your own pieces on one square block everybody else."),
}
FINISHES = {
    EXACT: N_("It takes an exact roll. A piece that would go too far cannot move."),
    BOUNCE: N_("If you roll too much, count to the end, and then back."),
    ANY: N_("You need no exact roll."),
}
MENU = N_(
    "Hold the button for two seconds. Press for the next choice, and hold again to take it. Before a "
    "game, choose your house rules there. During one, undo a turn, or let the computer play."
)
OWN_DIE = N_(
    "With this house rule, roll a real die and move, with no press. If you cannot move, the next player "
    "simply goes on. If you roll again, take your hand away between your moves."
)
SWITCHED_OFF = N_("The rules are the same. Use the die on the last page, and let the youngest start.")
Paragraph = list[str | None]
"""Sentences, with `None` for each that does not apply."""


def write_rules(board: Board, theme: Theme, language: str) -> tuple[tuple[Section, ...], ...]:
    """The two pages of rules in one language: the game, and then any more of it and the device."""
    words = catalogue_of(language)
    game = tuple(_list_game_sections(board, theme, words))
    return game[:SECTIONS_A_PAGE], (*game[SECTIONS_A_PAGE:], *_list_device_sections(board, words))


def _list_device_sections(board: Board, words: NullTranslations) -> Iterator[Section]:
    _ = words.gettext
    switched_off = [_(SWITCHED_OFF)] + [_("Roll it twice for each turn.")] * (board.rules.dice == 2)
    yield Section(_("The menu"), _(MENU), draw_button)
    yield Section(_("Our own die"), _(OWN_DIE), scenery.draw_small_die)
    yield Section(_("With Boardside switched off"), " ".join(switched_off), draw_die)


def _list_game_sections(board: Board, theme: Theme, words: NullTranslations) -> Iterator[Section]:
    _, rules, players = words.gettext, board.rules, board.track.players
    paragraphs = (
        (_("Set up"), _describe_set_up(board, words), partial(_draw_counters, players=players)),
        (_("Your turn"), _describe_turn(board, words), draw_die),
        (_("Jumps"), _describe_jumps(board, theme, words), partial(_draw_jumps, theme=theme)),
        (_("Move again"), _describe_repeats(board, theme, words), theme.signs[REPEAT]),
        (_("Miss a turn"), _describe_waits(board, words), scenery.draw_hut),
        (_("Meeting"), _describe_meetings(board, words), partial(_draw_meeting, players=players)),
        (_("Winning"), [_describe_goal(board, words), _(FINISHES[rules.finish])], scenery.draw_cup),
    )
    for heading, sentences, picture in paragraphs:
        if text := " ".join(filter(None, sentences)):
            yield Section(heading, text, picture)


def _describe_set_up(board: Board, words: NullTranslations) -> Paragraph:
    _, count = words.gettext, board.rules.pieces
    if board.track.is_numbered:
        text = _(
            "To show Boardside who plays, put your counters on squares 1 to {last}, and press the button. "
            "Then take them off: everybody starts off the board, beside square 1."
        )
        sentences: Paragraph = [text.format(last=len(board.track.players) * count)]
    else:
        sentences = [_("Put your pieces in your yard, a little apart, and press the button.")]
    shorter = _("For a shorter game, use fewer pieces each.") if count > 1 else None
    return [*sentences, shorter, _("Boardside says who starts.")]


def _describe_turn(board: Board, words: NullTranslations) -> Paragraph:
    _, rules = words.gettext, board.rules
    totals = [each for each in rules.again if each != DOUBLES]

    def either(numbers: list[int | str] | tuple[int, ...]) -> str:
        return _(" or ").join(map(str, numbers))

    return [
        _("Press to roll, and move one piece by that many squares.")
        if rules.dice == 1
        else _("Press to roll two dice, and move by both together."),
        _("It takes a {rolls} to come out onto your first square.").format(rolls=either(rules.enter))
        if rules.enter
        else None,
        _("If you can come out, you must.") if rules.must_enter else None,
        _("With nothing else to move, you get {count} tries.").format(count=rules.tries)
        if rules.tries > 1
        else None,
        _("After a {rolls}, roll again.").format(rolls=either(totals)) if totals else None,
        _("After doubles, roll again.") if DOUBLES in rules.again else None,
        _("The third time in a row, your turn is over.") if rules.lose_third else None,
        _("If you land on a die, roll again.") if rules.rerolls else None,
    ]


def _describe_jumps(board: Board, theme: Theme, words: NullTranslations) -> Paragraph:
    _, targets = words.gettext, board.rules.jumps.values()
    opening = _("From the start, {throw} takes you straight to {place}.")
    return [
        _(theme.rules[UP]) if any(targets) else None,
        _("The fox chases you back to the start.") if None in targets else None,
        *(opening.format(throw=throw, place=place) for throw, place in board.rules.openings.items()),
    ]


def _describe_repeats(board: Board, theme: Theme, words: NullTranslations) -> Paragraph:
    if not board.rules.repeats:
        return []
    back = words.gettext("On your way back from the end, that is backwards too.")
    return [words.gettext(theme.rules[REPEAT]), back if board.rules.finish == BOUNCE else None]


def _describe_waits(board: Board, words: NullTranslations) -> Paragraph:
    _, rules = words.gettext, board.rules
    return [
        _("If you land on a square with a z, miss a turn for each z.") if rules.waits else None,
        _("At a well, wait until somebody else lands there.") if rules.rescue and rules.traps else None,
    ]


def _describe_meetings(board: Board, words: NullTranslations) -> Paragraph:
    _, rules = words.gettext, board.rules
    return [
        _(MEETINGS[rules.meeting]),
        _("On a star you are safe.") if rules.safe and rules.meeting != SHARE else None,
        _("The stars are safe only by a house rule.") if rules.stars else None,
        _(PAIRS[rules.pairs]) if rules.pairs in PAIRS and rules.pieces > 1 else None,
    ]


def _describe_goal(board: Board, words: NullTranslations) -> str:
    if not board.track.is_numbered:
        return words.gettext("Be the first to get all your pieces round the board and home.")
    return words.gettext("Be the first to reach square {last}.").format(last=len(board.track.cells))


def write_goal(board: Board, language: str) -> str:
    """How to win, in a sentence."""
    return _describe_goal(board, catalogue_of(language))


def _draw_counters(pen: Pen, players: tuple[str, ...]) -> None:
    for number, player in enumerate(players):
        with pen.at(15 * (number % 2) - 7.5, 15 * (number // 2) - 7.5):
            draw_counter(pen, player, 14)


def _draw_meeting(pen: Pen, players: tuple[str, ...]) -> None:
    for offset, player in zip((5, -5), players, strict=False):
        with pen.at(offset, offset):
            draw_counter(pen, player, 17)


def _draw_jumps(pen: Pen, theme: Theme) -> None:
    if not theme.links:
        theme.signs[UP](pen)
        return
    with pen.at(0, 0, 0.6):
        theme.links[UP](pen, -14 + 22j, -10 - 22j)
        theme.links[DOWN](pen, 10 - 14j, 16 + 24j)
