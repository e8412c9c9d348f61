"""Vacation Souvenirs: a memory game. docs/rules.md numbers its rules."""
