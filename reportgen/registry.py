"""Finding the functions, families, estimators, checks and formats, each in a module of its own."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any


def discovered(package: str, attribute: str) -> list[Any]:
    """The value of `attribute` in each of the package's modules that has it, in name order."""
    names = sorted(module.name for module in iter_modules(import_module(package).__path__))
    modules = (import_module(f"{package}.{name}") for name in names)
    return [getattr(module, attribute) for module in modules if hasattr(module, attribute)]
