"""A support deck or the event deck: a pile to tap, beside its last card."""

from math import ceil

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QWidget

from sedan_assistant.ui.board.controls import Arranged, OfferButton, place
from sedan_assistant.ui.theme import LARGE, SMALL, TEXT, colours, px
from sedan_assistant.ui.widgets.painting import MIDDLE, letter, paint_art, paint_box, width_of
from sedan_assistant.ui.widgets.picture import Motion
from sedan_assistant.views.screen import DeckView

_ART = 76
_LINE = 19


class Pile(OfferButton):
    def draw(self, painter: QPainter, area: QRectF) -> bool:
        theme, tone, step = colours(), self.offer.tone, px(4)
        paint_box(painter, area.adjusted(step, step, 0, 0), theme.border)
        area.adjust(0, 0, -step, -step)
        paint_box(painter, area.translated(1, 1), theme.window)
        paint_box(painter, area, theme.fill[tone], theme.focus if self.lit else theme.edge, px(4) if self.lit else 1)
        middle, size = area.center().y(), LARGE if area.height() > px(60) else TEXT
        upper, lower = (
            QRectF(area.left(), top, area.width(), px(18)) for top in (middle - px(size - 2), middle + px(size - 18))
        )
        letter(painter, upper, self.words, theme.on_fill, size, MIDDLE, bold=True)
        return letter(painter, lower, self.sub, theme.on_fill, SMALL, MIDDLE)


class Card(OfferButton):
    def __init__(self, parent: QWidget, view: DeckView) -> None:
        super().__init__(parent, "tile")
        self.view, self.motion = view, Motion(self)

    def words_left(self) -> int:
        return px(_ART + 16) if self.view.draw and self.height() > px(70) and self.width() > px(280) else px(10)

    def draw(self, painter: QPainter, area: QRectF) -> bool:
        theme, face, drawn = colours(), self.view.face, bool(self.view.draw)
        tone, ink = (theme.muted, theme.muted) if face.dim else (theme.text[face.deck], theme.ink)
        if drawn:
            paint_box(painter, area, "" if face.dim else theme.panel, theme.line if face.dim else theme.edge)
        if self.words_left() > px(10):
            self._draw_art(
                painter, QRectF(px(8), px(8), px(_ART), area.height() - px(16)), theme.border if face.dim else tone
            )
        area.adjust(self.words_left(), px(2), -px(6), -px(2))
        title, roomy = f"Cancelled: {face.title}" if face.struck else face.title, area.height() > px(66)
        if self.view.aim and not roomy:
            area.setRight(area.right() - px(66))
        size = SMALL if not roomy else LARGE if self.width() >= px(345) else TEXT
        rows = 2 if roomy and width_of(title, size, serif=True) > area.width() else 1
        band = face.band
        if not roomy and max(width_of(band, SMALL, True), width_of(title, size, serif=True)) > area.width():
            band, title = self.view.in_short
        lines = [(band, tone, SMALL, px(_LINE))] if drawn else []
        lines.append((title, ink if drawn else tone, size, rows * px(size + 6)))
        taken = sum(line[3] for line in lines) + (px(24) if self.view.aim and roomy else 0)
        # A note that does not fit is not cut short, since a tap shows it whole.
        for note in (face.note, face.note.partition(". ")[0], "Tap to read it all.") if face.note else ():
            if (high := ceil(width_of(note, SMALL) * 1.06 / area.width()) * px(_LINE)) <= area.height() - taken:
                lines.append((note, theme.muted, SMALL, high))
                taken += high
                break
        top, whole = area.center().y() - taken / 2, True
        for text, colour, each, high in lines:
            where = QRectF(area.left(), top, area.width(), high)
            whole &= letter(painter, where, text, colour, each, bold=text == band, serif=text == title)
            top += high
        return whole

    def _draw_art(self, painter: QPainter, room: QRectF, colour: str) -> None:
        theme, face = colours(), self.view.face
        painter.save()
        painter.translate(room.center().x(), 0)
        painter.scale(0.3 + 0.7 * self.motion.progress, 1)
        painter.translate(-room.center().x(), 0)
        drawn = paint_art(painter, room, face.art, colour, theme.window if face.dim else theme.panel)
        painter.restore()
        if face.struck:
            painter.setPen(QPen(QColor(theme.text["event"]), px(4), c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QLineF(drawn.topLeft(), drawn.bottomRight()))


class DeckPanel(Arranged):
    def __init__(self, parent: QWidget, view: DeckView) -> None:
        super().__init__(parent)
        self.view, self.pile, self.card = view, Pile(self), Card(self, view)
        self.aim = OfferButton(self, "flat")

    def show_deck(self, view: DeckView, animate: bool) -> None:
        if view != self.view:
            self.card.motion.play(animate and view.draw != self.view.draw)
            self.view = self.card.view = view
            self.arrange()

    def arrange(self) -> None:
        view, roomy = self.view, self.height() > px(70)
        wide = px(80 if roomy else 66)
        self.pile.show_offer(view.pile)
        self.card.show_offer(view.card)
        place(self.pile, QRect(0, 0, wide, self.height()))
        place(self.card, QRect(wide + px(6), 0, self.width() - wide - px(6), self.height()))
        where = None
        if view.aim:
            self.aim.show_offer(view.aim)
            size, card = self.aim.sizeHint().width(), self.card.geometry()
            below = QRect(card.left() + self.card.words_left() - px(7), self.height() - px(32), size, px(30))
            where = below if roomy else QRect(self.width() - size, 0, size, self.height())
        place(self.aim, where)
