"""What a workbook's reader doesn't tell: a sheet's extent before it is loaded, its hidden rows,
and its formulas that were never calculated."""

import html
import io
import posixpath
import re
import struct
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from reportgen.sources import xls_formulas

Merges = list[tuple[tuple[int, int], tuple[int, int]]]  # the top left and bottom right cells

_READ_BYTES = 4_000_000
_BYTES_PER_CELL = 10  # at the least, in any format


@dataclass
class SheetFacts:
    """Rows and columns count from 0."""

    rows: int = 0  # up to the farthest value
    columns: int = 0
    most_filled: int = 0  # no more cells than this have a value
    hidden_rows: set[int] = field(default_factory=set)
    merges: Merges = field(default_factory=list)  # only where the reader lists none
    uncalculated: dict[int, list[int]] = field(default_factory=dict)  # per column, the rows


def column_letters(column: int) -> str:
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _attribute(tag: bytes, name: str) -> str:
    found = re.search(rb"""\s(?:\w+:)?%s=(?:"([^"]*)"|'([^']*)')""" % name.encode(), tag)
    return html.unescape((found[1] or found[2] or b"").decode()) if found else ""


def _whole_rows(stream: IO[bytes], closing: bytes) -> Iterator[bytes]:
    rest = b""
    while more := stream.read(_READ_BYTES):
        text, end, rest = (rest + more).rpartition(closing)
        yield text + end
    yield rest


def sheet_facts(path: Path) -> "dict[str, SheetFacts]":
    """By the sheet's name."""
    if not zipfile.is_zipfile(path):
        return _of_xls(path)
    with zipfile.ZipFile(path) as archive:
        names = set(archive.namelist())
        if "content.xml" in names:
            with archive.open("content.xml") as content:
                return _of_ods(content)
        if {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= names:
            book = archive.read("xl/workbook.xml")
            parts = _parts(archive, "xl/_rels/workbook.xml.rels")
            on_load = re.search(rb'fullCalcOnLoad="(1|true)"', book) is not None
            return {
                _attribute(tag, "name"): _of_xlsx(archive, part, on_load)
                for tag in re.findall(rb"<(?:\w+:)?sheet\s[^<]*", book)
                if (part := parts.get(_attribute(tag, "id")))
            }
        if {"xl/workbook.bin", "xl/_rels/workbook.bin.rels"} <= names:
            parts = _parts(archive, "xl/_rels/workbook.bin.rels")
            book = archive.read("xl/workbook.bin")
            on_load = any(
                kind == _CALCULATION_RECORD and len(body) > 24 and body[24] & 1
                for kind, body in _records(book)
            )
            return {
                name: _of_xlsb(archive.read(parts[key]), on_load)
                for key, name in _xlsb_sheets(book)
                if key in parts
            }
    return {}


def _parts(archive: zipfile.ZipFile, listed_in: str) -> dict[str, str]:
    tags = re.findall(rb"<(?:\w+:)?Relationship\s[^<]*", archive.read(listed_in))
    parts = {
        _attribute(tag, "Id"): posixpath.join("/xl", _attribute(tag, "Target"))[1:] for tag in tags
    }
    return {key: part for key, part in parts.items() if part in archive.namelist()}


_VALUE = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)><(?!/)')
_HIDDEN = re.compile(rb'<row r="(\d+)"[^>]* hidden="(?:1|true)"')
_FORMULA = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,9})"([^>]*)><f(?:[^>]*/>|[^>]*>[^<]*</f>)(?:<v>([^<]*))?'
)


def _of_xlsx(archive: zipfile.ZipFile, part: str, calculates_on_load: bool) -> SheetFacts:
    size = archive.getinfo(part).file_size
    facts = SheetFacts(most_filled=size // _BYTES_PER_CELL)
    zeros: dict[int, list[int]] = {}
    has_results: set[int] = set()
    is_measured = False
    with archive.open(part) as stream:
        for text in _whole_rows(stream, b"</row>"):
            stated = re.search(rb'<dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"', text[:4_000])
            # A large sheet's own statement is taken on trust, unless it is mostly empty.
            if stated and _READ_BYTES < size > (_column(stated[1]) + 1) * int(stated[2]):
                facts.columns, facts.rows = _column(stated[1]) + 1, int(stated[2])
                is_measured = True
            if not is_measured and (cells := _VALUE.findall(text)):
                across = max(map(_column, {letters for letters, _ in cells})) + 1
                facts.columns = max(facts.columns, across)
                facts.rows = max(facts.rows, *(int(row) for _, row in cells))
            if b"hidden=" in text:
                facts.hidden_rows.update(int(row) - 1 for row in _HIDDEN.findall(text))
            for letters, row, kind, result in _FORMULA.findall(text) if b"<f" in text else ():
                if not result and b't="str"' not in kind:
                    facts.uncalculated.setdefault(_column(letters), []).append(int(row) - 1)
                elif calculates_on_load and result == b"0":
                    zeros.setdefault(_column(letters), []).append(int(row) - 1)
                elif calculates_on_load:
                    has_results.add(_column(letters))
    # A program that can't calculate stores 0, and asks the spreadsheet to do it on opening.
    for column in zeros.keys() - has_results:
        facts.uncalculated.setdefault(column, []).extend(zeros[column])
    return facts


_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^>]*|/)?>")


