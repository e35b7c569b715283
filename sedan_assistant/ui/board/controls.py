"""Offers as buttons, rows of them, menus and fields."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from math import inf
from typing import cast

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QHideEvent, QKeyEvent, QMouseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from sedan_assistant.refusal import shorten
from sedan_assistant.session.base import REPEAT_SECONDS
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.theme import TEXT, px
from sedan_assistant.ui.widgets import Button, Field, add, caption, release_keys, tooltip
from sedan_assistant.ui.widgets.icons import Icon
from sedan_assistant.views.offers import Key, Menu, Offer, Several, Sign, Step, TextEntry

# With Shift, these keys do what a right click does. Many laptops have no Menu key.
_MENU_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F10)
NO_OFFER = Offer("", None)


def host_of(widget: QWidget) -> BattleHost:
    return cast(BattleHost, widget.window())


def hide(widget: QWidget) -> None:
    """Hides a widget and releases its focus, or Qt would focus the next control, which would eat the game's keys."""
    if not widget.isHidden():
        if (focused := widget.window().focusWidget()) and (focused is widget or widget.isAncestorOf(focused)):
            release_keys(widget)
        widget.hide()


def place(widget: QWidget, where: QRect | None) -> None:
    if where is None:
        hide(widget)
    else:
        widget.setGeometry(where)
        if widget.isHidden():
            widget.show()


