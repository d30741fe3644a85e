"""Reading a stored results file. A new format version adds its migration here."""

import json
from typing import Any

from pydantic import ValidationError

from reportgen.errors import DataError
from reportgen.results.analysis import Analysis

SCHEMA_VERSION = 1


def parse_results(content: bytes, name: str) -> dict[str, Any]:
    """The results exactly as they were stored."""
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError):
        stored = None
    if not (isinstance(stored, dict) and isinstance(stored.get("schema_version"), int)):
        raise DataError(f"{name} does not hold reportgen's results, or they are damaged.")
    if stored["schema_version"] > SCHEMA_VERSION:
        raise DataError(f"{name} was written by a later release of reportgen. Upgrade to read it.")
    return stored


def read_results(content: bytes, name: str) -> Analysis:
    try:
        return Analysis.model_validate(parse_results(content, name))
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise DataError(f"The results in {name} are damaged at {place[:200]}.") from None
