import pytest

from sedan_assistant.importing.armies.scare_units import units_in
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.dice_record import dice_record
from sedan_assistant.rules.battle import rolls
from sedan_assistant.rules.battle.rolls import ScareRolled
from sedan_assistant.rules.battle.state import TaskKind
from sedan_assistant.rules.cards.tasks import SkipTask
from sedan_assistant.rules.combat import panzer_scare
from sedan_assistant.rules.combat.panzer_scare import PanzerScare, TestMore, may_test, scare_task
from sedan_assistant.rules.corrections.by_hand import SetScare
from sedan_assistant.rules.forces.hiding import Hide
from sedan_assistant.rules.forces.roster import SetStatus
from sedan_assistant.rules.pieces import Unit
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Kind, Status
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.views.secrecy import Seen, Viewer
from tests.table import Table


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
    table.do(PanzerScare(tuple(panzer_scare.Tester(stand.name, stand.id) for stand in stands)), 5, 6)
    assert [table.state.stand(stand.id).status for stand in stands] == [Status.ON_TABLE, Status.RAN_AWAY]


@pytest.mark.parametrize("firer", ["PzKpfw II", "SdKfz 222"])
def test_the_first_armoured_assault_on_foot_prompts_it_before_the_combat(table, firer):
    table.add("infantry")
    assert table.attack(firer, target="infantry #1", assault=True) is None
    assert [task.kind for task in table.state.tasks] == [TaskKind.ASSAULT, TaskKind.SCARE]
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


def assault(table, *faces):
    """Whether it brought the Scare up. If it should not, give the attack's face."""
    table.attack("PzKpfw II", *faces, target="infantry", assault=True)
    return scare_task(table.state) is not None


def not_this_time(table):
    table.do(SkipTask(scare_task(table.state).id))


@pytest.mark.parametrize(("rolled", "turns"), [(True, 0), (True, 3), (False, 1), (False, 3)])
def test_after_not_this_time_the_next_assault_brings_it_up_again(table, rolled, turns):
    assert assault(table)
    not_this_time(table)
    if rolled:
        assert not assault(table, 2)
    else:
        table.do(SkipTask(table.state.tasks[0].id))
    for _ in range(turns):
        table.do(NextTurn())
    assert assault(table) and not table.state.scare_spent


@pytest.mark.parametrize(
    ("firer", "target"), [("PzKpfw III", "infantry"), ("PzKpfw II", "sappers"), ("PzKpfw II", None)]
)
def test_after_not_this_time_another_assault_brings_it_up_at_once(table, firer, target):
    assault(table)
    not_this_time(table)
    assert table.attack(firer, target=target, assault=True) is None
    assert scare_task(table.state)


@pytest.mark.parametrize("firer", ["PzKpfw II", "PzKpfw III"])
def test_an_assault_while_it_is_open_waits_for_it_and_opens_no_second(table, firer):
    assault(table)
    with pytest.raises(Refusal, match="waits for the Panzer Scare"):
        table.attack(firer, target="infantry", assault=True)
    assert [task.kind for task in table.state.tasks] == [TaskKind.ASSAULT, TaskKind.SCARE]


@pytest.mark.parametrize("spend", [(PanzerScare(units_in("1")), 1), (SetScare(True),)], ids=["rolled", "corrected"])
def test_once_spent_no_assault_brings_it_up_until_it_is_set_back(table, spend):
    table.do(*spend)
    assert not assault(table, 2)
    table.do(NextTurn())
    assert not assault(table, 2)
    table.do(SetScare(False))
    assert assault(table)


@pytest.mark.parametrize("status", [Status.DESTROYED, Status.RAN_AWAY, Status.OFF_TABLE])
def test_a_stand_that_is_not_on_the_table_does_not_test(table, status):
    table.add("2 x infantry")
    gone, left = table.state.stands
    table.do(SetStatus((gone.id,), status))
    assert may_test(table.state) == [left]
    with pytest.raises(Refusal, match="does not test"):
        table.do(PanzerScare((panzer_scare.Tester(stand=gone.id),)))


def test_german_foot_does_not_test(table):
    table.add("infantry", Side.GERMAN)
    assert may_test(table.state) == []


def test_the_holder_of_a_tank_counts_and_not_its_maker(table):
    table.attack(Unit(Side.FRENCH, type="PzKpfw II"), 2, target="infantry", assault=True)
    assert table.state.tasks == ()
    table.attack(Unit(Side.GERMAN, type="Somua"), target="infantry", assault=True)
    assert scare_task(table.state)


