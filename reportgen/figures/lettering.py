"""Measuring text, and shortening it to fit. Lengths are in points."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Literal, NamedTuple

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

FONT_SIZE = 7.5
# It comes with matplotlib, so every machine measures alike, and no font that a reader's browser
# may use in its place is wider.
MEASURED_FONT = "DejaVu Sans"
_MOST_LETTERS = 160  # more than fit across a page
_SHARED_LETTERS_KEPT = 4


class Word(NamedTuple):
    """A line of text, by a point on its baseline from the chart's lower left corner. matplotlib's
    own texts take longer to place than all the rest takes to draw."""

    text: str
    x: float
    y: float
    align: Literal["left", "center", "right"] = "center"
    size: float = FONT_SIZE
    weight: str = "normal"
    is_upright: bool = True  # or it reads upwards


@lru_cache(4096)
def extent(text: str, size: float, weight: str | int) -> tuple[float, float, float]:
    """Width, height and descent."""
    font = FontProperties(family=[MEASURED_FONT], size=size, weight=weight)
    return text_to_path.get_text_width_height_descent(text, font, ismath=False)


def width_of(text: str, weight: str = "normal") -> float:
    return extent(text, FONT_SIZE, weight)[0] if text else 0.0


def fitted(text: str, room: float, weight: str = "normal") -> str:
    """Shortened in the middle, since long names often differ only at their ends."""
    if len(text) <= _MOST_LETTERS and width_of(text, weight) <= room:
        return text

    def keeping(letters: int) -> str:
        return text[: letters - letters // 2] + "…" + text[len(text) - letters // 2 :]

    counts = range(2, min(len(text), _MOST_LETTERS))
    fitting = bisect_right(counts, room, key=lambda count: width_of(keeping(count), weight))
    return keeping(counts[max(fitting - 1, 0)]) if counts else text


def told_apart(names: Sequence[str], room: float) -> list[str]:
    """Where shortening would make names alike, what they all start with goes first."""
    shown = [fitted(name, room) for name in names]
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    shared = len(list(alike)) - _SHARED_LETTERS_KEPT
    if len(set(shown)) == len(set(names)) or shared <= 0:
        return shown
    return [fitted("…" + name[shared:], room) for name in names]
