"""The kit's one-page reference, and the players' chart."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPdfWriter

from sedan_assistant.printing.pdf import MM, document, draw_pages
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.reports.pages import Block, Bullets, Grid, Heading, Paragraph
from sedan_assistant.reports.players_chart import PlayersChart
from sedan_assistant.reports.reference import battle_topics, table_grid
from sedan_assistant.rules.tables.model import Table, Tables
from sedan_assistant.storage import shipped

MAX_CELLS = 15_000
# How many letters fit across a page in a long reference, and how many columns besides the names.
_LETTERS_ACROSS, _COLUMNS_ACROSS = 105, 12
_SIZES = (3.7, 3.5, 3.3, 3.1, 2.9, 2.7, 2.5, 2.3, 2.1, 1.9)
_CHART_SIZES = (4.0, 3.7, 3.4, 3.2, 3.0, 2.8, 2.6)
_LONG_SIZE = 2.7
# No more rows than this fit on a page, even at the smallest size.
_ROWS_DOWN = 100


def _table_in_use(table: Table) -> list[Block]:
    """Lists a table without the background that no rule uses, to keep the reference to one page."""
    unused = ("Armour mm", "Road km/h", "Background", "Sabotage on", "Army")
    columns = tuple(column for column in table.columns if column not in unused)
    if (count := len(columns) * len(table.rows)) > MAX_CELLS:
        raise Refusal(
            f"The kit prints at most {MAX_CELLS:,} cells of a table, and the {table.title} has {count:,}. "
            "Remove some rows or columns, or export it as CSV and print that."
        )
    grid = table_grid(table, columns)
    rows = [[shorten(cell) for cell in row] for row in grid.rows]
    headings = [shorten(heading) for heading in grid.headings]
    if len(headings) == 2:
        # A two-column table is folded into three, side by side.
        rows += [["", ""]] * (-len(rows) % 3)
        third = len(rows) // 3
        headings, rows = headings * 3, [rows[i] + rows[third + i] + rows[2 * third + i] for i in range(third)]
        return [Heading(table.title, 3), Grid(headings, rows)]
    parts = _page_widths(headings, rows)
    blocks: list[Block] = []
    for number, part in enumerate(parts, 1):
        blocks.append(Heading(table.title + (f", part {number} of {len(parts)}" if len(parts) > 1 else ""), 3))
        filled = [row for row in rows if len(parts) == 1 or any(row[place] for place in part[1:])]
        blocks.append(Grid([headings[place] for place in part], [[row[place] for place in part] for row in filled]))
    return blocks


def _page_widths(headings: list[str], rows: list[list[str]]) -> list[list[int]]:
    """Groups the columns to fit across a page with no word broken. Each group starts with the names."""
    columns = zip(headings, *rows, strict=True)
    widths = [2 + max(map(len, " ".join(cells).split()), default=0) for cells in columns]
    parts = [[0]]
    for place in range(1, len(headings)):
        full = sum(widths[taken] for taken in (*parts[-1], place)) > _LETTERS_ACROSS
        if len(parts[-1]) > 1 and (full or len(parts[-1]) > _COLUMNS_ACROSS):
            parts.append([0])
        parts[-1].append(place)
    return parts


def sheet_blocks(tables: Tables) -> list[Block]:
    blocks: list[Block] = [Heading("From Sedan to Dunkerque: quick reference")]
    for topic in battle_topics(shipped.toml("reference.toml"), tables)[1:]:
        lead, *more = topic.printed
        blocks += (
            [Paragraph(lead, topic.title), Bullets(more)]
            if topic.listed
            else [Paragraph(" ".join(topic.printed), topic.title)]
        )
        blocks += topic.rolls
    blocks += [block for table in tables.by_key.values() for block in _table_in_use(table)]
    blocks.append(
        Paragraph(
            "≈ estimated, not printed in the rules. † yours. § our ruling. Unmarked values are printed. "
            "Apart from yours, these rules are the supplement's; none is from the master rules."
        )
    )
    return blocks


def draw_sheet(painter: QPainter, writer: QPdfWriter, area: QRectF, blocks: list[Block]) -> None:
    # Smaller type is tried to keep the sheet to one page. If even the smallest fails, it runs on in larger type.
    may_fit = sum(len(block.rows) for block in blocks if isinstance(block, Grid)) <= _ROWS_DOWN
    for size in _SIZES if may_fit else ():
        text = document(blocks, size * MM, area.width())
        if text.size().height() <= area.height():
            break
    else:
        text = document(blocks, _LONG_SIZE * MM, area.width())
    draw_pages(painter, writer, text, area, numbered=False)


def draw_chart(painter: QPainter, writer: QPdfWriter, area: QRectF, chart: PlayersChart) -> int:
    """Draws the chart and returns its number of pages. A chart runs on where its type would be too small."""
    for size in _CHART_SIZES:
        text = document((), size * MM, area.width(), "players_chart.html", chart=chart)
        if text.size().height() <= area.height():
            break
    return draw_pages(painter, writer, text, area, numbered=False)
