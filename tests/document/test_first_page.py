"""The first page gives the answer, its size and how far to trust it."""

import re

import numpy as np
import pandas as pd
import pytest
from helpers import SHARED, needs_shared, simulated
from hypothesis import given
from hypothesis import strategies as st

import reportgen
from reportgen.document import numbers
from reportgen.document.appearance import Appearance
from reportgen.document.assembly import report_of
from reportgen.document.units import Unit
from reportgen.document.wording import Wording
from reportgen.settings.report import Report
from reportgen.writers.plain_text import summary_text, text_of_blocks, verdict_lines

TABLE = simulated()
IN_ORDER = {"order_by": "t"}


def wording(data, *formulas, **config):
    config["models"] = {f"m{number}": formula for number, formula in enumerate(formulas, 1)}
    analysis = reportgen.analyze(config, data=data)
    return Wording(analysis, Appearance(Report(**config.get("report", {}))))


def first_page(*arguments, **config):
    return summary_text(wording(*arguments, **config))


def whole(w):
    return "\n".join(text_of_blocks(section.blocks) for section in report_of(w).sections)


def assert_tells(w, said, unsaid):
    page, report = summary_text(w), whole(w)
    assert [pattern for pattern in said if not re.search(pattern, page)] == []
    assert [pattern for pattern in unsaid if re.search(pattern, report)] == []
    assert re.search(said[0], verdict_lines(w.analysis)[0] + page.partition("used for")[2])


CLAIMS = ["goes with a (rise|fall)", "standard deviations in", "can be quoted"]
STORIES = {
    "two-trends": (
        ["sales ~ ads"],
        IN_ORDER,
        ["no clear link between ads and sales", "trend over time", r"\+1\.9 .* doesn't hold up"],
        CLAIMS,
    ),
    "random-walks": (
        ["sales ~ ads"],
        IN_ORDER,
        ["no clear link", "compares changes", "Don't predict"],
        CLAIMS,
    ),
    "break": (
        ["sales ~ price"],
        IN_ORDER,
        [r"changed at t 91.* 2\.0 higher.* 2\.9 lower"],
        [r"(fall of|about) 1\.8", r"linear\?\nYes"],
    ),
    "u-shape": (
        ["energy ~ temp"],
        {},
        ["a curve that turns.* lower .* higher", "Linearity: Fail\n"],
        ["no clear (link|relationship)"],
    ),
    "log-and-mean": (
        ["log(spend) ~ plan"],
        {},
        ["Typical spend is about 36% higher.*average spend is about 25% lower"],
        [],
    ),
    "zeros-and-logs": (
        ["y ~ x", "log(y + 0.01) ~ x"],
        {},
        [r"Average y is about 0\.34 higher"],
        ["BIC is undefined", "Jacobian"],
    ),
    "proportional": (
        ["y ~ x", "log(y) ~ log(x)"],
        {},
        ["y is simply in proportion to x", "The elasticity is"],
        [r"linear\?\nNo"],
    ),
    "leakage": (
        ["sales ~ ads + commission"],
        {},
        ["Don't use these results until commission", "calculated from it"],
        ["strongest driver", "can be quoted"],
    ),
    "missing-outcomes": (
        ["y ~ x"],
        {},
        ["38% of the rows lack y.*may be biased", "sizes as rough"],
        ["can be quoted"],
    ),
}


@needs_shared
@pytest.mark.parametrize("name", STORIES)
def test_a_report_that_could_mislead_tells_the_right_story(name):
    formulas, config, said, unsaid = STORIES[name]
    path = SHARED / "cases" / "claims" / f"{name}.csv"
    assert_tells(wording(path, *formulas, **config), said, unsaid)


def test_units_that_differ_are_compared_with_themselves():
    rng = np.random.default_rng(1)
    level = np.repeat(rng.normal(size=30), 6)
    x = level + 0.3 * rng.normal(size=180)
    table = pd.DataFrame({"state": np.repeat(range(30), 6), "year": np.tile(range(6), 30), "x": x})
    table["y"] = 4 * level - x + 0.2 * rng.normal(size=180)
    w = wording(table, "y ~ x", panel="state", order_by="year")
    said = [
        r"about (0\.9|1\.0)\d lower",
        "each state with itself",
        r"gives \+2\.\d.* doesn't hold up",
    ]
    assert_tells(w, said, ["goes with a rise"])


