"""A value that was struck out and typed anew is read as the new one alone."""

import io

import openpyxl
import pytest
import xlwt
from odf import opendocument, style, table, text
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from sedan_assistant.importing.armies.files import list_text
from sedan_assistant.importing.armies.lists import lines_of, read_army

# In each, the second row is all struck out, and the last two begin with a struck-out figure.


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx():
    book, struck = openpyxl.Workbook(), Font(strike=True)
    for row in ([3, "R-35"], [2, "H-39"], [CellRichText(TextBlock(InlineFont(strike=True), "3"), "4"), "Somua"]):
        book.active.append(row)
    # Excel keeps the first run's font as the cell's own.
    book.active.append([CellRichText("1", TextBlock(InlineFont(strike=False), "2")), "FT-17"])
    book.active["A2"].font = book.active["B2"].font = book.active["A4"].font = struck
    return saved(book)


def xls():
    book, struck = xlwt.Workbook(), xlwt.easyxf("font: struck_out on")
    sheet = book.add_sheet("List")
    for row, name in enumerate(("R-35", "H-39", "Somua", "FT-17")):
        sheet.write(row, 1, name, struck if row == 1 else xlwt.XFStyle())
    sheet.write(0, 0, 3)
    sheet.write(1, 0, 2, struck)
    sheet.write_rich_text(2, 0, [("3", struck.font), ("4", xlwt.Font())])
    sheet.write_rich_text(3, 0, ["1", ("2", xlwt.Font())], struck)
    return saved(book)


def ods():
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="List")
    for name, family, line in (("gone", "table-cell", "solid"), ("old", "text", "solid"), ("new", "text", "none")):
        book.automaticstyles.addElement(made := style.Style(name=name, family=family))
        made.addElement(style.TextProperties(textlinethroughstyle=line))
    rows = (["3", "R-35"], ["2", "H-39"], [[("3", "old"), "4"], "Somua"], [["1", ("2", "new")], "FT-17"])
    for number, cells in enumerate(rows):
        sheet.addElement(row := table.TableRow())
        for place, runs in enumerate(cells):
            whole = {"stylename": "gone"} if number == 1 or (number, place) == (3, 0) else {}
            row.addElement(cell := table.TableCell(valuetype="string", **whole))
            cell.addElement(line := text.P())
            for run in runs:
                line.addText(run) if isinstance(run, str) else line.addElement(text.Span(text=run[0], stylename=run[1]))
    book.spreadsheet.addElement(sheet)
    return saved(book)


@pytest.mark.parametrize("make", [xlsx, xls, ods])
def test_struck_out_cells_and_figures_are_not_read(tmp_path, make):
    (file := tmp_path / f"list.{make.__name__}").write_bytes(make())
    assert list_text(file) == "3\tR-35\n4\tSomua\n2\tFT-17"


def test_a_carriers_gun_is_no_stand_of_its_own(tables):
    def counts(line):
        return [(each.count, each.kind) for each in lines_of(read_army(tables, line))]

    assert counts("3 x Universal Carrier, Bren") == counts("3 x lorry, LMG") == [(3, "vehicle")]
    assert counts("3 x lorry, 2 x LMG") == [(3, "vehicle"), (2, "foot")]
