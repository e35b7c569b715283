import pytest
from hypothesis import given
from hypothesis import strategies as st

from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.situation import set_up_warnings
from sedan_assistant.rules import terrain
from sedan_assistant.rules.force_lists import MAX_STANDS, identify, read_list
from sedan_assistant.rules.forces import AddForce, RenameStand, SetStatus
from sedan_assistant.rules.sides import Side
from sedan_assistant.rules.stands import Kind, Status
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.storage.data_folder import starter_forces
from tests.table import Table


@pytest.mark.parametrize(
    "text",
    ["3 x R-35", "3x R-35", "3×R-35", "R-35 x3", "R-35 (x3)", "3 R-35", "- 3 x R-35", "3\tR-35", "Tanks:\r\nR-35;3"],
)
def test_a_count_as_people_type_it(text):
    assert [(line.count, line.name) for line in read_list(text)] == [(3, "R-35")]


@pytest.mark.parametrize("text", ["37 mm gun", "38(t)", "PzKpfw IV", "3,7 cm PaK"])
def test_a_number_in_a_name_is_no_count(text):
    assert [(line.count, line.name) for line in read_list(text)] == [(1, text)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("R-35\n0 x H-39", "Line 2"), ("999999 x R-35", "a count is"), ("3 x", "no name"), ("a\n" * 60_000, "longer")],
    ids=range(4),
)
def test_a_bad_list_names_its_fault(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_list(text)


@given(st.text(max_size=60) | st.text("0123456789x× R-,;\t\n():²٣", max_size=30))
def test_any_list_is_read_or_refused(text):
    try:
        assert all(line.name and 1 <= line.count <= MAX_STANDS for line in read_list(text))
    except Refusal as refusal:
        assert str(refusal)


@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("r35", ("R-35", Kind.AFV)),
        ("Panzer II", ("PzKpfw II", Kind.AFV)),
        ("pz iii", ("PzKpfw III", Kind.AFV)),
        ("Pz 38t", ("PzKpfw 38(t)", Kind.AFV)),
        ("Somuas", ("Somua S-35", Kind.AFV)),
        ("47mm AT", ("47-50 mm AT gun", Kind.GUN)),
        ("lorried infantry", ("lorried infantry", Kind.FOOT)),
        ("Dragon's Teeth", ("Dragon's Teeth", Kind.TEETH)),
    ],
)
def test_a_name_tells_type_and_kind(tables, name, known):
    assert identify(tables, name) == known


@pytest.mark.parametrize((Kind.FOOT, "passes"), [(3, False), (4, True)])
def test_seven_stands_need_four_foot(table, foot, passes):
    table.add(f"{foot} x infantry, {6 - foot} x R-35, 25 mm AT gun, bunker")
    check = terrain.foot_check(table.state)
    assert (check.stands, check.needed, check.passes) == (7, 4, passes)


def test_foot_is_checked_at_set_up_only(table):
    table.add("infantry, R-35")
    table.do(NextTurn())
    table.do(SetStatus((table.stand("infantry #1").id,), Status.DESTROYED))
    table.add("4 x Somua")
    assert terrain.foot_check(table.state).passes


def test_barred_fortifications_warn_and_do_not_block(table):
    for side in (Side.FRENCH, Side.GERMAN):
        table.add("minefield, bunker, Dragon's Teeth", side)
    assert set_up_warnings(table.tables.book, table.state) == [
        "Set-up: Bunker not allowed to the German side",
        "Set-up: Dragon's Teeth not allowed to the German side",
        "Set-up: Minefield not allowed to the French side",
    ]
    assert len(table.state.stands) == 6


def test_foot_alone_crosses_dragons_teeth(tables):
    assert [
        kind for kind in (Kind.FOOT, Kind.GUN, Kind.AFV, Kind.VEHICLE) if terrain.may_cross_teeth(tables.book, kind)
    ] == [Kind.FOOT]


def test_the_five_starter_forces_pass_the_set_up_checks():
    assert len(starter_forces()) == 5
    for force in starter_forces():
        table = Table()
        table.do(AddForce(force))
        assert table.state.roster(Side.FRENCH) and table.state.roster(Side.GERMAN)
        assert set_up_warnings(table.tables.book, table.state) == []


def test_exactly_half_foot_is_enough_and_german_stands_do_not_count(table):
    table.add("2 x infantry, 2 x R-35")
    table.add("3 x PzKpfw II", Side.GERMAN)
    assert terrain.foot_check(table.state) == terrain.FootCheck(2, 4)
    assert terrain.foot_check(table.state).passes


def test_each_side_may_have_exactly_the_most_stands(table):
    for side in Side:
        table.add(f"{MAX_STANDS} x infantry", side)
    assert len(table.state.stands) == 2 * MAX_STANDS
    with pytest.raises(Refusal, match="at most"):
        table.add("R-35")


def test_stands_may_share_a_name_since_their_tags_tell_them_apart(table):
    table.add("2 x infantry")
    table.add("infantry", Side.GERMAN)
    for stand in table.state.stands:
        table.do(RenameStand(stand.id, "HQ"))
    assert [stand.label for stand in table.state.stands] == ["HQ (51)", "HQ (52)", "HQ (1)"]
