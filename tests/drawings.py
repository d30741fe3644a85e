"""Reading a chart's SVG as a reader would: positions become values through the tick labels."""

import base64
import re
from collections import defaultdict
from datetime import date
from html import unescape
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

HIGHLIGHT, GREY, ACCENT = "#d55e00", "#8b949e", "#1f5a8c"
_BASELINE = 2.5  # points from the middle of a label down to its baseline
_SLACK = 1.0  # points
_SUFFIXES = {"k": "e3", "M": "e6", "B": "e9"}


def drawings_in(html):
    """Each picture of a page, by its alternative text."""
    found = re.findall(r'src="data:image/svg\+xml;base64,([^"]*)" alt="([^"]*)"', html)
    return {unescape(alt): Drawing(base64.b64decode(svg).decode()) for svg, alt in found}


def tick_value(text):
    """A number, or a date as days since 1970. None for any other text."""
    if re.fullmatch(r"\d{4}-\d\d(-\d\d)?", text):
        return (date.fromisoformat((text + "-01")[:10]) - date(1970, 1, 1)).days
    try:
        return float(re.sub("[kMB]$", lambda suffix: _SUFFIXES[suffix[0]], text))
    except ValueError:
        return None


class Label(NamedTuple):
    text: str
    x: float
    y: float
    anchor: str


class Ruler:
    """An axis, from the places of its labels. They must lie on one straight scale."""

    def __init__(self, values, places):
        assert len(values) >= 2, "an axis needs two labelled ticks"
        self.slope, self.origin = np.polyfit(values, places, 1)
        assert np.abs(self.place(values) - places).max() < _SLACK

    def place(self, values):
        return self.origin + self.slope * np.asarray(values, float)

    def value(self, places):
        return (np.asarray(places) - self.origin) / self.slope


class Drawing:
    def __init__(self, svg):
        root = ElementTree.fromstring(svg)
        self.width, self.height = map(float, root.get("viewBox").split()[2:])
        self.labels = [
            Label(
                node.text,
                float(node.get("x")),
                float(node.get("y")) - _BASELINE,
                node.get("text-anchor", "start"),
            )
            for node in root.findall(".//{*}text")
        ]
        self._paths = [
            ("; ".join(f"{k}: {v}" for k, v in node.items() if k != "d"), node.get("d"))
            for node in root.findall(".//{*}path")
        ]

    def _aligned(self, anchor, coordinate):
        lines = defaultdict(list)
        for label in self.labels:
            if label.anchor == anchor:
                lines[round(getattr(label, coordinate))].append(label)
        return max(lines.values(), key=len)

    @property
    def x_labels(self):
        return self._aligned("middle", "y")

    @property
    def y_labels(self):
        return self._aligned("end", "x")

    def x_ruler(self, value_of=tick_value):
        labels = self.x_labels
        ruler = Ruler([value_of(one.text) for one in labels], [one.x for one in labels])
        assert ruler.slope > 0, "x must grow to the right"
        return ruler

    def y_ruler(self, value_of=tick_value):
        labels = self.y_labels
        ruler = Ruler([value_of(one.text) for one in labels], [one.y for one in labels])
        assert ruler.slope < 0, "y must grow upwards"
        return ruler

    def vertices(self, *styles, without="", commands="ML"):
        """Of the paths whose style has all of `styles`."""
        found = [
            re.findall(rf"[{commands}] ?([-\d.]+) ([-\d.]+)", path)
            for style, path in self._paths
            if all(part in style for part in styles) and not (without and without in style)
        ]
        return np.array([vertex for path in found for vertex in path], float).reshape(-1, 2)

    def points(self, colour=ACCENT):
        return self.vertices(f"stroke: {colour}", "linecap: round", commands="M")

    def line(self, colour=HIGHLIGHT):
        return self.vertices(f"stroke: {colour}", without="linecap: round")

    def area(self, colour):
        return self.vertices(f"fill: {colour}")

    def places(self, x, y):
        return np.column_stack([self.x_ruler().place(x), self.y_ruler().place(y)])


def assert_covers(drawn, expected, slack=_SLACK):
    """Something is drawn at each expected place."""
    assert len(drawn) and len(expected)
    gaps = np.abs(np.asarray(expected)[:, None] - np.asarray(drawn)[None]).max(axis=2)
    assert gaps.min(axis=1).max() < slack


def assert_same_places(drawn, expected, slack=_SLACK):
    assert_covers(drawn, expected, slack)
    assert_covers(expected, drawn, slack)
