import os
import time

import pytest

from boardside.hardware.errors import DeviceError
from boardside.hardware.speaker import AlsaSpeaker
from tests.support.fake_alsa import HDMI, I2S, JACK, USB, WEBCAM, attach

WAV = b"RIFF" + bytes(1_000_000)
"""Much more than a pipe holds."""


def fake_aplay(folder, monkeypatch, body):
    (folder / "aplay").write_text(f"#!/bin/sh\n{body}\n")
    (folder / "aplay").chmod(0o755)
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


def test_the_sound_and_the_device_reach_aplay_as_they_are(tmp_path, monkeypatch):
    fake_aplay(tmp_path, monkeypatch, f'cd "{tmp_path}"; echo "$2" > device; cat > heard; touch done')
    speaker = AlsaSpeaker("plughw:CARD=a b; c")
    speaker.play(WAV)
    deadline = time.monotonic() + 30
    while not (tmp_path / "done").exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    speaker.close()
    assert (tmp_path / "heard").read_bytes() == WAV
    assert (tmp_path / "device").read_text() == "--device=plughw:CARD=a b; c\n"


def test_a_long_sound_does_not_hold_up_the_caller_and_can_be_cut_short(tmp_path, monkeypatch):
    fake_aplay(tmp_path, monkeypatch, "exec sleep 600")
    speaker = AlsaSpeaker()
    speaker.play(WAV)
    assert speaker.finish(stale=lambda: True) is False


def test_a_failed_sound_is_reported_with_the_next(tmp_path, monkeypatch):
    fake_aplay(tmp_path, monkeypatch, "exit 1")
    speaker = AlsaSpeaker()

    def keep_playing():
        for _ in range(100):
            speaker.play(WAV)
            time.sleep(0.2)

    with pytest.raises(DeviceError, match="No sound on ALSA device 'default'"):
        keep_playing()


@pytest.mark.parametrize(
    ("cards", "chosen"),
    [
        ([JACK, HDMI, USB], "Device"),
        ([HDMI, WEBCAM, I2S], "sndrpihifiberry"),
        ([I2S, JACK, USB], "Device"),
        ([JACK, HDMI, WEBCAM], None),
        ([], None),
    ],
)
def test_auto_plays_only_on_a_card_that_was_added(tmp_path, monkeypatch, cards, chosen):
    fake_aplay(tmp_path, monkeypatch, f'echo "$2" > "{tmp_path}/device"')
    attach(monkeypatch, tmp_path, *cards)
    speaker = AlsaSpeaker("auto")
    speaker.play(WAV)
    assert speaker.finish() is bool(chosen)
    asked = [file.read_text() for file in tmp_path.glob("device")]
    assert asked == [f"--device=plughw:CARD={chosen},DEV=0\n"] * bool(chosen)


def test_auto_complains_of_a_card_that_fails_but_not_of_one_that_was_pulled_out(tmp_path, monkeypatch):
    fake_aplay(tmp_path, monkeypatch, "exit 1")
    attach(monkeypatch, tmp_path, JACK, USB)
    speaker = AlsaSpeaker("auto")
    speaker.play(WAV)
    with pytest.raises(DeviceError, match="No sound on ALSA device 'plughw:CARD=Device,DEV=0'"):
        speaker.finish()
    speaker.play(WAV)
    attach(monkeypatch, tmp_path, JACK)
    assert speaker.finish() is False


def test_a_missing_aplay_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DeviceError, match="install alsa-utils"):
        AlsaSpeaker().play(WAV)
