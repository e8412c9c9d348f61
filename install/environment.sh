#!/usr/bin/env bash
# Builds a virtual environment with Boardside in it, on top of apt's picamera2, lgpio, NumPy and Pillow.
set -euo pipefail
venv=${1:?usage: environment.sh FOLDER [EXTRAS]}
extras=${2:-pi}
checkout=$(cd "$(dirname "$0")/.." && pwd)

# Not /tmp, which may be in a Zero's small memory.
TMPDIR=$(mktemp -d -p /var/tmp)
export TMPDIR
trap 'rm -rf "$TMPDIR"' EXIT
cd "$TMPDIR"

# From a copy, so that the build leaves no files of root's in the checkout.
mkdir source
tar -C "$checkout" --exclude=__pycache__ -c pyproject.toml README.md LICENSE boardside engine firmware hardware vision |
  tar -C source -x

# apt's picamera2 is compiled against apt's NumPy, and does not load over another.
cp "$checkout/install/constraints.txt" constraints.txt
/usr/bin/python3 -I >>constraints.txt <<'PYTHON'
import numpy, PIL
print(f"numpy=={numpy.__version__}\npillow=={PIL.__version__}")
PYTHON

/usr/bin/python3 -I -m venv --system-site-packages "$venv"
"$venv/bin/python" -I -m pip install --quiet --no-cache-dir --no-warn-conflicts --only-binary :all: \
  --constraint constraints.txt "./source[$extras]"
"$venv/bin/python" -I -m pip install --quiet --no-cache-dir --only-binary :all: --no-deps \
  --requirement "$checkout/install/heif.txt"
"$venv/bin/boardside" doctor --only libraries --camera pi --settings "$checkout/firmware/settings.toml"
