"""Vacation Migration's computer players, and the reasons that a hint gives."""
