"""A new layer, card or set of commands is one new file: its package finds it."""

import importlib
import pkgutil
from types import ModuleType
from typing import TypeVar

Kind = TypeVar("Kind")


def modules(package: str) -> list[ModuleType]:
    found = pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}.")
    return [importlib.import_module(module.name) for module in found]


def subclasses(package: str, base: type[Kind]) -> list[type[Kind]]:
    """Those that the package's modules define and give an `order` of their own, in that order."""
    found = {
        value: vars(value)["order"]
        for module in modules(package)
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, base) and "order" in vars(value)
    }
    return sorted(found, key=found.__getitem__)
