"""The referee's modifiers, markers, rallies, assaults and break points. All values are made up."""

import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.dice_record import dice_record
from sedan_assistant.reports.forum import forum_text
from sedan_assistant.reports.log import as_json
from sedan_assistant.rules.battle import rolls
from sedan_assistant.rules.battle.attacks import AttackRolled, have_fired
from sedan_assistant.rules.battle.outcomes import BreakPointReached
from sedan_assistant.rules.battle.rolls import Rallied
from sedan_assistant.rules.cards.support import strike_on_show
from sedan_assistant.rules.combat.needs import runs
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.of_rolls import SetTest, StrikeOut
from sedan_assistant.rules.forces.roster import Clear, Mark, SetGun, SetSkill, SetStatus
from sedan_assistant.rules.pieces import DeckName, Dice, Side, Skill, Status, Strike, Unit, unit_of
from sedan_assistant.rules.tables import combat_edits as edits
from sedan_assistant.rules.tables.combat_rules import (
    Changes,
    MarkerRule,
    Modifier,
    Reading,
    Result,
    ResultBand,
    ResultList,
    Use,
    When,
)
from sedan_assistant.rules.tables.merge import merge_club
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.tables.table_edits import set_cell
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.storage.documents import TABLES, read_tables
from sedan_assistant.views.needs import needs_text
from sedan_assistant.views.secrecy import Seen, Viewer
from sedan_assistant.views.sentences import warnings
from tests.table import Table
from tests.taught import BY_MARGIN, BY_MULTIPLES, DESTROYED, NOTHING, PINNED, charted_battle, condition, taught_battle

IMMOBILISED = Result(Status.IMMOBILISED)
FRENCH = (Side.FRENCH,)


@pytest.fixture
def table():
    """German: PzKpfw III 1 and 2, Foot 3. French: R-35 51 and 52, Somua 53, Foot 54, gun 55. Foot defends with 3."""
    return charted_battle()


def mark(table, marker, *tags):
    for tag in tags:
        table.do(Mark(table.stand(tag).id, marker))


def names(shot):
    return [each.name for each in shot.modifiers]


def club(text):
    return read_tables(json.dumps({"format": "sedan-assistant tables", "version": 2, "combat": tomllib.loads(text)}))


def test_the_documented_file_applies_its_modifiers_and_its_second_pin(table):
    rules = club("""
        modifiers = [
          { name = "Raw", changes = "roll", by = -1, when = { firer_skill = "raw" } },
          { name = "Dug in", changes = "defence", by = 1, when = { target_kind = "foot", target_marker = "in cover" } },
          { name = "Moved", changes = "roll", by = -1 },
        ]
        marker_rules = { pinned = { again = { fate = "destroyed" } } }
    """)
    table.tables = merge_club(edits.set_marker_rules(edits.set_modifiers(table.tables, []), {}), rules).tables
    mark(table, "In Cover", 3, 1)
    assert table.attack(54, 6, target=3).to_beat == 4 and condition(table, 3) == ("on table", "In Cover", "pinned")
    table.attack(54, 1, target=1)
    table.attack(3, 1, target=54)
    table.attack(54, 6, target=3)
    told = [entry["attack"]["modifiers"] for entry in json.loads(as_json(table.journal))["log"] if "attack" in entry]
    assert told == [["Raw", "Dug in"], ["Raw"], [], ["Raw", "Dug in"]] and table.stand(3).status == "destroyed"
    assert "pinned again, and so destroyed" in table.said


def test_every_taught_rule_travels_in_a_clubs_file(table, tables):
    taught = edits.set_results(
        edits.set_unit_value(table.tables, "assault_dice", "AFV", "d10"), True, BY_MULTIPLES, True
    )
    taught = edits.set_modifiers(taught, [Modifier("Close", Changes.ROLL, 1, When(), (Use.ASSAULT,))])
    assert (
        merge_club(tables, read_tables(TABLES.to_bytes(taught.user).decode())).tables.user.combat == taught.user.combat
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('marker_rules = { a = { again = { marker = "A" } } }', "circle: a second “a” gives “A”"),
        (
            'marker_rules = { a.again.marker = "b", b.again.marker = "c", c.again.marker = "b" }',
            "“b” gives “c” gives “b”",
        ),
        ("marker_rules = { a = {}, A = {} }", "Two markers are called"),
        ('marker_rules = { a.again = { fate = "destroyed", marker = "b" } }', "“a” again: It gives one result"),
        ('marker_rules = { a.again.fate = "ran away" }', "No shot gives"),
        (
            'modifiers = [{ name = "X", changes = "roll", by = 1, when.firer_skill = "elite" }]',
            "X > when > firer_skill",
        ),
        ('modifiers = [{ name = "X", changes = "roll", by = 1, when.firer_mood = "sad" }]', "no such field"),
        ('modifiers = [{ name = "X", changes = "defence", by = 1, counts_in = ["rally"] }]', "“X” can never apply"),
        (
            'modifiers = [{ name = "X", changes = "roll", by = 1, when = { firer_side = "french", target_side = "french" } }]',
            "“X” can never apply",
        ),
        ('rally = { die = "six", needs = 4 }', "rally: “six” is not a roll"),
        ("break_points = { french = 0 }", "French break point"),
    ],
)
def test_rules_that_cannot_stand_are_refused_by_name(text, cause):
    with pytest.raises(Refusal, match=cause):
        club(text)


