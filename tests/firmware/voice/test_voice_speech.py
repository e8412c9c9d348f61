"""Sounds and speech: real espeak-ng, with stand-ins for `aplay` and for Piper's library."""

import json
import os
import shutil
import time
import wave
from contextlib import closing
from io import BytesIO
from types import SimpleNamespace

import numpy as np
import pytest

from boardside.engine.referee.prompting import TUMBLE_S
from boardside.firmware.language import in_language
from boardside.firmware.voice.engines import Engines
from boardside.firmware.voice.lines import Utterance
from boardside.firmware.voice.sounds import SOUNDS, sound
from boardside.firmware.voice.speech import Speech
from boardside.hardware import espeak
from boardside.hardware.errors import DeviceError
from boardside.hardware.sound_cards import find_added_card
from boardside.hardware.speaker import MockSpeaker
from boardside.hardware.wav import wav_of
from tests.support import fake_alsa
from tests.support.needs import program

SPOKEN = wav_of(bytes(range(200)), 22_050)
FAKE_PIPER = """
import os, pathlib, time, types
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1", "ONNX Runtime has reported to its maker"
class PiperVoice:
    config = types.SimpleNamespace(sample_rate=22050)
    @classmethod
    def load(cls, model):
        print("a library's chatter")
        cls.folder = pathlib.Path(model).parent
        with open(cls.folder / "loads", "a") as file:
            file.write("x")
        return cls()
    def synthesize(self, text):
        if text == "crash":
            os._exit(1)
        if text == "slow":
            (self.folder / "begun").touch()
            while not (self.folder / "go").exists():
                time.sleep(0.01)
        yield types.SimpleNamespace(audio_int16_bytes=text.encode("utf-16-le"))
"""


def samples(wav):
    with wave.open(BytesIO(wav)) as file:
        data = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        assert (file.getnchannels(), len(data)) == (1, file.getnframes())
        return data / 32768, file.getframerate()


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def real_espeak():
    program("espeak-ng", package="espeak-ng")


@pytest.fixture
def box(tmp_path, monkeypatch):
    """A machine whose only programs are ours. `aplay` adds what it plays to a file."""
    cat, sleep = shutil.which("cat"), shutil.which("sleep")

    def program(name, body):
        (tmp_path / "new").write_text(
            f"#!/bin/sh\ncd '{tmp_path}'\n{body}\n".replace("CAT", cat).replace("SLEEP", sleep)
        )
        (tmp_path / "new").chmod(0o755)
        (tmp_path / "new").rename(tmp_path / name)

    (tmp_path / "heard").touch()
    (tmp_path / "spoken.wav").write_bytes(SPOKEN)
    program("aplay", "CAT >> heard")
    program("espeak-ng", 'echo "$2" >> asked; CAT >> asked; CAT spoken.wav')
    monkeypatch.setenv("PATH", str(tmp_path))
    return SimpleNamespace(folder=tmp_path, program=program, heard=(tmp_path / "heard").read_bytes)


@pytest.fixture
def piper_model(box, monkeypatch):
    (box.folder / "piper.py").write_text(FAKE_PIPER)
    monkeypatch.syspath_prepend(box.folder)
    monkeypatch.setenv("PYTHONPATH", str(box.folder))
    (box.folder / "voice.onnx").touch()
    (box.folder / "voice.onnx.json").write_text(json.dumps({"espeak": {"voice": "en-us"}}))
    return str(box.folder / "voice.onnx")


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_short_and_neither_clicks_nor_clips(name):
    data, rate_hz = samples(sound(name))
    assert 0.2 < len(data) / rate_hz < (TUMBLE_S if name == "die" else 2)
    assert 0.3 < np.abs(data).max() < 0.9
    assert max(np.abs(data[:2]).max(), np.abs(data[-2:]).max(), abs(data.mean())) < 0.01
    if name != "die":  # a knock is a click by design; in a tune, a jump spills into the highest pitches
        frames = np.lib.stride_tricks.sliding_window_view(data, 256)[::64] * np.hanning(256)
        spectrum = np.abs(np.fft.rfft(frames))
        assert spectrum[:, 96:].max() < spectrum.max() / 1000


def test_auto_is_silent_and_content_until_a_speaker_is_plugged_in(box, monkeypatch):
    box.program("aplay", 'echo "$2" >> devices; CAT >> heard')
    fake_alsa.attach(monkeypatch, box.folder, fake_alsa.JACK, fake_alsa.HDMI)
    looks = []
    monkeypatch.setattr(
        "boardside.firmware.voice.speech.find_added_card",
        lambda: looks.append(find_added_card()) or looks[-1],
    )
    with closing(Speech("auto")) as speech:
        speech.say(Utterance(("Unheard",), "good"))
        until(lambda: looks)
        fake_alsa.attach(monkeypatch, box.folder, fake_alsa.JACK, fake_alsa.HDMI, fake_alsa.USB)
        speech.say(Utterance(("Heard",)))
        until(lambda: box.heard() == SPOKEN)
        assert speech.fault is None
    assert (box.folder / "devices").read_text() == "--device=plughw:CARD=Device,DEV=0\n"
    assert "Unheard" not in (box.folder / "asked").read_text()


