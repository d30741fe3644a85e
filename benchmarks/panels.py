"""Times a whole report with absorbed categories beside pyfixest, which only reads and fits.

Usage: python benchmarks/panels.py FOLDER [ROUNDS]
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from timing import reportgen, side_by_side

FORMULA = "y ~ x1 + x2 + x3 + x4 + x5 | store + week"
PEER = f"""
import sys, pandas, pyfixest
used = ["y", "x1", "x2", "x3", "x4", "x5", "store", "week"]
table = pandas.read_csv(sys.argv[1], engine="pyarrow", usecols=used)
print(pyfixest.feols("{FORMULA}", table, vcov={{"CRV1": "store"}}).tidy())
"""


def job(folder, rows, stores):
    """Twenty predictors that go with the stores' and weeks' levels, of which five are used."""
    data = folder / f"panel-{rows}-{stores}.csv"
    if not data.exists():
        rng = np.random.default_rng(0)
        store, week = rng.integers(stores, size=rows), rng.integers(150, size=rows)
        level = rng.normal(size=stores)[store] + rng.normal(size=150)[week]
        x = rng.normal(size=(rows, 20)) + 0.3 * level[:, None]
        y = x @ rng.normal(scale=0.25, size=20) + level + rng.normal(size=rows)
        table = pd.DataFrame(x, columns=[f"x{number}" for number in range(1, 21)])
        table = table.assign(y=y, store=[f"s{number}" for number in store], week=week)
        table.round(3).to_csv(data, index=False)
    settings = {"data": data.name, "models": {"m": FORMULA}, "errors": {"cluster": "store"}}
    data.with_suffix(".yaml").write_text(yaml.safe_dump(settings))
    return reportgen(data.with_suffix(".yaml")), [sys.executable, "-c", PEER, data]


def main(folder, rounds=3):
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    tenth, _ = job(folder, 100_000, 2_000)
    commands = [tenth, *job(folder, 1_000_000, 20_000), *job(folder, 1_000_000, 300_000)]
    small, *large = side_by_side(commands, int(rounds))
    for stores, ours, peer in zip(("20,000", "300,000"), large[::2], large[1::2], strict=True):
        print(f"{stores} stores: {ours}; {ours.seconds / peer.seconds:.2f} of pyfixest ({peer})")
    print(
        f"Ten times the rows and stores take {large[0].seconds / small.seconds:.1f} times as long"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
