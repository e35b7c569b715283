"""The three decks, and the optional Sequence Deck."""

from collections import Counter
from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from sedan_assistant.reports.situation import card_face
from sedan_assistant.rules import odds
from sedan_assistant.rules.decks import Draw, next_pile, reshuffles_first, sequence_is_dealt
from sedan_assistant.rules.state import State
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.ui.desk import BattleDesk
from sedan_assistant.ui.widgets.bars import Bar, Bars
from sedan_assistant.ui.widgets.buttons import Button
from sedan_assistant.ui.widgets.card_view import CardView
from sedan_assistant.ui.widgets.layout import column, row
from sedan_assistant.ui.widgets.text import Text

DRAW_KEYS = {"german": "G", "french": "F", "event": "E"}
_LINES = 3


def pile_bars(state: State, name: str, with_odds: bool, most: int = 999) -> list[Bar]:
    """What the next draw picks from. Kinds past `most` lines are summed up as others."""
    counts, chances = Counter(next_pile(state, name)), odds.next_card(state, name)
    cards = [card for card in state.decks[name].cards if counts[card.key] or card.key in chances]
    if len(cards) > most:
        cards.sort(key=lambda card: -counts[card.key])
    lines = [(card.label, [card.key]) for card in cards]
    if len(lines) > most:
        lines[most - 1 :] = [("Others", [card.key for card in cards[most - 1 :]])]
    return [
        (
            f"{sum(counts[key] for key in keys)} × {label}",
            sum((chances.get(key, Fraction(0)) for key in keys), Fraction(0)) if with_odds else None,
        )
        for label, keys in lines
    ]


class DeckColumn(QWidget):
    def __init__(self, desk: BattleDesk, name: str) -> None:
        super().__init__()
        self._desk, self._name = desk, name
        self._seen: object = None
        self.card, self.left, self.bars = CardView(), Text(role="muted"), Bars(name, _LINES)
        self.left.setWordWrap(False)
        self.left.setAlignment(Qt.AlignmentFlag.AlignCenter)
        title, key = name.capitalize(), DRAW_KEYS[name]
        self.draw = Button(
            f"Draw ({key})", lambda: desk.do(Draw(name)), tone=name, name=f"Draw: {title} deck", rolls=True
        )
        self.piles = Button(
            "Piles", lambda: desk.ask_for("piles", name), name=f"{title} discards, reshuffle and redraw"
        )
        self.setLayout(column((self.card, 1), self.left, self.bars, row((self.draw, 1), self.piles, gap=6), gap=4))

    def refresh(self) -> None:
        desk, name, state = self._desk, self._name, self._desk.state
        shown, deck = state.shown.get(name), state.decks[name]
        seen = (shown, deck, state.turn, state.options, bool(state.in_force("fighters")), desk.settings.odds)
        if seen == self._seen:
            return
        self._seen = seen
        self.card.put(card_face(desk.tables.book, state, name), shown is not None and desk.animates(shown.draw))
        if deck.pile or not deck.discards:
            self.left.put(f"{len(deck.pile)} left, {len(deck.discards)} discarded")
        else:
            self.left.put("0 left: will reshuffle" if reshuffles_first(state, name) else "0 left: reshuffle in Piles")
        self.bars.put(pile_bars(state, name, desk.settings.odds, _LINES))


class DecksPanel(QFrame):
    def __init__(self, desk: BattleDesk) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._desk = desk
        self.columns = {name: DeckColumn(desk, name) for name in DRAW_KEYS}
        self.invitation = Button("", lambda: desk.ask_for("standard"), role="link")
        self.invitation.put("Events: the supplement's cards only. How many standard cards have you?", 90)
        layout = column((row(*((each, 1) for each in self.columns.values()), gap=18), 1), self.invitation, gap=0)
        self.setLayout(layout)

    def refresh(self) -> None:
        for each in self.columns.values():
            each.refresh()
        events = self._desk.state.decks["event"]
        has_standard = events.copies("standard") or any(card.is_own for card in events.cards)
        self.invitation.setVisible(not has_standard)
        self.setContentsMargins(11, 11, 11, 11 if has_standard else 1)


class SequenceBar(QFrame):
    def __init__(self, desk: BattleDesk) -> None:
        super().__init__()
        self.setProperty("role", "panel")
        self._desk = desk
        self.count, self.card = Text(role="heading", wrap=False), Text(role="title", limit=60)
        self.deal = Button("Deal (S)", lambda: desk.do(Draw("sequence")), tone="sequence", rolls=True)
        self.finish = Button("Resolved: next turn (N)", lambda: desk.do(NextTurn()), tone="go", rolls=True)
        piles = Button("Piles", lambda: desk.ask_for("piles", "sequence"), name="Sequence discards and redraw")
        layout = row(self.count, (self.card, 1), self.deal, self.finish, piles)
        layout.setContentsMargins(12, 3, 4, 3)
        self.setLayout(layout)

    def refresh(self) -> None:
        state = self._desk.state
        self.setVisible(state.options["sequence"] == "on")
        deck, shown = state.decks["sequence"], state.shown.get("sequence")
        self.count.put(f"Sequence {len(deck.discards)} of {len(deck.pile + deck.discards)}")
        self.card.put(shown.draw.card.title if shown and deck.discards else "Shuffled")
        self.deal.setVisible(not sequence_is_dealt(state))
        self.finish.setVisible(sequence_is_dealt(state))
