"""Painting a card, the same on screen and on paper."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen
from PySide6.QtSvg import QSvgRenderer

from sedan_assistant.printing.fonts import font
from sedan_assistant.refusal import shorten
from sedan_assistant.rules.pieces import DeckName
from sedan_assistant.storage import shipped
from sedan_assistant.views.situation import CardFace

CENTRED = Qt.AlignmentFlag.AlignCenter.value | Qt.TextFlag.TextWordWrap.value
_ART_SHAPE = 1.6


class CardColours(NamedTuple):
    tone: str
    on_tone: str
    paper: str
    ink: str
    strike: str
    art: str


@lru_cache(maxsize=64)
def art(name: str, ink: str, paper: str) -> QSvgRenderer:
    """Loads a card's art, with the deck's colours in place of the two stand-in colours of the file."""
    return QSvgRenderer(shipped.text(f"art/{name}.svg").replace("#111111", ink).replace("#eeeeee", paper).encode())


def fitted(text: str, using: QFont, width: float, height: float) -> tuple[str, float]:
    metrics = QFontMetricsF(using)
    words = shorten(text, 600).split()
    short = width / metrics.height()
    words = [w if len(w) < short else metrics.elidedText(w, Qt.TextElideMode.ElideRight, width) for w in words]
    text = " ".join(words)
    while True:
        taken = metrics.boundingRect(QRectF(0, 0, width, 1e6), CENTRED, text).height() if text else 0.0
        if taken <= height or len(words) <= 1:
            return text, taken
        words = words[: min(len(words) - 1, int(len(words) * height / taken) + 2)]
        text = " ".join(words) + "…"


def paint_card(painter: QPainter, rect: QRectF, face: CardFace, colours: CardColours, size: float) -> None:
    """Paints one card. `size` is the size of the smallest text, and every other size follows from it."""
    back = face.art == "back" and face.deck != DeckName.SEQUENCE
    tone = QColor(colours.tone)
    outline = QPainterPath()
    outline.addRoundedRect(rect, size * 0.8, size * 0.8)
    band = QRectF(rect.left(), rect.top(), rect.width(), size * 2)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.fillPath(outline, tone if back else QColor(colours.paper))
    painter.save()
    painter.setClipRect(band, Qt.ClipOperation.IntersectClip)
    painter.fillPath(outline, tone)
    painter.restore()
    style = Qt.PenStyle.DashLine if face.dim else Qt.PenStyle.SolidLine
    painter.strokePath(outline, QPen(QColor(colours.art), size / 8, style))
    painter.setPen(QColor(colours.on_tone))
    painter.setFont(font(size, bold=True))
    heading = painter.fontMetrics().elidedText(face.band, Qt.TextElideMode.ElideRight, int(band.width() - 6))
    painter.drawText(band, CENTRED, heading)
    body = rect.adjusted(size * 0.55, band.height() + size * 0.4, -size * 0.55, -size * 0.5)
    if back:
        painter.setPen(QPen(QColor(colours.on_tone), size / 16))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(body.adjusted(0, -size * 0.4, 0, 0), size * 0.4, size * 0.4)
        body.adjust(size * 0.3, 0, -size * 0.3, -size * 0.3)
        colours = colours._replace(paper=colours.tone, ink=colours.on_tone, art=colours.on_tone)
    _paint_body(painter, body, face, colours, size)
    painter.restore()


def _paint_body(painter: QPainter, body: QRectF, face: CardFace, colours: CardColours, size: float) -> None:
    title_font, note_font, gap = QFont(font(size * 1.3, bold=True, serif=True)), font(size), size * 0.3
    title, title_height = fitted(face.title, title_font, body.width(), min(body.height() * 0.6, size * 4.8))
    note, note_height = fitted(face.note, note_font, body.width(), body.height() - title_height - gap)
    spare = body.height() - title_height - note_height - 2 * gap
    art_height = min(spare, body.width() * 0.8 / _ART_SHAPE) if spare > size * 1.5 else 0
    top = body.top() + (spare - art_height) * 0.4
    if art_height:
        place = QRectF(body.center().x() - art_height * _ART_SHAPE / 2, top, art_height * _ART_SHAPE, art_height)
        art(face.art, colours.art, colours.paper).render(painter, place)
        if face.struck:
            painter.setPen(QPen(QColor(colours.strike), size / 3, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(place.topLeft() + QPointF(size, 0), place.bottomRight() - QPointF(size, 0))
    top += art_height + gap
    painter.setPen(QColor(colours.ink))
    title_font.setStrikeOut(face.struck)
    for text, using, height in ((title, title_font, title_height), (note, note_font, note_height)):
        painter.setFont(using)
        painter.drawText(QRectF(body.left(), top, body.width(), height), CENTRED, text)
        top += height + gap
