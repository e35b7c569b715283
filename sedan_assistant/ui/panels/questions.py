"""The questions that a prompt can put: a face, a card, or a master-rule value."""

import re

from PySide6.QtWidgets import QWidget

from sedan_assistant.refusal import shorten
from sedan_assistant.rules.cards import DeckName
from sedan_assistant.rules.chance import NeedCard, NeedFace, NeedValues
from sedan_assistant.rules.decks import next_pile
from sedan_assistant.rules.running import Attempt
from sedan_assistant.session.commands import Give, GiveValues
from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.widgets.buttons import Button, Buttons
from sedan_assistant.ui.widgets.fields import Field, release_keys
from sedan_assistant.ui.widgets.layout import column, holding, row
from sedan_assistant.ui.widgets.text import Text

_MOST_FACE_BUTTONS = 20


class Question(QWidget):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self.controller = controller
        self.attempt: Attempt | None = None
        self.ask = Text(role="strong", limit=160)

    def give(self, value: str) -> None:
        if self.attempt:
            self.controller.send(Give(self.attempt.command.slot, (value,)))

    def type_digit(self, digit: str) -> None:
        raise NotImplementedError


class FaceQuestion(Question):
    def __init__(self, controller: BattleController) -> None:
        super().__init__(controller)
        self.faces, self.so_far = Buttons(role="face", rolls=True), Text(role="muted")
        self.faces.picked.connect(self.give)
        self.typed = Field("Faces from the table", "or type one or more faces, then Enter", letters="")
        self.typed.entered.connect(self._entered)
        self.setLayout(column(self.ask, self.faces, self.typed, self.so_far, None))

    def put(self, attempt: Attempt, need: NeedFace) -> None:
        if self.attempt is None or self.attempt.command != attempt.command:
            self.typed.clear()
        self.attempt = attempt
        which = f"die {need.index + 1} of {need.count}, a d{need.sides}" if need.count > 1 else f"the d{need.sides}"
        # Two lines always, so that the faces stay under the pointer from one die to the next.
        self.ask.put(f"{shorten(need.purpose, 48)}\nWhat does {which} show?")
        faces = range(1, need.sides + 1) if need.sides <= _MOST_FACE_BUTTONS else ()
        self.faces.set_items({str(face): str(face) for face in faces})
        given = [answer.value for answer in attempt.answers if answer.value.isdigit()]
        self.so_far.put(f"So far: {', '.join(given[-40:])}" if given else "")

    def type_digit(self, digit: str) -> None:
        self.typed.setFocus()
        self.typed.insert(digit)

    def _entered(self) -> None:
        faces = [face for face in re.split(r"[\s,;+]+", self.typed.text()) if face]
        if not faces or self.attempt is None:
            return
        if self.controller.send(Give(self.attempt.command.slot, tuple(faces))):
            self.typed.clear()
        else:
            self.typed.setFocus()
            self.typed.selectAll()


class CardQuestion(Question):
    def __init__(self, controller: BattleController) -> None:
        super().__init__(controller)
        self.cards = Buttons(rolls=True)
        self.typed = Field("Number of the card", letters="")
        self.typed.textChanged.connect(self._typed)
        self.typed.entered.connect(self._take_typed)
        self.cards.picked.connect(self.give)
        self.setLayout(column(self.ask, self.typed, self.cards, None))

    def put(self, attempt: Attempt, need: NeedCard) -> None:
        self.attempt, state = attempt, self.controller.state
        deck, pile = state.decks[need.deck], next_pile(state, need.deck)
        self.ask.put("Which card was drawn? Click it, or type its number.")
        # A printed card with no copies is still offered where the table could hold one.
        cards = [
            card for card in deck.cards if deck.copies(card.key) or (need.deck, card.key) != (DeckName.FRENCH, "air")
        ]
        self.cards.set_items(
            {
                card.key: f"{number}.  {shorten(card.title, 34)}  ({pile.count(card.key) or 'none'} left)"
                for number, card in enumerate(cards, 1)
            },
            60,
        )
        self.typed.setVisible(len(cards) > 9)

    def type_digit(self, digit: str) -> None:
        if self.typed.isVisible():
            self.typed.setFocus()
        self.typed.insert(digit)

    def _typed(self, text: str) -> None:
        """A number is taken as soon as no longer one can follow."""
        if text and not (text.isdecimal() and 0 < int(text[:5]) * 10 <= len(self.cards.items)):
            self._take_typed()

    def _take_typed(self) -> None:
        text, keys = self.typed.text(), list(self.cards.items)
        self.typed.clear()
        release_keys(self)
        if text.isdecimal() and 1 <= int(text[:5]) <= len(keys):
            self.give(keys[int(text) - 1])
        elif text:
            self.controller.refused.emit(f"The cards are numbered 1 to {len(keys)}.")


class ValuesQuestion(Question):
    """Our copy of the rules lacks these, so nothing is suggested."""

    def __init__(self, controller: BattleController) -> None:
        super().__init__(controller)
        self.ask.put("This is in the master rules, which the app lacks. Give it once, and it is remembered.")
        self.fields: dict[str, Field] = {}
        self._rows: dict[str, QWidget] = {}
        self._keys: tuple[str, ...] = ()
        self._list = column(gap=12)
        self.keep = Button("Remember and roll", self._keep, tone="go", rolls=True)
        self.setLayout(column(self.ask, self._list, self.keep, None, gap=12))

    def put(self, attempt: Attempt, need: NeedValues) -> None:
        self.attempt, self._keys = attempt, need.keys
        for key in need.keys:
            if key not in self.fields:
                self._add_row(key)
        for key, shown in self._rows.items():
            shown.setVisible(key in need.keys)

    def _add_row(self, key: str) -> None:
        label = self.controller.tables.book.values[key].label
        field = self.fields[key] = Field(label, "pick a die, or type a roll", letters="d")
        field.entered.connect(self._entered)
        dice = Buttons({f"d{sides}": f"d{sides}" for sides in self.controller.tables.book.quick_dice})
        dice.picked.connect(field.setText)
        self._rows[key] = holding(column(row(Text(label, wrap=False), (field, 1)), dice, gap=6))
        self._list.addWidget(self._rows[key])

    def first_empty(self) -> Field | None:
        return next((self.fields[key] for key in self._keys if not self.fields[key].text().strip()), None)

    def type_digit(self, digit: str) -> None:
        if field := self.first_empty():
            field.setFocus()
            field.insert(digit)

    def _entered(self) -> None:
        if field := self.first_empty():
            field.setFocus()
        else:
            self._keep()

    def _keep(self) -> None:
        if field := self.first_empty():
            self.controller.refused.emit(f"Give the {field.accessibleName()} first.")
        elif self.attempt:
            texts = {key: self.fields[key].text() for key in self._keys}
            self.controller.send(GiveValues(self.attempt.command.slot, texts))
