"""Lines that aren't rows, and headers that don't sit over their columns."""

from string import ascii_letters

import pytest
from helpers import results
from small_table import HEADER, ROWS, assert_line, csv, stored

from reportgen import DataError
from reportgen.sources import delimited, records

TOP, REST = [HEADER, *ROWS[:12]], ROWS[12:]
OTHERS = [["t1", 1, 50], ["t2", 2, 90], ["t3", 3, 20]]
PAIRS = "".join(f"{x} {y}\n" for _, x, y in ROWS)
both = pytest.mark.parametrize("kind", ["csv", "xlsx"])


@both
@pytest.mark.parametrize(
    ("rows", "notes"),
    [
        ([["# name", "y", "x"], *TOP, ["# the meter was changed"], *REST], 1),
        ([*TOP, HEADER, *REST], 1),
        ([*TOP, *REST, ["Notes"], [None, "before tax"], [None, "checked by", "audit"]], 3),
        ([*TOP, *REST, [None, None, "in thousands"]], 1),
        ([*TOP, [], *REST], 0),
        ([["Price", "x", "y"], ["Ticker", "ZZQ", "ZZQ"], ["name"], *ROWS], 0),
    ],
)
def test_what_is_no_row_is_passed_over(rows, notes, kind, tmp_path):
    rows = [row + [None] * (3 - len(row)) for row in rows]
    found = assert_line(stored(rows, kind, tmp_path))
    assert (found["data"]["layout"]["note_rows"], found["data"]["rows_read"]) == (notes, 30)


@both
@pytest.mark.parametrize(
    "second",
    [
        [[], HEADER],
        [["Last year"], HEADER],
        [[], ["shop", "rent", "staff"]],
        [[], [None, 2023, 2024]],
    ],
)
def test_a_second_table_stops_the_run_until_one_is_chosen(second, kind, tmp_path):
    data = stored([*TOP, *REST, *second, *OTHERS], kind, tmp_path)
    with pytest.raises(DataError, match=r"second table.*last_line: 31 .*header_line: 33 "):
        results(data, "y ~ x")
    assert_line(data, source={"last_line": 31})


@both
@pytest.mark.parametrize(
    "title", [[[], ["Last year"]], [["Last year", None, None]], [["Last year"], []], [["Table 2"]]]
)
def test_a_second_table_with_a_title_and_no_header_stops_the_run(title, kind, tmp_path):
    data = stored([*TOP, *REST, *title, *OTHERS * 20][: 51 + len(title)], kind, tmp_path)
    start = 31 + len(title)
    with pytest.raises(DataError, match=rf"title.*last_line: 31 .*header_line: {start} "):
        results(data, "y ~ x")
    assert_line(data, source={"last_line": 31})
    for source, rows in ({"header_line": start, "names": HEADER}, 20), ({"comment": "none"}, 50):
        assert results(data, "y ~ x", source=source)["data"]["rows_used"] == rows


def test_a_title_is_found_behind_quotes_and_in_any_chunk(saved, monkeypatch):
    data = saved(csv([*TOP, *REST, ['"Sales, last year"', None, None], *OTHERS]))
    for size in range(60, 130, 10):
        monkeypatch.setattr(delimited, "CHUNK_CHARACTERS", size)
        with pytest.raises(DataError, match="title on line 32"):
            results(data, "y ~ x")


@both
@pytest.mark.parametrize("names", [[f"s{i}" for i in range(31)], [*ascii_letters[:30], "New York"]])
def test_a_row_with_only_its_name_is_no_title(names, kind, tmp_path):
    rows = [[name, x, y] for name, (_, x, y) in zip(names, ROWS, strict=False)]
    assert_line(stored([HEADER, *rows[:9], [names[-1], None, None], *rows[9:]], kind, tmp_path))


def test_nor_is_a_code_like_the_others_after_an_empty_line(saved):
    assert_line(saved(csv([*TOP, [], ["s99", None, None], *REST])))


@both
def test_the_header_may_be_named_by_its_line(kind, tmp_path):
    data = stored([HEADER, *OTHERS * 100, [], *TOP, *REST], kind, tmp_path)
    assert assert_line(data, source={"header_line": 303})["data"]["layout"]["header_line"] == 303


def test_the_last_line_holds_across_chunks(saved, monkeypatch):
    monkeypatch.setattr(delimited, "CHUNK_CHARACTERS", 100)
    assert_line(saved(csv([*TOP, *REST, *OTHERS * 50])), source={"last_line": 31})


@both
def test_a_row_behind_a_comment_mark_needs_the_option(kind, tmp_path):
    data = stored([*TOP, ["# s99", 5, 900], *REST], kind, tmp_path)
    with pytest.raises(DataError, match=r"line 14.*data\.comment"):
        results(data, "y ~ x")
    assert_line(data, source={"comment": "#"})
    assert results(data, "y ~ x", source={"comment": "none"})["data"]["rows_used"] == 31


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("# x y\n" + PAIRS, {}),
        ("# x,y\n" + PAIRS.replace(" ", ","), {}),
        ("# made by a logger\n" * 500 + "x y\n" + PAIRS, {}),
        ("% y x\nx y\n% 1 2\n" + PAIRS, {"comment": "%"}),
        (PAIRS, {"names": ["x", "y"]}),
        ("a b\n" + PAIRS, {"names": ["x", "y"]}),
        ("#,x,y\n" + csv([f"#{i}", x, y] for i, (_, x, y) in enumerate(ROWS)), {}),
        (
            '"x","y","note"\n' + csv([f'"{i + 1}"', x, y, ""] for i, (_, x, y) in enumerate(ROWS)),
            {},
        ),
        ("id,x,y\n" + csv([i + 1, x, y, ""] for i, (_, x, y) in enumerate(ROWS)), {}),
        ("country,x,y,z\n" + csv([*row, 1, ""] for row in ROWS), {}),
        ("Betrieb,x,y\n" + csv([*row, ""] for row in ROWS), {}),
    ],
    ids=range(11),
)
def test_each_name_finds_its_column(content, options, saved):
    assert_line(saved(content), source=options)


@pytest.mark.parametrize(
    ("last", "name"),
    [("z", "{}"), ("z", "10{:02}"), ("note", "s{}"), ("z", "Fiat {}"), ("z", "19{:02}-01-01")],
)
def test_named_rows_with_one_cell_too_many_need_the_option(last, name, saved):
    path = saved(
        f"x,y,{last}\n" + csv([name.format(i), x, y, ""] for i, (_, x, y) in enumerate(ROWS))
    )
    with pytest.raises(DataError, match=r"data\.row_names"):
        results(path, "y ~ x")
    assert_line(path, source={"row_names": True})


@pytest.mark.parametrize(
    "content",
    [
        "x,y,note\n900,5,\n800,7,\n1,200,6,\n700,3,\n650,2,\n",
        "x,y,note\n900,5\n800,7\n1,200,6\n700,3\n650,2\n",
        "x,y,note\n1,050,5,\n2,800,7,\n1,200,6,\n3,700,3,\n",
        "who,x,y,note\na,9,5,\nb,8,7,\nLee, 3rd,1,6,\nc,7,3,\n",
    ],
)
def test_a_cell_split_into_an_empty_last_column_stops_the_run(content, saved):
    with pytest.raises(DataError, match=r"[Qq]uote"):
        results(saved(content), "y ~ x")


def test_two_columns_that_always_look_like_one_number_are_not_a_split():
    rows = [["35", "180"], ["41", "165"], ["29", "170"], ["52", "175", "retired"]]
    assert records.shifted_row(rows, 3, ",") is None
