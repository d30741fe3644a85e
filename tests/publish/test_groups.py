import json
import re
import shutil

import pandas as pd
import pytest
from helpers import ROOT, assert_same, command, model, process, simulated, visible, write_job

import reportgen
from reportgen import DataError, GateError

TABLE = simulated()


def test_a_failing_group_loses_no_other(tmp_path):
    names = ["../up", "North", "north?", "index", "东区", None]
    table = pd.concat(
        [simulated(40, seed).assign(store=name) for seed, name in enumerate(names)]
        + [TABLE[:2].assign(store="tiny")]
    )
    job = write_job(tmp_path, table, by="store", models={"m": "y ~ x + z"})
    result = process("run", job, "--out", tmp_path / "out", "--format", "html")
    assert (result.returncode, "tiny: " in result.stderr) == (3, True)
    index = (tmp_path / "out" / "index.html").read_text("utf-8")
    assert re.search("tiny .* only 2 usable rows", visible(index))
    assert len(set(re.findall('href="./(.*?)"', index))) == 6
    found = {
        json.loads(p.read_text("utf-8"))["group"]["value"]: p
        for p in (tmp_path / "out").glob("*.json")
    }
    assert set(found) == {*names[:-1], ""}
    assert len({path.name.casefold() for path in found.values()}) == 6
    own = json.loads(found["North"].read_text())["models"]["m"]
    assert_same(own["coefficients"], model(simulated(40, 1), "y ~ x + z")["coefficients"])
    assert command(
        "verify", found["North"].with_suffix(".html"), "--data", tmp_path / "data.csv"
    ).output.endswith("Verified.\n")


def test_each_group_predicts_its_own_rows(tmp_path):
    rows = [{"x": 9, "g": "a"}, {"x": 10, "g": "b"}, {"x": 11}]
    reportgen.run(
        write_job(tmp_path, TABLE, by="g", models={"m": "y ~ x"}, predict=rows),
        tmp_path,
        format="json",
    )
    inputs = [
        [
            row["inputs"]["x"]
            for row in json.loads((tmp_path / f"job-{g}.json").read_text())["predictions"]
        ]
        for g in "abc"
    ]
    assert inputs == [["9", "11"], ["10", "11"], ["11"]]


def test_parameters_fill_only_declared_names_and_name_the_files(tmp_path):
    TABLE.to_csv(tmp_path / "sales-2024.csv", index=False)
    job = write_job(
        tmp_path,
        None,
        data="sales-{year}.csv",
        title="{g} in {year}, {other} and {0.__class__}",
        where="g == :g and t >= :first",
        params={"year": 2023, "g": "a", "first": 0},
        models={"m": "y ~ x"},
    )
    assert (
        command(
            "run",
            job,
            "--out",
            tmp_path,
            "--format",
            "json",
            "--param",
            "g=b",
            "--param",
            "year=2024",
        ).exit_code
        == 0
    )
    found = json.loads((tmp_path / "job-2024-b.json").read_text())
    assert (found["title"], found["data"]["rows_used"]) == (
        "b in 2024, {other} and {0.__class__}",
        (TABLE.g == "b").sum(),
    )
    spliced = command("run", job, "--param", "year=2024", "--param", "g=a' or t > '0")
    assert (spliced.exit_code, "no rows are left" in spliced.output) == (3, True)


@pytest.mark.parametrize(
    ("expect", "message"),
    [
        ({"min_rows": 181}, "only 180 rows can be used"),
        ({"max_excluded": "5%"}, "10.0% of the rows are excluded.*x in 20"),
        ({"fresh_within": "1 week"}, "newest date in 'day' is 2024-07-18, 14 days ago"),
    ],
)
def test_expectations_stop_a_run(expect, message, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", str(int(pd.Timestamp("2024-08-01").timestamp())))
    table = TABLE.assign(
        day=pd.date_range("2024-01-01", periods=200), x=TABLE.x.where(TABLE.t >= 20)
    )
    config = {"models": {"m": "y ~ x"}, "order_by": "day"}
    with pytest.raises(DataError, match=message):
        reportgen.analyze(config | {"expect": expect}, data=table)
    met = {"min_rows": 180, "max_excluded": 0.1, "fresh_within": "14d"}
    assert reportgen.analyze(config | {"expect": met}, data=table).data.rows_used == 180


def test_a_gate_trips_after_the_report_is_written_unless_waived(tmp_path):
    curved = TABLE.assign(y=TABLE.y + TABLE.x**2)
    job = write_job(tmp_path, curved, fail_on=["linearity", "collinearity"])
    assert command("run", job, "--out", tmp_path, "--format", "json").exit_code == 5
    assert (tmp_path / "job.json").exists()
    with pytest.raises(GateError, match="the linearity check failed"):
        reportgen.run(job, tmp_path, format="json")
    job = write_job(
        tmp_path, curved, fail_on=["linearity"], checks={"linearity": {"waive": "known"}}
    )
    assert command("run", job, "--out", tmp_path, "--format", "json").exit_code == 0


@pytest.mark.parametrize("name", sorted(path.name for path in (ROOT / "configs").glob("*.yaml")))
def test_every_example_runs_and_sends_nothing(name, tmp_path, monkeypatch):
    monkeypatch.setattr("socket.socket.connect", None)
    for folder in ("configs", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    assert reportgen.run(tmp_path / "configs" / name, tmp_path / "out", format="json").files


@pytest.mark.parametrize(("expect", "code"), [({}, 0), ({"min_rows": 10}, 3)])
def test_a_vanished_group_is_named_for_one_period(expect, code, tmp_path):
    def run(month, table):
        config = {"history": "past", "params": {"month": None}, "expect": expect}
        job = write_job(tmp_path, table, by="g", models={"m": "y ~ x"}, **config)
        result = command("run", job, "--out", tmp_path, "--format=json", f"--param=month={month}")
        index = visible((tmp_path / "index.html").read_text("utf-8"))
        return result.exit_code, "c: no report" in result.output, "c It had rows" in index

    fewer = TABLE[TABLE.g != "c"]
    assert run(1, TABLE) == (0, False, False)
    assert [run(2, fewer), run(2, fewer)] == [(code, True, True)] * 2
    assert run(3, fewer) == (0, False, False)


def test_a_broken_contract_tells_the_value_from_the_id():
    table = TABLE.assign(key=TABLE.t + 1000, x=TABLE.x.mask(TABLE.t == 7, 61.5))
    config = {"models": {"m": "y ~ x"}, "id": "key", "columns": {"x": {"max": 50}}}
    with pytest.raises(DataError, match=r"in row 8 \(id 1007\)\. The value is 61\.5\."):
        reportgen.analyze(config, data=table)


def test_a_row_to_predict_goes_to_the_group_that_is_derived_for_it(tmp_path):
    config = {"by": "size", "derive": {"size": "ifelse(z > 3, 'large', 'small')"}}
    rows = [{"x": 9, "z": 4}, {"x": 10, "z": 2}, {"x": 11, "z": 1}]
    job = write_job(tmp_path, simulated(), models={"m": "y ~ x"}, predict=rows, **config)
    reportgen.run(job, tmp_path, format="json")
    for size, count in {"large": 1, "small": 2}.items():
        assert len(json.loads((tmp_path / f"job-{size}.json").read_text())["predictions"]) == count
