"""Player 1, and what a sequence card calls for."""

import pytest
from attrs import evolve

from sedan_assistant.rules.battle.outcomes import CardDrawn
from sedan_assistant.rules.cards.sequence import Called, called
from sedan_assistant.rules.corrections.of_cards import TakeBackCard
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.pieces.cards import Call, Copies, DeckName
from sedan_assistant.rules.pieces.sides import SIDES, Side
from sedan_assistant.rules.running import carried_over
from sedan_assistant.rules.scenario.arrivals import Delay
from sedan_assistant.rules.tables.table_edits import set_cards, set_values
from sedan_assistant.rules.turns import NextTurn, SetOption
from sedan_assistant.views.secrecy import Viewer, seen_by
from sedan_assistant.views.sentences import warning, warnings
from sedan_assistant.views.situation import sequence_title
from tests.table import Table


def calls(table):
    return called(table.tables.book, table.state)


def title(table):
    return sequence_title(table.tables.book, table.state)


def with_card_up(tables, call, player):
    card = evolve(tables.book.cards["seq5"], player=player, calls=call)
    table = Table(tables=set_cards(tables, DeckName.SEQUENCE, [Copies(card, 1)]), first_player="french")
    table.draw(DeckName.GERMAN, "none")
    table.draw(DeckName.SEQUENCE, "seq5")
    return table


@pytest.mark.parametrize("first", Side)
def test_the_cards_name_the_side_and_a_rally_lights_it(first):
    table = Table(first_player=first)
    for card, side in (("seq1", first), ("seq3", first.enemy)):
        table.draw(DeckName.SEQUENCE, card)
        assert (title(table), calls(table)) == (f"{side.label} player tries to rally", Called(rally=(side,)))
        assert f"({side.label})" in table.said
    table.draw(DeckName.SEQUENCE, "seq2")
    assert (title(table), calls(table)) == (f"{first.label} player assault attacks", Called())


def test_until_player_1_is_said_no_side_is_guessed(table):
    table.draw(DeckName.SEQUENCE, "seq1")
    assert (title(table), calls(table).rally) == ("Player 1 tries to rally", SIDES)
    table.do(SetOption("first_player", "german"))
    assert calls(table).rally == (Side.GERMAN,)


def test_the_first_card_switches_the_deck_on_in_the_same_step_and_the_turn_puts_it_away(table):
    table.draw(DeckName.SEQUENCE, "seq1")
    table.undo()
    assert table.state.options["sequence"] == "off"
    table.draw(DeckName.SEQUENCE, "seq1")
    assert "10 sequence cards not dealt" in warning(table.do(NextTurn())[0])
    assert (title(table), calls(table)) == ("", Called())


@pytest.mark.parametrize(
    ("call", "player", "deck", "card"),
    [
        (Call.SUPPORT, 1, DeckName.FRENCH, "none"),
        (Call.SUPPORT, 2, DeckName.GERMAN, "none"),
        (Call.EVENT, 0, DeckName.EVENT, "refugees"),
    ],
)
def test_a_tied_card_lights_its_deck_until_a_draw_stands_and_never_draws(tables, call, player, deck, card):
    table = with_card_up(tables, call, player)
    assert calls(table) == Called(draws=(deck,)) and len(table.did(CardDrawn)) == 1
    table.draw(deck, card)
    assert calls(table) == Called()
    table.do(TakeBackCard(table.state.shown[deck].id))
    assert calls(table) == Called(draws=(deck,))


def test_a_cpts_card_for_both_lights_each_side_until_it_has_rolled(tables):
    table = with_card_up(set_values(tables, {"german_cpts": "d6"}), Call.CPTS, 0)
    assert calls(table) == Called(cpts=SIDES)
    table.do(RollCpts((Side.GERMAN,)), 3)
    assert calls(table) == Called(cpts=(Side.FRENCH,))


def test_a_card_of_the_referees_says_whose_it_is(tables):
    assert title(with_card_up(tables, None, 2)) == "German: A card of your master rules"


def test_a_turn_in_which_no_card_was_dealt_ends_with_no_warning(table):
    table.draw(DeckName.SEQUENCE, "seq1")
    table.do(NextTurn())
    assert warnings(table.do(NextTurn())) == ""


def test_arrivals_are_said_before_the_cards_that_were_not_dealt(table):
    table.add("R-35")
    table.do(Delay((table.stand(51).id,)))
    table.draw(DeckName.SEQUENCE, "seq1")
    assert warnings(table.do(NextTurn())).startswith("French arrivals: R-35 (51). Turn 1 ended with 10")


@pytest.mark.parametrize(("cards", "carried"), [(1, "off"), (5, "off"), (6, "on")])
def test_the_deck_is_carried_into_the_next_battle_once_a_turns_worth_is_dealt(table, cards, carried):
    for _ in range(2):
        for key in table.state.decks[DeckName.SEQUENCE].pile[:cards]:
            table.draw(DeckName.SEQUENCE, key)
        table.do(NextTurn())
    assert carried_over(table.tables.book, seen_by(table.state, Viewer.BOARD))["sequence"] == carried
