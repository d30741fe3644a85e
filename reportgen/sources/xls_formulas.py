"""The formulas of an .xls file that were never calculated, which neither reader tells."""

import struct
from collections.abc import Iterator

_FORMULA, _SHEET, _START, _END = 0x06, 0x85, 0x809, 0x0A
_CALCULATE_ON_LOAD = 2
_EMPTY_LITERAL = b"\x17\x00"
_SHARED = b"\x01"  # its expression stands in another record


def _records(stream: bytes, place: int) -> Iterator[tuple[int, bytes]]:
    """The formulas and sheet entries of the part that starts here. A chart is a part within it."""
    depth = 0
    while place + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, place)
        place += 4 + size
        if kind in (_FORMULA, _SHEET):
            yield kind, stream[place - size : place]
        elif kind in (_START, _END) and not (depth := depth + (1 if kind == _START else -1)):
            return


def uncalculated(stream: bytes) -> list[dict[int, list[int]]]:
    """For each worksheet and column, the rows. A program that can't calculate stores empty text,
    or 0 and a request to calculate. Both are real results too, so one other result clears all."""
    sheets = []
    for kind, entry in _records(stream, 0):
        if kind != _SHEET or entry[5]:
            continue
        found: dict[int, list[int]] = {}
        for _, formula in _records(stream, int.from_bytes(entry[:4], "little")):
            row, column, result, flags = struct.unpack_from("<HH2x8sH", formula)
            expression = formula[22:]
            is_empty = result[0] == 3 and result[6:] == b"\xff\xff"
            if not (is_empty or (result == bytes(8) and flags & _CALCULATE_ON_LOAD)):
                return []
            if not (is_empty and (_EMPTY_LITERAL in expression or expression[:1] == _SHARED)):
                found.setdefault(column, []).append(row)
        sheets.append(found)
    return sheets
