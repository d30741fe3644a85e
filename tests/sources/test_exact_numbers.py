"""A number in a config meets the same number in the data, however that is stored."""

import json
import sqlite3
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pyreadstat
import pytest
from helpers import estimates, excluded, model, results
from hypothesis import given
from hypothesis import strategies as st
from small_table import X, Y

from reportgen import ConfigError, DataError
from reportgen.reading.cells import as_doubles

PRICES = ["0.1", "19.99", "0.07"] * 10
LONG = [120210458812330100 + i % 3 for i in range(30)]


def table(**columns):
    return pa.table({"x": X, "y": Y, **columns})


@given(st.lists(st.integers(-(10**15), 10**15), min_size=1), st.integers(0, 12))
def test_a_decimal_becomes_the_nearest_double(units, scale):
    values = [Decimal(unit).scaleb(-scale) for unit in units]
    assert as_doubles(pa.array(values, pa.decimal128(30, scale))).to_pylist() == [
        *map(float, values)
    ]


@pytest.mark.parametrize(
    "prices",
    [
        pa.array(PRICES).cast(pa.decimal128(6, 2)),
        np.float32(PRICES),
        np.float32(PRICES).astype(float),
    ],
)
def test_prices_meet_filters_contracts_and_levels(prices):
    data = table(p=prices)
    assert excluded(results(data, "y ~ x", where="p <= 0.1 and p != 0.07")) == {"where": 20}
    assert excluded(results(data, "y ~ x", where="p in (19.99, 0.1)")) == {"where": 10}
    assert excluded(results(data, "y ~ x + p", source={"missing": [19.99]})) == {"missing": 10}
    found = results(
        data,
        "y ~ x + factor(p)",
        columns={"p": {"min": 0.07, "max": 19.99, "reference": 0.1}},
        predict=[{"x": 1, "p": 19.99}],
    )
    fitted = found["models"]["m1"]
    assert estimates(fitted, "term")[2:] == ["factor(p)0.07", "factor(p)19.99"]
    assert found["predictions"][0]["fit"] == pytest.approx(np.dot(estimates(fitted), [1, 1, 0, 1]))


def test_a_missing_code_is_noticed_among_32_bit_floats():
    with pytest.raises(DataError, match=r"data\.missing: \[-99\.9\]"):
        results(table(p=np.float32([-99.9, -99.9, *X[2:]])), "y ~ p")


def as_csv(folder):
    table(ad=LONG).to_pandas().to_csv(folder / "a.csv", index=False)
    return {"path": str(folder / "a.csv")}


def as_parquet(folder, kind=None):
    pq.write_table(table(ad=pa.array(LONG).cast(kind or pa.int64())), folder / "a.parquet")
    return {"path": str(folder / "a.parquet")}


def as_json(folder):
    (folder / "a.jsonl").write_text("\n".join(map(json.dumps, table(ad=LONG).to_pylist())))
    return {"path": str(folder / "a.jsonl")}


def as_sqlite(folder):
    with sqlite3.connect(folder / "a.db") as connection:
        table(ad=LONG).to_pandas().to_sql("t", connection)
    connection.close()
    return {"url": f"sqlite:///{folder / 'a.db'}", "query": "select * from t"}


@pytest.mark.parametrize(
    "store", [as_csv, as_parquet, lambda f: as_parquet(f, pa.decimal128(38, 0)), as_json, as_sqlite]
)
def test_whole_numbers_past_2_to_the_53_stay_apart(store, tmp_path):
    source = store(tmp_path)
    fitted = model(None, "y ~ x + factor(ad)", source=source, errors={"cluster": "ad"})
    assert estimates(fitted, "term")[2:] == [f"factor(ad){ad}" for ad in LONG[1:3]]
    assert fitted["fit"]["df_inference"] == 2
    assert excluded(results(None, "y ~ x", source=source, where=f"ad != {LONG[1]}")) == {
        "where": 10
    }


def test_long_whole_numbers_are_compared_by_size():
    data = table(ad=[9, None, *LONG[2:]])
    assert excluded(results(data, "y ~ x", where=f"ad > {LONG[0]}")) == {"where": 11}
    assert excluded(results(data, "y ~ x", where=f"{LONG[1]} >= ad")) == {"where": 11}
    gaps = excluded(results(data, "y ~ factor(ad)", source={"missing": [LONG[0]]}))
    assert gaps == {"missing": 10}
    with pytest.raises(DataError, match=f"above its max.*{LONG[2]}"):
        results(data, "y ~ x", columns={"ad": {"max": LONG[1]}})
    with pytest.raises(ConfigError, match="can't be compared"):
        results(data, "y ~ x + ad", where=f"ad != {LONG[1]}")


def test_a_long_number_far_down_a_file_is_exact_too():
    ads = [1, 2] * 600 + LONG
    data = pa.table({"x": np.tile(X, 41), "y": np.tile(Y, 41), "ad": ads})
    assert excluded(results(data, "y ~ x", where=f"ad != {LONG[0]}")) == {"where": 10}


@pytest.mark.parametrize(
    ("cells", "message"),
    [(["1.2021E+17", "1.3021E+17"], "spreadsheet has rounded"), (["1.1", "1.10"], "both 1.1 and")],
)
def test_levels_that_may_have_become_one_stop_the_run(cells, message):
    with pytest.raises(DataError, match=message):
        results(table(ad=cells * 15), "y ~ x + factor(ad)")


def test_long_ids_are_kept_whole():
    ids = ["https://example.org/" + "a" * 300 + str(i) for i in range(30)]
    found = results(table(page=ids), "y ~ x", id="page", exclude={ids[7]: "a test"})
    assert found["data"]["excluded"][0]["rows"] == [ids[7]]
    assert found["data"]["duplicate_ids"] is None


@pytest.fixture(params=["dta", "sav"])
def survey(request, tmp_path):
    frame = pd.DataFrame({"x": X, "y": Y, "g": [1, 2, 3, 9, 3] * 6})
    labels = {"g": {1: "low", 2: "mid", 3: "high", 9: "Refused"}}
    path = tmp_path / f"survey.{request.param}"
    getattr(pyreadstat, f"write_{request.param}")(frame, str(path), variable_value_labels=labels)
    return path


@pytest.mark.parametrize(
    "config",
    [
        {"where": "g != 9"},
        {"where": "g < 4"},
        {"where": "g != 'Refused'"},
        {"source": {"missing": [9]}},
    ],
)
def test_a_labelled_column_answers_to_its_codes_and_its_labels(config, survey):
    found = results(survey, "y ~ x + g", predict=[{"x": 1, "g": 2}, {"x": 1, "g": "mid"}], **config)
    assert estimates(found["models"]["m1"], "term")[2:] == ["gmid", "ghigh"]
    assert found["data"]["rows_used"] == 24
    assert found["predictions"][0]["fit"] == pytest.approx(found["predictions"][1]["fit"])


def test_a_code_labelled_as_no_answer_is_not_fitted_as_a_number(survey):
    with pytest.raises(DataError, match=r"labelled 'Refused'.*data\.missing: \[9\]"):
        results(survey, "g ~ x")
    assert excluded(results(survey, "g ~ x", source={"missing": [9]})) == {"missing": 6}