def test_a_hundred_units_may_test(table):
    table.do(PanzerScare(units_in("100")), *[4] * 100)
    assert len(table.state.last(ScareRolled).tests) == 100


def tagged(table, *tags):
    return tuple(panzer_scare.Tester(stand=table.stand(tag).id) for tag in tags)


def dice(table):
    return {test.name: test.roll.total for test in table.state.last(ScareRolled).tests}


@pytest.mark.parametrize("seed", range(10))
def test_each_unit_keeps_its_die_after_undo_whoever_else_tests(seed):
    table = Table(seed, "app")
    table.add("5 x Foot")
    table.do(PanzerScare(tagged(table, 51, 52, 53, 54, 55) + units_in("Zouaves, Sappers")))
    first = dice(table)
    table.undo()
    table.do(PanzerScare(units_in("Sappers") + tagged(table, 55, 52)))
    table.do(TestMore(tagged(table, 53) + units_in("Zouaves")))
    assert len(dice(table)) == 5 and dice(table).items() <= first.items()


def test_a_re_roll_gives_new_dice():
    table = Table(1, "app")
    table.do(PanzerScare(units_in("12")))
    first = dice(table)
    table.reroll()
    assert dice(table) != first and len(set(first.values())) > 1


def test_a_forgotten_stand_joins_the_result_and_each_die_is_told_once(table):
    table.add("3 x Foot")
    table.do(PanzerScare(tagged(table, 51) + units_in("Zouaves")), 6, 6)
    table.do(SetStatus((table.stand(51).id,), Status.ON_TABLE))
    table.do(NextTurn())
    table.do(TestMore(tagged(table, 52)), 6)
    assert dice(table) == {"Foot (51)": 6, "Zouaves": 6, "Foot (52)": 6}
    assert table.said == "Panzer Scare, 1 more: Foot (52) rolls 6 and runs away: take it out of play."
    assert [stand.tag for stand in table.state.stands if stand.status == Status.RAN_AWAY] == [52]
    seen = Seen(table.journal, Viewer.BOARD)
    assert dice_record(seen)[0].faces == {6: {6: 3}}
    assert [len(stand.condition.harms) for stand in seen.state.stands] == [0, 1, 0]
    assert [(each.name, each.harm.turn) for each in seen.state.untagged] == [("Zouaves", 1)]
    table.undo()
    assert list(dice(table)) == ["Foot (51)", "Zouaves"] and table.stand(52).status == Status.ON_TABLE


def test_a_re_roll_after_one_more_leaves_the_earlier_dice(table):
    table.add("2 x Foot")
    table.do(PanzerScare(tagged(table, 51)), 6)
    table.do(TestMore(tagged(table, 52)), 6)
    table.reroll(1)
    assert dice(table) == {"Foot (51)": 6, "Foot (52)": 1}
    assert [stand.status for stand in table.state.stands] == [Status.RAN_AWAY, Status.ON_TABLE]


def test_only_a_unit_that_can_test_and_has_not_is_added(table):
    table.add("2 x Foot, R-35")
    with pytest.raises(Refusal, match="not been rolled"):
        table.do(TestMore(tagged(table, 51)))
    table.do(PanzerScare(tagged(table, 51) + units_in("Zouaves")), 6, 1)
    for units, why in (
        (tagged(table, 51), "tested already"),
        (tagged(table, 52, 52), "tested already"),
        (units_in("zouaves"), "tested already"),
        (tagged(table, 53), "does not test"),
        ((), "Pick or name"),
        (units_in("99"), "At most 100"),
    ):
        with pytest.raises(Refusal, match=why):
            table.do(TestMore(units))


@pytest.mark.parametrize("order", [(51, 52, 53), (52, 51, 53), (52, 53, 51)])
def test_a_stand_that_players_may_not_see_leaves_the_rest_of_the_scare_in_order(table, order):
    table.add("3 x Foot")
    table.do(Hide(table.stand(51).id))
    for command, tag in zip((PanzerScare, TestMore, TestMore), order, strict=True):
        table.do(command(tagged(table, tag)), *([] if tag == 51 else [2]))
    assert table.stand(51).is_hidden
    seen = Seen(table.journal, Viewer.TABLE)
    assert [test.name for test in seen.state.last(ScareRolled).tests] == ["Foot (52)", "Foot (53)"]
    told = [each for action in seen.standing() for each in action.outcomes if isinstance(each, ScareRolled)]
    assert [[test.name for test in each.new_tests] for each in told] == [["Foot (52)"], ["Foot (53)"]]
