"""The Scare, Sabotage and a rally, which take the taps while they show."""

import pytest

from sedan_assistant.rules import odds
from sedan_assistant.rules.battle.rolls import Sabotaged, ScareRolled
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.turns import SetOption
from sedan_assistant.views.blocks import Diagram


def faces(referee):
    return {tile.view.tag: tile.mark.face for tile in referee.tiles if tile.mark.face}


def draw_sabotage(referee):
    referee.tap("Real cards")
    referee.draw_real("E", "Sabotage")


def test_the_scare_picks_from_the_tiles_and_its_dice_land_on_them(battle):
    battle.tap("Real dice")
    battle.press("P")
    assert battle.marked("lit") == [57, 58, *range(60, 66)] and battle.block(Diagram).block.shape == "circle"
    battle.tap(58, 61, 62, 63, 62, 55)
    assert battle.marked("picked") == [58, 61, 63] and "Only French Foot and guns" in battle.notice
    battle.tap("Roll the Scare for 3")
    battle.face(1, 5)
    assert faces(battle) == {58: 1, 61: 5} and battle.marked("lit") == [63]
    battle.face(6)
    assert faces(battle) == {58: 1, 61: 5, 63: 6} and battle.marked("urgent") == [61, 63]
    assert battle.stand(63).status == "ran away" and battle.block(Diagram).isVisible()


def test_the_scare_works_from_a_bare_count(referee):
    referee.tap("Panzer Scare", "It is happening")
    referee.face(4)
    referee.tap("Roll the Scare for 4")
    assert len(referee.state.last(ScareRolled).tests) == 4 and not referee.state.stands


def test_sabotage_takes_its_order_from_the_tiles_and_its_dice_land_on_them(battle):
    battle.tap("Real dice")
    draw_sabotage(battle)
    assert battle.marked("lit") == list(range(51, 57))
    battle.tap(55, 52, 58)
    assert battle.marked("picked") == [52, 55] and "Only French AFVs" in battle.notice
    battle.tap("Roll for 6")
    battle.face(2, 2)
    assert faces(battle) == {55: 2, 52: 2} and battle.marked("urgent") == [52]
    assert (battle.stand(55).status, battle.stand(52).status) == ("on table", "immobilised")


def test_sabotage_works_from_a_bare_count(referee):
    draw_sabotage(referee)
    referee.tap("Add 3 AFVs", "Roll for 3")
    assert sorted(stand.status for stand in referee.state.stands) == ["immobilised", "on table", "on table"]
    assert referee.marked("urgent") == [referee.state.stand(referee.state.last(Sabotaged).victim).tag]


def test_a_key_does_not_work_out_the_odds_of_sabotage_again(referee, monkeypatch):
    referee.add_forces(Side.FRENCH, "90 x R-35, 10 x Char B1-bis")
    referee.window.controller.run(SetOption("sabotage_order", "random"))
    worked, reached = [], odds._reached_in_random_order
    draw_sabotage(referee)
    assert len(referee.marked("note")) == 100
    monkeypatch.setattr(odds, "_reached_in_random_order", lambda *given: worked.append(1) or reached(*given))
    referee.press("N")
    assert referee.state.turn == 2 and len(referee.marked("note")) == 100 and not worked


def test_a_rally_card_lights_its_sides_marked_stands_and_a_button_clears_those_picked(battle):
    battle.tap("Real cards")
    battle.draw_real("S", "Player 1 tries")
    assert "German player tries to rally" in battle.screen and battle.marked("lit") == [9, 11]
    battle.tap(11, 60)
    assert battle.marked("picked") == [11] and battle.stand(11).markers and "cannot rally now" in battle.notice
    battle.tap("Clear 1")
    assert [stand.tag for stand in battle.state.stands if stand.markers] == [9, 60]


@pytest.mark.parametrize("key", [None, "Esc"])
@pytest.mark.parametrize("page", ["scare", "sabotage", "rally"])
def test_taps_pick_for_the_page_until_done_or_esc(battle, page, key):
    if page == "sabotage":
        draw_sabotage(battle)
    else:
        battle.menu("Rally" if page == "rally" else "Panzer Scare")
    battle.tap(4)
    assert battle.aim == (None, None)
    battle.press(key) if key else battle.tap("Later" if page == "sabotage" else "Cancel" if page == "scare" else "Done")
    battle.tap(4)
    assert battle.aim == (4, None) and not battle.marked("lit")
