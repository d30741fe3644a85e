"""Where stored results differ from recomputed ones."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

TOLERANCE = 1e-6
_NAMES = ("term", "column", "reason", "name", "id", "kind")
_FLOOR = 1e-9  # of the other numbers of the same kind: below it, a value is only rounding
_UNITLESS = (
    "statistic",
    "share",
    "size",
    "r_squared",
    "adj_r_squared",
    "skewness",
    "excess_kurtosis",
)


def _close(key: str, stored: float, computed: float, scale: float) -> bool:
    if "p_" in key or key == "evidence":
        # A tail area moves by many times the relative error of its statistic.
        if min(stored, computed) <= 0:
            return max(stored, computed) < 1e-290
        return math.isclose(
            math.log(stored), math.log(computed), rel_tol=TOLERANCE, abs_tol=TOLERANCE
        )
    return math.isclose(
        stored, computed, rel_tol=TOLERANCE, abs_tol=_FLOOR * max(scale, key in _UNITLESS)
    )


def _scale(values: Any) -> float:
    return max((abs(value) for value in values if isinstance(value, float)), default=0.0)


def differences(
    stored: Any, computed: Any, path: str = "", key: str = "", scale: float = 0.0
) -> Iterator[str]:
    """Fields that a later release added are not in `stored`, and are passed over."""
    if isinstance(stored, Mapping) and isinstance(computed, Mapping):
        own = computed.get("std_error") or 0.0
        for name, value in stored.items():
            near = own if name in ("estimate", "conf_low", "conf_high") else 0.0
            yield from differences(
                value, computed.get(name), f"{path}.{name}".lstrip("."), name, near
            )
    elif isinstance(stored, list) and isinstance(computed, list):
        if len(stored) != len(computed):
            yield f"{path}: the report has {len(stored)} entries, the recomputation {len(computed)}"
        size = _scale(computed)
        for place, (one, other) in enumerate(zip(stored, computed, strict=False)):
            name = (
                next((one[k] for k in _NAMES if k in one), place + 1)
                if isinstance(one, Mapping)
                else place + 1
            )
            yield from differences(one, other, f"{path}[{name}]", key, size)
    elif not _agree(key, stored, computed, scale):
        yield f"{path}: the report has {_shown(stored)}, the recomputation {_shown(computed)}"


def _agree(key: str, stored: Any, computed: Any, scale: float) -> bool:
    if isinstance(computed, float) and type(stored) in (int, float):
        return _close(key, stored, computed, scale)
    return bool(stored == computed)


def _shown(value: Any) -> str:
    return (
        f"{value:.10g}"
        if isinstance(value, float)
        else "nothing"
        if value is None
        else str(value)[:80]
    )
