"""A Pi 5's GPIO chips, in place of the nine C calls through which lgpio reaches the kernel.

gpiozero, rpi-lgpio, lgpio.py and its notification pipe and thread all stay real. The patches are never
undone, so use this only in an isolated test.
"""

import os
import struct
import sys
import tempfile
import time
from pathlib import Path

from boardside.hardware import gpio

PI_5 = 0xD04170
INPUT, ALERT, PULL_UP = 0x100, 0x400, 0x20
CANNOT_OPEN_CHIP, GPIO_BUSY = -78, -79


class FakeGpio:
    """The header is on chip `header`; chips 10 and 11 serve other parts of the board."""

    def __init__(self, header=15):
        self.header = header
        self.labels = {10: "gpio-brcmstb@107d508500", 11: "gpio-brcmstb@107d517c00", header: "pinctrl-rp1"}
        self.permitted = True
        self.busy = set()  # pins held by another program
        self.alerts_to_refuse = 0
        self.handles = {}  # handle: chip
        self.modes = {}  # (chip, pin): flags
        self.debounce_us = {}  # (chip, pin): microseconds
        self._low = set()
        self._root = tempfile.TemporaryDirectory()
        self._make_device_files(Path(self._root.name))
        self._patch_c_calls()

    def set_level(self, pin, level):
        """Change a pin of the header and announce it, as lgpio's C thread would."""
        assert self.modes[self.header, pin] & ALERT
        (self._low.discard if level else self._low.add)((self.header, pin))
        pipe = sys.modules["lgpio"]._notify_thread._file.fileno()
        with open(f"/proc/self/fd/{pipe}", "wb") as writer:
            writer.write(struct.pack("QBBBBI", time.monotonic_ns(), self.header, pin, level, 0, 0))

    def _make_device_files(self, root):
        import gpiozero.pins.local

        gpiozero.pins.local.get_pi_revision = lambda: PI_5
        os.environ["RPI_LGPIO_REVISION"] = f"{PI_5:x}"
        gpio.DEV = root
        for chip in self.labels:
            (root / f"gpiochip{chip}").touch()
            node = root / "sys" / f"gpiochip{chip}" / "of_node"
            node.mkdir(parents=True)
            driver = "raspberrypi,rp1-gpio" if chip == self.header else "brcm,brcmstb-gpio"
            (node / "compatible").write_text(f"{driver}\0")
        glob, access = Path.glob, os.access
        Path.glob = lambda path, pattern: glob(
            root / "sys" if path == Path("/sys/bus/gpio/devices") else path, pattern
        )
        os.access = lambda path, mode: self.permitted if Path(path).parent == root else access(path, mode)

    def _patch_c_calls(self):
        import _lgpio  # the extension alone: importing lgpio is left to the code under test

        for name in dir(self):
            if name.startswith("_gpio"):
                assert hasattr(_lgpio, name)
                setattr(_lgpio, name, getattr(self, name))

    def _gpiochip_open(self, chip):
        if chip not in self.labels or not self.permitted:
            return CANNOT_OPEN_CHIP
        handle = max(self.handles, default=0) + 1
        self.handles[handle] = chip
        return handle

    def _gpiochip_close(self, handle):
        chip = self.handles.pop(handle)
        if chip not in self.handles.values():
            self.modes = {line: mode for line, mode in self.modes.items() if line[0] != chip}
        return 0

    def _gpio_get_chip_info(self, handle):
        chip = self.handles[handle]
        return [0, 54, f"gpiochip{chip}", self.labels[chip]]

    def _gpio_claim_input(self, handle, flags, pin):
        return self._claim(handle, pin, flags | INPUT)

    def _gpio_claim_alert(self, handle, flags, edges, pin, pipe):
        if self.alerts_to_refuse:
            self.alerts_to_refuse -= 1
            return -1
        return self._claim(handle, pin, flags | ALERT)

    def _claim(self, handle, pin, mode):
        if pin in self.busy:
            return GPIO_BUSY
        self.modes[self.handles[handle], pin] = mode
        return 0

    def _gpio_free(self, handle, pin):
        self.modes.pop((self.handles[handle], pin), None)
        return 0

    def _gpio_get_mode(self, handle, pin):
        return self.modes.get((self.handles[handle], pin), 0)

    def _gpio_read(self, handle, pin):
        return int((self.handles[handle], pin) not in self._low)

    def _gpio_set_debounce_micros(self, handle, pin, microseconds):
        self.debounce_us[self.handles[handle], pin] = microseconds
        return 0
