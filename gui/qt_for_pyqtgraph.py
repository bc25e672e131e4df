"""Imports pyqtgraph without its building every class of Qt, which is a tenth of the launch time.

PySide makes each class when it is first named. pyqtgraph copies all of them into modules of its own, and so names
them all. Here its modules are made to forward each name on demand, and it is shown nothing to copy.
"""

import importlib
import sys
from functools import partial
from types import ModuleType


def import_pyqtgraph() -> None:
    if "pyqtgraph" in sys.modules:
        return
    sources = {name: importlib.import_module(f"PySide6.{name}") for name in ("QtCore", "QtGui", "QtWidgets")}
    for name, source in sources.items():
        mirror = sys.modules[f"pyqtgraph.Qt.{name}"] = ModuleType(f"pyqtgraph.Qt.{name}")
        vars(mirror)["__getattr__"] = partial(getattr, source)
        vars(source)["__dir__"] = list
    try:
        importlib.import_module("pyqtgraph")
    finally:
        for source in sources.values():
            del vars(source)["__dir__"]
