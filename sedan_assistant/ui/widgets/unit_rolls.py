"""A list of dice, each with the unit that rolled it and what follows."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy

from sedan_assistant.printing.cards import font
from sedan_assistant.rules.dice import Roll
from sedan_assistant.ui.theme import colours, px
from sedan_assistant.ui.widgets.dice_view import paint_die
from sedan_assistant.ui.widgets.picture import LEFT, Picture, write

# The die, the unit's name, what follows, and whether that calls for action.
UnitLine = tuple[Roll, str, str, bool]
_LINE = 40


class UnitRolls(Picture):
    def __init__(self) -> None:
        super().__init__(300, 0)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.lines: list[UnitLine] = []

    def put(self, lines: Sequence[UnitLine], roll: bool = False) -> None:
        if list(lines) != self.lines or roll:
            self.lines = list(lines)
            self.least = (300, _LINE * len(lines))
            self.setAccessibleName(". ".join(f"{name[:60]} rolls {die.total}: {text}" for die, name, text, _ in lines))
            self.updateGeometry()
            self.play(roll)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        height = px(_LINE)
        painter.setFont(font(px(18), bold=True))
        metrics = painter.fontMetrics()
        longest = max((metrics.horizontalAdvance(text) for _, _, text, _ in self.lines), default=0)
        widest = max((metrics.horizontalAdvance(name[:60]) for _, name, _, _ in self.lines), default=0)
        names = max(px(70), min(widest, area.width() - longest - height - px(24)))
        for index, (die, name, text, urgent) in enumerate(self.lines):
            top, tone = index * height, "event" if urgent else "french"
            centre = QPointF(height / 2, top + height / 2)
            paint_die(painter, centre, height * 0.48, die.sides[0], die.total, tone, (1 - self.progress) * 90)
            name = metrics.elidedText(name[:60], Qt.TextElideMode.ElideMiddle, int(names) + 1)
            write(painter, QRectF(height + px(8), top, names + 2, height), name, "", LEFT, px(18), urgent)
            place = QRectF(height + names + px(22), top, longest + 2, height)
            write(painter, place, text, colours().text["event"] if urgent else colours().muted, LEFT, px(18), urgent)
