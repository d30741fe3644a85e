"""The few kinds of block that a document is made of. Every format writes all of them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeVar

from reportgen.document.tables import Table
from reportgen.document.text import Text
from reportgen.figures.chart import Chart


@dataclass(frozen=True)
class Heading:
    text: Text
    level: Literal[2, 3] = 2  # a section's title is level 1
    anchor: str = ""


@dataclass(frozen=True)
class Paragraph:
    text: Text
    style: Literal[
        "", "answer", "lead", "use", "aside", "label", "equation", "assumption", "step"
    ] = ""
    keep_with_next: bool = False


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Text]
    style: Literal["", "cautions"] = ""


@dataclass(frozen=True)
class Listing:
    """Lines of a config."""

    text: str


@dataclass(frozen=True)
class Figure:
    """`width` is the share of the page that it takes, or that each of its charts takes."""

    caption: Text
    charts: Sequence[Chart]
    width: Literal["half", "main", "full", "halves", "thirds"] = "half"


class Tile(NamedTuple):
    value: Text
    label: Text
    note: Text = Text()


@dataclass(frozen=True)
class Tiles:
    """Large `figures` one above another, or a `strip` of small ones across the page."""

    style: Literal["figures", "strip"]
    items: Sequence[Tile]


@dataclass(frozen=True)
class Container:
    """Blocks that belong together. A `panel` stands out, a `row` sets two side by side, and a
    `glance` sets key figures beside a chart."""

    style: Literal["panel", "row", "glance", "beside", "by-hand", "remedy"]
    blocks: Sequence["PageBlock"]


PageBlock = Heading | Paragraph | Bullets | Listing | Table | Figure | Tiles | Container
PageBlocks = Iterator[PageBlock | None]  # None stands for a block that doesn't apply


@dataclass(frozen=True)
class Section:
    name: str
    number: int  # 0 for none
    title: Text
    blocks: Sequence[PageBlock]
    note: Text | None = None  # the user's own


@dataclass(frozen=True)
class Document:
    title: str
    kind: Text
    byline: Sequence[Text]
    sections: Sequence[Section]
    purpose: Text | None = None
    author: str | None = None
    created: str = ""  # UTC
    report_id: str = ""  # as a footer gives it

    @property
    def tables(self) -> list[Table]:
        return [table for section in self.sections for table in each(Table, section.blocks)]

    @property
    def charts(self) -> list[Chart]:
        figures = (figure for section in self.sections for figure in each(Figure, section.blocks))
        return [chart for figure in figures for chart in figure.charts]


def present(blocks: Iterable[PageBlock | None]) -> list[PageBlock]:
    """Less those that have nothing to show."""

    def is_empty(block: PageBlock) -> bool:
        match block:
            case Paragraph(content) | Bullets(content) | Tiles(_, content) | Container(_, content):
                return not content
        return False

    return [block for block in blocks if block and not is_empty(block)]


def side_by_side(*blocks: PageBlock | None) -> PageBlock | None:
    """Half-width figures, or one and a container of text. Text alone takes the full width."""
    shown = present(blocks)
    if any(isinstance(block, Figure) and block.width == "half" for block in shown):
        return Container("row", shown)
    return shown[0] if shown else None


_Kind = TypeVar("_Kind", bound=PageBlock)


def each(kind: type[_Kind], blocks: Iterable[PageBlock]) -> Iterator[_Kind]:
    """Including those within containers."""
    for block in blocks:
        if isinstance(block, kind):
            yield block
        if isinstance(block, Container):
            yield from each(kind, block.blocks)
