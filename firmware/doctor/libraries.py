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
class Requirement:
    """A Python package that is needed, from version `least` and below version `below`."""

    name: str
    module: str | None
    """The module to import as a test, or `None` if it loads only on a Pi."""
    least: str
    below: str | None = None
    fix: str = REINSTALL


ALWAYS = (
    Requirement("aiohttp", "aiohttp", "3.12"),
    Requirement("beautifulsoup4", "bs4", "4.13"),
    Requirement("ifaddr", "ifaddr", "0.2"),
    Requirement("numpy", "numpy", "1.24"),
    Requirement("opencv-python-headless", "cv2", "4.10"),
    Requirement("pillow", "PIL.Image", "9.4", "14"),
    Requirement("pillow-avif-plugin", "pillow_avif._avif", "1.6"),
    Requirement("pillow-heif", "_pillow_heif", "0.15"),
    Requirement("pypdfium2", "pypdfium2", "4.30"),
    Requirement("reportlab", "reportlab", "4.0"),
    Requirement("segno", "segno", "1.6"),
    Requirement("tqdm", "tqdm", "4.66"),
)
CAMERA = (
    Requirement(
        "picamera2",
        "picamera2",
        "0.3.20",
        fix="sudo apt update && sudo apt full-upgrade && sudo apt install python3-picamera2",
    ),
)
OLED = (Requirement("luma.oled", "luma.oled.device", "3.16"),)
BUTTON = (
    Requirement("gpiozero", "gpiozero", "2.0.1.post3"),
    Requirement("lgpio", "lgpio", "0.2.2", fix="sudo apt install python3-lgpio"),
    Requirement("rpi-lgpio", None, "0.6", fix="sudo apt install python3-rpi-lgpio"),
)


def check_libraries(settings: Settings) -> Iterator[Finding]:
    """Yield one finding for all the libraries that work, and one for each that does not."""
    wanted = ALWAYS + CAMERA * (settings.camera == "pi")
    wanted += OLED * (settings.oled_driver != "mock") + BUTTON * (settings.button != "mock")
    findings = [_check(requirement) for requirement in wanted]
    if working := [finding.text for finding in findings if finding.verdict == "ok"]:
        yield Finding("ok", ", ".join(working))
    yield from (finding for finding in findings if finding.verdict != "ok")


def _check(requirement: Requirement) -> Finding:
    try:
        if requirement.module == "lgpio":
            import_lgpio()
        elif requirement.module == "picamera2":
            try_library()
        elif requirement.module:
            import_module(requirement.module)
    except Exception as error:  # a library built for another NumPy raises ValueError
        if isinstance(error, DeviceError) and isinstance(error.__cause__, TimeoutError):
            return device_fault(error)
        clash = re.search("numpy.dtype size|numpy.core.multiarray", str(error))
        return fault(
            f"{requirement.name} does not load ({cause_of(error)})", NUMPY_CLASH if clash else requirement.fix
        )
    try:
        version = metadata.version(requirement.name)
    except metadata.PackageNotFoundError:
        if requirement.module is None:  # the button's driver has a second way to its pin
            return Finding("note", f"{requirement.name} is not installed", requirement.fix)
        return Finding("ok", f"{requirement.name} (version unknown)")
    if _parse_version(version) < _parse_version(requirement.least):
        return fault(f"{requirement.name} {version} is older than {requirement.least}", requirement.fix)
    if requirement.below and _parse_version(version) >= _parse_version(requirement.below):
        return fault(
            f"{requirement.name} {version} is too new: it must be below {requirement.below}", requirement.fix
        )
    return Finding("ok", f"{requirement.name} {version}")


def _parse_version(version: str) -> list[int]:
    return [int(digits) for digits in re.findall("[0-9]+", version)]
