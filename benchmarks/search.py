"""How well does auto() predict, how often is it fooled, and what does it cost?

    python benchmarks/search.py core|further [PEER ...] | mended | noise REPEATS | sizes

core, further  Its error on held-out thirds of published tables, over each peer's. The peers are
               lines and boosting (scikit-learn), additive (R's mgcv) and ebm (interpret-core,
               which takes minutes).
mended         How often the mended model clears linearity, where straight lines fail it.
noise          On pure noise: how often auto() keeps a term, and init then run claims an effect.
               With one true effect among the noise: how often that is claimed, and any other.
sizes          CPU seconds beside those of the plain report, for many rows and many columns.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from published_tables import CORE, FURTHER, load

import reportgen
from reportgen.starter.writing import starter_config

ADDITIVE = """
known <- read.csv("known.csv")
smooth <- function(x) if (length(unique(known[[x]])) > 10) sprintf("s(%s)", x) else x
fit <- mgcv::gam(reformulate(sapply(setdiff(names(known), "y"), smooth), "y"), data = known)
cat(predict(fit, read.csv("new.csv")))
"""


class Additive:
    """A smooth curve for each column with more than ten values."""

    def fit(self, x, y):
        self.known = pd.DataFrame(x.to_numpy()).add_prefix("x").assign(y=y.to_numpy())
        return self

    def predict(self, x):
        with tempfile.TemporaryDirectory() as folder:
            self.known.to_csv(f"{folder}/known.csv", index=False)
            pd.DataFrame(x.to_numpy()).add_prefix("x").to_csv(f"{folder}/new.csv", index=False)
            found = subprocess.check_output(["Rscript", "-e", ADDITIVE], cwd=folder)
        return np.array(found.split(), float)


def peer(name):
    if name == "additive":
        return Additive()
    if name == "ebm":
        from interpret.glassbox import ExplainableBoostingRegressor

        return ExplainableBoostingRegressor(n_jobs=1)
    from sklearn.ensemble import HistGradientBoostingRegressor
    from sklearn.linear_model import LinearRegression

    return LinearRegression() if name == "lines" else HistGradientBoostingRegressor(random_state=0)


def searched(known, new):
    """The predicted means, and the number of terms."""
    with tempfile.TemporaryDirectory() as folder:
        new.to_csv(f"{folder}/new.csv", index=False)
        config = {"models": {"m": f"{known.columns[0]} ~ auto(.)"}, "predict": f"{folder}/new.csv"}
        done = reportgen.run(config, data=known, out=folder, format="json")
        found = pd.read_csv(f"{folder}/report-predictions.csv")
    return found.get("mean", found.fit).to_numpy(), len(done.analysis.model.terms)


def errors(tables, peers):
    rows = {}
    for name, table in load(tables):
        x, y = pd.get_dummies(table.iloc[:, 1:], drop_first=True, dtype=float), table.iloc[:, 0]
        squares, sizes = pd.Series(0.0, ["auto", *peers]), []
        for test in (table.index % 3 == third for third in range(3 if len(table) < 2000 else 1)):
            means, terms = searched(table[~test], table[test].iloc[:, 1:])
            others = [peer(own).fit(x[~test], y[~test]).predict(x[test]) for own in peers]
            squares += [np.sum((own - y[test].to_numpy()) ** 2) for own in (means, *others)]
            sizes.append(terms)
        rows[name] = {**np.sqrt(squares["auto"] / squares[peers]), "terms": np.mean(sizes)}
    scores = pd.DataFrame(rows).T
    return pd.concat([scores, np.exp(np.log(scores).mean()).to_frame("geometric mean").T])


def mended():
    rows = {}
    for name, table in load(CORE | FURTHER):
        model = reportgen.analyze({"models": {"m": f"{table.columns[0]} ~ ."}}, data=table).model
        if model.checks["linearity"].status == "fail":
            rows[name] = bool(model.mended and model.mended.clears)
    return pd.Series({**rows, "share": np.mean(list(rows.values()))})


def after_init(table):
    with tempfile.TemporaryDirectory() as name:
        data, config = Path(name, "rows.csv"), Path(name, "first.yaml")
        table.to_csv(data, index=False)
        config.write_text(starter_config(str(data), "y", data.parent, {}), encoding="utf-8")
        return reportgen.analyze(config)


def noise(repeats):
    rng, rows = np.random.default_rng(0), []
    for count in (10, 20):
        for slope in (0, 0.4):
            for _ in range(repeats):
                table = pd.DataFrame(rng.normal(size=(200, count))).add_prefix("x")
                found = after_init(table.assign(y=slope * table.x0 + rng.normal(size=200)))
                claimed = {p.column for p in found.answers.predictors if p.claim != "unclear"}
                real = {"x0"} if slope else set()
                rates = {"keeps": bool(found.model.terms), "false claims": bool(claimed - real)}
                rates["true claims"] = "x0" in claimed if slope else np.nan
                rows.append({"columns": count, "slope": slope, **rates})
    return pd.DataFrame(rows).groupby(["columns", "slope"]).mean()


def sizes():
    rng, rows = np.random.default_rng(0), {}
    reportgen.analyze(
        {"models": {"m": "y ~ x"}}, data=pd.DataFrame({"x": [1, 2, 4], "y": [1, 3, 4]})
    )
    for length, count in ((4000, 10), (4000, 300), (1_000_000, 20)):
        x = rng.normal(size=(length, count))
        straight = x[:, :20] @ rng.normal(size=min(count, 20)) + 2 * rng.normal(size=length)
        for kind, y in (
            ("straight", straight),
            ("bent", straight + x[:, 0] ** 2 + x[:, 1] * x[:, 2]),
        ):
            table, row = pd.DataFrame(x).add_prefix("x").assign(y=y), {}
            for formula in ("y ~ .", "y ~ auto(.)"):
                start = time.process_time()
                reportgen.analyze({"models": {"m": formula}}, data=table)
                row[formula] = time.process_time() - start
            rows[f"{length:,} x {count}, {kind}"] = row
    return pd.DataFrame(rows).T


if __name__ == "__main__":
    which, *more = sys.argv[1:]
    if which in ("core", "further"):
        scores = errors(CORE if which == "core" else FURTHER, more or ["lines", "boosting"])
    else:
        scores = {"mended": mended, "noise": noise, "sizes": sizes}[which](*map(int, more))
    print(scores.round(3).to_string())
