"""The File menu."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from algorithms.text import _
from gui.controls.menus import Command

if TYPE_CHECKING:
    from gui.window import Window


def commands(window: "Window") -> Iterator[Command]:
    yield Command("quit", ("File",), 9, _("Quit"), window.close, ("Ctrl+Q",))
