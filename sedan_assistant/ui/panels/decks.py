"""The three decks, and the optional Sequence Deck."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from sedan_assistant.reports.odds_text import pile_bars
from sedan_assistant.reports.situation import card_face
from sedan_assistant.rules.cards import DeckName
from sedan_assistant.rules.decks import Draw, reshuffles_first, sequence_is_dealt
from sedan_assistant.rules.outcomes import CardDrawn
from sedan_assistant.rules.state import State
from sedan_assistant.rules.support import strikes_to_cancel
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.session.update import Update
from sedan_assistant.ui import lazy
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets.bars import Bars
from sedan_assistant.ui.widgets.buttons import Button
from sedan_assistant.ui.widgets.card_view import CardView
from sedan_assistant.ui.widgets.layout import column, row
from sedan_assistant.ui.widgets.text import Text

DRAW_KEYS = {DeckName.GERMAN: "G", DeckName.FRENCH: "F", DeckName.EVENT: "E"}
_LINES = 3


class DeckColumn(QWidget):
    def __init__(self, host: BattleHost, name: DeckName) -> None:
        super().__init__()
        controller = host.controller
        self._controller, self._name = controller, name
        self._seen: object = None
        self.card, self.left, self.bars = CardView(), Text(role="muted"), Bars(name, _LINES)
        self.left.setWordWrap(False)
        self.left.setAlignment(Qt.AlignmentFlag.AlignCenter)
        title, key = name.capitalize(), DRAW_KEYS[name]
        self.draw = Button(
            f"Draw ({key})", lambda: controller.send(Draw(name)), tone=name, name=f"Draw: {title} deck", rolls=True
        )
        self.piles = Button(
            "Piles", lambda: lazy.piles(host).open_at(name), name=f"{title} discards, reshuffle and redraw"
        )
        self.setLayout(column((self.card, 1), self.left, self.bars, row((self.draw, 1), self.piles, gap=6), gap=4))

    def refresh(self, update: Update[State]) -> None:
        controller, name, state = self._controller, self._name, self._controller.state
        shown, deck = state.shown.get(name), state.decks[name]
        seen = (shown, deck, state.turn, state.options, strikes_to_cancel(state), controller.settings.odds)
        if seen == self._seen:
            return
        self._seen = seen
        drawn = any(isinstance(new, CardDrawn) and new.deck == name for new in update.outcomes)
        self.card.put(card_face(controller.tables.book, state, name), drawn and controller.settings.animation)
        if deck.pile or not deck.discards:
            self.left.put(f"{len(deck.pile)} left, {len(deck.discards)} discarded")
        else:
            self.left.put("0 left: will reshuffle" if reshuffles_first(state, name) else "0 left: reshuffle in Piles")
        self.bars.put(pile_bars(state, name, controller.settings.odds, _LINES))


class DecksPanel(QFrame):
    def __init__(self, host: BattleHost) -> None:
        super().__init__()
        controller = host.controller
        self.setProperty("role", "panel")
        self._controller = controller
        self.columns = {name: DeckColumn(host, name) for name in DRAW_KEYS}
        self.invitation = Button("", lambda: lazy.standard_count(host).present(), role="link")
        self.invitation.put("Events: the supplement's cards only. How many standard cards have you?", 90)
        layout = column((row(*((each, 1) for each in self.columns.values()), gap=18), 1), self.invitation, gap=0)
        self.setLayout(layout)

    def refresh(self, update: Update[State]) -> None:
        for each in self.columns.values():
            each.refresh(update)
        events = self._controller.state.decks[DeckName.EVENT]
        has_standard = events.copies("standard") or any(card.is_own for card in events.cards)
        self.invitation.setVisible(not has_standard)
        self.setContentsMargins(11, 11, 11, 11 if has_standard else 1)


class SequenceBar(QFrame):
    def __init__(self, host: BattleHost) -> None:
        super().__init__()
        controller = host.controller
        self.setProperty("role", "panel")
        self._controller = controller
        self.count, self.card = Text(role="heading", wrap=False), Text(role="title", limit=60)
        self.deal = Button("Deal (S)", lambda: controller.send(Draw(DeckName.SEQUENCE)), tone="sequence", rolls=True)
        self.finish = Button("Resolved: next turn (N)", lambda: controller.send(NextTurn()), tone="go", rolls=True)
        piles = Button(
            "Piles", lambda: lazy.piles(host).open_at(DeckName.SEQUENCE), name="Sequence discards and redraw"
        )
        layout = row(self.count, (self.card, 1), self.deal, self.finish, piles)
        layout.setContentsMargins(12, 3, 4, 3)
        self.setLayout(layout)

    def refresh(self, update: Update[State]) -> None:
        state = self._controller.state
        self.setVisible(state.options["sequence"] == "on")
        deck, shown = state.decks[DeckName.SEQUENCE], state.shown.get(DeckName.SEQUENCE)
        self.count.put(f"Sequence {len(deck.discards)} of {len(deck.pile + deck.discards)}")
        self.card.put(shown.card.title if shown and deck.discards else "Shuffled")
        self.deal.setVisible(not sequence_is_dealt(state))
        self.finish.setVisible(sequence_is_dealt(state))
