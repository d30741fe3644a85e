import numpy as np
import pytest
import yaml
from helpers import close, simulated
from scipy.signal import lfilter

import reportgen

RNG = np.random.default_rng(3)
TABLE, NOISE = simulated(240), RNG.normal(size=240)
PLANE = 50 + 2 * TABLE.x - TABLE.z
CLASSICAL = {"errors": "classical"}
PROBLEMS = {
    "mended square": ({"y": PLANE + 0.4 * (TABLE.x - 10) ** 2 + NOISE}, {}),
    "mended cubic": ({"y": PLANE + 0.1 * (TABLE.x - 10) ** 3 + NOISE}, {}),
    "mended interaction": ({"y": PLANE + TABLE.x * TABLE.z + NOISE}, {}),
    "mended log_predictor": ({"y": PLANE + TABLE.z + 25 * np.log(TABLE.z) + NOISE}, {}),
    "log_response": ({"y": np.exp(0.3 * TABLE.x + 0.2 * NOISE)}, {}),
    "box_cox": ({"y": (TABLE.x + 0.3 * NOISE) ** 2}, {}),
    "intercept": ({"y": PLANE + NOISE}, {"models": {"m": "y ~ 0 + x + z"}}),
    "hc3": ({"y": PLANE + NOISE * TABLE.z**1.5}, {}),
    "hac": ({"y": PLANE + lfilter([1], [1, -0.3], NOISE)}, {}),
    "trend": ({"y": PLANE + 0.03 * TABLE.t + NOISE}, {}),
    "cluster": (
        {
            "y": PLANE + NOISE + np.repeat(RNG.normal(0, 2, 20), 12),
            "t": TABLE.t % 12,
            "firm": TABLE.t // 12,
        },
        {"panel": "firm"},
    ),
    "absorb": (
        {"y": PLANE + NOISE + 3 * np.sin(TABLE.t // 12), "t": TABLE.t % 12, "firm": TABLE.t // 12},
        {"panel": "firm"},
    ),
    "lag": ({"y": lfilter([1], [1, -0.7], PLANE + NOISE - 67)}, {}),
    "mended threshold": ({"y": PLANE + 6 * np.maximum(TABLE.x - 11, 0) + NOISE}, {}),
    "mended spline": ({"y": PLANE + 4 * np.sin(3 * TABLE.z) + NOISE}, {}),
    "drop": (
        {"y": PLANE + NOISE, "twin z": TABLE.z + 0.05 * RNG.normal(size=240)},
        {"models": {"m": "y ~ x + z + `twin z`"}},
    ),
    "without_influential": (
        {"y": PLANE + NOISE + 30 * (TABLE.t == 7)},
        {"exclude": {"1": "a trial"}},
    ),
}


@pytest.mark.parametrize("kind", PROBLEMS)
def test_the_right_remedy_is_offered_and_every_remedys_lines_do_what_it_says(kind):
    columns, settings = PROBLEMS[kind]
    table = TABLE.assign(**columns)
    config = (
        {"models": {"m": "y ~ x + z", "small": "y ~ z"}, "order_by": "t"} | CLASSICAL | settings
    )
    analysis = reportgen.analyze(config, data=table)
    assert any(
        r.kind == kind.split()[0] and (r.clears or r.allows_for) for r in analysis.model.remedies
    )
    assert analysis.model.formula == config["models"]["m"]
    for remedy in analysis.model.remedies:
        adopted = reportgen.analyze(config | yaml.safe_load(remedy.config), data=table)
        assert (adopted.model.expanded, adopted.errors.kind) == (remedy.formula, remedy.errors)
        assert adopted.model.fit.r_squared == close(remedy.r_squared)
        if remedy.status:
            assert adopted.model.checks[remedy.check].status == remedy.status
        if remedy.allows_for:
            assert adopted.model.checks[remedy.check].allowed_for == remedy.errors


def test_a_conclusion_that_rests_on_one_row_is_reported_as_changing():
    table = TABLE.head(40).assign(y=NOISE[:40])
    table.loc[0, ["x", "y"]] = 40, 25
    (remedy,) = [
        r
        for r in reportgen.analyze(
            {"models": {"m": "y ~ x"}} | CLASSICAL, data=table
        ).model.remedies
        if r.kind == "without_influential"
    ]
    assert remedy.subjects == ["1"]
    assert [
        (change.column, change.p_before < 0.05 < change.p_after) for change in remedy.changes
    ] == [("x", True)]


def test_an_effect_that_keeps_its_sign_but_not_its_size_is_reported_as_changing():
    table = TABLE.head(60).assign(y=2 * TABLE.x + 0.3 * NOISE)
    table.loc[0, ["x", "y"]] = 25, 30
    remedies = reportgen.analyze({"models": {"m": "y ~ x"}} | CLASSICAL, data=table).model.remedies
    remedy = next(r for r in remedies if r.kind == "without_influential")
    (change,), kept = remedy.changes, table.drop([int(row) - 1 for row in remedy.subjects])
    slopes = [np.polyfit(rows.x, rows.y, 1)[0] for rows in (table, kept)]
    assert (change.kind, change.ratio) == ("size", close(slopes[1] / slopes[0]))


def test_a_square_that_misses_the_curve_of_a_small_sample_fails_linearity():
    table = TABLE.head(19).assign(x=np.arange(19.0), y=lambda t: np.exp(t.x / 3) + 0.1 * NOISE[:19])
    found = reportgen.analyze({"models": {"m": "y ~ x + I(x^2)"}}, data=table).model
    assert found.checks["linearity"].status == "fail"
