"""As much of libcamera's Python module as the real picamera2 needs in order to deliver frames.

`install` puts this module in its place for good, so use it only in an isolated test. It models which
part of the sensor each mode sees, byte order, row padding, queued requests, the autofocus states,
a limited pool of camera memory, and hangs that keep Python's global lock. It says nothing about optics,
exposure or colour. `fake_ribbon` puts it into a child process.
"""

import copy
import ctypes
import enum
import errno
import mmap
import os
import sys
import threading
import time
from collections import deque, namedtuple
from contextlib import suppress
from dataclasses import dataclass
from types import ModuleType, SimpleNamespace

WEDGED_S = 30

Mode = namedtuple("Mode", "format size crop")


def _modes(formats, *sizes_and_crops):
    return [Mode(name, size, crop) for name in formats for size, crop in sizes_and_crops]


MODULE_2 = _modes(
    ["SRGGB8", "SRGGB10_CSI2P"],
    ((640, 480), (1000, 752, 1280, 960)),
    ((1640, 1232), (0, 0, 3280, 2464)),
    ((1920, 1080), (680, 692, 1920, 1080)),
    ((3280, 2464), (0, 0, 3280, 2464)),
)
MODULE_3 = _modes(
    ["SRGGB10_CSI2P"],
    ((1536, 864), (768, 432, 3072, 1728)),
    ((2304, 1296), (0, 0, 4608, 2592)),
    ((4608, 2592), (0, 0, 4608, 2592)),
)
SMALLEST = _modes(["SRGGB10_CSI2P"], ((1280, 720), (0, 0, 1280, 720)))
VGA_ONLY = _modes(["SRGGB10_CSI2P"], ((640, 480), (0, 0, 640, 480)))

StreamRole = enum.Enum("StreamRole", "StillCapture Raw VideoRecording Viewfinder")
ControlType = enum.Enum("ControlType", "Other Rectangle Size")
Orientation = enum.Enum(
    "Orientation", [f"Rotate{angle}{mirror}" for angle in (0, 90, 180, 270) for mirror in ("", "Mirror")]
)
PixelFormat = str
SensorConfiguration = SimpleNamespace
FrameMetadata = SimpleNamespace(Status=enum.Enum("Status", "Success Error"))
ControlId = namedtuple("ControlId", "name type", defaults=[ControlType.Other])
ControlInfo = namedtuple("ControlInfo", "min max default", defaults=[0, 0, 0])


class _Controls(SimpleNamespace):
    def __getattr__(self, name):
        return ControlId(name)


controls = _Controls(
    AfModeEnum=enum.IntEnum("AfMode", "Manual Auto Continuous", start=0),
    AfTriggerEnum=enum.IntEnum("AfTrigger", "Start Cancel", start=0),
    AfStateEnum=enum.IntEnum("AfState", "Idle Scanning Focused Failed", start=0),
    draft=SimpleNamespace(NoiseReductionModeEnum=enum.IntEnum("Noise", "Fast HighQuality Minimal")),
)


@dataclass
class Size:
    width: int
    height: int


@dataclass
class Rectangle:
    x: int
    y: int
    width: int
    height: int


class Transform:
    def __init__(self, other=None, hflip=0, vflip=0, transpose=0):
        vars(self).update(vars(other) if other else {"hflip": hflip, "vflip": vflip, "transpose": transpose})

    def __str__(self):  # picamera2 makes this the repr, so the default would recurse
        return "Transform"


class ColorSpace:
    YcbcrEncoding = SimpleNamespace(Null=0)
    Range = SimpleNamespace(Full=0)
    primaries = transferFunction = ycbcrEncoding = range = 0

    def __init__(self, other=None):
        vars(self).update(vars(other) if other else {})

    def __str__(self):
        return "ColorSpace"

    Sycc = Smpte170m = Rec709 = Raw = classmethod(lambda cls: cls())


class FrameBuffer:
    Plane = SimpleNamespace

    def __init__(self, planes):
        self.planes = planes
        self.metadata = SimpleNamespace(status=FrameMetadata.Status.Success)


