"""The sample chart from the phones, with real dice."""

from contextlib import closing

import pytest

from sedan_assistant.importing.scenarios.files import parse_scenario
from sedan_assistant.reports.log import as_json
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.cpts import RollCpts, cpts_this_turn
from sedan_assistant.rules.forces.roster import Mark, SetStatus
from sedan_assistant.rules.pieces import SIDES, Side, Status
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.views.seats import Players
from tests.armies import PRINTED
from tests.campaign import started, tagged
from tests.games import do
from tests.phones.hands import attacks
from tests.sample_chart import CHART, SCENARIO
from tests.session.moves import faces, give, play
from tests.table import last_shot


@pytest.fixture
def charted(sit, tmp_path):
    """The Germans have rolled 2 Cpts, and the French 3."""

    def charted(forces="", chart=CHART, **marked):
        scenario = parse_scenario(PRINTED, SCENARIO + forces + chart)
        battle = started(DataFolder(tmp_path), scenario, dice="table", cards="table")
        play(battle, RollCpts(), 1, 1, 1)
        for marker, tags in marked.items():
            do(battle, *(Mark(tagged(battle, tag).id, marker) for tag in tags))
        return sit(battle, Players.PLAY)

    return charted


def cpts(battle):
    return tuple(cpts_this_turn(battle.state, side).left for side in SIDES)


def test_a_sides_shot_shows_its_words_and_its_natural_and_is_paid_for_until_it_is_undone(charted):
    battle, _, german, _ = charted()
    german.tap(3, 53, "Medium", "4", "2")
    assert "Fall back 5 cm" in german.text and cpts(battle) == (1, 3)
    german.tap(4, 54, "Medium", "1", "1")
    assert "a natural 1" in german.text and cpts(battle) == (0, 3)
    german.tap("Undo")
    assert cpts(battle) == (1, 3)


def test_a_side_is_warned_of_a_bar_and_of_too_few_cpts_and_may_go_on(charted):
    battle, _, german, _ = charted(shaken=[3])
    german.tap(1, 51, "Medium", "2", 3, 53, "Assault")
    assert "is shaken, and may not assault." in german.text
    assert "It costs 2 Cpts, and the German side has 1." in german.text
    german.tap("Roll the assault", "2", "4")
    assert cpts(battle) == (-1, 3)


def test_a_result_that_the_referee_will_decide_waits_for_the_referee(charted):
    battle, referee, german, _ = charted(chart=CHART.replace('result.marker = "buttoned up"', "result.decide = true"))
    german.tap(1, 51, "Medium", "4")
    assert last_shot(battle.state).result is None and not german.offers("Destroyed")
    referee.tap("Log", "Turn 1 · PzKpfw III (1)", "R-35 (51): destroyed")
    assert tagged(battle, 51).status == Status.DESTROYED and cpts(battle) == (1, 3)


def test_a_side_rolls_its_aircrafts_own_die(charted):
    battle, _, german, _ = charted()
    german.tap("Cards", "Draw: German", "1. One air strike")
    german.tap("5", "Cards", "Aim the German", 51, "Roll the strike", "12")
    assert (last_shot(battle.state).type, tagged(battle, 51).status) == ("Stuka", Status.DESTROYED)


def test_the_referee_gives_one_shot_another_die(charted):
    battle, referee, _, _ = charted()
    referee.tap(1, 51, "More")
    referee.tap("A die for this shot only", text="d12")
    referee.tap("Medium", "11", 1, 52, "Medium", "2")
    assert [each.shots[0].roll.sides for each in attacks(battle.state)] == [(12,), (6,)]


def test_a_stepped_defence_is_shown_and_one_cover_replaces_the_other(charted):
    battle, referee, _, _ = charted()
    referee.tap(3, 53, "Mark infantry (53) as in soft cover", "Mark infantry (53) as in hard cover")
    assert tagged(battle, 53).markers == ("in hard cover",) and "Defence d8 (was d4)" in referee.text


def test_a_side_chooses_who_rallies_and_only_the_referee_picks_a_stand_again(charted):
    battle, referee, _, french = charted(pinned=[53, 54, 55])
    french.tap("Stands", "Rally")
    assert french.offers("Roll for 3 stands, 3 Cpts")
    french.tap(54, "Roll for 2 stands, 2 Cpts", "5", "4", "Done")
    assert [tagged(battle, tag).markers for tag in (53, 54, 55)] == [(), ("pinned",), ("pinned",)]
    french.tap("Stands", 55)
    assert cpts(battle) == (2, 1) and not french.offers("Try to rally it")
    referee.tap("Stands", 55, "Try to rally it", "6")
    assert tagged(battle, 55).markers == () and cpts(battle) == (2, 0)


def test_a_share_counts_hidden_stands_and_secret_arrivals_for_every_seat(charted):
    hidden = 'french.hidden = [{ forces = "2 x infantry" }]\n'
    battle, *hands = charted(hidden + 'french.arrivals = [{ turn = 9, secret = true, forces = "2 x H-35" }]\n')
    for lost, stand in enumerate([each for each in battle.state.roster(Side.FRENCH) if not each.is_secret][:6], 1):
        hands[0].room.follow(battle.send(SetStatus((stand.id,), Status.DESTROYED)))
        for hand in hands:
            hand.tap("Cards")
        assert ["French break point reached" in hand.text for hand in hands] == [lost == 6] * 3


def test_costs_and_a_waiting_rally_of_chosen_stands_outlive_a_restart(charted):
    battle, referee, _, _ = charted(pinned=[53, 54, 55])
    referee.tap(3, 56, "Mark infantry (56) as in soft cover", "More")
    referee.tap("A die for this shot only", text="d12")
    referee.tap("Medium", "4", "2")
    rally = Rally((Side.FRENCH,), stands=(tagged(battle, 53).id, tagged(battle, 55).id))
    play(battle, rally, 5)
    battle.close()
    with closing(BattleSession(Game.open(battle.path, battle.folder.backups), battle.folder)) as again:
        assert again.state == battle.state and as_json(again.journal) == as_json(battle.journal)
        assert faces(again.current()) == {"Rally": ["5"]} and last_shot(again.state).typed_die == "d12"
        give(again, rally, 6)
        assert cpts(again) == (1, 1) and [tagged(again, tag).markers for tag in (53, 54, 55)] == [(), ("pinned",), ()]
