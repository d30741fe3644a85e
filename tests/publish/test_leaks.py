"""Without attach_data no row leaves, and a message about a failure names none."""

import base64
import re
import zipfile

import numpy as np
import openpyxl
import pypdf
import pytest
from helpers import needs_pdf, simulated, write_job

import reportgen
from reportgen import DataError
from reportgen.writers.embedding import split_html

# The rows from 50 on are held out or filtered out, and one lies far outside its interval.
TABLE = simulated(60).assign(
    key=lambda t: np.where(t.t < 50, "fitted", "private") + t.t.astype(str),
    y=lambda t: t.y.mask(t.t == 52, 7777.25),
)


def text_of(path):
    if path.suffix == ".pdf":
        pdf = pypdf.PdfReader(path)
        attached = [copy.decode() for copies in pdf.attachments.values() for copy in copies]
        return " ".join([page.extract_text() for page in pdf.pages] + attached)
    if path.suffix == ".docx":
        with zipfile.ZipFile(path) as parts:
            return str([parts.read(name) for name in parts.namelist() if name.endswith(".xml")])
    if path.suffix == ".xlsx":
        return str([list(sheet.values) for sheet in openpyxl.load_workbook(path)])
    page = path.read_text("utf-8")
    return page + str(split_html(page)[1]) + str(pictures_in(page))


def pictures_in(page):
    return [base64.b64decode(svg) for svg in re.findall(r'svg\+xml;base64,([^"]*)', page)]


def leaking(folder, formats, **config):
    config |= {"id": "key", "where": "t < 57", "holdout": {"where": "t >= 50"}, "history": "past"}
    job = write_job(folder, TABLE, models={"m": "y ~ x"}, order_by="t", **config)
    reportgen.run(job, folder / "out", format=formats)
    files = [*(folder / "out").iterdir(), *(folder / "past").rglob("*.json")]
    return {
        path.name for path in files if re.search(r"private|(?<![\d.])7,?777\.?[23]", text_of(path))
    }


@needs_pdf
def test_rows_that_were_set_aside_are_only_in_the_data_files(tmp_path):
    assert leaking(tmp_path, "html,pdf,docx,xlsx,r") == {"job.json", "job-holdout.csv"}


def test_attach_data_lets_them_into_the_report_but_not_the_history(tmp_path):
    found = leaking(tmp_path, "html", report={"attach_data": True})
    assert found == {"job.json", "job-holdout.csv", "job.html"}


def test_the_index_gives_a_cause_without_its_rows(tmp_path):
    table = TABLE.assign(g="a")
    job = write_job(
        tmp_path, table, by="g", id="key", models={"m": "y ~ x"}, columns={"y": {"max": 99}}
    )
    with pytest.raises(DataError, match=r"private52.*7777\.25"):
        reportgen.run(job, tmp_path, format="json")
    index = text_of(tmp_path / "index.html")
    assert "y has a value above its max of 99 in 1 row" in index
    assert not re.search("private|7777", index)
