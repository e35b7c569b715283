"""Cards and the piles that they lie in."""

from collections.abc import Iterable
from enum import StrEnum

from attrs import evolve, field, frozen

from sedan_assistant.refusal import Refusal, checked_text
from sedan_assistant.rules.pieces.dice import parse_number_or_dice
from sedan_assistant.rules.pieces.sides import Side


class DeckName(StrEnum):
    GERMAN = "german"
    FRENCH = "french"
    EVENT = "event"
    SEQUENCE = "sequence"

    @property
    def side(self) -> Side | None:
        return Side(self) if self in (DeckName.GERMAN, DeckName.FRENCH) else None


class Pile(StrEnum):
    DRAW = "pile"
    DISCARDS = "discards"

    @property
    def other(self) -> "Pile":
        return Pile.DISCARDS if self == Pile.DRAW else Pile.DRAW

    @property
    def label(self) -> str:
        return "draw pile" if self == Pile.DRAW else "discards"


DECKS = tuple(DeckName)
# The key of the master rules' event cards, which the app can only count.
STANDARD = "standard"
KNOWN_SEQUENCE = ("seq1", "seq2", "seq3", "seq4")
MAX_COPIES = 200


class Event(StrEnum):
    FIGHTERS = "fighters"
    REFUGEES = "refugees"
    LINES = "lines"
    GRENADES = "grenades"
    SABOTAGE = "sabotage"


class Call(StrEnum):
    SUPPORT = "support"
    EVENT = "event"
    CPTS = "cpts"
    RALLY = "rally"


@frozen
class Card:
    key: str
    title: str
    text: str = ""
    short: str = ""
    # A number or a roll: the turns for which a card of the referee's leaves a reminder.
    lasts: str = ""
    # For a sequence card: what it calls for, and whether it is Player 1's or Player 2's. 0 is both.
    calls: Call | None = None
    player: int = 0

    @property
    def is_own(self) -> bool:
        return self.key.startswith("own:")

    @property
    def label(self) -> str:
        return self.short or self.title


@frozen
class Copies:
    card: Card
    count: int


@frozen
class Deck:
    """A deck's cards and piles. The pile is kept sorted, so it has no order to give away; each draw picks from it."""

    cards: tuple[Card, ...]
    pile: tuple[str, ...]
    discards: tuple[str, ...] = ()
    # How many cards were drawn in the whole battle. The count is ignored when decks are compared.
    drawn: int = field(default=0, eq=False)

    def card(self, key: str) -> Card:
        for card in self.cards:
            if card.key == key:
                return card
        raise Refusal("That card is not one of this deck's.")

    def keys_in(self, where: Pile) -> tuple[str, ...]:
        return self.pile if where == Pile.DRAW else self.discards

    def copies(self, key: str) -> int:
        return self.pile.count(key) + self.discards.count(key)

    def face_down(self) -> "Deck":
        """Returns the deck as players see it: only whether it has standard cards, and the size of each pile."""
        cards = tuple(card for card in self.cards if card.key != STANDARD or self.copies(STANDARD))
        return Deck(cards, ("",) * len(self.pile), ("",) * len(self.discards))

    @property
    def is_face_down(self) -> bool:
        return "" in self.pile or "" in self.discards

    def may_hold(self, key: str) -> bool:
        return any(card.key == key for card in self.cards) if self.is_face_down else self.copies(key) > 0

    def contents(self) -> tuple[Copies, ...]:
        return tuple(Copies(card, self.copies(card.key)) for card in self.cards)

    def adding(self, where: Pile, keys: Iterable[str]) -> "Deck":
        if where == Pile.DRAW:
            return Deck(self.cards, tuple(sorted((*self.pile, *keys))), self.discards)
        return Deck(self.cards, self.pile, (*self.discards, *keys))

    def removing(self, where: Pile, key: str) -> "Deck":
        keys = list(self.pile if where == Pile.DRAW else reversed(self.discards))
        keys.remove(key)
        if where == Pile.DRAW:
            return Deck(self.cards, tuple(keys), self.discards)
        return Deck(self.cards, self.pile, tuple(reversed(keys)))


def deck_of(contents: Iterable[Copies]) -> Deck:
    listed = list(contents)
    for copies in listed:
        check_copies(copies.count)
    pile = sorted(copies.card.key for copies in listed for _ in range(copies.count))
    return Deck(tuple(copies.card for copies in listed), tuple(pile))


def own_card(title: str, text: str = "", lasts: str = "") -> Card:
    title = checked_text(title, "A card's title")
    card = Card("own:" + title.casefold(), title, checked_text(text, "A card's text") if text.strip() else "")
    if not lasts.strip():
        return card
    turns = parse_number_or_dice(lasts)
    if (turns if isinstance(turns, int) else len(turns.sides) + turns.plus) < 1:
        raise Refusal(f"A reminder lasts one turn at least, and “{lasts.strip()}” can give less.")
    return evolve(card, lasts=str(turns))


def check_copies(count: int) -> None:
    if not 0 <= count <= MAX_COPIES:
        raise Refusal(f"A card has 0 to {MAX_COPIES} copies.")
