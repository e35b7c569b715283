"""The page that changes what the decks hold."""

from collections.abc import Callable

from attrs import evolve
from PySide6.QtWidgets import QFrame

from sedan_assistant.refusal import checked_text
from sedan_assistant.rules.cards.decks import CardEdit, ChangeCards, edits_to_match, in_place_of_count
from sedan_assistant.rules.pieces import KNOWN_SEQUENCE, MAX_COPIES, STANDARD, Call, Card, Copies, DeckName, own_card
from sedan_assistant.rules.tables.table_edits import set_cards
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.widgets import (
    Choice,
    Field,
    Flow,
    PageChoice,
    Stepper,
    Text,
    Toggle,
    column,
    holding,
    row,
)
from sedan_assistant.ui.widgets.lines import Lines
from sedan_assistant.views.commands import SetTables
from sedan_assistant.views.sentences import DECK_NAMES
from sedan_assistant.views.wording import is_unnamed, shown_title

_NEW = ""
_BOTH = "0"
_PLAYERS = {"1": "Player 1", "2": "Player 2", _BOTH: "Both"}
_CALLS = {"": "Nothing", Call.SUPPORT: "Support draw", Call.EVENT: "Event", Call.CPTS: "Cpts roll", Call.RALLY: "Rally"}


def _sequence_line(card: Card) -> str:
    whose = _PLAYERS[str(card.player)] if card.player and card.key not in KNOWN_SEQUENCE else ""
    tie = ", ".join(filter(None, (whose, _CALLS[card.calls] if card.calls else "")))
    return f"{shown_title(card)}  ·  {tie}" if tie else shown_title(card)


