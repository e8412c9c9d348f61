"""The web page: a companion to `play`, and the simulated table of `sim`. docs/page.md describes it."""
