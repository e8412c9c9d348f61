"""Taking the room's light and the camera's colours out of a flat picture."""
