"""The Sequence Deck: whose card is up, and what it calls for."""

from typing import NamedTuple

from sedan_assistant.rules.battle.state import Shown, State
from sedan_assistant.rules.cpts import cpts_this_turn
from sedan_assistant.rules.pieces import SIDES, Call, Card, DeckName, Side
from sedan_assistant.rules.tables.model import Rulebook, Tables


class Called(NamedTuple):
    """The draws and Cpts that the current card still calls for. The app highlights them and does none itself."""

    draws: tuple[DeckName, ...] = ()
    cpts: tuple[Side, ...] = ()
    rally: tuple[Side, ...] = ()


def side_of_player(state: State, player: int) -> Side | None:
    first = state.options["first_player"]
    if not player or first not in SIDES:
        return None
    return Side(first) if player == 1 else Side(first).enemy


def tied(book: Rulebook, card: Card) -> Card:
    return Tables(book).tied(card)


def card_up(state: State) -> Shown | None:
    shown = state.shown.get(DeckName.SEQUENCE)
    dealt = state.options["sequence"] == "on" and state.decks[DeckName.SEQUENCE].discards
    return shown if dealt and shown and shown.id not in state.taken_back else None


def called(book: Rulebook, state: State) -> Called:
    if (shown := card_up(state)) is None:
        return Called()
    card = tied(book, shown.card)
    side = side_of_player(state, card.player)
    sides = (side,) if side else SIDES
    if card.calls in (Call.SUPPORT, Call.EVENT):
        decks = [DeckName.EVENT] if card.calls == Call.EVENT else [DeckName(each) for each in sides]
        drawn = [deck for deck, last in state.shown.items() if last.id > shown.id and last.id not in state.taken_back]
        return Called(draws=tuple(deck for deck in decks if deck not in drawn))
    if card.calls == Call.CPTS:
        return Called(cpts=tuple(each for each in sides if cpts_this_turn(state, each) is None))
    return Called(rally=sides if card.calls == Call.RALLY else ())
