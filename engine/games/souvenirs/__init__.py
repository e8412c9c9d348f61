"""Vacation Souvenirs: a memory game. docs/guide/rules.md numbers its rules."""
