"""What the OLED shows: pictures and a few large words."""
