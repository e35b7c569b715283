from collections import Counter

import pytest
from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.rolls import AircraftRolled
from sedan_assistant.rules.battle.state import TaskKind
from sedan_assistant.rules.cards.decks import (
    CardEdit,
    ChangeCards,
    Draw,
    Reshuffle,
    in_place_of_count,
    sequence_is_dealt,
)
from sedan_assistant.rules.corrections.by_hand import MoveCard
from sedan_assistant.rules.pieces.cards import MAX_COPIES, DeckName, Pile, own_card
from sedan_assistant.rules.pieces.effects import EffectKind
from sedan_assistant.rules.turns import NextTurn, RollDice
from tests.table import Table


@pytest.mark.parametrize(
    ("deck", "cards"),
    [
        (DeckName.GERMAN, {"One air strike": 2, "One artillery bombardment": 4, "No support this turn": 4}),
        (DeckName.FRENCH, {"One artillery bombardment": 6, "No support this turn": 4}),
        (
            DeckName.EVENT,
            {
                "Look, French Fighters!": 1,
                "Refugees are coming!": 1,
                "The Lines have been cut!": 2,
                "Send for more grenades!": 2,
                "This looks like Sabotage!": 1,
            },
        ),
    ],
)
def test_a_deck_deals_its_printed_cards(deck, cards):
    table, dealt = Table(source="app"), Counter()
    for _ in range(sum(cards.values())):
        table.draw(deck)
        dealt[table.state.shown[deck].card.title] += 1
    assert dealt == cards
    assert table.state.decks[deck].pile == ()


def test_a_bombardment_names_the_artillery_class(table):
    table.draw(DeckName.GERMAN, "artillery")
    assert "Flexible, Normal volume of fire" in table.said
    table.draw(DeckName.FRENCH, "artillery")
    assert "Rigid, High volume of fire" in table.said


def test_an_air_strike_never_waits_for_its_die_and_then_gets_plus_one(table):
    table.draw(DeckName.GERMAN, "air")
    assert [task.kind for task in table.state.tasks] == [TaskKind.AIRCRAFT]
    table.give(aircraft_die="d6", aircraft_results="1-4 first; 5+ second")
    table.resolve(4)
    assert (table.state.last(AircraftRolled).total, table.state.last(AircraftRolled).aircraft) == (5, "second")
    assert table.state.tasks == ()


def test_an_empty_pile_is_reshuffled_by_default():
    table = Table(source="app")
    for _ in range(11):
        table.draw(DeckName.FRENCH)
    assert len(table.state.decks[DeckName.FRENCH].pile) == 9
    assert "shuffled back" in table.said


def test_each_deck_has_its_own_reshuffle_option():
    table = Table(source="app", support_reshuffle="always")
    table.draw(DeckName.GERMAN)
    table.draw(DeckName.EVENT)
    assert (len(table.state.decks[DeckName.GERMAN].pile), len(table.state.decks[DeckName.EVENT].pile)) == (10, 6)


def test_by_hand_an_empty_pile_waits_for_the_referee():
    table = Table(source="app", support_reshuffle="by_hand")
    for _ in range(10):
        table.draw(DeckName.FRENCH)
    with pytest.raises(Refusal, match="Reshuffle it first"):
        table.draw(DeckName.FRENCH)
    table.do(Reshuffle(DeckName.FRENCH))
    assert len(table.state.decks[DeckName.FRENCH].pile) == 10


def test_a_real_card_that_is_not_in_the_pile_is_taken_with_a_warning(table):
    table.draw(DeckName.EVENT, "refugees")
    table.do(NextTurn())
    table.draw(DeckName.EVENT, "refugees")
    assert "Warning" in table.said
    assert table.state.in_force(EffectKind.REFUGEES)
    assert table.state.decks[DeckName.EVENT].copies("refugees") == 1


@pytest.mark.parametrize("seed", range(8))
def test_a_deck_deals_one_order_whatever_else_happens(seed):
    quiet, busy = Table(seed, "app"), Table(seed, "app")
    for _ in range(25):
        busy.draw(DeckName.GERMAN)
        busy.undo()
        busy.do(RollDice("3d6"))
        busy.draw(DeckName.EVENT)
        busy.draw(DeckName.FRENCH)
        busy.do(NextTurn())
        assert busy.draw(DeckName.GERMAN) == quiet.draw(DeckName.GERMAN)


def test_undo_gives_no_free_re_roll():
    table = Table(source="app")
    first = table.attack("Somua", to_beat="d10")
    table.undo()
    table.do(RollDice("d8"))
    table.attack("PzKpfw III")
    assert table.attack("Somua", to_beat="d10") == first


