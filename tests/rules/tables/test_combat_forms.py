"""Combat rules as they are typed, and the worked example that checks them."""

from fractions import Fraction

import pytest
from sedan_assistant.rules.combat.example import Example, work_example

from sedan_assistant.refusal import Fault, Refusal
from sedan_assistant.rules.battle.attacks import Verdict
from sedan_assistant.rules.pieces.dice import Roll
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.tables import combat_edits as edits
from sedan_assistant.rules.tables import combat_forms as forms
from sedan_assistant.rules.tables.combat_forms import MARKER
from sedan_assistant.rules.tables.combat_forms import NOTHING as NO_EFFECT
from sedan_assistant.rules.tables.combat_rules import (
    Changes,
    CombatRules,
    MarkerRule,
    Modifier,
    Reading,
    Result,
    ResultBand,
    ResultList,
    Use,
    When,
)
from sedan_assistant.rules.tables.modifier_forms import (
    NEW_MODIFIER,
    NEW_SITUATION,
    Who,
    teach_modifiers,
    typed_modifiers,
)
from tests.taught import whole_chart

NOTHING, PINNED, DESTROYED = Result(), Result(marker="Pinned"), Result(Status.DESTROYED)
BY_MARGIN = ResultList(
    Reading.MARGIN, (ResultBand(NOTHING, None, 0), ResultBand(PINNED, 1, 2), ResultBand(DESTROYED, 3))
)
BY_MULTIPLE = ResultList(Reading.MULTIPLE, (ResultBand(PINNED, 1, above=True), ResultBand(DESTROYED, 2)))


def line(start, gives, marker=""):
    return {"start": start, "gives": gives, "marker": marker}


def modifier(*conditions, **typed):
    return {"conditions": [dict(zip(("who", "what", "name"), each, strict=False)) for each in conditions], **typed}


@pytest.mark.parametrize("assault", [True, False])
@pytest.mark.parametrize("vehicle", [True, False])
@pytest.mark.parametrize("results", [BY_MARGIN, BY_MULTIPLE, ResultList()])
def test_bands_read_back_as_they_are_shown(tables, results, vehicle, assault):
    taught = forms.teach_results(tables, forms.typed_results(results, vehicle), vehicle, assault).user.combat
    assert (taught.results_for(vehicle, assault), taught.results_for(not vehicle, assault)) == (results, ResultList())
    assert taught.results_for(vehicle) == (ResultList() if assault else results)


def test_lines_come_in_any_order_and_sign_and_a_marker_keeps_its_first_spelling(tables):
    lines = line("2", MARKER, "MARKED"), line("", "destroyed"), line(" − 1", MARKER)
    typed = {"by": "total", "bands": lines, "below": line("", MARKER, "pinned")}
    marked = Result(marker="MARKED")
    bands = ResultBand(PINNED, None, -2), ResultBand(marked, -1, 1), ResultBand(marked, 2)
    taught = forms.teach_results(edits.set_results(tables, False, BY_MARGIN), typed, True)
    assert taught.user.combat.vehicles == ResultList(Reading.TOTAL, bands)


@pytest.mark.parametrize("band", [{"start": "1"}, line("one", NO_EFFECT), line("1", "immobilised")])
def test_a_faulty_line_is_refused_at_its_place(tables, band):
    with pytest.raises(Fault) as caught:
        forms.teach_results(tables, {"by": "total", "bands": [{}, band]}, False)
    assert caught.value.place[:2] == ("bands", 1)


def test_only_a_vehicle_keeps_a_copied_band_that_immobilises():
    typed = {"by": "total", "bands": [line("1", "immobilised"), line("2", "destroyed")], "below": {}}
    assert forms.copied(typed, True) == typed
    assert forms.copied(typed, False)["bands"] == [line("1", ""), line("2", "destroyed")]


def test_modifiers_and_markers_read_back_as_they_are_shown(tables):
    always = Modifier("Close in", Changes.DIE, 1, When(), (Use.ASSAULT,))
    tables = whole_chart(edits.set_results(tables, True, BY_MARGIN))
    tables = edits.set_modifiers(tables, [*tables.user.combat.modifiers, always])
    combat = tables.user.combat
    assert teach_modifiers(tables, typed_modifiers(combat)) == tables
    assert forms.teach_markers(tables, forms.typed_markers(combat)).user.combat.rule_of("PINNED").again == DESTROYED


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (modifier([Who.FIRER], by="1"), "Choose what the firer must be"),
        (modifier([Who.SWITCH], by="1"), "Give the switch a name"),
        (modifier([Who.FIRER, "skill:raw"]), "Give its amount"),
        (modifier([Who.FIRER, "skill:raw"], [Who.FIRER, "skill:veteran"], by="1"), "both Raw and Veteran"),
        (modifier([Who.TARGET, "kind:foot"], by="1", uses="rally"), "“Target Foot” can never"),
    ],
)
def test_a_faulty_modifier_names_its_cause(tables, wrong, cause):
    with pytest.raises(Refusal, match=cause):
        teach_modifiers(tables, {"rows": [NEW_MODIFIER, wrong]})


