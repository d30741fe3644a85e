"""Every kind of source gives the same fit."""

import json
import sys
from decimal import Decimal

import numpy as np
import openpyxl
import pandas as pd
import pyreadstat
import pytest
import xlwt
from helpers import SHARED, close, estimates, excluded, model, needs_shared, results, simulated

from reportgen import ConfigError, DataError

FORMULA = "y ~ x + z + g"
TABLE = simulated(40).round(4)


def expected():
    design = pd.get_dummies(TABLE[["x", "z", "g"]], drop_first=True, dtype=float)
    design.insert(0, "one", 1.0)
    return np.linalg.lstsq(design, TABLE.y)[0].tolist()


def labelled(write):
    coded = TABLE.assign(g=TABLE.g.map({"a": 1, "b": 2, "c": 3}))
    return lambda path: write(
        coded, str(path), variable_value_labels={"g": {1: "a", 2: "b", 3: "c"}}
    )


WRITERS = {
    "data.xlsx": lambda path: TABLE.to_excel(
        path, index=False, startrow=3, startcol=2, engine="openpyxl"
    ),
    "data.ods": lambda path: TABLE.to_excel(path, index=False, engine="odf"),
    "data.parquet": lambda path: TABLE.astype({"g": "category"}).to_parquet(path, row_group_size=7),
    "data.dta": labelled(pyreadstat.write_dta),
    "data.sav": labelled(pyreadstat.write_sav),
    "data.xpt": lambda path: pyreadstat.write_xport(TABLE, str(path)),
}


@pytest.mark.parametrize("name", WRITERS)
def test_each_format(name, tmp_path):
    WRITERS[name](tmp_path / name)
    fitted = model(tmp_path / name, FORMULA)
    assert estimates(fitted, "term") == ["(Intercept)", "x", "z", "gb", "gc"]
    assert estimates(fitted) == close(expected())


def test_an_old_excel_workbook(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data")
    for row, cells in enumerate([TABLE.columns, *TABLE.itertuples(index=False)]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(tmp_path / "data.xls")
    assert estimates(model(tmp_path / "data.xls", FORMULA)) == close(expected())


@pytest.mark.parametrize("name", [*WRITERS, "data.xls", "data.csv.gz", "data.sas7bdat"])
def test_a_damaged_file_is_a_data_error(name, tmp_path):
    (tmp_path / name).write_bytes(b"PK\x03\x04 not what its name says" * 50)
    with pytest.raises(DataError, match="can't be read"):
        model(tmp_path / name, FORMULA)


@pytest.mark.parametrize(
    "change",
    [
        lambda t: t.convert_dtypes(),
        lambda t: t.convert_dtypes(dtype_backend="pyarrow"),
        lambda t: t.astype({"g": "category"}),
        lambda t: t.astype(object),
        lambda t: t.astype(str),
        lambda t: t.assign(x=[Decimal(str(v)) for v in t.x]),
        lambda t: t.assign(x=[str(v) if i % 2 else v for i, v in enumerate(t.x)]),
        lambda t: t.set_index("g"),
        lambda t: pd.concat(
            [t, pd.DataFrame({"y": [1e4], "x": [1], "z": [1], "g": ["a"]}, index=["Total"])]
        ),
    ],
)
def test_a_dataframe_of_any_dtypes(change):
    frame = change(TABLE)
    before = frame.copy()
    assert estimates(model(frame, FORMULA)) == close(expected())
    assert frame.equals(before)


def test_a_workbook_as_people_keep_it(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes about x"])
    sheet = book.create_sheet("2024")
    for row in [
        ["Sales"],
        [],
        ["Y", "X"],
        ["kg", "m"],
        [1, 1.125],
        [2, "2.5"],
        [],
        [4, "#DIV/0!"],
        [3, 3.5],
        [9, 4],
        ["Total", 11.125],
    ]:
        sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    found = results(tmp_path / "book.xlsx", "y ~ x")
    assert excluded(found) == {"totals_row": 1, "missing": 1}
    assert (found["data"]["layout"]["sheet"], found["data"]["columns"][1]["min"]) == ("2024", 1.125)

    sheet["B9"] = "soon"
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(DataError, match=r"'soon' in row 4 \(line 9\)"):
        results(tmp_path / "book.xlsx", "y ~ x")

    sheet["B9"] = 3.5
    book.copy_worksheet(sheet).title = "2025"
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(DataError, match=r"'2024' and '2025'.*data\.sheet"):
        results(tmp_path / "book.xlsx", "y ~ x")
    assert (
        results(tmp_path / "book.xlsx", "y ~ x", source={"sheet": 2025})["data"]["layout"]["sheet"]
        == "2025"
    )


@pytest.mark.parametrize("name", ["merged.xlsx", "merged.ods"])
def test_a_label_merged_over_rows_belongs_to_each(name, tmp_path):
    TABLE.sort_values("g").set_index(["g", "t"]).to_excel(
        tmp_path / name, engine="odf" if "ods" in name else "openpyxl"
    )
    assert estimates(model(tmp_path / name, FORMULA)) == close(expected())


def test_a_missing_extra_gives_its_install_command(tmp_path, monkeypatch):
    WRITERS["data.dta"](tmp_path / "data.dta")
    for module in ("pyreadstat", "sqlalchemy"):
        monkeypatch.setitem(sys.modules, module, None)
    monkeypatch.delitem(sys.modules, "reportgen.sources.sql_connection", raising=False)
    with pytest.raises(ConfigError, match=r'pip install "\.\[stats-files\]"'):
        model(tmp_path / "data.dta", FORMULA)
    with pytest.raises(ConfigError, match=r'pip install "\.\[sql\]"'):
        model(None, FORMULA, source={"url": "sqlite:///a.db", "query": "select 1"})


@needs_shared
def test_published_files():
    for entry in json.loads((SHARED / "files" / "expected.json").read_text(encoding="utf-8")):
        source = {"missing": [-200]} if entry.get("missing_codes") == [-200] else {}
        fitted = model(SHARED / "files" / entry["file"], entry["formula"], source=source)
        assert estimates(fitted, "term") == entry["terms"]
        assert estimates(fitted) == close(entry["coefficients"])
        assert [fitted["fit"]["n"], fitted["fit"]["r_squared"]] == close(
            [entry["n"], entry["r_squared"]]
        )


@needs_shared
def test_either_of_two_header_rows_names_the_columns():
    path = SHARED / "files" / "china_income_2018_gbk.csv"
    assert estimates(model(path, "消费支出 ~ 可支配收入")) == close(
        [2372.62292679812, 0.623242082268089]
    )
