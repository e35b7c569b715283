"""The edges of dice, weapons, odds and terrain."""

from fractions import Fraction
from pathlib import Path

import pytest
from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules import odds
from sedan_assistant.rules.combat.modifiers import stepped
from sedan_assistant.rules.combat.shot import Aim, plan
from sedan_assistant.rules.combat.weapons import Defence, Weapon
from sedan_assistant.rules.forces import terrain
from sedan_assistant.rules.forces.units import stand_for
from sedan_assistant.rules.pieces import Strike, Unit
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.dice import Dice, Roll, parse_dice, read_face, signed
from sedan_assistant.rules.pieces.effects import EffectKind, traits_of
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Kind
from sedan_assistant.rules.tables import combat_edits, table_edits
from sedan_assistant.rules.tables.combat_bands import check_results, short_name
from sedan_assistant.rules.tables.combat_rules import Changes, Modifier, Reading, Result, ResultBand, ResultList
from sedan_assistant.rules.tables.ranges import Ranges
from sedan_assistant.rules.tables.roles import Role
from sedan_assistant.rules.turns import SetOption

PANZER, R35 = Unit(Side.GERMAN, type="PzKpfw III"), Unit(Side.FRENCH, type="R-35")
PINNED = Result(marker="pinned")


def test_dice_may_reach_their_limits():
    assert parse_dice("99d2+d1000+600+400") == Dice((2,) * 99 + (1000,), 1000)
    assert parse_dice("d6".ljust(80)) == Dice((6,)) and signed(-2) == "−2"
    with pytest.raises(Refusal, match="100d6"):
        parse_dice("100d6+d6")


@pytest.mark.parametrize("text", ["x", "٣", "000003"])
def test_a_face_is_a_few_plain_digits(text):
    with pytest.raises(Refusal):
        read_face(text, 6)


def test_only_a_d66_lies_on_the_table_as_two_dice():
    assert Dice((66,)).thrown == (6, 6) and Roll((66, 20), (61, 12)).thrown == [(6, 6), (6, 1), (20, 12)]
    assert Roll((6, 6), (), 1, 2, together=7).total == 8


@pytest.mark.parametrize("kind", EffectKind)
def test_each_effect_has_its_words_its_picture_and_its_colour(kind):
    traits = traits_of(kind)
    assert all((traits.name, traits.chip, traits.log_line, traits.lapse, traits.marker))
    assert (Path(__file__).parents[2] / "resources/art" / f"{traits.art}.svg").exists()
    assert traits.tone == ("french" if kind == EffectKind.FIGHTERS else "event")


def test_a_die_steps_only_as_far_as_the_sizes_go():
    assert stepped(Dice((4, 7, 8)), 1, [4, 6, 8]) == Dice((6, 7, 8))


def test_a_shot_takes_the_weapon_that_is_picked_or_else_the_one_that_suits(table):
    table.give(hmg_die="d10")
    foot = Unit(Side.FRENCH, type="infantry")
    gun, machine_gun = plan(table.tables, table.state, Aim(PANZER)).weapons
    assert (gun.die, machine_gun) == ("d6", Weapon("MG", "HMG", "yours", "Has MG", Role.AGAINST_OTHERS))
    for key, target, weapon in (("", R35, gun), ("", foot, machine_gun), (gun.key, foot, gun), ("gone", R35, None)):
        assert plan(table.tables, table.state, Aim(PANZER, key, target=target)).weapon == weapon


def test_a_shot_is_planned_the_same_whichever_was_planned_before(table):
    tables = table_edits.set_cell(table.tables, "afv", "R-35", "Defence", "4/d6")
    tables = combat_edits.set_modifiers(tables, [Modifier("Cover", Changes.DEFENCE, 1)])
    first = Aim(PANZER, target=R35)
    changes = {
        "firer": (Unit(Side.GERMAN, type="PzKpfw IV"), Unit(Side.GERMAN, strike=Strike.AIR)),
        "target": (None, Unit(Side.FRENCH, type="H-39"), Unit(Side.FRENCH, type="infantry")),
        "weapon": ("Has MG|HMG",),
        "facing": ("Defence|1",),
        "to_beat": ("3",),
        "modifiers": (("Cover",),),
        "extra": (2,),
    }
    for aim in (evolve(first, **{name: value}) for name, values in changes.items() for value in values):
        assert plan(tables, table.state, first) != plan(tables, table.state, aim)
        assert plan(tables, table.state, aim) == plan(evolve(tables), table.state, aim)


def test_a_strike_takes_no_die_of_a_gun(table):
    tables = combat_edits.set_unit_value(table.tables, "dice", "Gun", "d8")
    strike = Unit(Side.GERMAN, strike=Strike.BOMBARDMENT)
    shot = plan(tables, table.state, Aim(strike, extra=1000))
    assert (shot.weapon, shot.weapon.key, shot.results) == (Weapon("Die", "", "yours"), "own", ResultList())
    assert (shot.firer.id, shot.firer.side, shot.firer.kind) == (0, Side.GERMAN, Kind.GUN)
    bare = stand_for(tables, table.state, Unit(Side.FRENCH, type="Blue"))
    assert (bare.id, bare.name, bare.type, bare.kind) == (0, "Blue", "Blue", Kind.FOOT)


