"""The web page: a companion to `play`, and the simulated table of `sim`.

docs/makers/protocol.md describes it.
"""
