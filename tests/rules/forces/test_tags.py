"""Tags, markers and the tick of a stand that has fired."""

import pytest

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.attacks import Caution, have_fired
from sedan_assistant.rules.corrections.of_rolls import StrikeOut
from sedan_assistant.rules.forces.roster import AddFrenchAfv, Clear, Mark, RemoveStands, RenameStand, SetKind, SetStatus
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Kind, Status
from sedan_assistant.rules.turns import NextTurn
from tests.table import last_shot
from tests.taught import condition, taught_battle


def tags(table, side):
    return [stand.tag for stand in table.state.stands if stand.side == side]


def test_each_side_has_its_own_run_and_then_both_go_on_from_101(table):
    table.add("51 x infantry", Side.GERMAN)
    table.add("50 x infantry")
    table.add("infantry", Side.GERMAN)
    assert tags(table, Side.GERMAN) == [*range(1, 50), 101, 102, 104]
    assert tags(table, Side.FRENCH) == [*range(51, 100), 103]


def test_a_tag_never_changes_and_is_never_given_again(table):
    table.add("3 x R-35")
    first, second, third = (stand.id for stand in table.state.stands)
    for command in (RemoveStands((first, third)), RenameStand(second, "Eure"), SetKind((second,), Kind.GUN)):
        table.do(command)
    table.add("R-35")
    assert tags(table, Side.FRENCH) == [52, 54]


def test_undo_gives_a_removed_stand_its_tag_back_and_frees_that_of_one_never_added(table):
    table.add("2 x R-35")
    table.do(RemoveStands((table.stand(51).id,)))
    table.undo()
    table.add("Somua")
    table.undo()
    table.add("H-39")
    assert [stand.label for stand in table.state.stands] == ["R-35 (51)", "R-35 (52)", "H-39 (53)"]


def test_fortifications_are_tagged_after_the_stands(table):
    table.add("bunker, R-35, infantry")
    assert [(s.tag, s.kind) for s in table.state.stands] == [(51, Kind.AFV), (52, Kind.FOOT), (53, Kind.BUNKER)]


def test_an_afv_named_for_sabotage_keeps_its_tag_when_a_roster_takes_it_in(table):
    table.do(AddFrenchAfv("H-39"))
    table.add("R-35, H-39")
    assert {stand.label for stand in table.state.roster(Side.FRENCH)} == {"H-39 (51)", "R-35 (52)"}


def test_markers_are_set_once_and_cleared_one_by_one_or_all_together():
    table = taught_battle()
    stand = table.stand(54).id
    for marker in ("pinned", "shaken", "hidden"):
        table.do(Mark(stand, marker))
    assert table.do(Mark(stand, "pinned")) == table.do(Clear(stand, "asleep")) == ()
    table.do(Clear(stand, "shaken"))
    table.do(NextTurn())
    assert table.stand(54).markers == ("pinned", "hidden")
    table.do(Clear(stand))
    assert (table.stand(54).markers, table.said) == ((), "infantry (54) is cleared.")
    with pytest.raises(Refusal, match="The marker"):
        table.do(Mark(stand, " "))


def fired(table):
    return [stand.tag for stand in table.state.stands if stand.id in have_fired(table.state)]


def test_a_stand_has_fired_until_the_turn_ends_which_warns_and_never_blocks():
    table = taught_battle()
    assert table.attack(1, 1, target=51).cautions == ()
    assert table.attack(1, 1, target=51).cautions == (Caution.HAS_FIRED,)
    assert "had fired already" in table.said and fired(table) == [1]
    table.do(NextTurn())
    assert fired(table) == []
    table.undo()
    assert fired(table) == [1]


def test_the_tick_goes_with_the_last_shot_that_is_struck_out():
    table = taught_battle()
    for _ in range(2):
        table.attack(1, 1)
    first, second = table.state.ledger
    table.do(StrikeOut(first.id))
    assert fired(table) == [1]
    table.do(StrikeOut(second.id))
    assert fired(table) == []


def test_a_re_roll_is_no_second_shot_and_no_shot_of_a_later_turn():
    table = taught_battle()
    table.attack(1, 1)
    table.reroll(2)
    assert fired(table) == [1] and last_shot(table.state).cautions == ()
    table.do(NextTurn())
    table.reroll(3)
    assert fired(table) == []


def test_a_stand_that_is_out_of_play_fires_and_is_fired_at_with_a_warning():
    table = taught_battle()
    table.do(SetStatus((table.stand(1).id, table.stand(51).id), Status.DESTROYED))
    assert table.attack(1, 5, target=51).cautions == (Caution.FIRER_OUT, Caution.TARGET_LOST)
    assert condition(table, 51) == (Status.DESTROYED,)
