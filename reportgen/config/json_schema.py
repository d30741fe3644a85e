"""The schema for editors, which see YAML's own types where reportgen sees only text."""

from typing import Any

from reportgen.config.schema import Config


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
    schema: dict[str, Any] = _loosened(Config.model_json_schema())
    header: dict[str, Any] = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return header | schema | {"type": "object", "required": ["data", "models"]}
