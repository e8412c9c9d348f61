"""Boards of a family's own: those that a run knows, and teaching the camera another."""
