"""The players' screen, for a TV or projector. It has no controls, and shows no note, roster or pile."""

from typing import cast

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from sedan_assistant.printing.cards import CENTRED, fitted, font, paint_card
from sedan_assistant.reports.players import PlayersView, players_view
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.theme import colours
from sedan_assistant.ui.widgets.card_view import card_colours
from sedan_assistant.ui.widgets.dice_view import faces_of, paint_die
from sedan_assistant.ui.widgets.layout import column
from sedan_assistant.ui.widgets.picture import Picture

_TOP_LEFT = (Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop).value | Qt.TextFlag.TextWordWrap.value


def _write_large(painter: QPainter, place: QRectF, text: str, size: float, colour: str, flags: int) -> float:
    """At `size`, or as near as fits. Returns the height taken."""
    for scale in (1, 0.85, 0.7, 0.6, 0.5):
        using = font(size * scale, bold=True)
        shown, height = fitted(text, using, place.width(), place.height())
        if "…" not in shown and height <= place.height():
            break
    painter.setFont(using)
    painter.setPen(QColor(colour))
    painter.drawText(place, flags, shown)
    return height


class Board(Picture):
    def __init__(self) -> None:
        super().__init__(240, 135)
        self.view = PlayersView("", [])

    def put(self, view: PlayersView) -> None:
        self.view = view
        self.setAccessibleName(view.described())
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        theme, view = colours(), self.view
        unit = min(area.width() / 16, area.height() / 9)
        area = area.adjusted(unit * 0.4, unit * 0.3, -unit * 0.4, -unit * 0.3)
        if view.measure:
            band = QRectF(area.left(), area.bottom() - unit * 1.9, area.width(), unit * 1.9)
            painter.setPen(QColor(theme.text["sequence"]))
            painter.setBrush(QColor(theme.warning))
            painter.drawRoundedRect(band, unit / 5, unit / 5)
            _write_large(
                painter, band.adjusted(unit / 4, 0, -unit / 4, 0), view.measure, unit * 0.6, theme.ink, CENTRED
            )
            area.setBottom(band.top() - unit * 0.25)
        left = QRectF(area.left(), area.top(), area.width() * 0.5, area.height())
        painter.setPen(QColor(theme.ink))
        painter.setFont(font(unit * (1.5 if len(view.turn) < 8 else 1.1), bold=True, serif=True))
        painter.drawText(left, _TOP_LEFT, view.turn)
        left.setTop(left.top() + unit * 2)
        for index, chip in enumerate(view.effects):
            share = left.height() / (len(view.effects) - index)
            place = QRectF(left.left(), left.top(), left.width(), share - unit * 0.1)
            taken = _write_large(
                painter, place, chip.text, min(unit * 0.55, share * 0.7), theme.text[chip.tone], _TOP_LEFT
            )
            left.setTop(left.top() + min(share, taken + unit * 0.25))
        self._draw_last(painter, area.adjusted(area.width() * 0.53, 0, 0, 0), unit)

    def _draw_last(self, painter: QPainter, area: QRectF, unit: float) -> None:
        theme, view = colours(), self.view
        if view.card:
            paint_card(painter, area, view.card, card_colours(view.card), min(area.width(), area.height()) / 15)
        elif dice := [(*die, tone) for tone, roll in view.rolls for die in faces_of([roll])][:8]:
            painter.setPen(QColor(theme.line))
            painter.setBrush(QColor(theme.panel))
            painter.drawRoundedRect(area, unit / 4, unit / 4)
            area = area.adjusted(unit / 4, unit / 4, -unit / 4, -unit / 4)
            part = area.height() / 3
            cell = min(part, area.width() / len(dice))
            for index, (sides, face, tone) in enumerate(dice):
                centre = QPointF(area.center().x() + (index + 0.5 - len(dice) / 2) * cell, area.top() + part / 2)
                paint_die(painter, centre, cell * 0.46, sides, face, tone)
            _write_large(painter, area.adjusted(0, part, 0, -part * 1.2), view.total, unit * 1.3, theme.ink, CENTRED)
            _write_large(painter, area.adjusted(0, part * 1.8, 0, 0), view.caption, unit * 0.55, theme.ink, CENTRED)


class PlayersScreen(QWidget):
    """It has no parent, or the desktop would keep it over the referee's window."""

    def __init__(self, host: BattleHost) -> None:
        super().__init__()
        self.host, self.board = host, Board()
        self.setWindowTitle("Players' screen (F11: full screen)")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setLayout(column(self.board))
        self.addActions([host.quit_action, *host.undo_actions, *host.play_actions])
        self.resize(800, 450)
        cast(QGuiApplication, QGuiApplication.instance()).screenRemoved.connect(self._screen_removed)
        host.measuring_changed.connect(self._follow)
        host.controller.updated.connect(self._follow)

    def present(self) -> None:
        self.refresh()
        other = next((screen for screen in QGuiApplication.screens() if screen is not self.host.screen()), None)
        if other and not self.isVisible():
            self.setScreen(other)
            self.setGeometry(other.geometry())
            self.showFullScreen()
            # Some desktops give a new window the keyboard whatever it asks.
            QTimer.singleShot(200, self.host, self.host.activateWindow)
        else:
            self.show()
            self.raise_()
        # On one screen the referee's window would hide it. The game's keys work in both.
        (self.host if other else self).activateWindow()

    def _follow(self) -> None:
        if self.isVisible():
            self.refresh()

    def refresh(self) -> None:
        controller = self.host.controller
        self.board.put(players_view(controller.tables.book, controller.journal, self.host.measuring()))

    def _screen_removed(self) -> None:
        # Qt has yet to move windows off the screen that went.
        QTimer.singleShot(100, self, self.come_back)

    def come_back(self) -> None:
        """As a small window on the referee's screen, unless it still has a screen to itself."""
        home = self.host.screen()
        under = QGuiApplication.screenAt(self.geometry().center())
        if not self.isVisible() or (under is not None and under is not home):
            return
        room = home.availableGeometry()
        self.showNormal()
        self.resize(room.width() // 2, room.height() // 2)
        self.move(room.center() - self.rect().center())
        self.raise_()

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QEvent) -> None:
        self._toggle_full_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11:
            self._toggle_full_screen()
        elif event.key() == Qt.Key.Key_Escape:
            self.close()
            self.host.activateWindow()