class Request:
    Status = enum.Enum("Status", "Complete Cancelled")

    def __init__(self, cookie):
        self.cookie = cookie
        self.status = Request.Status.Complete
        self.buffers = {}
        self.reuse()

    def reuse(self):
        self.controls, self.metadata = {}, {}

    def add_buffer(self, stream, buffer):
        self.buffers[stream] = buffer

    def set_control(self, control, value):
        self.controls[control] = value


class CameraConfiguration(list):
    Status = enum.Enum("Status", "Valid Adjusted Invalid")
    sensor_config = None
    at = list.__getitem__

    def validate(self):
        for stream in self:
            bits = 10 if stream.pixel_format.startswith("S") else 8 * len(stream.pixel_format.rstrip("8"))
            stream.stride = (stream.size.width * bits // 8 // 64 + 1) * 64  # always some padding
            stream.frame_size = stream.stride * stream.size.height
        return self.Status.Valid


class Camera:
    """Looks at a scene of one colour, or at `picture`, which is BGR and of the mode's size.

    `applied` holds the latest value of each control it was sent.
    """

    def __init__(self, modes, lens=False, flicker=True, id="/base/axi/i2c@88000/sensor@1a"):
        self.id = id
        self.properties = {ControlId("Model"): "fake", ControlId("ColorFilterArrangement"): 0}
        self.scene_rgb = (200, 100, 50)
        self.picture = None
        self.sharp_at = 1.9  # dioptres, as the module reports them: a real one can be 6 too high
        self.focus_ends = "Focused"  # or "Failed", or "Scanning" for never
        self.scan_frames = 10
        self.busy = self.acquired = False
        self.stalled = False  # frames stop, as with a loose cable
        self.responsive = threading.Event()  # cleared, start and stop block, but let other threads run
        self.responsive.set()
        self.wedged_in = None  # the name of a call that hangs as the real bindings do
        self.applied = {}
        self.scans = 0
        self.mode = modes[0]
        self._modes = modes
        self._extras = ["AfMode", "AfTrigger", "LensPosition"] * lens
        self._extras += ["AeFlickerMode", "AeFlickerPeriod"] * flicker
        self._queued = deque()
        self._af_states = deque(["Idle"])

    @property
    def controls(self):
        names = ["ExposureTime", "AeEnable", "AwbEnable", "NoiseReductionMode", *self._extras]
        crop = Rectangle(*self.mode.crop)
        return {ControlId(name): ControlInfo() for name in names} | {
            ControlId("FrameDurationLimits"): ControlInfo(min=20_000),
            ControlId("ScalerCrop", ControlType.Rectangle): ControlInfo(crop, crop, crop),
        }

    def enter(self, call):
        if call == self.wedged_in:
            self.wedge()

    def wedge(self):
        ctypes.PyDLL(None).sleep(WEDGED_S)  # PyDLL keeps the global lock

    def acquire(self):
        self.enter("acquire")
        if self.busy or self.acquired:
            raise RuntimeError("Failed to acquire camera: Device or resource busy")
        self.acquired = True

    def release(self):
        self.acquired = False

    def generate_configuration(self, roles):
        formats = SimpleNamespace(
            pixel_formats=list(dict.fromkeys(mode.format for mode in self._modes)),
            sizes=lambda name: [Size(*mode.size) for mode in self._modes if mode.format == name],
        )
        return CameraConfiguration(SimpleNamespace(stream=object(), formats=formats) for _ in roles)

    def configure(self, configuration):
        sensor = configuration.sensor_config
        (self.mode,) = (
            mode
            for mode in self._modes
            if Size(*mode.size) == sensor.output_size and f"B{sensor.bit_depth}" in mode.format
        )
        self.main = copy.copy(configuration.at(0))

    def create_request(self, cookie):
        return Request(cookie)

    def queue_request(self, request):
        self.enter("queue_request")
        self._queued.append(request)

    def start(self, settings):
        self.enter("start")
        self.responsive.wait()
        self._apply(settings)
        self._stopping = threading.Event()
        self._sensor = threading.Thread(target=self._run, daemon=True)
        self._sensor.start()

    def stop(self):
        self.enter("stop")
        self.responsive.wait()
        self._stopping.set()
        self._sensor.join()
        self._queued.clear()

    def _apply(self, settings):
        named = {control.name: value for control, value in settings.items()}
        self.applied |= named
        if self.applied.get("AfMode") == controls.AfModeEnum.Manual:
            self._af_states = deque(["Idle"])
        elif "AfTrigger" in named:
            self.scans += 1
            self._af_states = deque(["Scanning"] * self.scan_frames + [self.focus_ends])

    def _run(self):
        while not self._stopping.wait(0.002 if self.picture is None else 0.03):
            began_ns = time.monotonic_ns()
            if self._queued and not self.stalled:
                request = self._queued.popleft()
                self._expose(request, began_ns)
                MANAGER.complete(request)

    def _expose(self, request, began_ns):
        self._apply(request.controls)
        state = self._af_states.popleft() if len(self._af_states) > 1 else self._af_states[0]
        request.metadata = {
            controls.SensorTimestamp: began_ns,
            controls.ExposureTime: 100,
            controls.AfState: controls.AfStateEnum[state],
            controls.LensPosition: self.sharp_at if state == "Focused" else 1.0,
        }
        self._paint(request.buffers[self.main.stream].planes[0])

    def _paint(self, plane):
        pixel = {"RGB888": self.scene_rgb[::-1], "BGR888": self.scene_rgb}[self.main.pixel_format]
        row = (bytes(pixel) * self.main.size.width).ljust(self.main.stride, b"\xff")
        with mmap.mmap(plane.fd, plane.length) as memory:
            if (picture := self.picture) is None:
                memory.write(row * self.main.size.height)
            else:
                assert picture.shape == (self.main.size.height, self.main.size.width, 3)
                for pixels in picture if self.main.pixel_format == "RGB888" else picture[..., ::-1]:
                    memory.write(pixels.tobytes().ljust(self.main.stride, b"\xff"))


class CameraManager:
    def __init__(self):
        self.cameras = []
        self.event_fd = None
        self._ready = deque()

    @staticmethod
    def singleton():
        return MANAGER

    def complete(self, request):
        self._ready.append(request)
        os.eventfd_write(self.event_fd, 1)

    def get_ready_requests(self):
        os.eventfd_write(self.event_fd, 1)  # so that the read cannot block
        os.eventfd_read(self.event_fd)
        return [self._ready.popleft() for _ in range(len(self._ready))]


MANAGER = CameraManager()


class DmaHeap:
    """Hands out ordinary shared memory. As in the kernel, a buffer counts until its last file is closed."""

    permitted = True
    capacity = float("inf")  # bytes
    peak = 0

    def __init__(self):
        if not self.permitted:
            raise PermissionError(13, "Permission denied", "/dev/dma_heap/vidbuf_cached")

    def alloc(self, name, size):
        from picamera2.dma_heap import UniqueFD

        if (wanted := self.in_use() + size) > self.capacity:
            raise OSError(errno.ENOMEM, os.strerror(errno.ENOMEM))
        DmaHeap.peak = max(DmaHeap.peak, wanted)
        fd = os.memfd_create(name)
        os.ftruncate(fd, size)
        return UniqueFD(fd)

    @staticmethod
    def in_use():
        sizes = {}
        for entry in list(os.scandir("/proc/self/fd")):
            with suppress(OSError):
                if "memfd:picamera2" in os.readlink(entry):
                    sizes[entry.stat().st_ino] = entry.stat().st_size
        return sum(sizes.values())

    def close(self):
        """There is no heap device to close."""


class _Unused(ModuleType):
    """A library for files or previews, whose names picamera2 imports and these tests never call."""

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return _Unused(name)


def stand_in(*cameras):
    """Take libcamera's place, with these cameras attached."""
    this = sys.modules[__name__]
    this._libcamera = this
    sys.modules["libcamera"] = this
    for unused in ("av", "kms", "prctl", "pidng", "pidng.camdefs", "pidng.core"):
        sys.modules.setdefault(unused, _Unused(unused))
    MANAGER.cameras = list(cameras)
    MANAGER.event_fd = os.eventfd(0)


def install(*cameras):
    """Import the real picamera2 over this module, with these cameras attached."""
    stand_in(*cameras)
    replace_heap()


def replace_heap():
    from picamera2.allocators import dmaallocator

    dmaallocator.DmaHeap = DmaHeap
    dmaallocator.fcntl = SimpleNamespace(ioctl=lambda *args: 0)
