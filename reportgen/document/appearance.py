"""The user's own look: language, paper, colour, logo and templates."""

import base64
import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

import yaml

from reportgen.document.locale import (
    BUILT_IN,
    HINTS,
    SLOT,
    Locale,
    built_in_locale,
    read_locale,
    with_hints_of,
)
from reportgen.errors import ConfigError, did_you_mean, quoted
from reportgen.settings.config_file import ConfigFile
from reportgen.settings.report import Language, Report, SectionName

_IMAGE_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".svg": "image/svg+xml",
}
_LOGO_BYTES = 1_000_000
_TEMPLATE_SUFFIXES = (".html", ".css", ".yaml")
# Sentences that no page has any more. A user's file may still list them.
_RETIRED = re.compile(
    r"summary\.(explains(_many)?|leader|error|(all|some)_pass|some_warn|warnings\.\w+|held_out"
    r"|remedy_changes|no_remedy|consequence\.allowed_for)"
    r"|index\.(failing\.\w+|none_failing|against|effects_caption|common)"
)
OWN_STYLE = "styles/custom.css"


def data_url(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(content).decode()}"


@dataclass(frozen=True)
class Appearance:
    options: Report
    logo: str | None = None  # as a data URL
    templates: Mapping[str, str] = field(default_factory=dict)  # by their path in the folder

    @property
    def hashes(self) -> dict[str, str]:
        return {
            name: hashlib.sha256(text.encode()).hexdigest() for name, text in self.templates.items()
        }

    def locale(self) -> Locale:
        name = f"locales/{self.options.language}.yaml"
        entries = built_in_locale(self.options.language)
        try:
            own = read_locale(self.templates.get(name, ""))
        except yaml.YAMLError as error:
            raise ConfigError(f"The template {name} is not valid YAML: {error}") from None
        own = {key: text for key, text in own.items() if not _RETIRED.fullmatch(key)}
        for key in sorted(own.keys() - entries.keys()):
            raise ConfigError(
                f"The template {name} has the unknown key "
                f"{quoted(key)}.{did_you_mean(key, entries)}"
            )
        for key, text in own.items():
            for hint in {slot["hint"] for slot in SLOT.finditer(text)} - {None, *HINTS}:
                raise ConfigError(
                    f"The template {name} has the unknown number format {quoted(hint)} "
                    f"in {key}.{did_you_mean(hint, HINTS)}"
                )
        return Locale(entries | {key: with_hints_of(entries[key], own[key]) for key in own})


def load_appearance(options: Report, config_file: ConfigFile) -> Appearance:
    """Mistakes wait in the config file with the config's others."""
    logo, templates = None, {}
    try:
        key = "logo"
        logo = _logo(config_file.folder / options.logo) if options.logo else None
        key = "templates"
        templates = _templates(config_file.folder / options.templates) if options.templates else {}
    except OSError as error:
        config_file.complain(
            ("report", key), f"{error.filename} can't be read ({error.strerror}). Check the path."
        )
    except ValueError as error:
        config_file.complain(("report", key), str(error))
    return Appearance(options, logo, templates)


def _logo(path: Path) -> str:
    media_type = _IMAGE_TYPES.get(path.suffix.lower())
    if media_type is None or path.stat().st_size > _LOGO_BYTES:
        raise ValueError(f"a logo is a PNG, JPEG or SVG file of at most {_LOGO_BYTES:,} bytes.")
    content = path.read_bytes()
    if not (
        content.startswith((b"\x89PNG", b"\xff\xd8"))
        or (path.suffix.lower() == ".svg" and b"<svg" in content)
    ):
        raise ValueError(f"{path.name} is not the kind of image that its name says.")
    return data_url(content, media_type)


def _names(folder: Path) -> list[str]:
    files = (path for path in folder.rglob("*") if path.suffix in _TEMPLATE_SUFFIXES)
    return sorted(path.relative_to(folder).as_posix() for path in files)


def _templates(folder: Path) -> dict[str, str]:
    next(folder.iterdir(), None)
    known = [
        *(name for name in _names(BUILT_IN) if not name.startswith("locales/")),
        *(f"sections/{name}.html" for name in (*get_args(SectionName), "sign_off")),
        *(f"locales/{language}.yaml" for language in get_args(Language)),
        OWN_STYLE,
    ]
    for name in _names(folder):
        if name not in known:
            raise ValueError(
                f"{name} has the name of no built-in template.{did_you_mean(name, known)}"
            )
        if not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise ValueError(f"{name} is a link out of the folder. Put the file itself there.")
    return {name: (folder / name).read_bytes().decode() for name in _names(folder)}
