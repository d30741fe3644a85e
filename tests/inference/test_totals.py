"""Totals, scenarios and forecasts. Expected values follow R's predict() and vcov() by hand."""

import numpy as np
import pandas as pd
import pytest
from helpers import close, simulated
from scipy import stats
from scipy.signal import lfilter
from series import CORE

import reportgen
from reportgen import ConfigError, DataError

TABLE = simulated(120)
NEW = simulated(9, seed=5).assign(t=range(120, 129)).drop(columns="y")


def analysed(formula, data=TABLE, **config):
    return reportgen.analyze({"models": {"m": formula}, "errors": "classical"} | config, data=data)


class Fit:
    def __init__(self, y, *columns):
        x = self.columns(*columns)
        self.beta, self.df = np.linalg.lstsq(x, y, rcond=None)[0], len(x) - x.shape[1]
        self.variance = ((y - x @ self.beta) ** 2).sum() / self.df
        self.covariance = self.variance * np.linalg.inv(x.T @ x)

    @staticmethod
    def columns(*columns):
        return np.column_stack([np.ones(len(columns[0])), *columns]).astype(float)

    def interval(self, weights, noise=0):
        margin = stats.t.ppf(0.975, self.df) * np.sqrt(
            weights @ self.covariance @ weights + noise * self.variance
        )
        return [weights @ self.beta + own for own in (0, -margin, margin)]


def parts(rows):
    return rows.x, rows.z, rows.g == "b", rows.g == "c"


@pytest.mark.parametrize("formula", ["y ~ x + z + g", "y ~ x + z | g"])
def test_a_total_and_a_scenario_have_the_models_own_intervals(formula):
    changes = {"dearer": {"x": "x * 1.05", "z": 2}}
    found = analysed(formula, predict=NEW.to_dict("records"), scenarios=changes)
    fit, summed = Fit(TABLE.y, *parts(TABLE)), Fit.columns(*parts(NEW)).sum(axis=0)
    total, (scenario,) = found.prediction_summary.total, found.scenarios
    assert [total.fit, total.pred_low, total.pred_high] == close(fit.interval(summed, noise=9))
    assert [total.fit, total.conf_low, total.conf_high] == close(fit.interval(summed))
    changed = Fit.columns(*parts(NEW.assign(x=NEW.x * 1.05, z=2))).sum(axis=0)
    assert [scenario.difference, scenario.conf_low, scenario.conf_high] == close(
        fit.interval(changed - summed)
    )
    assert scenario.total == close(changed @ fit.beta)


def test_a_scenario_on_the_fitted_rows_works_stocks_and_derived_columns_out_again():
    config = {"order_by": "t", "derive": {"real": "x / z"}, "where": "t >= 10"}
    scenarios = {"none": {"x": 0}, "all b": {"g": "b"}}
    found = analysed("y ~ adstock(x, 0.5) + real + g", scenarios=scenarios, **config)
    rows = TABLE.assign(stock=lfilter([1], [1, -0.5], TABLE.x), real=TABLE.x / TABLE.z)[10:]
    fit = Fit(rows.y, rows.stock, rows.real, rows.g == "b", rows.g == "c")
    none, all_b = found.scenarios
    expected = fit.interval(np.array([0, -rows.stock.sum(), -rows.real.sum(), 0, 0]))
    assert [none.difference, none.conf_low, none.conf_high] == close(expected)
    assert none.per_unit[0] == close(expected[0] / -rows.x.sum())
    assert none.unchanged == close(rows.y.sum())
    moved = np.array([0, 0, 0, (rows.g != "b").sum(), -(rows.g == "c").sum()])
    assert all_b.difference == close(moved @ fit.beta)


