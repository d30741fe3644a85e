"""Awkward shapes of job. Each writes its data at a given scale, and returns its config."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv
import xlsxwriter

PEERS = Path(__file__).parent / "peers"


def plane(count):
    return "y ~ " + " + ".join(f"x{j}" for j in range(1, count + 1))


THREE = {"five": plane(5), "twenty": plane(20), "regions": plane(20) + " + region"}


def standard(path, rows, width=20):
    if not path.exists():
        subprocess.run(
            [sys.executable, PEERS / "make_table.py", path, str(rows), str(width)], check=True
        )
    return str(path)


def _changed(folder, name, rows, change, width=20, **options):
    path = folder / f"{name}-{rows}.csv"
    if not path.exists():
        table = pyarrow.csv.read_csv(
            standard(folder / f"{rows}x{width}.csv", rows, width)
        ).to_pandas()
        table = change(table, np.random.default_rng(1))
        pyarrow.csv.write_csv(
            pa.Table.from_pandas(table), path, pyarrow.csv.WriteOptions(**options)
        )
    return str(path)


def stores(folder, count):
    """A report for each of so many groups of 200 rows."""

    def change(table, _):
        return table.assign(store=np.arange(len(table)) % count)

    data = _changed(folder, "stores", 200 * count, change, 3)
    return {"data": data, "by": "store", "models": {"one": plane(1), "three": plane(3)}}


def _rows(scale, rows=1_000_000):
    return int(rows * scale)


def many_predictors(folder, scale):
    rows = _rows(scale, 100_000)
    return {"data": standard(folder / f"{rows}x300.csv", rows, 300), "models": {"all": plane(300)}}


def many_levels(folder, scale):
    def change(table, rng):
        store = rng.integers(500, size=len(table))
        return table.assign(store=[f"s{n:03d}" for n in store], y=table.y + store % 37)

    data = _changed(folder, "levels", _rows(scale, 200_000), change, 5)
    return {"data": data, "models": {"stores": plane(5) + " + store"}}


def many_candidates(folder, scale):
    rows = _rows(scale)
    models = {f"m{k}": plane(k) for k in range(1, 21)}
    models |= {f"r{k}": plane(k) + " + region" for k in range(11, 21)}
    return {"data": standard(folder / f"{rows}x20.csv", rows), "models": models}


def unused_columns(folder, scale):
    rows = _rows(scale, 20_000)
    return {"data": standard(folder / f"{rows}x2005.csv", rows, 2005), "models": {"five": plane(5)}}


def failed_check(folder, scale):
    data = _changed(
        folder,
        "curved",
        _rows(scale),
        lambda t, _: t.assign(y=(t.y + 0.1 * (t.x1 - 50) ** 2).round(3)),
    )
    return {"data": data, "models": THREE}


def _keyed(folder, scale):
    def change(table, rng):
        return table.assign(
            t=rng.permutation(len(table)), firm=rng.integers(len(table) // 20, size=len(table))
        )

    return _changed(folder, "keyed", _rows(scale), change)


def shuffled_order(folder, scale):
    return {"data": _keyed(folder, scale), "models": THREE, "order_by": "t"}


def clustered_errors(folder, scale):
    return {"data": _keyed(folder, scale), "models": THREE, "errors": {"cluster": "firm"}}


def decimal_commas(folder, scale):
    rows = _rows(scale)
    path = folder / f"commas-{rows}.csv"
    plain = Path(standard(folder / f"{rows}x20.csv", rows))
    path.write_bytes(plain.read_bytes().translate(bytes.maketrans(b",.", b";,")))
    return {"data": str(path), "models": THREE}


def rows_to_predict(folder, scale):
    data = standard(folder / f"{_rows(scale)}x20.csv", _rows(scale))
    return {"data": data, "models": THREE, "predict": data}


def workbook(folder, scale):
    rows = _rows(scale, 200_000)
    path = folder / f"book-{rows}.xlsx"
    if not path.exists():
        table = pd.read_csv(standard(folder / f"{rows}x20.csv", rows))
        with xlsxwriter.Workbook(path, {"constant_memory": True}) as book:
            sheet = book.add_worksheet()
            for place, row in enumerate([table.columns, *table.itertuples(index=False)]):
                sheet.write_row(place, 0, row)
    return {"data": str(path), "models": THREE}


def postgresql(folder, scale):
    """Needs REPORTGEN_TEST_POSTGRES, the URL of a database in which to make a table."""
    import psycopg

    rows = _rows(scale)
    columns = ", ".join(f"{name} float8" for name in ["y", *(f"x{j}" for j in range(1, 21))])
    with psycopg.connect(os.environ["REPORTGEN_TEST_POSTGRES"]) as connection:
        connection.execute(
            f"drop table if exists benchmark; create table benchmark ({columns}, region text)"
        )
        with connection.cursor().copy("copy benchmark from stdin (format csv, header)") as copy:
            copy.write(Path(standard(folder / f"{rows}x20.csv", rows)).read_bytes())
    return {
        "data": {"url": "${REPORTGEN_TEST_POSTGRES}", "query": "select * from benchmark"},
        "models": THREE,
    }


SHAPES = {
    "100,000 x 300 predictors": many_predictors,
    "200,000 rows, a 500-level category": many_levels,
    "1,000,000 rows, 30 candidates": many_candidates,
    "20,000 rows, 2,000 unused columns": unused_columns,
    "1,000,000 rows, a failed check": failed_check,
    "1,000,000 rows, a shuffled order_by": shuffled_order,
    "1,000,000 rows, 50,000 clusters": clustered_errors,
    "1,000,000 rows, decimal commas": decimal_commas,
    "1,000,000 rows, and as many to predict": rows_to_predict,
    "a workbook of 200,000 rows": workbook,
    "1,000,000 rows from PostgreSQL": postgresql,
}
