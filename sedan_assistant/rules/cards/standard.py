"""The master rules' standard event cards, to which the supplement's seven are added."""

from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import STANDARD, DeckName
from sedan_assistant.rules.tables.model import Tables


def supplement_only(state: State) -> bool:
    events = state.decks[DeckName.EVENT]
    return not events.may_hold(STANDARD) and not any(card.is_own for card in events.cards)


def asks_for_standard(tables: Tables, state: State) -> bool:
    """Whether the next event draw must first ask how many there are. A count of none is an answer too."""
    answered = any(each.card.key == STANDARD for each in tables.user.cards.get(DeckName.EVENT, ()))
    given = state.scenario is not None and STANDARD in state.scenario.decks.get(DeckName.EVENT, {})
    return supplement_only(state) and not (answered or given or DeckName.EVENT in state.shown)
