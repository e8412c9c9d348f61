"""The catalogue is whole, and its every line fits the OLED."""

import ast
import gettext
import re
from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw

from boardside.engine.chores import Chore
from boardside.engine.games.migration.pieces import PENGUINS, SHARK, SHIPS, TEAMS
from boardside.engine.games.migration.rules import Rules
from boardside.engine.games.souvenirs.pieces import FACES_UP, FIGURES, SOUVENIRS, TRAVELLERS
from boardside.engine.position import Position
from boardside.engine.reading import Hint
from boardside.engine.referee.dialogue import Action, Item, Menu
from boardside.engine.referee.entry import Option, Pick
from boardside.engine.referee.judging.stages import Stage
from boardside.engine.referee.menu import final_items
from boardside.engine.referee.prompting import choose_prompt, gather_menu_facts
from boardside.engine.referee.prompts import ShowMenu
from boardside.engine.verdicts import Advice, Move, Refusal, Reveal
from boardside.firmware import cli, transcript
from boardside.firmware.config.settings import read_settings
from boardside.firmware.doctor import screens as doctor
from boardside.firmware.games import game_named
from boardside.firmware.games.migration import refusals as migration_refusals
from boardside.firmware.games.souvenirs import refusals as souvenirs_refusals
from boardside.firmware.language import LANGUAGES, LOCALE, SOURCE_LANGUAGE, _, in_language, set_language
from boardside.firmware.locale import catalogue
from boardside.firmware.screens import advice as advice_screens
from boardside.firmware.screens import aim, camera_hints, scenes, trouble
from boardside.firmware.screens.canvas import FONTS, _face
from boardside.firmware.screens.finale import draw_finale
from boardside.firmware.screens.menu import draw_menu, item_label
from boardside.firmware.storage.journal import read_journal, replay_events
from tests.support import gallery
from tests.support import souvenirs_table as souvenirs
from tests.support.gallery import DOCS, declined, migration_moments, played, souvenirs_moments
from tests.support.notation import BOARD, position
from tests.support.referee import Table, rolled

TRANSLATED = [code for code in LANGUAGES if code != SOURCE_LANGUAGE]
UPDATE = "run python -m boardside.firmware.locale, translate what it lists, and run it again"
MIGRATION, SOUVENIRS_PACK = game_named("migration"), game_named("souvenirs")
SHARED_REASONS = ["missing", "extra", "mend", "not-yet", "steps-left", "not-my-move"]
NOTICE_FILES = {"loop.py", "live.py", "commands/play.py", "web/page.py", "library.py"}

template = cache(catalogue.extracted)


@pytest.fixture(params=LANGUAGES)
def language(request):
    with in_language(request.param):
        yield request.param


def assert_fit(screens):
    screens = list(screens)
    assert screens
    assert {screen.words for screen in screens if screen.overflowed} == set()


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated_with_the_same_placeholders(code):
    assert catalogue.gaps(catalogue.read(code), template()) == [], UPDATE


@pytest.mark.parametrize("code", TRANSLATED)
def test_the_compiled_catalogue_is_up_to_date(code):
    def messages(mo):
        return {key: text for key, text in gettext.GNUTranslations(BytesIO(mo))._catalog.items() if key}

    assert messages((LOCALE / f"{code}.mo").read_bytes()) == messages(
        catalogue.compiled(catalogue.read(code))
    ), UPDATE


def test_a_lost_translation_or_placeholder_is_noticed():
    spanish = catalogue.read("es")
    before = set(catalogue.gaps(spanish, template()))
    spanish["{player} wins!"].string, spanish["Undo"].string = "¡Gana {jugador}!", ""
    assert set(catalogue.gaps(spanish, template())) - before == {"'{player} wins!'", "'Undo'"}


def test_no_marked_message_escapes_the_extraction():
    """Babel does not look inside every f-string."""
    extracted, marked = {text for message in template() for text in catalogue.forms(message.id)}, set()
    for file in LOCALE.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
                "_",
                "N_",
                "ngettext",
                "pgettext",
            ):
                text = node.args[node.func.id == "pgettext"]
                assert not isinstance(text, ast.JoinedStr), f"{file}:{node.lineno}"
                marked |= {text.value} if isinstance(text, ast.Constant) else set()
    assert marked - extracted == set()


