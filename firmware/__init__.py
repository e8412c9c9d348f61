"""The program: command line, main loop, journal, screens, printable kit and simulator."""

from engine.old_names import MovedModules
from firmware._moved import MOVED, RETIRED_FROM

MovedModules("firmware", MOVED, RETIRED_FROM).install()
