"""Refereeing a game with no die, in which each move is taken as soon as the board shows it."""
