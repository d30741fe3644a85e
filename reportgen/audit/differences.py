"""Where stored results differ from recomputed ones."""

import math
import re
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Any

from reportgen.results.record import Place

TOLERANCE = 1e-6
_NAMES = ("term", "column", "reason", "name", "id", "kind")
_ESTIMATES = ("estimate", "conf_low", "conf_high")
_TAIL_AREA = re.compile(r"p_\w+|\w+_p_value|evidence")
_UNDERFLOW = 1e-290
_FLOOR = 1e-9  # of the other numbers of the same kind: below it, a value is only rounding
_PLOT_SLACK = 1e4  # residuals that a check has corrected by several fits keep fewer digits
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
    if _TAIL_AREA.fullmatch(key) and min(stored, computed) >= 0:
        # A tail area moves by many times the relative error of its statistic.
        if min(stored, computed) == 0:
            return max(stored, computed) < _UNDERFLOW
        return math.isclose(
            math.log(stored), math.log(computed), rel_tol=TOLERANCE, abs_tol=TOLERANCE
        )
    return math.isclose(
        stored, computed, rel_tol=TOLERANCE, abs_tol=_FLOOR * max(scale, key in _UNITLESS)
    )


def _scale(values: Any) -> float:
    return max((abs(value) for value in values if isinstance(value, float)), default=0.0)


@dataclass
class Discrepancies:
    """Each entry starts with a path, such as models.m.coefficients[x].estimate."""

    passed_over: Container[Place] = ()
    in_any_order: bool = False  # whether named entries are paired by name
    differing: list[str] = field(default_factory=list)
    lacking: dict[Place, str] = field(default_factory=dict)  # only the recomputation has these
    surplus: list[str] = field(default_factory=list)  # only the report has these

    def compare(
        self, stored: Any, computed: Any, place: Place = (), path: str = "", scale: float = 0.0
    ) -> None:
        if isinstance(stored, Mapping) and isinstance(computed, Mapping):
            self._compare_fields(stored, computed, place, path)
        elif isinstance(stored, list) and isinstance(computed, list):
            self._compare_entries(stored, computed, place, path)
        elif not _agree(_field_name(place), stored, computed, scale):
            self.differing.append(
                f"{path}: the report has {_shown(stored)}, the recomputation {_shown(computed)}"
            )

    def _compare_fields(
        self, stored: Mapping[str, Any], computed: Mapping[str, Any], place: Place, path: str
    ) -> None:
        error = computed.get("std_error")
        for name in {**computed, **stored}:
            inner, inner_path = (*place, name), f"{path}.{name}".lstrip(".")
            if inner in self.passed_over:
                continue
            if name not in stored:
                self.lacking[inner] = inner_path
            elif name not in computed:
                self.surplus.append(inner_path)
            else:
                scale = _scale([error]) if name in _ESTIMATES else 0.0
                self.compare(stored[name], computed[name], inner, inner_path, scale)

    def _compare_entries(
        self, stored: list[Any], computed: list[Any], place: Place, path: str
    ) -> None:
        if len(stored) != len(computed):
            self.differing.append(
                f"{path}: the report has {len(stored)} entries, the recomputation {len(computed)}"
            )
        scale = _scale(computed) * (_PLOT_SLACK if place[:2] == ("charts", "plots") else 1)
        order = list(range(len(computed)))
        if self.in_any_order:
            order = _order_by_name(stored, computed) or order
        for number, (one, index) in enumerate(zip(stored, order, strict=False), 1):
            label = f"{path}[{_name_of(one) or number}]"
            self.compare(one, computed[index], (*place, index), label, scale)


def _name_of(entry: Any) -> str | None:
    names = (str(entry[key]) for key in _NAMES if isinstance(entry, Mapping) and key in entry)
    return next(names, None)


def _order_by_name(stored: list[Any], computed: list[Any]) -> list[int] | None:
    """Where each stored entry is among the computed ones, if they have the same distinct names."""
    places = {_name_of(entry): index for index, entry in enumerate(computed)}
    names = [_name_of(entry) for entry in stored]
    is_same = len(names) == len(places) == len(computed) and places.keys() == set(names)
    return [places[name] for name in names] if is_same else None


def _field_name(place: Place) -> str:
    return next(step for step in reversed(place) if isinstance(step, str))


def _agree(key: str, stored: Any, computed: Any, scale: float) -> bool:
    if isinstance(computed, float) and type(stored) in (int, float):
        return _close(key, stored, computed, scale)
    return isinstance(stored, bool) == isinstance(computed, bool) and bool(stored == computed)


def _shown(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.10g}"
    return "nothing" if value is None else str(value)[:80]
