"""A briefing, fitted to fill one page."""

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPdfWriter, QPen, QTextDocument

from sedan_assistant.printing.fonts import font
from sedan_assistant.printing.pdf import MM, document, draw_pages, write
from sedan_assistant.reports.briefing import Briefing
from sedan_assistant.reports.pages import TONES

# Type sizes to try, each with the least height that it must leave for a map. Both are in millimetres.
_SIZES = ((4.2, 115), (3.8, 100), (3.5, 90), (3.2, 75), (2.9, 60), (2.6, 45))
_LONG = (3.5, 100)


def draw_briefing(painter: QPainter, writer: QPdfWriter, sheet: Briefing) -> int:
    """Draws a briefing and returns its number of pages. Only a very long briefing takes more than one."""
    area = QRectF(0, 0, writer.width(), writer.height()).adjusted(14 * MM, 13 * MM, -14 * MM, -13 * MM)

    def laid_out(size: float, map_height: float) -> QTextDocument:
        return document((), size * MM, area.width(), "briefing.html", sheet=sheet, map_height=map_height)

    for size, least in _SIZES:
        text = laid_out(size, least * MM)
        if (spare := area.height() - 2 * MM - text.size().height()) >= 0:
            text = laid_out(size, least * MM + spare)
            _rule_for_notes(painter, area.adjusted(0, text.size().height(), 0, 0), TONES[sheet.side])
            break
    else:
        text = laid_out(_LONG[0], _LONG[1] * MM)
    return draw_pages(painter, writer, text, area, numbered=False)


def _rule_for_notes(painter: QPainter, room: QRectF, colour: str) -> None:
    if room.height() < 24 * MM:
        return
    heading = room.adjusted(0, 3 * MM, 0, 0)
    write(painter, heading, "Your plan", font(5.4 * MM, serif=True), Qt.AlignmentFlag.AlignLeft, colour)
    painter.setPen(QPen(QColor("#d0cab6"), 2))
    for down in range(int(room.bottom()), int(room.top()) + 15 * MM, -8 * MM):
        painter.drawLine(QLineF(room.left(), down, room.right(), down))
