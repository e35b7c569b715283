"""What the log says, and which of its lines were put right later."""

import pytest
from attrs import evolve

from sedan_assistant.importing.armies.scare_units import units_in
from sedan_assistant.reports.log import log_line
from sedan_assistant.rules.combat.panzer_scare import PanzerScare, TestMore
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.by_hand import SetTurn
from sedan_assistant.rules.corrections.of_cards import TakeBackCard
from sedan_assistant.rules.corrections.of_rolls import StrikeOut
from sedan_assistant.rules.cpts import RollCpts, SpendCpts
from sedan_assistant.rules.forces.roster import AddFrenchAfv, SetStatus
from sedan_assistant.rules.pieces import DeckName, Side, Status
from sedan_assistant.rules.tables.combat_rules import Result
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.turns import NextTurn, RollDice
from sedan_assistant.views.log_corrections import mark_of
from tests.sample_chart import sample_battle
from tests.table import Table


def marks(table, lines):
    return [mark_of(action, table.state) for action in table.journal.actions[-lines:]]


@pytest.fixture
def shot(table):
    table.add("R-35")
    table.attack("PzKpfw III", 4, target=51)
    table.do(SetResult(table.last_roll, Result(Status.DESTROYED)))
    return table.last_roll


def test_a_result_is_corrected_until_that_is_undone(table, shot):
    table.do(SetResult(shot, Result()))
    assert marks(table, 3) == ["", "Corrected", ""]
    table.undo()
    assert marks(table, 3) == ["", "", "Undone"]
    table.do(SetStatus((table.stand(51).id,), Status.ON_TABLE, correction=True))
    assert marks(table, 4) == ["", "Corrected", "Undone", ""]


def test_a_shot_is_rolled_again_or_struck_out_with_its_result(table, shot):
    table.reroll(2)
    assert marks(table, 3) == ["Re-rolled", "Corrected", ""]
    table.do(StrikeOut(shot))
    assert marks(table, 4) == ["Struck out", "Struck out", "Struck out", ""]


def test_a_card_is_taken_back_with_its_roll(table):
    table.draw(DeckName.EVENT, "lines")
    table.resolve(3)
    table.draw(DeckName.FRENCH, "none")
    table.redraw(DeckName.FRENCH, "artillery")
    table.do(TakeBackCard(table.state.shown[DeckName.EVENT].id))
    assert marks(table, 5) == ["Taken back", "Taken back", "Taken back", "", ""]


def test_only_the_roll_that_was_made_again_is_marked(table):
    table.do(RollDice("d6"), 1)
    table.do(RollDice("d6"), 2)
    table.reroll(3)
    table.do(PanzerScare(units_in("Zouaves")), 1)
    table.do(TestMore(units_in("Sappers")), 1)
    table.reroll(2)
    table.do(NextTurn())
    table.do(SetTurn(1))
    assert marks(table, 8) == ["", "Re-rolled", "", "", "Re-rolled", "", "Corrected", ""]


def test_afvs_with_no_type_are_not_called_afv_twice(table):
    table.do(AddFrenchAfv("AFV", count=3))
    assert table.said == "French AFV (51), AFV (52) and AFV (53): on table."


def test_cpts_spent_before_a_cut_never_read_as_negative():
    table = Table(cut_start="now")
    table.give(german_cpts="d8", french_cpts="d8")
    table.do(RollCpts((Side.FRENCH,)), 6)
    table.do(SpendCpts(Side.FRENCH, 6))
    table.draw(DeckName.EVENT, "lines")
    table.resolve(2)
    assert table.said.endswith("halved to 3: none left (6 spent of 3).")
    table.do(SpendCpts(Side.FRENCH, -1))
    assert table.said == "French Cpts: 1 given back, none left (5 spent of 3)."


def test_a_standard_event_that_is_not_counted_is_an_ordinary_draw(table):
    deck = table.state.decks[DeckName.EVENT]
    table.draw(DeckName.EVENT, "standard")
    assert "Warning" not in log_line(table.journal.actions[-1]).text and table.state.shown[DeckName.EVENT].expected
    table.redraw(DeckName.EVENT, "standard")
    assert table.state.decks[DeckName.EVENT] == deck


@pytest.mark.parametrize(
    ("given", "working"),
    [
        ({}, "Rolled 4 at the table on a d6, medium range, −1 Raw: 3 against defence 2 (2 at the table on d4)."),
        ({"off": ("Raw",)}, "medium range, Raw switched off: 4 against"),
        ({"extra": 2}, "−1 Raw, +2 typed in: 5 against"),
        ({"die": "d12"}, "on a d12 (typed in), "),
        ({"to_beat": "d8"}, "against defence 2 (2 at the table on d8, typed in)."),
    ],
)
def test_a_shot_names_what_was_switched_off_or_typed_in(given, working):
    table = sample_battle()
    table.attack(53, 4, 2, target=3, **given)
    assert table.said.startswith("infantry (53) ") and working in table.said


def test_a_strike_back_names_what_was_switched_off_for_it_alone():
    table = sample_battle()
    user = table.tables.user
    table.tables = Tables(table.tables.book, evolve(user, combat=evolve(user.combat, strikes_back=True)))
    table.attack(3, 1, 2, 4, 2, target=53, assault=True, off_back=("Raw",))
    assault, strike_back = table.said.split("On infantry (3): ")
    assert "switched off" not in assault and "Raw switched off" in strike_back
