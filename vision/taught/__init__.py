"""Reading a taught board, which is known only from the photographs of its lesson."""
