"""Taking a lesson in the window."""
