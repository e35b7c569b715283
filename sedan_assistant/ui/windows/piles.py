"""A deck's piles: look through them, move a card, reshuffle or redraw."""

from collections import Counter
from typing import Any

from sedan_assistant.reports.sentences import DECK_NAMES
from sedan_assistant.rules.corrections import MoveCard, Redraw
from sedan_assistant.rules.decks import Reshuffle
from sedan_assistant.ui.battle_window import BattleWindow
from sedan_assistant.ui.widgets.buttons import Button, Choice
from sedan_assistant.ui.widgets.layout import Flow, column, row
from sedan_assistant.ui.widgets.lines import Lines
from sedan_assistant.ui.widgets.text import Text
from sedan_assistant.ui.windows.side import BattleSide


class PilesWindow(BattleSide):
    def __init__(self, game: BattleWindow) -> None:
        super().__init__(game, "Piles", (800, 560))
        self.deck = Choice("Deck", DECK_NAMES, "german")
        self.deck.picked.connect(self.refresh)
        self.pile, self.discards = Lines("Draw pile"), Lines("Discards")
        self._titles = Text(role="heading"), Text(role="heading")
        self.discard = Button("Move to the discards ▸", lambda: self._move(self.pile, "discards"))
        self.put_back = Button("◂ Move to the draw pile", lambda: self._move(self.discards, "pile"))
        self.reshuffle = Button("Reshuffle", lambda: self.do(Reshuffle(self.deck.value)), tone="go")
        self.redraw = Button("Redraw the last card", self._redraw, rolls=True)
        edit = Button("Change the deck…", lambda: game.open_side("cards", self.deck.value))
        piles = row(
            (column(self._titles[0], (self.pile, 1), self.discard), 1),
            (column(self._titles[1], (self.discards, 1), self.put_back), 1),
        )
        self.lay_out(column(self.deck, (piles, 1), Flow(self.reshuffle, self.redraw, edit)))

    def prepare(self, *arguments: Any) -> None:
        self.deck.choose(arguments[0] if arguments else self.deck.value)

    def _move(self, source: Lines, to: str) -> None:
        if chosen := source.chosen():
            self.do(MoveCard(self.deck.value, chosen[0][0], to))
        else:
            self.notice.say("Choose a card in the list first.")

    def _redraw(self) -> None:
        if self.do(Redraw(self.deck.value)):
            self.close()

    def refresh(self) -> None:
        state = self.game.desk.state
        deck = state.decks[self.deck.value]
        self._titles[0].put(f"Draw pile: {len(deck.pile)}, in no order")
        self._titles[1].put(f"Discards: {len(deck.discards)}, newest first")
        counts = Counter(deck.pile)
        self.pile.set_lines(((c.key, 0), f"{counts[c.key]} × {c.title}") for c in deck.cards if counts[c.key])
        self.discards.set_lines(((key, n), deck.card(key).title) for n, key in list(enumerate(deck.discards))[::-1])
        self.redraw.setEnabled(self.deck.value in state.shown)
