"""From a picture's evidence to the board that the referee believes is on the table."""