def _of_ods(content: IO[bytes]) -> dict[str, SheetFacts]:
    sheets, facts = {}, SheetFacts()
    row = next_row = column = 0
    is_hidden = False
    for text in _whole_rows(content, b"</table:table-row>"):
        for element, tag in _ODS_TAG.findall(text):
            repeats = re.search(rb'-repeated="(\d{1,12})"', tag) if b"-repeated" in tag else None
            count = int(repeats[1]) if repeats else 1
            if element == b"table":
                sheets[_attribute(tag, "name")] = facts = SheetFacts()
                next_row = 0
            elif element == b"table-row":
                row, next_row, column = next_row, next_row + count, 0
                is_hidden = _attribute(tag, "visibility") in ("collapse", "filter")
            else:
                if (
                    rows := _attribute(tag, "number-rows-spanned") if b"-spanned" in tag else ""
                ).isdecimal():
                    facts.merges.append(((row, column), (row + int(rows[:9]) - 1, column)))
                column += count
                if b"value-type=" in tag:
                    facts.rows, facts.columns = next_row, max(facts.columns, column)
                    facts.most_filled += 1
                    if is_hidden:
                        facts.hidden_rows.update(range(row, min(next_row, row + 1_000)))
                elif b"formula=" in tag and tag.endswith(b"/"):
                    facts.uncalculated.setdefault(column - 1, []).append(row)
    return sheets


def _of_xls(path: Path) -> dict[str, SheetFacts]:
    import xlrd

    sheets, blanks = {}, bytes([xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK])
    try:
        with xlrd.open_workbook(
            path, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
        ) as book:
            stream = book.mem[book.base : book.base + book.stream_len]
            for name in book.sheet_names():
                sheet = book.sheet_by_name(name)
                hidden = {row for row, about in sheet.rowinfo_map.items() if about.hidden}
                sheets[name] = facts = SheetFacts(hidden_rows=hidden)
                for row in range(sheet.nrows):
                    kinds = bytes(sheet.row_types(row)).rstrip(blanks)
                    if kinds:
                        facts.rows, facts.columns = row + 1, max(facts.columns, len(kinds))
                        facts.most_filled += len(kinds)
                book.unload_sheet(name)
            for facts, found in zip(
                sheets.values(), xls_formulas.uncalculated(stream), strict=False
            ):
                facts.uncalculated = found
    except Exception:  # xlrd has no one error for damage, which the reader proper then reports
        return sheets
    return sheets


_ROW_RECORD, _LAST_VALUE_RECORD, _SHEET_RECORD = 0, 11, 156
_CALCULATION_RECORD = 157
_RESULT_BYTES = {8: 4, 9: 8, 10: 1, 11: 1}  # formulas of text (its length), numbers, flags, errors


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    """Each starts with its type and size, in seven bits a byte."""
    place = 0

    def number() -> int:
        nonlocal place
        value = shift = 0
        while place < len(data) and shift < 28:
            byte, place = data[place], place + 1
            value, shift = value | (byte & 0x7F) << shift, shift + 7
            if byte < 0x80:
                break
        return value

    while place < len(data):
        kind, size = number(), number()
        yield kind, data[place : place + size]
        place += size


def _xlsb_sheets(book: bytes) -> Iterator[tuple[str, str]]:
    for kind, body in _records(book):
        if kind == _SHEET_RECORD:
            end = 12 + 2 * int.from_bytes(body[8:12], "little")
            yield (
                body[12:end].decode("utf-16-le", "replace"),
                body[end + 4 :].decode("utf-16-le", "replace"),
            )


def _of_xlsb(sheet: bytes, calculates_on_load: bool) -> SheetFacts:
    facts, row = SheetFacts(), 0
    zeros: dict[int, list[int]] = {}
    has_results: set[int] = set()
    for kind, body in _records(sheet):
        if kind == _ROW_RECORD and len(body) >= 12:
            row, flags = struct.unpack_from("<I7xB", body)
            if flags & 0x10:
                facts.hidden_rows.add(row)
        elif 2 <= kind <= _LAST_VALUE_RECORD:
            column = int.from_bytes(body[:4], "little")
            facts.rows, facts.columns = row + 1, max(facts.columns, column + 1)
            facts.most_filled += 1
            if calculates_on_load and kind in _RESULT_BYTES:
                if any(body[8 : 8 + _RESULT_BYTES[kind]]):
                    has_results.add(column)
                else:
                    zeros.setdefault(column, []).append(row)
    facts.uncalculated = {column: zeros[column] for column in zeros.keys() - has_results}
    return facts
