"""The process that holds the Pi camera for `PiCameraProcess`. It ends at its first failure."""

import os
import socket
import sys
from contextlib import ExitStack, closing, suppress
from functools import partial
from types import ModuleType

from boardside.hardware.child_process import channel_to_parent, receive, send
from boardside.hardware.errors import DeviceError, cause_of
from boardside.hardware.pi_camera import PiCamera, load_library
from boardside.hardware.shared_frame import FrameWriter


def serve(channel: socket.socket, stack: ExitStack) -> None:
    """Answer the parent's requests until the channel closes."""
    writer = FrameWriter()
    while True:
        request, files = receive(channel)
        answer = None
        match request:
            case ["load"]:
                load_library()
            case ["open", mains_hz]:
                camera = stack.enter_context(closing(PiCamera(mains_hz, focus=False)))
            case ["focus"]:
                camera.focus()
            case ["refocus"]:
                camera.refocus()
            case ["rest", resting]:
                camera.rest(resting)
            case ["capture"]:
                answer = camera.lend(partial(writer.write, files[0]))
                os.close(files[0])
        send(channel, {"answer": answer})


def main() -> None:
    # Older releases of picamera2 load all of FFmpeg through this module, for video that is never made here.
    sys.modules["av"] = ModuleType("av")
    with channel_to_parent() as channel, ExitStack() as stack, suppress(EOFError, ConnectionError):
        try:
            serve(channel, stack)
        except DeviceError as error:
            send(channel, {"failure": str(error), "cause": cause_of(error)})


if __name__ == "__main__":
    main()
