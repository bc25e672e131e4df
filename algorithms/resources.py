"""Where the data files are, in a checkout and in an installed package alike."""

from pathlib import Path

RESOURCES = Path(__file__).resolve().parent.parent / "resources"
