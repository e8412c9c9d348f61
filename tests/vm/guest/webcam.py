"""An MJPG webcam: the sending end of v4l2loopback."""

import fcntl
import os
import struct
import threading
import time

FRAME_S = 0.1
VIDIOC_S_FMT = 0xC0D05605
VIDEO_OUTPUT, PROGRESSIVE = 2, 1
V4L2_FORMAT = struct.Struct("<I4xII4sI184x")


class Webcam:
    def __init__(self):
        self._device = os.open("/dev/video0", os.O_RDWR)
        self._jpeg, self._has_picture = b"", threading.Event()

    def show(self, jpeg, width, height):
        """The first picture fixes the size."""
        if not self._jpeg:
            wanted = V4L2_FORMAT.pack(VIDEO_OUTPUT, width, height, b"MJPG", PROGRESSIVE)
            fcntl.ioctl(self._device, VIDIOC_S_FMT, bytearray(wanted))
        self._jpeg = jpeg
        self._has_picture.set()

    def stream(self):
        while self._has_picture.wait():
            os.write(self._device, self._jpeg)
            time.sleep(FRAME_S)
