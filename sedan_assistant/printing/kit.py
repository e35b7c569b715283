"""The print kit: cards, markers, measuring sticks and a one-page reference."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPdfWriter, QPen

from sedan_assistant.printing.briefing_sheet import draw_briefing
from sedan_assistant.printing.cards import CardColours, art, paint_card
from sedan_assistant.printing.fonts import font
from sedan_assistant.printing.labels import label_groups, label_sheets
from sedan_assistant.printing.pdf import MM, make_pdf, write
from sedan_assistant.printing.reference_sheet import draw_chart, draw_sheet, sheet_blocks
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.briefing import briefing
from sedan_assistant.reports.pages import INK, TONES
from sedan_assistant.reports.players_chart import players_chart
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import DECKS, SIDES, STANDARD, Copies, DeckName, EffectKind, Event, traits_of
from sedan_assistant.rules.scenario.outline import is_practice
from sedan_assistant.rules.tables.model import Tables, UserTables
from sedan_assistant.views.situation import CardFace, art_of, card_text
from sedan_assistant.views.wording import shown_title

# Poker size is 2.5 by 3.5 inches.
CARD_WIDTH, CARD_HEIGHT = 63.5 * MM, 88.9 * MM
PARTS = ("briefings", "chart", "labels", "cards", "reference")
MAX_CARDS = 900
FLIP = "Print on both sides, and flip on the long edge."
# Most printers cannot print nearer the edge of the paper than this.
_EDGE = 5 * MM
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
    battle: State | None = None,
    only: str = "",
) -> bytes:
    """Builds the kit, or one of PARTS. A battle adds its tag labels, and a scenario adds its briefings."""
    labels = label_groups(tables.user.combat, battle)
    has = {"briefings": battle and battle.scenario, "chart": only or tables.user != UserTables(), "labels": labels}
    if not (parts := [part for part in PARTS if only in ("", part) and has.get(part, True)]):
        raise Refusal(f"There are no {only} to print. They need a scenario, or a battle with stands.")
    faces = card_faces(tables, decks or {name: tables.deck(name) for name in DECKS}) if "cards" in parts else []
    reference = sheet_blocks(tables) if "reference" in parts else []

    def sheets(painter: QPainter, writer: QPdfWriter) -> Iterator[bool]:
        """Draws the kit. Before each sheet, it yields whether the last one's back stays blank."""
        page, blank = QRectF(0, 0, writer.width(), writer.height()), backs
        area = page.adjusted(12 * MM, 10 * MM, -12 * MM, -10 * MM)
        for side in SIDES if battle and "briefings" in parts else ():
            assert battle
            yield blank
            # Many printers use both sides unasked, and would put one player's secrets behind the other's.
            blank = draw_briefing(painter, writer, briefing(tables, battle, side)) % 2 == 1
        if "chart" in parts:
            yield blank
            blank = (
                draw_chart(painter, writer, area, players_chart(tables, bool(battle and is_practice(battle)))) % 2 == 1
                and backs
            )
        if "labels" in parts:
            yield blank
            yield from (backs for _ in label_sheets(painter, page, labels))
            blank = backs
        for start, reverse in product(range(0, len(faces), 9), (False, True) if backs else (False,)):
            yield blank
            _card_sheet(painter, page, faces[start : start + 9], reverse)
            if backs and not reverse:
                _say_how_to_flip(painter, page)
            blank = False
        if "reference" in parts:
            yield blank
            _markers_and_sticks(painter, page, tables)
            yield backs
            draw_sheet(painter, writer, area, reference)

    def draw(painter: QPainter, writer: QPdfWriter) -> None:
        for number, blank_back in enumerate(sheets(painter, writer)):
            for _ in range(1 + blank_back if number else 0):
                writer.newPage()

    return make_pdf("From Sedan to Dunkerque: print kit", paper, draw)


def card_faces(tables: Tables, decks: Mapping[DeckName, Sequence[Copies]]) -> list[CardFace]:
    """Lists the cards to print. The referee already owns the standard cards, which the app only counts."""
    book = tables.book
    wanted = [(name, c) for name in DECKS[:3] for c in decks[name] if c.card.key != STANDARD]
    if (count := sum(copies.count for _, copies in wanted)) > MAX_CARDS:
        raise Refusal(f"The kit prints at most {MAX_CARDS} cards, and these decks hold {count:,}. Lower their copies.")
    spares = sum(copies.count for copies in decks[DeckName.EVENT] if copies.card.key == Event.GRENADES)
    faces = [
        CardFace(name, name.upper(), c.card.title, card_text(book, name, c.card), art_of(c.card))
        for name, c in wanted
        for _ in range(c.count)
    ]
    faces += [
        CardFace(DeckName.FRENCH, "FRENCH", book.cards["none"].title, "Spare: swap it in for Grenades.", "none")
    ] * spares
    if tuple(decks[DeckName.SEQUENCE]) != Tables(book).deck(DeckName.SEQUENCE):
        faces += [CardFace(DeckName.SEQUENCE, "SEQUENCE", shown_title(c.card)) for c in decks[DeckName.SEQUENCE]]
    return faces


