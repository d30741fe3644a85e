"""Rows to predict, read as the fitted rows were."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.blocks.local import in_order
from reportgen.errors import quoted
from reportgen.formulas.formula import Formula
from reportgen.reading.binding import ROW_NAMES, Binding, HeaderIndex, locate
from reportgen.reading.intake import Coverage, readings_for, recoded, with_decimals
from reportgen.reading.parsing import Parsed, Parser
from reportgen.reading.readings import Ambiguous, Reading
from reportgen.reading.vocabulary import Vocabulary, recoding, spellings
from reportgen.results.analysis import Group
from reportgen.results.data import Layout
from reportgen.settings.data import Data
from reportgen.sources.inline import InlineRows
from reportgen.sources.opening import open_tables
from reportgen.sources.source import Request, Scan, Source
from reportgen.workers import cores


@dataclass(frozen=True)
class NewRows:
    block: Block
    vocabulary: Vocabulary  # the fitted rows' labels, then any new ones
    unreadable: Mapping[str, Array]  # per column, the places of cells that aren't of its type

    def part(self, start: int, end: int) -> "NewRows":
        inside = {
            name: at[(at >= start) & (at < end)] - start for name, at in self.unreadable.items()
        }
        return NewRows(self.block.take(slice(start, end)), self.vocabulary, inside)


def tables_to_predict(binding: Binding, wanted: Sequence[str]) -> list[Source]:
    given = binding.config.predict or []
    if not isinstance(given, str):
        return [InlineRows("predict", given, binding.predictors)]
    # The file may be saved in another way than the data was.
    return open_tables(Data(path=given), binding.config_file.folder, wanted)


class NewRowReader:
    def __init__(
        self,
        binding: Binding,
        vocabulary: Vocabulary,
        layout: Layout,
        formula: Formula,
        group: Group | None,
    ) -> None:
        """With a `group`, rows that name another group are left to that one."""
        self._binding, self._vocabulary, self._group = binding, vocabulary, group
        self._tables = tables_to_predict(binding, formula.predictors)
        header = HeaderIndex(self._tables[0].header)
        optional = [
            *formula.response.columns,
            *binding.predictors,
            *(binding.roles.get(role) for role in ("weights", "by", "panel", "order_by")),
        ]
        present = [name for name in optional if name and header.places(name)]
        self.columns = list(dict.fromkeys([*formula.predictors, *present]))
        ids = (binding.roles.get("id"), *ROW_NAMES)
        self._id = next((name for name in ids if name and header.places(name)), None)
        names = [*self.columns, *filter(None, [self._id])]
        self._requests = [Request(locate(names, table), binding.numbers) for table in self._tables]
        self._readings = self._choose_readings(layout)
        self._scans: list[Scan] = []

    def _choose_readings(self, layout: Layout) -> dict[str, Reading]:
        kinds = {name: self._vocabulary.kinds[name] for name in self.columns}
        if self._tables[0].layout.format == "config":
            order = self._binding.config.data.date_format or layout.date_order
            return {name: Reading(kind, ".", order) for name, kind in kinds.items()}
        # A cell that doesn't fit only loses its own prediction, so there is no second attempt:
        # the first rows decide only if they show every column's decimal mark or date order.
        with suppress(Ambiguous):
            readings = readings_for(
                self._tables, self._requests, self._binding, Coverage.FIRST_ROWS, kinds
            )
            shown = (r.kind == "category" or r.decimal or r.date_order for r in readings.values())
            if all(shown) and all(
                r.decimal != "." or layout.decimal != "," for r in readings.values()
            ):
                return readings
        return readings_for(
            self._tables, self._requests, self._binding, Coverage.ALL_ROWS, kinds, layout
        )

    @property
    def source(self) -> tuple[str | None, str | None]:
        """The first file's name and hash, once it has been read."""
        receipt = self._scans[0].receipt()
        return receipt.sha256 and receipt.name, receipt.sha256

    def __iter__(self) -> Iterator[NewRows]:
        binding, before = self._binding, 0
        parser = Parser(self._readings, self._id, tuple(binding.config.data.missing or ()))
        self._scans = [
            Scan(table, with_decimals(request, self._readings, self._id))
            for table, request in zip(self._tables, self._requests, strict=True)
        ]
        for scan in self._scans:
            for block, parsed in in_order(parser, scan.pieces(), min(cores(), 2)):
                if self._tables[0].layout.format == "config":
                    self._refuse_strays(parsed)
                yield self._own(self._coded(replace(block, rows=block.rows + before), parsed))
                before += len(block)

    def _own(self, rows: NewRows) -> NewRows:
        if self._group is None or self._group.column not in self.columns:
            return rows
        name, block = self._group.column, rows.block
        keep = block.missing(name) | (block[name] == rows.vocabulary.value(name, self._group.value))
        places = np.cumsum(keep) - 1
        unreadable = {column: places[at[keep[at]]] for column, at in rows.unreadable.items()}
        return NewRows(block.take(keep), rows.vocabulary, unreadable)

    def _refuse_strays(self, parsed: Parsed) -> None:
        for name, strays in parsed.strays.items():
            kind = self._readings[name].kind
            example = "2024-03-01" if kind == "date" else "1200.5"
            problem = f"{quoted(strays.cells[0])} is not a plain {kind}. Write it as {example}."
            self._binding.config_file.complain(("predict", int(strays.places[0]), name), problem)
        self._binding.config_file.raise_problems()

    def _coded(self, block: Block, parsed: Parsed) -> NewRows:
        labels, lookups = dict(self._vocabulary.labels), {}
        for name, found in parsed.labels.items():
            spelling = spellings(found, self._binding.setting(name).levels)
            labels[name] = list(dict.fromkeys([*labels[name], *spelling.values()]))
            lookups[name] = recoding(
                found, spelling, {label: i for i, label in enumerate(labels[name])}
            )
        unreadable = {name: strays.places for name, strays in parsed.strays.items()}
        return NewRows(
            recoded(block, lookups), replace(self._vocabulary, labels=labels), unreadable
        )
