"""One small table, and ways to dress it up."""

import numpy as np
import openpyxl
import pandas as pd
from helpers import close, estimates, excluded, results

X = np.arange(30) * 7 % 31 + 10
Y = 2 * X + np.arange(30) % 4 + 0.5
LINE = np.polyfit(X, Y, 1)[::-1].tolist()
HEADER = ["name", "x", "y"]
ROWS = [[f"s{i}", x, y] for i, (x, y) in enumerate(zip(X.tolist(), Y.tolist(), strict=True))]


def csv(rows):
    return "".join(",".join("" if c is None else str(c) for c in row) + "\n" for row in rows)


def stored(rows, kind, folder):
    """`rows`, the header first, as the data of a run."""
    path = folder / f"data.{kind}"
    if kind == "csv":
        path.write_text(csv(rows), encoding="utf-8")
    elif kind == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(path)
    else:
        frame = pd.DataFrame(rows[1:], columns=rows[0])
        if kind == "frame":
            return frame
        frame.to_parquet(path)
    return path


def assert_line(data, totals=0, **config):
    found = results(data, "y ~ x", **config)
    assert estimates(found["models"]["m1"]) == close(LINE)
    assert excluded(found).get("totals_row", 0) == totals
    return found
