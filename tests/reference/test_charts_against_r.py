"""The charts' coordinates, and where they are drawn, against what make_charts.R got from R."""

import json
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from drawings import ACCENT, GREY, HIGHLIGHT, assert_covers, assert_same_places, drawings_in

import reportgen

HERE = Path(__file__).parent
VALUES = json.loads((HERE / "charts.json").read_text())
TABLE = pd.read_csv(HERE / "simulated.csv").sort_values("t")
ROWS, LATER = TABLE[TABLE.t <= 45], TABLE[TABLE.t.between(46, 55)]
# R's loess gives the farthest neighbour no weight; ours reaches 1% past it.
TREND_SLACK = 0.01  # of the range of what is smoothed

pytestmark = pytest.mark.xdist_group("charts")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    @cache
    def report(name):
        case, folder = VALUES[name]["case"], tmp_path_factory.mktemp(name)
        config = {
            "models": {"m": case["formula"]},
            "id": "t",
            "order_by": "t",
            "where": "t <= 55",
            "holdout": {"last": 10},
            "errors": "classical",
            "weights": "w" if case.get("weights") else None,
            "report": {"attach_data": True},
        }
        outcome = reportgen.run(config, folder, data=HERE / "simulated.csv", format="html")
        return outcome.analysis, drawings_in((folder / "report.html").read_text("utf-8"))

    return report


def near(values):
    return pytest.approx(list(values), rel=1e-8, abs=1e-10)


def assert_trend(found, expected, smoothed):
    assert found.x == near(expected["x"])
    assert found.y == pytest.approx(expected["y"], abs=TREND_SLACK * np.ptp(smoothed))


@pytest.mark.parametrize("name", VALUES)
def test_coordinates(name, report):
    charts, expected = report(name)[0].charts, VALUES[name]
    found = charts.diagnostics
    assert charts.observed == near(ROWS.y)
    assert charts.columns["a"].values == near(ROWS.a)
    assert found.time.values == near(ROWS.t)
    for key in ("fitted", "predicted"):
        assert getattr(charts, key) == near(expected[key])
    for key in ("residual", "standardised", "leverage"):
        assert getattr(found, key) == near(expected[key])
    for key, values in expected["quantiles"].items():
        assert getattr(found.quantiles, key) == near(values)
    for key, values in expected.get("line", {}).items():
        assert getattr(charts.lines["m"].curve, key) == near(values)

    against = next(axis for axis in found.against if axis.code == "a")
    assert against.values == near(ROWS.a)
    assert_trend(against.trend, expected["trend_in_a"], expected["residual"])
    assert_trend(found.residual_trend, expected["residual_trend"], expected["residual"])
    roots = np.sqrt(np.abs(expected["standardised"]))
    assert_trend(found.spread_trend, expected["spread_trend"], roots)

    bars = found.histogram
    inner = np.searchsorted(bars.edges[1:-1], expected["standardised"], side="right")
    assert bars.counts == np.bincount(inner, minlength=len(bars.counts)).tolist()
    area = len(ROWS) * (bars.edges[1] - bars.edges[0])
    assert bars.normal.y == near(area * np.exp(-np.square(bars.normal.x) / 2) / np.sqrt(2 * np.pi))


@pytest.mark.parametrize("name", VALUES)
def test_points_and_trends_lie_where_the_ticks_say(name, report):
    drawings, r = report(name)[1], VALUES[name]
    roots = np.sqrt(np.abs(r["standardised"]))
    charts = {
        "Actual against predicted y": (r["predicted"], ROWS.y, None),
        "Residuals against fitted values": (r["fitted"], r["residual"], r["residual_trend"]),
        "Residuals against a": (ROWS.a, r["residual"], r["trend_in_a"]),
        "Root of the absolute standardised residuals against fitted values": (
            r["fitted"],
            roots,
            r["spread_trend"],
        ),
        "Quantiles of the standardised residuals against normal quantiles": (
            r["quantiles"]["x"],
            r["quantiles"]["y"],
            None,
        ),
        "Residuals in order": (ROWS.t, r["residual"], None),
        "Standardised residuals against leverage": (r["leverage"], r["standardised"], None),
    }
    for alt, (x, y, trend) in charts.items():
        drawing = drawings[alt]
        assert_same_places(drawing.points(), drawing.places(x, y))
        if trend:
            assert_same_places(drawing.line(), drawing.places(trend["x"], trend["y"]), slack=2)


