"""What the game waits for, at each seat: a question goes only when it is answered or dropped."""

from contextlib import closing

import pytest

from sedan_assistant.phones.room import Room
from sedan_assistant.rules.battle.rolls import Sabotaged, ScareRolled
from sedan_assistant.rules.pieces import Status
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.views.seats import Players
from tests.campaign import tagged
from tests.phones.hands import H35, ZOUAVES, Hand, attacks, offer_in
from tests.table import last_shot

ASSAULT = (1, 51, "Assault", "First, the Panzer Scare")
SCARE = ("To do: Panzer Scare", "Pick the stands")
SABOTAGE = ("Cards", "Draw: Event", "Use only these seven", "5. This looks like Sabotage")


def restarted(battle, seat):
    """The battle as a new process opens it, and a phone that it has never seen."""
    battle.close()
    again = BattleSession(Game.open(battle.path, battle.folder.backups), DataFolder(battle.folder.path))
    return again, Hand(Room(again, Players.PLAY), seat)


@pytest.mark.parametrize("players", [Players.PLAY, Players.ALL])
def test_an_assault_cannot_be_rolled_before_its_scare(seated, players):
    battle, _, german, _ = seated(players)
    german.tap(*ASSAULT[:-1])
    again = offer_in(german.parts, ASSAULT[-1])
    german.tap(ASSAULT[-1])
    who = "the referee" if players == Players.PLAY else "the French player"
    assert f"waits until {who} rolls the Panzer Scare" in german.text and not german.offers("Roll the assault")
    assert not german.send(again)[0] and attacks(battle.state) == []


def test_the_assault_is_fought_once_its_target_has_held(seated):
    battle, referee, german, _ = seated(dice="table")
    german.tap(*ASSAULT)
    referee.tap(*SCARE, "Roll the Scare for 1", "1")
    assert "waits until" not in german.text
    german.tap("Roll the assault", "6")
    assert last_shot(battle.state).assault and battle.questions == ()


@pytest.mark.parametrize("restarts", [False, True])
def test_every_way_into_the_scare_has_the_assaulted_stand_picked_and_no_earlier_one(seated, restarts):
    battle, referee, german, _ = seated()
    german.tap(*ASSAULT)
    referee.tap(*SCARE)
    german.tap("Undo", 52, ASSAULT[-1])
    if restarts:
        battle, referee = restarted(battle, "referee")
        referee.tap("Cards", "Panzer Scare")
    assert "from infantry (52)" in referee.text
    referee.tap("Roll the Scare for 1")
    assert [test.name for test in battle.state.last(ScareRolled).tests] == ["infantry (52)"]
    battle.close()


@pytest.mark.parametrize("face", ["5", "6"])
def test_no_assault_is_fought_on_a_stand_that_failed_the_scare(seated, face):
    battle, referee, german, _ = seated(dice="table")
    german.tap(*ASSAULT)
    referee.tap(*SCARE, "Roll the Scare for 1", face)
    assert not german.offers("Roll the assault") and battle.questions == ()
    german.tap(1, 51, "Assault")
    assert "failed the Panzer Scare" in german.text and not german.offers("Roll the assault")
    assert attacks(battle.state) == []


def test_with_no_referee_only_the_french_are_asked_for_the_scare(seated):
    battle, _, german, french = seated(Players.ALL, dice="table")
    german.tap(*ASSAULT)
    assert not any(map(german.offers, ("To do", "Roll the Scare", "This assault sets off no")))
    french.tap(*SCARE, "Roll the Scare for 1")
    assert not german.offers("To do")
    french.tap("1")
    assert battle.state.scare_spent and german.offers("Roll the assault")


def test_with_no_referee_only_the_french_are_asked_for_sabotage(seated):
    battle, _, german, french = seated(Players.ALL, cards="table")
    german.tap(*SABOTAGE)
    assert not any(map(german.offers, ("To do", "Roll for", "Skip")))
    french.tap("To do", "Pick the stands", "Roll for 3")
    assert battle.state.last(Sabotaged).victim