def cells(area: QRect, count: int, columns: int, gap: int) -> list[QRect]:
    rows = -(-count // columns)
    width, height = (area.width() + gap) / columns, (area.height() + gap) / max(rows, 1)
    lefts = [area.left() + round(x * width) for x in range(columns + 1)]
    tops = [area.top() + round(y * height) for y in range(rows + 1)]
    corners = (divmod(index, columns) for index in range(count))
    return [QRect(lefts[x], tops[y], lefts[x + 1] - lefts[x] - gap, tops[y + 1] - tops[y] - gap) for y, x in corners]


class Arranged(QWidget):
    """A widget with no layout. It places its own parts, and does so again whenever its size changes."""

    def arrange(self) -> None:
        raise NotImplementedError

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()


class OfferButton(Button):
    def __init__(self, parent: QWidget, role: str = "", size: float = TEXT, rolls: bool = False) -> None:
        """A button that `rolls` can appear under the finger, so it ignores a tap in its first moment."""
        super().__init__("", role=role, rolls=rolls)
        self.offer, self.type_size, self.appeared = NO_OFFER, size, -inf
        self.setParent(parent)
        # A tap leaves the keyboard with the game.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_offer(self, offer: Offer) -> None:
        if offer is self.offer or offer == self.offer:
            return
        before, self.offer = self.offer, offer
        self.words, self.sub, self.lit = offer.label[:300], offer.sub, offer.lit
        self.sign = Icon[offer.sign.name] if offer.sign else None
        self.setProperty("tone", offer.tone)
        self.setAccessibleName(offer.spoken)
        if offer.key != before.key:
            self.setToolTip(tooltip(f"Key: {offer.key}" if offer.key else ""))
            self.setAccessibleDescription(f"Key: {offer.key}" if offer.key else "")
        if offer.does is None and self.hasFocus():
            release_keys(self)
        self.setEnabled(offer.does is not None)
        if offer.chosen != before.chosen:
            # Qt lets no member of an exclusive set be switched off.
            exclusive = self.autoExclusive()
            self.setAutoExclusive(False)
            self.setCheckable(offer.chosen is not None)
            self.setChecked(bool(offer.chosen))
            self.setAutoExclusive(exclusive)
        self.update()

    def act(self) -> None:
        self.take(self.offer.does)

    def take(self, step: Step | None) -> None:
        if step is not None:
            host_of(self).take(step, self)

    def nextCheckState(self) -> None:
        """Does nothing, since the game, not the tap, decides whether the button is checked."""

    def showEvent(self, event: QShowEvent) -> None:
        if self.rolls and not event.spontaneous():
            self.appeared = host_of(self).app.clock()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if abs(host_of(self).app.clock() - self.appeared) >= REPEAT_SECONDS:
            release_keys(self)
            super().mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.take(self.offer.other)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier and event.key() in _MENU_KEYS:
            self.take(self.offer.other)
        else:
            super().keyPressEvent(event)


class OfferMenu(QMenu):
    """A menu of offers. A tap on a board button closes the menu and still reaches the button."""

    def __init__(self, take: Callable[[Step, QWidget], object], menu: Menu, opener: QWidget) -> None:
        super().__init__(opener.window())
        self._opener = opener
        self.setAccessibleName(menu.name)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        for offer in menu.offers:
            if offer is None:
                self.addSeparator()
            elif offer.does is not None:
                action = add(self, caption(f"{offer.label} {offer.sub}".strip(), 80), partial(take, offer.does, opener))
                action.setCheckable(offer.chosen is not None)
                action.setChecked(bool(offer.chosen))
            elif offer.label == shorten(menu.name):
                # The menu's own name is its heading.
                self.addAction(caption(offer.label, 80)).setEnabled(False)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        under = QApplication.widgetAt(event.globalPosition().toPoint())
        super().mousePressEvent(event)
        if not self.isVisible() and isinstance(under, OfferButton) and under is not self._opener:
            where = under.mapFromGlobal(event.globalPosition())
            for kind in (QMouseEvent.Type.MouseButtonPress, QMouseEvent.Type.MouseButtonRelease):
                tap = QMouseEvent(
                    kind, where, event.globalPosition(), event.button(), event.buttons(), event.modifiers()
                )
                QApplication.sendEvent(under, tap)


class OfferRow(Arranged):
    """A button for each offer, in one line or in a grid. Those that find no room go into a menu at the end."""

    def __init__(
        self, parent: QWidget, name: str, role: str = "", size: float = TEXT, kind: type[OfferButton] = OfferButton
    ) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self._make, self._size = partial(kind, self, role), size
        self.offers: Sequence[Offer] = ()
        self.buttons: list[OfferButton] = []
        self.rolls = self.exclusive = False
        # Whether the buttons share out all the width, and for a grid its columns.
        self.fills, self.columns, self.gap = False, 0, 4

    def show_offers(self, offers: Sequence[Offer]) -> None:
        if offers == self.offers:
            return
        moved = [each.label for each in offers] != [each.label for each in self.offers]
        self.offers = offers
        self.arrange()
        if moved and self.rolls and not self.columns and any(button.underMouse() for button in self.buttons):
            for button in self.buttons:
                button.appeared = host_of(self).app.clock()

    def _button(self, index: int, offer: Offer) -> OfferButton:
        if index == len(self.buttons):
            self.buttons.append(self._make())
        button = self.buttons[index]
        button.rolls, button.type_size = self.rolls, self._size
        button.setAutoExclusive(self.exclusive)
        button.show_offer(offer)
        return button

    def use_type(self, size: float) -> None:
        if size != self._size:
            self._size = size
            self.arrange()

    def natural_width(self) -> int:
        widths = [self._button(index, offer).sizeHint().width() for index, offer in enumerate(self.offers)]
        return sum(widths) + px(self.gap) * (len(widths) - 1) if widths else 0

    def _with_menu(self, kept: int) -> list[OfferButton]:
        offers = list(self.offers)
        if rest := offers[kept:]:
            on = [offer.label for offer in rest if offer.chosen]
            label = on[0] if len(on) == 1 else f"{len(on)} on" if on else f"{len(rest)} more"
            offers[kept:] = [
                Offer(label, Menu(self.accessibleName(), tuple(rest)), chosen=bool(on) or None, sign=Sign.MORE)
            ]
        return [self._button(index, offer) for index, offer in enumerate(offers)]

    def arrange(self) -> None:
        gap, count = px(self.gap), len(self.offers)
        if self.columns:
            most = self.columns * max(1, (self.height() + gap) // (px(28) + gap))
            buttons = self._with_menu(count if count <= most else most - 1)
            places = cells(self.rect(), len(buttons), self.columns, gap)
        else:
            for kept in range(min(count, 12), -1, -1):
                buttons = self._with_menu(kept)
                if kept <= 1 or sum(b.words_width() + px(8) + gap for b in buttons) - gap <= self.width():
                    break
            places = self._in_line(buttons, gap)
        for button, where in zip(buttons, places, strict=True):
            fresh = button.isHidden() and self.isVisible()
            place(button, where)
            if fresh:
                # Taps are ignored only when the whole row appears, not when one button does.
                button.appeared = -inf
        for spare in self.buttons[len(buttons) :]:
            hide(spare)

    def _in_line(self, buttons: list[OfferButton], gap: int) -> list[QRect]:
        """Sizes one line of buttons: equally if they fill the row and no word is cut, and otherwise by their text."""
        widths = [button.sizeHint().width() for button in buttons]
        spare = self.width() - gap * (len(widths) - 1) - sum(widths)
        if self.fills and widths and max(widths) * len(widths) <= sum(widths) + spare:
            return cells(self.rect(), len(widths), len(widths), gap)
        places, left = [], 0
        for width in widths:
            wide = width + (spare // len(widths) if self.fills or spare < 0 else 0)
            places.append(QRect(left, 0, wide, self.height()))
            left += wide + gap
        return places


class EntryField(Field):
    def __init__(self, parent: QWidget, entry: TextEntry) -> None:
        super().__init__(entry.name, letters=entry.letters)
        self.entry = entry
        self.setParent(parent)
        self.setProperty("role", "board")
        self.textChanged.connect(self._changed)
        self.entered.connect(self._hand_in)

    def show_entry(self, entry: TextEntry) -> None:
        before, self.entry = self.entry, entry
        self.setPlaceholderText(entry.hint)
        if entry.text is not None and entry.text != self.text():
            self.setText(entry.text)
        elif (entry.does, entry.question) != (before.does, before.question):
            self.clear()

    def hideEvent(self, event: QHideEvent) -> None:
        if self.entry.question and not event.spontaneous():
            self.clear()
        super().hideEvent(event)

    def _changed(self, text: str) -> None:
        if text in self.entry.complete or (self.entry.complete and len(text) > 1):
            release_keys(self)
            self._hand_in()
        elif self.entry.gives_way and re.fullmatch("[0-9]+[.,]", text):
            self.clear()
            release_keys(self)
            host_of(self).take(Several(tuple(map(Key, text))))
        elif self.entry.text not in (None, text):
            host_of(self).take(self.entry.given(text, live=True), self)

    def _hand_in(self) -> None:
        entry = self.entry
        if not host_of(self).take(entry.given(self.text()), self):
            self.setFocus()
            self.selectAll()
        elif entry.text is None:
            self.clear()
