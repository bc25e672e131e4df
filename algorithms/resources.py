"""Where the data files are, in a checkout and in an installed package alike."""

from importlib.util import find_spec
from pathlib import Path

RESOURCES = Path(__file__).resolve().parent.parent / "resources"


def package_folder(name: str) -> Path:
    """Of another package whose data files we use, without the time that importing it would take."""
    found = find_spec(name)
    assert found and found.origin
    return Path(found.origin).parent
