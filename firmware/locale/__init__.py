"""The translations. `python -m firmware.locale` brings them up to date with the code."""
