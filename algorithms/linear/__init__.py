"""Linear models: one solver a file."""
