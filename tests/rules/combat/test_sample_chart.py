"""Naturals, words, aircraft, markers, rallies, break shares and costs, by the sample chart and with real dice.

At Foot, a shot takes the firer's face and then the target's. A German 3 against 2 pins, and a 4 against 2 shakes.
"""

import json

import pytest
from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.log import as_json
from sedan_assistant.rules.battle.attacks import AttackRolled, led_to
from sedan_assistant.rules.battle.chance import NeedDie
from sedan_assistant.rules.battle.outcomes import BreakPointReached
from sedan_assistant.rules.battle.rolls import Rallied
from sedan_assistant.rules.cards.support import strike_on_show
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.break_point import broken
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.combat.results import SetResult, results_on_offer
from sedan_assistant.rules.combat.shot import Aim, plan
from sedan_assistant.rules.corrections.of_rolls import Reroll, SetTest, StrikeOut
from sedan_assistant.rules.cpts import RollCpts, SpendCpts
from sedan_assistant.rules.forces.hiding import Hide
from sedan_assistant.rules.forces.roster import Mark, SetStatus
from sedan_assistant.rules.pieces import DeckName, Dice, Side, Status, Unit, unit_of
from sedan_assistant.rules.running import Attempt, free_id, run
from sedan_assistant.rules.tables import combat_edits as edits
from sedan_assistant.rules.tables.combat_rules import CptCosts, MarkerRule, Natural, Result, ResultBand, ResultList
from sedan_assistant.rules.tables.roles import Role
from sedan_assistant.rules.tables.table_edits import add_column, set_cell, set_role
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.views.needs import needs_text, shot_needs
from sedan_assistant.views.sentences import warnings
from sedan_assistant.views.table_changes import effect_of
from tests.sample_chart import sample_battle, sample_tables
from tests.table import Table
from tests.taught import BY_MARGIN, DESTROYED, NOTHING, PINNED, charted_battle, condition

SHAKEN, DECIDE = Result(marker="shaken", says="Fall back 5 cm"), Result(decide=True)
SOFT, HARD = "in soft cover", "in hard cover"


@pytest.fixture
def table():
    return sample_battle()


def teach(table, **rules):
    table.tables = edits.with_combat(table.tables, **rules)


def mark(table, marker, *tags):
    for tag in tags:
        table.do(Mark(table.stand(tag).id, marker))


def rally(table, *tags):
    return Rally((table.stand(tags[0]).side,), stands=tuple(table.stand(tag).id for tag in tags))


def cpts(table):
    report = json.loads(as_json(table.journal))["cpts"]
    assert list(report) == ["german", "french"]
    return tuple(report.values())


def roll_cpts(table):
    """The Germans get 7, and the French 5."""
    table.do(RollCpts(), 3, 4, 3)


def planned(table, firer, target, **given):
    return plan(
        table.tables, table.state, Aim(unit_of(table.stand(firer)), target=unit_of(table.stand(target)), **given)
    )


def test_a_natural_1_misses_whatever_is_added_and_still_does_when_it_is_corrected_late(table):
    shot = table.fire(1, 1, target=51, extra=9)
    assert condition(table, 51) == ("on table",) and "It is a natural 1." in table.said
    table.do(NextTurn())
    assert table.correct(shot, target=unit_of(table.stand(52)), extra=12).result == NOTHING
    table.do(Reroll(shot), 2)
    assert condition(table, 52) == ("destroyed",) and "natural" not in table.said


def test_the_highest_follows_the_die_as_it_is_stepped_and_needs_no_defence(table):
    teach(table, vehicles=evolve(BY_MARGIN, naturals=(Natural("highest", DESTROYED),)), defences={})
    assert table.attack(1, 4, target=51).result is None
    assert table.attack(1, 4, target=52, modifiers=("Moved",)).result == DESTROYED


def test_an_assault_has_the_naturals_of_fire_unless_it_has_a_list_of_its_own(table):
    def result():
        return table.attack(3, 1, target=51, assault=True, extra=3).result

    assert result() == NOTHING
    teach(table, assault_vehicles=ResultList(naturals=(Natural(2, NOTHING),)))
    assert result().marker == "buttoned up"
    teach(table, assault_vehicles=BY_MARGIN)
    assert result() == PINNED


def test_a_results_words_are_logged_and_come_with_it_when_it_is_tapped_in_late(table):
    miss = table.fire(3, 2, 4, target=54)
    table.attack(3, 4, 2, target=53)
    assert "shaken (Fall back 5 cm)" in table.said
    table.do(NextTurn())
    assert SHAKEN in results_on_offer(table.tables.user.combat, table.state.fact(miss, AttackRolled).shots[0])
    table.do(SetResult(miss, SHAKEN))
    assert "Fall back 5 cm" in table.said and condition(table, 54) == ("on table", "shaken")