def test_a_circle_made_of_two_sound_halves_is_refused(table):
    ours = edits.set_marker_rules(table.tables, {"a": MarkerRule(Result(marker="b"))})
    with pytest.raises(Refusal, match="circle"):
        merge_club(ours, club('marker_rules = { b.again.marker = "a" }'))


def test_a_stand_has_its_sides_skill_unless_it_has_its_own_and_a_modifier_can_be_switched_off(table):
    assert names(table.attack(1, 1, target=51)) == ["Veteran"]
    table.do(SetSkill(table.stand(1).id, Skill.RAW))
    assert names(table.attack(1, 1, target=51, modifiers=("Moved",))) == ["Raw", "Moved"]
    assert names(table.attack(1, 1, target=51, off=("Raw",))) == []
    assert names(table.attack(Unit(Side.GERMAN, strike=Strike.BOMBARDMENT), 1, target=51)) == []


def test_with_no_roster_skill_applies_and_a_situation_is_a_switch(table):
    bare = Table(tables=table.tables)
    firer, target = Unit(Side.FRENCH, type="R-35"), Unit(Side.GERMAN, type="Foot")
    assert names(bare.attack(firer, 1, target=target)) == ["Raw"]
    assert bare.attack(firer, 1, target=target, modifiers=("In cover",)).to_beat == 4


def test_a_second_marker_climbs_and_foot_is_never_immobilised(table):
    rules = {"pinned": MarkerRule(Result(marker="broken")), "broken": MarkerRule(IMMOBILISED)}
    table.tables = edits.set_marker_rules(table.tables, rules)
    for _ in range(3):
        table.attack(1, 4, target=51)
        table.attack(3, 4, target=54)
    assert (condition(table, 51), condition(table, 54)) == (
        ("immobilised", "pinned", "broken"),
        ("on table", "pinned", "broken"),
    )


def test_striking_out_the_first_pin_brings_the_stand_back_in_the_report_too(table):
    first, second = table.fire(3, 4, target=54), table.fire(3, 4, target=54)
    assert table.stand(54).condition.harms == ((Status.DESTROYED, 1, second),)
    table.tables = edits.set_marker_rules(table.tables, {})
    table.do(StrikeOut(first))
    assert condition(table, 54) == ("on table", "pinned")
    assert "French: lost none of 5 stands" in forum_text(report("", table.journal, None))


def test_a_marker_lapses_with_the_turn_in_the_same_step_and_a_late_result_does_not_bring_it_back(table):
    shot = table.fire(1, 1, target=51)
    mark(table, "dazed", 52, 3)
    mark(table, "pinned", 52)
    table.do(NextTurn())
    assert (condition(table, 52), condition(table, 3)) == (("on table", "pinned"), ("on table",))
    assert table.said == "Turn 2 begins. infantry (3) and R-35 (52) are no longer dazed."
    table.do(SetResult(shot, Result(marker="dazed")))
    assert condition(table, 51) == ("on table",)


def test_a_rally_rolls_for_each_marked_stand_and_leaves_situations(table):
    mark(table, "pinned", 51, 54, 3)
    mark(table, "in cover", 54, 55)
    before = table.state
    table.do(Rally(FRENCH), 4, 5)
    assert [condition(table, tag) for tag in (51, 54, 55, 3)] == [
        ("on table", "pinned"),
        ("on table", "in cover"),
        ("on table", "in cover"),
        ("on table", "pinned"),
    ]
    assert "stays pinned: d6 shows 4 − 1 Raw = 3" in table.said
    table.undo()
    assert table.state == before
    table.do(Clear(table.stand(54).id))
    assert condition(table, 54) == ("on table", "in cover")


