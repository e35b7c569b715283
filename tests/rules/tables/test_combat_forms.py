"""Combat rules as they are typed."""

import pytest

from sedan_assistant.refusal import Fault, Refusal
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.tables import combat_edits as edits
from sedan_assistant.rules.tables import combat_forms as forms
from sedan_assistant.rules.tables import value_forms
from sedan_assistant.rules.tables.combat_forms import MARKER
from sedan_assistant.rules.tables.combat_forms import NOTHING as NO_EFFECT
from sedan_assistant.rules.tables.combat_rules import (
    Changes,
    CombatRules,
    MarkerRule,
    Modifier,
    Natural,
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
from tests.sample_chart import sample_tables
from tests.taught import whole_chart

NOTHING, PINNED, DESTROYED = Result(), Result(marker="Pinned"), Result(Status.DESTROYED)
BY_MARGIN = ResultList(
    Reading.MARGIN, (ResultBand(NOTHING, None, 0), ResultBand(PINNED, 1, 2), ResultBand(DESTROYED, 3))
)
BY_MULTIPLE = ResultList(Reading.MULTIPLE, (ResultBand(PINNED, 1, above=True), ResultBand(DESTROYED, 2)))
WITH_ALL = ResultList(
    Reading.TOTAL,
    (ResultBand(Result(decide=True), None, 3), ResultBand(Result(marker="Pinned", says="Fall back"), 4)),
    (Natural(1, Result(says="Jammed")), Natural("highest", DESTROYED)),
)


def line(start, gives, marker=""):
    return {"start": start, "gives": gives, "marker": marker}


def modifier(*conditions, **typed):
    return {"conditions": [dict(zip(("who", "what", "name"), each, strict=False)) for each in conditions], **typed}


@pytest.mark.parametrize("assault", [True, False])
@pytest.mark.parametrize("vehicle", [True, False])
@pytest.mark.parametrize("results", [BY_MARGIN, BY_MULTIPLE, WITH_ALL, ResultList()])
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
    typed = {"by": "total", "bands": [line("1", "immobilised"), line("2", "destroyed")], "below": {}, "naturals": []}
    assert forms.copied(typed, True) == typed
    assert forms.copied(typed, False)["bands"] == [line("1", ""), line("2", "destroyed")]


def test_modifiers_and_markers_read_back_as_they_are_shown(tables):
    always = Modifier("Close in", Changes.DIE, 1, When(), (Use.ASSAULT,))
    tables = whole_chart(edits.set_results(tables, True, BY_MARGIN))
    tables = edits.set_modifiers(tables, [*tables.user.combat.modifiers, always])
    assert teach_modifiers(tables, typed_modifiers(tables)) == tables
    assert forms.teach_markers(tables, forms.typed_markers(tables)).user.combat.rule_of("PINNED").again == DESTROYED


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (modifier([Who.FIRER], by="1"), "Choose what the firer must be"),
        (modifier([Who.SWITCH], by="1"), "Give the switch a name"),
        (modifier([Who.FIRER, "skill:raw"]), "How much"),
        (modifier([Who.FIRER, "skill:raw"], [Who.FIRER, "skill:veteran"], by="1"), "both Raw and Veteran"),
        (modifier([Who.TARGET, "kind:foot"], by="1", uses="rally"), "“Target Foot rally” can never"),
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


def test_typed_dice_replace_all_that_were_known(tables):
    foot = {"name": "Foot", "dice": "d6", "dice_against_vehicles": "none", "defences": "4/3"}
    rows = [foot, {"name": "Sappers", "assault_dice": "d8"}]
    old = edits.set_markers(
        edits.set_unit_value(edits.set_unit_value(tables, "dice", "Old", "d4"), "defences", "Old", "2"), ["Pinned"]
    )
    taught = value_forms.teach_dice(old, {"rows": [*rows, {}, {"name": "Cooks"}]})
    own = {"dice_against_vehicles": {"Foot": "none"}, "assault_dice": {"Sappers": "d8"}}
    assert taught.user.combat == CombatRules({"Foot": "d6"}, {"Foot": "4/3"}, markers=("Pinned",), **own)
    shown = value_forms.typed_dice(taught)["rows"]
    assert [{key: text for key, text in row.items() if text} for row in shown] == rows
    for name, die, blank in (("", "d4", "name"), ("Sappers", "big", "dice"), ("FOOT", "d4", "name")):
        with pytest.raises(Fault) as caught:
            value_forms.teach_dice(tables, {"rows": [foot, {"name": name, "dice": die}]})
        assert caught.value.place == ("rows", 1, blank)


@pytest.mark.parametrize(
    ("typed", "teach"),
    [
        (typed_modifiers, teach_modifiers),
        (forms.typed_markers, forms.teach_markers),
        (value_forms.typed_dice, value_forms.teach_dice),
        (value_forms.typed_assault, value_forms.teach_assault),
        (value_forms.typed_cpts, value_forms.teach_cpts),
    ],
)
def test_each_page_of_the_sample_chart_reads_back_as_it_is_shown(typed, teach):
    tables = sample_tables()
    assert teach(tables, typed(tables)).user == tables.user


@pytest.mark.parametrize(
    ("teach", "typed", "place"),
    [
        (value_forms.teach_cpts, {"fire": "-1"}, ("fire",)),
        (value_forms.teach_cpts, {"aircraft": [{"totals": "low", "name": "Stuka"}]}, ("aircraft", 0, "totals")),
        (value_forms.teach_assault, {"french": "3/2"}, ("french",)),
        (forms.teach_markers, {"rows": [{"name": "a", "replaces": "b"}]}, ("rows", 0, "replaces")),
    ],
)
def test_a_faulty_value_is_refused_at_its_blank(tables, teach, typed, place):
    with pytest.raises(Fault) as caught:
        teach(tables, typed)
    assert caught.value.place == place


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
