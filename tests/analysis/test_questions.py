from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, SHARED, close, estimates, needs_shared, prose, results, simulated

import reportgen


def r_squared(y, columns):
    design = np.column_stack([np.ones(len(y)), *columns])
    return 1 - np.var(y - design @ np.linalg.lstsq(design, y)[0]) / np.var(y)


def averaged_over(orders, y, columns):
    gains = {name: [] for name in columns}
    for order in orders:
        fits = [
            r_squared(y, [columns[name] for name in order[:count]])
            for count in range(len(order) + 1)
        ]
        for name, gain in zip(order, np.diff(fits), strict=True):
            gains[name].append(gain)
    return {name: float(np.mean(found)) for name, found in gains.items()}


def shares(found):
    return {entry["term"]: entry["share"] for entry in found["answers"]["contributions"]}


def test_shares_are_averages_over_the_orders_of_entry():
    t = simulated().assign(z=lambda t: t.z + 0.5 * t.x)
    columns = {
        "x": t.x,
        "z": t.z,
        "g": pd.get_dummies(t.g, drop_first=True, dtype=float),
        "x:z": t.x * t.z,
    }
    allowed = [
        order
        for order in permutations(columns)
        if order.index("x:z") > max(order.index("x"), order.index("z"))
    ]
    assert shares(results(t, "y ~ x * z + g")) == close(averaged_over(allowed, t.y, columns))
    del columns["x:z"]
    assert shares(results(t, "y ~ x + z + g")) == close(
        averaged_over(permutations(columns), t.y, columns)
    )


def test_forty_terms_get_a_stated_approximation():
    rng = np.random.default_rng(0)
    # With orthogonal predictors every order gives each its squared correlation.
    x = np.linalg.qr(np.column_stack([np.ones(300), rng.normal(size=(300, 40))]))[0][:, 1:]
    table = pd.DataFrame(x).add_prefix("x").assign(y=x @ np.arange(40) + rng.normal(size=300))
    found = results(table, "y ~ .")
    assert found["answers"]["orders_sampled"] == 1000
    assert shares(found) == close((table.corr().y.drop("y") ** 2).to_dict(), 1e-6)


def test_the_search_for_interactions_allows_for_their_number():
    def claimed(seed, size):
        x = np.random.default_rng(seed).normal(size=(150, 11))
        table = (
            pd.DataFrame(x[:, :10])
            .add_prefix("x")
            .assign(y=x.sum(axis=1) + size * x[:, 3] * x[:, 7])
        )
        return [
            i["term"]
            for i in results(table, "y ~ .")["answers"]["interactions"]
            if i["significant"]
        ]

    assert (
        sum(bool(claimed(seed, 0)) for seed in range(40)) <= 4
    )  # unadjusted, 45 pairs would give about 36
    assert claimed(0, 0.7) == ["x3:x7"]


def test_effects_in_logs_are_percentages():
    found = results(simulated(), "log(y) ~ log(x) + z + g")
    _, elasticity, slope, shift, _ = estimates(found["models"]["m1"])
    effects = {p["column"]: p["effects"][0]["estimate"] for p in found["answers"]["predictors"]}
    assert effects == close(
        {"x": 100 * (1.1**elasticity - 1), "z": 100 * np.expm1(slope), "g": 100 * np.expm1(shift)}
    )


def test_an_effect_in_an_interaction_is_given_at_values_of_its_partner():
    found = results(simulated(), "y ~ x * z")
    _, slope, _, product = estimates(found["models"]["m1"])
    averaged, *effects = found["answers"]["predictors"][0]["effects"]
    assert averaged["estimate"] == close(slope + product * simulated().z.mean())
    assert [e["estimate"] for e in effects] == close(
        [slope + product * float(e["given"]["z"]) for e in effects]
    )
    assert len(effects) == 2


@needs_shared
class TestPublishedAdvertising:
    """James, Witten, Hastie and Tibshirani, An Introduction to Statistical Learning, chapter 3."""

    data = SHARED / "reference" / "advertising.csv"

    def test_the_books_figures(self):
        found = reportgen.analyze(ROOT / "configs" / "advertising.yaml", data=self.data)
        full, pair = found.models["all_media"], found.models["tv_and_radio"].predictions[0]
        assert [
            round(full.fit.f_statistic),
            round(full.fit.r_squared, 3),
            round(full.fit.sigma, 2),
        ] == [570, 0.897, 1.69]
        assert [(round(c.conf_low, 3), round(c.conf_high, 3)) for c in full.coefficients[1:]] == [
            (0.043, 0.049),
            (0.172, 0.206),
            (-0.013, 0.011),
        ]
        assert [round(vif, 3) for vif in full.checks["collinearity"].vif.values()] == [
            1.005,
            1.145,
            1.145,
        ]
        ends = [pair.fit, pair.conf_low, pair.conf_high, pair.pred_low, pair.pred_high]
        assert ends == pytest.approx([11.256, 10.985, 11.528, 7.930, 14.583], abs=5e-4)
        assert (found.selected, round(found.model.fit.r_squared, 3)) == ("synergy", 0.968)

    def test_the_seven_answers_unaided(self):
        text = prose(self.data, "sales ~ TV + radio + newspaper", errors="classical")
        for answer in [
            "F(3, 196) = 570.3",
            "R² = 0.8972",
            "1.686, about 12% of the mean",
            "nothing clear is added by newspaper",
            "A rise of 10 in TV goes with a rise of 0.46 in sales (95% interval 0.43 to 0.49)",
            "Is the relationship linear? No.",
            "The higher TV, the stronger the effect of radio",
            "would lift R² from 0.897 to 0.968",
        ]:
            assert answer in text

    def test_the_additive_model_fails_linearity_and_is_offered_the_interaction(self):
        fitted = results(self.data, "sales ~ TV + radio", errors="classical")["models"]["m1"]
        assert fitted["checks"]["linearity"]["status"] == "fail"
        (mended,) = [remedy for remedy in fitted["remedies"] if remedy["kind"] == "mended"]
        assert {"TV:radio", "radio:TV"} & set(mended["formula"].split())
        assert mended["r_squared"] >= 0.968  # the book's, for the interaction alone
