"""Users' files: what is read from them, and the text that is written to them."""
