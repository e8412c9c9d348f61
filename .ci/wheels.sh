#!/usr/bin/env bash
# Checks that all that the installer takes from pip has a wheel for a 64-bit Pi. Usage: wheels.sh UV
set -euo pipefail
uv=${1:?usage: wheels.sh UV}
cd "$(dirname "$0")/.."

# Python, glibc, NumPy and Pillow as Bookworm and Trixie have them. More requirements come on standard input.
resolve() {
  "$uv" pip compile --quiet --no-cache --no-header --no-annotate --only-binary :all: --no-python-downloads \
    --python-version "$1" --python-platform "aarch64-manylinux_$2" \
    --constraint install/constraints.txt --extra pi pyproject.toml -
}
printf 'numpy==1.24.2\npillow==9.4.0\n' | resolve 3.11 2_36 | xargs echo Bookworm:
printf 'numpy==2.2.4\npillow==11.1.0\n' | resolve 3.13 2_40 | xargs echo Trixie:
for python in 3.11 3.13; do
  "$uv" pip compile --quiet --no-cache --no-header --no-annotate --only-binary :all: --no-python-downloads --no-deps \
    --python-version "$python" --python-platform aarch64-manylinux_2_36 install/heif.txt | xargs echo "Then, for $python:"
done

if echo 'lgpio==0.2.2.0' | resolve 3.13 2_40 &>/dev/null; then
  echo "lgpio 0.2.2.0 has no wheel for Python 3.13, yet this check let it pass" >&2
  exit 1
fi