@pytest.mark.parametrize("name", ["line", "log_line"])
def test_the_fitted_line_and_its_band(name, report):
    drawing = report(name)[1]["y against a, with the fitted line and its confidence band"]
    line = VALUES[name]["line"]
    assert_same_places(drawing.points(), drawing.places(ROWS.a, ROWS.y))
    assert_same_places(drawing.line(), drawing.places(line["x"], line["y"]))
    assert_same_places(
        drawing.area(GREY), drawing.places(2 * line["x"], line["low"] + line["high"])
    )
    titles = {label.text: label for label in drawing.labels}
    assert titles["a"].y > drawing.x_labels[0].y and titles["y"].x < drawing.y_labels[0].x


def test_bars_and_stems(report):
    (analysis, drawings), r = report("several"), VALUES["several"]
    drawing = drawings["Autocorrelations of the residuals by lag"]
    lags = list(range(1, 12))
    assert_same_places(
        drawing.line(ACCENT), drawing.places(2 * lags, [0] * 11 + r["autocorrelations"])
    )
    limits = drawing.y_ruler().value(drawing.vertices("dasharray")[:, 1])
    assert sorted(set(limits)) == pytest.approx([-r["noise"], r["noise"]], abs=0.01)

    drawing = drawings["Histogram of the standardised residuals with a normal curve"]
    bars = analysis.charts.diagnostics.histogram
    corners = drawing.places(bars.edges[:-1] + bars.edges[1:], 2 * bars.counts)
    assert_covers(drawing.area(ACCENT), corners, slack=2)  # bars have a gap between them
    assert_same_places(drawing.line(), drawing.places(bars.normal.x, bars.normal.y))


def test_the_contours_are_of_cooks_distance_and_the_named_points_have_the_largest(report):
    drawing, r = report("several")[1]["Standardised residuals against leverage"], VALUES["several"]
    x, y = drawing.vertices("dasharray").T
    leverage, residual = drawing.x_ruler().value(x), drawing.y_ruler().value(y)
    shown = (y > 0) & (y < drawing.height)
    distance = residual**2 * leverage / (1 - leverage) / 5
    assert shown.sum() > 5 and distance[shown] == pytest.approx(0.5, rel=0.05)

    largest = np.argsort(r["cooks_distance"])[-3:]
    places = drawing.places(np.take(r["leverage"], largest), np.take(r["standardised"], largest))
    assert_same_places(drawing.points(HIGHLIGHT), places)
    name = str(ROWS.t.iloc[largest[-1]])
    assert_covers([(one.x, one.y) for one in drawing.labels if one.text == name], places[-1:], 6)


def test_each_coefficient_is_beside_its_name(report):
    drawing = report("several")[1]["Standardised coefficients with their intervals"]
    heights = {label.text: label.y for label in drawing.y_labels}
    for term, (estimate, *ends) in VALUES["several"]["standardised_coefficients"].items():
        place = drawing.x_ruler().place
        assert_covers(drawing.points(), [(place(estimate), heights[term])])
        assert_covers(drawing.line(ACCENT), [(place(end), heights[term]) for end in ends])


def test_each_row_is_above_its_level(report):
    drawing = report("several")[1]["Residuals against g"]
    points, labels = drawing.points(), drawing.x_labels
    nearest = np.abs(points[:, :1] - [label.x for label in labels]).argmin(axis=1)
    assert [label.text for label in labels] == ["east", "north", "west"]
    for place, label in enumerate(labels):
        residuals = np.array(VALUES["several"]["residual"])[ROWS.g == label.text]
        assert np.sort(points[nearest == place, 1]) == pytest.approx(
            np.sort(drawing.y_ruler().place(residuals)), abs=1
        )


def test_held_out_rows_are_recorded_against_expected(report):
    drawing = report("line")[1]["Recorded outcomes against predictions and their intervals"]
    expected = np.polyval(np.polyfit(ROWS.a, ROWS.y, 1), LATER.a)
    assert_same_places(drawing.points(), drawing.places(expected, LATER.y))


def test_the_scatter_matrix_has_the_response_against_the_predictor(report):
    drawing = report("line")[1]["Scatter-plot matrix of a and y"]
    left = [label for label in drawing.x_labels if label.x < drawing.width / 2]
    across = np.polyfit([float(one.text) for one in left], [one.x for one in left], 1)
    places = np.column_stack([np.polyval(across, ROWS.a), drawing.y_ruler().place(ROWS.y)])
    assert_same_places(drawing.points(), places)
