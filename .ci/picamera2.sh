#!/bin/sh
# Install the real picamera2 for tests/hardware, which runs it over a fake libcamera.
# Usage: .ci/picamera2.sh PYTHON
#
# --no-deps, because python-prctl and PiDNG need a compiler, and the tests stub them and the
# other video and preview libraries. It also leaves the environment's NumPy and Pillow as they are.
set -eu

python=${1:?usage: .ci/picamera2.sh PYTHON}
"$python" -m pip install --quiet --no-deps "picamera2==${PICAMERA2_VERSION:-0.3.38}" piexif simplejpeg videodev2
