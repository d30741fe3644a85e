"""What all records share."""

import math
from collections.abc import Iterator
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


# A number that may be undefined. NaN and infinity become None, so the JSON is strict.
Maybe = Annotated[float | None, AfterValidator(_finite)]

_Value = TypeVar("_Value")
_BY_RULES = object()

# A field that better rules may change: a verdict, remedy, caution or claim, or what follows from
# one. `verify` compares it only under the same `version.RULES`, and every other field always.
ByRules = Annotated[_Value, _BY_RULES]

Place = tuple[str | int, ...]  # the keys that lead to a value in the results file


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, protected_namespaces=())


def places_by_rules(value: object, place: Place = ()) -> Iterator[Place]:
    """Where `value` has a field that is marked `ByRules`."""
    if isinstance(value, Record):
        for name, field in type(value).model_fields.items():
            if _BY_RULES in field.metadata:
                yield (*place, name)
            else:
                yield from places_by_rules(getattr(value, name), (*place, name))
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from places_by_rules(item, (*place, str(key)))
    elif isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from places_by_rules(item, (*place, index))
