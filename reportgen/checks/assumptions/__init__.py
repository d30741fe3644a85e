"""The checks. Each module here has its own in CHECK."""

from typing import Any

from reportgen import families
from reportgen.checks.check import Check
from reportgen.inference.family import Family
from reportgen.registry import discovered

BY_NAME: dict[str, Check[Any]] = {
    check.name: check
    for check in sorted(discovered(__name__, "CHECK"), key=lambda check: check.position)
}


def checks_of(family: Family) -> list[Check[Any]]:
    """Those that it names, and any that no family names."""
    named = {name for own in families.BY_NAME.values() for name in own.checks}
    return [check for name, check in BY_NAME.items() if name in family.checks or name not in named]
