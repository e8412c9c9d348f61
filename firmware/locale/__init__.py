"""The translations. `python -m boardside.firmware.locale` brings them up to date with the code."""
