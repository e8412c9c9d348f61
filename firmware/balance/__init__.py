"""Many games played without a table, and what they add up to."""
