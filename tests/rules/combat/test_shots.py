"""What the tables make of a shot. In `taught` an R-35 has a defence of 4, and any gun one of 4/3."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.attacks import ResultSet
from sedan_assistant.rules.cards.support import strike_on_show
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.results import results_on_offer
from sedan_assistant.rules.combat.shot import Aim, plan
from sedan_assistant.rules.corrections.of_cards import TakeBackCard
from sedan_assistant.rules.pieces import unit_of
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.tables.combat_edits import (
    set_modifiers,
    set_results,
    set_unit_value,
    with_combat,
)
from sedan_assistant.rules.tables.combat_rules import SKIPPED, Changes, Modifier, Reading, ResultBand, ResultList
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.tables.roles import Role
from sedan_assistant.rules.tables.table_edits import add_column, set_cell, set_role
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.views.shots import chance_of
from tests.taught import BY_MARGIN, BY_MULTIPLES, NOTHING, PINNED, condition, taught_battle


def planned(table, firer, target=None, **given):
    ends = [unit_of(table.stand(each)) if isinstance(each, int) else each for each in (firer, target)]
    return plan(table.tables, table.state, Aim(ends[0], target=ends[1], **given))


def with_columns(tables, row, **columns):
    for column, (text, role) in columns.items():
        tables = set_role(set_cell(add_column(tables, "afv", column), "afv", row, column, text), "afv", column, role)
    return tables


@pytest.mark.parametrize(
    ("firer", "shot", "faces", "shares"),
    [
        (53, {"target": 1, "band": Band.SHORT, "to_beat": "d6"}, (8, 6), ("5/16", "1/4", "7/16")),
        (53, {"target": 3, "to_beat": "3"}, (8,), ("3/8", "1/4", "3/8")),
    ],
    ids=["d8 + 1 against d6 by margin", "d8 against 3 by multiples"],
)
def test_the_reference_values_over_every_roll(firer, shot, faces, shares):
    table, seen = taught_battle(), Counter()
    for roll in product(*(range(1, sides + 1) for sides in faces)):
        table.attack(firer, *roll, weapon=0, **shot)
        seen[condition(table, shot["target"])] += 1
        table.undo()
    ends = [(Status.ON_TABLE,), (Status.ON_TABLE, "pinned"), (Status.DESTROYED,)]
    assert [Fraction(seen[end], seen.total()) for end in ends] == list(map(Fraction, shares))
    set_up = planned(table, firer, shot["target"], to_beat=shot["to_beat"])
    assert chance_of(set_up, set_up.range_modifiers[shot.get("band", Band.MEDIUM)]) == 1 - Fraction(shares[0])


BY_TOTAL = ResultList(
    Reading.TOTAL, (ResultBand(NOTHING, None, 3), ResultBand(PINNED, 4, 5), ResultBand(NOTHING, 6, None))
)


@pytest.mark.parametrize("bands", [BY_MARGIN, BY_MULTIPLES, BY_TOTAL, ResultList()], ids=range(4))
@pytest.mark.parametrize(("to_beat", "against"), [("", ()), ("0", ()), ("d4+1", (4,))])
@pytest.mark.parametrize("band", Band)
def test_the_odds_on_a_range_button_are_those_of_rolling_every_face(bands, to_beat, against, band):
    table = taught_battle()
    table.tables = set_results(table.tables, True, bands)
    given, effects = {"to_beat": to_beat, "modifiers": ("Cover",), "extra": 1}, []
    for roll in product(*(range(1, sides + 1) for sides in (6, *against))):
        attack = table.attack(1, *roll, target=51, band=band, **given)
        effects.append(condition(table, 51) != (Status.ON_TABLE,) if bands.bands else attack.total > attack.to_beat)
        table.undo()
    shot = planned(table, 1, 51, **given)
    assert chance_of(shot, shot.range_modifiers[band]) == Fraction(sum(effects), len(effects))


def test_with_nothing_taught_there_is_a_total_and_no_defence_odds_or_result(tables):
    table = taught_battle(tables)
    attack = table.attack(1, 6, target=51)
    assert (attack.total, attack.to_beat, table.did(ResultSet)) == (6, None, [])
    assert chance_of(planned(table, 1, 51), 0) is None
    assert [each.label for each in results_on_offer(tables.user.combat, attack)] == [
        "No effect",
        "Marked",
        "Immobilised",
        "Destroyed",
    ]


def test_bands_that_need_a_defence_give_nothing_without_one():
    table = taught_battle()
    assert table.attack(1, 6, target=53).total == 6 and not table.did(ResultSet)
    assert chance_of(planned(table, 1, 53), 0) is None


def test_the_machine_gun_is_the_default_against_foot_once_its_die_is_known():
    table = taught_battle()
    assert [planned(table, 1, target).weapon.die for target in (None, 51, 54)] == ["d6", "d6", "d6"]
    table.give(hmg_die="d10")
    assert [planned(table, 1, target).weapon.die for target in (None, 51, 54, 55)] == ["d6", "d6", "HMG", "HMG"]


def test_the_default_weapon_follows_the_roles_and_a_chosen_one_stands():
    table = taught_battle()
    table.tables = with_columns(
        table.tables, "PzKpfw III", Soft=("d4", Role.AGAINST_OTHERS), Hard=("d12", Role.AGAINST_VEHICLES)
    )
    assert [str(planned(table, 1, target).dice) for target in (51, 54)] == ["d12", "d4"]
    assert str(planned(table, 1, 51, weapon="Soft|d4").dice) == "d4"
    with pytest.raises(Refusal, match="no such weapon"):
        table.do(Attack(unit_of(table.stand(1)), "Soft|d20"))


def test_the_defence_is_the_targets_and_each_column_or_part_of_a_cell_is_a_facing():
    table = taught_battle()
    table.tables = with_columns(table.tables, "R-35", Turret=("5/d6", Role.DEFENCE))
    facings = planned(table, 1, 51).facings
    assert [(each.name, str(each.value)) for each in facings] == [
        ("Hull", "4"),
        ("Front turret", "5"),
        ("Side or rear turret", "d6"),
    ]
    assert table.attack(1, 1, target=51).to_beat == 4
    attack = table.attack(1, 1, 2, target=51, facing=facings[2].key)
    assert (attack.facing, attack.to_beat, attack.against.sides) == ("Side or rear turret", 2, (6,))
    assert table.attack(51, 1, target=1).to_beat is None
    with pytest.raises(Refusal, match="no longer has that defence"):
        table.attack(1, target=51, facing="Roof|0")


def test_a_typed_defence_is_for_that_shot_alone():
    table = taught_battle()
    assert [table.attack(1, 1, target=51, **given).to_beat for given in ({"to_beat": "9"}, {})] == [9, 4]


def test_a_types_own_defence_comes_before_its_kinds_and_may_be_none():
    table = taught_battle()
    assert [each.value for each in planned(table, 1, 55).facings] == [4, 3]
    table.tables = set_unit_value(table.tables, "defences", table.stand(55).type.upper(), "2")
    assert planned(table, 1, 55).defence == 2
    table.tables = set_unit_value(table.tables, "defences", table.stand(55).type, SKIPPED)
    assert planned(table, 1, 55).defence is None


def test_our_armour_figures_are_never_a_defence(tables):
    column = next(column for column in tables.by_key["afv"].columns if column.startswith("Armour"))
    assert planned(taught_battle(set_role(tables, "afv", column, Role.DEFENCE)), 1, 51).facings == []


@pytest.mark.parametrize(
    ("changes", "by", "to_beat", "wanted"),
    [
        (Changes.ROLL, -2, "4", ("d6", -2, "4")),
        (Changes.DEFENCE, 2, "4", ("d6", 0, "6")),
        (Changes.DEFENCE, 2, "d8", ("d6", 0, "d8+2")),
        (Changes.DIE, 1, "d8", ("d8", 0, "d8")),
        (Changes.DIE, 5, "4", ("d20", 0, "4")),
        (Changes.DIE, -3, "4", ("d4", 0, "4")),
        (Changes.DEFENCE_DIE, 1, "2d12+1", ("d6", 0, "2d20+1")),
        (Changes.DEFENCE_DIE, 1, "d3", ("d6", 0, "d3")),
        (Changes.DEFENCE_DIE, 1, "4", ("d6", 0, "4")),
    ],
)
def test_a_modifier_acts_only_while_it_is_on(changes, by, to_beat, wanted):
    table = taught_battle()
    table.tables = set_modifiers(table.tables, [Modifier("Dusk", changes, by)])
    on, off = (planned(table, 1, 51, to_beat=to_beat, modifiers=names) for names in (("Dusk",), ()))
    assert (str(on.dice), on.bonus, str(on.defence)) == wanted
    assert (str(off.dice), off.bonus, str(off.defence)) == ("d6", 0, to_beat)


def test_the_log_has_the_modifiers_and_the_typed_distance():
    table = taught_battle()
    attack = table.attack(1, 4, target=51, band=Band.SHORT, modifiers=("Cover",), extra=2, distance="5 in")
    assert (attack.total, attack.to_beat, attack.distance) == (7, 5, "12.7")
    assert "Rolled 4" in table.said and "+1 short (12.7 cm), defence +1 Cover, +2 typed in: 7 against" in table.said
    with pytest.raises(Refusal, match="not a distance"):
        table.attack(1, distance="near")


def test_a_range_column_settles_the_band():
    table = taught_battle()
    table.tables = with_columns(table.tables, "PzKpfw III", Near=("10", Role.SHORT), Far=("30", Role.MEDIUM))
    assert [table.attack(1, 1, distance=cm).band for cm in ("10", "30", "31")] == list(Band)


def test_a_side_does_not_fire_at_itself():
    with pytest.raises(Refusal, match="both German"):
        taught_battle().attack(1, target=2)


@pytest.mark.parametrize(("has_it", "total"), [(False, 4), (True, 5)])
def test_foot_fires_with_the_referees_die_and_has_the_range_modifier_if_they_say_so(has_it, total):
    table = taught_battle()
    table.tables = with_combat(table.tables, foot_has_range_modifier=has_it)
    attack = table.attack(3, 4, target=55, band=Band.SHORT)
    assert (attack.total, attack.origin, "≈" in table.said) == (total, "yours", False)
    assert table.stand(55).markers == ("pinned",) * has_it


def test_an_assault_by_foot_is_rolled_at_once_and_leaves_the_scare_alone():
    table = taught_battle()
    table.attack(3, 6, target=54, assault=True, to_beat="3")
    assert table.said.startswith("infantry (3) assaults infantry (54): destroyed. Rolled 6")
    assert (table.state.tasks, table.state.scare_spent) == ((), False)


@pytest.mark.parametrize(("card", "name"), [("artillery", "Bombardment"), ("air", "Air strike")])
def test_a_strike_takes_a_target_and_a_result_but_no_range(card, name):
    table = taught_battle()
    table.tables = set_unit_value(table.tables, "dice", name, "d10")
    table.draw(DeckName.GERMAN, card)
    attack = table.attack(strike_on_show(table.state, Side.GERMAN), 7, target=51, band=Band.SHORT)
    assert (attack.band, attack.total, condition(table, 51)) == (None, 7, (Status.DESTROYED,))
    assert table.said.startswith(f"German {name.lower()} destroys R-35 (51)") and "short" not in table.said


def test_only_a_strike_that_stands_this_turn_can_be_aimed(table):
    def aimable():
        return strike_on_show(table.state, Side.GERMAN) is not None

    table.draw(DeckName.EVENT, "fighters")
    assert [table.draw(DeckName.GERMAN, card) and aimable() for card in ("none", "air", "air")] == [False, False, True]
    table.do(NextTurn())
    assert not aimable()
    table.draw(DeckName.GERMAN, "artillery")
    table.do(TakeBackCard(table.state.shown[DeckName.GERMAN].id))
    assert not aimable()