def test_a_scenario_claims_no_more_than_its_predictor_does():
    table = CORE["trends"](np.random.default_rng(0), 100)
    config = {"order_by": "t", "scenarios": {"more": {"x": "x + 1"}}}
    (own,), (auto,) = (
        analysed("y ~ x + z", table, errors=e, **config).scenarios for e in ("classical", "auto")
    )
    assert own.conf_low > 0
    assert auto.conf_low < 0 < auto.conf_high
    assert not (own.is_clear or auto.is_clear)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"x": "+5%"}, "could be a value or a change"),
        ({"x": "prize * 2"}, "no column 'prize'"),
        ({"g": "d"}, "no level 'd'"),
        ({"y": 3}, "it is the response"),
        ({"w": 3}, "no column 'w'"),
    ],
)
def test_a_scenario_that_cannot_be_meant_is_refused(changes, message):
    with pytest.raises(ConfigError, match=message):
        analysed("y ~ x + g", scenarios={"s": changes})


def test_a_scenario_that_the_model_cannot_compute_is_refused():
    with pytest.raises(DataError, match="can't predict"):
        analysed("y ~ log(x)", scenarios={"s": {"x": 0}})


def test_new_rows_are_predicted_from_all_rows_once_the_last_are_scored():
    config = {"order_by": "t", "predict": NEW.to_dict("records")}
    held, whole = (
        analysed("y ~ x + t", holdout={"last": 20}, **config),
        analysed("y ~ x + t", **config),
    )
    assert held.model.fit.n == 100
    assert [row.fit for row in held.predictions] == close([row.fit for row in whole.predictions])
    assert held.holdout.total.recorded == close(TABLE.y[100:].sum())
    assert not any(d.column == "t" for row in held.predictions for d in row.details)


def test_forecasts_of_a_lagged_response_feed_each_other_and_widen():
    table = TABLE.assign(y=lfilter([1], [1, -0.8], TABLE.y))[40:]
    found = analysed("y ~ lag(y) + x", table, order_by="t", predict=NEW.to_dict("records"))
    constant, kept, slope = Fit(table.y[1:].to_numpy(), table.y[:-1], table.x[1:]).beta
    expected = lfilter([1], [1, -kept], constant + slope * NEW.x, zi=[kept * table.y.iloc[-1]])[0]
    assert [row.fit for row in found.predictions] == close(expected.tolist(), 1e-7)
    widths = np.array([row.pred_high - row.pred_low for row in found.predictions])
    assert (widths / widths[0]).tolist() == close(
        np.sqrt(np.cumsum(kept ** (2 * np.arange(9)))).tolist(), 0.05
    )


def test_a_random_walk_is_forecast_from_its_last_error_with_growing_doubt():
    table = CORE["random walks"](np.random.default_rng(3), 400)
    found = analysed("y ~ z", table, errors="auto", order_by="t", holdout={"last": 9})
    rows, walk = found.holdout.predictions, (table.y - table.z).to_numpy()
    assert rows[0].fit == pytest.approx(walk[390] + table.z[391], abs=0.5)
    # One step's error has a deviation of 1, and nine steps' 3.
    assert [rows[i].pred_high - rows[i].pred_low for i in (0, 8)] == close([3.92, 11.76], 0.2)
    total = found.holdout.total
    assert total.pred_high - total.pred_low == close(
        3.92 * np.sqrt((np.arange(1, 10) ** 2).sum()), 0.25
    )
    backtest = found.forecast_method.backtest
    assert backtest.error < backtest.naive_error


def test_intervals_follow_the_spread_and_stay_within_the_responses_bounds():
    rng = np.random.default_rng(0)
    x = rng.uniform(0.2, 10, 2000)
    table = pd.DataFrame({"x": x, "y": x * rng.exponential(size=2000)})
    rows = analysed("y ~ x", table, errors="auto", predict=[{"x": 2}, {"x": 8}]).predictions
    for row, scale in zip(rows, (2, 8), strict=True):
        assert row.pred_high == close(scale * stats.expon.ppf(0.975), 0.2)
        assert 0 <= row.pred_low < 0.2 * scale


def test_a_prediction_beyond_the_bounds_is_still_inside_its_interval():
    rng = np.random.default_rng(4)
    x = rng.uniform(1, 10, 300)
    frame = pd.DataFrame({"x": x, "y": 10 * x + x * rng.normal(size=300)})
    (row,) = analysed("y ~ x", frame, errors="auto", predict=[{"x": -2}]).predictions
    assert row.fit == close(-20, 0.1)
    assert row.pred_low < row.fit < row.pred_high
