"""What all settings share."""

from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from reportgen.formulas.expressions import parse_filter


def _valid_filter(text: str) -> str:
    parse_filter(text)
    return text


def as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def lowered(value: Any) -> Any:
    return value.lower() if isinstance(value, str) else value


def either(on_mapping: type[BaseModel], *words: str) -> BeforeValidator:
    """Validate a mapping or a word apart, so that an error speaks of the form that was used."""

    def choose(value: Any) -> Any:
        if isinstance(value, dict):
            return on_mapping.model_validate(value)
        if lowered(value) not in words:
            keys = ", ".join(f"{key}: ..." for key in on_mapping.model_fields)
            raise ValueError(f"it must be one of {', '.join(words)}, or {{{keys}}}.")
        return lowered(value)

    return BeforeValidator(choose)


Text = Annotated[str, Field(min_length=1)]
Listed = BeforeValidator(as_list, json_schema_input_type=Any)
Texts = Annotated[list[str], Listed]
Filter = Annotated[str, AfterValidator(_valid_filter)]
Lower = BeforeValidator(lowered)


class Settings(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _blank_means_default(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            return {} if value is None else value
        fields = {field.alias or name for name, field in cls.model_fields.items()}
        return {key: item for key, item in value.items() if item is not None or key not in fields}


def merged_list(value: Any) -> Any:
    """A list of names, or of one-key mappings, as one mapping."""
    if not isinstance(value, list):
        return value
    merged: dict[str, Any] = {}
    for item in value:
        if isinstance(item, dict) and set(item) == {"id", "reason"}:
            item = {str(item["id"]): item["reason"]}
        merged |= item if isinstance(item, dict) else {str(item): None}
    return merged
