"""The checks. Each module here has its own in CHECK."""

from typing import Any

from reportgen.checks.check import Check
from reportgen.registry import discovered

BY_NAME: dict[str, Check[Any]] = {
    check.name: check
    for check in sorted(discovered(__name__, "CHECK"), key=lambda check: check.position)
}