def test_a_change_of_cards_touches_only_those_that_it_names(table):
    table.draw(DeckName.GERMAN, "none")
    table.draw(DeckName.GERMAN, "artillery")
    before = table.state.decks
    table.do(ChangeCards((CardEdit(DeckName.GERMAN, "air", table.tables.book.cards["air"], 3),)))
    after = table.state.decks
    assert after[DeckName.GERMAN].discards == ("none", "artillery")
    assert Counter(after[DeckName.GERMAN].pile) == {"air": 3, "artillery": 3, "none": 3}
    assert (after[DeckName.FRENCH], after[DeckName.EVENT]) == (before[DeckName.FRENCH], before[DeckName.EVENT])


def test_a_titled_card_takes_the_place_of_counted_ones(table):
    table.do(ChangeCards((CardEdit(DeckName.EVENT, "standard", table.tables.book.cards["standard"], 10),)))
    table.draw(DeckName.EVENT, "standard")
    assert "a standard event: see your deck" in table.said
    table.do(ChangeCards(tuple(in_place_of_count(table.state, CardEdit(DeckName.EVENT, "", own_card("Mud"), 3)))))
    deck = table.state.decks[DeckName.EVENT]
    assert (deck.copies("standard"), deck.copies("own:mud"), deck.discards) == (7, 3, ("standard",))


def test_the_sequence_deck_deals_eleven_and_is_reshuffled_each_turn():
    table = Table(source="app", sequence="on")
    assert len({table.draw(DeckName.SEQUENCE) for _ in range(11)}) == 11
    assert sequence_is_dealt(table.state)
    assert table.state.turn == 1
    with pytest.raises(Refusal, match="next turn"):
        table.do(Draw(DeckName.SEQUENCE))
    table.do(NextTurn())
    assert len(table.state.decks[DeckName.SEQUENCE].pile) == 11


@pytest.mark.parametrize(("deck", "total", "aircraft"), [(DeckName.GERMAN, 5, "second"), (DeckName.FRENCH, 4, "")])
@pytest.mark.parametrize("dice", ["app", "table"])
def test_only_a_german_air_strike_gets_the_plus_one_and_the_referees_results(deck, total, aircraft, dice):
    table = Table(dice=dice)
    table.give(aircraft_die="d6", aircraft_results="1-4 first; 5+ second")
    table.draw(deck, "air")
    if dice == "table":
        table.resolve(4)
        assert (table.state.last(AircraftRolled).total, table.state.last(AircraftRolled).aircraft) == (total, aircraft)
    assert (table.state.last(AircraftRolled).side, table.state.last(AircraftRolled).bonus) == (deck.side, total - 4)


def test_discards_keep_their_order_and_the_newest_copy_goes_back_first(table):
    for card in ("none", "air", "none", "artillery"):
        table.draw(DeckName.GERMAN, card)
    table.do(MoveCard(DeckName.GERMAN, "none", Pile.DRAW))
    assert table.state.decks[DeckName.GERMAN].discards == ("none", "air", "artillery")


def test_a_reshuffled_pile_keeps_no_trace_of_the_order_of_its_discards(table):
    before = table.state.decks[DeckName.GERMAN]
    for card in ("none", "air", "artillery"):
        table.draw(DeckName.GERMAN, card)
    table.do(Reshuffle(DeckName.GERMAN))
    assert table.state.decks[DeckName.GERMAN] == before


@pytest.mark.parametrize(("copies", "piles"), [(2, (0, 2)), (3, (1, 2)), (1, (0, 1))])
def test_spare_copies_leave_the_draw_pile_before_the_discards(table, copies, piles):
    for _ in range(2):
        table.draw(DeckName.GERMAN, "none")
    table.do(ChangeCards((CardEdit(DeckName.GERMAN, "none", table.tables.book.cards["none"], copies),)))
    assert tuple(table.state.decks[DeckName.GERMAN].keys_in(pile).count("none") for pile in Pile) == piles


def test_a_new_turn_reshuffles_the_sequence_deck_alone():
    table = Table(source="app", sequence="on")
    for deck in DeckName:
        table.draw(deck)
    table.do(NextTurn())
    assert [len(table.state.decks[deck].discards) for deck in DeckName] == [1, 1, 1, 0]


@pytest.mark.parametrize(("limit", "past_it"), [(0, -1), (MAX_COPIES, MAX_COPIES + 1)])
def test_a_card_may_have_copies_up_to_the_limits_and_no_further(table, limit, past_it):
    edit = CardEdit(DeckName.GERMAN, "air", table.tables.book.cards["air"], limit)
    table.do(ChangeCards((edit,)))
    assert table.state.decks[DeckName.GERMAN].copies("air") == limit
    with pytest.raises(Refusal, match="copies"):
        table.do(ChangeCards((evolve(edit, copies=past_it),)))
