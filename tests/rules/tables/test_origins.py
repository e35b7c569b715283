"""Where a table's values come from, and what each turn and task leaves behind."""

import pytest

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.attacks import Caution
from sedan_assistant.rules.battle.facts import TurnSet
from sedan_assistant.rules.battle.outcomes import Reshuffled, TaskClosed
from sedan_assistant.rules.cards.tasks import ResolveTask, SkipTask
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.corrections.by_hand import SetScare, SetTurn
from sedan_assistant.rules.pieces import Unit
from sedan_assistant.rules.pieces.cards import Copies, DeckName, own_card
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.tables import combat_edits
from sedan_assistant.rules.tables import table_edits as edits
from sedan_assistant.rules.tables.model import Cell
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.tables.roles import Role
from sedan_assistant.rules.turns import NextTurn, SetOption


def test_only_an_estimate_is_shown_as_one():
    assert [str(Cell("d6", origin)) for origin in ("printed", "estimated", "yours")] == ["d6", "≈ d6", "d6"]


def test_the_printed_tables_keep_their_headings_and_only_their_die_columns_are_weapons(tables):
    for key, printed in tables.book.tables.items():
        table = tables.by_key[key]
        assert (table.key, table.title, table.heading, table.columns) == (
            key,
            printed.title,
            printed.heading,
            printed.columns,
        )
    afv = tables.by_key["afv"]
    assert [afv.role(column) for column in ("Main gun die", "Army", "Gone")] == [Role.WEAPON, *[Role.INFORMATION] * 2]
    assert [len(afv.roles_open_to(column)) for column in ("Main gun die", "Army", "New")] == [3, 1, len(Role)]
    assert tables.sabotage_fails_on("Laffly") == 1


def test_only_the_referees_dice_replace_the_estimates(tables):
    noted = edits.set_cell(tables, "afv", "R-35", "Defence", "d6")
    armed = edits.set_cell(edits.add_row(noted, "afv", "Char 2C"), "afv", "R-35", "Gun", "d8")
    assert [each.find("R-35")[1].text("Main gun die") for each in (noted, armed)] == ["d4", ""]
    assert edits.set_cell(armed, "afv", "Char 2C", "Gun", "d10").find("Char 2C")[1].cells == {
        "Army": Cell("French", "estimated"),
        "Gun": Cell("d10", "yours"),
    }


def test_the_referees_cards_join_their_own_deck(tables):
    fog = Copies(own_card("Fog"), 1)
    assert edits.set_cards(tables, DeckName.EVENT, [fog]).deck(DeckName.EVENT) == (*tables.deck(DeckName.EVENT), fog)


def test_a_cell_with_two_values_gives_the_gun_or_the_machine_gun(table):
    table.tables = edits.set_cell(table.tables, "afv", "R-35", "Turret", "d6/HMG")
    table.give(hmg_die="d10")
    shots = [table.attack("R-35", 5, weapon=place) for place in (0, 1)]
    assert [(shot.weapon, shot.roll.sides) for shot in shots] == [("Turret", (6,)), ("Turret HMG", (10,))]


def test_the_range_modifier_is_for_afvs_and_guns_and_a_second_shot_is_noted(table):
    table.tables = combat_edits.set_unit_value(table.tables, "dice", "Foot", "d6")
    table.add("R-35")
    shots = [table.attack(name, 3, band=Band.SHORT) for name in ("R-35 #1", "infantry", "R-35 #1")]
    assert [(shot.total, shot.cautions) for shot in shots] == [(4, ()), (3, ()), (4, (Caution.HAS_FIRED,))]


def test_a_new_turn_counts_undealt_cards_only_while_the_sequence_deck_is_dealt(table):
    assert (
        table.do(NextTurn()) == (TurnSet(id=table.state.last(TurnSet).id, turn=2),)
        and table.do(SetOption("sequence", "off")) == ()
    )
    table.draw(DeckName.SEQUENCE, "seq1")
    turn, reshuffled = table.do(NextTurn())
    assert (turn, reshuffled) == (TurnSet(undealt=10, id=turn.id, turn=3), Reshuffled(DeckName.SEQUENCE, "turn"))
    assert table.do(SetTurn(1))[1] == TurnSet(by_hand=True, id=table.state.last(TurnSet).id, turn=1)
    with pytest.raises(Refusal):
        table.do(SetOption("sequence", "maybe"))


def test_the_scares_task_is_skipped_or_overruled_and_never_resolved_with_no_units(table):
    table.do(Attack(Unit(Side.GERMAN, type="PzKpfw III"), assault=True))
    assault, task = table.state.tasks
    assert table.state.next_id > task.id
    with pytest.raises(Refusal):
        table.do(ResolveTask(task.id))
    assert table.do(SkipTask(task.id)) == (TaskClosed(task, skipped=True),)
    table.undo()
    table.do(SetScare(True))
    assert table.state.tasks == (assault,)
