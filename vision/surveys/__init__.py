"""Everything on one flattened board. Each kind of board has its own way to find that out."""
