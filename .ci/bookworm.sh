#!/usr/bin/env bash
# Runs the vision, screen and driver tests on the NumPy, OpenCV and Pillow of a Pi with Bookworm.
# Usage: bookworm.sh SCRATCH. It needs Python 3.11, the only one for which those have wheels.
set -euo pipefail
venv=${1:?usage: bookworm.sh SCRATCH}/bookworm
cd "$(dirname "$0")/.."

python=python3
[[ $($python --version) == "Python 3.11."* ]] || python=python3.11
$python -m venv "$venv"
"$venv/bin/pip" install --quiet --constraint install/constraints.txt numpy==1.24.2 pillow==9.4.0 --editable '.[test]'
# Pictures must open with the HEIC plug-in that pip chooses, and then with the installer's.
"$venv/bin/pytest" -q tests/firmware/test_image_files.py
"$venv/bin/pip" install --quiet --no-deps --requirement install/heif.txt
PICAMERA2_VERSION=0.3.31 .ci/picamera2.sh "$venv/bin/python"
"$venv/bin/python" -c 'import cv2, numpy, PIL; print(numpy.__version__, cv2.__version__, PIL.__version__)'
# The slow tests of accuracy are left to the main run.
BOARDSIDE_REQUIRE_PI_LIBS=1 "$venv/bin/pytest" -q -n auto --maxprocesses 4 --dist worksteal tests/vision tests/hardware \
  tests/firmware/{screens,doctor} tests/firmware/teach/test_{lesson,file,bricks}.py \
  tests/firmware/{test_image_files,commands/test_see,kit/test_kit,runtime/test_real_libraries}.py \
  --ignore tests/vision/test_promise.py -k 'not scenes_that_it_was_not_trained_on'
