"""The text left in a spreadsheet's cells, by row and column, once struck-out text is removed."""

import re
import zipfile
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, islice, product, repeat
from xml.etree.ElementTree import Element, fromstring

from xlrd import Book
from xlrd.sheet import Sheet

from sedan_assistant.rules.tables.table_edits import MAX_COLUMNS

Left = dict[tuple[int, int], str]


def place_of(name: str) -> tuple[int, int] | None:
    """Returns the row and column, counted from 1, of a cell name such as B3."""
    found = re.fullmatch(r"([A-Z]{1,7})([0-9]+)", name.upper())
    if found is None:
        return None
    return int(found[2]), sum((ord(c) - 64) * 26**n for n, c in enumerate(reversed(found[1])))


def in_xls(book: Book, sheet: Sheet) -> Left:
    left = {}
    for row, column in ((down, across) for down in range(sheet.nrows) for across in range(sheet.row_len(down))):
        font, text = book.xf_list[sheet.cell_xf_index(row, column)].font_index, str(sheet.cell_value(row, column))
        runs = [(0, font), *sheet.rich_text_runlist_map.get((row, column), ())]
        kept = [not book.font_list[font].struck_out for _, font in runs]
        if not all(kept):
            ends = zip(runs, [*(start for start, _ in runs[1:]), len(text)], kept, strict=True)
            left[row, column] = "".join(text[start:end] for (start, _), end, keep in ends if keep)
    return left


def _strikes(font: Element) -> bool:
    return any(each.get("val") not in ("0", "false") for each in font.iterfind("{*}strike"))


class Xlsx:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        parts = ("xl/styles.xml", "xl/sharedStrings.xml")
        self._parts = [archive.read(each) if each in archive.namelist() else b"<a/>" for each in parts]

    @cached_property
    def _shared(self) -> tuple[list[bool], list[Element]]:
        """Whether each style is struck out, and each text that cells share."""
        styles, strings = map(fromstring, self._parts)
        fonts = list(map(_strikes, styles.iterfind("{*}fonts/{*}font")))
        return [fonts[int(xf.get("fontId", 0))] for xf in styles.iterfind("{*}cellXfs/{*}xf")] or [False], list(strings)

    def left_in(self, sheet: bytes) -> Left:
        if not any(b"strike" in each for each in (sheet, *self._parts)):
            return {}
        (struck, strings), left = self._shared, {}
        for cell in fromstring(sheet).iterfind(".//{*}c"):
            whole, place = struck[int(cell.get("s", 0))], place_of(cell.get("r", ""))
            text = strings[int(cell.findtext("{*}v", ""))] if cell.get("t") == "s" else cell
            # A run with no font of its own has that of its cell.
            runs = [(run, run.find("{*}rPr")) for run in text.iterfind(".//{*}r")]
            kept = [run.findtext("{*}t", "") for run, font in runs if not (whole if font is None else _strikes(font))]
            if place and (len(kept) < len(runs) or (whole and not runs)):
                left[place[0] - 1, place[1] - 1] = "".join(kept)
        return left


def _said(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith("}" + name)), "")


def _times(element: Element, way: str) -> int:
    return int(_said(element, f"number-{way}-repeated") or 1)


def in_ods(xml: bytes) -> Iterator[Left]:
    root = fromstring(xml if b"line-through" in xml else b"<a/>")
    lines = {
        _said(style, "name"): line != "none"
        for style in root.iterfind(".//{*}style")
        for font in style.iterfind("{*}text-properties")
        if (line := _said(font, "text-line-through-style"))
    }

    def runs(element: Element, struck: bool) -> Iterator[tuple[str, bool]]:
        struck = lines.get(_said(element, "style-name"), struck)
        yield element.text or (" " if element.tag.endswith("}s") else ""), struck
        for child in element:
            yield from (*runs(child, struck), (child.tail or "", struck))

    for table in root.iterfind(".//{*}table"):
        columns = table.iterfind(".//{*}table-column")
        styles = (repeat(_said(each, "default-cell-style-name"), _times(each, "columns")) for each in columns)
        usual, row, left = dict(enumerate(islice(chain(*styles), MAX_COLUMNS))), 0, Left()
        for cells in table.iterfind(".//{*}table-row"):
            column = 0
            for cell in cells:
                whole = lines.get(_said(cell, "style-name") or usual.get(column, ""), False)
                parts = [run for text in cell.iterfind("{*}p") for run in runs(text, whole) if run[0]]
                places = (
                    range(row, row + _times(cells, "rows")),
                    range(column, column := column + _times(cell, "columns")),
                )
                if _said(cell, "value-type") and any(struck for _, struck in parts):
                    left |= dict.fromkeys(product(*places), "".join(text for text, struck in parts if not struck))
            row += _times(cells, "rows")
        yield left
