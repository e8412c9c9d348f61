"""Prints a kit and photographs it on a table with a path tracer. It shares no code with the product."""
