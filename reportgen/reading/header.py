"""Finding a config's names in a table's header."""

from collections.abc import Sequence

from reportgen.errors import DataError, did_you_mean, listing, quoted
from reportgen.sources.grid import folded, tidy
from reportgen.sources.source import Source


def unnamed(place: int) -> str:
    """What a config calls a column with no header."""
    return f"column {place + 1}"


class HeaderIndex:
    """Finds a name in a header: as it is spelled, or else in any case and padding."""

    def __init__(self, header: Sequence[str]) -> None:
        self._exact: dict[str, list[int]] = {}
        self._folded: dict[str, list[int]] = {}
        for place, name in enumerate(header):
            self._exact.setdefault(tidy(name), []).append(place)
            self._folded.setdefault(folded(name), []).append(place)
        for place, name in enumerate(header):
            if not name:
                self._folded.setdefault(unnamed(place), [place])

    def places(self, name: str) -> list[int]:
        return self._exact.get(tidy(name)) or self._folded.get(folded(name), [])


def locate(names: Sequence[str], table: Source) -> dict[str, int]:
    index, places = HeaderIndex(table.header), {}
    for name in names:
        found = index.places(name)
        if not found:
            raise DataError(
                f"{table.name} has no column {quoted(name)}.{column_hint(name, table.header)}",
                f"{table.name} has no column {quoted(name)}.",
            )
        if len(found) > 1:
            raise DataError.quoting_no_row(
                f"{table.name}: columns {listing([place + 1 for place in found])} are all headed "
                f"{quoted(name)}. Rename all but one."
            )
        places[name] = found[0]
    return places


def column_hint(name: str, header: Sequence[str]) -> str:
    named = [quoted(cell) for cell in header if cell]
    return did_you_mean(name, header) or f" Its columns are {listing(named, most=20)}."
