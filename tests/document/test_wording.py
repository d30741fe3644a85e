import re

import numpy as np
import pandas as pd
import pytest
from helpers import CASES, ROOT, prose, simulated
from hypothesis import given, settings
from hypothesis import strategies as st
from scenarios import FURTHER
from scipy.signal import lfilter

from reportgen.document import numbers
from reportgen.document.locale import HINTS, SLOT, built_in_locale, read_locale

TABLE = simulated()
NOISE = np.random.default_rng(5).normal(size=200)
UNFINISHED = re.compile(
    r"\b(?:None(?! (?:of|was|stands|needed|that|has)|\.)|nan|inf)\b|[{}]\w+[{}]|"
    r"\b0\.0+\b(?!\d)|p = 0\b(?!\.)|  |\.\.(?!\.)| ,"
)


def everything_wrong():
    rng = np.random.default_rng(2)
    errors = lfilter([1], [1, -0.6], rng.exponential(size=600) - 1)
    table = simulated(600).assign(twin=lambda t: t.x + 0.1 * rng.normal(size=600))
    return table.assign(y=50 + (table.x - 10) ** 2 + errors * table.z)


def without_config(text):
    return re.split("Software reportgen|软件 reportgen", text)[0]


def test_the_locales_have_the_same_keys_and_slots():
    english, chinese = (
        {key: set(SLOT.findall(text)) for key, text in built_in_locale(language).items()}
        for language in ("en", "zh")
    )
    assert chinese == english
    assert {path.stem for path in (ROOT / "templates" / "locales").iterdir()} == {"en", "zh"}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_key_is_in_two_files_and_every_hint_is_known(language):
    topics = (ROOT / "templates" / "locales" / language).rglob("*.yaml")
    entries = [item for path in topics for item in read_locale(path.read_text("utf-8")).items()]
    assert sorted(entries) == sorted(built_in_locale(language).items())
    assert {slot["hint"] for _, text in entries for slot in SLOT.finditer(text)} <= {None, *HINTS}


def test_effects_are_in_the_users_labels_and_units():
    columns = {
        "y": {"label": "Sales", "unit": "$k"},
        "x": {"label": "Visits", "unit": "thousand"},
        "g": {"label": "Region"},
    }
    slope = np.polyfit(TABLE.x, -TABLE.y, 1)[0]
    text = prose(TABLE.assign(y=-TABLE.y), "y ~ x", columns=columns)
    assert f"A rise of 1 thousand in Visits goes with a fall of ${-slope:.2f}k in Sales" in text
    assert "A change in Region from a to b goes with a rise of" in prose(
        TABLE, "y ~ x + z + g", columns=columns
    )
    assert re.search(
        r"A rise of 10% in x goes with a rise of [\d.]+% in y", prose(TABLE, "log(y) ~ log(x)")
    )
    assert "Each month that passes" in prose(
        TABLE.assign(day=pd.date_range("2024", periods=200)), "y ~ x + day"
    )


def test_when_nothing_is_significant():
    text = prose(TABLE.assign(y=NOISE), "y ~ x + z")
    assert "These data show no clear relationship between y and x or z" in text
    assert "goes with a rise" not in text and "goes with a fall" not in text


def test_when_the_fit_is_exact():
    text = prose(CASES / "perfect-fit.csv", "gross ~ net + z")
    assert "gross = 3.500 + 1.200 × net R²" in text
    assert "one column was calculated from the others" in text
    assert "p =" not in text and "p <" not in text.partition("Methods and provenance The")[0][:3000]


def test_when_every_check_fails():
    checks = {"normality": {"waive": "only averages are used"}}
    summary = prose(everything_wrong(), "y ~ x + twin + z", order_by="t", checks=checks).partition(
        "Contents"
    )[0]
    assert summary.count("Fail") == 5
    assert "Fail (waived)" in summary and "Waived: only averages are used." in summary


