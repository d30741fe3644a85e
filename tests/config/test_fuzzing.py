"""Whatever is typed, only reportgen's own errors come out."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from helpers import close, results, simulated
from hypothesis import example, given, settings
from hypothesis import strategies as st

import reportgen
from reportgen import ReportgenError
from reportgen.config.schema import Config

TABLE = simulated(25).assign(day=pd.date_range("2024-01-01", periods=25), k=1.0)
many = settings(max_examples=300)


def soup(*pieces, size=12):
    return st.lists(st.sampled_from(pieces), max_size=size).map(" ".join)


def expressions(operators, functions, constants):
    return st.recursive(
        st.sampled_from(["x", "z", "g", "t", "day", "k", *constants]),
        lambda inner: (
            st.builds("{} {} {}".format, inner, st.sampled_from(operators), inner)
            | st.builds(str.format, st.sampled_from(functions), inner)
        ),
        max_leaves=5,
    )


TOKENS = (
    *"xzgy~+-*/:^().,`'\"01=<>&|![]",
    "I(",
    "log(",
    "poly(",
    "factor(",
    "in",
    "not",
    "2",
    "1e999",
    "__import__",
)
FUNCTIONS = [
    "({})",
    "I({})",
    "log({})",
    "sqrt({})",
    "exp({})",
    "scale({})",
    "poly({}, 2)",
    "factor({})",
    "abs({})",
]
RESPONSES = st.sampled_from(
    ["y", "log(y)", "sqrt(y)", "I(1/y)", "scale(y)", "I(y/z)", "exp(y)", "-y", "day", "g"]
)
TERMS = expressions(["+", "+", "*", ":", "-", "^", "/", ">"], FUNCTIONS, ["0", "1", "2", "."])
CONDITIONS = expressions(
    ["==", "<", ">=", "and", "or", "+", "in"],
    ["({})", "not {}", "{} is missing", "log({})"],
    ["3", "'a'", "'2024-01-09'"],
)


@many
@given(st.builds("{} ~ {}".format, RESPONSES, TERMS | soup(*TOKENS)) | st.text(max_size=30))
def test_formulas(formula):
    with suppress(ReportgenError):
        assert results(TABLE, formula)["data"]["rows_used"] == 25


@many
@given(CONDITIONS | soup(*TOKENS) | st.text(max_size=30))
def test_filters(where):
    with suppress(ReportgenError):
        data = results(TABLE, "y ~ x", where=where)["data"]
        assert data["rows_used"] + sum(entry["count"] for entry in data["excluded"]) == 25


KEYS = [
    *Config.model_fields,
    *[
        "x",
        "g",
        "t",
        "m",
        "last",
        "cluster",
        "model",
        "type",
        "min",
        "levels",
        "waive",
        "linearity",
        "missing",
    ],
]
VALUES = st.recursive(
    st.none()
    | st.sampled_from([*KEYS, "y ~ x", "hc3", "date", "category", "", 0, 3, -1, 0.5, True]),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=2)
    ),
    max_leaves=4,
)


@many
@given(st.dictionaries(st.sampled_from(list(Config.model_fields)), VALUES, max_size=2))
def test_config_values(config):
    with suppress(ReportgenError):
        assert reportgen.analyze({"models": {"m": "y ~ x + g"}} | config, data=TABLE).models


@many
@given(
    soup(
        "models:",
        "data:",
        "\n",
        "\n ",
        "-",
        "m:",
        "y ~ x",
        "&a",
        "*a",
        "[",
        "]",
        "{",
        "}",
        "?",
        "!",
        "'",
        "<<:",
        "---",
    ).map(str.encode)
    | st.binary(max_size=40)
)
def test_config_files(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "fuzzed.yaml"
    path.write_bytes(content)
    with suppress(ReportgenError):
        assert reportgen.analyze(path, data=TABLE).models


CELLS = st.text("0123456789.,-+eE%$€()/: '\"\n;\tNAax−", max_size=8) | st.text(max_size=4)


@many
@given(st.lists(CELLS, min_size=1, max_size=4), st.sampled_from(["", "1,2\n3,5\n4,4\n9,1\n"]))
@pytest.mark.slow
def test_cells(tmp_path_factory, cells, sound_rows):
    path = tmp_path_factory.getbasetemp() / "fuzzed.csv"
    path.write_bytes(
        ("y,x\n" + sound_rows + "".join(f"{n},{cell}\n" for n, cell in enumerate(cells))).encode(
            errors="replace"
        )
    )
    with suppress(ReportgenError):
        assert results(path, "y ~ x")["data"]["rows_used"] <= 4 + sum(
            1 + cell.count("\n") + cell.count("\r") for cell in cells
        )


@given(
    st.lists(st.integers(-(10**9), 10**9), min_size=4, max_size=8, unique=True),
    st.sampled_from([(",", "."), (".", ","), (" ", ","), ("'", "."), ("", ",")]),
    st.sampled_from(["{}", "${}", "{} €", "USD {}"]),
)
@example([0, 1, -1, 2, -2, 3], (",", "."), "{}")  # the last y happens to be the others' sum
def test_any_spelling_of_a_number_reads_back(cents, marks, dress):
    cells = [
        dress.format(
            f"{value / 100:,.2f}".translate(str.maketrans(dict(zip(",.", marks, strict=True))))
        )
        for value in cents
    ]
    column = results(
        pd.DataFrame({"x": cells, "y": np.arange(len(cells)) % 3 - 0.5}),
        "y ~ x",
        source={"missing": []},
    )["data"]["columns"][1]
    assert [column["min"], column["max"]] == close([min(cents) / 100, max(cents) / 100], 0)
