"""Times reportgen beside R Markdown and statsmodels, as whole processes, in one run.

Usage: python benchmarks/speed.py FOLDER [small] [large] [huge] [warm] [groups] [shapes] [logistic]

FOLDER keeps the generated data, about 5 GB for all parts. docs/performance.md has the method.
"""

import os
import statistics
import sys
import timeit
from pathlib import Path

import pandas as pd
import yaml
from shapes import PEERS, SHAPES, THREE, standard, stores
from timing import once, reportgen, side_by_side

ROOT = Path(__file__).parent.parent


def config(folder, settings):
    path = folder / "job.yaml"
    path.write_text(yaml.safe_dump(settings))
    return path


def markdown_peer(folder, data, formulas):
    return ["Rscript", PEERS / "rmarkdown_report.R", data, folder / "peer", *formulas]


def small(folder):
    data, formulas = ROOT / "data" / "glass.csv", ["SALES ~ BLDG", "SALES ~ BLDG + AUTO"]
    job = config(
        folder, yaml.safe_load((ROOT / "configs" / "glass.yaml").read_text()) | {"data": str(data)}
    )
    peers = [
        [sys.executable, PEERS / "statsmodels_report.py", data, folder / "peer", kind, *formulas]
        for kind in ("html", "pdf")
    ]
    commands = [
        reportgen(job),
        reportgen(job, "html,pdf"),
        *peers,
        markdown_peer(folder, data, formulas),
    ]
    side_by_side(commands, 1)  # fills the caches of fonts and byte code
    html, pdf, peer_html, peer_pdf, markdown = side_by_side(commands, 7)
    print(
        f"glass, HTML: {html}; "
        f"{html.seconds / peer_html.seconds:.2f} of statsmodels ({peer_html});",
        end=" ",
    )
    print(f"{html.seconds / markdown.seconds:.2f} of R Markdown ({markdown})")
    print(
        f"glass, HTML and PDF: {pdf}; "
        f"{pdf.seconds / peer_pdf.seconds:.2f} of statsmodels ({peer_pdf})"
    )


def large(folder):
    data = standard(folder / "1000000x20.csv", 1_000_000)
    job = config(folder, {"data": data, "models": THREE})
    ours, peer = side_by_side([reportgen(job), markdown_peer(folder, data, THREE.values())], 3)
    print(
        f"1,000,000 x 20: {ours}; "
        f"{peer.seconds / ours.seconds:.1f} times as fast as R Markdown ({peer}),",
        end=" ",
    )
    print(f"in {ours.megabytes / peer.megabytes:.2f} of its memory")


def huge(folder):
    for kind in ("csv", "parquet"):
        files = [standard(folder / f"{rows}x20.{kind}", rows) for rows in (1_000_000, 10_000_000)]
        one, ten = (
            once(reportgen(config(folder, {"data": data, "models": THREE}))) for data in files
        )
        print(
            f"10,000,000 x 20, {kind}: {ten}; "
            f"{ten.seconds / one.seconds:.1f} times 1,000,000 rows ({one})"
        )


def warm(folder):
    import reportgen as library

    table = pd.read_csv(ROOT / "data" / "advertising_simulated.csv")
    jobs = {
        "one sound model": {"models": {"m": "sales ~ TV * radio"}},
        "one failing model, with remedies": {"models": {"m": "sales ~ TV + radio"}},
        "configs/advertising.yaml": ROOT / "configs" / "advertising.yaml",
    }
    for name, job in jobs.items():
        data = table if isinstance(job, dict) else None
        times = timeit.repeat(
            lambda job=job, data=data: library.analyze(job, data), number=1, repeat=41
        )
        print(f"analyze on 200 rows, {name}: {1000 * statistics.median(times):.0f} ms")


def groups(folder):
    for count in (50, 500):
        found = once(reportgen(config(folder, stores(folder, count))))
        print(f"{count} groups of 200 rows: {found}; {found.seconds / count:.3f} s per HTML report")


def shapes(folder):
    for name, make in SHAPES.items():
        if os.environ.get("ONLY", "") in name and (
            "PostgreSQL" not in name or "REPORTGEN_TEST_POSTGRES" in os.environ
        ):
            tenth, whole = (
                once(reportgen(config(folder, make(folder, scale)))) for scale in (0.1, 1)
            )
            print(
                f"{name}: {whole}; "
                f"{whole.seconds / tenth.seconds:.1f} times a tenth of the rows ({tenth})"
            )


def logistic(folder):
    """The whole report, against glum only reading the file and fitting the model."""
    peer = [sys.executable, PEERS / "bare_fits.py"]
    formula = f"bought ~ {' + '.join(f'x{j}' for j in range(1, 21))} + region"
    one, ten = (folder / f"logistic_{rows}.csv" for rows in (1_000_000, 10_000_000))
    if not one.exists():
        once([*peer, "make", one, 1_000_000])
    job = config(folder, {"data": str(one), "models": {"m": formula}})
    ours, glum = side_by_side([reportgen(job), [*peer, "glum", one]], 3)
    print(f"logistic, 1,000,000 x 20: {ours}; {ours.seconds / glum.seconds:.2f} of glum ({glum})")
    if not ten.exists():
        header, rows = one.read_bytes().split(b"\n", 1)
        with ten.open("wb") as file:
            file.writelines([header + b"\n", *[rows] * 10])
    job = config(folder, {"data": str(ten), "models": {"m": formula}})
    print(f"logistic, 10,000,000 x 20: {once(reportgen(job))}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (small, large, huge, warm, groups, shapes, logistic)}
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    for name in sys.argv[2:] or parts:
        parts[name](folder)
