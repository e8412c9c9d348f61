"""From the believed board to a `Ruling`: the stage of play, and what is right or wrong on the table."""
