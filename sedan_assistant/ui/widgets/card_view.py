"""A deck's last card."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QSizePolicy

from sedan_assistant.printing.cards import CardColours, paint_card
from sedan_assistant.reports.situation import CardFace
from sedan_assistant.ui.theme import TEXT, colours, px
from sedan_assistant.ui.widgets.picture import Picture
from sedan_assistant.ui.widgets.text import tooltip


def card_colours(face: CardFace) -> CardColours:
    theme = colours()
    if face.dim:
        return CardColours(theme.window, theme.muted, theme.panel, theme.muted, theme.muted, theme.border)
    tone, strike = face.deck, theme.text["event"]
    return CardColours(theme.fill[tone], theme.on_fill, theme.paper, theme.ink, strike, theme.text[tone])


class CardView(Picture):
    def __init__(self) -> None:
        super().__init__(170, 190)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.face: CardFace | None = None
        self._painted: tuple[object, QPixmap] | None = None

    def put(self, face: CardFace, flip: bool) -> None:
        if face != self.face or flip:
            self.face = face
            self.setAccessibleName(f"{face.band}: {face.title}. {face.note}"[:600])
            self.setToolTip(tooltip(face.note))
            self.play(flip)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if self.face is None:
            return
        card = QRectF(
            0, 0, min(area.width(), max(area.height() * 0.95, px(236))), min(area.height(), area.width() * 1.45)
        )
        key = (self.face, card.size(), colours(), px(TEXT), self.devicePixelRatioF())
        if self._painted is None or self._painted[0] != key:
            self._painted = (key, self._picture(self.face, card))
        painter.translate(area.center())
        painter.scale(0.35 + 0.65 * self.progress, 1)
        painter.drawPixmap(-int(card.width() / 2), -int(card.height() / 2), self._painted[1])

    def _picture(self, face: CardFace, card: QRectF) -> QPixmap:
        picture = QPixmap((card.size() * self.devicePixelRatioF()).toSize())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(Qt.GlobalColor.transparent)
        # The text grows with the card, on a large screen.
        size = max(px(TEXT), min(card.width() / 15, card.height() / 17))
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours().line))
            painter.drawRoundedRect(card.adjusted(6, 6, 0, 0), size * 0.8, size * 0.8)
            paint_card(painter, card.adjusted(2, 2, -5, -5), face, card_colours(face), size)
        return picture
