"""What all records share."""

import math
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


# A number that may be undefined. NaN and infinity become None, so the JSON is strict.
Maybe = Annotated[float | None, AfterValidator(_finite)]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, protected_namespaces=())
