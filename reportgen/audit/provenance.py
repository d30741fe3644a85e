"""What a report says of how it was made, with nothing of who made it or where."""

import os
import platform
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any

from reportgen.config.document import Document
from reportgen.config.schema import Config
from reportgen.errors import ConfigError
from reportgen.results.analysis import Provenance
from reportgen.version import VERSION

_LIBRARIES = ("numpy", "scipy", "pyarrow", "matplotlib", "weasyprint")


def now() -> datetime:
    """SOURCE_DATE_EPOCH fixes the time, so that the same inputs give the same bytes."""
    fixed = os.environ.get("SOURCE_DATE_EPOCH")
    try:
        return datetime.fromtimestamp(int(fixed), UTC) if fixed else datetime.now(UTC)
    except (ValueError, OverflowError, OSError):
        raise ConfigError(
            "SOURCE_DATE_EPOCH must be a whole number of seconds since 1970."
        ) from None


@cache
def versions() -> dict[str, str]:
    return {"reportgen": VERSION, "python": platform.python_version()} | {
        name: version(name) for name in _LIBRARIES
    }


def _portable(path: str) -> str:
    windows = PureWindowsPath(path)
    rooted = PurePosixPath(path).is_absolute() or windows.anchor or path.startswith("~")
    # A path that climbs far enough spells out the folders of someone's home.
    return windows.name if rooted or windows.parts.count("..") > 1 else path


def public_config(config: Config, source: str | None) -> dict[str, Any]:
    """With its defaults filled in. `source` is the file that took the place of the config's."""
    settings = config.model_dump(mode="json", exclude_none=True, by_alias=True)
    data = settings["data"]
    data.pop("url", None)
    if source is not None:
        data.pop("query", None)
        data["path"] = source
    elif "path" in data:
        data["path"] = _portable(data["path"])
    if isinstance(config.predict, str):
        settings["predict"] = _portable(config.predict)
    return {key: value for key, value in settings.items() if value != {}}


def provenance(config: Config, document: Document, source: str | None) -> Provenance:
    return Provenance(
        created=now().strftime("%Y-%m-%dT%H:%M:%SZ"),
        config_name=PureWindowsPath(document.name).name,
        config_sha256=document.sha256,
        config=public_config(config, source),
        versions=versions(),
    )
