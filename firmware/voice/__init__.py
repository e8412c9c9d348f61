"""What the device says aloud, and how."""
