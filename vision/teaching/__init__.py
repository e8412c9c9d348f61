"""What runs only during a lesson."""
