import pytest
from hypothesis import given
from hypothesis import strategies as st

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.pieces.cards import Call, Card
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.tables import combat_edits as edits
from sedan_assistant.rules.tables.combat_bands import check_results
from sedan_assistant.rules.tables.combat_rules import (
    SKIPPED,
    Changes,
    Modifier,
    Reading,
    Result,
    ResultBand,
    ResultList,
    named,
)
from tests.taught import COVER, PINNED


def bands(*spans, by=Reading.MARGIN):
    return ResultList(by, tuple(ResultBand(PINNED, *span) for span in spans))


@pytest.mark.parametrize(
    ("results", "cause"),
    [
        (bands((None, 2), (2, None)), "“2 or less: Pinned” and “2 or more: Pinned” overlap"),
        (bands((None, 2), (None, 5), (6, None)), "“2 or less: Pinned” and “5 or less: Pinned” overlap"),
        (bands((4, None), (None, 1)), "“1 or less: Pinned” and “4 or more: Pinned” leave a gap.* 2 to 3"),
        (bands((0, 1), (2, None)), "below “0 to 1: Pinned”.* −1 or less"),
        (bands((None, 1), (2, 2)), "above “2: Pinned”.* 3 or more"),
        (bands((None, 0), (3, 1)), "Band 2: 3 to 1 runs backwards"),
        (bands((None, 1000), (1001, None)), "at most 999"),
        (bands((None, 0), *((n, n) for n in range(1, 12)), (12, None)), "at most 12 bands"),
        (bands((2,), (2,), by=Reading.MULTIPLE), "at least 2 × .* overlap"),
        (bands((0,), by=Reading.MULTIPLE), "from 1 to 20"),
    ],
)
def test_unsound_bands_are_refused_by_name(tables, results, cause):
    with pytest.raises(Refusal, match=cause):
        edits.set_results(tables, True, results)


ENDS = st.none() | st.integers(-1, 2)


@given(st.lists(st.tuples(ENDS, ENDS).filter(lambda span: span != (None, None)), min_size=1, max_size=3))
def test_bands_are_taken_just_when_every_number_has_exactly_one(spans):
    covered = [range(-5 if low is None else low, 6 if high is None else high + 1) for low, high in spans]
    sound = all(covered) and sorted(n for each in covered for n in each) == list(range(-5, 6))
    try:
        check_results(bands(*spans), True)
    except Refusal:
        assert not sound
    else:
        assert sound


def test_only_vehicles_can_be_immobilised(tables):
    results = ResultList(Reading.MULTIPLE, (ResultBand(Result(Status.IMMOBILISED), 2),))
    assert edits.set_results(tables, True, results).user.combat.vehicles == results
    with pytest.raises(Refusal, match="Only a vehicle"):
        edits.set_results(tables, False, results)


def test_a_die_or_defence_is_kept_under_one_spelling_skipped_or_forgotten(tables):
    told = edits.set_unit_value(
        edits.set_unit_value(tables, "dice", "Air strike", "d6"), "dice", "air-strike", " 2D6 + 1"
    )
    told = edits.set_unit_value(edits.set_unit_value(told, "defences", "Gun", "4 / D6"), "defences", "Foot", SKIPPED)
    combat = told.user.combat
    assert (combat.dice, combat.defences) == ({"Air strike": "2d6+1"}, {"Gun": "4/d6", "Foot": SKIPPED})
    found = named(combat.dice, "AIRSTRIKE"), named(combat.defences, "gun"), named(combat.dice, "Gun")
    assert found == ("2d6+1", "4/d6", "")
    assert not edits.set_unit_value(told, "dice", "AIR STRIKE", " ").user.combat.dice


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda t: edits.set_unit_value(t, "dice", "Foot", "4"), "not a roll"),
        (lambda t: edits.set_unit_value(t, "dice", " ", "d4"), "empty"),
        (lambda t: edits.set_unit_value(t, "defences", "Foot", "4/x"), "not a defence"),
        (lambda t: edits.set_modifiers(t, [COVER, Modifier("cover", Changes.ROLL, 1)]), "Two modifiers"),
        (lambda t: edits.set_modifiers(t, [Modifier("Idle", Changes.ROLL, 0)]), "1 to 20"),
        (lambda t: edits.set_modifiers(t, [Modifier("Huge", Changes.DIE, -6)]), "1 to 5 sizes"),
        (lambda t: edits.set_markers(t, ["Destroyed"]), "meaning already"),
        (lambda t: edits.set_markers(t, ["x" * 31]), "at most 30"),
        (lambda t: edits.set_markers(t, map(str, range(13))), "at most 12"),
    ],
)
def test_a_bad_edit_names_its_cause(tables, edit, cause):
    with pytest.raises(Refusal, match=cause):
        edit(tables)


def test_a_known_sequence_card_from_format_1_has_the_rulebooks_tie(tables):
    assert tables.tied(Card("seq3", "Player 2 tries to rally")).calls == Call.RALLY
    assert tables.tied(Card("seq3", "Player 2 tries to rally", player=2)).calls is None
