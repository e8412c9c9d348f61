"""A few short sounds, made from sine waves and noise."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from boardside.hardware.wav import wav_of

Wave = NDArray[np.float64]

RATE_HZ = 16_000
PEAK = 16_000
"""Half of full scale, which is about as loud as the voice."""
PLUCKED, BRASS = (1, 0.3), (1, 0.7, 0.5, 0.3, 0.15)
REEDY = (0.7, 1, 0.8, 0.7, 0.5, 0.4, 0.25, 0.15)
"""The strength of each harmonic. A small speaker gives a low note only through its harmonics."""


def _sample_times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE_HZ), dtype=np.float64) / RATE_HZ


def _fade(wave: Wave, attack_s: float, release_s: float) -> Wave:
    """Fade a wave in over `attack_s`, and out over `release_s`."""
    time = np.arange(len(wave)) / RATE_HZ
    ramp = np.minimum(np.minimum(time / attack_s, time[::-1] / release_s), 1)
    return np.asarray(wave * np.sin(ramp * np.pi / 2) ** 2)


def _note(hertz: float, seconds: float, harmonics: Sequence[float]) -> Wave:
    phases = 2 * np.pi * hertz * np.outer(_sample_times(seconds), np.arange(1, len(harmonics) + 1))
    return np.asarray(np.sin(phases) @ np.array(harmonics))


def _plucks(*notes: tuple[float, float]) -> Wave:
    """A tune of plucked notes, each given as hertz and seconds."""
    return np.concatenate([_fade(_note(hertz, seconds, PLUCKED), 0.006, seconds) for hertz, seconds in notes])


def _die() -> Wave:
    """Knocks on a table, ever closer and softer. It is over by the time that the screen's die lands."""
    chance, rattle, time = np.random.default_rng(6), np.zeros(round(0.6 * RATE_HZ)), _sample_times(0.05)
    for number, at in enumerate((0, 0.13, 0.24, 0.33, 0.41, 0.47, 0.52)):
        wood = _note(chance.uniform(700, 1100), 0.05, (1, 0.5)) + 0.4 * chance.uniform(-1, 1, len(time))
        start = round(at * RATE_HZ)
        rattle[start : start + len(time)] += _fade(wood * np.exp(-time / 0.009), 0.001, 0.01) * 0.85**number
    return rattle


def _horn() -> Wave:
    blasts = (_note(147, seconds, REEDY) + _note(185, seconds, REEDY) for seconds in (0.25, 0.5))
    return np.concatenate([_fade(blast, 0.04, 0.1) for blast in blasts])


def _shark() -> Wave:
    """A low swoop, then bubbles."""
    time = _sample_times(0.5)
    phase = 2 * np.pi * np.cumsum(110 + 50 * np.sin(np.pi * time / 0.5) + 6 * np.sin(50 * time)) / RATE_HZ
    swoop = np.sin(np.outer(phase, np.arange(1, len(REEDY) + 1))) @ np.array(REEDY)
    blip = _sample_times(0.09)
    bubbles = [2 * np.sin(2 * np.pi * hertz * (blip + 8 * blip**2)) for hertz in (350, 480, 400, 600)]
    return np.concatenate([_fade(swoop, 0.15, 0.15), *(_fade(bubble, 0.008, 0.07) for bubble in bubbles)])


def _fanfare() -> Wave:
    call = ((392, 0.14), (523, 0.14), (659, 0.14), (784, 0.32), (659, 0.16))
    chord = _note(784, 0.9, BRASS) + 0.5 * (_note(523, 0.9, BRASS) + _note(659, 0.9, BRASS))
    notes = [_fade(_note(hertz, seconds, BRASS), 0.015, 0.04) for hertz, seconds in call]
    return np.concatenate([*notes, _fade(0.7 * chord, 0.02, 0.5)])


_MAKERS: Mapping[str, Callable[[], Wave]] = {
    "die": _die,
    "horn": _horn,
    "shark": _shark,
    "fanfare": _fanfare,
    "good": lambda: _plucks((659, 0.1), (988, 0.22)),
    "oops": lambda: _plucks((392, 0.16), (311, 0.3)),
}
SOUNDS = tuple(_MAKERS)


@cache
def sound(name: str) -> bytes:
    """One of `SOUNDS`, as a WAV file."""
    wave = _MAKERS[name]()
    return wav_of((wave * PEAK / np.abs(wave).max()).round().astype("<i2").tobytes(), RATE_HZ)
