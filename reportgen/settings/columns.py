"""A column's label, type and contract."""

from typing import Annotated, Literal

from reportgen.settings.base import Lower, Settings, Text, Texts

ColumnType = Literal["number", "category", "date"]


class Column(Settings):
    label: Text | None = None
    """The name that the report uses."""
    unit: Text | None = None
    """The unit that the report gives with its values."""
    adds_up: bool | None = None
    """Set `false` for a level, such as a headcount or a price: the first page then gives the rows'
    average in place of their total. Default: true, unless its unit is %."""
    type: Annotated[ColumnType, Lower] | None = None
    """How to read it. Default: as its cells show."""
    reference: Text | None = None
    """The level that the others are compared with. Default: the first."""
    fill: Text | None = None
    """What a blank stands for: a value, or `median`. Default: the row is left out."""
    min: Text | None = None
    """The least number or date allowed."""
    max: Text | None = None
    """The greatest number or date allowed."""
    levels: Texts | None = None
    """The levels allowed, in order. A cell in another letter case takes this spelling."""