@pytest.mark.parametrize(
    ("again", "says"), [(PINNED, "Fall back 5 cm"), (Result(marker="routed", says="Run"), "Run"), (DESTROYED, "")]
)
def test_a_second_marker_keeps_the_first_words_unless_it_has_its_own_or_destroys(table, again, says):
    teach(table, marker_rules={"shaken": MarkerRule(again)})
    mark(table, "shaken", 53)
    shot = table.fire(3, 4, 2, target=53)
    assert led_to(table.state, shot, table.stand(53).id) == evolve(again, says=says)


def test_i_will_decide_gives_the_total_and_waits(table):
    teach(table, vehicles=ResultList(bands=(ResultBand(NOTHING, None, 0), ResultBand(DECIDE, 1))))
    shot = table.attack(1, 5, target=51)
    attack = table.last_roll
    assert (shot.total, shot.result, shot.proposed) == (5, None, None)
    assert DECIDE not in results_on_offer(table.tables.user.combat, shot)
    table.do(NextTurn())
    assert len(json.loads(as_json(table.journal))["open"]) == 1
    with pytest.raises(Refusal, match="decided"):
        table.do(SetResult(attack, DECIDE))
    table.do(SetResult(attack, DESTROYED))
    assert table.correct(attack, target=unit_of(table.stand(52))).result == DESTROYED
    assert (condition(table, 51), condition(table, 52), table.state.unsettled) == (("on table",), ("destroyed",), ())


def test_a_correction_with_the_same_total_drops_a_result_that_is_now_for_the_referee_to_decide(table):
    teach(table, assault_vehicles=ResultList(naturals=(Natural(4, DECIDE),)))
    shot = table.fire(3, 4, target=51)
    assert table.correct(shot, assault=True).result is None and condition(table, 51) == ("on table",)


def test_a_correction_with_the_same_total_drops_the_result_of_a_natural_that_is_none_now(table):
    teach(table, vehicles=ResultList(naturals=(Natural("highest", DESTROYED),)))
    teach(table, assault_vehicles=ResultList(naturals=(Natural(1, NOTHING),)))
    shot = table.fire(3, 4, target=51)
    assert table.correct(shot, assault=True).result is None
    assert condition(table, 51) == ("on table",)


def air_strike(table, face):
    table.draw(DeckName.GERMAN, "air")
    table.resolve(face)
    return strike_on_show(table.state, Side.GERMAN)


def test_each_aircraft_has_its_own_die_and_keeps_it_in_a_late_correction(table):
    shots = [table.fire(air_strike(table, face), 2, target=51) for face in (5, 1, 3)]
    table.do(NextTurn())
    corrected = [table.correct(shot, target=unit_of(table.stand(52))) for shot in shots]
    assert [(shot.type, *shot.roll.sides) for shot in corrected] == [("Stuka", 12), ("Bf 109", 4), ("Hs 123", 8)]


def test_an_aircraft_with_no_die_is_asked_for_by_name_and_borrows_none(table):
    teach(table, dice={"Stuka": "d12", "Air strike": "d12"})
    attack = Attack(air_strike(table, 1), target=unit_of(table.stand(51)))
    assert run(table.tables, table.journal, Attempt(attack), free_id(table.journal)).need == NeedDie("dice", "Bf 109")


def test_a_die_for_one_shot_is_kept_by_that_shot_alone(table):
    shot = table.fire(1, 2, target=51, die="d12")
    assert "d12 (typed in)" in table.said and table.attack(1, 2, target=51).roll.sides == (6,)
    table.do(NextTurn())
    table.do(Reroll(shot), 11)
    assert table.correct(shot, target=unit_of(table.stand(52))).roll.faces == (11,)
    assert table.correct(shot, 2, die="").roll.sides == (6,) and condition(table, 52) == ("on table",)
    with pytest.raises(Refusal, match="not a roll"):
        table.attack(1, target=51, die="big")


def test_one_cover_replaces_the_other_and_striking_it_out_brings_that_back(table):
    mark(table, SOFT, 53)
    mark(table, HARD, 53)
    hard = table.state.ledger[-1].id
    assert condition(table, 53) == ("on table", HARD) and planned(table, 3, 53).defence == Dice((8,))
    table.do(NextTurn())
    table.do(StrikeOut(hard))
    assert condition(table, 53) == ("on table", SOFT) and planned(table, 3, 53).defence == Dice((6,))


def test_with_no_roster_the_later_cover_switch_wins():
    table, foot = Table(tables=sample_tables()), Unit(Side.FRENCH, type="Foot")
    for switches, sides in ((("Soft cover", "Hard cover"), 8), (("Hard cover", "Soft cover"), 6)):
        assert table.attack("PzKpfw III", 2, 4, target=foot, modifiers=switches).against.sides == (sides,)


