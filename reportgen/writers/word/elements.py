"""What python-docx has no call for."""

from typing import Any

from docx.oxml import OxmlElement
from docx.oxml.ns import qn


def element(tag: str, *children: Any, **attributes: object) -> Any:
    made = OxmlElement(f"w:{tag}", {qn(f"w:{key}"): str(x) for key, x in attributes.items()})
    made.extend(children)
    return made


def rule(side: str, colour: str, eighths: int = 4, space: int = 0) -> Any:
    """One side of a border. Its width is in eighths of a point."""
    return element(side, val="single", sz=eighths, space=space, color=colour)


def remove(parent: Any, path: str) -> None:
    for found in parent.xpath(path):
        found.getparent().remove(found)
