"""Defaults for all that a `SimpleGame` needs beside its rules: a kit, words, pictures and a voice."""
