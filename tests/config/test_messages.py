import json

import jsonschema
import pytest
import yaml
from helpers import ROOT, command, excluded, results, simulated

import reportgen
from reportgen import ConfigError, DataError

START = "data: data.csv\nmodels:\n  m: y ~ x\n"


@pytest.fixture
def analysed(tmp_path):
    simulated(30).assign(code=["010", "NO"] * 15).to_csv(tmp_path / "data.csv", index=False)

    def analysed(text):
        (tmp_path / "job.yaml").write_text(text)
        return reportgen.analyze(tmp_path / "job.yaml")

    return analysed


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ("titel: Sales", r"line 4: titel: this key is not known\. Did you mean 'title'\?"),
        ("  m: y ~ z", "line 4: models: 'm' is repeated from line 3"),
        ("  n: y ~ zz + x", r"line 4: models\.n: data\.csv has no column 'zz'"),
        ("  n: y ~ x +", "line 4: models.n: expected a column name after '\\+', but found the end"),
        ("  n: `y` ~ x", "line 4: this is not valid YAML.*starts with a backtick"),
        ("\tn: y ~ x", "line 4: .*spaces, not tabs"),
        ("confidence: 95", "line 4: confidence: it must be less than 1, not '95'"),
        ("errors: hc9", "line 4: errors: it must be one of auto, classical, hc0"),
        ("errors: {clustr: g}", "Did you mean 'cluster'"),
        ("errors: hac", "line 4: errors: .*Add order_by"),
        ("select: {model: mm}", "no model 'mm'"),
        ("checks:\n  normalty:", r"line 5: checks\.normalty.*'normality'"),
        ("checks:\n  collinearity: {max_corelation: 0.7}", "Did you mean 'max_correlation'"),
        ("columns:\n  x: {lable: X}", "line 5: .*Did you mean 'label'"),
        ("where: g == east", "no column 'east'.*put it in quotes"),
        ("where: x", "it must be a condition"),
        ("where: g > 'a'", "g is a category"),
        ("where: g == 'A'", "no level 'A'. Did you mean 'a'"),
        ("where: t > 2024-01-05", "Write a date in quotes"),
        ("where: t > :start", ":start is not declared"),
        ("exclude: [3, 4]", "each id with its reason"),
        ("predict:\n  - {xx: 1}", r"line 5: predict\.1\.xx: .*no column 'xx'"),
        ("predict:\n  - {x: tall}", "line 5: .*'tall' is not a plain number"),
        ("fail_on: [independence]", "fail_on: .*Add order_by"),
        ("fail_on: [drift]", "Add history"),
        ("fail_on: [linearty]", "Did you mean 'linearity'"),
        ("report: {accent: 'red;}'}", "a colour in hexadecimal"),
        ("title: !!python/object/apply:os.getcwd []", "YAML tag"),
    ],
)
def test_a_mistake_gets_its_line_and_the_fix(more, message, analysed):
    with pytest.raises(ConfigError, match=message):
        analysed(START + more + "\n")


def test_all_mistakes_come_at_once(analysed):
    with pytest.raises(ConfigError) as raised:
        analysed(START + "  n: y ~ x^2\n  o: y ~ zed\nautor: me\nconfidence: high\nweights: ww\n")
    assert [line.split(": ")[0][-6:] for line in str(raised.value).splitlines()] == [
        f"line {n}" for n in range(4, 9)
    ]


def test_scalars_stay_text_until_the_schema_types_them(analysed):
    found = analysed(
        "data: data.csv\ntitle: 2024\nmodels:\n  no: y ~ code\ncolumns:\n  code: "
        "{levels: [010, NO], reference: NO}\n"
    )
    assert (found.title, found.selected, found.model.coefficients[1].term) == (
        "2024",
        "no",
        "code010",
    )


def test_checks_may_be_a_list_of_names(analysed):
    assert len(analysed(START + "checks: [normality, linearity]\n").model.checks) == 5


def test_every_row_is_accounted_for():
    table = simulated(30).assign(w=[0] + [1] * 29, name=[f"r{n}" for n in range(30)])
    table.loc[[1, 2, 25], "x"] = None
    found = results(
        table,
        "y ~ x",
        id="name",
        weights="w",
        order_by="t",
        where="t < 24",
        exclude={"r2": "a typo", "r3": "a test"},
        holdout={"last": 4},
    )
    assert excluded(found) == {
        "where": 6,
        "exclude": 2,
        "holdout": 4,
        "missing": 1,
        "zero_weight": 1,
    }
    assert (found["data"]["rows_read"], found["data"]["rows_used"]) == (30, 16)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"exclude": {99: "gone"}}, "no row has that number"),
        ({"where": "t > 99"}, "no rows are left.*30 don't meet where"),
        ({"where": "t < 3"}, "3 usable rows"),
        ({"where": "g == 'a'"}, "g is 'a' in every fitted row"),
        ({"columns": {"t": {"max": 27}}}, "t has a value above its max of 27 in rows 29 and 30"),
        ({"columns": {"g": {"levels": ["a", "b"]}}}, r"g has a level that is not listed \('c'\)"),
        ({"columns": {"g": {"reference": "d"}}}, "no fitted row has that level"),
        ({"weights": "minus"}, "minus has a negative weight in row 1\\."),
        ({"order_by": "g"}, "order_by needs numbers or dates"),
    ],
)
def test_data_that_cant_support_the_model_names_the_column_and_rows(config, message):
    with pytest.raises(DataError, match=message):
        results(simulated(30).assign(minus=lambda t: t.t - 1), "y ~ x + g", **config)


def test_the_schema_accepts_the_examples_and_refuses_a_typo():
    schema = json.loads(command("schema").output)
    for path in (ROOT / "configs").glob("*.yaml"):
        config = json.loads(json.dumps(yaml.safe_load(path.read_text()), default=str))
        jsonschema.validate(config, schema)
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(config | {"titel": "x"}, schema)
