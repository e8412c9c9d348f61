import math
import random
import re
from importlib import resources
from itertools import product

import pytest

from boardside.engine.board_file import BadBoard
from boardside.engine.errors import BadInput
from boardside.engine.games.migration.board_writer import text_of_marks
from boardside.engine.games.souvenirs.board_writer import text_of_dots
from boardside.firmware.games import game_named
from boardside.firmware.games.board_files import parse_board, read_board
from tests.support.boards import KITS, NAMES, migration, sample
from tests.support.paths import ROOT

BUILT_IN = {
    game: resources.files(f"boardside.engine.games.{game}").joinpath("board.toml").read_text(encoding="utf-8")
    for game in ("migration", "souvenirs")
}
TEXTS = {name: (KITS / f"{name}.toml").read_text(encoding="utf-8") for name in NAMES}


def mistakes(text):
    with pytest.raises(BadBoard) as refusal:
        parse_board(text)
    return [str(mistake) for mistake in refusal.value.mistakes]


def test_saved_games_name_these_boards_so_for_good():
    assert [sample(name).rules.name for name in NAMES] == [
        "migration-d4717bb3",
        "migration-515b804d",
        "migration-04ed9864",
        "souvenirs-e34716dc",
        "souvenirs-d3c457e8",
    ]


@pytest.mark.parametrize("name", NAMES)
def test_a_packs_text_gives_the_same_board_again(name):
    pack = sample(name)
    again = parse_board(pack.board_text)
    assert (again.rules.name, again.kit.title, again.cells) == (pack.rules.name, pack.kit.title, pack.cells)
    assert again.board_text == pack.board_text
    assert set(pack.cells) == set(pack.rules.places) == set(pack.kit.places)


def test_cells_count_from_the_top_left():
    assert sample("carnival").cells["cabana:purple"] == ((2, 0), (3, 0))
    assert (sample("carnival").cells["a2"], sample("ring").cells["c4"]) == (((0, 9),), ((0, 6),))


@pytest.mark.parametrize("game", BUILT_IN)
def test_the_built_in_rules_in_any_spelling_give_the_built_in_pack(game):
    shuffled = BUILT_IN[game].replace('[1, 2, 3, 4, 5, 6, 7, 8, "free",', '["free", 8, 7, 6, 5, 4, 3, 2, 1,')
    pack = parse_board(f'title = "Ours"\n{shuffled}')
    assert pack is game_named(game)
    assert (pack.kind, pack.board_text) == (game, "")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: re.sub('"(.*?)"', "\u201c\\1\u201d", text).encode("cp1252"),
        lambda text: text.upper().encode(),
        lambda text: text.lower().encode(),
        lambda text: text.replace(" ", "\t\u00a0").replace("\n", "  \n\n ").encode(),
    ],
)
@pytest.mark.parametrize("text", [*BUILT_IN.values(), TEXTS["ring"]], ids=[*BUILT_IN, "ring"])
def test_a_file_saved_another_way_reads_the_same(text, saved, tmp_path):
    (tmp_path / "board.toml").write_bytes(saved(text))
    assert read_board(tmp_path / "board.toml").rules.name == parse_board(text).rules.name


