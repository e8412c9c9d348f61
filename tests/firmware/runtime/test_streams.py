"""A stream as the device's camera. Its secrets all hold the word "sesame", which must show nowhere."""

import asyncio
import subprocess
import sys
import zipfile

import aiohttp
import pytest

from boardside.firmware.config.settings import read_settings
from boardside.firmware.runtime.threads import NO_STREAM
from boardside.hardware.stream_address import StreamAddress
from tests.support.notation import position
from tests.support.paths import ROOT
from tests.support.running import boardside
from tests.support.scenes import drawn, shot
from tests.support.streaming import LOGIN

ADDRESS = "http://sesame:sesame@127.0.0.1:9/video?key=sesame"
MOCKS = ["--display", "mock", "--button", "mock"]
HURRIED = """
from boardside.firmware import cli
from boardside.firmware.runtime import devices, loop
loop.NOTICE_S = devices.RETRY_S = devices.LONGEST_REST_S = 0.2
cli.main()
"""
"""`boardside`, with short notices and quick retries."""
MISTYPED = [
    f"camera = {ADDRESS}",
    f'camera = "{ADDRESS}',
    f'camra = "{ADDRESS}"',
    f'camera: "{ADDRESS}"',
    f'camera = ["{ADDRESS}"]',
    f'usb_device = "{ADDRESS}"',
    f'house_rules = ["{ADDRESS}"]',
    f'["{ADDRESS}"]',
    ADDRESS,
    'usb_device = "me:sesame@127.0.0.1"',
    'camera = "htp://me:sesame@127.0.0.1/video"',
    'camera = "http://me:sesame"',
    'camera = "http://me:sesame\\q@127.0.0.1"',
    'camera = "me:sesame sesame@127.0.0.1/video.mjpg"',
    'camera = "127.0.0.1/video.mjpg?key=sesame"',
    'camera = """http://127.0.0.1/\nsesame"""',
]


@pytest.mark.parametrize("line", MISTYPED)
def test_a_complaint_about_a_line_does_not_quote_its_address(tmp_path, line):
    (tmp_path / "pi.toml").write_text(line)
    loaded = read_settings(tmp_path / "pi.toml")
    assert [problem.line for problem in loaded.problems] == [1]
    assert "sesame" not in repr(loaded)


@pytest.mark.parametrize(
    "flags",
    [
        ["--camra", ADDRESS],
        [f"--display={ADDRESS}"],
        ["--camera", ADDRESS[1:]],
        ["--usb-device", ADDRESS],
    ],
)
def test_nor_does_a_complaint_about_a_flag(flags):
    result = boardside("play", *flags)
    assert result.failed_with("***")
    assert "sesame" not in result.err


def test_the_setting_takes_an_address_or_a_film_beside_the_file(tmp_path):
    (tmp_path / "at 12:30").touch()
    for value, camera in [
        (ADDRESS, StreamAddress(ADDRESS)),
        ("Game.MOV", tmp_path / "Game.MOV"),
        ("at 12:30", tmp_path / "at 12:30"),
    ]:
        (tmp_path / "pi.toml").write_text(f'camera = "{value}"')
        assert read_settings(tmp_path / "pi.toml").settings.camera == camera


def test_the_doctor_checks_a_stream_and_its_report_has_no_secret(tmp_path, camera_app, monkeypatch, capfd):
    monkeypatch.setenv("PATH", str(tmp_path))
    shipped = (ROOT / "firmware/settings.toml").read_text().replace('camera = "pi"\n', "")
    lines = [f"# was {ADDRESS}", *MISTYPED, f'camera = "http://{LOGIN}@{camera_app.host}/video?key=sesame"']
    (tmp_path / "pi.toml").write_text(shipped + "\n".join(lines), "utf-16")
    checks = ["--only", "settings", "--only", "camera", "--settings", tmp_path / "pi.toml"]
    result = boardside("doctor", "--report", tmp_path / "report.zip", *checks, *MOCKS)
    with zipfile.ZipFile(tmp_path / "report.zip") as report:
        files = {name: report.read(name).decode() for name in report.namelist()}
    assert "it gives pictures of 64x48" in files["doctor.txt"]
    assert files["boardside.toml"].startswith(f"{shipped}# was ***\ncamera = ***\n")
    assert "sesame" not in repr((files, result, capfd.readouterr()))


def test_a_lost_stream_is_named_and_picked_up_again(tmp_path, camera_app):
    camera_app.period_s = 0.05
    camera_app.show(shot(drawn(position())))
    heard = []

    async def watch(page):
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(page + "live", origin=page[:-1]) as link,
        ):

            async def until_shown(words):
                while True:
                    heard.append(str((await link.receive(60)).data))
                    if words in heard[-1]:
                        return

            await until_shown("Press to start")
            camera_app.mode = "hang up"
            await until_shown(NO_STREAM)
            camera_app.mode = "send"
            await until_shown("Press to start")

    camera = f"http://{LOGIN}@{camera_app.host}/video?key=sesame"
    flags = ["--display", "web", "--button", "web", "--port", 0, "--record", tmp_path / "kept"]
    arguments = map(str, ["play", "--camera", camera, "--state", tmp_path / "state", *flags])
    command = [sys.executable, "-c", HURRIED, *arguments]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        try:
            asyncio.run(watch(child.stdout.readline().decode().split()[-1]))
        finally:
            child.terminate()
        out, log = child.communicate(timeout=60)
    assert b"Stream http://*** is lost" in log
    assert b'"camera": false' in (tmp_path / "kept/script.jsonl").read_bytes()
    files = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert "sesame" not in repr((heard, out, log, files))
