"""What a tap on the board means."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from sedan_assistant.rules.battle.attacks import Caution
from sedan_assistant.rules.cpts import cpts_this_turn
from sedan_assistant.ui.board.controls import OfferMenu
from tests.ui.referee import settle


def test_the_last_two_tiles_tapped_are_the_shot_until_a_button_drops_it(battle):
    for tag, aim in ((4, (4, None)), (55, (4, 55)), (56, (4, 56)), (5, (56, 5)), ("Cancel the shot", (None, None))):
        battle.tap(tag)
        assert battle.aim == aim


def test_a_rolls_the_shot_on_show_and_the_next_tap_starts_a_new_one(battle):
    battle.tap(4, 55)
    battle.press("A")
    assert (battle.shot.firer_id, battle.shot.target_id) == (battle.stand(4).id, battle.stand(55).id)
    battle.tap(56)
    assert battle.aim == (56, None)


def test_the_weapon_suits_the_target_and_the_defence_is_the_targets(battle):
    battle.tap(2, 52, "Medium")
    assert (battle.shot.weapon, battle.shot.against.sides) == ("Vs armour", (10,))
    battle.tap(2, 61, "Medium")
    assert (battle.shot.weapon, battle.shot.to_beat, battle.shot.against) == ("Vs soft", 3, None)


def test_nothing_is_left_over_from_the_last_shot(battle):
    battle.tap(4, 52, "Cover", "Change to Side armour", "More", "Add one to the roll")
    battle.fill("Distance", "12")
    battle.fill("Number or die to beat", "7")
    battle.tap("Short")
    assert (battle.shot.to_beat, battle.shot.distance, len(battle.shot.modifiers)) == (7, "12", 1)
    assert "12 cm" in battle.log[-1]
    battle.tap(4, 52, "Long")
    shot = battle.shot
    assert (shot.facing, shot.against.sides, shot.distance, shot.modifiers, shot.bonus) == (
        "Front armour",
        (10,),
        "",
        (),
        0,
    )


@pytest.mark.parametrize("name", ["Number or die to beat", "Distance"])
def test_a_click_on_a_field_lets_typing_replace_its_text(battle, name):
    battle.tap(4, 55, "More")
    field = battle.find(QLineEdit, name)
    for text in ("8", "4"):
        battle.touch(field)
        battle.type(text)
    assert field.text() == "4"


def test_one_tap_swaps_for_return_fire(battle):
    battle.tap(4, 52, "Cover", "Medium", "Swap")
    assert battle.aim == (52, 4)
    battle.tap("Medium")
    assert (battle.shot.side, battle.shot.against.sides, battle.shot.modifiers) == ("french", (6,), ())


def test_one_tap_changes_the_result(battle):
    battle.tap("Destroyed")
    assert battle.stand(9).status == "destroyed"
    battle.tap("No effect")
    assert (battle.stand(9).status, battle.stand(9).markers) == ("on table", ())


def test_having_fired_shows_and_warns_until_the_turn_ends_and_never_blocks(battle):
    assert [tile.view.tag for tile in battle.tiles if tile.view.fired] == [53]
    battle.tap(53, 10, "Medium")
    assert battle.shot.target_id == battle.stand(10).id and battle.shot.cautions == (Caution.HAS_FIRED,)
    battle.press("N")
    assert not any(tile.view.fired for tile in battle.tiles)


def right_click(referee, tag, qtbot):
    """The offscreen platform makes no menu event of the right button, so this sends what a desktop would."""
    tile = referee.tile(tag)
    referee.touch(tile, button=Qt.MouseButton.RightButton)
    if not QApplication.activePopupWidget():
        place = tile.rect().center()
        QApplication.sendEvent(tile, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, tile.mapToGlobal(place)))


def long_press(referee, tag, qtbot):
    QTest.mousePress(referee.tile(tag), Qt.MouseButton.LeftButton)
    qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
    QTest.mouseRelease(referee.tile(tag), Qt.MouseButton.LeftButton)


@pytest.mark.parametrize("open_menu", [lambda referee, tag, _: referee.tap_tag(tag), right_click, long_press])
def test_a_tiles_menu_opens_three_ways_and_never_changes_the_shot(battle, qtbot, open_menu):
    battle.tap(4, 55)
    open_menu(battle, 56, qtbot)
    settle()
    assert isinstance(QApplication.activePopupWidget(), OfferMenu)
    battle.pick("Immobilised")
    assert battle.stand(56).status == "immobilised" and battle.aim == (4, 55)


def test_the_menu_brings_a_stand_on_renames_it_and_reads_its_row(battle):
    battle.tap_tag(15)
    battle.pick("Bring it on")
    battle.tap_tag(55)
    battle.pick("Rename")
    battle.fill("New name", "Le Hardi")
    assert battle.stand(15).status == "on table" and battle.tile(55).view.name == "Le Hardi"
    battle.tap_tag(55)
    battle.pick("See its dice")
    assert "Somua S-35" in battle.front.reader.toPlainText() and "Move\n20" in battle.front.reader.toPlainText()


def test_a_tap_elsewhere_closes_a_menu_and_is_not_lost(battle):
    battle.tap_tag(4)
    menu, tile = QApplication.activePopupWidget(), battle.tile(55)
    battle.click_on(menu, menu.mapFromGlobal(tile.mapToGlobal(tile.rect().center())))
    assert QApplication.activePopupWidget() is None and battle.aim == (55, None)


@pytest.mark.parametrize(("wait", "taken"), [(0.29, False), (0.31, True)])
def test_faces_ignore_their_first_300_ms(battle, wait, taken):
    battle.tap("Real dice", 4, 61, "Medium")
    before, battle.pace = battle.shot, wait
    battle.face(3)
    assert (battle.shot != before) == taken


def test_a_repeated_face_is_not_guarded(battle):
    battle.tap("Real dice", 4, 55, "Medium")
    battle.face(3)
    battle.pace = 0.05
    battle.face(3)
    assert (battle.shot.roll.faces, battle.shot.against.faces) == ((3,), (3,))


def test_repeated_tiles_and_cpts_are_not_guarded(battle):
    left, battle.pace = cpts_this_turn(battle.state, "german").left, 0.05
    battle.tap(5, 4, *["Spend a German Cpt"] * 3)
    assert battle.aim == (4, None) and cpts_this_turn(battle.state, "german").left == left - 3


def test_undo_takes_back_a_shots_face_and_redo_restores_it(battle):
    battle.tap("Real dice", 4, 55, "Medium")
    battle.face(5)
    battle.press("Ctrl+Z")
    assert "what does the d6 show?" in battle.screen
    battle.press("Ctrl+Y")
    battle.face(8)
    assert (battle.shot.roll.faces, battle.shot.against.faces) == ((5,), (8,))


def test_a_heading_offers_its_cpts_roll_until_that_is_made(battle):
    battle.press("N")
    battle.tap("Roll the French Cpts")
    assert cpts_this_turn(battle.state, "french") and not cpts_this_turn(battle.state, "german")
    assert battle.screen.count("Roll Cpts") == 1
    german, french = battle.board.armies.values()
    assert french.left.isVisible() and not german.left.isVisible()
    battle.touch(french.left)
    by_hand = ["Spend 1", "Spend 2", "Spend 3", "Spend 4", "Spend 5", "Add 1", "Add 2", "Add 3"]
    assert battle.offers == [*by_hand, "Roll them again", "Change the French Cpts dice…"]


def test_a_finger_that_slides_off_a_button_does_nothing(battle):
    button, before = battle.board.top.next_turn, len(battle.log)
    QTest.mousePress(button, Qt.MouseButton.LeftButton)
    QTest.mouseRelease(button, Qt.MouseButton.LeftButton, pos=button.rect().bottomRight() * 2)
    assert len(battle.log) == before and not button.isDown()


@pytest.mark.parametrize(("deck", "card", "target"), [("French", "artillery", 12), ("German", "One air strike", 61)])
def test_a_strike_is_given_a_target_and_a_result(launch_midgame, deck, card, target):
    battle = launch_midgame()
    battle.tap("Real cards")
    # The Fighters cancel the first German one.
    for _ in range(2):
        battle.draw_real(deck[0], card)
    battle.tap(f"Aim the {deck} strike", target, "Roll the strike", "d12")
    assert (battle.shot.band, battle.shot.roll.sides, battle.shot.target_id) == (None, (12,), battle.stand(target).id)
    battle.tap(battle.row("Result")[0].words)
    battle.tap("Destroyed")
    assert battle.stand(target).status == "destroyed"
