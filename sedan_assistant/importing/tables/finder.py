"""Finding the tables in what was pasted or opened.

Text is split in every way that might be meant, and each grid is cut into pieces. Where pieces claim the same lines, the
one with the best evidence has them. So each table of a page can be laid out in its own way.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from sedan_assistant.importing.sources.files import contents, is_page
from sedan_assistant.importing.sources.other_files import refuse_document
from sedan_assistant.importing.sources.text_files import MOST_ROWS, Grid, TooLarge, separated_grid, without_struck
from sedan_assistant.importing.tables.aligned_text import aligned_grid
from sedan_assistant.importing.tables.drafts import Draft
from sedan_assistant.importing.tables.joining import groups_of, joined_drafts
from sedan_assistant.importing.tables.leftovers import leftovers, lines_of, remarks_on, text_around
from sedan_assistant.importing.tables.loose_text import spaced_grid, stacked_grid
from sedan_assistant.importing.tables.names import Names
from sedan_assistant.importing.tables.pieces import pieces_of
from sedan_assistant.importing.tables.reading import Reading, read_piece
from sedan_assistant.importing.tables.signs import is_value
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.tables.model import Tables, UserTables
from sedan_assistant.rules.tables.table_edits import MAX_COLUMNS, MAX_ROWS
from sedan_assistant.storage import documents
from sedan_assistant.storage.files import read_limited

MAX_BYTES = 10_000_000
# The most cells in all of a source's tables, counted once for each way in which the source is split.
MAX_CELLS = 400_000
_MOST_REMARKS = 200


def read_file(tables: Tables, path: Path) -> list[Draft] | UserTables:
    held = contents(read_limited(path, MAX_BYTES))
    return read_text(tables, held) if isinstance(held, str) else _Search(tables).drafts(held, "")


def read_text(tables: Tables, text: str) -> list[Draft] | UserTables:
    if len(text) > MAX_BYTES:
        raise TooLarge(f"The text is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    text = text.lstrip("\ufeff")
    refuse_document(text[:100].encode(errors="replace"))
    if re.match(r'\s*\{\s*"', text):
        return documents.read_tables(text)
    if re.search(r'"format"\s*:\s*"sedan-assistant ', text) or re.match(r'\s*(?://|#|/\*).*\s+\{\s*"', text[:2000]):
        raise Refusal("Line 1: a club's file is JSON, which allows no comment. Remove all that comes before its “{”.")
    search = _Search(tables)
    if is_page(text):
        from sedan_assistant.importing.sources.web_pages import read_page

        page = read_page(text)
        search.refusals += page.refusals
        return search.drafts(page.grids, page.text)
    return search.drafts([], without_struck(text))


def read_pasted(tables: Tables, html: str, text: str) -> list[Draft] | UserTables:
    """Reads a paste, preferring `html` to `text` since markup keeps merged, empty and struck-out cells."""
    marked = re.search(r"<(?:t[dh]|s|del|strike)\b|line-through", html, re.I)
    return read_text(tables, f"<html>{html}" if marked else text)


def _ways(names: Names, text: str) -> Iterator[Callable[[], Grid]]:
    """Yields the ways to split the text into a Grid, surest first, since the first wins a tie."""
    if stated := re.match(r'"?sep=([^"\r\n])"?[^\S\n]*\n', text, re.I):
        yield partial(separated_grid, "\n" + text[stated.end() :], stated[1])
        return
    if text.count("\n") > 50 * MOST_ROWS:
        raise TooLarge(f"A table has at most {MAX_ROWS:,} rows.")
    yield from (partial(separated_grid, text, separator) for separator in "\t;|," if separator in text)
    every = list(enumerate(text.split("\n"), 1))
    lines = [(number, line) for number, line in every if not re.fullmatch(r"[\s|]*|[-=_ ]{4,}", line)]
    if len(lines) <= MOST_ROWS:
        # No table that is laid out for the eye has longer lines.
        short = [(number, line if len(line) <= 1000 else "…") for number, line in lines]
        sizes = (8, 4) if re.search(r"[\t ]\t|\t ", text) else (8,)
        yield from (partial(aligned_grid, short, size) for size in sizes)
        yield partial(spaced_grid, names, short)
    yield partial(stacked_grid, names, lines)
    if len(lines) < len(every) - 1 <= 4 * MOST_ROWS:
        # A blank line may be a blank cell, or only room between the cells.
        yield partial(stacked_grid, names, every)


class _Search:
    def __init__(self, tables: Tables) -> None:
        self.names = Names(tables)
        # The refusal from each way of reading that failed. They are reported only if no way finds a table.
        self.refusals: list[Refusal] = []
        self._grids: list[Grid] = []
        self._cells = 0

    def drafts(self, grids: list[Grid], text: str) -> list[Draft]:
        sources = [(grid, self._readings(grid)) for grid in grids if grid.rows]
        sources += [self._text_readings(text)] if text.strip() else []
        groups = groups_of([reading for _, readings in sources for reading in readings])
        if not groups:
            raise self._cause()
        remarks, kept = [], {id(reading) for group in groups for reading in group}
        for source, readings in sources:
            left = leftovers(source, taken := [reading for reading in readings if id(reading) in kept])
            for reading in taken:
                reading.draft.around += text_around(source, left, reading)
            where = f" of {source.label or 'the text'}" if len(sources) > 1 else ""
            remarks += remarks_on(self.names, left, where)
        drafts = joined_drafts(self.names, groups)
        drafts[0].remarks += remarks[:_MOST_REMARKS]
        if len(remarks) > _MOST_REMARKS:
            drafts[0].remarks.append(f"{len(remarks) - _MOST_REMARKS:,} more parts of the source are left out.")
        if not any(draft.table == "afv" for draft in drafts) and any(map(self._names_vehicles, self._grids)):
            drafts[0].remarks.insert(0, f"No AFV table is taken. {self._cause()}")
        for draft in drafts:
            draft.label = draft.label or f"Row {draft.rows[0].number} onward"
        return drafts

    def _readings(self, grid: Grid) -> list[Reading]:
        self._grids.append(grid)
        readings: list[Reading] = []
        for piece in pieces_of(self.names, grid):
            self._cells += len(piece.rows) * max(len(cells) for _, cells in piece.rows)
            if self._cells > MAX_CELLS:
                limits = f"{MAX_ROWS:,} rows and {MAX_COLUMNS} columns"
                raise TooLarge(f"There is too much to search. Give only the table, of at most {limits}.")
            try:
                readings += filter(None, [read_piece(self.names, piece, grid)])
            except Refusal as refusal:
                self.refusals.append(refusal)
        return readings

    def _text_readings(self, text: str) -> tuple[Grid, list[Reading]]:
        text = re.sub(r"\r++\n?", lambda end: "\n" * (1 if end[0][-1] == "\n" else len(end[0])), text.rstrip("\0\x1a"))
        text = re.sub("[│┃║]", "|", text)
        found: list[Reading] = []
        for way in _ways(self.names, text):
            try:
                grid = way()
            except Refusal as refusal:
                self.refusals.append(refusal)
                continue
            readings = self._readings(grid)
            found += [reading for reading in readings if not any(surer.outdoes(reading) for surer in found[:200])]
            # A long table is not worth reading again in the other ways.
            if sum(len(r.used) for r in readings if r.evidence) * 2 > max(len(grid.rows), 1000):
                break
        chosen: list[Reading] = []
        owners: dict[int, Grid] = {}
        for reading in sorted(found, key=lambda reading: reading.score, reverse=True):
            lines = range(min(reading.used), max(reading.used) + 1)
            if all(owners.get(number, reading.grid) is reading.grid for number in lines):
                owners |= dict.fromkeys(lines, reading.grid)
                chosen.append(reading)
        place = {id(reading): index for index, reading in enumerate(found)}
        chosen.sort(key=lambda reading: (min(reading.used), place[id(reading)]))
        return lines_of(text), chosen

    def _names_vehicles(self, grid: Grid) -> bool:
        return any(not is_value(cell) and self.names.vehicle(cell) for _, cells in grid.rows for cell in cells[:3])

    def _cause(self) -> Refusal:
        if not any(grid.rows for grid in self._grids) and not self.refusals:
            return Refusal("No table was found: there is nothing in it to read.")
        for grid in self._grids:
            alone = [n for n, cells in grid.rows if len(set(cells) - {""}) == 1 and self.names.vehicle(max(cells))]
            valued = any(is_value(cell) for _, cells in grid.rows for cell in cells)
            if alone and not (valued and self.refusals) and not any(isinstance(r, TooLarge) for r in self.refusals):
                return Refusal(
                    f"Row {alone[0]} onward: the table has names with no values. "
                    "Copy the whole table, with all of its columns."
                )
        return next(iter(self.refusals), None) or Refusal(
            "No table of vehicles or guns was found. It needs a row for each, and either names that the app knows "
            "or a heading such as Type over them."
        )