def _card_sheet(painter: QPainter, page: QRectF, faces: Sequence[CardFace], reverse: bool) -> None:
    grid = QRectF(0, 0, 3 * CARD_WIDTH, 3 * CARD_HEIGHT)
    grid.moveCenter(page.center())
    painter.setPen(QPen(QColor(INK), 1.5))
    # Cutting marks are crosses in the cards' corners, since Letter paper leaves no room above and below.
    arm, inside = 2 * MM, page.adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE)
    for across, down in product(range(4), repeat=2):
        x, y = grid.left() + across * CARD_WIDTH, grid.top() + down * CARD_HEIGHT
        painter.drawLine(QLineF(x, max(y - arm, inside.top()), x, min(y + arm, inside.bottom())))
        painter.drawLine(QLineF(x - arm, y, x + arm, y))
    for index, face in enumerate(faces):
        row, column = divmod(index, 3)
        if reverse:
            # The backs are mirrored, for printing on both sides and flipping on the long edge.
            column = 2 - column
            title = {"event": "Random events", "sequence": "Sequence"}.get(face.deck, "Support")
            face = face._replace(title=title, note="", art="back")
        cell = QRectF(grid.left() + column * CARD_WIDTH, grid.top() + row * CARD_HEIGHT, CARD_WIDTH, CARD_HEIGHT)
        colours = CardColours(TONES[face.deck], "#ffffff", "#ffffff", INK, INK, TONES[face.deck])
        size = (4 if len(face.note) < 150 else 3) * MM
        paint_card(painter, cell.adjusted(2.5 * MM, 2.5 * MM, -2.5 * MM, -2.5 * MM), face, colours, size)


def _say_how_to_flip(painter: QPainter, page: QRectF) -> None:
    painter.save()
    painter.translate(page.center().x() - 1.5 * CARD_WIDTH, page.center().y())
    painter.rotate(-90)
    write(painter, QRectF(-CARD_HEIGHT / 2, -4.5 * MM, CARD_HEIGHT, 4 * MM), FLIP, font(2.8 * MM))
    painter.restore()


def _markers_and_sticks(painter: QPainter, page: QRectF, tables: Tables) -> None:
    side, flush = 34 * MM, Qt.AlignmentFlag.AlignLeft.value | Qt.TextFlag.TextWordWrap.value
    left = (page.width() - 5 * side) / 2
    write(painter, QRectF(left, 14 * MM, 5 * side, 9 * MM), "Effect markers", font(5.5 * MM, serif=True), flush)
    markers = [(text, picture, tone) for text, picture, tone, count in _MARKERS for _ in range(count)]
    for index, (text, picture, tone) in enumerate(markers):
        cell = QRectF(left + index % 5 * side, 24 * MM + index // 5 * side, side, side)
        painter.setPen(QPen(QColor(INK), 1.5))
        painter.drawRect(cell)
        place = QRectF(cell.left() + 3 * MM, cell.top() + 2 * MM, 28 * MM, 17.5 * MM)
        art(picture, TONES[tone], "#ffffff").render(painter, place)
        write(painter, cell.adjusted(MM, 20 * MM, -MM, -MM), text, font(3.2 * MM, bold=True))
    write(painter, QRectF(left, 136 * MM, 5 * side, 9 * MM), "Measuring sticks", font(5.5 * MM, serif=True), flush)
    scare = tables.book.scare
    _stick(painter, left, 147 * MM, scare.radius_cm, f"{scare.radius_cm} cm: who tests for the Panzer Scare")
    _stick(painter, left, 176 * MM, scare.edge_cm, f"{scare.edge_cm} cm: from the French table edge")
    check = "Check the scale: the line below must be 100 mm (3.94 in) long. If it is not, print at actual size (100%)."
    write(painter, QRectF(left, 210 * MM, 5 * side, 16 * MM), check, font(3.8 * MM), flush)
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
        write(painter, QRectF(left + (number * 10 - 4) * MM, top + 5 * MM, 8 * MM, 5 * MM), str(number), font(3 * MM))
    write(painter, stick.adjusted(0, 11 * MM, 0, 0), label, font(4 * MM, bold=True))
