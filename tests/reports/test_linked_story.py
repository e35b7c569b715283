"""The report of a battle with hidden stands, and of one that follows another."""

import pytest
from attrs import evolve

from sedan_assistant.importing.scenarios.next_battle import next_battle
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.forum import forum_text
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.support import strike_on_show
from sedan_assistant.rules.combat.attack import Attack, aim_of
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.by_hand import SetTurn
from sedan_assistant.rules.corrections.of_cards import Redraw, TakeBackCard
from sedan_assistant.rules.forces.hiding import Reveal
from sedan_assistant.rules.forces.roster import SetStatus
from sedan_assistant.rules.pieces import DeckName, Side, Status, unit_of
from sedan_assistant.rules.scenario.arrivals import BringOn
from sedan_assistant.rules.tables.combat_edits import set_marker_rules, set_unit_value
from sedan_assistant.rules.tables.combat_rules import MarkerRule
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.shipped import dyle_book
from sedan_assistant.views.commands import SetTables
from sedan_assistant.views.stand_text import dice_of_stand
from sedan_assistant.views.wording import at_place
from tests.campaign import ambush, started, tagged
from tests.games import do
from tests.session.player import Player
from tests.taught import DESTROYED, PINNED


@pytest.fixture
def battle(tmp_path):
    folder = DataFolder(tmp_path)
    yield (battle := started(folder, ambush(folder.tables)))
    battle.close()


def named(battle, name):
    return next(stand for stand in battle.state.stands if stand.name == name)


def last(battle):
    return battle.state.last(AttackRolled)


def told(battle):
    return forum_text(report("", battle.journal, dyle_book()))


def test_a_reveal_is_told_in_its_place_and_with_its_cause(battle):
    do(battle, BringOn((tagged(battle, 56).id,)))
    lurker, tank, foot = (named(battle, name) for name in ("Lurker", "H-35", "Zouaves"))
    do(battle, Attack(unit_of(lurker), target=unit_of(tank)))
    do(battle, SetResult(last(battle).id, DESTROYED), Reveal((foot.id,)))
    assert (
        f"The French brought on Somua (56). The German {lurker.label} struck from hiding. "
        f"The French {tank.label} was found, and came under fire. The German {lurker.label} destroyed the {tank.label}. "
        f"The French {foot.label} came into view."
    ) in told(battle)
    assert "At the mill." in told(battle) and "Take it" not in told(battle)


def test_harm_from_the_last_battle_is_no_event_of_this_one(battle):
    do(battle, SetStatus((tagged(battle, 53).id,), Status.IMMOBILISED))
    following = started(battle.folder, next_battle(battle.tables, battle.journal, "a").scenario, "second")
    assert "R-35 (53): immobilised from the start" in told(following) and "was immobilised" not in told(following)
    following.close()


def test_a_hidden_stands_tag_alone_picks_it_and_is_no_count_for_the_scare(battle):
    player, tag = Player(battle), named(battle, "Zouaves").tag
    player.keys(f"{tag}\r")
    assert tagged(battle, tag).is_hidden and player.console.desk.attack.firer == unit_of(tagged(battle, tag))
    player.choose("Panzer Scare", 51)
    assert player.console.desk.asked
    player.take(player.view.page.answer.given(str(tag), live=True))
    with pytest.raises(Refusal, match=f"No French stand has the tag {tag}"):
        player.type(str(tag))


def test_a_place_gets_its_at_only_where_it_needs_one():
    assert list(map(at_place, ("the inn", "Behind the inn", "Inor"))) == ["at the inn", "Behind the inn", "at Inor"]


def pinned_at(battle, firer, target):
    do(battle, Attack(unit_of(tagged(battle, firer)), target=unit_of(tagged(battle, target))))
    do(battle, SetResult(last(battle).id, PINNED))
    return aim_of(last(battle))


def test_a_kill_by_two_pins_leaves_the_story_when_the_first_is_aimed_elsewhere(battle):
    do(battle, SetTables(set_marker_rules(battle.tables, {"pinned": MarkerRule(DESTROYED)}).user))
    first, _ = pinned_at(battle, 1, 53), pinned_at(battle, 2, 53)
    assert "destroyed the R-35 (53)" in told(battle)
    do(battle, evolve(first, target=unit_of(tagged(battle, 54))), NextTurn())
    do(battle, *(SetStatus((tagged(battle, 53).id,), each) for each in (Status.IMMOBILISED, Status.DESTROYED)))
    assert "R-35 (53): destroyed, turn 2" in told(battle) and "destroyed the R-35 (53)" not in told(battle)


def test_a_shot_that_is_aimed_elsewhere_did_not_find_a_hidden_stand(battle):
    tank = named(battle, "H-35")
    do(battle, evolve(pinned_at(battle, 1, tank.tag), target=unit_of(tagged(battle, 53))))
    assert f"{tank.label} came into view" in told(battle) and "was found" not in told(battle)


@pytest.mark.parametrize("back", [lambda draw: TakeBackCard(draw), lambda draw: Redraw(DeckName.FRENCH, draw)])
@pytest.mark.parametrize("corrected", [False, True])
def test_a_bombardment_that_is_taken_back_takes_its_losses_with_it(battle, back, corrected):
    do(battle, SetTables(set_unit_value(battle.tables, "dice", "Bombardment", "d8").user))
    while not strike_on_show(battle.state, Side.FRENCH):
        do(battle, Draw(DeckName.FRENCH))
    ones = [unit_of(tagged(battle, tag)) for tag in (1, 2, 3)]
    do(battle, Attack(strike_on_show(battle.state, Side.FRENCH), target=ones[0], others=(ones[1],)))
    if corrected:
        do(battle, evolve(aim_of(last(battle)), others=(ones[2],)))
    do(battle, *(SetResult(last(battle).id, DESTROYED, place) for place in (0, 1)))
    assert battle.state.lost(Side.GERMAN) == 2
    do(battle, back(battle.state.shown[DeckName.FRENCH].id))
    assert battle.state.lost(Side.GERMAN) == 0 and "destroyed" not in told(battle)


def test_a_briefing_gives_a_foots_own_die_against_vehicles(battle):
    user = battle.tables.user
    tables = Tables(battle.tables.book, evolve(user, combat=evolve(user.combat, dice_against_vehicles={"Foot": "d4"})))
    assert dice_of_stand(tables, tagged(battle, 3)) == "d6 · d4 at vehicles"


def test_an_arrival_comes_before_its_deeds_though_the_turn_was_set_back(tmp_path):
    folder = DataFolder(tmp_path)
    scenario = ambush(folder.tables)
    secret = evolve(scenario.french.arrivals[0], turn=2, secret=True)
    battle = started(folder, evolve(scenario, french=evolve(scenario.french, arrivals=(secret,))))
    somua = named(battle, "Somua")
    do(battle, NextTurn(), Attack(unit_of(somua), target=unit_of(tagged(battle, 1))))
    do(battle, SetResult(last(battle).id, DESTROYED), SetTurn(1), NextTurn())
    assert f"The French brought on {somua.label}. The French {somua.label} destroyed the PzKpfw III (1)." in told(
        battle
    )
    battle.close()