def test_the_language_can_be_switched_and_an_unknown_one_is_refused():
    with in_language("es"):
        assert (_("Undo"), _(""), MIGRATION.words.player("red")) == ("Deshacer", "", "Rojo")
        with pytest.raises(ValueError, match="choose from en, es"):
            set_language("xx")
    assert (_("Undo"), MIGRATION.words.player("red")) == ("Undo", "Red")


@pytest.mark.parametrize("font", FONTS, ids=lambda font: font.name)
def test_every_letter_has_a_glyph_of_its_own(font):
    texts = [
        text
        for code in TRANSLATED
        for message in catalogue.read(code)
        if message.id and not all(file.startswith("web/") for file, _line in message.locations)
        for text in (*catalogue.forms(message.id), *catalogue.forms(message.string))
    ]
    letters = {letter for letter in "".join(texts) + "".join(texts).upper() if not letter.isspace()}
    glyphs = {}
    for letter in letters:
        cell = Image.new("1", (30, 30))
        ImageDraw.Draw(cell).text((3, 0), letter, fill=1, font=_face(font.name))
        assert cell.getbbox(), letter
        glyphs[letter] = cell.tobytes()
    assert all(
        glyphs[marked] != glyphs[plain]
        for marked, plain in zip("áéíóúñüÁÉÍÓÚÑ¡¿", "aeiounuAEIOUN!?", strict=True)
    )


@pytest.mark.parametrize("reason", [*migration_refusals.REFUSALS, *SHARED_REASONS])
def test_every_reason_of_migration_fits(language, reason):
    numbers = (12, 6)[: 1 + (reason in ("too-far", "crew-too-big"))]
    ways = [("g10", "colony:red"), ("cabana:red", "colony:red"), (None, "colony:red"), ("colony:red", None)]
    assert_fit(
        trouble.draw_mistake(
            MIGRATION, Refusal("", reason, piece, place, numbers, (Chore(piece, 3, *way),)), "yellow", 6
        )
        for (piece, place), way in zip(
            product([*PENGUINS, SHIPS[1]], ["g10", "cabana:purple"]), ways * 3, strict=False
        )
    )


@pytest.mark.parametrize("reason", [*souvenirs_refusals.REFUSALS, *SHARED_REASONS])
def test_every_reason_of_souvenirs_fits(language, reason):
    numbers = (24, 6)[: 1 + (reason in ("too-far", "crew-too-big"))]
    assert_fit(
        trouble.draw_mistake(
            SOUVENIRS_PACK, Refusal("", reason, piece, "g8", numbers, repair), piece.partition(":")[2], 6
        )
        for piece in FIGURES[2:]
        for repair in ((), (Chore(piece, 1, "g8", "b4"),), (Chore(piece, 1, "g8", "g8"),))
        if repair or reason != "mend"
    )


@pytest.mark.parametrize("hint", Hint)
def test_every_hint_fits_in_play_and_at_the_doctors(language, hint):
    subjects = {Hint.CUT_OFF: camera_hints.EDGES, Hint.ASTRIDE: [PENGUINS[1], SHIPS[1]]}.get(hint, ["C"])
    places = ("cabana:yellow", "g11")
    readings = [
        declined(hint, subject=each, places=places, between=places * (hint is Hint.ASTRIDE))
        for each in subjects
    ]
    assert_fit(trouble.draw_cannot_see(MIGRATION, reading, 6) for reading in readings)
    assert_fit(
        aim.draw_aim(aim.Aim(aim._advise_from_reading(reading, MIGRATION), False, (16, 9), outline))
        for reading in readings
        for outline in (None, np.eye(4, 2))
    )


def test_the_doctors_own_screens_fit(language):
    advice = [each for each in vars(aim).values() if isinstance(each, aim.AimAdvice)]
    screens = [aim.draw_aim(aim.Aim(each, True, (16, 9), np.eye(4, 2))) for each in advice]
    screens += [
        doctor.draw_pattern("ssd1306"),
        doctor.draw_summary([]),
        doctor.draw_summary(list(doctor.CHECKS)),
    ]
    assert_fit(screens)
    assert [text for screen in screens for text in screen.cramped] == []


