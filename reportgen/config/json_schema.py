"""The schema for editors, which see YAML's own types where reportgen sees only text."""

import ast
import inspect
from contextlib import suppress
from itertools import pairwise
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from reportgen.config.schema import Config


def meanings(section: type[BaseModel]) -> dict[str, str]:
    """Each key's docstring. pydantic would read them all whenever the program starts."""
    found = {name: field.description or "" for name, field in section.model_fields.items()}
    for kind in reversed(section.__mro__[: section.__mro__.index(BaseModel)]):
        with suppress(OSError):  # a section that was made by a function has no source
            body = ast.parse(inspect.getsource(kind)).body[0].body  # type: ignore[attr-defined]
            for pair in pairwise(body):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        found[name] = inspect.cleandoc(text)
    fields = section.model_fields.items()
    return {field.alias or name: text for name, field in fields if (text := found[name])}


class _Described(GenerateJsonSchema):
    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        for key, text in meanings(schema["cls"]).items():
            described["properties"][key]["description"] = text
        return described


def _loosened(node: Any) -> Any:
    if isinstance(node, list):
        return [_loosened(item) for item in node]
    if not isinstance(node, dict):
        return node
    schema = {key: _loosened(value) for key, value in node.items()}
    if schema.get("type") == "string" and "enum" not in schema and "const" not in schema:
        schema["type"] = ["string", "number", "boolean"]
    # A section left blank takes its defaults.
    if schema.get("additionalProperties") is False:
        schema["type"] = ["object", "null"]
    return schema


def json_schema() -> dict[str, Any]:
    schema: dict[str, Any] = _loosened(Config.model_json_schema(schema_generator=_Described))
    header: dict[str, Any] = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return header | schema | {"type": "object", "required": ["data", "models"]}
