"""The listening end of ALSA's loopback card."""

import subprocess
from array import array

RATE = 22_050
RECORD = f"arecord --quiet -D hw:Loopback,1 -t raw -f S16_LE -c 1 -r {RATE} --buffer-time 2000000"


def peaks():
    """The highest sample of each tenth of a second that is not silent, as a share of full scale."""
    with subprocess.Popen(RECORD.split(), stdout=subprocess.PIPE) as recorder:
        while chunk := recorder.stdout.read(2 * RATE // 10):
            if chunk.count(0) < len(chunk):
                yield max(array("h", chunk)) / 32768
    raise OSError(f"arecord ended with status {recorder.returncode}")
