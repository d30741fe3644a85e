"""Stopping a run whose data is short, full of gaps, or stale."""

from datetime import UTC, datetime, timedelta
from functools import partial

import numpy as np

from reportgen.blocks.block import Block
from reportgen.errors import DataError, quoted
from reportgen.provenance import now
from reportgen.reading.binding import Binding
from reportgen.reading.dates import date_text
from reportgen.rows.selection import Selection, explain_exclusions

_LOSSES = ("exclude", "missing", "zero_weight")  # `where` and `holdout` choose rows; they lose none


def _newest(block: Block, time: str) -> float:
    return float(np.nanmax(block[time], initial=-np.inf))


def check_expectations(binding: Binding, selection: Selection) -> None:
    expect, data, problems = binding.config.expect, selection.data, []
    causes = explain_exclusions(selection.ledger)
    if expect.min_rows and selection.rows_used < expect.min_rows:
        problems.append(
            f"only {selection.rows_used:,} rows can be used, but expect.min_rows "
            f"is {expect.min_rows:,}. {causes}"
        )
    lost = sum(
        rows.count for reason, rows in selection.ledger.excluded.items() if reason in _LOSSES
    )
    share = lost / (lost + selection.rows_used)
    if expect.max_excluded is not None and share > expect.max_excluded:
        problems.append(
            f"{share:.1%} of the rows are excluded, but expect.max_excluded "
            f"is {100 * expect.max_excluded:g}%. {causes}"
        )
    if expect.fresh_within:
        time = binding.roles["order_by"]
        if data.vocabulary.kinds[time] != "date":
            raise binding.config_file.refuse(
                ("expect", "fresh_within"),
                f"it needs dates, but {time} has none. Set columns.{time}.type: "
                "date, or remove it.",
            )
        held = data.held_out.map(partial(_newest, time=time)) if data.held_out else ()
        newest = max([data.profile.extents[time].greatest, *held])
        age = (now() - datetime(1970, 1, 1, tzinfo=UTC)) / timedelta(days=1) - newest
        # A date without a time stands for its whole day.
        if age - newest.is_integer() > expect.fresh_within:
            problems.append(
                f"the newest date in {quoted(time)} is {date_text(newest)}, {age:,.0f} days ago, "
                f"but expect.fresh_within is {expect.fresh_within:g} days."
            )
    if problems:
        raise DataError.quoting_no_row(
            "\n".join(
                f"{data.name}: {problem.strip()} Check the data's source." for problem in problems
            )
        )
