"""Prints a kit, sets it on a table and photographs it with a path tracer. It shares no code with the product."""
