"""CPU time from the start of `boardside play` to its first reading, against that of another checkout.

The camera is a mock that gives a rendered picture. The settings file is the shipped one, with its page.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
PICTURE = ROOT / "tests" / "data" / "booth" / "migration-daylight-1-1.jpg"
TARGET = 0.5
PROGRAM = """
import os, sys, time
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import cv2
from boardside.firmware import cli
from boardside.firmware.sim import camera
from boardside.hardware.camera import MockCamera
from boardside.vision.watcher import Watcher

picture, see = cv2.imread(sys.argv[1]), Watcher.see

def seen(*given):
    reading = see(*given)
    if reading.game:
        print(time.process_time(), flush=True)
        os._exit(0)
    return reading

camera.photograph = lambda *given: picture
MockCamera.capture, Watcher.see = lambda self: picture.copy(), seen
mocks = ["--camera", "mock", "--display", "mock", "--button", "mock", "--port", "0"]
cli.main(["play", *mocks, "--settings", "firmware/settings.toml", "--state", sys.argv[2]])
"""


def seconds(checkout: Path, cache: str) -> float:
    with tempfile.TemporaryDirectory() as state:
        environment = os.environ | {"PYTHONPATH": str(checkout), "XDG_CACHE_HOME": cache}
        environment |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}  # compiled, as installed
        command = [sys.executable, "-c", PROGRAM, str(PICTURE.absolute()), state]
        output = subprocess.check_output(command, cwd=checkout, env=environment, timeout=120)
    return float(output.split()[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="a checkout of the first release")
    other = parser.parse_args().other.absolute()
    with tempfile.TemporaryDirectory() as cache:
        runs = [(seconds(ROOT, cache), seconds(other, cache)) for _ in range(8)]
    ours, theirs = (statistics.median(each) for each in zip(*runs[1:], strict=True))
    print(f"{ours:.2f} s against {theirs:.2f} s: {ours / theirs:.2f} x")
    sys.exit(ours / theirs > TARGET)


if __name__ == "__main__":
    main()
