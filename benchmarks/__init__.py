"""Measurements of speed and memory. docs/internals/figures.md says how to run them."""
