"""The first page gives the answer, its size and how far to trust it."""

import re

import numpy as np
import pandas as pd
import pytest
from first_pages import IN_ORDER, TABLE, first_page, noise, whole, wording
from helpers import SHARED, needs_shared, simulated
from hypothesis import given
from hypothesis import strategies as st

from reportgen.document import numbers
from reportgen.document.assembly import report_of
from reportgen.document.units import Unit
from reportgen.writers.plain_text import summary_text, verdict_lines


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


def test_predictors_that_are_clear_only_together_may_still_predict():
    table = TABLE.assign(twin=TABLE.x + 0.02 * noise(200, 1), y=TABLE.x + noise(200, 2))
    page = first_page(table, "y ~ x + twin")
    assert "none has a clear effect of its own" in page and "Don't predict" not in page


def test_rows_lost_to_a_missing_predictor_are_told_of_if_their_outcomes_differ():
    lost = TABLE.y > TABLE.y.quantile(0.85)
    page = first_page(TABLE.assign(z=TABLE.z.mask(lost)), "y ~ x + z")
    means = f"{TABLE.y[lost].mean():.3g} in them, against {TABLE.y[~lost].mean():.3g}"
    assert "The 30 rows that were left out" in page and means in page
    assert "unlike" not in first_page(TABLE.assign(z=TABLE.z.mask(TABLE.t % 6 == 0)), "y ~ x + z")


def test_two_answers_say_where_the_raw_difference_runs_the_other_way():
    member = TABLE.x + noise(200, 1) > 10
    table = TABLE.assign(m=np.where(member, "b", "a"), y=3 * TABLE.x - 2 * member + noise(200, 2))
    raw = table.groupby("m").y.mean().diff().iloc[-1]
    page = first_page(table, "y ~ m + x", focus=["m", "x"])
    assert f"the difference for m runs the other way: +{raw:.1f}" in page