def test_the_doctor_can_name_each_of_its_checks():
    assert tuple(cli.CHECKS) == doctor.CHECKS


def renamed(state, player):
    """The same moment, with this player on turn or winning."""
    match = state.history.match
    if state.game.name == "souvenirs":
        swap = {player: match.turn, match.turn: player}
        pieces = {f"traveller:{a}": f"traveller:{b}" for a, b in swap.items()}
        table = Position.of((place, pieces.get(piece, piece)) for place, piece in match.position)
        seating = replace(match.seating, players=tuple(swap.get(each, each) for each in match.players))
        match = replace(match, seating=seating, position=table)
    else:
        match = replace(match, waiting=(player,) * len(match.waiting), winner=match.winner and player)
    return replace(state, on_table=replace(state.on_table, history=replace(state.history, match=match)))


def test_every_screen_with_a_players_name_fits_each_name(language):
    for moments_of, players in ((migration_moments, TEAMS), (souvenirs_moments, TRAVELLERS)):
        states = [state for state in played(moments_of) if not callable(state) and state.history]
        calm = [
            state
            for state in states
            if not (
                state.menu or state.problem or state.ruling.unfinished or state.ruling.stage is Stage.MOVED
            )
        ]
        assert_fit(
            scenes.draw(choose_prompt(renamed(state, player)), game_named(state.game.name))
            for state in calm
            for player in players
        )


def test_the_screens_after_a_move_fit_each_name(language):
    match = rolled("", 3).match
    for team, options in product(TEAMS, ((), ("own_die",))):
        table = rolled("", 3, "RYGP")
        coming = replace(table.match, rules=Rules.with_options(BOARD, options), waiting=("red", team))
        table.state = table.state.with_play(history=replace(table.state.history, match=coming))
        assert table.show(position("R a4", "RYGP")).state.ruling.stage is Stage.MOVED
        assert_fit([table.screen])
    ended = gallery.finished().match
    for team, finishers, seconds in product(TEAMS, ((), ("red",), ("red", "green")), (0, 6, 10, 14)):
        assert_fit(
            [
                draw_finale(
                    MIGRATION,
                    replace(ended, winner=team, seating=replace(ended.seating, finishers=finishers)),
                    (),
                    seconds,
                )
            ]
        )
    for piece, count, causes in product(PENGUINS, (1, 3), ((SHARK,), SHIPS[1:], (SHARK, SHIPS[1]))):
        chores = [Chore(piece, count, "g10", "colony:red", "M15", causes)]
        assert_fit(
            [MIGRATION.pictures.chores(match, chores), MIGRATION.pictures.foreseen(match, match, chores)]
        )
    for player, other in zip(TRAVELLERS, TRAVELLERS[::-1], strict=True):
        with in_language("en"):
            start = f"{player} c4, {other} f8"
            table = (
                souvenirs.SouvenirsTable(options=["cooperative"]).show("").show(f"{player} c4").show(start)
            )
            table.rig(dice=[1]).press().press()
        steps = [f"{player} d4", f"{TRAVELLERS.index(other) + 1} d4", "bare d4", f"bare d4, {player} d4"]
        assert_fit(table.show(f"{step}, {other} f8").screen for step in steps)


def test_the_choice_of_a_souvenir_fits_and_shows_how_full_the_zone_is(language):
    match, pictures = souvenirs.rolled(1, options=["visible"], face_up=True).match, SOUVENIRS_PACK.pictures
    screens = [
        pictures.foreseen(
            replace(match, bought=(owner,) * count), replace(match, bought=(owner,) * (count + 1)), ()
        )
        for owner, count in product(SOUVENIRS, range(6))
    ]
    assert_fit(screens)
    assert len({screen.image.tobytes() for screen in screens}) == 24


@cache
def menu_states():
    with in_language("en"):
        everybody = "canoe c4, museum f8, motocross b5, winter g5"
        tables = [
            Table(),
            Table(options=MIGRATION.rules.options),
            rolled("", 3, "RYGP").show(position("RR b3", "RYGP")).press(),
            souvenirs.set_up(everybody),
            souvenirs.set_up(everybody, SOUVENIRS_PACK.rules.options[1:]),
            souvenirs.rolled(1, start=everybody).show(everybody.replace("c4", "b4")).press(),
        ]
    return [table.state for table in tables]


