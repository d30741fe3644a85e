import numpy as np
import pandas as pd
import pytest
import yaml
from helpers import command, simulated

import reportgen

TABLE = simulated(120).drop(columns="t")


@pytest.fixture
def started(tmp_path):
    def started(table, response="y"):
        table.to_csv(tmp_path / "my data.csv", index=False)
        path = tmp_path / "configs" / "first.yaml"
        result = command("init", tmp_path / "my data.csv", "--response", response, "-o", path)
        assert result.exit_code == 0, result.output
        return yaml.safe_load(path.read_text("utf-8")), reportgen.analyze(path)

    return started


def predictors(analysis):
    return {name for model in analysis.models.values() for name in model.predictors}


def test_ids_are_left_out_and_the_time_is_found(started):
    table = TABLE.assign(
        row=range(1, 121),
        customer_id=np.random.default_rng(0).integers(1000, 1040, 120),
        name=[f"n{n}" for n in range(120)],
        when=pd.date_range("2020-01-01", periods=120).strftime("%d/%m/%Y"),
        constant=1,
        mostly_blank=[1.5, 2.5] * 5 + [None] * 110,
        twice=2 * TABLE.y,
    )
    config, analysis = started(table)
    assert (config["order_by"], config["id"], config["data"]) == ("when", "name", "../my data.csv")
    assert (predictors(analysis), analysis.data.rows_used) == ({"x", "z", "g"}, 120)


def test_a_panel_is_found(started):
    config, _ = started(
        TABLE.assign(year=np.tile(range(2001, 2021), 6), store=np.repeat(list("uvwxyz"), 20))
    )
    assert (config["order_by"], config["panel"]) == ("year", "store")


def test_awkward_data_gives_a_config_that_runs(started):
    table = TABLE.astype({"z": object}).rename(columns={"y": "Net: sales #1", "x": "`no`"})
    table.loc[:2, "`no`"], table.loc[50, "z"], table.loc[60, "g"] = -999, "oops", "A"
    config, analysis = started(table, "net: sales #1")
    assert (predictors(analysis), config["data"]["missing"], analysis.data.rows_used) == (
        {"`no`", "g"},
        [-999],
        120,
    )


def test_more_columns_than_rows(started):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(12, 50))).add_prefix("v")
    config, analysis = started(table, "v0")
    assert (list(config["models"]), analysis.model.expanded) == (["found"], "v0 ~ 1")


def test_it_never_overwrites_and_names_a_wrong_response(started, tmp_path):
    started(TABLE)
    path, data = tmp_path / "configs" / "first.yaml", tmp_path / "my data.csv"
    before = path.read_text()
    assert (command("init", data, "--response", "x", "-o", path).exit_code, path.read_text()) == (
        2,
        before,
    )
    assert command("init", data, "--response", "yy", "-o", tmp_path / "b.yaml").exit_code == 2
    assert command("init", data, "--response", "g", "-o", tmp_path / "b.yaml").exit_code == 3


def test_codes_become_factors_and_a_skewed_response_gets_a_model_in_logs(started):
    config, analysis = started(TABLE.assign(store=[11, 12, 17, 20] * 30, y=np.exp(TABLE.y / 4)))
    assert "factor(store)" in config["models"]["found"]
    assert analysis.model.expanded.startswith("log(y) ~")


def test_spellings_are_merged_by_the_rule_that_run_has(started):
    firms = ["Acme Inc", "Acme Inc", "Acme Inc.", "Bolt", "bolt", "Bolt"] * 20
    config, analysis = started(TABLE.assign(g=firms))
    assert config["columns"]["g"]["levels"] == ["Acme Inc", "Bolt"]
    assert analysis.data.rows_used == 120


def test_a_total_and_a_price_of_99_are_treated_as_run_treats_them(started):
    table = TABLE.rename(columns={"z": "price"})
    table.loc[:3, "price"] = 99
    total = table.sum(numeric_only=True).to_frame().T.assign(g="Total")
    config, analysis = started(pd.concat([table, total]))
    assert (config["data"], analysis.data.rows_used) == ("../my data.csv", 120)


