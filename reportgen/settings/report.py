"""The report's language and appearance."""

import re
from typing import Annotated, Literal

from pydantic import Field, field_validator

from reportgen.settings.base import Listed, Lower, Settings, Text, Texts

Language = Literal["en", "zh"]
SectionName = Literal[
    "summary",
    "questions",
    "data",
    "comparison",
    "models",
    "assumptions",
    "predictions",
    "changes",
    "methods",
]


class Report(Settings):
    language: Annotated[Language, Lower] = "en"
    """English or Chinese."""
    paper: Annotated[Literal["a4", "letter", "legal", "a3"], Lower] = "a4"
    """The page size of the PDF and the Word file."""
    logo: Text | None = None
    """A PNG, JPEG or SVG file for the first page."""
    accent: str = "#1f5a8c"
    """The colour of headings and points, in quotes: `"#1f5a8c"`."""
    templates: Text | None = None
    """A folder of files that replace the built-in templates of the same name."""
    sections: Annotated[list[SectionName], Listed] | None = None
    """The sections to show, in order. The summary always comes first, and `[]` leaves only that."""
    notes: dict[SectionName, Text] = Field(default_factory=dict)
    """Your own paragraph at the top of a section."""
    sign_off: Texts = Field(default_factory=list)
    """The roles that sign the report."""
    attach_data: bool = False
    """List the held-out rows, and embed all rows and the charts' coordinates in HTML and PDF."""

    @field_validator("accent")
    @classmethod
    def _colour(cls, text: str) -> str:
        if not re.fullmatch("#?([0-9a-fA-F]{3}){1,2}", text):
            raise ValueError('it must be a colour in hexadecimal and in quotes, such as "#1f5a8c".')
        return "#" + text.lstrip("#")