def test_a_rally_is_put_right_rolled_again_or_struck_out(table):
    mark(table, "pinned", 51, 54)
    table.do(Rally(FRENCH), 1, 6)
    table.reroll(6, 1)
    assert (condition(table, 51), condition(table, 54)) == (("on table",), ("on table", "pinned"))
    rally = table.last_roll
    table.do(NextTurn())
    mark(table, "shaken", 54)
    table.do(SetTest(rally, table.stand(54).id, "infantry (54)", rolls.Test.PASSES))
    table.do(SetTest(rally, table.stand(51).id, "R-35 (51)", rolls.Test.FAILS))
    assert (condition(table, 51), condition(table, 54)) == (("on table", "pinned"), ("on table", "shaken"))
    table.do(StrikeOut(rally))
    assert condition(table, 54) == ("on table", "pinned", "shaken") and "struck out" in table.said


def test_a_pin_that_was_rallied_stays_off_when_another_shot_is_struck_out_or_its_own_is_corrected(table):
    pin = table.fire(1, 4, target=51)
    table.do(Rally(FRENCH), 6)
    table.do(StrikeOut(table.fire(2, 6, target=51)))
    assert condition(table, 51) == ("on table",)
    table.correct(pin, firer=unit_of(table.stand(2)))
    assert condition(table, 51) == ("on table",)


def test_after_an_undo_each_stand_keeps_its_rally_die(table):
    app = taught_battle(table.tables, source="app")
    mark(app, "pinned", 53, 54, 55)
    app.do(Rally(FRENCH))
    faces = [test.roll.faces for test in app.state.last(Rallied).tests]
    app.undo()
    mark(app, "pinned", 51)
    app.do(Rally(FRENCH))
    assert [test.roll.faces for test in app.state.last(Rallied).tests][1:] == faces


def test_an_assault_has_its_own_dice_and_bands_and_the_defender_strikes_back_though_it_falls(table):
    by_total = ResultList(Reading.TOTAL, (ResultBand(NOTHING, None, 6), ResultBand(DESTROYED, 7)))
    table.tables = edits.set_results(
        edits.set_unit_value(table.tables, "assault_dice", "Foot", "d10"), False, by_total, True
    )
    table.attack(3, 9, 8, target=54, assault=True, band=Band.LONG)
    assert (condition(table, 3), condition(table, 54)) == (("destroyed",), ("destroyed",))
    entry = json.loads(as_json(table.journal))["log"][-1]
    assert entry["attack"] == {"firer": 3, "target": 54, "range": "medium", "total": 10, "modifiers": ["Veteran"]}
    assert (entry["strike_back"]["total"], have_fired(table.state)) == (7, {table.stand(3).id})
    table.reroll(1, 7)
    assert (condition(table, 3), condition(table, 54)) == (("on table",), ("on table",))
    table.undo()
    table.do(StrikeOut(table.last_roll))
    assert (condition(table, 3), condition(table, 54), have_fired(table.state)) == (("on table",), ("on table",), set())


def test_a_defender_with_no_die_against_vehicles_does_not_strike_back(table):
    table.tables = edits.set_unit_value(table.tables, "dice_against_vehicles", "Foot", "none")
    table.attack(51, 1, target=3, assault=True)
    assert len(table.state.last(AttackRolled).shots) == 1 and table.attack(3, 2, target=54).total == 3


def test_the_break_point_is_announced_once_and_ends_nothing(table):
    told = []
    for tag in (51, 52, 53, 54):
        outcomes = table.do(SetStatus((table.stand(tag).id,), Status.DESTROYED))
        told.append(BreakPointReached(Side.FRENCH, 3, 3) in outcomes and "break point" in warnings(outcomes))
    assert told == [False, False, True, False] and table.state.result is None


@pytest.mark.parametrize(("firer", "target"), [(1, 52), (52, 1)])
def test_a_shot_by_or_at_a_lost_or_absent_stand_waits_for_a_tap(table, firer, target):
    table.do(SetStatus((table.stand(52).id,), Status.OFF_TABLE))
    shot, before = table.attack(firer, 4, target=target, extra=5), table.stand(target)
    assert shot.proposed == DESTROYED and not before.status.is_lost
    table.do(SetResult(table.last_roll, shot.proposed))
    assert table.stand(target).status == "destroyed"


def test_a_correction_keeps_the_faces_the_firers_credit_and_the_markers_of_the_time(table):
    mark(table, "in cover", 54)
    shot = table.fire(3, 5, target=55, band=Band.LONG)
    table.do(Clear(table.stand(54).id, "in cover"))
    table.do(NextTurn())
    new = table.correct(shot, target=unit_of(table.stand(54)), band=Band.SHORT)
    assert (new.roll.faces, names(new), new.total, new.to_beat) == ((5,), ["Veteran", "In cover"], 7, 4)
    assert (condition(table, 55), condition(table, 54), have_fired(table.state)) == (
        ("on table",),
        ("destroyed",),
        set(),
    )
    seen = Seen(table.journal, Viewer.BOARD)
    assert table.stand(54).condition.harms == ((Status.DESTROYED, 1, shot),) and new.firer_id == table.stand(3).id
    assert [record.faces for record in dice_record(seen)] == [{6: {5: 1}}]
    assert "attack" not in json.loads(as_json(table.journal))["log"][-1]


