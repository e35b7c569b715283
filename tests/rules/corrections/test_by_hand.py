import pytest

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.rolls import DiceRolled
from sedan_assistant.rules.combat import panzer_scare
from sedan_assistant.rules.combat.panzer_scare import PanzerScare
from sedan_assistant.rules.corrections.by_hand import EndEffect, MoveCard, SetEffect, SetScare, SetTurn
from sedan_assistant.rules.pieces.cards import DeckName, Pile
from sedan_assistant.rules.pieces.effects import Effect, EffectKind
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.turns import RollDice
from tests.table import Table


@pytest.mark.parametrize(
    "command",
    [
        SetTurn(7),
        SetEffect(Effect(0, EffectKind.REMINDER, 1, 3, "Smoke")),
        EndEffect(0),
        SetScare(True),
        MoveCard(DeckName.EVENT, "fighters", Pile.DRAW),
    ],
)
def test_a_correction_changes_the_game_and_is_logged_as_one(table, command):
    table.draw(DeckName.EVENT, "fighters")
    before = table.state
    table.do(EndEffect(before.effects[0].id) if isinstance(command, EndEffect) else command)
    assert table.state != before
    assert table.said.startswith("Correction: ")


def test_setting_the_turn_back_brings_an_effect_back(table):
    table.draw(DeckName.EVENT, "refugees")
    table.do(SetTurn(3))
    table.do(SetTurn(1))
    assert table.state.in_force(EffectKind.REFUGEES)


def test_an_effect_cannot_end_before_it_starts(table):
    with pytest.raises(Refusal, match="before it starts"):
        table.do(SetEffect(Effect(0, EffectKind.LINES, 4, 2)))


@pytest.mark.parametrize("card", ["fighters", "lines", "grenades", "sabotage"])
def test_a_redraw_takes_back_what_the_card_did(table, card):
    table.draw(DeckName.EVENT, card)
    table.redraw(DeckName.EVENT, "refugees")
    assert table.said.startswith("Redraw: ")
    assert [effect.kind for effect in table.state.effects] == [EffectKind.REFUGEES]
    assert (table.state.tasks, table.state.decks[DeckName.EVENT].discards) == ((), ("refugees",))
    assert table.state.decks[DeckName.FRENCH].copies("artillery") == 6


def test_redrawing_a_cancelled_strike_gives_the_fighters_back(table):
    table.draw(DeckName.EVENT, "fighters")
    table.draw(DeckName.GERMAN, "air")
    table.redraw(DeckName.GERMAN, "none")
    assert table.state.in_force(EffectKind.FIGHTERS)


def test_a_deliberate_re_roll_gives_new_dice():
    table = Table(source="app")
    table.do(RollDice("9d20"))
    first = table.state.last(DiceRolled)
    table.reroll()
    assert table.state.last(DiceRolled) != first
    assert table.said.startswith("Re-roll: ")


def test_re_rolling_sabotage_leaves_one_victim(table):
    table.add("R-35, H-39")
    table.draw(DeckName.EVENT, "sabotage")
    table.resolve(1)
    table.reroll(3, 1)
    assert [stand.status for stand in table.state.stands] == [Status.ON_TABLE, Status.IMMOBILISED]


def test_re_rolling_the_scare_brings_runners_back(table):
    table.add("infantry")
    table.do(PanzerScare((panzer_scare.Tester("infantry #1", table.stand("infantry #1").id),)), 6)
    table.reroll(2)
    assert table.stand("infantry #1").status == Status.ON_TABLE


def test_re_rolling_a_cut_replaces_it(table):
    table.draw(DeckName.EVENT, "lines")
    table.resolve(6)
    table.reroll(2)
    assert [(effect.first, effect.last) for effect in table.state.effects] == [(1, 2)]
