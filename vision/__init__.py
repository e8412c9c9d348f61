"""From a picture to a reading of the board."""

from engine.old_names import MovedModules
from vision._moved import MOVED, RETIRED_FROM

MovedModules("vision", MOVED, RETIRED_FROM).install()