@pytest.mark.parametrize("seat", ["referee", "french"])
def test_a_hidden_stand_whose_tile_is_tapped_is_counted_and_takes_the_scare(seated, seat):
    battle, referee, german, french = seated(Players.ALL)
    hand = french if seat == "french" else referee
    german.tap(*ASSAULT)
    hand.tap(*SCARE, ZOUAVES, "Roll the Scare for 2")
    assert [test.name for test in battle.state.last(ScareRolled).tests] == ["infantry (51)", f"Zouaves ({ZOUAVES})"]


@pytest.mark.parametrize("seat", ["referee", "french"])
def test_a_hidden_tank_risks_sabotage_without_being_picked(seated, seat):
    battle, referee, _, french = seated(Players.ALL, cards="table")
    hand = french if seat == "french" else referee
    hand.tap(*SABOTAGE, "Roll for 3")
    assert battle.state.last(Sabotaged).order == tuple(tagged(battle, tag).id for tag in (53, 54, H35))


def test_the_table_is_not_told_of_a_hidden_stands_die_under_to_do(seated):
    _, referee, _, _ = seated(dice="table")
    referee.tap("Secrets", "Use Zouaves", 2, "Medium", "Cards", "To do: Shot")
    assert referee.offers("6") and "Zouaves" not in Hand(referee.room, "table").text


def test_shots_with_no_result_outlast_the_turn(untaught):
    battle, referee, german, _ = untaught()
    german.tap(1, 53, "Short", 2, 54, "Long", 3, 51, "Short")
    referee.tap("Cards", "Next turn", "To do: 3 shots with no result")
    referee.tap("Give a result: PzKpfw III (1)", "R-35 (53): destroyed", "None had any effect")
    assert tagged(battle, 53).status == Status.DESTROYED and battle.questions == ()
    assert [(each.turn, each.shots[0].result.has_effect) for each in attacks(battle.state)] == [
        (1, True),
        (1, False),
        (1, False),
    ]


def test_a_bombardment_can_be_aimed_in_the_next_turn(seated):
    battle, referee, german, french = seated(cards="table")
    french.tap("Cards", "Draw: French", "1. One artillery")
    referee.tap("Cards", "Next turn")
    assert not german.offers("To do")
    french.tap("To do: 1 support card never aimed", "Aim the", 3, "Roll the strike", "d10")
    assert last_shot(battle.state).target == "infantry (3)" and battle.questions == ()


def test_one_tap_drops_the_support_cards_of_earlier_turns(seated):
    battle, referee, _, _ = seated(cards="table")
    referee.tap("Cards", "Draw: French", "1. One artillery", "Draw: German", "2. One artillery", "Next turn")
    referee.tap("To do: 2 support cards never aimed", "Drop them all")
    assert battle.questions == () and attacks(battle.state) == []


def test_another_phone_at_the_seat_takes_up_a_die_that_is_wanted(seated):
    battle, referee, german, french = seated(dice="table")
    german.tap(1, 53, "Short", "4")
    other = Hand(german.room, "german")
    assert referee.offers("To do: Shot") and not french.offers("To do")
    other.tap("2")
    assert (last_shot(battle.state).roll.faces, last_shot(battle.state).against.faces) == ((4,), (2,))
    assert not referee.offers("To do") and german.offers("2,")


def test_a_restart_keeps_a_sides_faces_and_its_undo(seated):
    battle, _, german, _ = seated(dice="table")
    german.tap(1, 53, "Short", "4")
    battle, german = restarted(battle, "german")
    german.tap("2")
    assert last_shot(battle.state).roll.faces == (4,)
    battle, german = restarted(battle, "german")
    with closing(battle):
        assert not Hand(german.room, "french").offers("Undo")
        german.tap("Undo shot")
        assert attacks(battle.state) == []


def test_a_die_that_the_enemy_has_given_leaves_a_sides_shot_on_its_page(untaught):
    battle, _, german, french = untaught(carries_tables=False)
    german.tap(3, 51, "Short")
    french.tap(52, 3, "Short")
    assert "Which die does Foot roll?" in german.text and "Which die does Foot roll?" in french.text
    german.tap("d6")
    assert "The app now has all that it needs" in french.text and "infantry" in french.text
    french.tap("Let the app finish it")
    assert [each.shots[0].firer for each in attacks(battle.state)] == ["infantry (3)", "infantry (52)"]
    assert french.offers("51,")
