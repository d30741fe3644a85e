"""Packed files, folders, other frames, encodings, and files that change."""

import bz2
import gzip
import hashlib
import json
import zipfile

import pandas as pd
import polars as pl
import pytest
from helpers import close, estimates, excluded, model, results
from small_table import HEADER, LINE, ROWS, assert_line, csv, stored

import reportgen
from reportgen import DataError
from reportgen.sources import delimited

TEXT = csv([HEADER, *ROWS])
FRAME = pd.DataFrame(ROWS, columns=HEADER).assign(g=list("cab") * 10)
RECORDS = FRAME.to_dict("records")
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize("kind", ["csv", "xlsx", "parquet"])
def test_a_zip_of_one_table(kind, tmp_path):
    content = stored([HEADER, *ROWS], kind, tmp_path).read_bytes()
    extras = {"__MACOSX/._a": "x", "README.txt": "About"}
    path = zipped(tmp_path / "a.zip", {f"folder/a.{kind}": content} | extras)
    assert assert_line(path)["data"]["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()


def test_a_zip_of_two_tables_is_refused(tmp_path):
    with pytest.raises(DataError, match=r"'a\.csv' and 'b\.csv'.*Unzip"):
        results(zipped(tmp_path / "a.zip", {"a.csv": TEXT, "b.csv": TEXT}), "y ~ x")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv.bz2", bz2.compress(TEXT.encode())),
        ("a.jsonl", LINES),
        ("a.ndjson.gz", gzip.compress(LINES.encode())),
        ("a.json", json.dumps(RECORDS, indent=2)),
    ],
    ids=range(4),
)
def test_other_text(name, content, saved):
    assert_line(saved(content, name))


def test_json_with_gaps_nesting_and_a_broken_line(saved):
    nested = LINES.replace('"x"', '"at": {"x"').replace(', "y"', '}, "y"') + '{"y": 3}\n'
    assert excluded(results(saved(nested, "a.jsonl"), "y ~ at.x")) == {"missing": 1}
    with pytest.raises(DataError, match="line 31"):
        results(saved(LINES + '{"y": 3', "a.jsonl"), "y ~ x")


def test_a_partitioned_folder_has_its_keys_as_columns(tmp_path):
    frame = FRAME.assign(g=FRAME.g + " /", year=2020 + FRAME.index % 4)
    frame.to_parquet(tmp_path / "sales", partition_cols=["g", "year"])
    (tmp_path / "sales" / "_SUCCESS").touch()
    expected = model(frame, "y ~ x + g + year")
    for data in (tmp_path / "sales", tmp_path / "sales/*/*/*.parquet"):
        found = model(data, "y ~ x + g + year")
        assert estimates(found) == close(estimates(expected))
        assert estimates(found, "term") == estimates(expected, "term")


@pytest.mark.parametrize("kind", [pl.String, pl.Categorical, pl.Enum(list("abc"))])
def test_a_polars_frame(kind):
    frame = pl.DataFrame(RECORDS).cast({"g": kind})
    expected = estimates(model(FRAME, "y ~ x + g"))
    assert estimates(model(frame, "y ~ x + g")) == close(expected)
    assert estimates(model(frame.lazy(), "y ~ x + g")) == close(expected)


def in_encoding(encoding, levels, saved):
    rows = [[levels[i % len(levels)], x, y] for i, (_, x, y) in enumerate(ROWS)]
    return saved(csv([HEADER, *rows]).encode(encoding))


@pytest.mark.parametrize(
    ("encoding", "levels"),
    [
        ("cp1252", "Köln München Zürich"),
        ("cp1252", "Nord Süd"),
        ("cp1252", "Montréal Québec"),
        ("cp1250", "Gdańsk Kraków Łódź"),
        ("cp1251", "Казань Москва Омск"),
        ("gbk", "上海 北京 广州"),
        ("cp949", "대구 부산 서울"),
    ],
)
def test_an_encoding_is_detected(encoding, levels, saved):
    fitted = model(in_encoding(encoding, levels.split(), saved), "y ~ name")
    assert [term[4:] for term in estimates(fitted, "term")[1:]] == levels.split()[1:]


@pytest.mark.parametrize(
    ("encoding", "levels"),
    [
        ("gbk", "女 男"),
        ("cp1253", "Αθήνα Πάτρα"),
        ("cp1255", "אילת חיפה"),
        ("cp932", "女 男"),
        ("big5", "台北 高雄"),
    ],
)
def test_a_doubtful_encoding_stops_the_run_only_if_its_text_is_used(encoding, levels, saved):
    path = in_encoding(encoding, levels.split(), saved)
    with pytest.raises(DataError, match=r"data\.encoding"):
        results(path, "y ~ name")
    assert_line(path)
    fitted = model(path, "y ~ name", source={"encoding": encoding})
    assert estimates(fitted, "term")[1] == "name" + levels.split()[1]


@pytest.mark.parametrize(
    "changed", [TEXT + "s30,1,2\n", TEXT[:99] + '"', TEXT.replace("1", "2")], ids=range(3)
)
def test_a_file_that_changes_while_it_is_read_stops_the_run(changed, saved, monkeypatch):
    pieces = delimited.DelimitedFile.pieces

    def after_a_write(*arguments):
        saved(changed)
        return pieces(*arguments)

    monkeypatch.setattr(delimited.DelimitedFile, "pieces", after_a_write)
    with pytest.raises(DataError, match="changed while it was being read"):
        results(saved(TEXT), "y ~ x")


def test_a_cluster_reads_a_partitioned_folder_and_finds_totals(cluster, tmp_path):
    FRAME.to_parquet(tmp_path / "sales", partition_cols=["g"])
    total = ["Subtotal", FRAME.x[:9].sum(), FRAME.y[:9].sum()]
    text = stored([HEADER, *ROWS[:9], total, *ROWS[9:]], "csv", tmp_path)
    for data in (tmp_path / "sales", text):
        config = {"data": str(data), "models": {"m": "y ~ x"}}
        found = reportgen.analyze(config, scheduler=cluster.scheduler_address).to_dict()
        assert estimates(found["models"]["m"]) == close(LINE)
