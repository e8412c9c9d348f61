"""`boardside play`: on real devices, or from a script on mock ones."""

import json
import signal
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from engine.errors import BadInput
from firmware.chance import ChanceSource
from firmware.devices import Eye, Kept, Panel
from firmware.games import checked_options, kit_reader
from firmware.json_lines import lines_of, parse_object
from firmware.live import Live
from firmware.loop import Loop
from firmware.recorder import DEFAULT_CAP_MB, Recorder
from firmware.rig import Rig
from firmware.script import play_line
from firmware.sim.camera import Shot, photograph
from firmware.store import Store, default_folder
from hardware.button import Button, MockButton, PushButton
from hardware.camera import Camera, MockCamera
from hardware.clock import MonotonicClock
from hardware.display import Display, MockDisplay, Oled
from hardware.pi_camera import PiCamera
from hardware.speaker import AlsaSpeaker, Speaker
from hardware.usb_camera import UsbCamera

POWER_OFF = ("systemctl", "--no-ask-password", "poweroff")


def run(arguments: Namespace) -> None:
    options = checked_options(arguments.rule)
    with ExitStack() as stack:
        if arguments.script and not arguments.state:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        else:
            folder = (arguments.state or default_folder()).absolute()
        store = stack.enter_context(closing(Store(folder)))
        (_scripted if arguments.script else _live)(arguments, store, options, stack)


def _recorder(arguments: Namespace, loop: Loop, stack: ExitStack) -> Recorder | None:
    if not arguments.record:
        return None
    cap_mb = DEFAULT_CAP_MB if arguments.record_mb is None else arguments.record_mb
    recorder = Recorder(arguments.record.absolute(), cap_mb, loop.saved, loop.state.options, loop.state.now)
    loop.listeners.append(recorder.hear)
    stack.callback(lambda: recorder.close(loop.state.now))
    return recorder


def _scripted(arguments: Namespace, store: Store, options: frozenset[str], stack: ExitStack) -> None:
    path = Path(arguments.script)
    stream = sys.stdin.buffer if arguments.script == "-" else stack.enter_context(path.open("rb"))
    rig = Rig(store, ChanceSource(arguments.seed), options, arguments.resume)
    if recorder := _recorder(arguments, rig.loop, stack):
        rig.on_frame = recorder.keep
    for number, line in lines_of(stream):
        try:
            play_line(rig, parse_object(line), path.parent)
        except BadInput as error:
            raise BadInput(f"line {number} of the script: {error}") from None
        print(json.dumps(rig.loop.report()), flush=True)
        if rig.loop.switched_off:
            return


def _live(arguments: Namespace, store: Store, options: frozenset[str], stack: ExitStack) -> None:
    clock, saved = MonotonicClock(), store.open(arguments.resume)
    speaker: Kept[Speaker] | None = (
        Kept(partial(AlsaSpeaker, arguments.speaker)) if arguments.speaker else None
    )
    eye = Eye(partial(_camera, arguments), kit_reader())
    live = Live(clock, eye, Panel(partial(_display, arguments)), partial(_button, arguments), speaker)
    loop = Loop(store, saved, ChanceSource(arguments.seed), live.show, live.play, options, clock.now())
    if recorder := _recorder(arguments, loop, stack):
        live.on_frame = recorder.keep
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: live.stop())
    live.run(loop)
    if loop.switched_off and arguments.power_off:
        result = subprocess.run(POWER_OFF, capture_output=True, text=True, check=False)
        if result.returncode:
            raise BadInput(f"the Pi could not be switched off: {result.stderr.strip()}")


def _camera(arguments: Namespace) -> Camera:
    if arguments.camera == "mock":
        return MockCamera(photograph(None, Shot()))
    return PiCamera(arguments.mains) if arguments.camera == "pi" else UsbCamera(arguments.usb_device)


def _display(arguments: Namespace) -> Display:
    if arguments.display == "mock":
        return MockDisplay()
    return Oled(arguments.display, arguments.address, upside_down=arguments.upside_down)


def _button(arguments: Namespace, on_edge: Callable[[bool], None]) -> Button:
    return MockButton(on_edge) if arguments.button == "mock" else PushButton(on_edge, arguments.pin)
