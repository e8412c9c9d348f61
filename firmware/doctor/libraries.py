"""Whether each library that the settings call for loads, and is of a version that works."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module, metadata

from boardside.firmware.config.settings import Settings
from boardside.firmware.doctor.finding import Finding, device_fault, fault
from boardside.hardware.camera_process import try_library
from boardside.hardware.errors import DeviceError, cause_of
from boardside.hardware.gpio import import_lgpio

REINSTALL = "run sudo make install again"
NUMPY_CLASH = "pip has put its own NumPy over apt's: pip uninstall numpy, or " + REINSTALL


@dataclass(frozen=True)
class Library:
    name: str
    module: str | None
    """`None` for one that loads only on a Pi."""
    least: str
    below: str | None = None
    fix: str = REINSTALL


ALWAYS = (
    Library("aiohttp", "aiohttp", "3.12"),
    Library("beautifulsoup4", "bs4", "4.13"),
    Library("ifaddr", "ifaddr", "0.2"),
    Library("numpy", "numpy", "1.24"),
    Library("opencv-python-headless", "cv2", "4.10"),
    Library("pillow", "PIL.Image", "9.4", "14"),
    Library("pillow-avif-plugin", "pillow_avif._avif", "1.6"),
    Library("pillow-heif", "_pillow_heif", "0.15"),
    Library("pypdfium2", "pypdfium2", "4.30"),
    Library("reportlab", "reportlab", "4.0"),
    Library("segno", "segno", "1.6"),
    Library("tqdm", "tqdm", "4.66"),
)
CAMERA = (
    Library(
        "picamera2",
        "picamera2",
        "0.3.20",
        fix="sudo apt update && sudo apt full-upgrade && sudo apt install python3-picamera2",
    ),
)
OLED = (Library("luma.oled", "luma.oled.device", "3.16"),)
BUTTON = (
    Library("gpiozero", "gpiozero", "2.0.1.post3"),
    Library("lgpio", "lgpio", "0.2.2", fix="sudo apt install python3-lgpio"),
    Library("rpi-lgpio", None, "0.6", fix="sudo apt install python3-rpi-lgpio"),
)


def check_libraries(settings: Settings) -> Iterator[Finding]:
    wanted = ALWAYS + CAMERA * (settings.camera == "pi")
    wanted += OLED * (settings.oled_driver != "mock") + BUTTON * (settings.button != "mock")
    findings = [_check(library) for library in wanted]
    if sound := [finding.text for finding in findings if finding.verdict == "ok"]:
        yield Finding("ok", ", ".join(sound))
    yield from (finding for finding in findings if finding.verdict != "ok")


def _check(library: Library) -> Finding:
    try:
        if library.module == "lgpio":
            import_lgpio()
        elif library.module == "picamera2":
            try_library()
        elif library.module:
            import_module(library.module)
    except Exception as error:  # a library built for another NumPy raises ValueError
        if isinstance(error, DeviceError) and isinstance(error.__cause__, TimeoutError):
            return device_fault(error)
        clash = re.search("numpy.dtype size|numpy.core.multiarray", str(error))
        return fault(
            f"{library.name} does not load ({cause_of(error)})", NUMPY_CLASH if clash else library.fix
        )
    try:
        version = metadata.version(library.name)
    except metadata.PackageNotFoundError:
        if library.module is None:  # the button's driver has a second way to its pin
            return Finding("note", f"{library.name} is not installed", library.fix)
        return Finding("ok", f"{library.name} (version unknown)")
    if _numbers(version) < _numbers(library.least):
        return fault(f"{library.name} {version} is older than {library.least}", library.fix)
    if library.below and _numbers(version) >= _numbers(library.below):
        return fault(f"{library.name} {version} is too new: it must be below {library.below}", library.fix)
    return Finding("ok", f"{library.name} {version}")


def _numbers(version: str) -> list[int]:
    return [int(digits) for digits in re.findall("[0-9]+", version)]
