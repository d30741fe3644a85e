"""Rows to predict, read as the fitted rows were."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import pyarrow as pa

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.blocks.local import in_order
from reportgen.errors import quoted
from reportgen.formulas.formula import Formula
from reportgen.reading.binding import ROW_NAMES, Binding
from reportgen.reading.header import HeaderIndex, locate
from reportgen.reading.intake import recoded
from reportgen.reading.kinds import Ambiguous
from reportgen.reading.parsing import Parsed, Parser
from reportgen.reading.readings import Precedent, Reading
from reportgen.reading.surveying import Coverage, readings_for, with_decimals
from reportgen.reading.totals import TotalsJudge
from reportgen.reading.uses import is_grouping, is_in_factor
from reportgen.reading.vocabulary import Vocabulary, label_codes, recoding, spellings
from reportgen.results.analysis import Group
from reportgen.results.data import Layout
from reportgen.settings.data import Data
from reportgen.sources.arrow import from_mask
from reportgen.sources.files import unchanged
from reportgen.sources.inline import InlineRows
from reportgen.sources.opening import open_tables
from reportgen.sources.source import Piece, Request, Scan, Source
from reportgen.sources.text_files import UnsureEncoding
from reportgen.workers import cores


@dataclass(frozen=True)
class NewRows:
    block: Block
    vocabulary: Vocabulary  # the fitted rows' labels, then any new ones
    unreadable: Mapping[str, Array]  # per column, the places of cells that aren't of its type
    others: Mapping[str, pa.Array] = field(default_factory=dict)  # unused columns, as they came

    def part(self, start: int, end: int) -> "NewRows":
        inside = {
            name: at[(at >= start) & (at < end)] - start for name, at in self.unreadable.items()
        }
        others = {name: values[start:end] for name, values in self.others.items()}
        return NewRows(self.block.take(slice(start, end)), self.vocabulary, inside, others)


def tables_to_predict(
    binding: Binding, wanted: Sequence[str], encoding: str | None = None
) -> list[Source]:
    given = binding.config.predict or []
    if not isinstance(given, str):
        return [InlineRows("predict", given, binding.sources(binding.predictors))]
    # The file may be saved in another way than the data was.
    data, folder = binding.config.data, binding.config_file.folder
    options = Data(path=given, comment=data.comment, missing=data.missing, totals=data.totals)
    with suppress(UnsureEncoding):
        tables = open_tables(options, folder, wanted)
        if not any(table.is_encoding_unsure for table in tables):
            return tables
    legacy = encoding if encoding and not encoding.startswith("utf") else None
    return open_tables(
        options.model_copy(update={"encoding": data.encoding or legacy}), folder, wanted
    )


class NewRowReader:
    def __init__(
        self,
        binding: Binding,
        vocabulary: Vocabulary,
        layout: Layout,
        formula: Formula,
        group: Group | None,
        completed: Callable[[Block], Block],
    ) -> None:
        """With a `group`, rows that name another group are left to that one. `completed` fills
        and derives columns, since the group's may be one of those."""
        self._completed = completed
        self._binding, self._vocabulary, self._group = binding, vocabulary, group
        required = binding.inputs(formula)
        self._tables = tables_to_predict(binding, required, layout.encoding)
        header = HeaderIndex(self._tables[0].header)
        optional = [
            *formula.response.columns,
            *binding.predictors,
            *binding.scenario_columns,
            *(name for other in binding.formulas.values() for name in other.inputs),
            *map(binding.roles.get, ("weights", "frequency", "by", "panel", "order_by")),
        ]
        present = [name for name in binding.sources(filter(None, optional)) if header.places(name)]
        self.columns = list(dict.fromkeys([*required, *present]))
        ids = (binding.roles.get("id"), *ROW_NAMES)
        self._id = next((name for name in ids if name and header.places(name)), None)
        names = [*self.columns, *filter(None, [self._id])]
        numbers = frozenset(name for name, kind in vocabulary.kinds.items() if kind == "number")
        self._requests = [Request(locate(names, table), numbers, numbers) for table in self._tables]
        self._readings = self._choose_readings(layout)
        self._scans: list[Scan] = []

    def _choose_readings(self, layout: Layout) -> dict[str, Reading]:
        if self._tables[0].layout.format == "config":
            return {name: self._typed_in_config(name, layout) for name in self.columns}
        survey = partial(readings_for, self._tables, self._requests, self.columns, self._binding)
        precedent = Precedent(self._vocabulary, layout)
        with suppress(Ambiguous):
            return survey(Coverage.FIRST_ROWS, precedent)
        return survey(Coverage.ALL_ROWS, precedent)

    def _typed_in_config(self, name: str, layout: Layout) -> Reading:
        is_level = is_in_factor(name, self._binding) or is_grouping(name, self._binding)
        return Reading(
            self._vocabulary.kinds[name],
            decimal=".",
            date_order=self._binding.config.data.date_format or layout.date_order,
            zoned=name in self._vocabulary.zoned,
            becomes_single=is_level and name in self._vocabulary.single_precision,
        )

    @property
    def source(self) -> tuple[str | None, str | None]:
        """The first file's name and hash, once it has been read."""
        receipt = self._scans[0].receipt()
        return receipt.sha256 and receipt.name, receipt.sha256

    def __iter__(self) -> Iterator[NewRows]:
        binding, before = self._binding, 0
        parser = Parser(self._readings, self._id, binding.config.data)
        self._scans = [
            Scan(table, self._with_others(with_decimals(request, self._readings, self._id), table))
            for table, request in zip(self._tables, self._requests, strict=True)
        ]
        with unchanged([table.stamp for table in self._tables]):
            for scan in self._scans:
                for block, parsed in self._without_totals(parser, scan):
                    if self._tables[0].layout.format == "config":
                        self._refuse_strays(parsed)
                    yield self._own(self._coded(replace(block, rows=block.rows + before), parsed))
                    before += len(block)

    def _with_others(self, request: Request, table: Source) -> Request:
        """The columns that all the files have once are carried over to the predictions."""
        others = {
            name: place
            for place, name in enumerate(table.header)
            if name and name not in request.places and place not in request.places.values()
            if all(own.header.count(name) == 1 for own in self._tables)
            if not any(own.unreadable(own.header.index(name)) for own in self._tables)
        }
        return replace(request, places={**request.places, **others})

    def _without_totals(self, parser: Parser, scan: Scan) -> Iterator[tuple[Block, Parsed]]:
        """These rows are read once, so each piece is judged alone. A row in doubt is predicted
        only if the fitted rows have its label as a level."""
        levels = self._vocabulary.labels.values()

        def parse(piece: Piece) -> tuple[Block, Parsed]:
            block, parsed = parser(cells := piece.read())
            sure, doubts = TotalsJudge("", [parsed], self._binding).labels()
            unknown = (
                entry
                for labels, _ in doubts
                for entry in labels
                if not any(entry[1] in found for found in levels)
            )
            totals = sure.union(unknown)
            return replace(parser, totals=totals)(cells) if totals else (block, parsed)

        return in_order(parse, scan.pieces(), min(cores(), 2))

    def _own(self, rows: NewRows) -> NewRows:
        if self._group is None or self._group.column not in (whole := self._completed(rows.block)):
            return rows
        name, block = self._group.column, rows.block
        keep = whole.missing(name) | (whole[name] == rows.vocabulary.value(name, self._group.value))
        places = np.cumsum(keep) - 1
        unreadable = {column: places[at[keep[at]]] for column, at in rows.unreadable.items()}
        others = {name: values.filter(from_mask(keep)) for name, values in rows.others.items()}
        return NewRows(block.take(keep), rows.vocabulary, unreadable, others)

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
            for label in spelling.keys() - labels[name] if name in self._vocabulary.numbers else ():
                if (code := self._vocabulary.value(name, label)) is not None:
                    spelling[label] = labels[name][int(code)]  # it was given by its code
            labels[name] = list(dict.fromkeys([*labels[name], *spelling.values()]))
            codes = {label: code for code, label in enumerate(labels[name])}
            lookups[name] = recoding(found, label_codes(spelling, codes))
        unreadable = {name: strays.places for name, strays in parsed.strays.items()}
        self._vocabulary = replace(self._vocabulary, labels=labels)
        return NewRows(recoded(block, lookups), self._vocabulary, unreadable, parsed.untyped)
