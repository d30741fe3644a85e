"""A file as people really save it gives the same result as a clean one, or names the cause."""

import gzip

import numpy as np
import pandas as pd
import pytest
from helpers import close, estimates, excluded, results

from reportgen import DataError
from reportgen.sources import delimited

ROWS = [
    (1204.5, 0.12, "east", "2024-01-15"),
    (-310.25, 0.3, "west", "2024-02-16"),
    (2250.0, 0.05, "east", "2024-03-17"),
    (980.75, 0.2, "wést", "2024-04-18"),
    (15000.5, 0.01, "west", "2024-05-19"),
    (640.0, 0.45, "wést", "2024-06-20"),
    (-75.5, 0.33, "east", "2024-07-21"),
    (3100.0, 0.07, "west", "2024-08-22"),
]
HEADER = ("net sales", "rate", "region", "day")
FORMULA = "`net sales` ~ rate + region + day"


def least_squares():
    y, rate, region, day = zip(*ROWS, strict=True)
    days = (pd.to_datetime(day) - pd.Timestamp(0)).days
    design = np.column_stack(
        [np.ones(8), rate, np.equal(region, "west"), np.equal(region, "wést"), days]
    )
    return np.linalg.lstsq(design, y)[0].tolist()


def text(delimiter=",", header=HEADER, sales=str, rate=str, day=str):
    def line(cells):
        return delimiter.join(
            f'"{c}"'
            if (delimiter.strip() in c and delimiter.strip())
            or (delimiter.isspace() and " " in c)
            or "\n" in c
            else c
            for c in cells
        )

    rows = [(sales(a), rate(b), c, day(d)) for a, b, c, d in ROWS]
    return "".join(line(cells) + "\n" for cells in [header, *rows])


def european(value):
    return f"{value:,.2f}".translate(str.maketrans(",.", ".,"))


def dated(pattern):
    return text(day=lambda day: pd.Timestamp(day).strftime(pattern))


def accounting(value):
    return f"${value:,.2f}" if value > 0 else f"(${-value:,.2f})"


CLEAN = text()
FIRST, BODY = CLEAN.split("\n", 1)
VARIANTS = {
    "clean": CLEAN,
    "semicolons": text(";"),
    "tabs": text("\t"),
    "bars": text("|"),
    "runs of spaces": text("   "),
    "aligned, with a space in a header": text("   ").replace('"', ""),
    "space after each comma": text(", "),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "UTF-8 with a mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": text("\t").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "GBK": ("各地区销售情况统计表\n" + CLEAN).encode("gbk"),
    "titles": "Net sales, by region\nExported: 2024-09-01\n\n" + CLEAN,
    "Excel's sep line": "sep=;\n" + text(";"),
    "second header above": "Results,,Place,Time\n" + CLEAN,
    "units row": f"{FIRST}\nEUR,%,,date\n{BODY}",
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "trailing delimiter in rows only": FIRST + "\n" + BODY.replace("\n", ",\n"),
    "untidy headers": text(header=(" NET\nSALES ", "Rate ", "REGION", "Day")),
    "padded levels": CLEAN.replace(",east,", ", east ,"),
    "notes below": CLEAN + "\nSource: the ledger\n",
    "decimal commas": text(";", sales=european, rate=european),
    "quoted decimal commas": text(sales=european, rate=european),
    "spaces in thousands": text(
        ";", sales=lambda v: european(v).replace(".", "\u00a0") + " €", rate=european
    ),
    "thousands": text(sales="{:,.2f}".format),
    "accounting": text(sales=accounting),
    "typographic minus": CLEAN.replace("\n-", "\n−"),
    "percent": text(rate="{:.0%}".format),
    "full-width digits": CLEAN.replace("1204.5", "１２０４．５"),
    "exponents": text(sales="{:.6E}".format),
    "day first": dated("%d/%m/%Y"),
    "month first": dated("%m/%d/%y"),
    "dotted dates": dated("%d.%m.%Y"),
    "named months": dated("%d-%b-%y"),
    "long dates": dated("%A, %B %d, %Y"),
    "Chinese dates": dated("%Y年%m月%d日"),
    "timestamps": dated("%Y-%m-%dT00:00:00Z"),
    "labelled total": CLEAN + "Total,,,\n",
    "total in another column": CLEAN + "22690.0,,Grand total,\n",
    "unlabelled total": CLEAN + "22690.0,1.53,east,2024-09-23\n",
}


