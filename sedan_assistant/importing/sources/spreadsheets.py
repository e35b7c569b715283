"""The sheets of an xlsx, xls or ods file, as the spreadsheet shows them.

The library gives only values, and makes room for every cell up to the furthest. So the file itself is searched first,
for each sheet's size, hidden rows and columns, and struck-out text.
"""

import io
import logging
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from itertools import chain, repeat

import xlrd
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from sedan_assistant.importing.sources import struck_out
from sedan_assistant.importing.sources.layouts import MAX_AREA, Layout, shown_grid
from sedan_assistant.importing.sources.other_files import refuse_document
from sedan_assistant.importing.sources.text_files import DATE, Grid, TooLarge
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.tables.table_edits import MAX_COLUMNS, MAX_ROWS

MAX_UNPACKED = 50_000_000
MAX_SHEETS = 50
_TOO_WIDE = f"A sheet has at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns. Clear any cells far from the table."
# An xls file's record of a sheet's size.
_XLS_SIZE = re.compile(rb"\0\x02(?:\x0e\0..\0\0(..[\0\x01])\0|\x0a\0..(..)).\0(.[\0\x01])\0\0", re.S)
# The readers' own errors, and those that damaged data sets off inside them. The XML parser's is a SyntaxError.
_REPORTED = (CalamineError, xlrd.XLRDError, xlrd.compdoc.CompDocError, zipfile.BadZipFile, zlib.error, struct.error)
_SET_OFF = (ArithmeticError, AssertionError, EOFError, LookupError, OSError, RuntimeError, SyntaxError, ValueError)


def sheet_grids(data: bytes) -> list[Grid]:
    refuse_document(data)
    try:
        layouts = _layouts(data)
        book, grids = CalamineWorkbook.from_filelike(io.BytesIO(data)), list[Grid]()
        # Of an xls file's sheets, xlrd gives only the worksheets.
        sheets = [
            each for each in book.sheets_metadata if data.startswith(b"PK") or each.typ == SheetTypeEnum.WorkSheet
        ]
        for about, layout in zip(sheets, chain(layouts, repeat(Layout())), strict=False):
            if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
                continue
            if len(grids) == MAX_SHEETS:
                raise TooLarge(f"A spreadsheet has at most {MAX_SHEETS} sheets. Copy the one that you need.")
            # The library cannot give an ods file's merged cells, so its layout holds them already.
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=not layout.is_ods)
            rows = [list(map(_text, row)) for row in sheet.to_python(False, preserve_errors=True)]
            for (row, column), text in layout.unstruck.items():
                if row < len(rows) and column < len(rows[row]):
                    rows[row][column] = text
            layout.merged = layout.merged if layout.is_ods else sheet.merged_cell_ranges
            grids.append(shown_grid(rows, layout, f"Sheet “{about.name}”"))
    except _reader_errors() as error:
        logging.getLogger(__name__).warning("The spreadsheet reader stopped: %r", error)
        raise Refusal("This is not a spreadsheet that can be read. It may be damaged or locked.") from error
    return grids


def _reader_errors() -> tuple[type[BaseException], ...]:
    """Returns the errors to catch. Calamine's Rust panic is no Exception, and its class exists only after a panic."""
    return (
        *_REPORTED,
        *_SET_OFF,
        *(kind for kind in BaseException.__subclasses__() if kind.__name__ == "PanicException"),
    )


def _text(value: object) -> str:
    if isinstance(value, CellError):
        return "#ERROR!"
    if isinstance(value, float):
        return f"{value:.12g}"
    return str(value) if isinstance(value, str | int) else f"{DATE}{value}"


def _check(area: int, cells: int = 0) -> None:
    if area > MAX_AREA or cells > MAX_AREA // 10:
        raise TooLarge(_TOO_WIDE)


