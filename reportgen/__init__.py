"""Regression reports that a manager can act on and an auditor can recompute."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from reportgen.clock import fixed_time
from reportgen.errors import ConfigError, DataError, GateError, OutputError, ReportgenError
from reportgen.version import VERSION as __version__

if TYPE_CHECKING:
    from reportgen.api import analyze, run
    from reportgen.results.analysis import Analysis

__all__ = [
    "Analysis",
    "ConfigError",
    "DataError",
    "GateError",
    "OutputError",
    "ReportgenError",
    "__version__",
    "analyze",
    "run",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `reportgen --help` doesn't wait for NumPy.
    if name in __all__:
        fixed_time()
        return getattr(import_module("reportgen.api"), name)
    raise AttributeError(f"module 'reportgen' has no attribute {name!r}")