@pytest.mark.parametrize(
    ("game", "old", "new", "mistake"),
    [
        ("migration", "format = 1", "format = 2", "line 2: the file has format 2; this release reads 1"),
        ("migration", "format = 1", "format = ", "line 2: cannot read 'format ='"),
        ("migration", "format = 1", "formt = 1", "line 2: no such key: 'formt'; did you mean 'format'?"),
        ("migration", "format = 1", "", "line 1: there is no format"),
        (
            "migration",
            '"migration"',
            '"migraton"',
            "line 3: no such game: 'migraton'; did you mean 'migration'?",
        ),
        ("migration", "game =", "gam =", "line 3: no such key: 'gam'; did you mean 'game'?"),
        ("migration", "format = 1", f'format = 1\ntitle = "{"x" * 41}"', "line 3: a title has at most 40"),
        ("migration", "format = 1", 'format = 1\ntitle = "\\u001b[2J"', "line 3: the title has a control"),
        ("migration", "format = 1", "format = 1\nFormat = 1", "line 3: 'format' is already on line 2"),
        ("migration", "O4     .", "O4", "line 10: this row has 7 marks and the others 8"),
        (
            "migration",
            "ISLE   .      ISLE   .      .",
            "ISEL . ISLE . .",
            "line 12: no such mark: 'ISEL'; did you mean 'ISLE'?",
        ),
        ("migration", "BERG   B1", "ISLE   B1", "line 17: ISLE belongs north of the equator"),
        ("migration", "B6     .", "B6 O9", "line 16: O9 belongs north of the equator"),
        ("migration", "B6     .", "B6 B1", "line 16: there are two of B1: the other is on line 17"),
        ("migration", "B6     .", "B6 red", "line 16: red belongs in the top and the bottom row"),
        ("migration", "\n=      =", "\n. =", "line 14: the equator is a whole row of ="),
        ("migration", "=      " * 7 + "=", ". " * 8, "line 8: the map needs one equator"),
        (
            "migration",
            "\ngreen  green",
            "\ngreen gren",
            "line 9: a cabana needs a team's name, not 'gren'; did you mean 'green'?",
        ),
        ("migration", "\ngreen  green", "\n. .", "line 9: green has no cabana"),
        ("migration", "\ngreen  green", "\ngreen red", "line 9: red's cabana is in two parts"),
        ("migration", "orange = [1,", "orange = [\n1,\n9,", "line 27: orange card 9 needs a square O9"),
        (
            "migration",
            "orange = [1,",
            'orange = ["fre",',
            "line 25: no such orange card: 'fre'; did you mean 'free'?",
        ),
        ("migration", "orange = [1,", "orange = [true,", "line 25: no such orange card: True"),
        ("migration", "blue = [1,", "blue = [[[1]],", "line 24: lists and tables go at most 2 deep"),
        ("migration", "blue = [1,", "blue = [1", "line 24: cannot read"),
        (
            "migration",
            "orange =",
            "ornage =",
            "line 25: no such key: 'decks.ornage'; did you mean 'decks.orange'?",
        ),
        ("migration", 'purple\n"""', "purple", 'line 8: cannot read \'map = """\': end it with'),
        ("souvenirs", "T T o o", "T T 0 o", "line 11: no such mark: '0'; did you mean the letter 'o'?"),
        ("souvenirs", "T T o o", "T T T o", "line 8: the map needs exactly 24 token dots (T), not 25"),
        ("souvenirs", '"b4"', '"4b"', "line 6: the corner is a name"),
        ("souvenirs", '"b4"', '"w4"', "line 6: from w4 the map runs past column z"),
        ("souvenirs", '"b4"', '"b4"\nextra_lines = [\n"b4-c5",\n"b4-c9"]', "line 9: no such dot: 'c9'"),
        ("souvenirs", '"b4"', '"b4"\nextra_lines = ["b4-b4"]', "line 7: a line joins different dots"),
        (
            "souvenirs",
            '"b4"',
            '"b4"\nextra_lines = ["b4-d6-b8-g8-d6-g4-b6-d6-f6"]',
            "line 12: 10 lines meet at d6",
        ),
        ("souvenirs", '"""\no T', '"""\no . . . . .\n. T', "line 9: no line leads to b9 from"),
    ],
)
def test_one_slip_is_one_mistake_with_its_line(game, old, new, mistake):
    assert old in BUILT_IN[game]
    (found,) = mistakes(BUILT_IN[game].replace(old, new, 1))
    assert found.startswith(mistake)


def test_all_mistakes_come_at_once_and_the_error_counts_them():
    text = BUILT_IN["migration"].replace('"migration"', "migration").replace("BERG   B1", "BREG B1")
    text = text.replace("O1     .", "01 .").replace("blue =", "bleu =")
    assert [mistake.partition(":")[0] for mistake in mistakes(text)] == [
        f"line {n}" for n in (3, 11, 17, 24, 25)
    ]
    with pytest.raises(BadInput, match=r"^mine\.toml, line 3: .* \(and 4 more mistakes\)$"):
        parse_board(text, "mine.toml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#" * 40_000, "at most 32,768 characters"),
        ("\n" * 1001, "at most 1,000 lines"),
        ("map = " + "[" * 3000, "at most 2,000 characters"),
        ("map = " + ("[" * 900 + "\n") * 30, "at most 2 deep"),
        (migration("red green / . . / = = / . . / red green"), "3 to 16 columns, not 2"),
        (
            migration("red . green / " + ". . . / " * 17 + "= = = / . . . / red . green"),
            "5 to 20 rows, not 21",
        ),
        (migration("red . green / = = = / . . . / . . . / red . green"), "a row of sea on each side"),
        (migration("red . . / . . . / = = = / . . . / red . ."), "2 to 4 teams"),
        ('format = 1\ngame = "souvenirs"\nmap = "' + "T" * 24 + '"', "at most 12 columns"),
    ],
    ids=range(9),
)
def test_limits(text, cause):
    assert any(cause in mistake for mistake in mistakes(text))


