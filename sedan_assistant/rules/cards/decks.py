"""Drawing, reshuffling and changing the decks."""

from collections.abc import Mapping, Sequence

from attrs import evolve, frozen

from sedan_assistant.refusal import Refusal, checked_text, shorten
from sedan_assistant.rules.battle.outcomes import CardChanged, CardDrawn, Reshuffled
from sedan_assistant.rules.battle.play import Command, CountsOnce, Play
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards import random_events, support
from sedan_assistant.rules.cards.sequence import side_of_player, tied
from sedan_assistant.rules.pieces import STANDARD, Card, Copies, DeckName, Strike, Unit, check_copies
from sedan_assistant.rules.tables.model import Rulebook
from sedan_assistant.rules.turns import SetOption


def reshuffle_rule(state: State, deck: DeckName) -> str:
    if deck == DeckName.SEQUENCE:
        return "by_hand"
    return state.options["event_reshuffle" if deck == DeckName.EVENT else "support_reshuffle"]


def reshuffles_first(state: State, name: DeckName) -> bool:
    deck, rule = state.decks[name], reshuffle_rule(state, name)
    return bool(deck.discards) and (rule == "always" or (rule == "empty" and not deck.pile))


def next_pile(state: State, name: DeckName) -> tuple[str, ...]:
    deck = state.decks[name]
    return deck.pile + deck.discards if reshuffles_first(state, name) else deck.pile


def sequence_is_dealt(state: State) -> bool:
    return not state.decks[DeckName.SEQUENCE].pile


@frozen(slots=False, eq=False, repr=False)
class Draw(CountsOnce):
    deck: DeckName
    # The number of standard event cards, where the referee has just been asked for it.
    standard: int = 0

    @property
    def slot(self) -> str:
        return f"draw {self.deck}"

    def run(self, play: Play) -> None:
        # A real card counts from when it is named, however long ago it was asked for.
        name, play.turn, play.place = self.deck, play.state.turn, play.new_id()
        if self.standard:
            with_standard(play.book, self.standard).run(play)
        if name == DeckName.SEQUENCE and play.state.options["sequence"] == "off":
            SetOption("sequence", "on").run(play)
        if name == DeckName.SEQUENCE and sequence_is_dealt(play.state):
            raise Refusal("Every sequence card is dealt. Resolve the last one, then start the next turn.")
        if not play.state.decks[name].pile + play.state.decks[name].discards:
            raise Refusal(f"The {name.capitalize()} deck has no cards. Add some in Tables › Your rules.")
        rule = reshuffle_rule(play.state, name)
        if reshuffles_first(play.state, name):
            play.record(Reshuffled(name, rule))
        deck = play.state.decks[name]
        # A printed card with no copies is still offered where the table could hold one.
        cards = tuple(
            card for card in deck.cards if deck.copies(card.key) or (name, card.key) != (DeckName.FRENCH, "air")
        )
        key, real = play.chance.draw(name, deck.pile, cards)
        detail = play.book.artillery[name.side] if name.side and key == "artillery" else ""
        if side := side_of_player(play.state, tied(play.book, deck.card(key)).player):
            detail = side.label
        # Standard cards that the app has no count of are in the real deck all the same, and in neither of its piles.
        uncounted = key == STANDARD and not deck.copies(key)
        expected, goes_back = uncounted or key in deck.pile, uncounted or rule == "always"
        draw = CardDrawn(play.new_id(), name, deck.card(key), real, expected, goes_back, detail)
        play.record(draw)
        if name == DeckName.EVENT or draw.card.is_own:
            random_events.take_effect(play, draw)
        elif name.side and key == "air":
            support.air_strike(play, draw.id, name.side)
        elif name.side and key == "artillery":
            support.await_targets(play, Unit(name.side, strike=Strike.BOMBARDMENT, draw=draw.id))


@frozen(slots=False, eq=False, repr=False)
class Reshuffle(Command):
    deck: DeckName

    def run(self, play: Play) -> None:
        if not play.state.decks[self.deck].discards:
            raise Refusal("There are no discards to shuffle back.")
        play.record(Reshuffled(self.deck, "by_hand"))


@frozen
class CardEdit:
    """A change to one card. `was` is its key before the edit, or empty if it is new."""

    deck: DeckName
    was: str
    card: Card
    copies: int


@frozen(slots=False, eq=False, repr=False)
class ChangeCards(Command):
    """Edits the decks. New copies join the draw pile, and spare ones leave the draw pile before the discards."""

    edits: tuple[CardEdit, ...]

    def run(self, play: Play) -> None:
        for edit in self.edits:
            check_copies(edit.copies)
            card = evolve(edit.card, title=checked_text(edit.card.title, "A card's title"))
            deck = play.state.decks[edit.deck]
            if card.key != edit.was and any(other.key == card.key for other in deck.cards):
                raise Refusal(f"Two cards are titled “{shorten(card.title)}”. Give one more copies instead.")
            if edit.copies != deck.copies(edit.was) or (card not in deck.cards and deck.copies(edit.was)):
                discarded = min(deck.discards.count(edit.was), edit.copies)
                play.record(CardChanged(edit.deck, edit.was, card, edit.copies - discarded, discarded))


def with_standard(book: Rulebook, count: int) -> ChangeCards:
    return ChangeCards((CardEdit(DeckName.EVENT, STANDARD, book.cards[STANDARD], count),))


def in_place_of_count(state: State, edit: CardEdit) -> list[CardEdit]:
    """Returns `edit`, and an edit that takes as many copies off the count of untitled standard cards."""
    deck = state.decks[edit.deck]
    if not (counted := deck.copies(STANDARD)):
        return [edit]
    return [edit, CardEdit(edit.deck, STANDARD, deck.card(STANDARD), max(0, counted - edit.copies))]


def edits_to_match(
    state: State, cards: Mapping[DeckName, Sequence[Copies]], only: DeckName | None = None
) -> tuple[CardEdit, ...]:
    return tuple(
        CardEdit(name, copies.card.key, copies.card, copies.count)
        for name, held in cards.items()
        for copies in held
        if only in (None, name) and copies not in state.decks[name].contents()
    )
