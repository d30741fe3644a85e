"""Cells that stop the run, and what to do about them."""

import re
from collections.abc import Mapping, Sequence

from reportgen.errors import DataError, listing, quoted
from reportgen.reading.kinds import UNITS_ADVICE
from reportgen.reading.parsing import Parsed
from reportgen.reading.readings import Reading
from reportgen.sources.grid import folded


def refuse_strays(pieces: Sequence[Parsed], file: str, readings: Mapping[str, Reading]) -> None:
    problems, summaries = [], []
    for name, reading in readings.items():
        before, count, shown, cells = 0, 0, [], []
        for parsed in pieces:
            if strays := parsed.strays.get(name):
                count += len(strays.places)
                cells += strays.cells
                for index, cell in enumerate(strays.cells):
                    line = f" (line {strays.lines[index]})" if strays.lines else ""
                    shown.append(f"{quoted(cell)} in row {before + strays.places[index] + 1}{line}")
            before += parsed.rows
        if count:
            mark = f' with "{reading.decimal}" for decimals' if reading.decimal == "," else ""
            read_as = f"{file}: {name} is read as {reading.kind}s{mark}"
            advice = _advice(name, reading, cells, _is_row_of_words(pieces, name))
            problems.append(f"{read_as}, but has {listing(shown, count, most=5)}. {advice}")
            summaries.append(f"{read_as}, but has other cells ({count:,}).")
    if problems:
        raise DataError("\n".join(problems[:20]), summary="\n".join(summaries[:20]))


def _is_row_of_words(pieces: Sequence[Parsed], name: str) -> bool:
    """Whether the column's first stray has different words beside it in every column of numbers."""
    parsed = next(parsed for parsed in pieces if name in parsed.strays)
    place = parsed.strays[name].places[0]
    words = {
        strays.cells[0]
        for strays in parsed.strays.values()
        if strays.places[0] == place and not re.match(r"\W*[0-9]", strays.cells[0])
    }
    return len(words) >= max(len(parsed.sums), 2)


def _advice(name: str, reading: Reading, cells: Sequence[str], is_row_of_words: bool) -> str:
    if is_row_of_words or folded(cells[0]) == folded(name):
        return (
            "If a second table starts there, choose one with data.last_line or data.header_line. "
            "If such lines are comments, give their mark in data.comment."
        )
    if reading.kind == "date" and all(re.fullmatch(r"-?[0-9]{1,5}(\.[0-9]+)?", c) for c in cells):
        return (
            "Spreadsheets count days from 1900, Stata and SAS from 1960, and others from 1970. "
            f"Export it as dates, or set columns.{name}.type: number."
        )
    is_attached = any(re.fullmatch(r"([-0-9.,]*[0-9]|:) ?[^0-9]{1,5}", cell) for cell in cells)
    return (
        "Correct the data, list what means 'no value' in data.missing, or set "
        f"columns.{name}.type if it is of another type."
    ) + (f" Some cells have text after a number. {UNITS_ADVICE}" if is_attached else "")


def refuse_mixed_units(pieces: Sequence[Parsed], file: str) -> None:
    shown: dict[str, dict[str, str]] = {}
    for parsed in pieces:
        for name, units in parsed.units.items():
            shown[name] = units | shown.get(name, {})
    for name, units in shown.items():
        signs = [cell for sign, cell in units.items() if sign or "%" in units]
        if len(signs) > 1:
            raise DataError(
                f"{file}: {name} mixes units: {listing(list(map(quoted, signs)))}. "
                "Write all its cells in one unit.",
                f"{file}: {name} mixes units.",
            )
