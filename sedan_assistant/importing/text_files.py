"""Text as people save it: in any usual encoding, with any usual separator."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator

from sedan_assistant.records import frozen
from sedan_assistant.refusal import MAX_TEXT, Refusal, one_line
from sedan_assistant.rules.table_edits import MAX_COLUMNS, MAX_ROWS

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Windows, the classic Mac and DOS, told apart by the letters that this hobby's languages use.
_CODE_PAGES = ("cp1252", "mac_roman", "cp850")
_LIKELY = frozenset("éèêëàâçîïôùûüäößÉÖÜÄ°×½–—’“”«»\xa0")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff\xad]")
# Room for titles and notes around the longest table.
_MOST_ROWS = MAX_ROWS + 100
# Stands before a cell that a spreadsheet made into a date, so that the review can name it.
DATE = "(date) "


class TooLarge(Refusal):
    pass


@frozen
class Grid:
    """The rows that hold anything, each with its number in the file."""

    rows: list[tuple[int, list[str]]]
    label: str = ""
    # In separated text a stray separator shifts the cells after it.
    separated: bool = False


def grid_of(rows: Iterable[tuple[int, list[str]]], label: str = "", separated: bool = False) -> Grid:
    kept = []
    for number, raw in rows:
        if not "".join(raw).strip():
            continue
        if sum(map(bool, raw)) > MAX_COLUMNS + 1 or len(raw) > 20_000:
            raise TooLarge(f"Row {number}: a table has at most {MAX_COLUMNS} columns.")
        if max(map(len, raw)) > MAX_TEXT:
            raise TooLarge(f"Row {number}: a cell holds at most {MAX_TEXT:,} characters.")
        kept.append((number, [cell and one_line(_INVISIBLE.sub("", cell)) for cell in raw[:1100]]))
        if len(kept) > _MOST_ROWS:
            raise TooLarge(f"A table has at most {MAX_ROWS:,} rows.")
    return Grid([(number, cells) for number, cells in kept if any(cells)], label, separated)


def decode(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    start = data[:2000]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[0::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) * 0.6:
            return data.decode(encoding, "replace")
    if b"\0" in data.rstrip(b"\0") or data.startswith(b"%PDF"):
        raise Refusal("This file holds binary data, not a table. Use CSV, TSV, a saved web page, xlsx or ods.")
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    declared = re.search(rb"charset\s*=\s*[\"']?((?:windows-125|iso-8859-1?)[0-9])\b", start, re.I)
    if declared and declared[1].lower() not in (b"iso-8859-1", b"iso-8859-0", b"iso-8859-12"):
        try:
            return data.decode(declared[1].decode(), "replace")
        except LookupError:
            pass
    high = bytes(byte for byte in data[:200_000] if byte > 127)
    best = max(_CODE_PAGES, key=lambda page: sum(c in _LIKELY for c in high.decode(page, "replace")))
    return data.decode(best, "replace")


def separated_grids(text: str) -> list[Grid]:
    """The text split in each way that might be meant."""
    text = re.sub(r"\r+\n|\r", "\n", text.rstrip("\0\x1a"))
    separators = [separator for separator in "\t;,|" if separator in text]
    if stated := re.match(r'"?sep=(.)"?\s*\n', text, re.I):
        text, separators = "\n" + text[stated.end() :], [stated[1]]
    readers = [_split(text, separator) for separator in separators]
    readers.append((n, re.split(r" {2,}", line.strip())) for n, line in enumerate(text.split("\n"), 1) if line)
    grids, refusals = [], []
    for reader in readers:
        try:
            grids.append(grid_of(reader, separated=True))
        except Refusal as refusal:
            refusals.append(refusal)
    # A wrong separator can fail where the right one does not, but a real table must not go unnoticed.
    if refusals and not any(sum(len(cells) > 1 for _, cells in g.rows) * 2 > len(g.rows) for g in grids):
        raise refusals[0]
    return grids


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
