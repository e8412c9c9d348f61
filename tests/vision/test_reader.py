"""One picture at a time: right, or declined with what would help."""

import cv2
import numpy as np
import pytest

from boardside.engine.position import Position
from boardside.engine.reading import Hint
from boardside.firmware.games import game_named, kit_reader
from boardside.firmware.screens.camera_hints import explain_hint
from boardside.firmware.sim.camera import WOOD
from boardside.firmware.sim.hand import paint_hand
from boardside.firmware.sim.table import PlacedPiece
from boardside.vision.geometry.markers import DICTIONARY
from boardside.vision.printed import survey
from tests.support.notation import GAME, position
from tests.support.scenes import BUSY, TABLE, centre, drawn, px, read, shaded, shot, verdict

BOARD = drawn()
HEIGHT, WIDTH = (length // 2 for length in BOARD.shape[:2])
BOARD_COLOURS = [
    (249, 233, 213),
    (236, 244, 210),
    (194, 238, 253),
    (255, 255, 255),
    (128, 128, 128),
    (0, 0, 0),
]
PIECE_COLOURS = [(44, 38, 217), (0, 197, 247), (72, 158, 30), (181, 53, 123), (208, 99, 22), (16, 122, 244)]
SKINS = [(130, 165, 215), (45, 65, 100)]

MIGRATION = game_named("migration")


@pytest.mark.parametrize("turn", range(0, 360, 45))
def test_any_rotation(turn):
    reading = read(BOARD, turn=turn + 7, height_mm=760, tilt=15)
    assert (reading.status, reading.game, reading.pieces) == ("ok", "migration", GAME.dressed(BUSY))


def test_an_empty_board_has_no_pieces():
    assert verdict(read(drawn(Position())), Position()) == "exact"


def test_a_720p_webcam_in_warm_dim_light():
    reading = read(BOARD, size=(1280, 720), height_mm=640, tint=(0.6, 0.85, 1), exposure=0.45, noise=6)
    assert verdict(reading) == "exact"


def test_pieces_in_the_harbours_are_ignored():
    idle = [
        PlacedPiece("ship:blue", 14, 336),
        PlacedPiece("ship:orange", 15, 192),
        PlacedPiece("penguin:red", 100, 516),
    ]
    idle += [PlacedPiece("iceberg", 367, y) for y in (163, 221, 307)]
    assert read(drawn(extra=idle)).pieces == GAME.dressed(BUSY)


def test_icebergs_may_be_forgotten_on_or_off_the_board():
    assert verdict(read(TABLE.draw([PlacedPiece("iceberg", 200, 250), *TABLE.arrange(BUSY)]))) == "exact"


@pytest.mark.slow
@pytest.mark.parametrize("colour", BOARD_COLOURS + PIECE_COLOURS + SKINS)
def test_a_hand_of_any_colour_is_declined(colour):
    rng = np.random.default_rng(colour)
    for _ in range(2):
        reading = read(
            paint_hand(BOARD, tuple(rng.uniform((70, 100), (310, 430))), rng.uniform(0, 360), colour, colour)
        )
        assert (reading.status, reading.hint) == ("blocked", Hint.COVERED)


@pytest.mark.slow
@pytest.mark.parametrize("colour", BOARD_COLOURS + PIECE_COLOURS)
@pytest.mark.parametrize("radius_mm", [11, 40])
def test_a_mug_or_a_lid_that_hides_a_penguin_is_declined(colour, radius_mm):
    (penguin,) = TABLE.arrange(Position.of([("e8", "penguin:yellow")]))
    assert read(cv2.circle(BOARD.copy(), px(penguin.x, penguin.y), *px(radius_mm), colour, -1)).status != "ok"


@pytest.mark.slow
@pytest.mark.parametrize("colour", PIECE_COLOURS)
def test_a_toy_in_a_pieces_colour_is_never_taken_for_one(colour):
    x, y = centre("f2")
    toys = [cv2.circle(BOARD.copy(), px(x, y), *px(radius), colour, -1) for radius in (6.5, 8, 13)]
    toys.append(cv2.rectangle(BOARD.copy(), px(x - 8, y - 8), px(x + 8, y + 8), colour, -1))
    assert {(reading.hint, reading.places[0]) for reading in map(read, toys)} == {(Hint.STRANGER, "f2")}


@pytest.mark.slow
def test_a_piece_that_the_matcher_misses_is_never_passed_over(monkeypatch):
    """The audit is a second line of defence, so it is tested with the first taken away."""
    picture, keep, verdicts = shot(BOARD), survey.drop_duplicates, []
    for missed in (
        piece.found for piece in kit_reader().look(picture).pieces if not piece.found.sample.carrier
    ):
        monkeypatch.setattr(
            survey, "drop_duplicates", lambda found, m=missed: [f for f in keep(found) if f.distance(m) > 4]
        )
        verdicts.append(verdict(kit_reader().read(picture)))
    assert set(verdicts) == {"declined"}


@pytest.mark.parametrize("width_mm", [12, 25, 120])
def test_the_sharp_shadow_of_a_stand_or_a_head(width_mm):
    assert verdict(read(shaded(BOARD, (0, 90), (380, 190), width_mm))) == "exact"


def test_players_leaning_on_the_margin_cover_half_the_markers():
    picture = cv2.rectangle(BOARD.copy(), px(0, 0), px(29, 528), (40, 40, 200), -1)
    assert verdict(read(cv2.rectangle(picture, px(0, 0), px(190, 22), SKINS[0], -1))) == "exact"


def test_a_piece_astride_a_line_is_asked_about_by_name():
    (x, y), (other, _) = centre("c4"), centre("d4")
    reading = read(drawn(position(), [PlacedPiece("penguin:red", (x + other) / 2, y)]))
    assert (reading.status, explain_hint(reading, MIGRATION)[1]) == ("unsure", "Centre red on c4 or d4")


def test_a_piece_astride_a_seam_is_asked_about_too():
    (x, y), (other, _) = centre("d5"), centre("e5")
    assert read(drawn(position(), [PlacedPiece("penguin:red", (x + other) / 2, y)])).between == ("d5", "e5")


@pytest.mark.parametrize("seed", range(6))
def test_a_heap_is_told_from_a_count(seed):
    rng = np.random.default_rng(seed)
    heap = [
        PlacedPiece("penguin:green", *centre("colony:green") + rng.normal(0, 4, 2), rng.uniform(0, 360))
        for _ in range(4)
    ]
    reading = read(drawn(position(), heap))
    assert (reading.status, reading.hint, reading.heaps) == ("unsure", Hint.HEAP, ("colony:green",))
    assert reading.pieces.without("penguin:green") == position()


def test_a_stack_on_a_square_is_to_be_spread_out():
    x, y = centre("f5")
    reading = read(
        drawn(position(), [PlacedPiece("penguin:green", x, y), PlacedPiece("penguin:green", x + 4, y)])
    )
    assert explain_hint(reading, MIGRATION)[1] == "Spread out the pieces on f5"


def rearranged(change):
    picture = BOARD.copy()
    change(picture)
    return shot(picture)


def swap_sheets(picture):
    picture[:HEIGHT] = np.roll(picture[:HEIGHT], WIDTH, axis=1)


def turn_a_sheet(picture):
    picture[:HEIGHT, :WIDTH] = BOARD[:HEIGHT, :WIDTH][::-1, ::-1]


def lose_a_sheet(picture):
    picture[HEIGHT:, :WIDTH] = WOOD


def shine(picture):
    cv2.circle(picture, px(200, 300), *px(50), (255, 255, 255), -1)


def other_markers(picture):
    for sheet in TABLE.design.sheets:
        for marker, (x, y, size, _) in sheet.markers.items():
            cells = cv2.aruco.generateImageMarker(
                cv2.aruco.getPredefinedDictionary(DICTIONARY), marker + 400, *px(size)
            )
            picture[slice(*px(y, y + size)), slice(*px(x, x + size))] = cells[..., None]


def overexposed_spot():
    picture = BOARD.copy()
    shine(picture)
    return shot(picture, exposure=1.15, tint=(1, 1, 1), unevenness=0.1)


@pytest.mark.parametrize(
    ("make", "hint", "words"),
    [
        (lambda: shot(None), Hint.NO_MARKERS, "no Boardside board"),
        (
            lambda: shot(
                np.kron(np.indices((12, 8, 3)).sum(0)[..., :1] % 2 * 255, np.ones((130, 130, 3))).astype(
                    np.uint8
                )
            ),
            Hint.NO_MARKERS,
            "no Boardside board",
        ),
        (lambda: rearranged(other_markers), Hint.OTHER_KIT, "not those of a board"),
        (lambda: shot(BOARD, exposure=0.04), Hint.DARK, "switch on a light"),
        (lambda: shot(BOARD, exposure=0.14), Hint.DARK, "switch on a light"),
        (overexposed_spot, Hint.GLARE, "move the lamp"),
        (lambda: shot(BOARD, blur_px=5), Hint.BLURRED, "out of focus"),
        (lambda: shot(BOARD, blur_px=12), Hint.BLURRED, "out of focus"),
        (lambda: shot(BOARD, height_mm=1700), Hint.FAR, "too far"),
        (lambda: shot(BOARD, shift_mm=(150, 0)), Hint.CUT_OFF, "Hawaii is cut off"),
        (lambda: shot(BOARD, shift_mm=(-150, 0)), Hint.CUT_OFF, "Antarctica is cut off"),
        (lambda: shot(BOARD, shift_mm=(0, 130)), Hint.CUT_OFF, "column h is cut off"),
        (lambda: rearranged(swap_sheets), Hint.SHEET_ORDER, "wrong order"),
        (lambda: rearranged(turn_a_sheet), Hint.SHEET_ORDER, "wrong order"),
        (lambda: rearranged(lose_a_sheet), Hint.SHEET_MISSING, "sheet C is missing"),
        (lambda: shot(BOARD)[:, ::-1].copy(), Hint.MIRRORED, "mirrored"),
        (lambda: shot(BOARD)[..., [1, 1, 1]].copy(), Hint.GREY, "grey"),
        (lambda: shot(BOARD)[..., ::-1].copy(), Hint.COLOURS, "red and blue may be swapped"),
    ],
)
def test_each_refusal_says_what_would_help(make, hint, words):
    reading = kit_reader().read(make())
    assert (reading.hint, words in explain_hint(reading, MIGRATION)[2]) == (hint, True), explain_hint(
        reading, MIGRATION
    )


@pytest.mark.parametrize("seed", range(4))
def test_markers_in_nonsense_places_never_crash_the_reader(seed):
    rng, picture = np.random.default_rng(seed), np.full((900, 1200, 3), 230, np.uint8)
    spots = (
        [(70 * n, 400) for n in range(1, 16)] if seed == 0 else rng.integers(1, 11, (3 * seed + 1, 2)) * 75
    )
    for marker, (x, y) in enumerate(spots):
        cells = cv2.aruco.generateImageMarker(cv2.aruco.getPredefinedDictionary(DICTIONARY), marker, 42)
        picture[y : y + 42, x : x + 42] = cells[..., None]
    assert kit_reader().read(picture).status != "ok"
