"""A simulated table and camera. They photograph the real kit art, and hand the reader pixels only."""
