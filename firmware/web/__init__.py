"""The page: the companion of `play`, and the table of `sim`. docs/page.md describes it."""
