"""Cutting a grid that holds several tables, one under another or side by side, into a piece for each."""

import re
from collections.abc import Iterator
from itertools import pairwise

from attrs import evolve

from sedan_assistant.importing.sources.text_files import Grid, Rows
from sedan_assistant.importing.tables.cells import unguarded
from sedan_assistant.importing.tables.names import Names
from sedan_assistant.importing.tables.signs import is_die_heading, is_name_heading, is_sentence, is_value

_RULER = re.compile(r"[-=:+_ |─-╿]+")


def is_ruler(cells: list[str]) -> bool:
    return bool(_RULER.fullmatch("".join(cells)))


def is_row_of_words(cells: list[str]) -> bool:
    """Whether a row fills several columns, as a title or a note seldom does. It need hold no value."""
    return bool(cells[0]) and len(set(cells) - {""}) > 2 and not is_sentence(cells)


def pieces_of(names: Names, grid: Grid) -> list[Grid]:
    rows = [(number, list(map(unguarded, cells))) for number, cells in grid.rows if not is_ruler(cells)]
    return [evolve(grid, rows=part) for band in _bands(names, rows) for part in _side_by_side(names, band) if part]


def _bands(names: Names, rows: Rows) -> Iterator[Rows]:
    start = 0
    # The piece's first row of words, and its latest row that holds a value or a name that we know.
    header: list[str] = []
    entry: list[str] = []
    for place, (number, cells) in enumerate(rows):
        filled = [cell for cell in cells if cell]
        if len(filled) < 2:
            continue
        is_entry = any(map(is_value, filled)) or any(map(names.knows, filled))
        if is_entry:
            cut = bool(entry) and _changes_table(names, entry, cells)
        else:
            before, above = rows[max(0, place - 1)]
            apart = before < number - 1 or not (above is entry or is_row_of_words(above))
            below = rows[place + 1][1] if place + 1 < len(rows) else []
            cut = bool(entry) and _heads_a_table(cells, header, entry, apart and any(map(is_value, below)))
        if cut:
            # The next table's title and upper row of headings go with that table.
            end = place
            while end > start and _leads_in(names, rows[end - 1][1]):
                end -= 1
            yield rows[start:end]
            start, header, entry = end, [], []
        if is_entry:
            entry = cells
        elif not header or is_name_heading(filled[0]):
            header = cells
    yield rows[start:]


def _changes_table(names: Names, above: list[str], cells: list[str]) -> bool:
    if names.is_gun_row(above):
        return any(map(names.vehicle, cells))
    return names.is_gun_row(cells) and not is_value(next(filter(None, above)))


def _heads_a_table(cells: list[str], header: list[str], entry: list[str], stands_apart: bool) -> bool:
    first = next(filter(None, cells))
    if len(set(cells) - {""}) < 2 or is_sentence(cells):
        return False
    if is_name_heading(first) or is_die_heading(first):
        return not any(map(is_name_heading, header)) or any(map(is_value, entry))
    repeated = {cell.casefold() for cell in cells if cell} & {cell.casefold() for cell in header}
    over_values = any(cell and is_value(above) for cell, above in zip(cells, entry, strict=False))
    return over_values and (stands_apart or len(repeated) * 2 >= sum(map(bool, cells)))


def _leads_in(names: Names, cells: list[str]) -> bool:
    worded = not any(is_value(cell) or names.knows(cell) for cell in cells)
    return worded and (not cells[0] or len(set(cells) - {""}) == 1)


def _side_by_side(names: Names, rows: Rows) -> list[Rows]:
    starts = next((found for _, cells in rows[:12] if (found := _starts(names, cells, rows))), [])
    if not starts:
        return [rows]
    edges = pairwise([0, *starts, max(len(cells) for _, cells in rows)])
    return [[(number, cells[left:right]) for number, cells in rows if any(cells[left:right])] for left, right in edges]


def _starts(names: Names, cells: list[str], rows: Rows) -> list[int]:
    """Where the second and later tables start, if this row shows several."""

    def column(place: int) -> list[str]:
        return [row[place] for _, row in rows if place < len(row) and row[place] and row is not cells]

    filled = [place for place, cell in enumerate(cells) if cell]
    if len(filled) < 4:
        return []
    if any(map(is_value, cells)):
        # With no headings, each table starts with a vehicle and has its values after it.
        found = [
            p for p in filled[:-1] if not is_value(cells[p]) and names.vehicle(cells[p]) and is_value(cells[p + 1])
        ]
        headed = any(not any(map(is_value, row)) and sum(map(bool, row)) > 2 for _, row in rows[:12])
        return found[1:] if found[:1] == filled[:1] and not headed else []
    said = [cells[place].casefold() for place in filled]
    for size in range(2, len(said) // 2 + 1):
        parts = [said[start : start + size] for start in range(0, len(said), size)]
        if all(part[1:] == parts[0][1:] for part in parts):
            columns = [filled[start : start + size] for start in range(0, len(said), size)]
            if all(
                any(is_name_heading(cells[p]) or any(map(names.vehicle, column(p))) for p in own) for own in columns
            ):
                return filled[size::size]
    # Tables with unlike headings have a blank column between them.
    return [
        place
        for place in filled[2:-1]
        if not cells[place - 1] and not column(place - 1)
        if any(map(names.vehicle, filter(lambda cell: not is_value(cell), column(place))))
        or (any(map(is_die_heading, cells[place : place + 2])) and any(map(is_name_heading, cells[place : place + 2])))
    ]