@pytest.mark.parametrize(
    ("north", "deck", "cause"),
    [
        (". . . / . . . / O1 . .", "[1]", "always blocks its line-up"),
        (". . . / . O1 . / . . .", "[1]", "sees every red penguin"),
        (". . . / O1 O2 O3 / . . .", "[2, 2]", "sees every red penguin"),
        (". . . / O1 . O2 / . . .", "[1, 2]", None),  # a card may come last, and then first again
        (". . . / . O1 . / . . .", '[1, "free"]', None),
        (". . . / . O1 . / ISLE . .", "[1]", None),
        (". O1 . / . . . / . . .", "[1]", None),
    ],
)
def test_a_board_that_cannot_be_finished_is_refused(north, deck, cause):
    text = migration(f"red . green / {north} / = = = / . . . / red . green", f"orange = {deck}")
    if cause is None:
        assert parse_board(text).kind == "migration"
    else:
        (found,) = mistakes(text)
        assert found.startswith("line 13: no game could be finished")
        assert cause in found


@pytest.mark.parametrize("name", ["tiny", "maze"])
def test_a_mangled_file_is_a_board_or_has_mistakes_on_its_lines(name):
    rng, bits = (
        random.Random(name),
        ['"', '"""', "[", "]", "\n", "=", " ", ".", "#", "{", "\\", "0", "T", "\u0663", ","],
    )
    for _ in range(120):
        text = TEXTS[name]
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice([*bits, ""]) + text[at + rng.choice((0, 1, 9)) :]
        try:
            found = [parse_board(parse_board(text).board_text).rules.name == parse_board(text).rules.name]
        except BadBoard as error:
            found = [1 <= m.line <= text.count("\n") + 1 and "\n" not in m.text for m in error.mistakes]
        assert set(found) == {True}, text


def test_what_is_no_file_is_one_line(tmp_path):
    (tmp_path / "picture.toml").write_bytes(b"\x89PNG\0\0")
    for name, cause in (
        ("none.toml", "No such file"),
        ("", "not a plain file"),
        ("picture.toml", "not plain text"),
    ):
        with pytest.raises(BadInput, match=cause):
            read_board(tmp_path / name)


def test_marks_become_a_file_with_a_card_for_each_number_and_two_free():
    rows = [row.split() for row in ("red . green", "O7 . o2", "= = =", ". . .", "green . red")]
    title = 'Zo\u00eb\u2019s "best" \\ #1'
    pack = parse_board(text_of_marks(rows, title))
    assert (pack.rules.draws["orange"], pack.rules.draws["blue"]) == (
        (2, 7, "free", "free"),
        ("free", "free"),
    )
    assert pack.kit.title == title


def test_tapped_dots_snap_to_the_grid_that_they_nearly_form():
    rng = random.Random(1)
    cells = [cell for cell in product(range(7), range(4)) if cell not in ((0, 0), (3, 1))]
    dots = [
        (90 * x + rng.uniform(-9, 9), 55 * y + rng.uniform(-5, 5), n > 1) for n, (x, y) in enumerate(cells)
    ]
    text, names = text_of_dots(dots, [(n, n + 1) for n in range(len(dots) - 1)], "LEGO")
    pack = parse_board(text)
    assert [pack.cells[name] for name in names] == [(cell,) for cell in cells]
    assert pack.rules.board.token_dots == set(names[2:])
    assert pack.rules.board.distance(names[0], names[-1]) == len(dots) - 1


def test_dots_in_a_circle_stay_in_a_circle():
    dots = [(math.cos(n * math.pi / 12), math.sin(n * math.pi / 12), True) for n in range(24)]
    text, names = text_of_dots(dots, [(n, (n + 1) % 24) for n in range(24)])
    cells = [parse_board(text).cells[name][0] for name in names]
    across, down = (max(cell[axis] for cell in cells) / 2 for axis in (0, 1))
    assert all(
        math.dist(at, (across * (1 + x), down * (1 + y))) < 0.75
        for at, (x, y, _) in zip(cells, dots, strict=True)
    )


@pytest.mark.parametrize(
    ("dots", "joined"),
    [([], []), ([(0, math.nan, True)], []), ([(0, 0, True)], [(0, 1)]), ([(0, 0, True)] * 61, [])],
)
def test_impossible_dots(dots, joined):
    with pytest.raises(BadInput):
        text_of_dots(dots, joined)


def test_the_manuals_examples_are_boards():
    examples = re.findall(
        "```toml\n(.*?)```", (ROOT / "docs" / "makers" / "boards.md").read_text(encoding="utf-8"), re.S
    )
    assert [parse_board(text).kind for text in examples] == ["migration", "souvenirs", "draughts"]


def test_draughts_has_only_its_own_board():
    text = 'format = 1\ngame = "draughts"\n'
    assert parse_board(text) is game_named("draughts")
    with pytest.raises(BadInput, match=r"line 3: .* leave the map out"):
        parse_board(f'{text}map = "a b"')
