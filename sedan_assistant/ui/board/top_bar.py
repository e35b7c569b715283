"""The turn, the Sequence Deck, undo and the next turn."""

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from sedan_assistant.ui.board.controls import Arranged, OfferButton, OfferRow, place
from sedan_assistant.ui.theme import HUGE, TITLE, px
from sedan_assistant.ui.widgets import Text, restyle
from sedan_assistant.ui.widgets.painting import width_of
from sedan_assistant.views.offers import Offer
from sedan_assistant.views.screen import TopView


class TopBar(Arranged):
    def __init__(self, parent: QWidget, view: TopView) -> None:
        super().__init__(parent)
        self.view, self._undo = view, tuple[Offer, ...]()
        self.turn, self.of, self.card = Text(role="turn", wrap=False), Text(role="muted", wrap=False), Text(limit=80)
        for text in (self.turn, self.of, self.card):
            text.setParent(self)
        self.count = OfferButton(self, "line")
        self.sequence = OfferRow(self, "Sequence Deck")
        self.undo, self.redo = OfferButton(self, "flat"), OfferButton(self, "flat")
        self.next_turn = OfferButton(self)

    def show_top(self, view: TopView, undo: tuple[Offer, ...]) -> None:
        before, self.view, self._undo = (self.view, self._undo), view, undo
        if view != before[0]:
            self.arrange()
        elif undo != before[1]:
            self._arrange_undo()

    def arrange(self) -> None:
        """Lays out the bar. Each button has a fixed place, so that none moves under the finger."""
        view, high, narrow = self.view, self.height(), self.width() < px(1100)
        self.turn.put(view.turn)
        self.of.put(view.of)
        restyle(self.turn, "role", "title" if narrow else "turn")
        left = px(4) + width_of(view.turn, TITLE if narrow else HUGE, serif=True) + px(8)
        place(self.turn, QRect(px(4), 0, left, high))
        place(
            self.of, QRect(left, px(3 if narrow else 8), width_of(view.of) + px(4), high - px(8)) if view.of else None
        )
        left += width_of(view.of) + px(10)
        self.next_turn.show_offer(view.next_turn)
        right = self.width() - self.next_turn.sizeHint().width() - px(0 if narrow else 12)
        place(self.next_turn, QRect(right, 0, self.width() - right, high))
        self._arrange_sequence(QRect(left, 0, self._arrange_undo() - left - px(4), high), narrow)

    def _arrange_undo(self) -> int:
        """Places Undo and Redo, and returns the left edge of their room."""
        right, high, narrow = self.next_turn.x(), self.height(), self.width() < px(1100)
        offers = {offer.key: offer for offer in self._undo}
        for button, key, wide in ((self.undo, "Ctrl+Z", 56 if narrow else 170), (self.redo, "Ctrl+Y", 56)):
            offer, right = offers.get(key), right - px(wide + 4)
            if offer:
                short = narrow or width_of(offer.label, bold=True) > px(wide - 6)
                button.show_offer(
                    Offer(offer.label.split()[0], offer.does, tone=offer.tone, name=offer.label, key=key)
                    if short
                    else offer
                )
            place(button, QRect(right, 0, px(wide), high) if offer else None)
        return right

    def _arrange_sequence(self, room: QRect, narrow: bool) -> None:
        if (view := self.view.sequence) is None:
            for widget in (self.count, self.card, self.sequence):
                place(widget, None)
            return
        self.count.show_offer(view.dealt)
        self.sequence.show_offers(view.offers)
        self.card.put(view.title)
        restyle(self.card, "tone", view.tone)
        count = self.count.sizeHint().width() if room.width() > px(420) else 0
        buttons = self.sequence.natural_width()
        words = QRect(room.left() + count + px(8), 0, room.width() - count - buttons - px(16), room.height())
        restyle(
            self.card,
            "role",
            "title" if width_of(view.title, TITLE, serif=True) <= words.width() and not narrow else "small bold",
        )
        # The card's title stands against its button.
        words.setLeft(max(words.left(), words.right() - width_of(view.title, TITLE, serif=True) - px(4)))
        place(self.count, QRect(words.left() - count - px(4), 0, count, room.height()) if count else None)
        place(self.card, words)
        place(self.sequence, QRect(room.right() + 1 - buttons, 0, buttons, room.height()) if buttons else None)
