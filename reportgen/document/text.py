"""Text with emphasis, in no format's notation. What a user wrote can never become a mark."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

TextStyle = Literal["strong", "emphasis", "code", "subscript", "superscript", "small", "tag"]

# Unicode's "first strong isolate" and its end: what lies between can't reorder its neighbours.
ISOLATE, END_ISOLATE = "\u2068", "\u2069"
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_HAS_RIGHT_TO_LEFT = re.compile(f"[{_RIGHT_TO_LEFT}\u200f]")
RIGHT_TO_LEFT_NAME = re.compile(f"([{_RIGHT_TO_LEFT}](?:[\\w. {_RIGHT_TO_LEFT}]*\\w)?)")
_ISOLATES = re.compile("[\u2066-\u2069]")
ISOLATED = re.compile(f"({ISOLATE}[^\u2066-\u2069]*{END_ISOLATE})")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e]")


class Span(NamedTuple):
    text: str  # "\n" is a line break
    marks: tuple[TextStyle, ...] = ()
    status: str = ""  # makes it a verdict, with that status's shape and colour
    link: str = ""  # a file beside the document


@dataclass(frozen=True, slots=True)
class Text:
    spans: tuple[Span, ...] = ()

    def __str__(self) -> str:
        return "".join([span.text for span in self.spans])

    def __len__(self) -> int:
        return sum([len(span.text) for span in self.spans])


LINE_BREAK = Text((Span("\n"),))


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def isolated(name: str) -> str:
    """A name in a right-to-left script would otherwise draw in the numbers beside it."""
    if name.isascii():
        return name
    name = _ISOLATES.sub("", name)
    return ISOLATE + name + END_ISOLATE if _HAS_RIGHT_TO_LEFT.search(name) else name


def with_names_isolated(code: str) -> str:
    """For a formula or a config, whose operators must keep their order."""
    return RIGHT_TO_LEFT_NAME.sub(rf"{ISOLATE}\1{END_ISOLATE}", _ISOLATES.sub("", code))


def spans_of(value: object) -> tuple[Span, ...]:
    if isinstance(value, Text):
        return value.spans
    text = printable(str(value)).replace("\n", " ").replace("\r", " ")
    if not text.isascii():
        text = "".join(map(isolated, ISOLATED.split(text)))
    return (Span(text),) if text else ()


def text_of(*parts: object) -> Text:
    """The parts one after another. One that isn't `Text` is taken literally, on one line."""
    return Text(tuple([span for part in parts for span in spans_of(part)]))


def multiline(text: str) -> Text:
    return text_of(*[part for line in text.splitlines() for part in (LINE_BREAK, line)][1:])


def marked(mark: TextStyle, value: object) -> Text:
    return Text(tuple(span._replace(marks=(mark, *span.marks)) for span in spans_of(value)))


def code(text: str) -> Text:
    return marked("code", with_names_isolated(text))


def verdict(status: str, word: Text) -> Text:
    return Text((Span(str(word), status=status),))


def linked(file: str, value: object) -> Text:
    return Text(tuple(span._replace(link=file) for span in spans_of(value)))


def plain(value: object) -> str:
    """On one line and without marks, for a terminal, a figure or a spreadsheet."""
    return " ".join(str(text_of(value)).split())


def capitalised(text: Text) -> Text:
    first = (s._replace(text=s.text[:1].upper() + s.text[1:]) for s in text.spans[:1])
    return Text((*first, *text.spans[1:]))


def lowered(text: Text) -> Text:
    return Text(tuple(span._replace(text=span.text.lower()) for span in text.spans))


def clipped(text: str, letters: int) -> str:
    return text if len(text) <= letters else text[:letters].rstrip() + "…"
