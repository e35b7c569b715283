from collections import Counter

import pytest

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.cards import own_card
from sedan_assistant.rules.decks import CardEdit, ChangeCards, Draw, Reshuffle, in_place_of_count, sequence_is_dealt
from sedan_assistant.rules.turns import NextTurn, RollDice
from tests.table import Table


@pytest.mark.parametrize(
    ("deck", "cards"),
    [
        ("german", {"One air strike": 2, "One artillery bombardment": 4, "No support this turn": 4}),
        ("french", {"One artillery bombardment": 6, "No support this turn": 4}),
        (
            "event",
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
        dealt[table.state.shown[deck].draw.card.title] += 1
    assert dealt == cards
    assert table.state.decks[deck].pile == ()


def test_a_bombardment_names_the_artillery_class(table):
    table.draw("german", "artillery")
    assert "Flexible, Normal volume of fire" in table.said
    table.draw("french", "artillery")
    assert "Rigid, High volume of fire" in table.said


def test_an_air_strike_never_waits_for_its_die_and_then_gets_plus_one(table):
    table.draw("german", "air")
    assert [task.kind for task in table.state.tasks] == ["aircraft"]
    table.give(aircraft_die="d6", aircraft_results="1-4 first; 5+ second")
    table.resolve(4)
    assert (table.state.latest.roll.total, table.state.latest.roll.aircraft) == (5, "second")
    assert table.state.tasks == ()


def test_an_empty_pile_is_reshuffled_by_default():
    table = Table(source="app")
    for _ in range(11):
        table.draw("french")
    assert len(table.state.decks["french"].pile) == 9
    assert "shuffled back" in table.said


def test_each_deck_has_its_own_reshuffle_option():
    table = Table(source="app", support_reshuffle="always")
    table.draw("german")
    table.draw("event")
    assert (len(table.state.decks["german"].pile), len(table.state.decks["event"].pile)) == (10, 6)


def test_by_hand_an_empty_pile_waits_for_the_referee():
    table = Table(source="app", support_reshuffle="by_hand")
    for _ in range(10):
        table.draw("french")
    with pytest.raises(Refusal, match="Reshuffle it first"):
        table.draw("french")
    table.do(Reshuffle("french"))
    assert len(table.state.decks["french"].pile) == 10


def test_a_real_card_that_is_not_in_the_pile_is_taken_with_a_warning(table):
    table.draw("event", "refugees")
    table.do(NextTurn())
    table.draw("event", "refugees")
    assert "Warning" in table.said
    assert table.state.in_force("refugees")
    assert table.state.decks["event"].copies("refugees") == 1


@pytest.mark.parametrize("seed", range(8))
def test_a_deck_deals_one_order_whatever_else_happens(seed):
    quiet, busy = Table(seed, "app"), Table(seed, "app")
    for _ in range(25):
        busy.draw("german")
        busy.undo()
        busy.do(RollDice("3d6"))
        busy.draw("event")
        busy.draw("french")
        busy.do(NextTurn())
        assert busy.draw("german") == quiet.draw("german")


def test_undo_gives_no_free_re_roll():
    table = Table(source="app")
    first = table.attack("Somua", to_beat="d10")
    table.undo()
    table.do(RollDice("d8"))
    table.attack("PzKpfw III")
    assert table.attack("Somua", to_beat="d10") == first


def test_a_change_of_cards_touches_only_those_that_it_names(table):
    table.draw("german", "none")
    table.draw("german", "artillery")
    before = table.state.decks
    table.do(ChangeCards((CardEdit("german", "air", table.tables.book.cards["air"], 3),)))
    after = table.state.decks
    assert after["german"].discards == ("none", "artillery")
    assert Counter(after["german"].pile) == {"air": 3, "artillery": 3, "none": 3}
    assert (after["french"], after["event"]) == (before["french"], before["event"])


def test_a_titled_card_takes_the_place_of_counted_ones(table):
    table.do(ChangeCards((CardEdit("event", "standard", table.tables.book.cards["standard"], 10),)))
    table.draw("event", "standard")
    assert "a standard event: see your deck" in table.said
    table.do(ChangeCards(tuple(in_place_of_count(table.state, CardEdit("event", "", own_card("Mud"), 3)))))
    deck = table.state.decks["event"]
    assert (deck.copies("standard"), deck.copies("own:mud"), deck.discards) == (7, 3, ("standard",))


def test_the_sequence_deck_deals_eleven_and_is_reshuffled_each_turn():
    table = Table(source="app", sequence="on")
    assert len({table.draw("sequence") for _ in range(11)}) == 11
    assert sequence_is_dealt(table.state)
    assert table.state.turn == 1
    with pytest.raises(Refusal, match="next turn"):
        table.do(Draw("sequence"))
    table.do(NextTurn())
    assert len(table.state.decks["sequence"].pile) == 11
