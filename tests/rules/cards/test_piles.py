"""What draws, reshuffles and second tries record, and what the sequence cards call for."""

import pytest
from attrs import evolve

from sedan_assistant.rules.battle.outcomes import (
    CardDrawn,
    CardSwapped,
    EffectSet,
    FightersAlreadyUp,
    Reshuffled,
    StrikeRestored,
)
from sedan_assistant.rules.battle.rolls import Sabotaged, ScareRolled
from sedan_assistant.rules.cards import decks, sequence
from sedan_assistant.rules.cards.decks import CardEdit, ChangeCards, Reshuffle
from sedan_assistant.rules.cards.support import strike_on_show, strikes_to_cancel
from sedan_assistant.rules.combat.panzer_scare import PanzerScare
from sedan_assistant.rules.combat.panzer_scare import Tester as Scared
from sedan_assistant.rules.combat.rally import may_rally
from sedan_assistant.rules.corrections.by_hand import MoveCard, SetTurn
from sedan_assistant.rules.corrections.of_cards import FireAfterAll, TakeBackCard
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.forces.roster import Mark, SetStatus
from sedan_assistant.rules.pieces import Strike, Unit
from sedan_assistant.rules.pieces.cards import Call, Copies, DeckName, Pile, own_card
from sedan_assistant.rules.pieces.effects import EffectKind
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Status
from tests.table import Table

GERMAN, FRENCH, EVENT, SEQUENCE = DeckName


@pytest.mark.parametrize(("rule", "cards"), [("empty", 9), ("always", 10), ("by_hand", 9)])
def test_the_next_draw_picks_from_what_the_reshuffle_rule_leaves(rule, cards):
    table = Table(support_reshuffle=rule)
    table.do(MoveCard(GERMAN, "air", Pile.DISCARDS))
    assert len(decks.next_pile(table.state, GERMAN)) == cards
    table.draw(GERMAN, "none")
    assert table.did(Reshuffled) == [Reshuffled(GERMAN, "always")] * (rule == "always")
    assert [(draw.real, draw.detail) for draw in table.did(CardDrawn)] == [(True, "")]
    assert decks.reshuffle_rule(table.state, SEQUENCE) == "by_hand"


def test_only_a_sequence_card_switches_the_sequence_deck_on(table):
    table.draw(FRENCH, "none")
    assert table.state.options["sequence"] == "off" and table.do(Reshuffle(FRENCH)) == (Reshuffled(FRENCH, "by_hand"),)


def test_a_card_is_changed_only_where_it_differs(table):
    air, fog = table.state.decks[GERMAN].card("air"), Copies(own_card("Fog"), 1)
    wanted = {GERMAN: [Copies(air, 2)], EVENT: [fog]}
    assert decks.edits_to_match(table.state, wanted) == (CardEdit(EVENT, "own:fog", fog.card, 1),)
    assert decks.edits_to_match(table.state, wanted, GERMAN) == () != decks.edits_to_match(table.state, wanted, EVENT)
    assert table.do(ChangeCards((CardEdit(GERMAN, "air", air, 2), CardEdit(EVENT, "", fog.card, 0)))) == ()
    table.do(ChangeCards((CardEdit(GERMAN, "air", evolve(air, title=" Stuka "), 2),)))
    assert table.state.decks[GERMAN].card("air").title == "Stuka"


@pytest.mark.parametrize(("drawn", "where"), [(0, Pile.DRAW), (6, Pile.DISCARDS)])
def test_grenades_are_taken_back_in_the_pile_that_they_changed(table, drawn, where):
    for card in ["none", *["artillery"] * drawn]:
        table.draw(FRENCH, card)
    table.draw(EVENT, "grenades")
    table.do(TakeBackCard(draw := table.state.shown[EVENT].id))
    assert table.did(CardSwapped) == [CardSwapped(draw, where, "none", "artillery", real=True)]


def test_a_second_fighters_card_that_did_nothing_is_no_stand_in_for_one_taken_back(table):
    table.draw(EVENT, "fighters")
    first = table.state.shown[EVENT].id
    table.draw(EVENT, "fighters")
    table.do(TakeBackCard(first))
    assert table.state.in_force(EffectKind.FIGHTERS) == []


def test_a_strike_can_be_aimed_only_while_it_stands_this_turn(table):
    assert strike_on_show(table.state, Side.GERMAN) is None
    table.draw(EVENT, "fighters")
    table.draw(GERMAN, "air")
    assert strike_on_show(table.state, Side.GERMAN) is None
    fighters, strike = (table.state.shown[deck].id for deck in (EVENT, GERMAN))
    table.do(TakeBackCard(fighters))
    assert strike_on_show(table.state, Side.GERMAN) is None
    table.do(FireAfterAll(strike))
    assert table.did(StrikeRestored) == [StrikeRestored(strike)]
    assert strike_on_show(table.state, Side.GERMAN) == Unit(Side.GERMAN, strike=Strike.AIR, draw=strike)
    for command in (TakeBackCard(strike), SetTurn(2)):
        table.do(command)
        assert strike_on_show(table.state, Side.GERMAN) is None
        table.undo()


