"""`boardside doctor`: checks that each name a fault together with its fix."""
