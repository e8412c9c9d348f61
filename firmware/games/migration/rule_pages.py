"""The rules as a parent reads them aloud."""

from functools import partial
from gettext import NullTranslations

from boardside.engine.games.migration.board import Board
from boardside.engine.games.migration.pieces import DECKS, FREE, TEAMS
from boardside.engine.match import Value
from boardside.firmware.games.migration import cards, figures, scenery
from boardside.firmware.games.migration.board_art import TEAM_NAMES
from boardside.firmware.games.migration.figures import COLOURS
from boardside.firmware.games.migration.squares import COLD, NAME, WARM
from boardside.firmware.kit.design import Section
from boardside.firmware.kit.pages import draw_button, draw_die
from boardside.firmware.kit.pen import INK, WHITE, Pen, tint
from boardside.firmware.language import N_, catalogue_of


def _tile(pen: Pen, colour: str) -> None:
    pen.box((-15, -15, 30, 30), colour, radius=4)


def _holiday(pen: Pen) -> None:
    _tile(pen, scenery.SAND)
    with pen.at(2, 11):
        scenery.palm(pen, "#4fbd62", COLOURS["green"])
    with pen.at(-7, 5.5, 1.15):
        figures.penguin(pen, "red")


def _teams(pen: Pen, teams: tuple[str, ...] = TEAMS) -> None:
    for index, team in enumerate(teams):
        with pen.at(index % 2 * 15.4 - 7.7, index // 2 * 15.4 - 7.7, 0.9):
            figures.penguin_piece(pen, team)


def _ships(pen: Pen) -> None:
    for deck, offset in (("orange", -6), ("blue", 6)):
        with pen.at(offset, offset, 0.68):
            figures.ship_piece(pen, deck)


def _crew(pen: Pen) -> None:
    with pen.at(0, 0, 0.78):
        figures.iceberg_piece(pen)
        for x, y in ((0, -9.3), (-8.1, 4.7), (8.1, 4.7)):
            with pen.at(x, y):
                figures.penguin_piece(pen, "green")


def _melt(pen: Pen) -> None:
    _tile(pen, WARM)
    with pen.at(0, 6):
        figures.sun(pen, 7.5, "#fbb040", INK)
    for x in (-9.6, 0, 9.6):
        with pen.at(x, -8.4, 0.56):
            figures.penguin_piece(pen, "purple")


def _swim(pen: Pen) -> None:
    _tile(pen, WARM)
    with pen.at(0, 3, 0.75):
        figures.penguin_piece(pen, "yellow")
    for turn in (-90, 0, 90):
        with pen.at(0, 3, turn=turn):
            pen.path("M 0 -7.6 L 0 -13 M -2.4 -10.6 L 0 -13 2.4 -10.6", None, NAME, 1.1)


def _shark(pen: Pen) -> None:
    with pen.at(0, 0, 1.1):
        figures.shark_piece(pen)


def _view(pen: Pen) -> None:
    for x in range(-2, 3):
        for y in range(-2, 3):
            size = max(abs(x), abs(y)) + 1
            pen.box((x * 6 - 3, y * 6 - 3, 6, 6), tint(COLOURS["blue"], (1, 0.4, 0.16)[size - 1]), WHITE, 0.4)
    with pen.at(0, 0, 0.28):
        figures.cruise_ship(pen, WHITE, COLOURS["blue"])
    for spot in ((-13.5, -13.3), (-10.5, -13.3), (-12, -10.5), (4.5, 6), (7.5, 6)):
        with pen.at(spot[0], spot[1], 0.26):
            figures.penguin(pen, None)


def _safe(pen: Pen) -> None:
    _tile(pen, COLD)
    with pen.at(0, 0, 0.74):
        scenery.safe_iceberg(pen)


def _home(pen: Pen) -> None:
    _tile(pen, scenery.SAND)
    with pen.at(3, -3, 1.2, 10):
        scenery.parasol(pen, COLOURS["red"])
    with pen.at(-5, 7, 1.05):
        figures.penguin(pen, "red")


def _decks(pen: Pen) -> None:
    for deck, way in zip(DECKS, (-1, 1), strict=True):
        with pen.at(5.5 * way, 0, 0.46, 9 * way):
            cards.card_back(pen, deck)


def _drawn_cards(pen: Pen) -> None:
    drawn: tuple[Value, ...] = (1, FREE)
    for deck, card, way in zip(DECKS, drawn, (-1, 1), strict=True):
        with pen.at(7.6 * way, 0, 0.42):
            cards.card_face(pen, deck, card)


PLAYERS = {2: N_("Two"), 3: N_("Two or three"), 4: N_("Two, three or four")}
RULES = (
    (
        Section(
            N_("The penguins want a holiday"),
            N_(
                "They ride icebergs north from Antarctica until the ice melts, and then they swim to Hawaii. "
                "But kind tourists think that they are lost, and take them back! And a shark patrols the "
                "equator. The first team with all its penguins in its cabana wins."
            ),
            _holiday,
        ),
        Section(
            N_("Get ready"),
            N_(
                "{players} can play. Put your five penguins in your colony, side by side. For a shorter "
                "game, take two, three or four each. Put the shark on {west} or {east}. {waiting}. Press the "
                "button, and Boardside picks who starts."
            ),
            _teams,
        ),
        Section(
            N_("Each round: ships and shark"),
            N_(
                "Boardside draws a card for each ship. Move the ship to its number; a Free card sends it to "
                "its harbour. The shark swims one square, and turns round at the side. The screen shows each "
                "thing to move. Then everybody has one turn: {order}.{decks}"
            ),
            _ships,
        ),
        Section(
            N_("Your turn"),
            N_(
                "Press to roll. Spend the roll on your iceberg or on your swimmers, never on both. Step "
                "forward, left or right: not back, not on a slant, and not onto a square twice. You may pass "
                "anybody but the shark, and must stop on an empty square. If you can move, you must. Take "
                "your hands away and wait for the tick. You may change your mind until the next "
                "press.{lanes}"
            ),
            draw_die,
        ),
        Section(
            N_("Ride an iceberg"),
            N_(
                "Put one, two or three penguins on your iceberg, and sail them together for the whole roll. "
                "You have only one iceberg. When it melts, or its crew hops off on a safe iceberg, it can "
                "fetch more penguins from your colony or from a safe iceberg."
            ),
            _crew,
        ),
        Section(
            N_("The ice melts"),
            N_(
                "At the equator your move ends and your iceberg melts. The crew lines up side by side on row "
                "{north}, one penguin straight ahead and the others next to it. If there is no room, or the "
                "shark is in the way, you may stop on row {south} and wait for a later turn."
            ),
            _melt,
        ),
    ),
    (
        Section(
            N_("Swim"),
            N_(
                "In the warm sea every penguin swims alone and needs a square of its own. Share your roll "
                "among your swimmers as you like. With a 5, one could swim 3 squares and another 2."
            ),
            _swim,
        ),
        Section(
            N_("Shark!"),
            N_(
                "When the shark stops just above or just below you, jump one square away from it. If "
                "somebody is there, jump over them to the next empty square. Don't worry: the shark never "
                "hurts anyone."
            ),
            _shark,
        ),
        Section(
            N_("Don't be seen"),
            N_(
                "A big crew is easy to spot. The blue ship sees three penguins from two squares away, two "
                "penguins from one square away, and one penguin only if it lands right on it. The orange "
                "ship sees any swimmer next to it. Slanting counts too. The tourists look at the start of "
                "each round and after every turn."
            ),
            _view,
        ),
        Section(
            N_("Safe places"),
            N_(
                "Nobody is seen on a safe iceberg or an island. A safe iceberg holds one crew, and an island "
                "holds one swimmer. Penguins that are seen go to the nearest empty safe place, or to their "
                "colony if that is nearer. A crew is never taken across the equator. Boardside shows you "
                "where."
            ),
            _safe,
        ),
        Section(
            N_("Home at last"),
            N_(
                "Swim into your own cabana from a square in front of it. You need not use up the roll, and "
                "other swimmers may have what is left. Only your last penguin needs an exact roll. If the "
                "roll is too big, it may stay where it is: just press the button, and press again to say "
                "yes."
            ),
            _home,
        ),
        Section(
            N_("Oops!"),
            N_(
                "If something is not right, Boardside says why and shows how to mend it. Hold the button for "
                "two seconds for the menu: press for the next choice, and hold again to take it. There you "
                "can undo a turn, let a move stand, or tell Boardside that its camera is wrong."
            ),
            draw_button,
        ),
    ),
    (
        Section(
            N_("With Boardside switched off"),
            N_(
                "Make the die and the ships' cards on the last pages. Shuffle each deck, and lay it face "
                "down beside the board: blue by Antarctica, and orange by Hawaii. Everybody rolls, and the "
                "highest goes first in every round. On your turn, roll the die in place of pressing the "
                "button."
            ),
            _decks,
        ),
        Section(
            N_("A round with the cards"),
            N_(
                "Turn up a card from each deck, and move the ships. Move the shark. See who jumps, and then "
                "who is seen, starting from the south. To find the nearest safe place, count rows and "
                "columns. In a tie, take the one further south, and then the one nearer the side. When a "
                "deck runs out, shuffle it again."
            ),
            _drawn_cards,
        ),
        Section(
            N_("Our own die"),
            N_(
                "Roll the paper die, or any other, beside the board. Nobody presses to roll. A move is final "
                "when the next player moves, or at a press. Choose it in the menu, under House rules."
            ),
            draw_die,
        ),
        Section(
            N_("Our own cards"),
            N_(
                "At the start of a round, draw both cards yourselves and move the ships, and then the shark. "
                "Boardside sees where the ships are, and says who jumps and who is seen. Choose it in the "
                "menu, under House rules."
            ),
            _ships,
        ),
        Section(
            N_("Little ones"),
            N_(
                "The ships and the shark move only in every third round: the first, the fourth, and so on. "
                "Ships see only when they have just sailed. If a ship or the shark is in a child's hand, the "
                "game goes on. It is best with three penguins a team. Choose it in the menu, under House "
                "rules."
            ),
            _crew,
        ),
    ),
)


def rules_for(board: Board, own: bool, lanes: bool, language: str) -> tuple[tuple[Section, ...], ...]:
    """The pages of rules for a board, in one language.

    `own` is for a board from a file, and `lanes` for one with strips of markers between its rows.
    """
    words = catalogue_of(language)
    strips = words.gettext("A white strip with arrows is not a row: step straight across it.")
    facts = {
        "players": words.gettext(PLAYERS[len(board.teams)]),
        "west": board.grid[0, board.equator],
        "east": board.grid[board.columns - 1, board.equator],
        "waiting": words.gettext("Ships wait in their harbours, and icebergs off the squares")
        if own
        else words.gettext("Ships and icebergs wait in their harbours"),
        "order": ", ".join(words.gettext(TEAM_NAMES[team]).lower() for team in board.teams),
        "decks": "".join(f" {_describe_deck(board, deck, words)}" for deck in DECKS if own),
        "lanes": f" {strips}" * lanes,
        "north": board.equator + 1,
        "south": board.equator - 1,
    }

    def fill_in(section: Section) -> Section:
        picture = partial(_teams, teams=board.teams) if section.picture is _teams else section.picture
        return Section(words.gettext(section.heading), words.gettext(section.text).format(**facts), picture)

    return tuple(tuple(map(fill_in, page)) for page in RULES)


def _describe_deck(board: Board, deck: str, words: NullTranslations) -> str:
    count, free = len(board.decks[deck]), board.decks[deck].count(FREE)
    name = {"blue": words.gettext("Blue"), "orange": words.gettext("Orange")}[deck]
    return words.ngettext(
        "The {colour} deck has {count} card, {free} of them Free.",
        "The {colour} deck has {count} cards, {free} of them Free.",
        count,
    ).format(colour=name.lower(), count=count, free=free or words.pgettext("cards", "none"))
