"""CSV files: the predictions, and the rows as read."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from reportgen.arrays import Array
from reportgen.blocks.block import Block
from reportgen.errors import OutputError
from reportgen.formulas.evaluation import local_time
from reportgen.inference.prediction import Predicted
from reportgen.reading.binding import Binding
from reportgen.reading.cells import as_text
from reportgen.reading.dates import date_text, zoned_text
from reportgen.reading.intake import Intake
from reportgen.reading.new_rows import NewRows
from reportgen.reading.vocabulary import Vocabulary
from reportgen.sources.arrow import from_numbers, from_texts
from reportgen.sources.clean import guarded


def _texts(labels: Sequence[str], codes: Array) -> pa.Array:
    """Code -1 is a blank."""
    return from_texts([*map(guarded, labels), ""]).take(
        from_numbers(np.where(codes < 0, len(labels), codes))
    )


def _column(block: Block, name: str, vocabulary: Vocabulary) -> pa.Array:
    kind = vocabulary.kinds[name]
    if kind == "number":
        return from_numbers(block[name])
    if local_time(name) in block.columns:
        minutes = np.round((block[local_time(name)] - block[name]) * 1_440)
        times = zip(block[name].tolist(), minutes.tolist(), strict=True)
        return from_texts(
            [zoned_text(day, int(ahead)) if day == day else "" for day, ahead in times]
        )
    distinct, codes = np.unique(block[name], return_inverse=True)
    blank = np.isnan(distinct) if kind == "date" else distinct < 0
    spell = (
        (lambda day: date_text(day, exact=True))
        if kind == "date"
        else vocabulary.labels[name].__getitem__
    )
    return _texts(
        ["" if gap else spell(value) for value, gap in zip(distinct.tolist(), blank, strict=True)],
        codes,
    )


class CsvFile:
    """Written to a nameless temporary file, and copied into place with the other outputs."""

    def __init__(self) -> None:
        self.file: IO[bytes] | None = None

    def write(self, columns: Sequence[tuple[str, pa.Array]]) -> None:
        table = pa.Table.from_arrays(
            [values for _, values in columns], [guarded(name) for name, _ in columns]
        )
        buffer = pa.BufferOutputStream()
        arrow_csv.write_csv(table, buffer, arrow_csv.WriteOptions(include_header=self.file is None))
        try:
            if self.file is None:
                self.file = tempfile.TemporaryFile()  # noqa: SIM115
                self.file.write("\ufeff".encode())  # without it, Excel misreads UTF-8
            self.file.write(buffer.getvalue())
            self.file.flush()
        except OSError as error:
            raise OutputError(
                f"A CSV file needs room in the temporary folder ({error.strerror})."
            ) from None


class PredictionsFile(CsvFile):
    def __call__(self, rows: NewRows, predicted: Predicted) -> None:
        block, values = rows.block, dict(predicted.values)
        if "recorded" in values:
            values["error"] = values["recorded"] - values["fit"]
            values["outside"] = np.where(np.isnan(predicted.beyond), np.nan, predicted.beyond > 0)
        ids = (
            from_numbers(block.rows)
            if block.ids is None
            else _texts(block.names(), np.arange(len(block)))
        )
        outputs = [(name, from_numbers(column)) for name, column in values.items()]
        taken = {"id", "flags", *values}
        inputs = [
            (f"input_{name}" if name in taken else name, _column(block, name, rows.vocabulary))
            for name in block.columns
            if name in rows.vocabulary.kinds
        ]
        taken |= {name for name, _ in inputs}
        inputs += [
            (f"input_{name}" if name in taken else name, _as_it_came(values))
            for name, values in rows.others.items()
        ]
        self.write([("id", ids), *inputs, *outputs, ("flags", _flags(predicted.flags, len(block)))])


def _as_it_came(values: pa.Array) -> pa.Array:
    coded = as_text(values).fill_null(from_texts([""])[0]).dictionary_encode()
    return from_texts(list(map(guarded, coded.dictionary.to_pylist()))).take(coded.indices)


def _flags(flags: Mapping[tuple[str, str | None], Array], rows: int) -> pa.Array:
    text = _texts([], np.full(rows, -1))
    for (flag, column), found in flags.items():
        entry = _texts([f"{flag} ({column}); " if column else f"{flag}; "], np.where(found, 0, -1))
        text = pc.binary_join_element_wise(text, entry, from_texts([""])[0])
    return pc.utf8_rtrim(text, "; ")


def clean_data(binding: Binding, intake: Intake) -> IO[bytes]:
    """Every row as it was read, before any filter. The first, unnamed column numbers the rows."""
    out, id_name = CsvFile(), binding.roles.get("id")

    def columns(block: Block) -> list[tuple[str, pa.Array]]:
        found = {name: _column(block, name, intake.vocabulary) for name in binding.typed}
        if id_name and id_name not in found and block.ids is not None:
            found[id_name] = _texts(
                [name.decode() for name in block.ids.tolist()], np.arange(len(block))
            )
        return [
            ("", from_numbers(block.rows)),
            *sorted(found.items(), key=lambda entry: binding.places[entry[0]]),
        ]

    for found in intake.blocks.map(replace):
        out.write(columns(found))
    assert out.file is not None
    return out.file
