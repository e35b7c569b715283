import pytest

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules import rolls
from sedan_assistant.rules.panzer_scare import PanzerScare, Tester, may_test, units_in
from sedan_assistant.rules.rolls import ScareRolled
from sedan_assistant.rules.stands import Kind, Status
from sedan_assistant.rules.state import TaskKind


def test_4_holds_5_panics_and_6_runs(table):
    table.do(PanzerScare(units_in("3")), 4, 5, 6)
    assert [test.result for test in table.state.last(ScareRolled).tests] == [
        rolls.Test.HOLDS,
        rolls.Test.PANICS,
        rolls.Test.RUNS,
    ]
    assert "10 cm from the French edge" in table.said
    assert table.state.scare_spent


def test_it_is_spent_even_if_all_hold(table):
    table.do(PanzerScare(units_in("3")), 1, 1, 1)
    with pytest.raises(Refusal, match="spent"):
        table.do(PanzerScare(units_in("1")))


def test_units_may_be_named():
    names = [unit.name for unit in units_in("1 Coy, 2 x Sappers, 75 mm gun")]
    assert names == ["1 Coy", "Sappers 1", "Sappers 2", "75 mm gun"]


@pytest.mark.parametrize("text", ["0", "-2", "101", "9" * 5000])
def test_an_impossible_count_is_refused(text):
    with pytest.raises(Refusal, match="1 to 100"):
        units_in(text)


def test_foot_and_guns_test_and_a_runner_leaves_the_roster(table):
    table.add("infantry, 25 mm AT gun, R-35, lorry, bunker")
    stands = may_test(table.state)
    assert [stand.kind for stand in stands] == [Kind.FOOT, Kind.GUN]
    table.do(PanzerScare(tuple(Tester(stand.name, stand.id) for stand in stands)), 5, 6)
    assert [table.state.stand(stand.id).status for stand in stands] == [Status.ON_TABLE, Status.RAN_AWAY]


@pytest.mark.parametrize("firer", ["PzKpfw II", "SdKfz 222"])
def test_the_first_armoured_assault_on_foot_prompts_it_before_the_combat(table, firer):
    table.add("infantry")
    assert table.attack(firer, target="infantry #1", assault=True) is None
    assert [task.kind for task in table.state.tasks] == [TaskKind.SCARE]
    table.do(PanzerScare(units_in("1")), 1)
    assert table.attack(firer, 3, target="infantry #1", assault=True).total == 3
    assert table.state.tasks == ()


@pytest.mark.parametrize(
    ("firer", "target", "assault"),
    [
        ("PzKpfw II", "infantry #1", False),
        ("PzKpfw II", "R-35 #1", True),
        ("PzKpfw II", "25 mm AT gun #1", True),
        ("88 mm gun", "infantry #1", True),
        ("R-35", "infantry", True),
    ],
)
def test_nothing_else_prompts_it(table, firer, target, assault):
    table.add("infantry, R-35, 25 mm AT gun")
    table.attack(firer, 2, target=target, assault=assault)
    assert (table.state.tasks, table.state.scare_spent) == ((), False)
