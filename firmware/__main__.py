"""`python -m firmware` is `boardside`."""

import sys

from firmware.cli import main

sys.exit(main())
