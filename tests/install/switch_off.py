"""The service's own command, with a finger on a mock button that chooses "switch off" from the menu."""

import os
import sys
import threading
import time
from pathlib import Path

from boardside.engine.referee.dialogue import Action
from boardside.firmware.cli import main
from boardside.firmware.runtime.threads import LiveRunner


def choose_switch_off(button, loop):
    def until(condition):
        while not condition():
            time.sleep(0.02)

    def press(taken):
        """Down until `taken`, which for a hold is the menu's answer to it."""
        button.down()
        until(taken)
        button.up()

    def hold():
        before = loop.state.menu and loop.state.menu.items
        press(lambda: loop.switched_off or (loop.state.menu and loop.state.menu.items) != before)

    def tap_to(wanted):
        while not wanted(item := loop.state.menu.item):
            time.sleep(0.3)
            press(lambda: True)
            until(lambda: loop.state.menu.item != item)

    hold()
    tap_to(lambda item: item.action is Action.DEVICE)
    hold()
    tap_to(lambda item: item.action is Action.SWITCH_OFF)
    hold()
    tap_to(lambda item: item.value is True)
    hold()


def run_with_finger(live, loop, run=LiveRunner.run):
    button = live.button.use(lambda button: button, 0)
    threading.Thread(target=choose_switch_off, args=(button, loop), daemon=True).start()
    run(live, loop)


if __name__ == "__main__":
    with (Path(os.environ["STATE_DIRECTORY"]) / "starts").open("a") as starts:
        print("started", file=starts)
    LiveRunner.run = run_with_finger
    sys.exit(main(["play", "--power-off", "--button", "mock", *sys.argv[1:]]))
