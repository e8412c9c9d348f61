"""Camera, button, OLED and clock: a small protocol each, with the real driver and its mock."""