def test_a_link_that_rests_on_one_row_names_it():
    rng = np.random.default_rng(4)
    table = pd.DataFrame({"x": rng.normal(size=60), "y": rng.normal(size=60), "name": range(60)})
    table.loc[0, ["x", "y"]] = 5, 2
    table["y"] += 0.2 * table.x
    w = wording(table.assign(name="n" + table.name.astype(str)), "y ~ x", id="name")
    assert_tells(
        w, ["no clear link", "rests on row n0"], ["undue influence", "no conclusion changes"]
    )


def test_a_focus_leads_even_if_weak_and_is_followed_from_the_raw_difference():
    table = TABLE.assign(
        group=np.where(TABLE.x + TABLE.z.sample(frac=1, random_state=0).values > 13, "b", "a")
    )
    w = wording(table, "y ~ group + x + z", focus="group")
    raw = table.groupby("group").y.mean().diff().iloc[-1]
    assert_tells(
        w,
        ["no clear link between group and y", rf"raw difference, without that, is \+{raw:.1f}"],
        [],
    )
    assert [step.allows_for for step in w.analysis.answers.adjustments["group"]] == [[], ["x", "z"]]
    assert "x is the strongest driver" in first_page(table, "y ~ group + x + z")


def test_a_focus_that_the_selected_model_lacks_is_still_answered():
    table = TABLE.assign(v=np.random.default_rng(9).normal(size=200))
    page = first_page(table, "y ~ x + z", "y ~ x + z + v", focus="v")
    assert re.search("no clear link between v and y.*somewhere between.*candidate m2", page)


def test_an_effect_that_depends_on_a_category_is_given_for_each_level():
    table = TABLE.assign(y=TABLE.y + TABLE.x * TABLE.g.map({"a": 0, "b": 3, "c": -2}))
    slopes = [np.polyfit(own.x, own.y + own.z, 1)[0] for _, own in table.groupby("g")]
    page = first_page(table.assign(y=table.y + table.z), "y ~ x * g", focus="x")
    a, b, c = re.search(r"depends on g: (\S+) for a, (\S+) for b and (\S+) for c", page).groups()
    assert [float(a), float(b)] == pytest.approx(slopes[:2], abs=0.051) and c == "unclear"


def test_the_typical_miss_is_the_median_of_rows_left_out():
    design = np.column_stack([np.ones(200), TABLE.x])
    hat = design @ np.linalg.pinv(design)
    misses = np.abs((TABLE.y - hat @ TABLE.y) / (1 - np.diag(hat)))
    w = wording(TABLE, "y ~ x")
    miss = w.analysis.answers.accuracy.miss
    assert [miss.size, miss.share] == pytest.approx(
        [np.median(misses), np.median(misses / TABLE.y)]
    )
    assert f"typically off by {np.median(misses):#.2g} ({miss.share:.0%})" in summary_text(w)


def test_a_failure_is_red_only_where_the_page_rests_on_it():
    table = simulated(600).assign(
        y=lambda t: t.x + t.z**2 * np.random.default_rng(4).normal(size=600)
    )
    tones = [
        wording(table, "y ~ x + z", errors=errors).conclusions.brief.tones["homoscedasticity"]
        for errors in ("auto", "classical")
    ]
    assert tones == ["calm", "fail"]


def test_three_cautions_lead_and_the_rest_follow_the_questions():
    table = simulated(14).assign(
        n=lambda t: t.t.clip(1), twin=lambda t: t.x, z=lambda t: t.z.mask(t.t == 5)
    )
    w = wording(
        table, "y ~ x + twin + z + g", id="n", predict=[{"x": 99, "twin": 99, "z": 1, "g": "a"}]
    )
    assert summary_text(w).count("\n- ") == 3
    assert whole(w).count("\n- ") >= len(w.analysis.cautions) > 3
    assert "1 was left out" in whole(w).partition("Lesser cautions")[2]


def test_no_sections_leaves_only_the_first_page():
    w = wording(TABLE, "y ~ x", report={"sections": []})
    assert [section.name for section in report_of(w).sections] == ["summary"]


