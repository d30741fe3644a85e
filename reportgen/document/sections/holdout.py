"""The held-out rows, and how well they were predicted."""

from reportgen.document.blocks import (
    Heading,
    PageBlocks,
    Paragraph,
)
from reportgen.document.sections.prediction_tables import (
    SHORT_TABLE_ROWS,
    exceptions_table,
    first_of,
    rows_table,
)
from reportgen.document.sections.scores import score_blocks
from reportgen.document.sentences.outlook import (
    holdout_sentence,
    is_mended_miss_told,
    mended_miss_sentence,
)
from reportgen.document.wording import Wording
from reportgen.results.predictions import Holdout


def holdout_blocks(w: Wording, holdout: Holdout) -> PageBlocks:
    """These are rows of the data, so only a report that carries its data lists or names them."""
    t, key, with_rows = w.t, "predictions.holdout", w.options.attach_data
    intro = t(f"{key}.intro", rows=t.rows(holdout.rows))
    yield Heading(t(f"{key}.title"))
    gap = None if w.conclusions.brief.tells_holdout else holdout_sentence(w)
    yield Paragraph(t.sentences(intro, gap, None if with_rows else t(f"{key}.unlisted")), "", True)
    if holdout.score:
        yield from score_blocks(w, "holdout", holdout.predictions, named=with_rows)
    yield None if is_mended_miss_told(w) else Paragraph(mended_miss_sentence(w))
    if with_rows:
        yield exceptions_table(w, "holdout", holdout)
        table = rows_table(
            w, "holdout", t(f"{key}.caption"), holdout.predictions[:SHORT_TABLE_ROWS]
        )
        yield first_of(w, table, holdout.rows)
