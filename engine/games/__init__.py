"""The rules of each game, one folder each."""
