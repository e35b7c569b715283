"""What changes to the roster record, stand by stand."""

import pytest
from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.facts import ByHand
from sedan_assistant.rules.battle.outcomes import Corrected, StandChange, StandsRemoved, StandsSet
from sedan_assistant.rules.corrections.by_hand import SetTurn
from sedan_assistant.rules.forces import roster as f
from sedan_assistant.rules.forces.roster import Force, Line
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Due, Kind, Stand, Status, free_tags
from sedan_assistant.rules.scenario.arrivals import BringOn, Delay, awaited
from sedan_assistant.rules.turns import NextTurn

FRENCH, GERMAN = Side.FRENCH, Side.GERMAN


def added(table, *lines, side=FRENCH):
    return table.do(f.AddStands(side, lines))[0].stands


def test_a_saved_force_comes_back_with_its_names_types_and_kinds(table):
    lines = (Line(2, "R-35", Kind.AFV), Line(1, "Eure", Kind.AFV, "Char B1-bis"), Line(1, "Lorry", Kind.VEHICLE))
    added(table, *lines)
    force = f.force_of(table.state, " Stonne ", (FRENCH, GERMAN))
    assert force == Force("Stonne", {FRENCH: lines})
    assert f.lines_for(table.do(f.AddForce(force))[0].stands) == lines and len(table.state.roster(FRENCH)) == 8
    with pytest.raises(Refusal):
        f.force_of(table.state, "Empty", (GERMAN,))
    assert f.own_name(Stand(1, FRENCH, "R-35 #12", "R-35", Kind.AFV)) == "R-35"


def test_a_line_takes_its_kind_from_the_tables_unless_it_has_one(tables):
    lines = Line(1, "r35"), Line(1, "AT rifle"), Line(1, "Zouaves"), Line(1, "R-35", Kind.BUNKER)
    assert [f.typed(tables, line)[1] for line in lines] == [Kind.AFV, Kind.GUN, Kind.FOOT, Kind.BUNKER]


def test_a_type_that_is_plain_to_see_in_a_name_is_offered_and_given(table):
    lines = Line(1, "Char B1-bis Eure", Kind.FOOT), Line(1, "R-35"), Line(1, "Lorry", Kind.VEHICLE)
    mended = Line(1, "Char B1-bis Eure", Kind.AFV, "Char B1-bis")
    assert f.with_types(table.tables, Force("A", {FRENCH: lines})) == Force("A", {FRENCH: (mended, *lines[1:])})
    eure, light, lorry = added(table, *lines)
    assert f.types_to_give(table.tables, table.state) == {eure.id: "Char B1-bis"}
    changed = evolve(eure, type="Char B1-bis", kind=Kind.AFV), evolve(lorry, type="Laffly")
    wanted = f.SetTypes({eure.id: "Char B1-bis", light.id: "r35", lorry.id: "Laffly"})
    assert table.do(wanted) == (StandsSet(changed, StandChange.TYPE),) and table.do(wanted) == ()


def test_each_edit_records_the_stand_as_it_becomes_and_only_once(table):
    (stand,) = added(table, Line(1, "Zouaves"))
    for command, why, change in (
        (f.SetKind((stand.id,), Kind.GUN), StandChange.KIND, {"kind": Kind.GUN}),
        (f.RenameStand(stand.id, " Left "), StandChange.NAME, {"name": "Left"}),
    ):
        stand = evolve(stand, **change)
        assert table.do(command) == (StandsSet((stand,), why),) and table.do(command) == ()
    for command, change, markers in (
        (f.Mark(stand.id, "pinned"), {"adds": ("pinned",)}, ("pinned",)),
        (f.Mark(stand.id, "shaken"), {"adds": ("shaken",)}, ("pinned", "shaken")),
        (f.Clear(stand.id, "pinned"), {"clears": ("pinned",)}, ("shaken",)),
        (f.Clear(stand.id), {"spares": ()}, ()),
        (f.SetStatus((stand.id,), Status.DESTROYED), {"status": Status.DESTROYED}, ()),
    ):
        (fact,) = table.do(command)
        assert fact == ByHand(stand.id, stand.label, **change, id=fact.id, turn=1) and table.do(command) == ()
        assert table.state.stand(stand.id).markers == markers
    assert table.do(f.SetStatus((stand.id,), Status.ON_TABLE, correction=True))[0] == Corrected()
    assert table.do(f.RemoveStands((stand.id,))) == (StandsRemoved((stand,)),)


def test_an_afv_named_for_sabotage_joins_the_roster_as_it_is(table):
    corrected, *_ = table.do(f.AddFrenchAfv("R-35", immobilised=True, count=0))
    (stand,) = table.state.stands
    assert (corrected, stand.status, stand.in_roster) == (Corrected(), Status.IMMOBILISED, False)
    assert table.do(f.AddFrenchAfv("Laffly"))[0].stands[0].kind == Kind.AFV
    table.do(NextTurn())
    known, new = (table.state.stand(each.id) for each in added(table, Line(2, "Lion", type="R-35")))
    assert known == evolve(stand, name="Lion", in_roster=True, joined=2) and (new.joined, new.name) == (2, "Lion")
    assert table.do(f.AddFrenchAfv("H-35"))[0].stands[0].in_roster


def test_a_side_has_500_stands_and_its_own_tags(table):
    assert len(added(table, Line(499, "Zouaves")) + added(table, Line(1, "Zouaves"))) == 500
    with pytest.raises(Refusal):
        added(table, Line(1, "Zouaves"))
    assert next(free_tags(range(1, 50), GERMAN)) == next(free_tags(range(51, 100), FRENCH)) == 101


def test_stands_are_delayed_and_come_on_where_they_were_due(table):
    late, soon = added(table, Line(2, "R-35"))
    assert table.do(Delay((late.id,), "the mill"))[0].why == StandChange.DELAYED
    table.do(Delay((late.id,)))
    table.do(Delay((soon.id,), "the ford"))
    assert list(awaited(table.state)) == [(FRENCH, Due(2, "the ford")), (FRENCH, Due(3, "the mill"))]
    table.do(SetTurn(2))
    assert table.did(StandsSet) == [StandsSet((evolve(soon, joined=2),), StandChange.ARRIVED, where="the ford")]
    on = StandsSet((evolve(late, joined=2),), StandChange.ARRIVED, where="the mill")
    assert table.do(BringOn((late.id, soon.id))) == (on,)


def test_fortifications_and_afvs_named_for_sabotage_make_no_roster(table):
    added(table, Line(1, "Bunker", Kind.BUNKER))
    table.do(f.AddFrenchAfv("R-35"))
    added(table, Line(1, "Pioneers"), side=GERMAN)
    assert [table.state.has_roster(side) for side in (GERMAN, FRENCH)] == [True, False]
