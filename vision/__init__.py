"""From a picture to a reading of the board."""

import sys

from vision._moved import OldNames

sys.meta_path.insert(0, OldNames())
