"""Reading a stored results file. A new format version adds its migration here."""

import json
import math
import sys
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from pydantic import ValidationError

from reportgen.errors import DataError
from reportgen.results.analysis import Analysis
from reportgen.results.changes import Snapshot

SCHEMA_VERSION = 1


def _unambiguous(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Programs differ on which value a repeated key has."""
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return found


def parse_results(content: bytes, name: str) -> dict[str, Any]:
    """The results exactly as they were stored."""
    try:
        stored = json.loads(content, object_pairs_hook=_unambiguous)
    except (ValueError, RecursionError):
        stored = None
    if not (isinstance(stored, dict) and isinstance(stored.get("schema_version"), int)):
        raise DataError(f"{name} does not hold reportgen's results, or they are damaged.")
    if stored["schema_version"] > SCHEMA_VERSION:
        raise DataError(f"{name} was written by a later release of reportgen. Upgrade to read it.")
    return stored


def read_results(content: bytes, name: str) -> Analysis:
    try:
        analysis = Analysis.model_validate(parse_results(content, name))
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
    else:
        if not (place := next(_impossible_places(analysis), "")):
            return analysis
    raise DataError.quoting_no_row(f"The results in {name} are damaged at {place[:200]}.")


def _impossible_places(analysis: Analysis) -> Iterator[str]:
    """Values of the right type that no run writes, and on which a reader would stumble."""
    if analysis.selected not in analysis.models:
        yield "selected"
    if not analysis.data.files:
        yield "data.files"
    past = analysis.changes.past if analysis.changes else None
    if not _is_time(analysis.provenance.created):
        yield "provenance.created"
    if past and not (past.runs and all(_is_time(run.created) for run in past.runs)):
        yield "changes.past.runs"
    if past and not _is_possible(past.previous):
        yield "changes.past.previous"
    if analysis.snapshot and not _is_possible(analysis.snapshot):
        yield "snapshot"


def _is_time(text: str) -> bool:
    try:
        datetime.fromisoformat(text)
    except ValueError:
        return False
    return True


def _is_possible(snapshot: Snapshot) -> bool:
    shares = [share for levels in snapshot.shares.values() for share in levels.values()]
    return (
        snapshot.rows_used >= max(len(snapshot.coefficients), 1)
        and all(0 <= share <= 1 for share in shares)
        and abs(snapshot.log_sigma.value or 0) < math.log(sys.float_info.max)
    )
