"""Which rows are kept out, and what the rest must be like."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from reportgen.settings.base import Filter, Settings, merged_list


def with_reasons(value: Any) -> Any:
    merged = merged_list(value)
    if not isinstance(merged, dict) or None in merged.values():
        raise ValueError("give each id with its reason, such as {17: entered twice}.")
    return merged


class HoldoutRule(Settings):
    last: int | None = Field(None, ge=1)
    """Keep out the rows of the last N values of `order_by`."""
    where: Filter | None = None
    """Keep out the rows that meet this filter."""
    refit: bool = True
    """With `last`: predict new rows from a fit to all rows, once those have been scored."""

    @model_validator(mode="after")
    def _one_rule(self) -> Self:
        if (self.last is None) == (self.where is None):
            raise ValueError("give either last or where.")
        return self


_DAYS = {"h": 1 / 24, "d": 1, "w": 7, "mo": 31, "y": 366}


def _days(value: Any) -> Any:
    pattern = (
        r"([0-9.]+) *(?:(h)(?:ours?)?|(d)(?:ays?)?|(w)(?:eeks?)?|(mo)(?:nths?)?|(y)(?:ears?)?)?"
    )
    found = re.fullmatch(pattern, str(value).strip().lower())
    if found is None:
        raise ValueError("it must be a length of time, such as 35 days, 36 hours or 2 weeks.")
    return float(found[1]) * _DAYS[next(filter(None, found.groups()[1:]), "d")]


def _share(value: Any) -> Any:
    return value[:-1].strip() + "e-2" if isinstance(value, str) and value.endswith("%") else value


class Expect(Settings):
    min_rows: int | None = Field(None, ge=1)
    """The fewest rows that may be left to fit."""
    max_excluded: (
        Annotated[float, Field(ge=0, le=1), BeforeValidator(_share, json_schema_input_type=Any)]
        | None
    ) = None
    """The greatest share of rows that may be lost to missing values, zero weights or `exclude`."""
    fresh_within: (
        Annotated[float, Field(gt=0), BeforeValidator(_days, json_schema_input_type=Any)] | None
    ) = None
    """How old the newest `order_by` date may be, such as `35 days`."""