def test_no_two_sounds_are_the_same():
    assert len({sound(name) for name in SOUNDS}) == len(SOUNDS)


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", "The blue ship sails to number 5."), ("es", "¡El tiburón asusta al pingüino!")],
)
def test_real_espeak_speaks_to_a_wav_file(real_espeak, tmp_path, language, text):
    (tmp_path / "line.wav").write_bytes(espeak.synthesise(text, language))
    data, rate_hz = samples((tmp_path / "line.wav").read_bytes())
    assert 1.5 < len(data) / rate_hz < 4
    assert data.std() > 0.03
    assert espeak.synthesise(text, "en" if language == "es" else "es") != (tmp_path / "line.wav").read_bytes()


def test_text_is_spoken_even_if_it_looks_like_an_option(real_espeak, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data, rate_hz = samples(espeak.synthesise("-w made.wav; touch made", "en"))
    assert len(data) > rate_hz
    assert list(tmp_path.iterdir()) == []


def test_the_sound_comes_first_and_then_each_line_in_the_current_language(box):
    with closing(Speech("default", "espeak", "")) as speech:
        with in_language("es"):
            speech.say(Utterance(("¡Hola!", "Dos."), "good"))
        until(lambda: box.heard() == sound("good") + SPOKEN * 2)
        assert ((box.folder / "asked").read_text(), speech.fault) == ("es-419\n¡Hola!\nes-419\nDos.\n", None)


def test_with_no_voice_only_the_sounds_play_and_a_missing_speaker_is_named_until_it_is_back(box):
    speaker = MockSpeaker()
    speaker.plugged = False
    with closing(Speech("mock", "none", speaker=speaker)) as speech:
        speech.say(Utterance(("Hello.",), "good"))
        until(lambda: speech.fault)
        speaker.plugged = True
        speech.say(Utterance(("Hello.",), "horn"))
        until(lambda: speech.fault is None)
    assert speaker.played == [sound("horn")]
    assert not (box.folder / "asked").exists()


@pytest.mark.parametrize("slow", ["aplay", "espeak-ng"])
@pytest.mark.parametrize("newer", [Utterance((), "good"), Utterance()])
def test_a_newer_utterance_cuts_off_the_older(box, slow, newer):
    box.program(slow, "echo $$ > pid.new; CAT pid.new > pid; exec SLEEP 600")
    pid = box.folder / "pid"
    with closing(Speech("default", "espeak", "")) as speech:
        speech.say(Utterance(("One.", "Two.")))
        until(lambda: pid.exists() and pid.read_text())
        box.program("aplay", "CAT >> heard")
        speech.say(newer)
        until(lambda: not os.path.exists(f"/proc/{int(pid.read_text())}"))
        until(lambda: box.heard() == (sound("good") if newer.sound else b""))
        assert speech.fault is None


@pytest.mark.parametrize(
    ("missing", "fix"), [("aplay", "alsa-utils"), ("espeak-ng", "apt install espeak-ng")]
)
def test_a_missing_program_is_named_once_and_picked_up_when_it_appears(box, caplog, missing, fix):
    (box.folder / missing).rename(box.folder / "aside")
    with closing(Speech("default", "espeak", "")) as speech:
        for _ in range(2):
            before = speech.fault
            speech.say(Utterance(("Hello.",), "good"))
            until(lambda before=before: speech.fault is not before)
        assert (speech.fault.device, fix in str(speech.fault), len(caplog.messages)) == ("speaker", True, 1)
        if missing == "espeak-ng":
            until(lambda: box.heard().endswith(sound("good")))
        (box.folder / "aside").rename(box.folder / missing)
        speech.say(Utterance(("Hello.",)))
        until(lambda: speech.fault is None and box.heard().endswith(SPOKEN))


def test_an_espeak_that_makes_no_speech_is_a_fault(box):
    box.program("espeak-ng", "echo nonsense")
    with pytest.raises(DeviceError, match="made no speech"):
        espeak.synthesise("Hello", "en")


def test_piper_is_loaded_once_and_a_stale_answer_is_thrown_away(box, piper_model):
    with closing(Engines("piper", piper_model)) as engines:
        assert engines.synthesise("slow", "en", (box.folder / "begun").exists) is None
        (box.folder / "go").touch()
        for text in ("two\nlines", "three"):
            assert engines.synthesise(text, "en") == wav_of(
                " ".join(text.split()).encode("utf-16-le"), 22_050
            )
        assert ((box.folder / "loads").read_text(), engines.fallback) == ("x", None)


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ("library", "not installed"),
        ("model", "No Piper voice"),
        ("language", "speaks 'en'"),
        ("crash", "no speech"),
    ],
)
def test_espeak_stands_in_for_piper_with_one_log_line(box, piper_model, monkeypatch, caplog, trouble, cause):
    if trouble == "library":
        monkeypatch.setattr("boardside.hardware.piper_voice.find_spec", lambda name: None)
    model = piper_model + ".gone" * (trouble == "model")
    with (
        closing(Speech("default", "piper", model)) as speech,
        in_language("es" if trouble == "language" else "en"),
    ):
        speech.say(Utterance(("crash", "crash")))
        until(lambda: box.heard() == SPOKEN * 2)
        assert speech.fault is None
    assert [cause in message for message in caplog.messages] == [True]
