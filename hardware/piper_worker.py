"""The process that holds a Piper voice: a line of text in; its rate, its length and its samples out."""

import os
import struct
import sys
from importlib import import_module

HEADER = struct.Struct("<II")


def main(model: str) -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not be taken for sound
    os.nice(5)  # the camera and the button come first
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or ONNX Runtime reports to its maker as soon as it loads
    voice = import_module("piper").PiperVoice.load(model)
    for text in sys.stdin.buffer:
        samples = b"".join(chunk.audio_int16_bytes for chunk in voice.synthesize(text.decode().strip()))
        answers.write(HEADER.pack(voice.config.sample_rate, len(samples)) + samples)
        answers.flush()


if __name__ == "__main__":
    main(sys.argv[1])
