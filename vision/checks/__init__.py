"""The proof behind `ok`."""
