"""What is kept on the disk: saved games, recordings and small JSON files."""
