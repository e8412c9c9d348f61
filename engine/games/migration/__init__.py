"""Vacation Migration: penguins race from Antarctica to Hawaii. docs/guide/rules.md numbers its rules."""
