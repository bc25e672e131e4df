"""What layers and inspectors draw, computed off the GUI thread and only while they are on show."""
