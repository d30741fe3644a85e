"""Anything that should lower a reader's trust."""

from reportgen.results.record import Maybe, Record


class Caution(Record):
    """A reason code, and the facts that its sentence states. Unused fields stay empty."""

    reason: str
    count: int | None = None
    measures: dict[str, Maybe] = {}
    columns: list[str] = []
    rows: list[str] = []  # by name
    levels: list[str] = []
    checks: list[str] = []
    terms: list[str] = []
    model: str | None = None
    term: str | None = None  # a coefficient of `model`