def test_a_shots_marker_replaces_by_the_rule_of_its_time(table):
    teach(
        table, marker_rules={"pinned": MarkerRule(Result(marker="shaken")), "shaken": MarkerRule(replaces=("pinned",))}
    )
    miss, _ = table.fire(3, 2, 4, target=54), table.fire(3, 3, 2, target=53)
    second, shaken = table.fire(4, 3, 2, target=53), table.fire(5, 4, 2, target=54)
    assert condition(table, 53) == ("on table", "shaken")
    teach(table, marker_rules={})
    table.do(NextTurn())
    table.do(SetResult(miss, PINNED))
    table.correct(shaken, firer=unit_of(table.stand(6)))
    table.do(StrikeOut(second))
    assert (condition(table, 53), condition(table, 54)) == (("on table", "pinned"), ("on table", "shaken"))


@pytest.mark.parametrize(("assault", "verb"), [(False, "fire"), (True, "assault")])
def test_a_barred_stand_is_warned_of_and_goes_on_but_not_in_a_shot_from_before_its_marker(table, assault, verb):
    early = table.fire(3, 2, 4, target=54, assault=assault)
    mark(table, "shaken", 3)
    assert table.attack(3, 3, 2, target=53, assault=assault).result == PINNED
    assert f"infantry (3) is shaken, and may not {verb}." in table.said
    assert table.correct(early, target=unit_of(table.stand(55))).barred_by == ""


def test_chosen_stands_rally_and_try_once_a_turn_unless_they_are_picked_again(table):
    roll_cpts(table)
    mark(table, "pinned", 53, 54, 55)
    table.do(rally(table, 54, 56), 4)
    table.do(Rally((Side.FRENCH,)), 5, 1)
    with pytest.raises(Refusal, match="yet to try"):
        table.do(Rally((Side.FRENCH,)))
    table.do(rally(table, 54), 6)
    assert [table.stand(tag).markers for tag in (53, 54, 55)] == [(), (), ("pinned",)] and cpts(table) == (7, 1)


def test_a_rally_is_paid_for_by_each_stand_in_view_that_tried(table):
    roll_cpts(table)
    mark(table, "pinned", 53, 54, 55)
    table.do(Hide(table.stand(55).id))
    table.do(Rally((Side.FRENCH,)), 1, 1)
    assert cpts(table) == (7, 3)
    table.reroll(6, 6)
    assert cpts(table) == (7, 3)
    table.do(SetTest(tried := table.state.last(Rallied).id, table.stand(53).id, "infantry (53)", None))
    assert cpts(table) == (7, 4)
    table.do(StrikeOut(tried))
    assert cpts(table) == (7, 5)


@pytest.mark.parametrize(("share", "point"), [("half", 4), ("1/3", 3), ("40%", 3), ("1%", 1), ("100%", 7)])
def test_a_break_share_is_rounded_up_and_counts_hidden_stands_but_no_bunker(table, share, point):
    teach(table, break_shares={Side.FRENCH: share})
    table.add("2 x bunker")
    table.do(Hide(table.stand(57).id))
    told = []
    for tag in range(51, 58):
        table.do(SetStatus((table.stand(tag).id,), Status.DESTROYED))
        told += table.did(BreakPointReached)
    assert told == [BreakPointReached(Side.FRENCH, point, point)]


def test_a_side_is_above_its_share_again_when_a_loss_is_struck_out_late(table):
    shots = [table.fire(52, 8, 1, target=tag) for tag in (3, 4, 5)]
    assert broken(table.tables.user.combat, table.state) == [Side.GERMAN]
    table.do(NextTurn())
    assert "no longer at its break point" in warnings(table.do(StrikeOut(shots[0])))
    assert broken(table.tables.user.combat, table.state) == []
    table.undo()
    assert broken(table.tables.user.combat, table.state) == [Side.GERMAN]


def test_a_side_with_no_roster_has_no_share_to_lose():
    table = Table(tables=sample_tables())
    assert table.attack("PzKpfw III", 6, 1, target=Unit(Side.FRENCH, type="Foot")).result == DESTROYED
    assert table.did(BreakPointReached) == broken(table.tables.user.combat, table.state) == []


def test_a_cost_is_taken_with_its_shot_and_comes_back_with_an_undo_or_a_strike_out(table):
    roll_cpts(table)
    table.attack(1, 2, target=51)
    assert cpts(table) == (6, 5) and table.said.endswith("It costs 1 Cpt.")
    table.undo()
    assert cpts(table) == (7, 5)
    shot = table.fire(1, 2, target=51)
    table.reroll(3)
    assert cpts(table) == (6, 5) and "costs" not in table.said
    table.do(StrikeOut(shot))
    assert cpts(table) == (7, 5)


