"""The print kit: cards, markers, measuring sticks and a one-page reference."""

from collections.abc import Mapping, Sequence

from attrs import evolve
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPdfWriter, QPen

from sedan_assistant.printing.cards import CENTRED, CardColours, art, font, paint_card
from sedan_assistant.printing.pdf import MM, document, draw_pages, make_pdf
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.reports.pages import INK, TONES, Block, Grid, Heading, Paragraph
from sedan_assistant.reports.reference import battle_topics, table_grid
from sedan_assistant.reports.situation import CardFace, art_of, card_text
from sedan_assistant.rules.cards import DECKS, Copies, DeckName
from sedan_assistant.rules.effects import EffectKind, traits_of
from sedan_assistant.rules.tables import Table, Tables
from sedan_assistant.storage import shipped

# Poker size is 2.5 by 3.5 inches.
CARD_WIDTH, CARD_HEIGHT = 63.5 * MM, 88.9 * MM
MAX_CARDS = 900
MAX_CELLS = 15_000
# What fits across a page: letters at the size for a reference of several pages, and columns besides the names.
_LETTERS_ACROSS, _COLUMNS_ACROSS = 105, 12
_SIZES = (3.7, 3.5, 3.3, 3.1, 2.9, 2.7, 2.5, 2.3, 2.1, 1.9)
_LONG_SIZE = 2.7
# No more rows than this fit on a page, even at the smallest size.
_ROWS_DOWN = 100
_MARKERS = (
    *((traits.marker, traits.art, traits.tone, 2) for traits in map(traits_of, EffectKind)),
    ("Immobilised", "sabotage", "french", 6),
    ("Panzer Scare spent", "back", "german", 1),
)


def kit_pdf(
    tables: Tables,
    paper: str = "a4",
    backs: bool = False,
    decks: Mapping[DeckName, Sequence[Copies]] | None = None,
) -> bytes:
    faces = card_faces(tables, decks or {name: tables.deck(name) for name in DECKS})
    grids = [block for table in tables.by_key.values() for block in _table_in_use(table)]

    def draw(painter: QPainter, writer: QPdfWriter) -> None:
        page = QRectF(0, 0, writer.width(), writer.height())
        for start in range(0, len(faces), 9):
            for reverse in (False, True) if backs else (False,):
                _card_sheet(painter, page, faces[start : start + 9], reverse)
                writer.newPage()
        _markers_and_sticks(painter, page, tables)
        writer.newPage()
        _reference(painter, writer, page.adjusted(12 * MM, 10 * MM, -12 * MM, -10 * MM), tables, grids)

    return make_pdf("From Sedan to Dunkerque: print kit", paper, draw)


def card_faces(tables: Tables, decks: Mapping[DeckName, Sequence[Copies]]) -> list[CardFace]:
    """The standard cards that are only counted are the referee's already, so they are not printed."""
    book = tables.book
    wanted = [(name, c) for name in DECKS[:3] for c in decks[name] if c.card.key != "standard"]
    if (count := sum(copies.count for _, copies in wanted)) > MAX_CARDS:
        raise Refusal(f"The kit prints at most {MAX_CARDS} cards, and these decks hold {count:,}. Lower their copies.")
    spares = sum(copies.count for copies in decks[DeckName.EVENT] if copies.card.key == "grenades")
    faces = [
        CardFace(name, name.upper(), c.card.title, card_text(book, name, c.card), art_of(c.card))
        for name, c in wanted
        for _ in range(c.count)
    ]
    faces += [
        CardFace(DeckName.FRENCH, "FRENCH", book.cards["none"].title, "Spare: swap it in for Grenades.", "none")
    ] * spares
    if tuple(decks[DeckName.SEQUENCE]) != Tables(book).deck(DeckName.SEQUENCE):
        faces += [CardFace(DeckName.SEQUENCE, "SEQUENCE", c.card.title) for c in decks[DeckName.SEQUENCE]]
    return faces


def _card_sheet(painter: QPainter, page: QRectF, faces: Sequence[CardFace], reverse: bool) -> None:
    grid = QRectF(0, 0, 3 * CARD_WIDTH, 3 * CARD_HEIGHT)
    grid.moveCenter(page.center())
    painter.setPen(QPen(QColor(INK), 1.5))
    near, far = -5 * MM, -MM
    for line in range(4):
        x, y = grid.left() + line * CARD_WIDTH, grid.top() + line * CARD_HEIGHT
        painter.drawLines(
            [
                QLineF(x, grid.top() + near, x, grid.top() + far),
                QLineF(x, grid.bottom() - near, x, grid.bottom() - far),
            ]
        )
        painter.drawLines(
            [
                QLineF(grid.left() + near, y, grid.left() + far, y),
                QLineF(grid.right() - near, y, grid.right() - far, y),
            ]
        )
    for index, face in enumerate(faces):
        row, column = divmod(index, 3)
        if reverse:
            # Mirrored, for printing on both sides and flipping on the long edge.
            column = 2 - column
            title = {"event": "Random events", "sequence": "Sequence"}.get(face.deck, "Support")
            face = evolve(face, title=title, note="", art="back")
        cell = QRectF(grid.left() + column * CARD_WIDTH, grid.top() + row * CARD_HEIGHT, CARD_WIDTH, CARD_HEIGHT)
        colours = CardColours(TONES[face.deck], "#ffffff", "#ffffff", INK, INK, TONES[face.deck])
        size = (4 if len(face.note) < 150 else 3) * MM
        paint_card(painter, cell.adjusted(2.5 * MM, 2.5 * MM, -2.5 * MM, -2.5 * MM), face, colours, size)


