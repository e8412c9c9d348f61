"""One module for each command of `boardside`."""