class CardsPage(QFrame):
    def __init__(self, window: BattleDialog, record: Callable[[Callable[[], object]], None]) -> None:
        """`record` makes a change one step of the window's Undo."""
        super().__init__()
        self._record, self.controller, self.notice = record, window.controller, window.notice
        self._filled_with: tuple[Card, int] | None = None
        self.deck, self.cards = PageChoice("Deck", DECK_NAMES, DeckName.EVENT), Lines("Cards", 200)
        self.title, self.text = Field("Title", "Title"), Field("Text", "What the card says (optional)")
        self.lasts = Field("Turns that its reminder lasts", "none, or such as 2 or d6")
        self.copies = Stepper("Copies", 1, 0, MAX_COPIES)
        self.replaces = Toggle("In place of counted standard cards", on=True)
        self.keep = Toggle("Keep for new games too", on=True)
        self.apply = window.button("Add the card", self._apply, tone="go")
        self.remove = window.button("Take it out", lambda: self._apply(0))
        self.heading, self.about = Text(role="title", limit=60), Text(role="muted")
        self.use_kept = window.button("Bring in my kept cards", self._use_kept)
        self._own = holding(column(self.text, row(Text("Reminder for turns", wrap=False), (self.lasts, 1))))
        self._copies = holding(row(Text("Copies", wrap=False), self.copies, None))
        self.player, self.calls = Choice("Whose card it is", _PLAYERS), Choice("What it calls for", _CALLS)
        whose, calls_for = Text("Whose card is it?", "heading"), Text("What does it call for?", "heading")
        self._tie = holding(column(whose, self.player, calls_for, self.calls, gap=4))
        form = column(
            self.heading,
            self.about,
            self.title,
            self._tie,
            self._own,
            self._copies,
            self.replaces,
            self.keep,
            Flow(self.apply, self.remove),
            None,
        )
        self.setLayout(column(self.deck, (row((self.cards, 1), (form, 1), gap=16), 1), Flow(self.use_kept)))
        self.deck.picked.connect(self._deck_picked)
        self.cards.itemSelectionChanged.connect(self._fill_form)
        for choice in (self.player, self.calls):
            choice.picked.connect(lambda: self.notice.attempt(self._keep_tie))
        self.title.left.connect(self._keep_name)
        for field in (self.title, self.text, self.lasts, self.copies.field):
            field.entered.connect(self.apply.click)
        self._deck_picked()

    @property
    def _deck(self) -> DeckName:
        return DeckName(self.deck.value)

    def start_at(self, deck: str) -> None:
        self.deck.choose(deck or self.deck.value)
        self._deck_picked()

    def unsent(self) -> str:
        """Returns the text that waits for Add the card or Change the card. A sequence card's title needs no tap."""
        fields = () if self._deck == DeckName.SEQUENCE else (self.title, self.text, self.lasts)
        return "".join(field.text() for field in fields if field.isModified())

    def _change(self, edits: list[CardEdit]) -> None:
        def change() -> None:
            self.controller.run(ChangeCards(tuple(edits)))
            if self.keep.isChecked():
                changed, dropped = [Copies(edit.card, edit.copies) for edit in edits], [edit.was for edit in edits]
                self.controller.run(SetTables(set_cards(self.controller.tables, self._deck, changed, dropped).user))

        self._record(change)

    def _deck_picked(self) -> None:
        # A support deck is changed for one scenario; the others are the same in every game.
        self.keep.setChecked(self._deck.side is None)
        self.refresh()
        self.cards.select({DeckName.EVENT: _NEW, DeckName.SEQUENCE: "seq5"}.get(self._deck, "artillery"))
        self._fill_form()

    def _chosen(self) -> Card | None:
        cards = self.controller.state.decks[self._deck].cards
        return next((self.controller.tables.tied(card) for card in cards if card.key in self.cards.chosen()), None)

    def _in_form(self) -> tuple[Card, int] | None:
        card = self._chosen()
        return (card, self.controller.state.decks[self._deck].copies(card.key)) if card else None

    def _fill_form(self) -> None:
        card, name, self._filled_with = self._chosen(), self._deck, self._in_form()
        deck = self.controller.state.decks[name]
        own, named = (
            name != DeckName.SEQUENCE and (card is None or card.is_own),
            name == DeckName.SEQUENCE and card is not None,
        )
        named = named and card is not None and card.key not in KNOWN_SEQUENCE
        self.heading.put(shown_title(card) if card else "A new card of yours")
        self.about.offer(
            ""
            if own or card is None
            else card.text or ("Type the name that this card has in your Sequence Deck." if named else "")
        )
        title = card.title if card and not is_unnamed(card) else ""
        for field, text in ((self.title, title), (self.text, card and card.text)):
            field.setText(text or "")
            field.setCursorPosition(0)
        self.lasts.setText(card.lasts if card else "")
        self.copies.put(deck.copies(card.key) if card else 1)
        self.title.setVisible(own or named)
        self._own.setVisible(own)
        self._copies.setVisible(name != DeckName.SEQUENCE)
        self.replaces.setVisible(card is None and deck.copies(STANDARD) > 0)
        self.apply.put("Change the card" if card else "Add the card")
        self.apply.setVisible(name != DeckName.SEQUENCE or named)
        self._tie.setVisible(name == DeckName.SEQUENCE)
        self.player.choose(str(card.player) if card else _BOTH)
        # The title of a known card names one player, and with none stored it is read as the rulebook's.
        self.player.button(_BOTH).setEnabled(named)
        self.calls.choose((card and card.calls) or "")
        self.remove.setVisible(card is not None and card.is_own)

    def _keep_name(self) -> None:
        if self._deck == DeckName.SEQUENCE and self.title.isModified() and not self.apply.hasFocus():
            self.notice.attempt(self._keep_tie)

    def _keep_tie(self) -> None:
        """Saves what the card calls for, and any typed title, at once, so that choosing another card loses nothing."""
        if was := self._chosen():
            title = checked_text(self.title.text().strip() or was.title, "A card's title")
            calls = Call(self.calls.value) if self.calls.value else None
            card = evolve(was, title=title, player=int(self.player.value), calls=calls)
            copies = self.controller.state.decks[self._deck].copies(was.key)
            self._change([CardEdit(self._deck, was.key, card, copies)])

    def _apply(self, copies: int | None = None) -> None:
        controller, name, was = self.controller, self._deck, self._chosen()
        if name == DeckName.SEQUENCE and was:
            typed = self.title.text().strip() or (was.title if is_unnamed(was) else "")
            card = evolve(was, title=checked_text(typed, "A card's title"))
        elif was is None or (was.is_own and copies is None):
            card = own_card(self.title.text(), self.text.text(), self.lasts.text())
        else:
            card = was
        edit = CardEdit(name, was.key if was else _NEW, card, self.copies.value() if copies is None else copies)
        replacing = was is None and self.replaces.isChecked()
        self._change(in_place_of_count(controller.state, edit) if replacing else [edit])
        following = self.cards.currentRow() + 1
        if name == DeckName.SEQUENCE and following < self.cards.count():
            self.cards.setCurrentRow(following)
        else:
            self.cards.select(card.key if was and edit.copies else _NEW)
        self._fill_form()
        self.title.setFocus()
        self.title.selectAll()

    def _use_kept(self) -> None:
        edits = edits_to_match(self.controller.state, self.controller.tables.user.cards, self._deck)
        self._record(lambda: self.controller.run(ChangeCards(edits)))

    def refresh(self) -> None:
        controller, name = self.controller, self._deck
        deck = controller.state.decks[name]
        lines = [
            (card.key, _sequence_line(card) if name == DeckName.SEQUENCE else f"{deck.copies(card.key)} × {card.title}")
            for card in map(controller.tables.tied, deck.cards)
        ]
        self.cards.set_lines(lines if name == DeckName.SEQUENCE else [(_NEW, "+ A new card"), *lines])
        if self._in_form() != self._filled_with:
            self._fill_form()
        self.use_kept.setVisible(bool(edits_to_match(controller.state, controller.tables.user.cards, name)))
