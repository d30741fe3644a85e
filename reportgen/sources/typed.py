"""What sources with typed columns share."""

from collections.abc import Iterable, Iterator

import pyarrow as pa

from reportgen.sources.grid import TAIL_ROWS, is_total
from reportgen.sources.source import Cells, Receipt, cell_text


def _is_text(values: pa.Array) -> bool:
    return bool(
        values.type in (pa.string(), pa.large_string()) or pa.types.is_dictionary(values.type)
    )


def without_total(batches: Iterable[Cells], receipt: Receipt) -> Iterator[Cells]:
    """The batches, less a last row that is labelled as a total."""
    last = None
    for batch in batches:
        if last is None or len(batch):
            if last is not None:
                yield last
            last = batch
    assert last is not None
    texts = [
        values[-TAIL_ROWS:].to_pylist() for values in last.columns.values() if _is_text(values)
    ]
    rows = [[cell_text(cell) for cell in row] for row in zip(*texts, strict=True)]
    if rows and is_total(rows[-1], rows[:-1]):
        receipt.totals_rows += 1
        last = Cells({name: values[:-1] for name, values in last.columns.items()})
    yield last
