"""The window. It shows and edits; the mathematics is in `algorithms`."""
