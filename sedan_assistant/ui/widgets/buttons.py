"""The app's one button. It paints itself, so that it can have a second line, a sign and a tone."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QPushButton

from sedan_assistant.refusal import shorten
from sedan_assistant.ui.theme import SMALL, TEXT, colours, ink, px
from sedan_assistant.ui.widgets.click_guard import guard_of
from sedan_assistant.ui.widgets.icons import Icon, paint_icon
from sedan_assistant.ui.widgets.painting import LEFT, MIDDLE, letter, paint_box, width_of
from sedan_assistant.ui.widgets.text import caption, tooltip

_ARROWS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
# Translucent overlays that darken or lighten any fill.
_PRESSED, _ON_FILL = "#30808080", "#24ffffff"
_SIGN = 20
_AFTER = (Icon.MORE, Icon.NEXT, Icon.SWITCH)


def _pointing() -> bool:
    return bool((application := QApplication.instance()) and application.property("pointing"))


class Button(QPushButton):
    """Its role is empty for a filled button, or `toggle`, `flat`, `line`, `pill`, `chip`, `tab`, `on fill` or `on fill, flat`."""

    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        *,
        tone: str = "",
        role: str = "",
        name: str = "",
        rolls: bool = False,
    ) -> None:
        """`rolls` marks a button that draws, rolls, or gives a face or a card."""
        super().__init__()
        self.rolls, self._name, self._on_click, self.role = rolls, name, on_click, role
        # The name of the set of choices that it is in.
        self.among = ""
        self.words, self.sub, self.type_size = "", "", float(TEXT)
        self.sign: Icon | None = None
        # Highlights the button that the game calls for next.
        self.lit = False
        # Whether the last painting cut nothing short.
        self.whole = True
        self.setAutoDefault(False)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setProperty("tone", tone)
        self.put(text)
        self.clicked.connect(self.act)

    def act(self) -> None:
        if self._on_click:
            self._on_click()

    def put(self, text: str, limit: int = 64) -> None:
        if (shown := caption(text, limit)) != self.text():
            self.words = shorten(text, limit)
            self.setText(shown)
            self.setAccessibleName(self._name or text[:200])
            self.setToolTip(tooltip(text if len(text) > limit else self._name))
            # With no description, Qt gives readers the tooltip and its markup. They skip one that repeats the name.
            self.setAccessibleDescription(self.among or self.accessibleName())

    @property
    def _bold(self) -> bool:
        return self.role not in ("toggle", "line", "plain line", "pill", "chip", "tab") or (
            self.role != "toggle" and self.isChecked()
        )

    def _margin(self) -> int:
        return px(12 if self.role in ("", "toggle", "pill") else 7)

    def words_width(self) -> int:
        """Returns the label's width. A choice is measured in bold, so that choosing it does not move its neighbours."""
        words = max(width_of(self.words, self.type_size, self._bold or self.isCheckable()), width_of(self.sub, SMALL))
        return words + (px(_SIGN + 6 if self.role == "toggle" else _SIGN) if self.sign or self.role == "toggle" else 0)

    def sizeHint(self) -> QSize:
        return QSize(max(px(44), self.words_width() + 2 * self._margin()), px(52 if self.sub else 42) + 2)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            area = QRectF(self.rect())
            self.whole = self.draw(painter, QRectF(area))
            if self.isDown() or (self.underMouse() and self.isEnabled() and self.role != "tile"):
                paint_box(painter, area, _PRESSED if self.isDown() else "#16808080", radius=self._radius())
            if self.hasFocus() and not _pointing():
                paint_box(painter, area, "", colours().focus, 3, self._radius())
                paint_box(painter, area.adjusted(3, 3, -3, -3), "", colours().field, 1, self._radius() - 2)

    def _radius(self) -> float:
        return self.height() / px(100) * 50 if self.role == "pill" else 8

    def draw(self, painter: QPainter, area: QRectF) -> bool:
        """Paints the button, and returns whether its text fitted uncut."""
        colour = self._draw_ground(painter, area)
        spare = max(px(2), (area.width() - self.words_width()) / 2)
        left = min(spare, self._margin()) if self.role in ("toggle", "line") else spare
        area.adjust(left, 0, -min(spare, area.width() - left - self.words_width()) if spare > px(2) else -spare, 0)
        if sign := (Icon.TICKED if self.isChecked() else Icon.BOX) if self.role == "toggle" else self.sign:
            after, room = sign in _AFTER and bool(self.words), px(_SIGN + 6 if self.role == "toggle" else _SIGN)
            x = area.right() - px(7) if after else area.left() + px(9) if self.words else area.center().x()
            paint_icon(painter, sign, QPointF(x, area.center().y()), px(6 if after else 8), colour)
            area.adjust(0 if after else room, 0, -room if after else 0, 0)
        flags, whole = LEFT if self.role in ("toggle", "line") else MIDDLE, True
        if self.sub and area.height() >= px(36):
            middle = area.center().y() + px(2)
            whole = letter(painter, QRectF(area.left(), middle, area.width(), px(17)), self.sub, colour, SMALL, flags)
            area = QRectF(area.left(), middle - px(22), area.width(), px(22))
        return letter(painter, area, self.words, colour, self.type_size, flags, bold=self._bold) and whole

    def _draw_ground(self, painter: QPainter, area: QRectF) -> str:
        """Paints the background, and returns the colour for the text."""
        theme, tone = colours(), str(self.property("tone"))
        if self.role == "tab":
            if self.isChecked():
                line = QRectF(area.left() + px(7), area.bottom() - px(4), area.width() - px(14), px(3))
                paint_box(painter, line, theme.text["go"], radius=0)
            return ink(tone or ("" if self.isChecked() else "muted"))
        fill, colour = theme.soft, theme.ink
        if self.lit:
            fill = theme.warning
        elif not self.isEnabled():
            paint_box(painter, area, "", theme.line, radius=self._radius(), dashed=True)
            return theme.muted
        elif self.isChecked() and self.role != "toggle":
            fill, colour = theme.chosen, theme.on_chosen
        elif self.role in ("flat", "line", "plain line") or (self.role == "pill" and not self.isCheckable()):
            return ink(tone)
        elif self.role == "chip":
            colour = ink(tone)
            area = area.adjusted(px(2), 1, -px(2), -1)
        elif self.role == "on fill, flat":
            return theme.on_fill
        elif self.role == "on fill":
            fill, colour = _ON_FILL, theme.on_fill
        elif tone:
            fill, colour = theme.fill[tone], theme.on_fill
        paint_box(
            painter, area, fill, theme.focus if self.lit else theme.edge, px(3) if self.lit else 1, self._radius()
        )
        return colour

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self.mapToGlobal(event.position().toPoint())
        if guard := guard_of(self):
            if self.rolls and guard.blocks(self, place):
                return
            if self.focusPolicy() != Qt.FocusPolicy.TabFocus:
                guard.clicked(self, place)
        super().mousePressEvent(event)

    def _choices(self) -> list[QAbstractButton]:
        holder = self.parentWidget()
        return holder.findChildren(QAbstractButton) if holder and self.autoExclusive() else []

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step, choices = _ARROWS.get(event.key()), [c for c in self._choices() if c.isVisible() and c.isEnabled()]
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():
                self.click()
        elif step and self in choices:
            # An arrow moves the keyboard only. Qt would also check the next choice, with no click to tell the game.
            choices[(choices.index(self) + step) % len(choices)].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        # Qt leaves Tab only the choice that last had the keyboard, which may be gone by the next time.
        for each in self._choices():
            each.setFocusPolicy(Qt.FocusPolicy(each.focusPolicy() | Qt.FocusPolicy.TabFocus))


class Toggle(Button):
    def __init__(self, text: str, on_change: Callable[[], object] | None = None, on: bool = False) -> None:
        super().__init__(text, on_change, role="toggle", name=text)
        self.setCheckable(True)
        self.setChecked(on)
