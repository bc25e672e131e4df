"""Points, where they come from, and the scene that holds them."""
