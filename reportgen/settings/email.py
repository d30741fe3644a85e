"""Delivery by SMTP."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from reportgen.settings.base import Listed, Settings, Text, lowered
from reportgen.settings.secrets import REFERENCE


def _one_line(text: str) -> str:
    if not text.isprintable():
        raise ValueError("it must be on one line.")
    return text


def _tls_mode(value: Any) -> Any:
    return {"true": "starttls", "false": "none", "no": "none", "off": "none"}.get(
        lowered(value), lowered(value)
    )


def _occasion(value: Any) -> Any:
    return "failure" if lowered(value) in ("fail", "on_failure", "problem") else lowered(value)


Line = Annotated[Text, AfterValidator(_one_line)]


class Email(Settings):
    to: Annotated[list[Line], Listed] = Field(min_length=1)
    """The recipients."""
    sender: Line = Field(alias="from")
    """The sender's address."""
    host: Line
    """The SMTP server."""
    port: Line | None = None
    """Default: 587, or 465 with `tls: implicit`."""
    user: Line | None = None
    """The name to log in with."""
    password: Line | None = None
    """`${NAME}`, to read it from the environment."""
    when: Annotated[Literal["always", "failure"], BeforeValidator(_occasion)] = "always"
    """`failure` sends only when a gate trips or the run fails."""
    tls: Annotated[Literal["starttls", "implicit", "none"], BeforeValidator(_tls_mode)] | None = (
        None
    )
    """Default: `starttls`, or `implicit` on port 465. Certificates are always checked."""
    timeout: float = Field(30, gt=0, le=3600)
    """Seconds to wait for the server."""

    @field_validator("password")
    @classmethod
    def _from_environment(cls, text: str) -> str:
        if not REFERENCE.fullmatch(text):
            raise ValueError("it is written out. Write ${NAME}, and set NAME in the environment.")
        return text

    @model_validator(mode="after")
    def _safe_login(self) -> Self:
        if bool(self.user) != bool(self.password):
            raise ValueError("user and password go together. Give both.")
        if self.password and self.tls == "none":
            raise ValueError("with tls: none the password would travel unencrypted. Remove one.")
        return self
