"""Finding a board that has no markers, by its own art.

`guesses` says where a board may lie, from its `frames`, a `lattice` of lines or `keypoints`, and `align`
makes a guess exact. Grids repeat, so it may still be a square off: `rivals` tries every other pose that the
art allows. `finder` runs the steps, and remembers the last pose.
"""
