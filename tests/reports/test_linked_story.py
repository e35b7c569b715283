"""The report of a battle with hidden stands, and of one that follows another."""

import pytest

from sedan_assistant.importing.scenarios.next_battle import next_battle
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.forum import forum_text
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.forces.roster import Reveal, SetStatus
from sedan_assistant.rules.forces.units import unit_of
from sedan_assistant.rules.pieces import Status
from sedan_assistant.rules.scenario.arrivals import BringOn
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.shipped import dyle_book
from sedan_assistant.views.wording import at_place
from tests.campaign import ambush, started, tagged
from tests.games import do
from tests.session.player import Player
from tests.taught import DESTROYED


@pytest.fixture
def battle(tmp_path):
    folder = DataFolder(tmp_path)
    yield (battle := started(folder, ambush(folder.tables)))
    battle.close()


def told(battle):
    return forum_text(report("", battle.journal, dyle_book()))


def test_a_reveal_is_told_in_its_place_and_with_its_cause(battle):
    do(battle, BringOn((tagged(battle, 56).id,)))
    do(battle, Attack(unit_of(tagged(battle, 4)), target=unit_of(tagged(battle, 58))))
    do(battle, SetResult(1, DESTROYED), Reveal((tagged(battle, 57).id,)))
    assert (
        "The French brought on Somua (56). The German Lurker (4) struck from hiding. "
        "The French H-35 (58) was found, and came under fire. The German Lurker (4) destroyed H-35 (58). "
        "The French Zouaves (57) came into view."
    ) in told(battle)
    assert "At the mill." in told(battle) and "Take it" not in told(battle)


def test_harm_from_the_last_battle_is_no_event_of_this_one(battle):
    do(battle, SetStatus((tagged(battle, 53).id,), Status.IMMOBILISED))
    following = started(battle.folder, next_battle(battle.tables, battle.journal, "a").scenario, "second")
    assert "R-35 (53): immobilised from the start" in told(following) and "was immobilised" not in told(following)
    following.close()


def test_a_hidden_stands_tag_alone_picks_it_and_is_no_count_for_the_scare(battle):
    player = Player(battle)
    player.keys("57\r")
    assert tagged(battle, 57).is_hidden and player.console.desk.attack.firer == unit_of(tagged(battle, 57))
    player.choose("Panzer Scare", 51)
    assert player.console.desk.asked
    player.take(player.view.page.answer.given("57", live=True))
    with pytest.raises(Refusal, match="No French stand has the tag 57"):
        player.type("57")


def test_a_place_gets_its_at_only_where_it_needs_one():
    assert list(map(at_place, ("the inn", "Behind the inn", "Inor"))) == ["at the inn", "Behind the inn", "at Inor"]