def _write(painter: QPainter, place: QRectF, text: str, size: float, flags: int = CENTRED, bold: bool = False) -> None:
    painter.setPen(QColor(INK))
    painter.setFont(font(size * MM, bold=bold))
    painter.drawText(place, flags, text)


def _markers_and_sticks(painter: QPainter, page: QRectF, tables: Tables) -> None:
    side, flush = 34 * MM, Qt.AlignmentFlag.AlignLeft.value | Qt.TextFlag.TextWordWrap.value
    left = (page.width() - 5 * side) / 2
    _write(painter, QRectF(left, 14 * MM, 5 * side, 9 * MM), "Effect markers", 5.5, flush, bold=True)
    markers = [(text, picture, tone) for text, picture, tone, count in _MARKERS for _ in range(count)]
    for index, (text, picture, tone) in enumerate(markers):
        cell = QRectF(left + index % 5 * side, 24 * MM + index // 5 * side, side, side)
        painter.setPen(QPen(QColor(INK), 1.5))
        painter.drawRect(cell)
        art(picture, TONES[tone], "#ffffff").render(
            painter, QRectF(cell.left() + 3 * MM, cell.top() + 2 * MM, 28 * MM, 17.5 * MM)
        )
        _write(painter, cell.adjusted(MM, 20 * MM, -MM, -MM), text, 3.2, bold=True)
    _write(painter, QRectF(left, 136 * MM, 5 * side, 9 * MM), "Measuring sticks", 5.5, flush, bold=True)
    scare = tables.book.scare
    _stick(painter, left, 147 * MM, scare.radius_cm, f"{scare.radius_cm} cm: who tests for the Panzer Scare")
    _stick(painter, left, 176 * MM, scare.edge_cm, f"{scare.edge_cm} cm: from the French table edge")
    check = "Check the scale: the line below must be 100 mm (3.94 in) long. If it is not, print at actual size (100%)."
    _write(painter, QRectF(left, 210 * MM, 5 * side, 16 * MM), check, 3.8, flush)
    painter.setPen(QPen(QColor(INK), 3, c=Qt.PenCapStyle.FlatCap))
    painter.drawLine(QLineF(left, 230 * MM, left + 100 * MM, 230 * MM))
    painter.drawLines([QLineF(x, 227 * MM, x, 233 * MM) for x in (left, left + 100 * MM)])


def _stick(painter: QPainter, left: float, top: float, cm: int, label: str) -> None:
    stick = QRectF(left, top, cm * 10 * MM, 22 * MM)
    painter.setPen(QPen(QColor(INK), 1.5))
    painter.drawRect(stick)
    for mm in range(1, cm * 10):
        tick = 5 if mm % 10 == 0 else 3.5 if mm % 5 == 0 else 2
        painter.drawLine(QLineF(left + mm * MM, top, left + mm * MM, top + tick * MM))
    for number in range(1, cm):
        _write(painter, QRectF(left + (number * 10 - 4) * MM, top + 5 * MM, 8 * MM, 5 * MM), str(number), 3)
    _write(painter, stick.adjusted(0, 11 * MM, 0, 0), label, 4, bold=True)


def _table_in_use(table: Table) -> list[Block]:
    """Background that no rule uses is left off, to keep to one page."""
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
        blocks.append(Heading(table.title + f", part {number} of {len(parts)}" * (len(parts) > 1), 3))
        filled = [row for row in rows if len(parts) == 1 or any(row[place] for place in part[1:])]
        blocks.append(Grid([headings[place] for place in part], [[row[place] for place in part] for row in filled]))
    return blocks


def _page_widths(headings: list[str], rows: list[list[str]]) -> list[list[int]]:
    """The columns in groups that fit across a page with no word broken, each group starting with the names."""
    columns = zip(headings, *rows, strict=True)
    widths = [2 + max(map(len, " ".join(cells).split()), default=0) for cells in columns]
    parts = [[0]]
    for place in range(1, len(headings)):
        full = sum(widths[taken] for taken in (*parts[-1], place)) > _LETTERS_ACROSS
        if len(parts[-1]) > 1 and (full or len(parts[-1]) > _COLUMNS_ACROSS):
            parts.append([0])
        parts[-1].append(place)
    return parts


def _reference(painter: QPainter, writer: QPdfWriter, area: QRectF, tables: Tables, grids: list[Block]) -> None:
    blocks: list[Block] = [Heading("From Sedan to Dunkerque: quick reference")]
    for topic in battle_topics(shipped.toml("reference.toml"), tables)[1:]:
        blocks.append(Paragraph(" ".join(topic.printed), topic.title))
    if values := [f"{tables.book.values[k].label}: {shorten(v, 200)}" for k, v in tables.user.values.items()]:
        blocks.append(Paragraph(". ".join(values) + ".", "Your values"))
    blocks += grids
    blocks.append(
        Paragraph("≈ estimated, not printed in the rules. ✎ yours. § our ruling. Unmarked values are printed.")
    )
    # Smaller type keeps it to one page. A table too long even then runs on, in type that is easier to read.
    may_fit = sum(len(block.rows) for block in grids if isinstance(block, Grid)) <= _ROWS_DOWN
    for size in _SIZES if may_fit else ():
        text = document(blocks, size * MM, area.width())
        if text.size().height() <= area.height():
            break
    else:
        text = document(blocks, _LONG_SIZE * MM, area.width())
    draw_pages(painter, writer, text, area, numbered=False)
