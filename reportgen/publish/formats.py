"""The output formats, and the name of each one's file."""

from collections.abc import Iterable

from reportgen.errors import ConfigError, did_you_mean, quoted

DEFAULT = "html,pdf"
ENDINGS = {
    "html": ".html",
    "pdf": ".pdf",
    "json": ".json",
    "xlsx": ".xlsx",
    "r": ".R",
    "data": "-data.csv",
    "predictions": "-predictions.csv",
    "holdout": "-holdout.csv",
}
_CHOICES = ("html", "pdf", "xlsx", "r", "data", "json")


def chosen(formats: str | Iterable[str]) -> frozenset[str]:
    names = [
        name.strip().lower()
        for name in (formats.split(",") if isinstance(formats, str) else formats)
    ]
    for name in names:
        if name not in _CHOICES:
            raise ConfigError(
                f"{quoted(name)} is not a format.{did_you_mean(name, _CHOICES)} "
                f"Choose from {', '.join(_CHOICES)}."
            )
    return frozenset([*names, "json"])
