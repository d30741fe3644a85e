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
        117,
    )


def test_more_columns_than_rows(started):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(12, 50))).add_prefix("v")
    assert len(predictors(started(table, "v0")[1])) == 3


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
    config, _ = started(TABLE.assign(store=[11, 12, 17, 20] * 30, y=np.exp(TABLE.y / 4)))
    assert "factor(store)" in config["models"]["full"]
    assert config["models"]["logs"].startswith("log(y) ~")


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
    assert (analysis.selected, models["within"]) == ("within", "y ~ x + z + g + weekday(t) | shop")


def test_a_category_with_many_levels_is_absorbed_only_if_it_matters(tmp_path):
    table = simulated(3000).assign(client=lambda t: (t.t % 500).map("c{}".format)).drop(columns="t")
    assert "within" not in _models_for(table, tmp_path)[0]
    (tmp_path / "first.yaml").unlink()
    models, _ = _models_for(table.assign(y=table.y + 5 * np.sin(table.index % 500)), tmp_path)
    assert models["within"].endswith("| client")
