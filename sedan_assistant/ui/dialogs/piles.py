"""A deck's piles: look through them, move a card, reshuffle or redraw."""

from collections import Counter

from sedan_assistant.rules.cards.decks import Reshuffle
from sedan_assistant.rules.corrections.by_hand import MoveCard
from sedan_assistant.rules.corrections.of_cards import Redraw
from sedan_assistant.rules.pieces import DeckName, Pile
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import Button, Flow, PageChoice, Text, column, row
from sedan_assistant.ui.widgets.bars import Bars
from sedan_assistant.ui.widgets.lines import Lines
from sedan_assistant.ui.your_rules.window import RulesWindow
from sedan_assistant.views.odds_text import pile_bars
from sedan_assistant.views.sentences import DECK_NAMES
from sedan_assistant.views.wording import shown_title


class PilesDialog(BattleDialog):
    @property
    def _deck(self) -> DeckName:
        return DeckName(self.deck.value)

    def open_at(self, deck: str = "") -> None:
        self.deck.choose(deck or self.deck.value)
        self.present()

    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Piles", (800, 660))
        self.deck = PageChoice("Deck", DECK_NAMES, DeckName.GERMAN)
        self.deck.picked.connect(self.refresh)
        self.pile, self.discards = Lines("Draw pile"), Lines("Discards")
        self._titles = Text(role="heading"), Text(role="heading")
        self.discard = self.button("Move to the discards", lambda: self._move(self.pile, Pile.DISCARDS))
        self.put_back = self.button("Move to the draw pile", lambda: self._move(self.discards, Pile.DRAW))
        self.reshuffle = Button("Reshuffle", lambda: self.do(Reshuffle(self._deck)), tone="go")
        self.redraw = Button("Redraw the last card", self._redraw, rolls=True)
        edit = Button("Change the deck…", lambda: host.dialog(RulesWindow).open_at("cards", self._deck))
        self.odds = Bars(pitch=26)
        piles = row(
            (column(self._titles[0], (self.pile, 1), self.discard), 1),
            (column(self._titles[1], (self.discards, 1), self.put_back), 1),
        )
        self.lay_out(
            column(
                self.deck,
                (piles, 1),
                Text("The next card", "heading"),
                self.odds,
                Flow(self.reshuffle, self.redraw, edit),
            )
        )

    def _move(self, source: Lines, to: Pile) -> None:
        key, _ = source.required("a card")
        self.controller.run(MoveCard(self._deck, key, to))

    def _redraw(self) -> None:
        if self.do(Redraw(self._deck, self.controller.state.shown[self._deck].id)):
            self.close()

    def refresh(self) -> None:
        state = self.controller.state
        deck = state.decks[self._deck]
        self._titles[0].put(f"Draw pile: {len(deck.pile)}, in no order")
        self._titles[1].put(f"Discards: {len(deck.discards)}, newest first")
        counts = Counter(deck.pile)
        self.pile.set_lines(((c.key, 0), f"{counts[c.key]} × {shown_title(c)}") for c in deck.cards if counts[c.key])
        self.discards.set_lines(
            ((key, n), shown_title(deck.card(key))) for n, key in list(enumerate(deck.discards))[::-1]
        )
        self.odds.tone = self._deck
        self.odds.put(pile_bars(state, self._deck, self.controller.settings.odds, 6))
        self.redraw.setEnabled(self._deck in state.shown)
