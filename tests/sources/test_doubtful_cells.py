"""Rows and cells that resemble something they are not."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
from helpers import close, estimates, excluded, model, results

from reportgen import ConfigError, DataError

X = np.arange(30) * 7 % 31 + 10
Y = 2 * X + np.arange(30) % 4 + 0.5
LINE = np.polyfit(X, Y, 1)[::-1].tolist()
ROWS = "".join(f"s{i},{x},{y}\n" for i, (x, y) in enumerate(zip(X, Y, strict=True)))
TOTAL = f"Total,{X.sum()},{Y.sum()}\n"
MEAN = f"Average,{X.mean():.1f},{Y.mean():.1f}\n"


def table(cells, delimiter=","):
    return f"x{delimiter}y\n" + "".join(f"{x}{delimiter}{i}\n" for i, x in enumerate(cells))


@pytest.mark.parametrize(
    ("body", "totals"),
    [
        (ROWS + TOTAL + "Unaudited figures,,\n", 1),
        (ROWS + TOTAL + '\n"Note: a long\nnote",,\n', 1),
        (ROWS + TOTAL + "\nSource: a survey, table 3, 2024\n", 1),
        (ROWS + TOTAL + MEAN, 2),
        (ROWS + MEAN + TOTAL + TOTAL, 3),
        (ROWS + ",,\n" + MEAN + "SD,9.1,18.2\n", 2),
        (TOTAL + ROWS, 1),
        (",(000),($000)\n" + ROWS, 0),
        ("(1),(2),(3)\n" + ROWS, 0),
        (ROWS.replace("s29", "Max"), 0),
    ],
)
def test_only_the_rows_of_data_are_fitted(body, totals, saved):
    found = results(saved("name,x,y\n" + body), "y ~ x")
    assert estimates(found["models"]["m1"]) == close(LINE)
    assert excluded(found) == ({"totals_row": totals} if totals else {})


def test_a_top_dose_that_equals_the_sum_of_the_others_is_data():
    doses = pd.DataFrame({"x": [5, 5, 10, 20, 40, 80, 160], "y": [1, 1.5, 2, 3, 4, 5.5, 7.7]})
    assert excluded(results(doses, "y ~ x")) == {}


@pytest.mark.parametrize("name", ["#{}", "Scenario: {}"])
def test_rows_named_like_notes_are_predicted(name, saved):
    new = saved("case,x,y\n" + "".join(f"{name.format(x)},{x},\n" for x in (10, 20)), "new.csv")
    found = results(saved("name,x,y\n" + ROWS), "y ~ x", predict=new)["predictions"]
    assert [row["fit"] for row in found] == close([LINE[0] + LINE[1] * x for x in (10, 20)])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,x,y\na,<5,ND\n" + ROWS, "'<5' in row 1"),
        ("x,y,z\n1,2,3\n5,6\n2,4,1\n7,8,2\n", "line 3: it has 2 cells"),
        ('n,x,y\na,1,2\n",2,5\nb,3,5\n",4,9\nc,5,9\nd,6,7\n', "line 3: a quote opens"),
        (table(["856", "1.070", "2.310", "940"], "\t"), r"data\.decimal"),
        (table(["1.070 €", "2.310 €", "1.940 €"]), r"data\.decimal"),
        (table(["peak", "\uff50eak", "low", "low"]), r"columns\.x\.levels"),
        (table(["peak", "peak.", "low", "low"]), r"columns\.x\.levels"),
        (table([*range(10, 60), "07"]), r"leading zero.*columns\.x\.type"),
        (table(pd.date_range("2024", periods=40).strftime("%b %d")), "day or the year"),
        (table(pd.date_range("2024", periods=40).strftime("%y/%m/%d")), "day or the year"),
        (table(f"Jan-{year}" for year in range(40, 70)), "century"),
    ],
)
def test_what_can_be_read_in_two_ways_stops_the_run(content, message, saved):
    with pytest.raises(DataError, match=message):
        results(saved(content), "y ~ x")


def test_each_file_of_a_glob_must_show_its_own_decimal_mark(saved, tmp_path):
    saved('x,y\n1,"10,700.50"\n2,"11,200.25"\n', "a.csv")
    saved("x;y\n3;12.700\n4;13.100\n", "b.csv")
    with pytest.raises(DataError, match=r"b\.csv.*data\.decimal"):
        results(tmp_path / "*.csv", "y ~ x")


@pytest.mark.parametrize(
    ("spelling", "declared", "start", "step"),
    [
        ("%Y%m%d", True, "2024", "20D"),
        ("%d%m%Y", True, "2024", "20D"),
        ("%m.%Y", False, "2024", "MS"),
        ("%b-%y", False, "1960", "YS"),
    ],
)
def test_dates_count_in_days(spelling, declared, start, step, saved):
    dates = pd.date_range(start, periods=20, freq=step)
    source = {"date_format": spelling} if declared else {}
    found = model(saved(table(dates.strftime(spelling))), "y ~ x", source=source)
    assert estimates(found)[1] == close(np.polyfit((dates - dates[0]).days, range(20), 1)[0])


@pytest.mark.parametrize(
    ("data", "new", "inputs"),
    [
        (table(["2.600,5", "1.100", "900", "4.000"], ";"), "x\n1.500\n", "1500"),
        (table(["2,5", "1", "9", "4"], ";"), "x\n1,5\n2,5\n", "1.5"),
        (table(["13/01/2024", "15/02/2024", "20/05/2024"]), "x\n03/04/2024\n", "2024-04-03"),
    ],
)
def test_rows_to_predict_are_spelled_as_the_data_is(data, new, inputs, saved):
    found = results(saved(data), "y ~ x", predict=saved(new, "new.csv"))
    assert found["predictions"][0]["inputs"] == {"x": inputs}


def test_text_among_a_workbooks_numbers_has_its_own_decimal_mark(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["x", "y"])
    for i, (x, y) in enumerate(zip(X.tolist(), Y.tolist(), strict=True)):
        book.active.append([x, y if i % 2 else str(y).replace(".", ",")])
    book.save(tmp_path / "data.xlsx")
    assert estimates(model(tmp_path / "data.xlsx", "y ~ x")) == close(LINE)


@pytest.mark.parametrize("ids", [["1.1", "1.10", "1.2"], [str(10**17 + i) for i in range(3)]])
def test_cluster_ids_that_are_one_number_stay_apart(ids, saved):
    rows = "".join(f"{ids[i % 3]},{X[i]},{Y[i]}\n" for i in range(30))
    found = model(saved("firm,x,y\n" + rows), "y ~ x", errors={"cluster": "firm"})
    assert found["fit"]["df_inference"] == 2


def test_filters_find_typed_levels_or_say_how_they_are_spelled():
    frame = pd.DataFrame({"x": X, "y": Y, "dose": [0.125, 0.25, 0.5] * 10, "flag": X > 20})
    typed = {"dose": {"type": "category"}}
    assert excluded(results(frame, "y ~ x", where="dose != 0.125", columns=typed)) == {"where": 10}
    with pytest.raises(ConfigError, match="Did you mean 'TRUE'"):
        results(frame, "y ~ x", where="flag != 1")


def test_row_names_without_a_header(saved):
    rows = "".join(f'"{i + 1}" {X[i]} {Y[i]}\n' for i in range(30))
    assert estimates(model(saved('"x" "y"\n' + rows), "y ~ x")) == close(LINE)


@pytest.mark.parametrize(
    ("formula", "cause"), [("y ~ x", "too small"), ("scale(x) ~ y", "constant")]
)
def test_values_too_small_to_square_are_refused(formula, cause):
    with pytest.raises(DataError, match=cause):
        results(pd.DataFrame({"x": X * 1e-170, "y": Y}), formula)


@pytest.mark.parametrize("as_text", [False, True])
def test_a_filter_on_times_with_a_zone_needs_one_too(as_text):
    days = pd.Series(pd.date_range("2024-01-01", periods=30, tz="Asia/Shanghai"))
    frame = pd.DataFrame({"x": X, "y": Y, "day": days.astype(str) if as_text else days})
    with pytest.raises(ConfigError, match="time zone"):
        results(frame, "y ~ x", where="day >= '2024-01-05'")
    assert excluded(results(frame, "y ~ x", where="day >= '2024-01-05 00:00+08:00'")) == {
        "where": 4
    }


def test_rows_of_a_region_named_like_a_statistic_are_data(saved):
    content = "name,x,y\n" + ROWS + TOTAL + "N,1,2\nN,2,5\nN,3,7\n"
    assert results(saved(content), "y ~ x", where="name != 'Total'")["data"]["rows_used"] == 33