def test_every_menu_item_fits_and_has_a_label_of_its_own(language):
    for state in menu_states():
        pack, items = game_named(state.game.name), [*final_items(state)]
        labels = [item_label(pack, gather_menu_facts(state), item) for item in items]
        assert len(set(labels)) == len(items)
        assert [text for text in labels if "\n" in text or "{" in text] == []
        items += map(Item, Action)
        if state.history:
            placed = dict.fromkeys(piece for _place, piece in state.ruling.position)
            items += [Item(Action.SHOW, piece) for piece in placed]
            place, piece = state.ruling.position.placed[-1]
            items += [
                Item(Action.CAMERA_WRONG, Option(pick, piece, (place,), 3))
                for pick in Pick
                if pick is not Pick.ROW
            ]
        if pack is SOUVENIRS_PACK:
            items += [Item(Action.CAMERA_WRONG, Reveal("c4", face)) for face in FACES_UP]
        muted = state.with_settings(
            sound=False,
            computers=dict.fromkeys(TEAMS + TRAVELLERS, "medium"),
            absent=frozenset(TEAMS + TRAVELLERS),
        )
        for facts in map(gather_menu_facts, (state, muted)):
            assert_fit(draw_menu(pack, ShowMenu(Menu((item,), 0), facts, held=0)) for item in items)


@pytest.mark.parametrize(
    ("pack", "step"),
    [
        (MIGRATION, Chore(PENGUINS[1], 3, "colony:yellow", "g10")),
        (MIGRATION, Chore(PENGUINS[1], 2, "g11", "cabana:yellow")),
        (SOUVENIRS_PACK, Chore(FIGURES[2], 1, "g8", "b4")),
    ],
)
def test_every_hint_and_computers_move_fits(language, pack, step):
    hints = [Advice(Move(Position()), Position(), reason, step.target) for reason in pack.rules.reasons]
    assert_fit(
        advice_screens.draw_move_hint(pack, hint, steps, 6) for hint in hints for steps in ([], [step])
    )
    line_up = [replace(step, count=1, source="g10", target="g11")] * 3 * (pack is MIGRATION)
    split = [replace(step, count=1, source=source) for source in ("g10", "h11")] * (pack is MIGRATION)
    assert_fit(advice_screens.draw_move_hint(pack, hints[0], steps, 6) for steps in (line_up, split))
    assert_fit(advice_screens.draw_computers_move(pack, steps, 6) for steps in ([], [step]))


def test_a_label_needs_no_earlier_question():
    state = menu_states()[2]
    assert {"New game", "Switch off", "Undo 1: Red's 3"} <= {
        item_label(MIGRATION, gather_menu_facts(state), item) for item in final_items(state)
    }


def test_every_notice_fits(language, tmp_path):
    notices = [
        _(message.id) for message in template() if NOTICE_FILES & {file for file, _line in message.locations}
    ]
    (tmp_path / "settings.toml").write_text("\n" * 100 + "oled_rotatio = 1\noled_rotation = 1\n[a]\n")
    (tmp_path / "more.toml").write_text("\n" * 100 + "oled_rotation = 0\noled_rotation = 0\n= =\n")
    notices += [problem.brief for file in tmp_path.glob("*.toml") for problem in read_settings(file).problems]
    assert_fit(scenes.draw_notice("warning", text) for text in notices)


@pytest.mark.parametrize("name", ["journal-format-1.jsonl", "journal-format-1-souvenirs.jsonl"])
def test_a_transcript_has_no_english_line_in_spanish(name):
    def told(code):
        journal = read_journal(DOCS.parents[1] / "tests" / "data" / name)
        with in_language(code):
            lines = [
                line
                for moment in replay_events(journal)
                for line in transcript.describe_event(*moment, journal.pack)
            ]
            return [
                transcript.describe_start(journal.history, journal.pack),
                *lines,
                transcript.describe_result(journal.history, journal.pack),
            ]

    english, spanish = (set(re.findall(r"[a-z_]{3,}", " ".join(told(code)).lower())) for code in ("en", "es"))
    assert len(told("es")) == len(told("en"))
    assert english & spanish == set()
