import os
import time

import pytest

from hardware.errors import DeviceError
from hardware.speaker import AlsaSpeaker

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


def test_a_missing_aplay_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DeviceError, match="install alsa-utils"):
        AlsaSpeaker().play(WAV)
