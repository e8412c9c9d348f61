"""What the family has set: in the settings file, and on the page."""
