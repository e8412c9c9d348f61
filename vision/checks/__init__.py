"""The checks that a reading must pass before its status is `ok`."""
