"""Memory of `boardside play` and its camera's process together, with 2304 x 1296 frames.

It needs picamera2 (`.ci/picamera2.sh`), which runs over the tests' fake libcamera, so the real libcamera's
memory is not counted. The camera's buffers are given apart: on a Pi they come from the kernel's reserve.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

SECONDS_A_BOARD, ROUNDS = 6, 2
MOST_MB = 200
BUFFERS = "/memfd:picamera2"
MAPPING = re.compile(r"^[0-9a-f]+-[0-9a-f]+ \S+ \S+ \S+ \d+ *(.*)\n((?:[A-Z].*\n)+)", re.MULTILINE)
PICTURES = """
import sys
from pathlib import Path
from boardside.firmware.games import all_games
from boardside.firmware.sim.camera import Shot, photograph
from boardside.firmware.sim.rig import table_for
from tests.support.fake_ribbon import Ribbon

Ribbon(sys.argv[1], modes="MODULE_3", lens=True)
for game, pack in all_games().items():
    board = table_for(pack).draw(table_for(pack).arrange(pack.demo_set_up))
    photograph(board, Shot(size=(2304, 1296), height_mm=640)).tofile(Path(sys.argv[1], f"{game}.bgr"))
"""
"""In another process, so that this one shares no library with those that it measures."""


def kilobytes(pid: int, field: str) -> Counter[str]:
    """A field of /proc/PID/smaps, by mapped file."""
    found: Counter[str] = Counter()
    for name, lines in MAPPING.findall(Path(f"/proc/{pid}/smaps").read_text()):
        found[BUFFERS if BUFFERS in name else name] += int(f"\n{lines}".split(f"\n{field}:")[1].split()[0])
    return found


def peak_kb(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])


def child_of(pid: int) -> int:
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        for status in Path("/proc").glob("[0-9]*/status"):
            with suppress(OSError):
                if f"\nPPid:\t{pid}\n" in status.read_text():
                    return int(status.parent.name)
        time.sleep(0.1)
    raise TimeoutError("the camera's process did not start")


def pss_kb(pid: int) -> int:
    return int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("\nPss:")[1].split()[0])


def measure(parent: int, folder: Path) -> dict[str, int]:
    child, sampled = child_of(parent), 0
    for picture in sorted(folder.glob("*.bgr")) * ROUNDS:
        os.link(picture, folder / "draft")
        (folder / "draft").replace(folder / "picture")
        ends = time.monotonic() + SECONDS_A_BOARD
        while time.monotonic() < ends:
            shares = kilobytes(child, "Pss")
            sampled = max(sampled, pss_kb(parent) + shares.total() - shares[BUFFERS])
            time.sleep(0.02)
    theirs, resident, private = (
        kilobytes(parent, "Rss"),
        kilobytes(child, "Rss"),
        kilobytes(child, "Anonymous"),
    )
    added = sum(private[name] if name in theirs else resident[name] for name in resident if name != BUFFERS)
    return {
        "the highest PSS of both that was sampled": sampled,
        "play's own peak": peak_kb(parent),
        "what the camera's process adds": added,
        "together, were no library shared with other programs": peak_kb(parent) + added,
        "the camera's buffers, not counted": kilobytes(child, "Size")[BUFFERS],
    }


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-c", PICTURES, folder], check=True)
        flags = ["--display", "web", "--button", "web", "--port", "0", "--state", f"{folder}/games"]
        with subprocess.Popen(
            [sys.executable, "-m", "boardside", "play", "--camera", "pi", *flags],
            env=os.environ | {"PYTHONPATH": folder},
            stdout=subprocess.DEVNULL,
        ) as device:
            try:
                sizes = measure(device.pid, Path(folder))
            finally:
                device.send_signal(signal.SIGTERM)
    for name, size in sizes.items():
        print(f"{name}: {size * 1024 / 1e6:.0f} MB")
    return int(max(sizes.values()) * 1024 / 1e6 > MOST_MB)


if __name__ == "__main__":
    sys.exit(main())