def test_a_defence_comes_from_the_referees_cell_unless_one_is_typed(table):
    tables = table_edits.set_cell(table.tables, "afv", "R-35", "Defence", "4/d6*")
    tables = combat_edits.set_modifiers(tables, [Modifier("Cover", Changes.DEFENCE, 1)])
    shot = plan(tables, table.state, Aim(PANZER, target=R35, modifiers=("Cover",)))
    assert shot.facings == [
        Defence("Defence|0", "Front defence", 4),
        Defence("Defence|1", "Side or rear defence", Dice((6,))),
    ]
    typed = plan(tables, table.state, Aim(PANZER, target=R35, to_beat="d8", modifiers=("Cover",)))
    assert (shot.defence, typed.defence, typed.facing) == (5, Dice((8,), 1), None)


def test_a_range_comes_from_a_named_column_or_one_with_the_role_or_the_master_value(table):
    for column, text in (("Band A", "10"), ("Max range", "90")):
        table.tables = table_edits.set_cell(table.tables, "afv", "R-35", column, text)
    table.give(short_range="Band A", long_range="40", max_range="60")
    assert plan(table.tables, table.state, Aim(R35)).ranges == Ranges(10, 40, 90)
    assert plan(table.tables, table.state, Aim(PANZER)).ranges == Ranges(None, 40, 60)


def test_result_bands_may_reach_their_limits():
    twelve = [
        ResultBand(PINNED, None, -999),
        *(ResultBand(PINNED, n, n) for n in range(-998, -988)),
        ResultBand(PINNED, -988),
    ]
    multiples = ResultList(Reading.MULTIPLE, (ResultBand(PINNED, 20),))
    for results in (ResultList(Reading.TOTAL, tuple(twelve)), multiples):
        check_results(results, True)
        assert results.result(20, 1) == PINNED
    assert ResultList(Reading.TOTAL, tuple(twelve)).result(0, None) == PINNED and short_name("x" * 30, "") == "x" * 30


def test_the_chance_of_any_effect():
    d6, bands = Dice((6,)), (ResultBand(Result(), None, 2), ResultBand(PINNED, 3))
    by_total, by_margin, none = ResultList(Reading.TOTAL, bands), ResultList(Reading.MARGIN, bands), ResultList()
    assert [odds.any_effect(d6, 1, None, results) for results in (by_total, by_margin, none)] == [
        Fraction(5, 6),
        None,
        None,
    ]
    assert [odds.any_effect(d6, 1, 3, results) for results in (by_margin, none)] == [Fraction(1, 3), Fraction(2, 3)]
    assert odds.any_effect(d6, 0, 6, none) == 0 and odds.versus(d6, 0, 0) == (1, 0, 0)
    assert odds.versus(Dice((1000,)), 0, 500)[0] == Fraction(1, 2)


def test_the_odds_of_sabotage_follow_the_roster_and_the_option(table):
    table.add("B1-bis, R-35")
    assert odds.sabotage_of(table.tables, table.state, table.state.stands) == [Fraction(3, 4), Fraction(1, 4)]
    table.do(SetOption("sabotage_order", "random"))
    assert odds.sabotage_of(table.tables, table.state, table.state.stands) == [Fraction(11, 16), Fraction(5, 16)]


def test_only_the_french_lose_their_roads_to_refugees(table):
    assert terrain.has_road_bonus(table.state, Side.FRENCH)
    table.draw(DeckName.EVENT, "refugees")
    assert [terrain.has_road_bonus(table.state, side) for side in (Side.GERMAN, Side.FRENCH)] == [True, False]


def test_mines_are_german_and_bunkers_and_teeth_french(tables):
    assert terrain.allowed_works(tables.book, Side.GERMAN) == [Kind.MINEFIELD]
    assert terrain.allowed_works(tables.book, Side.FRENCH) == [Kind.BUNKER, Kind.TEETH]


def test_two_dice_make_seven_in_six_ways():
    assert [odds.totals(Dice((6, 6)))[total] for total in (2, 7, 12)] == [1, 6, 1]


def test_a_strike_has_no_range_modifier_and_a_target_falls_back_on_the_defence_of_its_kind(table):
    table.tables = combat_edits.set_unit_value(
        combat_edits.set_unit_value(table.tables, "dice", "Bombardment", "d8"), "defences", "AFV", "4"
    )
    shot = table.attack(Unit(Side.GERMAN, strike=Strike.BOMBARDMENT), 5, target=R35)
    assert (shot.band, shot.total, shot.to_beat) == (None, 5, 4)
