"""Writes docs/reference.md from the schema."""

from pathlib import Path

from pydantic import BaseModel

from reportgen.config.json_schema import meanings
from reportgen.config.loading import section_in
from reportgen.config.schema import Config

PATH = Path(__file__).parents[2] / "docs" / "reference.md"
HEAD = """# Config reference

Written from the schema by `tests/docs/config_reference.py`.

| Key | Default | Meaning |
|---|---|---|
"""


def rows(section, prefix=""):
    described = meanings(section)
    for name, field in section.model_fields.items():
        key, default = prefix + (field.alias or name), field.get_default(call_default_factory=True)
        blank = default in (None, {}, []) or isinstance(default, BaseModel)
        shown = "required" if field.is_required() else "" if blank else f"`{str(default).lower()}`"
        if meaning := described.get(field.alias or name):
            yield f"| `{key}` | {shown} | {meaning} |\n"
        if inner := section_in(field.annotation):
            yield from rows(inner, key + (".NAME." if name == "columns" else "."))


def reference():
    return HEAD + "".join(rows(Config))


if __name__ == "__main__":
    PATH.write_text(reference(), encoding="utf-8")
