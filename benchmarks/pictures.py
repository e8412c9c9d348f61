"""Peak memory of `boardside see` on the costliest picture files that it accepts, and on some that it refuses.

Each file has a process of its own, which first reads a large JPEG, so that a reader is in memory too.
Usage: python -m benchmarks.pictures [FOLDER]. The files take minutes to make, and are kept in FOLDER.
"""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pillow_heif
from PIL import Image

from boardside.firmware.image_files import formats  # noqa: F401  (registers the encoders)
from boardside.firmware.image_files.pixels import ORIENTATION

MOST_MB = 500
PHOTO = Path(__file__).parent.parent / "tests" / "data" / "booth" / "migration-daylight-1-1.jpg"
SEE = """
import sys
from pathlib import Path
from boardside.firmware.cli import main
main(["see", "--json", *sys.argv[1:]])
print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


@dataclass(frozen=True)
class Case:
    file: str
    size: tuple[int, int]
    mode: str = "RGB"
    options: dict[str, Any] = field(default_factory=dict)
    opens: bool = True


HEIC = {"quality": 50, "enc_params": {"preset": "ultrafast"}}
TILED = HEIC | {"tile_size": 512}
PROGRESSIVE = {"progressive": True}
PNG = {"compress_level": 1}
ONE_STRIP = {"compression": "tiff_lzw", "strip_size": 2**30}
CASES = (
    Case("unshrunk.jpg", (5199, 5199)),
    Case("50.jpg", (8160, 6144)),
    Case("full-colour.jpg", (10_300, 7750), options={"subsampling": 0}),
    Case("progressive.jpg", (10_300, 7750), options=PROGRESSIVE),
    Case("progressive-full-colour.jpg", (8160, 6144), options=PROGRESSIVE | {"subsampling": 0}),
    Case("progressive-cmyk.jpg", (7140, 5355), "CMYK", PROGRESSIVE),
    Case("progressive-cmyk-unshrunk.jpg", (5199, 5199), "CMYK", PROGRESSIVE),
    Case("108.jpg", (12_000, 9000), opens=False),
    Case("12.heic", (4032, 3024), options=TILED | {"thumbnails": [320]}),
    Case("24.heic", (5712, 4284), options=TILED),
    Case("50.heic", (8160, 6144), options=TILED),
    Case("untiled.heic", (8560, 6420), options=HEIC),
    Case("full-colour.heic", (6720, 5040), options=HEIC | {"chroma": 444}),
    Case("alpha.heic", (5100, 5100), "RGBA", HEIC | {"chroma": 444}),
    Case("10-bit.heic", (7360, 5520), "RGB;16", TILED | {"chroma": 420}),
    Case("10-bit-full-colour.heic", (5190, 4100), "RGB;16", TILED | {"chroma": 444}),
    Case("10-bit-alpha.heic", (4520, 3390), "RGBA;16", HEIC | {"chroma": 444}),
    Case("10-bit-full-colour-24.heic", (5712, 4284), "RGB;16", TILED | {"chroma": 444}, opens=False),
    Case("full-colour.avif", (5190, 4100), options={"speed": 10, "subsampling": "4:4:4"}),
    Case("alpha.avif", (4760, 3570), "RGBA", {"speed": 10, "subsampling": "4:4:4"}),
    Case("alpha.png", (10_300, 7750), "RGBA", PNG),
    Case("16-bit.png", (10_300, 7750), "I;16", PNG),
    Case("alpha.webp", (5160, 3870), "RGBA", {"method": 0}),
    Case("cmyk.tiff", (7280, 5460), "CMYK"),
    Case("one-strip.tiff", (5600, 4200), "RGBA", ONE_STRIP),
    Case(
        "pages.tiff",
        (5199, 5000),
        options={"save_all": True, "append_images": [Image.new("L", (9000, 9000))]},
    ),
    Case("colour.bmp", (8400, 6300)),
    Case("palette.bmp", (10_300, 7750), "P"),
)


def make(case: Case, path: Path) -> None:
    """On its side, as a phone held upright saves it."""
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    with Image.open(PHOTO) as photo:
        small = photo.convert(case.mode.removesuffix(";16").replace("I", "L"))
    image: Any = small.resize(case.size, Image.Resampling.BILINEAR)
    if "A" in case.mode:
        image.paste(0, (0, 0, 64, 64))  # or an encoder may drop the channel
    if case.mode.endswith(";16"):
        samples = np.asarray(image).astype(np.uint16) * 257
        grey = case.mode == "I;16"
        image = (
            Image.fromarray(samples)
            if grey
            else pillow_heif.from_bytes(case.mode, case.size, samples.tobytes())
        )
    image.save(path, exif=exif.tobytes(), **case.options)


def see(*paths: Path) -> tuple[dict[str, Any], float]:
    """The answer for the last picture, and the process's peak in MB."""
    *_, answer, peak_kb = subprocess.check_output([sys.executable, "-c", SEE, *paths], text=True).splitlines()
    return json.loads(answer), int(peak_kb) * 1024 / 1e6


def measure(folder: Path) -> bool:
    folder.mkdir(parents=True, exist_ok=True)
    passed = True
    for case in CASES:
        if not (path := folder / case.file).exists():
            make(case, path)
        answer, peak_mb = see(folder / CASES[0].file, path)
        opened = answer["status"] != "unreadable"
        sound = peak_mb <= MOST_MB and opened == case.opens
        passed &= sound
        print(
            f"{case.file:32}{case.size[0] * case.size[1] / 1e6:6.1f} MP{peak_mb:5.0f} MB",
            "opened" if opened else answer["reason"],
            "" if sound else "FAILED",
            flush=True,
        )
    return passed


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        return int(not measure(Path(sys.argv[1] if sys.argv[1:] else scratch)))


if __name__ == "__main__":
    sys.exit(main())
