"""A fake Pi camera for whichever process imports libcamera, worked through files from outside.

`Ribbon` writes a `libcamera.py` into a folder, which must then be on the path of the process that opens the
camera. What the test sets is in `wanted.json`, and what the camera was told is in `told.json`.
"""

import builtins
import fcntl
import json
import os
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

from tests.support import fake_libcamera

PATIENT = {"CAPTURE_TIMEOUT_S": 20, "CLOSE_TIMEOUT_S": 20}
"""A busy machine is not a loose cable."""


def _put(path, value):
    draft = path.with_name(f"{path.name}.{os.getpid()}.{threading.get_ident()}")
    draft.write_text(json.dumps(value))
    draft.replace(path)


class Ribbon:
    """The test's side. `set` takes attributes of `fake_libcamera.Camera`, and these:

    modes, lens: which module it is. limits: constants of `pi_camera`, for the camera's process.
    memory: bytes of camera memory. slow: seconds that a call takes, by its name, or "import".
    pi_5: "booting" until udev has made the device files, and then "ready".
    """

    def __init__(self, folder, **wanted):
        self.folder, self._wanted = Path(folder).absolute(), {"limits": PATIENT}
        self.folder.mkdir(exist_ok=True)
        shim = f"from tests.support import fake_ribbon\nfake_ribbon.connect({str(self.folder)!r})\n"
        (self.folder / "libcamera.py").write_text(shim)
        self.set(**wanted)

    def set(self, **wanted):
        self._wanted |= wanted
        if "wedged_in" in wanted:
            (self.folder / "wedged").unlink(missing_ok=True)
        _put(self.folder / "wanted.json", self._wanted)

    def show(self, picture):
        """BGR, and of the mode's size."""
        (self.folder / "draft").write_bytes(picture.tobytes())
        (self.folder / "draft").replace(self.folder / "picture")

    @property
    def told(self):
        """Of the latest process: its pid, mode, scans, applied controls, and whether it is acquired."""
        return SimpleNamespace(**json.loads((self.folder / "told.json").read_text()))

    @property
    def wedged(self):
        return (self.folder / "wedged").exists()

    @property
    def outwaited(self):
        """Whether a hang was left to end by itself, which a real one never does."""
        return (self.folder / "outwaited").exists()


class _Camera(fake_libcamera.Camera):
    def __init__(self, folder):
        self._folder, self._told = folder, None
        wanted = self._wanted()
        super().__init__(getattr(fake_libcamera, wanted.get("modes", "MODULE_2")), wanted.get("lens", False))
        self.slow, self.pi_5, self.memory = {}, None, float("inf")

    def _wanted(self):
        return json.loads((self._folder / "wanted.json").read_text())

    def enter(self, call):
        vars(self).update(self._wanted())
        fake_libcamera.DmaHeap.capacity = self.memory
        self._tell()
        time.sleep(self.slow.get(call, 0))
        super().enter(call)

    def _tell(self):
        told = {"pid": os.getpid(), "mode": self.mode.size, "scans": self.scans, "acquired": self.acquired}
        told |= {"applied": dict(self.applied), "hardware": sys.modules["boardside.hardware"].__file__}
        if told != self._told:
            self._told = told
            _put(self._folder / "told.json", told)

    def wedge(self):
        (self._folder / "wedged").touch()
        super().wedge()
        (self._folder / "outwaited").touch()

    def release(self):
        super().release()
        self._tell()

    def _paint(self, buffer):
        """Row by row, so that the picture takes none of this process's memory."""
        if not (self._folder / "picture").exists():
            return super()._paint(buffer)
        with (self._folder / "picture").open("rb") as picture:
            for row in range(self.main.size.height):
                os.pwrite(buffer.fd, picture.read(3 * self.main.size.width), row * self.main.stride)
        return time.sleep(0.03)


class _Manager(fake_libcamera.CameraManager):
    def __getattribute__(self, name):
        found = super().__getattribute__(name)
        if name != "cameras":
            return found
        fake_libcamera.replace_heap()  # by now picamera2 has loaded
        found[0].enter("list")
        # A Pi 5's pipeline refuses the configuration file of the earlier Pis, and then lists no camera.
        refused = "/vc4/" in os.environ.get("LIBCAMERA_RPI_CONFIG_FILE", "")
        return [] if found[0].pi_5 == "booting" or (found[0].pi_5 and refused) else found


def _add_pi_5_node():
    """picamera2 knows a Pi 5 by the name of one of its video devices."""
    exists, opened = os.path.exists, builtins.open
    os.path.exists = lambda path: path == "/dev/video0" or exists(path)
    builtins.open = lambda path, *a, **k: opened(os.devnull if path == "/dev/video0" else path, *a, **k)
    fcntl.ioctl = lambda file, request, found: found.card.__setitem__(slice(6), b"pispbe")


def connect(folder):
    """The camera's side, run in place of `import libcamera`."""
    from boardside.hardware import pi_camera

    camera = _Camera(Path(folder))
    camera.enter("import")
    vars(pi_camera).update(camera.limits, DEV=Path(folder))
    if camera.pi_5 == "ready":
        _add_pi_5_node()
    fake_libcamera.MANAGER = _Manager()
    fake_libcamera.stand_in(camera)