def test_totals_and_scenarios_are_added_up():
    new = [{"x": 8 + n / 5, "t": 200 + n} for n in range(20)]
    w = wording(TABLE, "y ~ x", predict=new, scenarios={"more": {"x": "x + 1"}}, **IN_ORDER)
    slope, intercept = np.polyfit(TABLE.x, TABLE.y, 1)
    total, page = sum(intercept + slope * one["x"] for one in new), summary_text(w)
    assert f"For t 200 to 219 (20 rows), expect total y of about {round(total, -1):.0f} (" in page
    assert f"would be about {20 * slope:.0f} higher" in page
    assert "lists all 20 rows" in whole(w)
    assert w.analysis.charts.timeline.forecast.x == list(range(200, 220))


def test_a_saving_is_the_held_out_total_against_its_expected_one():
    table = TABLE.assign(y=TABLE.y - 5 * (TABLE.t >= 150))
    page = first_page(table, "y ~ x + z + g", holdout={"where": "t >= 150"}, **IN_ORDER)
    found = re.search(r"For t 150 to 199 \(50 rows .* about (\d+) lower \((\d+) to (\d+)\)", page)
    assert int(found[2]) < 250 < int(found[3])


def test_a_curve_is_the_average_prediction_and_additions_are_differences_from_one_value():
    w = wording(TABLE, "y ~ x + z", errors="classical", **IN_ORDER)
    design = np.column_stack([np.ones(200), TABLE.x, TABLE.z])
    b = np.linalg.lstsq(design, TABLE.y, rcond=None)[0]
    curve, line = w.analysis.charts.curves["x"], w.analysis.charts.timeline
    own = curve.strands[0].curve
    assert own.y == pytest.approx(b[0] + b[1] * np.array(own.x) + b[2] * TABLE.z.mean())
    assert curve.outcomes == pytest.approx((TABLE.y - b[2] * (TABLE.z - TABLE.z.mean())).values)
    assert line.fitted == pytest.approx(design @ b)
    added = line.additions[0]
    assert added.values == pytest.approx(b[1] * (TABLE.x - float(added.baseline)).values, abs=1e-3)


def test_steps_are_round_and_roots_come_back_to_the_readers_units():
    columns = {"x": {"unit": "$"}, "y": {"unit": "thousand units"}}
    table = TABLE.assign(x=TABLE.x * 1000, y=TABLE.y / 100)
    for formula in ("y ~ x + z + g", "sqrt(y) ~ x + z + g"):
        page = first_page(table, formula, columns=columns)
        assert re.search(r"about (19|20)\.\d.units higher .* each rise of \$1,000 in x", page)


@pytest.mark.parametrize(
    ("unit", "largest", "digits", "expected"),
    [
        ("years", 1, "1", "1 year"),
        ("inches of rain", 1, "+1", "+1 inch of rain"),
        ("thousand units", 5, "1", "1 thousand units"),
        ("thousand units", 0.03, "30", "30 units"),
        ("thousand", 6500, "6.5", "6.5 million"),
        ("$k", 0.2, "-200", "-$200"),
        ("$", 3, "2.5", "$2.50"),
        ("km", 0.2, "0.2", "0.2 km"),
        ("万元", 0.2, "2,000", "2,000 元"),
    ],
)
def test_units_agree_with_their_numbers(unit, largest, digits, expected):
    assert Unit.of(unit, largest).full(digits).replace("\u00a0", " ") == expected


@given(st.floats(-1e9, 1e9), st.floats(1e-4, 1e3))
def test_rounding_keeps_signs_and_moves_little_against_the_interval(estimate, ratio):
    margin = max(abs(estimate), 1e-9) * ratio
    values = estimate, estimate - margin, estimate + margin
    place = numbers.last_place(*values)
    for value in values:
        shown = float(numbers.to_place(value, place).replace(",", ""))
        assert np.sign(shown) == np.sign(value) and abs(shown - value) <= 0.41 * margin


def test_a_logged_driver_keeps_its_elasticity_where_a_curve_is_added():
    logs = (
        9
        - 2 * np.log(TABLE.z)
        - 0.3 * np.log(TABLE.z) ** 2
        + (TABLE.y - 2 * TABLE.x + TABLE.z) / 50
    )
    (predictor,) = wording(
        TABLE.assign(y=np.exp(logs)), "log(y) ~ log(z)"
    ).analysis.answers.predictors
    average = -2 - 0.6 * np.log(TABLE.z * 1.1**0.5).mean()
    assert (predictor.basis.reason, predictor.effects[0].elasticity) == (
        "mended",
        pytest.approx(average, abs=0.04),
    )
