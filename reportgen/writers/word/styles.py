"""The look, as styles that a reader can change in Word."""

from typing import Any, NamedTuple

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.shared import Pt, RGBColor

from reportgen.writers.word.elements import element, remove, rule

INK, GREY, PALE, _SHADE = "1F262E", "56606B", "C8CED5", "F4F6F8"
TABLE_POINTS = 8
# A verdict has a shape and a colour as well as its word.
VERDICTS = {
    "pass": ("✓", "0A6B50"),
    "warn": ("▲", "8F5A00"),
    "calm": ("○", GREY),
    "fail": ("■", "B3261E"),
    "not_assessed": ("–", GREY),
}
_FONT, _CODE_FONT, _CHINESE_FONT = "Arial", "Consolas", "Microsoft YaHei"


class _Look(NamedTuple):
    points: float
    before: float = 0
    after: float = 5
    colour: str = INK
    is_bold: bool = False


def _looks(accent: str) -> dict[str, _Look]:
    return {
        "Normal": _Look(9.5),
        "Title": _Look(18, 0, 3, is_bold=True),
        "Subtitle": _Look(9.5, colour=GREY),
        "Kind": _Look(9.5, 0, 0, accent, True),
        "Heading 1": _Look(14, 12, 6, accent, True),
        "Heading 2": _Look(10.5, 8, 3, is_bold=True),
        "Heading 3": _Look(9.5, 7, 3, GREY, True),
        "Caption": _Look(8.5, 6, 4),
        "Header": _Look(8, 0, 0, GREY),
        "Footer": _Look(8, 0, 0, GREY),
        "List Bullet": _Look(9.5, after=3),
        "Answer": _Look(11.5, 2, 5),
        "Lead": _Look(9, after=3),
        "Key Figure": _Look(17, 4, 0, accent, True),
        "Key Label": _Look(8, 0, 4, GREY),
        "Use": _Look(9, after=2),
        "Aside": _Look(8.5, 3, 6, GREY),
        "Label": _Look(9.5, is_bold=True),
        "Equation": _Look(11),
        "Assumption": _Look(9.5, after=2, colour=GREY),
        "Step": _Look(9.5, after=3),
        "Note": _Look(9.5),
        "Listing": _Look(7.5, 2, 8),
        "Picture": _Look(9.5, 4, 0),
        "Table Text": _Look(TABLE_POINTS, 1.5, 1.5),
        "Table Number": _Look(TABLE_POINTS, 1.5, 1.5),
        "Gap": _Look(4, 0, 0),
    }


def _fonts(name: str) -> Any:
    return element("rFonts", ascii=name, hAnsi=name, cs=name, eastAsia=_CHINESE_FONT)


def shading() -> Any:
    return element("shd", val="clear", color="auto", fill=_SHADE)


def six_digits(colour: str) -> str:
    digits = colour.lstrip("#").upper()
    return digits if len(digits) == 6 else "".join(digit * 2 for digit in digits)


def set_styles(file: Document, accent: str, language: str) -> None:
    styles: Any = file.styles
    defaults = styles.element.xpath("w:docDefaults/w:rPrDefault/w:rPr")[0]
    defaults[:] = [_fonts(_FONT), element("lang", val=language, eastAsia="zh-CN")]
    borders = {
        "Kind": [element("pBdr", rule("top", accent, 24, 8))],
        "Heading 1": [element("pBdr", rule("bottom", accent, 6, 1))],
        "Note": [element("pBdr", rule("left", PALE, 18, 6))],
        "Listing": [shading()],
    }
    for name, look in _looks(accent).items():
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        style = styles[name]
        remove(style.element, "w:rPr | w:pPr/w:pBdr | w:pPr/w:tabs | w:pPr/w:contextualSpacing")
        font, spacing = style.font, style.paragraph_format
        font.size, font.bold = Pt(look.points), look.is_bold
        font.cs_bold = look.is_bold  # right-to-left scripts have a weight and size of their own
        style.element.rPr.sz.addnext(element("szCs", val=round(2 * look.points)))
        font.color.rgb = RGBColor.from_string(look.colour)
        spacing.space_before, spacing.space_after = Pt(look.before), Pt(look.after)
        spacing.line_spacing = 1
        for border in borders.get(name, []):
            style.element.pPr.spacing.addprevious(border)
    styles["Table Number"].paragraph_format.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    styles["Picture"].paragraph_format.keep_with_next = True
    styles["Listing"].paragraph_format.keep_together = True
    styles["Listing"].element.rPr.insert(0, _fonts(_CODE_FONT))
    _set_run_styles(styles, accent)


def _set_run_styles(styles: Any, accent: str) -> None:
    def added(name: str, colour: str = INK, points: float | None = None) -> Any:
        style = styles.add_style(name, WD_STYLE_TYPE.CHARACTER)
        style.font.color.rgb, style.font.size = RGBColor.from_string(colour), points and Pt(points)
        return style

    added("Code", points=8).element.rPr.insert(0, _fonts(_CODE_FONT))
    added("Small", GREY, 7.5)
    added("Tag", accent, 9)
    for status, (_, colour) in VERDICTS.items():
        added(f"Verdict {status}", colour)
