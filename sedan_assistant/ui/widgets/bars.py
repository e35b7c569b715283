from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from sedan_assistant.printing.fonts import font
from sedan_assistant.ui.theme import TEXT, colours, ink, px
from sedan_assistant.ui.widgets.painting import RIGHT, letter, paint_box
from sedan_assistant.ui.widgets.picture import Picture
from sedan_assistant.views.odds_text import Bar
from sedan_assistant.views.wording import percent


class Bars(Picture):
    def __init__(self, tone: str = "go", across: bool = False, pitch: int = 21) -> None:
        super().__init__(150, 0)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.tone, self.across, self._pitch = tone, across, pitch
        self.bars: list[Bar] = []
        # A tone for each bar, where they differ.
        self.tones: list[str] = []

    def put(self, bars: Sequence[Bar], heading: str = "") -> None:
        """The `heading` is for a screen reader, and is not drawn."""
        said = (label[:80] if chance is None else f"{label[:80]} {percent(chance)}" for label, chance in bars)
        self.setAccessibleName(": ".join(filter(None, (heading, ", ".join(said)))))
        if list(bars) != self.bars:
            self.bars = list(bars)
            self.least = (150, self._pitch * (2 if self.across else len(bars)))
            self.updateGeometry()
            self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        line, figure = px(self._pitch), px(52)
        painter.setFont(font(px(TEXT)))
        # The words and the figure matter more than the bar.
        cramped = not self.across and area.width() < px(212)
        # Whole lines only, where it is given less room than it asks for.
        for index, (label, chance) in enumerate(self.bars if self.across else self.bars[: int(area.height() // line)]):
            if self.across:
                width = (area.width() + px(16)) / len(self.bars)
                text = QRectF(index * width, 0, width - px(16), line)
                cell = text.translated(0, line)
                bar = QRectF(cell.left(), cell.center().y() - px(4), cell.width() - figure, px(9))
            else:
                cell = QRectF(0, index * line, area.width(), line)
                width = cell.width() * (0.2 if cell.width() < px(400) else 0.5)
                bar = QRectF(cell.right() - figure - width, cell.center().y() - px(4), width, px(9))
                text = cell if chance is None else QRectF(0, cell.top(), bar.left() - px(4), cell.height())
                if cramped:
                    text.setRight(cell.right() - figure)
            label = painter.fontMetrics().elidedText(label[:120], Qt.TextElideMode.ElideMiddle, int(text.width()))
            letter(painter, text, label, colours().ink)
            if chance is not None:
                letter(painter, cell, percent(chance), colours().ink, flags=RIGHT)
            if chance is not None and not cramped:
                paint_box(painter, bar, colours().soft, colours().edge, radius=2)
                bar.setWidth(bar.width() * float(chance))
                paint_box(painter, bar, ink(self.tones[index] if self.tones else self.tone), radius=2)
