"""Draws a view's panels in a dialog. Their offers and fields go to the dialog's `take`."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QFrame, QLayout, QWidget

from sedan_assistant.ui.board.controls import OfferButton, host_of
from sedan_assistant.ui.theme import colours, ink, px
from sedan_assistant.ui.widgets import Button, Field, Flow, Text, column, holding, row
from sedan_assistant.ui.widgets.painting import paint_art
from sedan_assistant.ui.widgets.picture import Picture
from sedan_assistant.views.blocks import Listed, Panel, Row, Say
from sedan_assistant.views.offers import Input, Offer, TextEntry, Typed

# These fields edit a stored value, which is saved when the field is left. Other fields wait for Enter or Add.
_EDITED_IN_PLACE = (Input.WHERE, Input.NOTE_TEXT, Input.IN_BATTLE)


class Silhouette(Picture):
    def __init__(self, art: str = "", side: str = "", width: int = 84, name: str = "") -> None:
        super().__init__(width, width // 2)
        self.art, self.side = art, side
        self.setAccessibleName(name)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if self.art:
            paint_art(painter, area, self.art, ink(self.side), colours().panel)


class Panels(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._panels: Sequence[Panel] = ()
        self._wanted: Sequence[Panel] = ()
        self._fields: dict[Field, TextEntry] = {}
        # Text that was typed and not handed in, by its field's step. It is restored when the field is shown again.
        self._drafts: dict[Typed, str] = {}
        self._page, self._body = QFrame(), column()
        self._body.addWidget(self._page)
        self.setLayout(self._body)

    def put(self, panels: Sequence[Panel]) -> None:
        """Shows the panels. Half-typed text and the focus survive a change from elsewhere."""
        self._wanted = panels
        if QApplication.mouseButtons() and any(
            each.isDown() or each.underMouse() for each in self.findChildren(OfferButton)
        ):
            # A button press took the focus from a field. Redrawing now would remove the button before its release.
            QTimer.singleShot(30, self, lambda: self.put(self._wanted))
            return
        if panels == self._panels:
            return
        self._drafts = self._typed()
        focused = self._page.focusWidget()
        name = focused.accessibleName() if focused and focused.hasFocus() else None
        self._panels, self._fields, old = panels, {}, self._page
        self._page = holding(column(*map(self._panel, panels), None, gap=18))
        self._body.replaceWidget(old, self._page)
        old.hide()
        old.deleteLater()
        self._page.show()
        for field, entry in self._fields.items():
            if draft := self._drafts.get(entry.does):
                field.setText(draft)
                field.setModified(True)
        for control in (each for each in self._page.findChildren(QWidget) if each.accessibleName() == name):
            control.setFocus()

    def _typed(self) -> dict[Typed, str]:
        return self._drafts | {entry.does: field.text() * field.isModified() for field, entry in self._fields.items()}

    def unsent(self) -> str:
        """Returns the text that waits for an Add button, on any page. A note is added by `keep_note`."""
        needs_no_tap = (*_EDITED_IN_PLACE, Input.NOTE, Input.PRIVATE_DICE)
        return "".join(text for step, text in self._typed().items() if step.field not in needs_no_tap)

    def keep_note(self) -> None:
        """Hands in a new note that is being typed, since its page is about to go."""
        for field in [field for field, entry in self._fields.items() if entry.does.field == Input.NOTE]:
            self._hand_in(field)

    def start_typing(self) -> None:
        for field in list(self._fields)[:1]:
            field.setFocus()

    def _panel(self, panel: Panel) -> QLayout:
        return column(*([Text(panel.title, "strong")] if panel.title else []), *map(self._part, panel.parts), gap=6)

    def _part(self, part: Say | Row | Listed) -> QWidget:
        if isinstance(part, Say):
            return Text(part.text, part.role, tone=part.tone, limit=20_000)
        if isinstance(part, Row):
            return self._row(part)
        words = column(Text(part.name, "bold", tone=part.side), Text(part.note, "small"), gap=0)
        picture = Silhouette(part.art, part.side, name=f"Picture of {part.name}") if part.art else None
        top = row(*filter(None, [picture]), (words, 1), *self._buttons(part.beside))
        below = [self._row(part.row)] if part.row else []
        return holding(column(top, *below, margin=8, gap=4), "box") if below or part.beside else holding(top)

    def _buttons(self, offers: Sequence[Offer], by_tab_only: bool = False) -> list[OfferButton]:
        buttons = [OfferButton(self, "pill" if offer.chosen is not None else "") for offer in offers]
        for button, offer in zip(buttons, offers, strict=True):
            button.show_offer(offer)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus if by_tab_only else Qt.FocusPolicy.StrongFocus)
        return buttons

    def _row(self, part: Row) -> QWidget:
        buttons = self._buttons(part.offers, by_tab_only=bool(part.entry))
        leads = [Text(part.lead, limit=120)] if part.lead else []
        for lead in leads:
            lead.setMinimumWidth(px(150))
        if not part.entry:
            return holding(row((leads[0], 2), (Flow(*buttons, gap=6), 3)) if leads else Flow(*buttons, gap=6))
        field = Field(part.entry.name, part.entry.hint)
        field.setMinimumWidth(px(120))
        field.setText(part.entry.value)
        field.setCursorPosition(0)
        self._fields[field] = part.entry
        enter: list[Button] = []
        field.entered.connect(partial(self._hand_in, field))
        if part.entry.does.field in _EDITED_IN_PLACE:
            field.left.connect(partial(self._hand_in, field))
        elif part.entry.does.field != Input.PRIVATE_DICE:
            enter = [Button("Add", partial(self._hand_in, field), tone="go", name=f"Add: {part.entry.name}")]
        return holding(row(*leads, (field, 1), *enter, *buttons, gap=6))

    def _hand_in(self, field: Field) -> None:
        if (entry := self._fields.get(field)) and field.isModified():
            text = field.text()
            field.setText(entry.value)
            if not host_of(self).take(entry.given(text), self):
                field.setText(text)
                field.setModified(True)
