"""Installed outside the checkout, the package runs the glass report."""

import os
import shutil
import subprocess
import sys

import pytest
from helpers import GLASS, ROOT, needs


def run(*arguments, **options):
    return subprocess.run(
        list(map(str, arguments)), check=True, capture_output=True, text=True, **options
    )


@needs("git")
@pytest.mark.parametrize("route", ["wheel", "git"])
@pytest.mark.slow
def test_installed(route, tmp_path):
    source, target = tmp_path / "source", tmp_path / "site"
    for name in ("reportgen", "templates"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    if route == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", source)  # by way of the sdist
        (package,) = (source / "dist").glob("*.whl")
    else:
        for step in (["init"], ["add", "."], ["commit", "-m", "All"]):
            run(
                "git",
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@example.com",
                *step,
                cwd=source,
            )
        package = f"git+{source.as_uri()}"
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        target,
        package,
    )
    shutil.rmtree(source, ignore_errors=True)
    modules = [path.relative_to(ROOT) for path in (ROOT / "reportgen").rglob("*.py")]
    assert [module for module in modules if not (target / module).exists()] == []
    script = (
        "import sys, reportgen, reportgen_templates as t; reportgen.run(sys.argv[1], "
        "format='html,r,xlsx'); print(*(m.__file__ for n, m in sys.modules.items() "
        "if n.startswith('reportgen')), sep='\\n')"
    )
    found = run(
        sys.executable,
        "-c",
        script,
        GLASS,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(target)},
    )
    assert all(line.startswith(str(target)) for line in found.stdout.splitlines())
    assert "Glass sales" in (tmp_path / "reports" / "glass.html").read_text(encoding="utf-8")
