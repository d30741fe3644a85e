"""What the axes can do, read from the drawing as a reader would."""

import io
from itertools import pairwise

import numpy as np
import pytest
from drawings import ACCENT, HIGHLIGHT, Drawing, assert_same_places, tick_value
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from reportgen import OutputError
from reportgen.figures.chart import Chart, Layer, Panel, Scale, draw_all
from reportgen.figures.drawing import as_png
from reportgen.figures.lettering import width_of


def chart(x, y, *layers):
    return Chart([Panel(x, y, layers)], "")


def drawn(*parts):
    return Drawing(draw_all([chart(*parts)], ACCENT)[0])


@pytest.mark.parametrize("days", [9, 200, 500])
def test_dates(days):
    x, y = (19_723 + days * np.array([0, 0.4, 1])).tolist(), [3, 1, 2]
    drawing = drawn(Scale("", "date"), Scale(), Layer("points", x, y))
    assert {label.text[:3] for label in drawing.x_labels} == {"202"}
    assert_same_places(drawing.points(), drawing.places(x, y))


def test_a_log_scale_and_the_chart_after_it():
    x, y = [1, 2, 3], [2, 300, 70_000]
    drawing = drawn(Scale(), Scale("", "logarithmic"), Layer("points", x, y))
    heights = drawing.y_ruler(lambda text: np.log(tick_value(text))).place(np.log(y))
    assert_same_places(drawing.points(), np.column_stack([drawing.x_ruler().place(x), heights]))
    drawing = drawn(Scale(), Scale(), Layer("points", x, [-1, 0, 5]))
    assert_same_places(drawing.points(), drawing.places(x, [-1, 0, 5]))


def test_a_legend_has_each_name_beside_its_colour():
    lines = [Layer("line", [0, 1], [n, n], name=name) for n, name in enumerate(["$a$", "_b"])]
    drawing = drawn(Scale(), Scale(), *lines)
    names = {label.text: label for label in drawing.labels}
    for height, (name, colour) in enumerate([("$a$", HIGHLIGHT), ("_b", ACCENT)]):
        line, key = np.split(drawing.line(colour), [2])
        assert_same_places(line, drawing.places([0, 1], [height, height]))
        assert 0 < names[name].x - key[:, 0].max() < 10


@settings(max_examples=25)
@given(power=st.integers(-9, 14), offset=st.sampled_from([0, -0.5, 1, -30, 4000]))
def test_ticks_of_any_size_are_true_and_keep_apart(power, offset):
    values = ((offset + np.array([0, 0.3, 1])) * 10.0**power).tolist()
    drawing = drawn(Scale("x"), Scale("y"), Layer("points", values, values))
    assert_same_places(drawing.points(), drawing.places(values, values))
    for left, right in pairwise(drawing.x_labels):
        assert right.x - left.x > (width_of(left.text) + width_of(right.text)) / 2
    assert all(label.x > width_of(label.text) for label in drawing.y_labels)


def test_right_to_left_text_is_drawn_from_the_right():
    """As outlines. The tall lamed is the first letter, and the small yods follow it."""
    drawing = drawn(Scale("\u2068ליייי\u2069"), Scale(), Layer("points", [0, 1], [0, 1]))
    x, y = drawing.vertices("fill: #30373f").T
    assert x[y.argmin()] > np.quantile(x, 0.6) and y.min() > drawing.x_labels[0].y


def test_a_bitmap_has_its_points_where_the_drawing_has_them():
    parts = Scale("x"), Scale("y"), Layer("points", [0, 1, 5], [0, 4, 2])
    image = Image.open(io.BytesIO(as_png([chart(*parts)], ACCENT)[0])).convert("RGB")
    drawing = drawn(*parts)
    assert image.width == pytest.approx(300 / 72 * drawing.width, abs=1)
    centres = (300 / 72 * drawing.points()).astype(int).tolist()
    assert {image.getpixel(tuple(centre)) for centre in centres} == {(0x1F, 0x5A, 0x8C)}


def test_a_bitmap_never_shows_a_box_for_a_character():
    with pytest.raises(OutputError, match="No installed font"):
        as_png([chart(Scale("\U0010fff0"), Scale(), Layer("points", [0], [0]))], ACCENT)
