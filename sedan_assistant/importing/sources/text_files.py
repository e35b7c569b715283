"""Text as people save it, and the grid of cells that every source is read into."""

import csv
import io
import locale
import re
import sys
from collections.abc import Iterable, Iterator, Mapping

from attrs import field, frozen

from sedan_assistant.importing.sources.other_files import refuse_document
from sedan_assistant.refusal import MAX_TEXT, Refusal, one_line
from sedan_assistant.rules.tables.cells import number_in
from sedan_assistant.rules.tables.table_edits import MAX_COLUMNS, MAX_ROWS

# With more code pages, chardet misreads short texts such as “3 × R-35”. On Windows the system's own is used.
_CODE_PAGE = locale.getencoding() if sys.platform == "win32" else "cp1252"
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_STRUCK = re.compile(r"(?<!~)~~[^\s~][^~\n]{0,500}~~(?!~)|<(s|del|strike)>[^<\n]{0,500}</\1>")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\xad]")
_MARKDOWN = re.compile(
    r"(?<![^\s|/])(\*{1,3}|_{1,2}|`)([^\s*_`|][^*_`|\n]{0,200})\1(?![^\s|/])"
    r'|\[([^][|\n]{1,200})\]\((?:[^()|\s]|\([^()|\s]{0,100}\)){1,500}(?: "[^"|\n]{0,200}")?\)'
)
# The limit leaves room for titles and notes around the longest table.
MOST_ROWS = MAX_ROWS + 100
# The limit leaves room for blank columns beside the widest table.
WIDEST = 1100
# The prefix of a cell that a spreadsheet made into a date, so that the review can name it.
DATE = "(date) "
DITTO = "〃"
Rows = list[tuple[int, list[str]]]


class TooLarge(Refusal):
    pass


@frozen
class Grid:
    rows: Rows
    label: str = ""
    # True for separated text, where a stray separator shifts the cells after it.
    separated: bool = False
    # By row number: why its cells may not be in their right columns.
    doubts: Mapping[int, str] = field(factory=dict)
    # For a table on a web page: its caption, and the lines just before and after it.
    around: list[str] = field(factory=list)

    def lines(self) -> list[str]:
        """Returns the rows with tabs between the cells. Words merged across columns appear once."""
        pairs = (zip(cells, ["", *cells], strict=False) for _, cells in self.rows)
        return ["\t".join(cell if cell != left or cell.isdigit() else "" for cell, left in row) for row in pairs]


def grid_of(rows: Iterable[tuple[int, list[str]]], label: str = "", separated: bool = False) -> Grid:
    kept = []
    for number, raw in rows:
        if not "".join(raw).strip():
            continue
        if sum(map(bool, raw)) > MAX_COLUMNS + 1 or any(raw[WIDEST:]):
            raise TooLarge(f"Row {number}: a table has at most {MAX_COLUMNS} columns.")
        if max(map(len, raw)) > MAX_TEXT:
            raise TooLarge(f"Row {number}: a cell holds at most {MAX_TEXT:,} characters.")
        kept.append((number, [cell and one_line(_INVISIBLE.sub("", cell)) for cell in raw[:WIDEST]]))
        if len(kept) > MOST_ROWS:
            raise TooLarge(f"A table has at most {MAX_ROWS:,} rows.")
    return Grid([(number, cells) for number, cells in kept if any(cells)], label, separated)


def decode(data: bytes) -> str:
    import chardet

    refuse_document(data)
    # Old programs end a file with ^Z or pad it with zeros, which would pass for binary data.
    data = data[:-2000] + re.sub(rb"(?<=[^\0])\x1a[\0\x1a]*\Z|(?<=[^\0]{2})\0{2,}\Z", b"", data[-2000:])
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=(*_UNICODE, "mac_roman", _CODE_PAGE))
    if not found["encoding"]:
        raise Refusal("This file holds binary data, not a table. Use CSV, TSV, a saved web page, xlsx or ods.")
    return data.decode(found["encoding"], "replace").removeprefix("\ufeff")


def without_struck(text: str) -> str:
    """Removes text that Markdown shows ~~struck out~~."""
    return _STRUCK.sub("", text)


def separated_grid(text: str, separator: str) -> Grid:
    if separator == "|" and re.search(r"(?m)^[ |:]*-[-:| ]*$", text):
        text = _MARKDOWN.sub(lambda found: found[2] or found[3], text)
    # A quotation mark alone in its cell is a ditto mark, and opens nothing.
    between = re.escape(separator)
    cell = rf'(?<![^{between}\n]) *+(?:(")(?= *+(?:{between}|$))(?!,[0-9]+")|"(?:[^"]++|"")*+")'
    text = re.sub(cell, lambda found: DITTO if found[1] else found[0], text, flags=re.M) if '"' in text else text
    return grid_of(_split(text, separator), separated=True)


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if any(cell.count("\n") > 0 and cell.count(separator) >= max(2, len(cells)) for cell in cells[-1:]):
                raise Refusal(f"Row {number}: a quotation mark is opened and never closed.")
            yield number, cells
            number = reader.line_num + 1
    except csv.Error:
        raise TooLarge(f"Row {number}: a cell holds at most {MAX_TEXT:,} characters.") from None


def _guarded(cell: str) -> str:
    return f"'{cell}" if re.match(r"'*[=+\-@]", cell) and number_in(cell) is None else cell


def separated_text(rows: Iterable[Iterable[str]], separator: str = ",") -> str:
    text = io.StringIO()
    for row in rows:
        cells = [_guarded(cell) for cell in row]
        # Unquoted, "a;=1" would split into a formula in a spreadsheet that separates with semicolons.
        risky = any(re.search(r"[;,]\s*[=+\-@]", cell) for cell in cells)
        csv.writer(
            text, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL
        ).writerow(cells)
    return text.getvalue()
