"""The output formats, and the name of each one's file."""

from collections.abc import Iterable
from pkgutil import iter_modules

from reportgen.errors import ConfigError, did_you_mean, quoted
from reportgen.writers import formats as writers

DEFAULT = "html,pdf"
# Listed without being imported, which would slow the start.
WRITTEN = sorted(module.name for module in iter_modules(writers.__path__))
# An index links to the first of these that a group has.
ENDINGS = {name: f".{name}" for name in ("html", "pdf", *WRITTEN)} | {
    "r": ".R",
    "data": "-data.csv",
    "predictions": "-predictions.csv",
    "holdout": "-holdout.csv",
}
CHOICES = (*WRITTEN, "data")


def chosen(formats: str | Iterable[str]) -> frozenset[str]:
    names = [
        name.strip().lower()
        for name in (formats.split(",") if isinstance(formats, str) else formats)
    ]
    for name in names:
        if name not in CHOICES:
            raise ConfigError(
                f"{quoted(name)} is not a format.{did_you_mean(name, CHOICES)} "
                f"Choose from {', '.join(CHOICES)}."
            )
    return frozenset([*names, "json"])
