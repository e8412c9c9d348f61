"""Pictures as people save them."""

import struct
import zlib

import cv2
import pytest
from PIL import Image

from boardside.firmware.image_files import formats  # noqa: F401  (registers the encoders)
from tests.support.notation import GAME
from tests.support.paths import ROOT
from tests.support.running import boardside
from tests.support.scenes import BUSY, drawn, shot

OK = {"status": "ok", "game": "migration", "pieces": GAME.dressed(BUSY).to_json()}
ORIENTATION = 0x0112


@pytest.fixture(scope="module")
def photo():
    return Image.fromarray(shot(drawn())[..., ::-1].copy())


def see(*paths):
    result = boardside("see", "--json", *paths)
    assert (result.code, result.err) == (0, "")
    return result.answers


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        ("a.jpg", "RGB"),
        ("a.jpg", "CMYK"),
        ("a.png", "RGBA"),
        ("a.png", "P"),
        ("a.webp", "RGB"),
        ("IMG_0001.HEIC", "RGB"),
        ("a.avif", "RGB"),
        ("a.tif", "RGB"),
        ("a.bmp", "RGB"),
        ("ü b;.JPEG", "RGB"),
    ],
)
def test_formats(tmp_path, photo, name, mode):
    (photo.quantize() if mode == "P" else photo.convert(mode)).save(tmp_path / name)
    assert see(tmp_path / name) == [OK]


@pytest.mark.parametrize(
    ("tag", "stored"), [(6, Image.Transpose.ROTATE_90), (2, Image.Transpose.FLIP_LEFT_RIGHT)]
)
def test_a_phones_orientation_is_followed(tmp_path, photo, tag, stored):
    exif = Image.Exif()
    exif[ORIENTATION] = tag
    photo.transpose(stored).save(tmp_path / "a.jpg", exif=exif)
    assert see(tmp_path / "a.jpg") == [OK]


@pytest.mark.parametrize("size", [(4032, 3024), (8160, 6144)])
def test_twelve_and_fifty_megapixels(tmp_path, photo, size):
    photo.resize(size, Image.Resampling.BILINEAR).save(tmp_path / "a.jpg")
    assert see(tmp_path / "a.jpg") == [OK]


def png_header(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
        + chunk(b"IDAT", b"")
    )


def test_bad_files_are_declined_with_their_cause_and_the_next_is_still_read(tmp_path, photo):
    files = {"empty": (b"", "empty"), "text": (b"hello", "not a JPEG")}
    files |= {
        "huge": (png_header(9000, 9000), "80 megapixels"),
        "vast": (png_header(10**5, 10**5), "80 megapixels"),
    }
    for kind in ("jpg", "png", "webp"):
        photo.save(good := tmp_path / f"good.{kind}")
        files[f"half.{kind}"] = (good.read_bytes()[: good.stat().st_size // 2], "damaged")
    for name, (data, _) in files.items():
        (tmp_path / name).write_bytes(data)
    *declined, last = see(*(tmp_path / name for name in files), tmp_path / "gone", tmp_path, good)
    for answer, cause in zip(
        declined, [cause for _, cause in files.values()] + ["no such file", "not a file"], strict=True
    ):
        assert (answer["status"], cause in answer["reason"]) == ("unreadable", True), answer
    assert last == OK


def test_grey_and_tiny_pictures_are_declined(tmp_path, photo):
    photo.convert("L").save(tmp_path / "grey.jpg")
    cv2.imwrite(str(tmp_path / "deep.png"), cv2.imread(str(tmp_path / "grey.jpg"), 0).astype("uint16") * 257)
    photo.resize((1, 1)).save(tmp_path / "dot.png")
    answers = see(*(tmp_path / name for name in ("grey.jpg", "deep.png", "dot.png")))
    assert [answer["hint"] for answer in answers] == ["grey", "grey", "far"]
    assert all("pieces" not in answer for answer in answers)


def test_plain_output_and_annotated_pictures(tmp_path, photo):
    photo.save(path := tmp_path / "a.jpg")
    result = boardside("see", "--annotate", tmp_path / "seen", path, tmp_path / "gone.jpg", path)
    assert result.out.count("  d4: iceberg, 3 x penguin:red\n") == 2
    assert result.failed_with("gone.jpg: there is no such file")
    assert sorted(file.name for file in (tmp_path / "seen").iterdir()) == ["a-seen-2.jpg", "a-seen.jpg"]
    drawn_on = (
        cv2.absdiff(cv2.imread(str(tmp_path / "seen" / "a-seen.jpg")), cv2.imread(str(path))).max(axis=2) > 60
    )
    assert drawn_on.mean() > 0.01


def test_evidence_is_given_for_every_place_when_asked_for():
    pictures = [ROOT / "tests" / f"data/booth/migration-{name}-1-1.jpg" for name in ("daylight", "hand")]
    clear, covered = boardside("see", "--json", "--evidence", *pictures).answers
    assert boardside("see", "--json", pictures[0]).answers == [
        {k: v for k, v in clear.items() if k != "evidence"}
    ]
    likeliest = {place: said["contents"][0]["pieces"] for place, said in clear["evidence"].items()}
    assert (len(likeliest), {at: there for at, there in likeliest.items() if there}) == (88, clear["pieces"])
    assert covered["evidence"][covered["places"][0]]["seen"] < 0.5
    assert f"{covered['places'][0]}? " in boardside("see", "--evidence", pictures[1]).out
