"""A spreadsheet is called damaged only when it is. Every value here is made up."""

import io
import struct
from unittest.mock import Mock

import pytest
import xlrd
import xlwt

from sedan_assistant.importing.sources import spreadsheets
from sedan_assistant.refusal import Refusal

ROWS = [["Type", "Move"], ["R-35", "10"]]


def xls():
    book, data = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Tanks")
    for row, cells in enumerate(ROWS):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    book.save(data)
    return data.getvalue()


def test_an_xls_file_whose_streams_share_a_sector_is_read():
    """As in PHPExcel's files, the root entry starts at the workbook's own first sector."""
    data = bytearray(xls())
    struct.pack_into("<ii", data, data.index("Root Entry".encode("utf-16-le")) + 116, 0, 512)
    with pytest.raises(xlrd.compdoc.CompDocError, match="Workbook corruption"):
        xlrd.open_workbook(file_contents=bytes(data), logfile=io.StringIO())
    assert [cells for _, cells in spreadsheets.sheet_grids(bytes(data))[0].rows] == ROWS


@pytest.mark.parametrize(
    ("error", "raised"),
    [
        (type("PanicException", (BaseException,), {}), Refusal),
        (KeyboardInterrupt, KeyboardInterrupt),
        (TypeError, TypeError),
    ],
)
def test_only_a_readers_own_error_means_damage(monkeypatch, error, raised):
    monkeypatch.setattr(spreadsheets, "CalamineWorkbook", Mock(**{"from_filelike.side_effect": error}))
    with pytest.raises(raised):
        spreadsheets.sheet_grids(xls())
