"""The newest lines of the log, and the field for a note."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from sedan_assistant.ui.board.controls import EntryField, OfferButton, place
from sedan_assistant.ui.theme import px
from sedan_assistant.ui.widgets import Button
from sedan_assistant.views.offers import Input, Offer, Open, TextEntry, Typed, Window
from sedan_assistant.views.screen import LOG_LINES

LINE = 26


class LogBar(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.offers: tuple[Offer, ...] = ()
        self.note = EntryField(self, TextEntry("Note for the report", "", Typed(Input.NOTE), None))
        self.note.setPlaceholderText("A note for the report, which the players can read. Enter adds it.")
        self.note.left.connect(self.arrange)
        self.add_note, self.whole = Button("Add a note", self.start_note, role="flat"), OfferButton(self, "flat")
        self.whole.show_offer(Offer("Log", Open(Window.LOG), name="Whole log", key="F4"))
        self.add_note.setParent(self)
        self.add_note.setFocusPolicy(self.whole.focusPolicy())
        self.add_note.stackUnder(self.whole)
        self.lines = [OfferButton(self, "line") for _ in range(LOG_LINES)]

    def show_lines(self, offers: tuple[Offer, ...]) -> None:
        if offers != self.offers:
            self.offers = offers
            self.arrange(self.note.hasFocus())

    def start_note(self) -> None:
        self.arrange(noting=True)
        self.note.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange(self.note.hasFocus())

    def arrange(self, noting: bool = False) -> None:
        right, high = self.width(), min(self.height(), px(44))
        for button in (self.whole, self.add_note):
            right -= button.sizeHint().width() + px(8)
            place(button, QRect(right, 0, button.sizeHint().width() + px(8), high))
        place(self.note, QRect(0, 0, right - px(4), high) if noting else None)
        count = max(1, min(LOG_LINES, self.height() // px(LINE)))
        for index, line in enumerate(self.lines):
            if shown := index < min(count, len(self.offers)) and not noting:
                line.show_offer(self.offers[index])
            place(line, QRect(0, index * self.height() // count, right, self.height() // count) if shown else None)
