"""A battle's start from a scenario, and its outline."""

import pytest

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.scenario import Objective, Outline, Scenario
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.forces.roster import Line
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Due
from sedan_assistant.rules.scenario.outline import EndBattle, Hold, SetOutline, is_played_out
from sedan_assistant.rules.scenario.set_up import Contingent, start_scenario
from sedan_assistant.rules.turns import NextTurn

BRIDGE = Objective("Bridge", 9999, Side.FRENCH)


def test_a_scenario_keeps_its_seed_and_scatters_the_tags_of_its_secret_arrivals(tables):
    dues = {"Secret": Due(2, secret=True), "Late": Due(3), "Soon": Due(2), "Here": None}
    contingents = [Contingent(Side.GERMAN, (Line(1, name),), due) for name, due in dues.items()]
    state = State()
    for outcome in start_scenario(tables, 7, Scenario("Stonne", first=Side.FRENCH), contingents, {}):
        state = outcome.apply(state)
    assert (state.seed, state.options["first_player"]) == (7, "french")
    assert {stand.tag: stand.name for stand in state.stands} == {1: "Here", 2: "Soon", 3: "Late", 48: "Secret"}


def test_an_outline_is_tidied_and_may_reach_its_limits(table):
    rest = (Objective("x" * 200),) * 19
    table.do(SetOutline(Outline(" Stonne ", {Side.FRENCH: " Ann ", Side.GERMAN: " "}, 8, (BRIDGE, *rest))))
    kept = Outline("Stonne", {Side.FRENCH: "Ann"}, 8, (BRIDGE, *rest))
    assert table.state.outline == kept and table.do(SetOutline(kept)) == ()


@pytest.mark.parametrize(
    "command",
    [
        SetOutline(Outline("x" * 201)),
        SetOutline(Outline(objectives=(BRIDGE,) * 21)),
        SetOutline(Outline(objectives=(Objective("Mill", -1),))),
        Hold(1, "Bridge", None),
        Hold(-1, "Bridge", None),
        Hold(0, "Mill", None),
    ],
)
def test_what_is_past_a_limit_or_is_no_objective_is_refused(table, command):
    table.do(SetOutline(Outline(objectives=(BRIDGE,))))
    with pytest.raises(Refusal):
        table.do(command)


def test_a_battle_is_played_out_from_the_end_of_its_last_turn_until_it_is_ended(table):
    seen = []
    for command in (SetOutline(Outline(last_turn=1)), NextTurn(), EndBattle("Draw"), EndBattle(None), NextTurn()):
        table.do(command)
        seen.append(is_played_out(table.state))
    assert seen == [False, True, False, True, False]
