import pandas as pd
import pytest
from helpers import estimates, model, results, simulated

from reportgen import ConfigError
from reportgen.formulas.parsing import parse_formula


@pytest.mark.parametrize(
    ("formula", "expanded"),
    [  # as R's terms() gives them
        ("y ~ a*b*c", "y ~ a + b + c + a:b + a:c + b:c + a:b:c"),
        ("y ~ (a + b + c)^2 - a:c", "y ~ a + b + c + a:b + b:c"),
        ("y ~ b:a + a + a:b", "y ~ b:a + a"),
        ("y ~ a:(b + c) - 1", "y ~ 0 + a:b + a:c"),
        ("log(y+1)~I(a**2)+I(-a/b*2)", "log(y + 1) ~ I(a^2) + I(-a/b * 2)"),
        ("y ~ poly(a,2,raw=TRUE) + `a b`", "y ~ poly(a, 2, raw = TRUE) + `a b`"),
        ("y ~ 1", "y ~ 1"),
    ],
)
def test_terms_come_in_rs_order(formula, expanded):
    assert str(parse_formula(formula)) == expanded == str(parse_formula(expanded))


def test_a_dot_is_every_column_without_another_part():
    assert model(simulated(), "y ~ . - z", order_by="t")["expanded"] == "y ~ x + g"


@pytest.mark.parametrize(
    ("formula", "hint"),
    [
        ("y ~ x * x", r"I\(x\^2\)"),
        ("y ~ x / z", r"I\(a/b\)"),
        ("y ~ 2 * x", r"inside I\(\)"),
        ("y ~ x + log(y)", "on both sides"),
        ("y + x ~ z", "one response"),
        ("y ~ x - z", "not in the model"),
        ("y ~ ln(x)", "Did you mean 'log'"),
        ("y ~ __import__('os')", "not a known function"),
        ("y ~ x.__class__", "no column"),
        ("y = x", "needs a response"),
        ("y ~ 0", "neither an intercept nor a predictor"),
    ],
)
def test_what_r_would_misread_stops_with_a_hint(formula, hint):
    with pytest.raises(ConfigError, match=hint):
        model(simulated(), formula)


def test_integer_columns_dont_overflow():
    table = pd.DataFrame({"k": [3 * 10**9 + n * 10**8 for n in range(6)]})
    fitted = model(table.assign(y=2 * table.k.astype(float) ** 2), "y ~ 0 + I(k^2)")
    assert estimates(fitted) == pytest.approx([2])


@pytest.mark.parametrize(
    ("where", "query"),
    [
        ("g == 'a' | x > 11 & z < 3", "g == 'a' or (x > 11 and z < 3)"),
        ("not g in ('a', 'gone') AND t <> 5", "g != 'a' and t != 5"),
        ("g %in% c('a', 'b')", "g != 'c'"),
        ("10 <= t < 50", "10 <= t < 50"),
        ("t not between 10 and 50", "t < 10 or t > 50"),
        ("day >= '2024-03-01'", "t >= 60"),
        ("gappy is missing or t < 9", "t % 2 == 1 or t < 9"),
        ("not gappy > 100", "t % 2 == 0 and t <= 100"),
    ],
)
def test_filters(where, query):
    table = simulated().assign(
        day=pd.date_range("2024-01-01", periods=200), gappy=lambda t: t.t.where(t.t % 2 == 0)
    )
    assert results(table, "y ~ x", where=where)["data"]["rows_used"] == len(table.query(query))
