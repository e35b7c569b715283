"""Merged and hidden cells, which sheets and web pages both have."""

from bisect import bisect_left, bisect_right
from itertools import product

from attrs import define, field

from sedan_assistant.importing.sources.text_files import WIDEST, Grid, TooLarge, grid_of

MAX_AREA = 2_000_000


@define
class Layout:
    """How a sheet or a page's table shows its cells. Rows and columns count from 0."""

    # The first and last cell of each merged range.
    merged: list[tuple[tuple[int, int], tuple[int, int]]] = field(factory=list)
    hidden_rows: list[range] = field(factory=list)
    hidden_columns: list[range] = field(factory=list)
    # What is left of each cell that holds struck-out text.
    unstruck: dict[tuple[int, int], str] = field(factory=dict)
    is_ods: bool = False


def shown_grid(rows: list[list[str]], layout: Layout, label: str) -> Grid:
    """Returns the Grid as shown. A merged cell repeats in each place it covers, unless alone at the left as a title."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    # A row or column with nothing of its own only gives the merged cells their size.
    columns, area = sorted({place for row in rows for place, cell in enumerate(row) if cell.strip()}), 0
    for (top, left), (bottom, right) in layout.merged:
        covered = columns[bisect_left(columns, left) : bisect_right(columns, right)]
        if (area := area + len(filled[top : bottom + 1]) * max(1, len(covered))) > MAX_AREA:
            raise TooLarge(f"Row {top + 1}: there are too many merged cells.")
        if left in covered and (left > columns[0] or sum(filled[top : bottom + 1]) > 1):
            for row, column in product(rows[top : bottom + 1], covered):
                row += [""] * (column + 1 - len(row))
                row[column] = rows[top][left]
    no_rows = {place for run in layout.hidden_rows for place in range(len(rows))[run.start : run.stop]}
    no_columns = {place for run in layout.hidden_columns for place in range(WIDEST)[run.start : run.stop]}
    shown = ((place + 1, row) for place, row in enumerate(rows) if filled[place] and place not in no_rows)
    return grid_of(((n, [cell for c, cell in enumerate(row) if c not in no_columns]) for n, row in shown), label)
