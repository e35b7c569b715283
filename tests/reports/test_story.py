"""The story heads a turn by what mattered, joins quiet turns, and speaks of the dice only when they were odd."""

import pytest

from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.forum import forum_text
from sedan_assistant.reports.story import chapters
from sedan_assistant.rules.battle.scenario import Objective, Outline
from sedan_assistant.rules.combat import panzer_scare
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.forces.roster import SetStatus
from sedan_assistant.rules.pieces import Side, Status
from sedan_assistant.rules.scenario.outline import Hold, SetOutline
from sedan_assistant.rules.turns import NextTurn, RollDice
from sedan_assistant.views.secrecy import Seen, Viewer
from tests.taught import DESTROYED, taught_battle


def story(table):
    return chapters(Seen(table.journal, Viewer.TABLE))


def test_a_turn_is_headed_by_what_mattered_most():
    table, headings = taught_battle(), []
    table.do(SetOutline(Outline(objectives=(Objective("The mill", 1),))))
    table.do(NextTurn())
    table.add("H-39")
    headings.append(story(table)[-1].heading)
    for command, *faces in (
        *((SetStatus((table.stand(tag).id,), Status.DESTROYED),) for tag in (51, 52, 1)),
        (panzer_scare.PanzerScare((panzer_scare.Tester(table.stand(54).label, table.stand(54).id),)), 6),
        (Hold(0, "The mill", Side.GERMAN),),
    ):
        table.do(command, *faces)
        headings.append(story(table)[-1].heading)
    assert headings == [
        "Turn 2: fresh troops",
        "Turn 2: the French lose a stand",
        "Turn 2: the French lose 2 stands",
        "Turn 2: losses on both sides",
        "Turn 2: the Panzer Scare",
        "Turn 2: the Germans take “The mill”",
    ]


def test_quiet_turns_are_told_as_one():
    table = taught_battle()
    table.attack(1, 5, target=51)
    for _ in range(2):
        table.do(NextTurn())
    assert story(table) == [(1, 3, "Turns 1 to 3", "No loss came of 1 attack, though the fire left 1 stand pinned.")]


def test_one_loss_after_another_is_told_in_other_words():
    table = taught_battle()
    for firer, target in ((1, 51), (2, 52)):
        table.do(SetResult(table.fire(firer, 5, target=target), DESTROYED))
    assert story(table)[0].text == (
        "The German PzKpfw III (1) destroyed the R-35 (51). The German PzKpfw III (2) knocked out the R-35 (52)."
    )


@pytest.mark.parametrize(
    ("faces", "ran"),
    [([5], ""), ([6] * 9, ""), ([3, 4] * 5, ""), ([4, 5] * 5, ""), ([5] * 7 + [4] * 3, "high"), ([1] * 10, "low")],
)
def test_the_dice_get_a_line_only_at_one_in_twenty_or_rarer(table, faces, ran):
    table.do(RollDice(f"{len(faces)}d6", Side.FRENCH), *faces)
    text = forum_text(report("Stonne", table.journal, None))
    assert f"The French dice ran {ran}. 10 dice came to {sum(faces)}," in text if ran else "came to" not in text
