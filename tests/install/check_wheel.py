"""Fails unless a wheel holds just the files that git has in the packages. Usage: check_wheel.py WHEEL"""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parents[2]
FOLDERS = ("engine", "firmware", "hardware", "vision")


def tracked(*paths):
    return subprocess.check_output(["git", "ls-files", *paths], cwd=ROOT, text=True).splitlines()


source = {name for name in tracked("boardside") if not (ROOT / name).is_symlink()}
source |= {f"boardside/{name}" for name in tracked(*FOLDERS)}
with ZipFile(sys.argv[1]) as wheel:
    packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
if source != packed:
    sys.exit(f"The wheel lacks {sorted(source - packed)}, and should not have {sorted(packed - source)}")
