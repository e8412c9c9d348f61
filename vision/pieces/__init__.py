"""What lies on each place, and how sure that is."""
