"""The values that the app asks for once, by the part of the tables that keeps each and its name there."""

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.pieces import STANDARD, Copies, DeckName, check_copies
from sedan_assistant.rules.tables.combat_rules import named
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.table_edits import set_cards, set_values

# Every other part is one of the combat rules' `UNIT_VALUES`.
VALUES, CARDS = "values", "cards"


def card_count(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9):
        raise Refusal(f"“{shorten(text)}” is not a number of cards.")
    check_copies(int(text))
    return int(text)


def answer_in(tables: Tables, part: str, name: str) -> str:
    if part == CARDS:
        return next(
            (str(each.count) for each in tables.user.cards.get(DeckName.EVENT, ()) if each.card.key == name), ""
        )
    return tables.value(name) if part == VALUES else named(getattr(tables.user.combat, part), name)


def with_answer(tables: Tables, part: str, name: str, text: str) -> Tables:
    """Returns the tables with an answer stored. Empty text forgets the answer."""
    from sedan_assistant.rules.tables.combat_edits import set_unit_value

    if part == CARDS:
        counted = [Copies(tables.book.cards[STANDARD], card_count(text))] if text else []
        return set_cards(tables, DeckName.EVENT, counted, [] if text else [STANDARD])
    return set_values(tables, {name: text}) if part == VALUES else set_unit_value(tables, part, name, text)
