"""`python -m boardside` is `boardside`."""

import sys

from boardside.firmware.cli import main

sys.exit(main())
