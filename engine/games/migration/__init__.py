"""Vacation Migration: penguins race from Antarctica to Hawaii. docs/rules.md numbers its rules."""