def _layouts(data: bytes) -> Iterator[Layout]:
    if not data.startswith(b"PK"):
        sizes = [(rows or old_rows, columns) for rows, old_rows, columns in _XLS_SIZE.findall(data)]
        _check(sum(int.from_bytes(rows, "little") * int.from_bytes(columns, "little") for rows, columns in sizes))
        # PHPExcel gives one sector to two streams, which does no harm.
        options = {"formatting_info": True, "ragged_rows": True, "ignore_workbook_corruption": True}
        book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), **options)
        return (_xls_layout(book, sheet) for sheet in book.sheets())
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise TooLarge(f"A spreadsheet unpacks to at most {MAX_UNPACKED // 1_000_000} MB.")
        if "content.xml" in archive.namelist():
            layouts = _ods_layouts(xml := archive.read("content.xml"))
            for layout, left in zip(layouts, struck_out.in_ods(xml), strict=False):
                layout.unstruck = left
            return iter(layouts)
        links = {a["Id"]: a["Target"] for _, a in _tags(archive.read("xl/_rels/workbook.xml.rels"), "Relationship")}
        paths = [links.get(sheet.get("id", ""), "") for _, sheet in _tags(archive.read("xl/workbook.xml"), "sheet")]
        struck, names = struck_out.Xlsx(archive), {path: re.sub("^/?(xl/)?", "xl/", path) for path in paths if path}
        found = {path: _xlsx_layout(archive.read(name), struck) for path, name in names.items()}
        return (found.get(path) or Layout() for path in paths)


def _tags(xml: bytes, names: str) -> Iterator[tuple[str, dict[str, str]]]:
    """Each opening tag's name and attributes. A prefix is dropped, and the last attribute of a name counts."""
    for found in re.finditer(rf"<(?:\w+:)?({names})(\s[^<]*+|(?=[/>]))", xml.decode(errors="replace")):
        yield found[1], {name: value for name, _, value in re.findall(r"""[\s:]([\w-]++)=(["'])(.*?)\2""", found[2])}


def _xls_layout(book: xlrd.Book, sheet: xlrd.sheet.Sheet) -> Layout:
    lines = (sheet.rowinfo_map, sheet.colinfo_map)
    rows, columns = ([range(n, n + 1) for n, each in found.items() if each.hidden] for found in lines)
    return Layout([], rows, columns, struck_out.in_xls(book, sheet))


def _xlsx_layout(xml: bytes, struck: struck_out.Xlsx) -> Layout:
    layout, row, column, rows, columns, cells = Layout(), 0, 0, 0, 0, 0
    for tag, said in _tags(xml, r"col|row|c(?![^<>]*/>)"):
        hidden = said.get("hidden") in ("1", "true")
        if tag == "col" and hidden:
            layout.hidden_columns.append(range(int(said["min"]) - 1, int(said["max"])))
        elif tag == "row":
            row, column = int(said.get("r", row + 1)), 0
            layout.hidden_rows += [range(row - 1, row)] if hidden else []
        elif tag == "c":
            column, cells = column + 1, cells + 1
            row, column = struck_out.place_of(said.get("r", "")) or (row, column)
            rows, columns = max(rows, row), max(columns, column)
            _check(rows * columns, cells)
    layout.unstruck = struck.left_in(xml)
    return layout


def _ods_layouts(xml: bytes) -> list[Layout]:
    """Returns each ods sheet's Layout. Repeated blanks count towards the size only if something follows them."""
    layouts: list[Layout] = []
    area = rows = columns = top = row = column = 0
    for tag, said in _tags(xml, "table|table-row|table-column|(?:covered-)?table-cell"):
        repeats = int(said.get("number-rows-repeated") or said.get("number-columns-repeated") or 1)
        hidden = said.get("visibility") in ("collapse", "filter")
        if tag == "table":
            layouts.append(Layout(is_ods=True))
            area, rows, columns, row, column = area + rows * columns, 0, 0, 0, 0
        elif tag == "table-row":
            top, row, column = row, row + repeats, 0
            layouts[-1].hidden_rows += [range(top, row)] if hidden else []
        else:
            left, column = column, column + repeats
            layouts[-1].hidden_columns += [range(left, column)] if hidden else []
            if "value-type" in said:
                rows, columns = row, max(columns, column)
                _check(area + rows * columns)
                height, width = (int(said.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns"))
                layouts[-1].merged.append(((top, left), (top + height - 1, left + width - 1)))
    return layouts
