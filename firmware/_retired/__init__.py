"""Released code that nothing of ours calls. It is kept as it was."""
