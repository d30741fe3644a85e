"""What a spreadsheet shows, and what its file holds."""

import struct
import zipfile

import openpyxl
import pandas as pd
import pytest
import xlsxwriter
import xlwt
from helpers import excluded, results
from small_table import HEADER, ROWS, assert_line, stored

from reportgen import DataError


def edited(folder, edit):
    path = stored([HEADER, *ROWS], "xlsx", folder)
    book = openpyxl.load_workbook(path)
    edit(book.active)
    book.save(path)
    return path


def ods(folder, old, new):
    pd.DataFrame(ROWS, columns=HEADER).to_excel(folder / "a.ods", index=False, engine="odf")
    with (
        zipfile.ZipFile(folder / "a.ods") as source,
        zipfile.ZipFile(folder / "b.ods", "w") as copy,
    ):
        for name in source.namelist():
            copy.writestr(name, new.join(source.read(name).rsplit(old, 1)))
    return folder / "b.ods"


def xls(folder, edit):
    book = xlwt.Workbook()
    sheet = book.add_sheet("data", cell_overwrite_ok=True)
    for row, cells in enumerate([HEADER, *ROWS]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    edit(sheet)
    book.save(folder / "data.xls")
    return folder / "data.xls"


@pytest.mark.parametrize(
    "make",
    [
        lambda f: edited(f, lambda sheet: setattr(sheet.row_dimensions[5], "hidden", True)),
        lambda f: xls(f, lambda sheet: setattr(sheet.row(4), "hidden", True)),
        lambda f: ods(f, b"<table:table-row>", b'<table:table-row table:visibility="filter">'),
    ],
)
def test_hidden_rows_are_read_and_counted(make, tmp_path):
    assert assert_line(make(tmp_path))["data"]["layout"]["hidden_rows"] == 1


def test_a_hidden_sheet_is_read_only_by_name(tmp_path):
    def add_stale_copy(sheet):
        copy = sheet.parent.copy_worksheet(sheet)
        copy.title, copy.sheet_state, copy["C2"] = "old", "hidden", 500

    path = edited(tmp_path, add_stale_copy)
    assert_line(path)
    assert results(path, "y ~ x", source={"sheet": "old"})["data"]["columns"][0]["max"] == 500


def test_a_formula_with_no_result_stops_the_run_if_its_column_is_used(tmp_path):
    with pytest.raises(DataError, match=r"never calculated, from cell B7"):
        results(edited(tmp_path, lambda sheet: sheet.cell(7, 2, "=B6+7")), "y ~ x")
    assert_line(edited(tmp_path, lambda sheet: sheet.cell(7, 1, "=A6")))
    assert_line(edited(tmp_path, lambda s: s.append(["Total", "=SUM(B2:B31)", "=SUM(C2:C31)"])), 1)


def test_an_xls_formula_that_was_never_calculated_stops_the_run(tmp_path):
    path = xls(tmp_path, lambda sheet: sheet.write(6, 1, xlwt.Formula("B6+7")))
    with pytest.raises(DataError, match=r"never calculated, from cell B7"):
        results(path, "y ~ x")
    stored_result = struct.pack("<d", ROWS[5][1])
    path.write_bytes(path.read_bytes().replace(b"\3\0\0\0\0\0\xff\xff", stored_result))
    assert_line(path)
    blank = xls(tmp_path, lambda sheet: sheet.write(6, 1, xlwt.Formula('IF(B6>0,"",1)')))
    assert excluded(results(blank, "y ~ x")) == {"missing": 1}


def xlsb(folder, result, calculates_on_load):
    """A workbook of the fewest records, in which B7 is a formula."""

    def record(kind, body=b""):
        return (
            bytes([kind] if kind < 128 else [kind % 128 + 128, kind // 128])
            + bytes([len(body)])
            + body
        )

    def text(value):
        return struct.pack("<I", len(value)) + value.encode("utf-16-le")

    sheet = record(129) + record(148, struct.pack("<4I", 0, 30, 0, 2)) + record(145)
    for row, cells in enumerate([HEADER, *ROWS]):
        sheet += record(0, struct.pack("<I13x", row))
        for column, cell in enumerate(cells):
            place = struct.pack("<I4x", column)
            if (row, column) == (6, 1):
                sheet += record(9, place + struct.pack("<d10x", result))
            elif isinstance(cell, str):
                sheet += record(6, place + text(cell))
            else:
                sheet += record(5, place + struct.pack("<d", cell))
    sheets = record(143) + record(156, bytes(8) + text("rId1") + text("data")) + record(144)
    calculation = record(157, struct.pack("<24xH", calculates_on_load))
    with zipfile.ZipFile(folder / "data.xlsb", "w") as book:
        book.writestr("xl/workbook.bin", record(131) + sheets + calculation + record(132))
        book.writestr("xl/worksheets/sheet1.bin", sheet + record(146) + record(130))
        book.writestr(
            "xl/_rels/workbook.bin.rels",
            '<Relationships><Relationship Id="rId1" Target="worksheets/sheet1.bin" Type="http://'
            'schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"/></Relationships>',
        )
    return folder / "data.xlsb"


def test_an_xlsb_formula_that_was_never_calculated_stops_the_run(tmp_path):
    with pytest.raises(DataError, match=r"never calculated, from cell B7"):
        results(xlsb(tmp_path, 0, True), "y ~ x")
    assert_line(xlsb(tmp_path, ROWS[5][1], True))
    assert results(xlsb(tmp_path, 0, False), "y ~ x")["data"]["rows_used"] == 30


def test_formulas_whose_results_were_stored_are_read(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "data.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["x", "y", "z"])
        for row, (_, x, y) in enumerate(ROWS, 1):
            sheet.write_row(row, 0, [x, y])
            sheet.write_formula(row, 2, f"=MOD(A{row + 1},2)", None, x % 2)
    assert results(tmp_path / "data.xlsx", "y ~ z")["data"]["rows_used"] == 30


def test_a_number_merged_over_rows_is_not_each_ones(tmp_path):
    path = xls(tmp_path, lambda sheet: sheet.write_merge(1, 3, 1, 1, 51))
    assert excluded(results(path, "y ~ x")) == {"missing": 2}


@pytest.mark.parametrize(
    "make",
    [
        lambda f: edited(f, lambda sheet: sheet.cell(1_000_000, 90, "stray")),
        lambda f: ods(
            f,
            b"<table:table-row>",
            b'<table:table-row table:number-rows-repeated="999969"><table:table-cell/>'
            b"</table:table-row><table:table-row>"
            b'<table:table-cell table:number-columns-repeated="87"/>',
        ),
    ],
)
def test_a_far_off_cell_is_refused_before_the_sheet_is_loaded(make, tmp_path):
    with pytest.raises(DataError, match="as far as column CL and row 1,000,000"):
        results(make(tmp_path), "y ~ x")


def test_a_far_off_cell_in_an_old_workbook(tmp_path):
    with pytest.raises(DataError, match="as far as column IV and row 65,536"):
        results(xls(tmp_path, lambda sheet: sheet.write(65_535, 255, "stray")), "y ~ x")
