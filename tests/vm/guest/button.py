"""A switch between GPIO17 and ground, on a chip of gpio-sim's."""

import os
import time
from pathlib import Path

CHIP = Path("/sys/kernel/config/gpio-sim/header")
PIN = 17


class Button:
    def __init__(self):
        bank = CHIP / "bank"
        bank.mkdir(parents=True)
        (bank / "num_lines").write_text("54")
        (bank / "label").write_text("pinctrl-bcm2835")
        (CHIP / "live").write_text("1")
        device, chip = (CHIP / "dev_name").read_text().strip(), (bank / "chip_name").read_text().strip()
        self._pull = os.open(f"/sys/devices/platform/{device}/{chip}/sim_gpio{PIN}/pull", os.O_WRONLY)

    def contact(self, spells):
        """Close and open the switch in turn, for so many seconds each."""
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))  # or a busy reader would stretch them
        try:
            for number, seconds in enumerate(spells):
                os.pwrite(self._pull, b"pull-up" if number % 2 else b"pull-down", 0)
                time.sleep(seconds)
        finally:
            os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