@pytest.fixture
def read(tmp_path):
    def read(content, formula=FORMULA, name="data.csv", **config):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return results(tmp_path / name, formula, **config)

    return read


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_gives_the_clean_result(name, read):
    found = read(VARIANTS[name])
    assert estimates(found["models"]["m1"]) == close(least_squares(), 1e-7)
    assert excluded(found) == ({"totals_row": 1} if "total" in name else {})
    assert found["data"]["rows_used"] == 8


def test_gzip(read):
    found = read(gzip.compress(CLEAN.encode()), name="data.csv.gz")
    assert estimates(found["models"]["m1"]) == close(least_squares(), 1e-7)


@pytest.mark.parametrize("marker", ["", "NA", "n/a", "?", "-", "#DIV/0!", "#N/A", "NULL", "."])
def test_markers_are_missing_in_a_numeric_column(marker, read):
    assert excluded(read(CLEAN.replace(",0.45,", f",{marker},"))) == {"missing": 1}


def test_only_a_blank_is_missing_in_a_text_column(read):
    found = read(CLEAN.replace("wést", "NA").replace("west", "None").replace("0.33,east", "0.33,"))
    assert estimates(found["models"]["m1"], "term")[1:] == [
        "rate",
        "regionNone",
        "regioneast",
        "day",
    ]
    assert found["data"]["columns"][2]["missing_like_levels"] == ["NA", "None"]
    assert excluded(found) == {"missing": 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('y,x\n1,"1,234"\n5,"2,500"\n2,"3,125"\n', r"'1,234'.*data\.decimal"),
        ("y;x\n1;1.234\n5;2.500\n2;3.125\n", r"'1.234'.*data\.decimal"),
        ("y,x\n1,03/04/2024\n5,05/04/2024\n2,06/07/2024\n", r"'03/04/2024'.*data\.date_format"),
        ("y,x\n1,2\n5,oops\n2,7\n3,1\n", r"'oops' in row 2 \(line 3\)"),
        ("y,x\n1,oops\n5,2\n2,7\n3,1\n", r"'oops' in row 1 \(line 2\)"),
        ("y,x\n1,2\n5,inf\n2,7\n3,1\n", "'inf' in row 2"),
        ('y,x\n1,2.5\n5,"3,5"\n2,7.25\n3,1\n', "'3,5' in row 2"),
        ("y,x\n1,$2\n5,€3\n2,$7\n", "mixes units"),
        ("y,x\n1,2%\n5,30\n2,7%\n", "mixes units"),
        ("y,x\n1,2\n5,3,5\n2,7\n", "line 3: it has 3 cells, but the header has 2"),
        ('y,x,n\n1,2,a\n5,3,"open\n2,7,c\n4,4,d\n', "line 3: a quote opens here"),
        ("y,x,x\n1,2,3\n5,3,5\n2,7,1\n", "columns 2 and 3 are all headed 'x'"),
        ("y,x\n1,a\n2,A\n3,b\n4,b\n", r"'A' and 'a'.*columns\.x\.levels"),
        ("y,x\n1,-999\n2,3\n3,-999\n4,5\n7,4\n", r"-999 in 2 rows.*data\.missing: \[-999\]"),
        ("y,x\n", "no rows"),
        ("", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01", "not delimited text|not .* text throughout"),
    ],
)
def test_an_ambiguous_or_broken_file_names_the_cause(content, message, read):
    with pytest.raises(DataError, match=message):
        read(content, "y ~ x")


