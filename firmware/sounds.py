"""A few short tunes, one for each cue."""

import wave
from functools import cache
from io import BytesIO

import numpy as np

from engine.referee.messages import Cue

RATE_HZ = 16_000
TUNES = {
    Cue.ROLL: [(hertz, 0.07) for hertz in (330, 220, 392, 247, 349, 262, 440, 294)],
    Cue.GOOD: [(659, 0.1), (988, 0.22)],
    Cue.OOPS: [(392, 0.16), (311, 0.3)],
    Cue.WIN: [(523, 0.15), (659, 0.15), (784, 0.15), (1047, 0.3), (784, 0.15), (1047, 0.6)],
}
"""Each note's pitch in hertz, and its length in seconds."""


@cache
def wav_for(cue: Cue) -> bytes:
    notes = []
    for hertz, seconds in TUNES[cue]:
        time = np.arange(round(seconds * RATE_HZ)) / RATE_HZ
        pluck = np.minimum(time / 0.004, 1) * (1 - time / seconds) ** 2
        notes.append(pluck * (np.sin(2 * np.pi * hertz * time) + 0.3 * np.sin(4 * np.pi * hertz * time)))
    file = BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
        sound.writeframes((np.concatenate(notes) * 12_000).astype("<i2").tobytes())
    return file.getvalue()