@pytest.mark.parametrize(
    ("table", "formula", "config", "caution"),
    [
        (
            CASES / "aliased.csv",
            "y ~ online + store + total",
            {},
            "total was dropped, because in these rows it equals online + store.",
        ),
        (
            CASES / "robust-df.csv",
            "y ~ x",
            {"errors": {"cluster": "firm"}},
            "only 5 independent groups",
        ),
        (CASES / "leverage-one.csv", "y ~ x + g", {}, "passes exactly through row 21"),
        (
            CASES / "different-rows.csv",
            "y ~ x + z",
            {},
            "Of 30 rows read, 6 were left out, for missing values.",
        ),
        (CASES / "no-intercept.csv", "y ~ 0 + x", {}, "worse than its plain average"),
        (
            TABLE.assign(n=TABLE.t.clip(1)),
            "y ~ x",
            {"id": "n"},
            "The id 1 names more than one row.",
        ),
        (TABLE, "y ~ x", {"predict": [{"x": 99}]}, "1 prediction lies outside the range"),
    ],
)
def test_what_should_lower_trust_is_on_the_first_page(table, formula, config, caution):
    assert caution in prose(table, formula, **config).partition("Contents")[0]


FORMULAS = [
    "y ~ 1",
    "y ~ x1",
    "y ~ g",
    "y ~ 0 + g + x1",
    "y ~ 0 + x1",
    "y ~ x1 * g",
    "y ~ x1 * x2 * x3",
    "y ~ g * flag",
    "log(y) ~ poly(x1, 2) + x2",
    "sqrt(y) ~ x1 + I(x1^2):x2",
    "I(y/1000) ~ I(x1/y2) + I(x2 > 0)",
    "y ~ x1 + x2 + I(x1 + x2)",
    "y ~ factor(flag) + scale(x3)",
    "log1p(y) ~ g:x1",
]


@pytest.mark.parametrize("formula", FORMULAS)
@settings(max_examples=6)
@given(
    name=st.sampled_from(sorted(FURTHER)),
    rows=st.sampled_from([12, 40, 150]),
    errors=st.sampled_from(["classical", "hc3"]),
    language=st.sampled_from(["en", "zh"]),
)
def test_no_sentence_is_left_unfinished(formula, name, rows, errors, language):
    table = FURTHER[name].table(np.random.default_rng(rows), rows, "normal", any_units=False)
    table = table.assign(
        y=table.y - table.y.min() + 1,
        y2=table.t + 1,
        flag=table.t % 3 // 2,
        g=np.resize(list("abcd"), rows),
    )
    config = {
        "order_by": "t",
        "errors": errors,
        "report": {"language": language},
        "holdout": {"last": 2},
        "select": {"model": "m1"},
    }
    text = without_config(prose(table, formula, "y ~ x3", **config))
    assert UNFINISHED.findall(text) == []
    if language == "zh":
        assert not re.search(r"\b(?:the|and|of|with)\b", text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (numbers.number(0.000012344), "1.234e-5"),
        (numbers.number(0.00012344), "0.0001234"),
        (numbers.number(-99.996), "-100.0"),
        (numbers.number(1234567.8), "1,234,568"),
        (numbers.fixed(0.999996, 4), "0.999996"),
        (numbers.fixed(0.00002), "2e-5"),
        (numbers.percent(0.99996), "99.996%"),
        (numbers.p_cell(1e-300), "<0.0001"),
        (numbers.p_cell(0.04996), "0.04996"),
        (numbers.p_cell(0.8599), "0.86"),
    ],
)
def test_numbers_never_round_to_a_falsehood(text, expected):
    assert text == expected


def test_clustering_by_a_predictor_comes_with_a_caution():
    caution = "both a predictor and the clustering"
    assert caution in prose(simulated(), "y ~ x + g", errors={"cluster": "g"})
    assert caution not in prose(simulated(), "y ~ x", errors={"cluster": "g"})


def test_every_sturdier_fit_in_the_manual_has_its_sentences():
    table = (ROOT / "docs" / "claims.md").read_text("utf-8").partition("`basis.reason` |")[2]
    cells = [row.split("|")[-2] for row in table.partition("\n\n")[0].splitlines()[2:]]
    reasons = re.findall(r"`(\w+)`", "".join(cells))
    keys = {f"basis.{form}.{reason}" for reason in reasons for form in ("why", "allows")}
    assert "step" in reasons
    assert keys <= set(built_in_locale("en"))