def test_it_takes_the_options_that_messages_name(tmp_path):
    text = TABLE.assign(y=TABLE.y.astype(str) + " p").to_csv(index=False, sep="\t")
    (tmp_path / "a.txt").write_text(f"y\tx\n{text}% a remark\n\ny\tx\n1\t2\n")
    options = "--header-line 2 --last-line 123 --comment % --flags p,e --missing [] --no-row-names"
    path = tmp_path / "a.yaml"
    result = command("init", tmp_path / "a.txt", "-r", "y", "-o", path, *options.split())
    assert result.exit_code == 0, result.output
    assert reportgen.analyze(path).data.rows_used == 120


def _models_for(table, folder):
    table.to_csv(folder / "rows.csv", index=False)
    config = folder / "first.yaml"
    assert command("init", folder / "rows.csv", "--response", "y", "-o", config).exit_code == 0
    return yaml.safe_load(config.read_text())["models"], reportgen.analyze(config)


def test_a_dated_panel_gets_its_seasons_and_is_absorbed(tmp_path):
    table = simulated(1200).assign(shop=lambda t: (t.t // 200).map("shop {}".format))
    day, size = table.t % 200, table.t // 200
    table = table.assign(y=table.y + 4 * (day % 7 > 4) + 3 * (size % 4), size=size**2 + 0.5)
    table["t"] = pd.Timestamp("2024-01-01") + pd.to_timedelta(day, "D")
    models, analysis = _models_for(table, tmp_path)
    assert models["within"] == "y ~ auto(x, z, g) | shop"
    assert analysis.models["within"].expanded == "y ~ x + z + g + weekday(t) | shop"
    assert models["straight"].endswith("weekday(t)")


def test_a_category_with_many_levels_is_absorbed_only_if_it_matters(tmp_path):
    table = simulated(3000).assign(client=lambda t: (t.t % 500).map("c{}".format)).drop(columns="t")
    assert "within" not in _models_for(table, tmp_path)[0]
    (tmp_path / "first.yaml").unlink()
    models, _ = _models_for(table.assign(y=table.y + 5 * np.sin(table.index % 500)), tmp_path)
    assert models["within"].endswith("| client")


def test_a_column_with_many_blanks_is_kept_and_costs_no_row(started):
    kind = np.where(TABLE.index % 5 < 3, None, np.where(TABLE.index % 2, "brick", "wood"))
    _, analysis = started(TABLE.assign(garage=kind, y=TABLE.y + 4 * (kind == "brick")))
    assert ("garage" in analysis.model.predictors, analysis.data.rows_used) == (True, 120)


A, B = (TABLE.x * 3).round(2), (TABLE.z**3).round(2)


@pytest.mark.parametrize(
    ("columns", "said"),
    [
        ({"y": A + B}, "a and b (they add up to the response)"),
        ({"y": (A + B).round(1)}, "a and b (they add up to the response)"),
        ({"y": A + B.where(B > 9, 0), "b": B.where(B > 9)}, "a and b (they add up"),
        ({"y": A - B}, "a and b (together they give the response exactly)"),
        ({"y": (A * B).round(2)}, "a and b (they multiply to the response)"),
    ],
)
def test_columns_that_make_up_the_response_are_left_out(tmp_path, columns, said):
    noise = np.random.default_rng(1).normal(size=120)
    pd.DataFrame({"a": A, "b": B, "other": noise} | columns).to_csv(tmp_path / "d.csv", index=False)
    command("init", tmp_path / "d.csv", "-r", "y", "-o", tmp_path / "d.yaml")
    text = (tmp_path / "d.yaml").read_text()
    assert f"Left out: {said}" in text
    assert yaml.safe_load(text)["models"]["found"] == "y ~ auto(other)"


def test_a_slope_that_reverses_within_a_category_gets_a_model_of_its_own(started):
    shift = 8.0 * TABLE.g.map({"a": 0, "b": 1, "c": 2})
    table = TABLE.assign(x=TABLE.x + shift, y=TABLE.y - 3 * shift).rename(columns={"x": "x: mm"})
    config, analysis = started(table)
    assert np.corrcoef(table["x: mm"], table.y)[0, 1] < 0
    assert config["models"]["x: mm_within_g"] == "y ~ `x: mm` + g"
    assert analysis.answers.predictor("x: mm").claim == "rises"