def test_a_strike_back_is_free_and_never_barred(table):
    teach(table, strikes_back=True)
    roll_cpts(table)
    mark(table, "shaken", 53)
    table.attack(3, 1, 1, 1, 1, target=53, assault=True)
    assert cpts(table) == (5, 5) and "may not" not in table.said


def test_a_correction_keeps_its_cost_unless_it_changes_the_kind_of_attack_or_the_side(table):
    roll_cpts(table)
    shot = table.fire(3, 2, 4, target=53)
    teach(table, cpt_costs=CptCosts(fire=3, assault=2))
    table.correct(shot, target=unit_of(table.stand(54)))
    assert cpts(table) == (6, 5)
    table.correct(shot, assault=True)
    assert cpts(table) == (5, 5)
    table.correct(shot, firer=unit_of(table.stand(54)), target=unit_of(table.stand(3)))
    assert cpts(table) == (7, 3)


def test_a_late_correction_leaves_this_turns_cpts_alone(table):
    first, second = table.fire(3, 2, 4, target=53), table.fire(4, 2, 4, target=53)
    table.do(NextTurn())
    roll_cpts(table)
    table.correct(first, assault=True)
    table.do(StrikeOut(second))
    assert cpts(table) == (7, 5)


def test_costs_before_the_roll_come_off_it_and_a_side_may_go_below_zero(table):
    for _ in range(2):
        table.attack(53, 2, 4, target=3, assault=True)
    assert cpts(table) == (None, None)
    table.do(RollCpts((Side.FRENCH,)), 1)
    assert cpts(table) == (None, -1) and "less 4 spent already" in table.said
    table.reroll(2)
    assert cpts(table) == (None, 0)
    table.do(NextTurn())
    assert cpts(table) == (None, None)


def test_cut_lines_halve_the_roll_alone():
    table = Table(tables=sample_tables(), cut_start="now")
    roll_cpts(table)
    table.attack("R-35", 2, target="PzKpfw III")
    table.do(SpendCpts(Side.FRENCH, -4))
    table.draw(DeckName.EVENT, "lines")
    table.resolve(1)
    assert cpts(table) == (7, 3 - 1 + 4)


def test_a_support_card_is_paid_for_once_however_many_it_falls_on(table):
    teach(table, cpt_costs=CptCosts(support=2))
    roll_cpts(table)
    table.draw(DeckName.GERMAN, "artillery")
    strike = strike_on_show(table.state, Side.GERMAN)
    assert cpts(table) == (7, 5)
    table.attack(strike, 1, 1, target=51, others=(unit_of(table.stand(52)),))
    table.attack(strike, 1, 1, target=53)
    assert cpts(table) == (5, 5)


def test_a_tank_is_offered_no_marker_that_only_foot_can_get(table):
    combat = table.tables.user.combat
    offered = [
        [each.name for each in results_on_offer(combat, table.attack(1, *roll, target=tag))]
        for tag, roll in ((51, [2]), (53, [2, 4]))
    ]
    assert offered == [
        ["no effect", "buttoned up", "immobilised", "destroyed"],
        ["no effect", "pinned", "shaken", "destroyed"],
    ]


def test_a_facing_is_named_after_its_heading(table):
    tables = set_cell(add_column(table.tables, "afv", "Armour (F/S)"), "afv", "R-35", "Armour (F/S)", "d8/d6")
    table.tables = set_role(tables, "afv", "Armour (F/S)", Role.DEFENCE)
    assert [each.name for each in planned(table, 1, 51).facings] == ["Front armour", "Side armour"]


def test_the_needs_against_a_pinned_stand_name_each_result_once():
    table, immobilised = charted_battle(), Result(Status.IMMOBILISED)
    bands = (ResultBand(PINNED, 1, 1), ResultBand(immobilised, 2, 2), ResultBand(DESTROYED, 3))
    teach(table, vehicles=ResultList(bands=(ResultBand(NOTHING, None, 0), *bands)))
    mark(table, "pinned", 51)
    assert shot_needs(table.tables.user.combat, planned(table, 1, 51), 0) == "4 or 6 to destroy, 5 to immobilise"
    assert needs_text(Dice((4,)), 0, 4, BY_MARGIN) == "more than it can roll"


def test_the_table_names_first_the_gun_that_an_h39_fires(table):
    table.add("H-39")
    assert table.attack(58, 1, target=1).roll.sides == (4,)
    assert [part.split(",")[0] for part in effect_of(table.tables, "H-39")["At a tank"].split(" or ")] == ["≈d4", "≈d6"]