def test_sabotage_and_the_scare_are_rolled_again_for_the_same_units_in_the_same_order(table):
    table.add("R-35, H-35")
    first, second = (stand.id for stand in table.state.stands)
    table.draw(EVENT, "sabotage")
    table.resolve(1, order=(second, first))
    table.reroll(1)
    assert table.state.last(Sabotaged).victim == second
    table.do(PanzerScare((Scared("Zouaves"),)), 6)
    table.reroll(1)
    assert [test.name for test in table.state.last(ScareRolled).tests] == ["Zouaves"]


def deal(table, call, player):
    card = evolve(own_card(call), calls=call, player=player)
    table.do(ChangeCards((CardEdit(SEQUENCE, "", card, 1),)))
    table.draw(SEQUENCE, card.key)


def test_a_sequence_card_calls_for_cpts_until_they_are_rolled_and_for_a_rally():
    table = Table(first_player="french")
    table.give(french_cpts="d6")
    deal(table, Call.CPTS, 0)
    table.do(RollCpts((Side.FRENCH,)), 3)
    assert sequence.called(table.tables.book, table.state) == sequence.Called(cpts=(Side.GERMAN,))
    deal(table, Call.RALLY, 1)
    assert sequence.called(table.tables.book, table.state) == sequence.Called(rally=(Side.FRENCH,))


def test_only_a_sides_marked_stands_in_action_may_rally(table):
    table.add("3 x infantry")
    pinned, lost, _ = (stand.id for stand in table.state.stands)
    for command in (Mark(pinned, "pinned"), Mark(lost, "pinned"), SetStatus((lost,), Status.DESTROYED)):
        table.do(command)
    assert [stand.id for stand in may_rally(table.tables.user.combat, table.state, (Side.FRENCH,))] == [pinned]
    assert may_rally(table.tables.user.combat, table.state, (Side.GERMAN,)) == []


def test_two_fighters_cancel_two_strikes_under_the_option():
    table = Table(fighters="two")
    table.draw(EVENT, "fighters")
    table.draw(EVENT, "fighters")
    assert strikes_to_cancel(table.state) == 2


def test_one_strike_spends_the_fighters_and_no_other_effect(table):
    table.draw(EVENT, "refugees")
    table.draw(EVENT, "fighters")
    assert table.state.shown[EVENT].led_to == tuple(table.did(EffectSet))
    table.draw(EVENT, "fighters")
    assert table.state.shown[EVENT].led_to == (FightersAlreadyUp(table.state.shown[EVENT].id),)
    table.draw(GERMAN, "air")
    assert [effect.kind for effect in table.state.effects] == [EffectKind.REFUGEES]


def test_the_aircraft_roll_may_be_given_as_a_total_and_still_gets_its_bonus(table):
    table.give(aircraft_die="2d6")
    table.draw(GERMAN, "air")
    assert table.state.tasks[0].turn == 1
    assert table.resolve("=7")[1].total == 8


def test_a_bombardment_shows_the_class_of_its_artillery(table):
    table.draw(FRENCH, "artillery")
    assert table.state.shown[FRENCH].detail == table.tables.book.artillery[Side.FRENCH]


def test_a_renamed_card_keeps_its_place_and_its_discards(table):
    fog, mist, rain = own_card("Fog"), own_card("Mist"), own_card("Rain")
    table.do(ChangeCards((CardEdit(EVENT, "", fog, 3), CardEdit(EVENT, "", rain, 1))))
    for key in (fog.key, fog.key):
        table.draw(EVENT, key)
    table.do(ChangeCards((CardEdit(EVENT, fog.key, mist, 4),)))
    assert (table.state.decks[EVENT].cards[-2:], table.state.decks[EVENT].discards) == ((mist, rain), (mist.key,) * 2)
    table.do(ChangeCards((CardEdit(EVENT, mist.key, mist, 1), CardEdit(EVENT, rain.key, rain, 0))))
    assert (table.state.decks[EVENT].cards[-1], table.state.decks[EVENT].discards) == (mist, (mist.key,))


def test_the_event_deck_is_reshuffled_by_its_own_option():
    table = Table(event_reshuffle="always")
    table.do(MoveCard(EVENT, "lines", Pile.DISCARDS))
    table.draw(FRENCH, "none")
    assert [decks.reshuffles_first(table.state, deck) for deck in (EVENT, FRENCH)] == [True, False]
