"""`verify` with attached rows, clean copies and files of rows to predict."""

import pandas as pd
import pytest
from helpers import simulated, write_job
from verifying import verified

import reportgen


def test_rows_are_embedded_only_when_asked(tmp_path):
    table = simulated().round(6)
    for attach in (False, True):
        reportgen.run(
            write_job(tmp_path, table, report={"attach_data": attach}), tmp_path, format="html"
        )
        html = (tmp_path / "job.html").read_text("utf-8")
        assert ('id="data.csv"' in html) == (str(table.x[5]) in html) == attach
    assert verified(tmp_path / "job.html", None)[0] == 0


@pytest.mark.parametrize("more", [{}, {"id": "t"}, {"order_by": "t", "holdout": {"last": 5}}])
@pytest.mark.slow
def test_a_groups_report_verifies_from_its_own_rows(more, tmp_path):
    job = write_job(
        tmp_path,
        simulated(),
        by="g",
        models={"m": "y ~ x"},
        where="g != 'c'",
        exclude=dict.fromkeys(range(1, 9), "a test"),
        predict=[{"x": 1, "g": "a"}, {"x": 2, "g": "b"}],
        report={"attach_data": True},
        **more,
    )
    reportgen.run(job, tmp_path, format="html,data")
    code, output = verified(tmp_path / "job-b.html", None)
    assert (code, "Data: NOT CHECKED" in output, "Page: it shows" in output) == (6, True, True)
    assert verified(tmp_path / "job-b.html", tmp_path / "job-data.csv")[1].endswith("Verified.\n")


def test_a_clean_copy_stands_for_a_dataframe(tmp_path):
    table = simulated().assign(
        code=lambda t: pd.Categorical(t.t % 3),
        g=lambda t: "=" + t.g,
        day=pd.date_range("2024", periods=200),
        unused=1,
    )
    table.loc[4, ["x", "y"]] = None
    config = {
        "models": {"m": "y ~ . - unused"},
        "id": "t",
        "order_by": "day",
        "exclude": {7: "a test"},
        "holdout": {"last": 9},
    }
    reportgen.run(config, tmp_path, data=table, format="html,data")
    assert verified(tmp_path / "report.html", tmp_path / "report-data.csv")[1].endswith(
        "Verified.\n"
    )
    copy = tmp_path / "report-data.csv"
    copy.write_bytes(copy.read_bytes().replace(b"'=a", b"'=b", 1))
    code, output = verified(tmp_path / "report.html", copy)
    assert (code, "values differ in g" in output) == (5, True)


def test_a_file_of_rows_to_predict(tmp_path):
    simulated(20, seed=1).to_csv(tmp_path / "new.csv", index=False)
    reportgen.run(write_job(tmp_path, simulated(), predict="new.csv"), tmp_path, format="html")
    code, output = verified(tmp_path / "job.html", tmp_path / "data.csv")
    assert (code, "not given with --predict" in output) == (6, True)
    assert verified(
        tmp_path / "job.html", tmp_path / "data.csv", "--predict", tmp_path / "new.csv"
    )[1].endswith("Verified.\n")
    for other in (simulated(20, seed=2).to_csv(), "no,such\ncolumns,here\n"):
        (tmp_path / "new.csv").write_text(other)
        code, output = verified(
            tmp_path / "job.html", tmp_path / "data.csv", "--predict", tmp_path / "new.csv"
        )
        assert (code, "edited" in output) == (5, False)
        assert "Data: CHANGED\n  the file of rows to predict differs" in output


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ({}, "x;day\n7,62;13/04/2024\n"),
        ({}, "x;day\n1.500;03/04/2024\n"),
        (
            {"decimal": ",", "date_format": "%d/%m/%Y", "missing": ["-9"]},
            "x;day\n1.500;03/04/2024\n-9;03/04/2024\n",
        ),
    ],
)
def test_rows_to_predict_are_read_alike_beside_a_clean_copy(options, rows, tmp_path):
    table = simulated().assign(day=pd.date_range("2024", periods=200))
    table.to_csv(tmp_path / "old.csv", sep=";", decimal=",", date_format="%d/%m/%Y", index=False)
    (tmp_path / "new.csv").write_text(rows)
    config = {
        "data": {"path": str(tmp_path / "old.csv"), **options},
        "predict": str(tmp_path / "new.csv"),
        "models": {"m": "y ~ x + day"},
    }
    reportgen.run(config, tmp_path, format="json,data")
    report, copy = tmp_path / "report.json", tmp_path / "report-data.csv"
    for more in (["--predict", tmp_path / "new.csv"], []):
        code, output = verified(report, copy, *more)
        assert code == (0 if more else 6), output


def test_a_first_page_alone_verifies(tmp_path):
    job = write_job(tmp_path, simulated(), report={"sections": []})
    reportgen.run(job, tmp_path, format="html")
    assert verified(tmp_path / "job.html", tmp_path / "data.csv")[0] == 0
