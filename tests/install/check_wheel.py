"""Fails unless a wheel holds just the files that git has in the packages. Usage: check_wheel.py WHEEL"""

import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parents[2]
PACKAGES = ("boardside", "engine", "firmware", "hardware", "vision")

source = set(subprocess.check_output(["git", "ls-files", *PACKAGES], cwd=ROOT, text=True).splitlines())
with ZipFile(sys.argv[1]) as wheel:
    packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
if source != packed:
    sys.exit(f"The wheel lacks {sorted(source - packed)}, and should not have {sorted(packed - source)}")
