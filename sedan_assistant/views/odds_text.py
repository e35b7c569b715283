from collections import Counter
from fractions import Fraction

from sedan_assistant.rules import odds
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.decks import next_pile
from sedan_assistant.rules.cards.support import strikes_to_cancel
from sedan_assistant.rules.pieces import DeckName

# A bar is a label and its chance. A chance of None draws only the label.
Bar = tuple[str, Fraction | None]
VERDICTS = ("Beats the defence", "Ties with it", "Falls short")


def pile_bars(state: State, name: DeckName, with_odds: bool, most: int = 999) -> list[Bar]:
    """Returns a bar for each kind of card that the next draw may give. Kinds past `most` are summed as others."""
    counts, chances = Counter(next_pile(state, name)), odds.next_card(state, name)
    cards = [card for card in state.decks[name].cards if counts[card.key] or card.key in chances]
    if len(cards) > most:
        cards.sort(key=lambda card: -counts[card.key])
    cancelled = name == DeckName.GERMAN and strikes_to_cancel(state)
    lines = [
        (card.label + (" (Fighters cancel it)" if cancelled and card.key == "air" else ""), [card.key])
        for card in cards
    ]
    if len(lines) > most:
        lines[most - 1 :] = [("Others", [card.key for card in cards[most - 1 :]])]
    return [
        (
            f"{sum(counts[key] for key in keys)} × {label}",
            sum((chances.get(key, Fraction(0)) for key in keys), Fraction(0)) if with_odds else None,
        )
        for label, keys in lines
    ]
