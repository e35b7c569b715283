"""The answers that the app asks for once, and a battle's own tables, from a phone."""

import pytest

from sedan_assistant.rules.pieces import STANDARD, DeckName, Side
from sedan_assistant.rules.tables import combat_edits
from sedan_assistant.rules.tables.answers import CARDS, answer_in
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.views.commands import SetTables
from sedan_assistant.views.seats import Players
from tests.phones.hands import attacks
from tests.table import last_shot

either_tables = pytest.mark.parametrize("carries_tables", [False, True])


def kept(battle, part, name):
    """The answer that the next game would start with."""
    return answer_in(DataFolder(battle.folder.path).tables, part, name)


@either_tables
def test_undo_forgets_a_wrong_cpts_die(untaught, carries_tables):
    battle, _, german, _ = untaught(carries_tables=carries_tables)
    german.tap("Cards", "Roll the German", "d20", "Undo Cpts")
    assert not kept(battle, "values", "german_cpts")
    german.tap("Roll the German", "d6")
    assert battle.state.cpts[Side.GERMAN].roll.sides == (6,) and kept(battle, "values", "german_cpts") == "d6"


@either_tables
def test_a_side_changes_its_cpts_die(untaught, carries_tables):
    battle, _, german, _ = untaught(carries_tables=carries_tables)
    german.tap("Cards", "Roll the German", "d20", "German: ", "Change the")
    assert "The answer so far is d20" in german.text
    german.tap("d8", "German: ", "Roll them again")
    assert battle.state.cpts[Side.GERMAN].roll.sides == (8,) and kept(battle, "values", "german_cpts") == "d8"


def test_a_real_cpts_die_is_changed_while_its_face_is_asked_for(seated):
    battle, _, _, french = seated(dice="table")
    french.tap("Cards", "Roll the French", "Change the", "d12", "Roll the French", "11")
    assert battle.state.cpts[Side.FRENCH].points == 11 and battle.questions == ()


@pytest.mark.parametrize("wrong", ["d20", "It has none"])
def test_undo_forgets_a_wrong_die_for_foot(untaught, wrong):
    battle, _, german, _ = untaught(carries_tables=False)
    german.tap(3, 51, "Short", wrong, "Undo shot")
    assert not kept(battle, "dice", "Foot")
    german.tap(3, 51, "Short", "d6")
    assert last_shot(battle.state).roll.sides == (6,)


@pytest.mark.parametrize(("wrong", "shown"), [("d20", "d20"), ("It has none", "Has no die")])
def test_a_side_changes_the_die_of_its_foot(untaught, wrong, shown):
    battle, _, german, _ = untaught(carries_tables=False)
    german.tap(3, 51, "Short", wrong, 3, 52, shown, "d8", "Short")
    assert (last_shot(battle.state).target, last_shot(battle.state).roll.sides) == ("infantry (52)", (8,))
    assert kept(battle, "dice", "Foot") == "d8"


def test_the_number_of_standard_events_is_forgotten_by_undo_and_can_be_changed(untaught):
    battle, referee, german, _ = untaught(cards="table")
    referee.tap("Cards", "Draw: Event", "12 standard", "2. ", "Undo")
    assert not kept(battle, CARDS, STANDARD)
    referee.tap("Draw: Event", "9 standard", "2. ", "Event", "Change the number")
    assert "The answer so far is 9" in referee.text
    referee.tap("5 standard")
    assert battle.state.decks[DeckName.EVENT].copies(STANDARD) == 5 and kept(battle, CARDS, STANDARD) == "5"
    german.tap("Cards", "Event")
    assert not german.offers("Change the number")


def test_with_no_referee_a_side_changes_the_number_of_standard_events(untaught):
    battle, _, german, _ = untaught(Players.ALL, cards="table")
    german.tap("Cards", "Draw: Event", "12 standard", "2. ", "Event", "Change the number", "5 standard")
    assert battle.state.decks[DeckName.EVENT].copies(STANDARD) == 5


def test_the_first_roll_after_an_answer_shows_its_result_and_its_undo(untaught):
    battle, _, german, _ = untaught()
    german.tap("Cards", "Roll the German", "d6")
    assert battle.own_tables and "German Cpts" in german.parts["newest"] and german.offers("Undo Cpts")
    german.tap("Log")
    assert "own tables" not in german.text and len(battle.journal.actions) == 2


def test_a_sides_undo_takes_back_its_shot_and_never_the_referees_rule(seated):
    battle, _, german, _ = seated()
    german.tap(1, 51, "Short")
    german.room.follow(battle.send(SetTables(combat_edits.set_unit_value(battle.tables, "dice", "Foot", "d12").user)))
    german.tap("Undo shot")
    assert attacks(battle.state) == [] and answer_in(battle.tables, "dice", "Foot") == "d12"