def test_the_named_keys_settle_each_ambiguity(read):
    def slope(content, **config):
        return estimates(read(content, "y ~ x", **config)["models"]["m1"])[1]

    grouped = 'y,x\n1,"1,000"\n3,"2,000"\n5,"3,000"\n'
    assert slope(grouped, source={"decimal": "."}) == close(0.002)
    assert slope(grouped, source={"decimal": ","}) == close(2)
    dates = "y,x\n0,01/02/2024\n29,01/03/2024\n60,01/04/2024\n"
    assert slope(dates, source={"date_format": "%d/%m/%Y"}) == close(1)
    assert slope(dates, source={"date_format": "%m/%d/%Y"}) == close(30)
    assert slope("y,x\n1,a\n3,A\n6,b\n8,B\n", columns={"x": {"levels": ["a", "b"]}}) == close(5)
    coded = "y,x\n1,-999\n2,3\n1,-999\n4,5\n3,4\n"
    assert slope(coded, source={"missing": [-999]}) == close(1)
    assert slope(coded, source={"missing": []}) == close(
        np.polyfit([-999, 3, -999, 5, 4], [1, 2, 1, 4, 3], 1)[0]
    )


class TestLateInALongFile:
    """Types are first guessed from the top of the file."""

    @pytest.fixture(autouse=True)
    def small_chunks(self, monkeypatch):
        monkeypatch.setattr(delimited, "CHUNK_CHARACTERS", 500)

    @staticmethod
    def long(last, cell=str):
        return "y;x\n" + "".join(f"{i * i % 17};{cell(i % 5 + 10)}\n" for i in range(400)) + last

    def test_a_stray_word(self, read):
        with pytest.raises(DataError, match=r"'ten' in row 401 \(line 402\)"):
            read(self.long("3;ten\n4;11\n"), "y ~ x")

    def test_a_decimal_comma(self, read):
        assert read(self.long("3;20,5\n"), "y ~ x")["data"]["columns"][1]["max"] == 20.5

    def test_the_cell_that_settles_the_mark(self, read):
        found = read(self.long("3;20,5\n", "{},125".format), "y ~ x")
        assert found["data"]["columns"][1]["min"] == 10.125

    def test_a_leading_zero(self, read):
        assert read(self.long("3;07\n"), "y ~ x")["data"]["columns"][1]["type"] == "category"

    def test_line_breaks_in_cells_across_chunks(self, read):
        content = "y,x,note\n" + "".join(
            f'{i % 7},{i},"one\n2,3,""two""\nthree"\n' for i in range(200)
        )
        assert read(content, "y ~ x")["data"]["rows_read"] == 200


def test_a_last_row_that_only_looks_like_a_total_is_data(read):
    assert excluded(read("y,x\n1,5\n2,3\n4,9\n7,2\n", "y ~ x")) == {}
    assert excluded(read("x,y\nTotal,5\nShell,3\nShell,9\nTotal,2\n", "y ~ x")) == {}


def test_a_glob_joins_like_files_and_an_existing_path_is_literal(tmp_path):
    lines = BODY.splitlines(keepends=True)
    (tmp_path / "a1.csv").write_text(FIRST + "\n" + "".join(lines[:3]), encoding="utf-8")
    swapped = pd.DataFrame(ROWS[3:], columns=HEADER).iloc[:, ::-1]
    swapped.to_csv(tmp_path / "a2.csv", sep=";", index=False)
    assert estimates(results(tmp_path / "a*.csv", FORMULA)["models"]["m1"]) == close(
        least_squares(), 1e-7
    )
    (tmp_path / "a[1].csv").write_text(CLEAN, encoding="utf-8")
    assert results(tmp_path / "a[1].csv", FORMULA)["data"]["rows_read"] == 8
    (tmp_path / "a3.csv").write_text("net sales,rate\n1,2\n")
    with pytest.raises(DataError, match=r"a3\.csv has no column 'region'"):
        results(tmp_path / "a?.csv", FORMULA)
