"""The virtual Pi's disks: a cached Debian, layers over it, and the checkout."""

import hashlib
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.paths import ROOT

RECIPE = (*sorted(ROOT.glob("tests/vm/image/*.*")), ROOT / "tests/install/stand_ins.sh")
AGENT = "tests/vm/guest"


def digest(paths):
    whole = hashlib.sha256()
    for path in paths:
        whole.update(f"{path.relative_to(ROOT)}\0".encode() + path.read_bytes())
    return whole.hexdigest()[:12]


def base_in(cache):
    """The folder with Debian's disk and kernel. It is built again when its recipe changes."""
    base = cache / f"debian-{digest(RECIPE)}"
    if not (base / "disk.raw").exists():
        for old in cache.glob("debian-" + "[0-9a-f]" * 12):
            shutil.rmtree(old)
        print(f"Building Debian in {base}, with a log in image.log beside it", flush=True)
        with (cache / "image.log").open("w") as log:
            subprocess.run([ROOT / "tests/vm/image/build.sh", base], stdout=log, stderr=log, check=True)
    return base


def product_files():
    """As they are in the working tree, committed or not."""
    return _files(".", ":!tests", ":!benchmarks")


def write_source(disk):
    with tempfile.TemporaryDirectory() as folder:
        for path in (*product_files(), *_files(AGENT)):
            copy = Path(folder, path.relative_to(ROOT))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)
        disk.unlink(missing_ok=True)
        subprocess.run(["mkfs.ext4", "-q", "-d", folder, disk, "128M"], check=True, stdout=subprocess.DEVNULL)
    return disk


def layer(disk, over):
    """A new disk that starts out as another, which it leaves unchanged."""
    command = ["qemu-img", "create", "-q", "-f", "qcow2", "-b", over, "-F", over.suffix[1:], disk]
    subprocess.run(command, check=True)
    return disk


def _files(*patterns):
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", *patterns]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return sorted(ROOT / name for name in set(names) if (ROOT / name).is_file())
