"""What a report says of how it was made, with nothing of who made it or where."""

import hashlib
import json
import platform
from collections.abc import Mapping
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import TYPE_CHECKING, Any

from reportgen.clock import fixed_time
from reportgen.results.analysis import Analysis, Provenance
from reportgen.settings.config_file import ConfigFile
from reportgen.settings.params import PATH_KEYS, params_in_paths
from reportgen.version import RULES, VERSION

if TYPE_CHECKING:
    from reportgen.config.schema import Config

_LIBRARIES = ("numpy", "scipy", "pyarrow", "matplotlib", "weasyprint")


def now() -> datetime:
    return fixed_time() or datetime.now(UTC)


def _build() -> str:
    """A hash of this package's own files, which tells apart checkouts of one version."""
    digest = hashlib.sha256()
    for package in ("reportgen", "reportgen_templates"):
        folder = Path(str(files(package)))
        for path in sorted(folder.rglob("*"), key=Path.as_posix):
            if path.suffix in (".py", ".html", ".css", ".yaml", ".R"):
                digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:8]


@cache
def versions() -> dict[str, str]:
    return {"reportgen": f"{VERSION}+{_build()}", "python": platform.python_version()} | {
        name: version(name) for name in _LIBRARIES
    }


def _portable(path: str) -> str:
    windows = PureWindowsPath(path)
    rooted = PurePosixPath(path).is_absolute() or windows.anchor or path.startswith("~")
    # A path that climbs far enough spells out the folders of someone's home.
    return windows.name if rooted or windows.parts.count("..") > 1 else path


def public_config(config: "Config", config_file: ConfigFile, source: str | None) -> dict[str, Any]:
    """With its defaults filled in, and without secrets or folders.

    `source` is the file that took the place of the config's.
    """
    settings = config.model_dump(mode="json", exclude_none=True, exclude={"email"})
    data = settings["data"]
    data.pop("url", None)
    if source is not None:
        data.pop("query", None)
        data["path"] = source
    for *above, key in PATH_KEYS:
        holder = settings[above[0]] if above else settings
        if isinstance(holder.get(key), str):
            holder[key] = _portable(holder[key])
    for name in params_in_paths(config_file) & settings["params"].keys():
        settings["params"][name] = _portable(settings["params"][name])
    settings["report"] = {
        key: value
        for key, value in settings["report"].items()
        if value not in ({}, []) or key == "sections"  # where an empty list is a choice
    }
    return {key: value for key, value in settings.items() if value not in ({}, [])}


def provenance(
    config: "Config", config_file: ConfigFile, source: str | None, templates: Mapping[str, str]
) -> Provenance:
    return Provenance(
        created=now().strftime("%Y-%m-%dT%H:%M:%SZ"),
        config_name=PureWindowsPath(config_file.name).name,
        config_sha256=config_file.sha256,
        config=public_config(config, config_file, source),
        templates=dict(templates),
        versions=versions(),
        rules=RULES,
    )


def report_id(results: Mapping[str, Any]) -> str:
    """From the results as stored, so that fields added by later releases don't change it."""
    content = {key: value for key, value in results.items() if key != "charts"}
    content["provenance"] = {**results["provenance"], "report_id": ""}
    if holdout := results.get("holdout"):
        content["holdout"] = {
            **holdout,
            "predictions": [],
            "score": {**(holdout["score"] or {}), "exceptions": []},
        }
    digest = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
    return "-".join(digest[start : start + 4] for start in range(0, 16, 4))


def identified(analysis: Analysis) -> Analysis:
    made = analysis.provenance.model_copy(
        update={"report_id": report_id(analysis.without_rows().to_dict())}
    )
    return analysis.model_copy(update={"provenance": made})


def logo_sha256(logo: str | None) -> str | None:
    """Of its data URL."""
    return hashlib.sha256(logo.encode()).hexdigest() if logo else None


def with_logo(analysis: Analysis, logo: str | None) -> Analysis:
    """A picture can say anything, so the report's id covers it."""
    if logo is None:
        return analysis
    made = analysis.provenance.model_copy(update={"logo_sha256": logo_sha256(logo)})
    return identified(analysis.model_copy(update={"provenance": made}))
