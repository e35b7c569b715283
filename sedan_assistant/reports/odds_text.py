"""Odds, and the weapons and bands that they are for, as short labels."""

from collections import Counter
from fractions import Fraction

from sedan_assistant.refusal import shorten
from sedan_assistant.rules import odds
from sedan_assistant.rules.cards import DeckName
from sedan_assistant.rules.cells import HMG
from sedan_assistant.rules.decks import next_pile
from sedan_assistant.rules.dice import signed
from sedan_assistant.rules.ranges import Band
from sedan_assistant.rules.rolls import Verdict
from sedan_assistant.rules.state import State
from sedan_assistant.rules.tables import Tables
from sedan_assistant.rules.weapons import Weapon, dice_of

# None: a line with no odds.
Bar = tuple[str, Fraction | None]
VERDICTS = tuple(verdict.capitalize() for verdict in Verdict)


def pile_bars(state: State, name: DeckName, with_odds: bool, most: int = 999) -> list[Bar]:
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


def weapon_text(tables: Tables, weapon: Weapon) -> str:
    die = str(dice_of(tables, weapon) or "")
    name = shorten(weapon.name, 24)
    if weapon.die == HMG:
        return f"{name if name == 'MG' else name + ': HMG'} {die}".strip()
    return f"{name}: {'≈' * (weapon.origin == 'estimated')}{die}"


def band_texts(tables: Tables) -> dict[Band, str]:
    modifiers = tables.book.range_modifiers
    return {band: f"{band.capitalize()} {signed(by) if by else ''}".strip() for band, by in modifiers.items()}
