"""Every kind of term is put into words, in both languages."""

import re

import pandas as pd
import pytest
from helpers import ROOT, prose

PANEL = pd.read_csv(ROOT / "tests" / "reference" / "panel.csv")
IN_ORDER = {"order_by": "week", "panel": "store"}
UNFINISHED = re.compile(r"\b(?:None(?! (?:of|was|stands|needed)|\.)|nan|inf)\b|[{}]\w+[{}]|\0")
REPORTS = {
    "log(y) ~ above(x) + adstock(tv) + lag(z, 2) + month(week) + region | store": (
        {"errors": {"cluster": ["store", "week"]}, "holdout": {"last": 2}},
        [
            r"x above [\d.]+ goes with a rise of [\d.]+% in y",
            "in y in total, with all that carries over",
            "in y in the same period",
            r"The threshold in x was estimated at [\d.]+ \(95% interval",
            "The share of tv that carries over to the next period was estimated",
            "z 2 periods earlier",
            "month of the year: February",
            r"Differences by store come first, and account for [\d.]+% of the variation",
            "within R²",
            "the absorbed store leaves it nothing to vary by",
            "clustered by store and by week",
            "With no earlier period to take a lag from",
            "One period of week is 7 days",
        ],
        ["月份：二月", "2 期前的 z", "组内 R²"],
    ),
    "y ~ ns(x, 2) + real * quarter(week) + fourier(week, 91, 1) + v + offset(tv)": (
        {
            "derive": {"real": "z / 2"},
            "focus": "real",
            "columns": {"v": {"fill": "median"}},
            "weights": {"frequency": "n"},
        },
        [
            "variation in y less tv",
            "curve in x, part 2",
            "with quarter of the year at Q2",
            "cycle of 91 in week",
            "real is derived as z/2",
            "In v, 30 blanks were filled with the median",
            f"which makes {PANEL.n.sum():,} observations",
            "Held at a coefficient of 1: tv",
        ],
        ["x 的曲线", "30 个空白以中位数"],
    ),
    "y ~ z + store": (
        {"errors": {"cluster": "store"}},
        ["its levels have no standard errors", "A blank standard error"],
        ["没有标准误"],
    ),
    "y ~ 1 | store": ({}, ["no predictors beyond differences by store"], ["不含自变量"]),
}


@pytest.mark.parametrize("formula", REPORTS)
def test_a_report_says_what_its_terms_mean(formula):
    config, *expected = REPORTS[formula]
    for language, patterns in zip(("en", "zh"), expected, strict=True):
        text = prose(PANEL, formula, **IN_ORDER | config, report={"language": language})
        text = re.split("Software reportgen|软件 reportgen", text)[0]
        text = re.sub(r"[0-9a-f]{4}(-[0-9a-f]{4}){3}", "", text)  # the report's ID may hold "e-1"
        assert [pattern for pattern in patterns if not re.search(pattern, text)] == []
        assert "e-1" not in text  # a lag has no effect in its own period, not a tiny one
        assert UNFINISHED.findall(text) == []
