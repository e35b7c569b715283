"""A re-roll changes the dice and nothing else, and a redraw takes back all that its card did."""

import pytest
from attrs import evolve

from sedan_assistant.importing.armies.scare_units import units_in
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.rolls import AircraftRolled, DiceRolled, Sabotaged
from sedan_assistant.rules.battle.state import TaskKind
from sedan_assistant.rules.combat import panzer_scare
from sedan_assistant.rules.combat.panzer_scare import PanzerScare
from sedan_assistant.rules.corrections.by_hand import SetScare
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.forces.roster import SetStatus
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.dice import Roll
from sedan_assistant.rules.pieces.effects import EffectKind
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.turns import NextTurn, RollDice
from tests.table import Table


@pytest.mark.parametrize(("to_beat", "against"), [("", ()), ("0", ()), ("5", ()), ("2d4+1", (1, 2))])
def test_a_re_rolled_attack_keeps_all_but_its_dice(table, to_beat, against):
    table.add("Somua")
    table.add("PzKpfw III", Side.GERMAN)
    shot = {"target": "PzKpfw III #1", "band": Band.LONG, "to_beat": to_beat, "assault": True}
    wanted = table.attack("Somua S-35 #1", 7, *against, **shot)
    table.undo()
    table.attack("Somua S-35 #1", 2, *[4] * len(against), **shot)
    place = table.last_roll
    table.reroll(7, *against)
    assert table.state.ledger == (AttackRolled((wanted,), id=place, turn=1),)
    assert wanted.to_beat == {"": None, "0": 0, "5": 5, "2d4+1": 4}[to_beat]


def test_re_rolled_dice_keep_their_side_and_modifier(table):
    table.do(RollDice("d8+d4-1", Side.FRENCH), 1, 1)
    first = table.state.last(DiceRolled)
    table.reroll(8, 4)
    assert table.state.ledger == (evolve(first, roll=Roll((8, 4), (8, 4), -1, real=2)),) and first.side == Side.FRENCH


def test_re_rolled_cpts_are_those_of_the_same_side_alone(table):
    table.give(german_cpts="d8", french_cpts="d8")
    table.do(RollCpts((Side.GERMAN,)), 3)
    table.do(RollCpts((Side.FRENCH,)), 4)
    table.reroll(8)
    assert [table.state.cpts[side].points for side in Side] == [3, 8]


def test_last_turns_cpts_cannot_be_re_rolled(table):
    table.give(french_cpts="d8")
    table.do(RollCpts((Side.FRENCH,)), 4)
    table.do(NextTurn())
    with pytest.raises(Refusal, match="no such roll"):
        table.reroll()


@pytest.mark.parametrize(("deck", "total"), [(DeckName.GERMAN, 6), (DeckName.FRENCH, 5)])
def test_a_re_rolled_aircraft_keeps_its_side(table, deck, total):
    table.give(aircraft_die="d6")
    table.draw(deck, "air")
    table.resolve(1)
    table.reroll(5)
    assert (table.state.last(AircraftRolled).side, table.state.last(AircraftRolled).total) == (deck.side, total)


@pytest.mark.parametrize("overlap", ["side_by_side", "add_up"])
def test_a_re_rolled_cut_keeps_its_first_turn(overlap):
    table = Table(cut_overlap=overlap)
    table.draw(DeckName.EVENT, "lines")
    table.resolve(6, french_rolled=True)
    table.do(NextTurn())
    table.reroll(2)
    assert [(effect.first, effect.last) for effect in table.state.effects] == [(2, 3)]


def test_re_rolled_sabotage_keeps_its_order(table):
    table.add("R-35, H-39, H-35")
    table.draw(DeckName.EVENT, "sabotage")
    table.resolve(1, order=(table.stand("H-35 #1").id, table.stand("H-39 #1").id))
    table.reroll(2, 2, 1)
    assert [test.name for test in table.state.last(Sabotaged).tests] == ["H-35 (53)", "H-39 (52)", "R-35 (51)"]


def test_a_victim_that_has_been_destroyed_since_stays_destroyed(table):
    table.add("3 x R-35")
    table.draw(DeckName.EVENT, "sabotage")
    table.resolve(1)
    table.do(SetStatus((table.stand("R-35 #1").id,), Status.DESTROYED))
    table.reroll(2, 1)
    assert [stand.status for stand in table.state.stands] == [Status.DESTROYED, Status.IMMOBILISED, Status.ON_TABLE]


def test_a_re_rolled_scare_keeps_its_stands(table):
    table.add("2 x infantry")
    table.do(PanzerScare(tuple(panzer_scare.Tester(stand=stand.id) for stand in table.state.stands)), 6, 1)
    table.reroll(1, 6)
    assert [stand.status for stand in table.state.stands] == [Status.ON_TABLE, Status.RAN_AWAY]


def test_a_scare_that_was_set_back_cannot_be_re_rolled(table):
    table.do(PanzerScare(units_in("1")), 1)
    scare = table.last_roll
    table.do(SetScare(False))
    with pytest.raises(Refusal, match="no such roll"):
        table.do(Reroll(scare))


@pytest.mark.parametrize(
    ("deck", "card", "other"),
    [(DeckName.GERMAN, "air", "none"), (DeckName.EVENT, "lines", "refugees"), (DeckName.EVENT, "sabotage", "refugees")],
)
def test_the_roll_of_a_redrawn_card_is_taken_back_and_cannot_be_made_again(table, deck, card, other):
    table.add("2 x R-35")
    table.give(aircraft_die="d6")
    table.draw(deck, card)
    table.resolve(1)
    roll = table.last_roll
    table.redraw(deck, other)
    assert {stand.status for stand in table.state.stands} == {Status.ON_TABLE}
    assert not table.state.in_force(EffectKind.LINES)
    with pytest.raises(Refusal, match="no such roll"):
        table.do(Reroll(roll))


def test_a_redraw_leaves_what_other_cards_did(table):
    table.draw(DeckName.EVENT, "fighters")
    table.draw(DeckName.EVENT, "sabotage")
    table.draw(DeckName.EVENT, "lines")
    table.redraw(DeckName.EVENT, "grenades")
    assert [task.kind for task in table.state.tasks] == [TaskKind.SABOTAGE]
    assert [effect.kind for effect in table.state.effects] == [EffectKind.FIGHTERS]


def test_redrawn_grenades_put_the_bombardment_back_where_it_was_taken(table):
    for card in ["none", *["artillery"] * 6]:
        table.draw(DeckName.FRENCH, card)
    before = table.state.decks[DeckName.FRENCH]
    table.draw(DeckName.EVENT, "grenades")
    table.redraw(DeckName.EVENT, "refugees")
    assert table.state.decks[DeckName.FRENCH] == before


def test_redrawing_a_card_that_was_not_in_the_pile_puts_none_back(table):
    for _ in range(2):
        table.draw(DeckName.EVENT, "refugees")
    table.redraw(DeckName.EVENT, "fighters")
    assert table.state.decks[DeckName.EVENT].discards == ("refugees", "fighters")