def test_a_situation_typed_letter_by_letter_leaves_only_the_whole_word(tables):
    for letters in range(1, 9):
        typed = modifier([Who.TARGET, NEW_SITUATION, "in cover"[:letters]], by="-1")
        tables = teach_modifiers(tables, {"rows": [typed]})
    combat = tables.user.combat
    assert (combat.marker_rules, combat.modifiers[0].name) == ({"in cover": MarkerRule(situation=True)}, "In cover")


def test_typed_units_replace_all_that_were_known(tables):
    foot, sappers = {"dice": "d6", "dice_against_vehicles": "none", "defences": "4/3"}, {"assault_dice": "d8"}
    typed = forms.typed_units(CombatRules()) | {"Foot": foot, "rows": [{"name": "Sappers", **sappers}]}
    old = edits.set_markers(
        edits.set_unit_value(edits.set_unit_value(tables, "dice", "Old", "d4"), "defences", "Old", "2"), ["Pinned"]
    )
    taught = forms.teach_units(old, typed | {"rows": [*typed["rows"], {}]}).user.combat
    own = {"dice_against_vehicles": {"Foot": "none"}, "assault_dice": {"Sappers": "d8"}}
    assert taught == CombatRules({"Foot": "d6"}, {"Foot": "4/3"}, markers=("Pinned",), **own)
    assert forms.typed_units(taught) == typed
    for name, die, blank in (("Sappers", "", "name"), ("Sappers", "big", "dice"), ("FOOT", "d4", "name")):
        with pytest.raises(Fault) as caught:
            forms.teach_units(tables, typed | {"rows": [{"name": name, "dice": die}]})
        assert caught.value.place == ("rows", 0, blank)


def test_a_clubs_rules_replace_only_what_they_name(tables):
    cover, raw = Modifier("Cover", Changes.DEFENCE, 1), Modifier("Raw", Changes.DIE, -1)
    ours = CombatRules(
        {"Foot": "d4"}, {"Gun": "2"}, (Modifier("COVER", Changes.ROLL, 2), raw), BY_MARGIN, BY_MARGIN, ("A",)
    )
    club = CombatRules(
        {"FOOT": "d6"}, {"Foot": "3"}, (cover,), others=BY_MULTIPLE, markers=("a", "B"), foot_has_range_modifier=True
    )
    both = CombatRules(
        {"Foot": "d6"}, {"Gun": "2", "Foot": "3"}, (cover, raw), BY_MARGIN, BY_MULTIPLE, ("a", "B"), True
    )
    assert edits.take_rules(edits.take_rules(tables, ours), club).user.combat == both


def test_the_example_against_a_die():
    chances = {NOTHING: Fraction(5, 16), PINNED: Fraction(1, 4), DESTROYED: Fraction(7, 16)}
    worked = Example(Roll((8,), (4,), 1), Roll((6,), (3,)), 3, PINNED, chances)
    assert work_example(BY_MARGIN, "d8+1", "4", "d6", "3") == worked


def test_the_example_against_a_number_shows_a_middling_face_and_what_reaches_no_band():
    worked = work_example(BY_MULTIPLE, "d8", "", "3", "")
    chances = {NOTHING: Fraction(3, 8), PINNED: Fraction(1, 4), DESTROYED: Fraction(3, 8)}
    assert worked == Example(Roll((8,), (5,)), None, 3, PINNED, chances) and list(worked.chances) == list(chances)


@pytest.mark.parametrize("faces", ["25", "2 5", "2,5", "2+5"])
def test_the_example_with_no_bands_gives_a_verdict(faces):
    worked = work_example(ResultList(), "2d6", faces, "1", "")
    assert (worked.roll, worked.answer) == (Roll((6, 6), (2, 5)), Verdict.BEATS)
    assert worked.chances == {Verdict.BEATS: 1, Verdict.TIES: 0, Verdict.FALLS_SHORT: 0}
    assert work_example(ResultList(), "d6", "1", "1", "").answer == Verdict.TIES


def test_the_example_needs_a_defence_unless_its_bands_go_by_total():
    worked = work_example(ResultList(Reading.TOTAL, BY_MARGIN.bands), "d12", "12", "", "")
    assert (worked.defence, worked.answer, worked.roll.faces) == (None, DESTROYED, (12,))
    for results, *typed in ((BY_MARGIN, "d6", "", ""), (ResultList(), "d6", "", ""), (BY_MARGIN, "2d6", "1", "3")):
        with pytest.raises(Refusal):
            work_example(results, *typed, "")
