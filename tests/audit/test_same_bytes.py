"""A report can be made again, byte for byte."""

import pandas as pd
import pytest
from helpers import needs_pdf, process, simulated, write_job


@needs_pdf
@pytest.mark.slow
def test_the_same_bytes_in_any_folder_zone_locale_and_thread_count(tmp_path):
    settings = [
        {"TZ": "UTC", "LC_ALL": "C", "PYTHONHASHSEED": "1", "OPENBLAS_NUM_THREADS": "1"},
        {
            "TZ": "Asia/Tokyo",
            "LC_ALL": "C.UTF-8",
            "PYTHONHASHSEED": "2",
            "OPENBLAS_NUM_THREADS": "4",
        },
    ]
    table, found = (
        simulated(3000).assign(y=lambda t: t.y + t.x**2, day=pd.date_range("2020", periods=3000)),
        [],
    )
    for name, environment in zip(("one", "a second"), settings, strict=True):
        folder = tmp_path / name
        folder.mkdir()
        job = write_job(
            folder, table, order_by="day", models={"m": "y ~ x * g + z", "n": "log(y) ~ x"}
        )
        result = process(
            "run",
            job,
            "--data",
            folder / "data.csv",
            "--format",
            "html,pdf,xlsx,r",
            cwd=folder,
            SOURCE_DATE_EPOCH="1700000000",
            **environment,
        )
        assert result.returncode == 0, result.stderr
        found.append({path.name: path.read_bytes() for path in (folder / "reports").iterdir()})
    assert [name for name in found[0] if found[0][name] != found[1][name]] == []
    assert not any(str(tmp_path).encode() in content for content in found[0].values())
