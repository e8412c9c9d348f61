"""Measurements of speed and memory. docs/figures.md says how to run them."""