def test_a_correction_to_another_die_asks_for_it_and_a_tapped_result_follows_its_shot():
    table = Table()
    table.add("R-35, Somua")
    table.add("2 x PzKpfw III", Side.GERMAN)
    shot = table.fire(51, 4, target=1)
    table.do(SetResult(shot, DESTROYED))
    table.correct(shot, target=unit_of(table.stand(2)))
    assert (condition(table, 1), condition(table, 2)) == (("on table",), ("destroyed",))
    assert table.correct(shot, 7, firer=unit_of(table.stand(52))).total == 7 and condition(table, 2) == ("on table",)


def test_a_bombardment_on_three_stands_is_one_step_and_each_keeps_its_face_when_one_target_was_wrong(table):
    table.draw(DeckName.GERMAN, "artillery")
    first, *others = (unit_of(table.stand(tag)) for tag in (51, 52, 54))
    shot = table.fire(strike_on_show(table.state, Side.GERMAN), 8, 5, 1, target=first, others=tuple(others))
    table.correct(shot, target=others[0], others=(others[1], unit_of(table.stand(53))))
    assert [condition(table, tag)[-1] for tag in (51, 52, 54, 53)] == ["on table", "pinned", "on table", "destroyed"]
    assert table.state.tasks == ()


def test_an_unaimed_bombardment_outlives_its_turn_with_no_warning(table):
    table.draw(DeckName.FRENCH, "artillery")
    table.draw(DeckName.FRENCH, "none")
    assert not warnings(table.do(NextTurn()))
    assert json.loads(as_json(table.journal))["open"] == [{"turn": 1, "text": "The targets of the French bombardment."}]


def test_a_stand_takes_the_better_die_and_then_what_it_last_used_on_that_kind(table):
    table.give(hmg_die="d6")
    table.tables = set_cell(table.tables, "afv", "PzKpfw II", "Gun", "d4/HMG")
    table.add("2 x PzKpfw II", Side.GERMAN)

    def die(firer, target, **given):
        return table.attack(firer, 1, target=target, **given).roll.sides[0]

    assert (die(4, 54), die(4, 51), die(4, 54, weapon=0), die(4, 54), die(4, 55), die(5, 54)) == (6, 4, 4, 4, 6, 6)


def test_an_h39_has_one_gun_and_keeps_it(table):
    table.give(hmg_die="d4")
    table.add("2 x H-39")
    assert table.attack(56, 1, target=1).roll.sides == (4,)
    table.do(SetGun(table.stand(56).id, True, "long gun"))
    table.do(NextTurn())
    shots = table.attack(56, 1, target=1), table.attack(56, 1, target=3), table.attack(57, 1, target=1)
    assert [shot.roll.sides for shot in shots] == [(6,), (6,), (4,)]


def test_the_reference_needs():
    bands = (
        ResultBand(NOTHING, None, 0),
        ResultBand(PINNED, 1, 1),
        ResultBand(IMMOBILISED, 2, 2),
        ResultBand(DESTROYED, 3),
    )
    assert (
        needs_text(Dice((8,)), 1 - 1, 2, ResultList(bands=bands)) == "3 to pin, 4 to immobilise, 5 or more to destroy"
    )
    assert needs_text(Dice((4,)), 0, 4, BY_MARGIN) == "more than it can roll"
    low = ResultList(Reading.TOTAL, (ResultBand(Result(marker="dazed"), None, 2), ResultBand(NOTHING, 3)))
    assert needs_text(Dice((6,)), 0, None, low) == "1 to 2 for dazed"


@given(st.integers(2, 12), st.integers(-3, 3), st.integers(-3, 3), st.integers(2, 8), st.integers(-2, 2))
def test_what_a_roll_needs_is_what_each_roll_gives(sides, plus, added, other, other_plus):
    found = runs(Dice((sides,), plus), added, Dice((other,), other_plus), BY_MARGIN, lambda result: result)
    for face, against in ((a, b) for a in range(1, sides + 1) for b in range(1, other + 1)):
        (run,) = (run for run in found if run.low <= face - against <= run.high)
        assert run.result == BY_MARGIN.result(face + plus + added, against + other_plus)
