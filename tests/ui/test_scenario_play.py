import re

from sedan_assistant.rules.pieces.sides import Side
from tests.session.test_scenarios import CHAUMONT


def test_each_battle_from_a_scenario_has_fresh_dice(chaumont):
    first = chaumont.state.seed
    chaumont.app.play_scenario(CHAUMONT)
    assert chaumont.state.seed != first


def test_secrets_wait_for_the_referee_to_ask(chaumont):
    assert "Turn 1\nof 6" in chaumont.screen and "due turn 2" in chaumont.screen
    for keys in ("Ctrl+5", "Ctrl+E", "Ctrl+B"):
        chaumont.press(keys)
        assert not re.search("PzKpfw IV|north road", chaumont.screen)
        chaumont.close_dialogs()
    chaumont.press("Ctrl+B")
    assert "Take the bridge" not in chaumont.screen
    chaumont.click("German orders")
    assert "Take the bridge" in chaumont.screen and "north road" in chaumont.screen
    chaumont.close_dialogs()
    chaumont.press("Ctrl+B")
    assert "north road" not in chaumont.screen


def test_an_arrival_says_where_and_can_be_delayed_from_its_notice(chaumont):
    chaumont.press("N")
    assert "the south edge" in chaumont.notice
    chaumont.click("Delay")
    chaumont.pick("FCM-36")
    assert "due turn 3" in chaumont.screen


def test_one_tap_changes_who_holds_an_objective(chaumont):
    chaumont.tap("The bridge: French")
    assert chaumont.state.outline.objectives[0].held_by == Side.GERMAN


def test_after_the_last_turn_it_offers_the_end_which_can_be_undone(chaumont):
    chaumont.press(*"N" * 6)
    assert "Turn 6\nof 6" in chaumont.screen and "3 points: The bridge" in chaumont.screen
    chaumont.tap("French victory")
    assert chaumont.state.result == "French victory"
    chaumont.press("Ctrl+Z")
    chaumont.tap("Play on")
    assert (chaumont.state.turn, chaumont.state.result) == (7, None)


def test_any_battle_takes_a_title_and_players_and_can_be_ended(referee):
    referee.menu("This battle")
    referee.fill("Title", "Club <b>night</b>", enter=False)
    referee.fill("French player", "Blue", enter=False)
    referee.click("Close")
    assert (referee.window.windowTitle(), referee.state.outline.players) == ("Club <b>night</b>", {"french": "Blue"})
    referee.menu("End the battle")
    referee.fill("own words", "Called off")
    assert referee.state.result == "Called off"
