"""Picking an army by mouse."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from sedan_assistant.ui.dialogs.roster import RosterDialog
from sedan_assistant.ui.widgets import Button
from tests.ui.referee import settle, showing


def forces(referee, side="french"):
    dialog = referee.window.dialog(RosterDialog)
    dialog.open_for(side)
    settle()
    return dialog


def card(dialog, name):
    return next(each for each in dialog.picker.cards if each.name == name)


def army(referee):
    return [(stand.tag, stand.type) for stand in referee.state.stands]


def test_both_armies_are_picked_with_the_check_live_and_no_gap_in_the_tags(referee):
    dialog, referee.pace = forces(referee), 0.05
    for button in (card(dialog, "R-35").picture, card(dialog, "R-35").more, card(dialog, "R-35").more):
        referee.touch(button)
    assert "Add 3 Foot, or drop 3 others." in referee.screen
    referee.touch(card(dialog, "R-35").less)
    referee.touch(card(dialog, "R-35").less)
    referee.touch(card(dialog, "Foot").picture)
    assert "1 of 2 are Foot: enough" in referee.screen
    referee.click("Pick the German army")
    referee.touch(card(dialog, "Minefield").picture)
    referee.click("Done")
    # A minefield starts hidden, so its tag is out of the run.
    *french, (_, mines) = army(referee)
    assert (french, mines) == ([(51, "R-35"), (52, "Foot")], "Minefield") and not dialog.isVisible()


def test_a_double_tap_adds_two_and_one_tap_too_many_on_minus_does_nothing(referee):
    dialog, referee.pace = forces(referee), 0.05
    lorry = card(dialog, "Lorry")
    place = lorry.picture.mapTo(dialog, lorry.picture.rect().center())
    QTest.mouseDClick(dialog.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
    assert [stand.kind for stand in referee.state.stands] == ["vehicle", "vehicle"]
    for _ in range(3):
        referee.touch(lorry.less)
    assert army(referee) == [] and not dialog.notice.message


def test_each_side_is_offered_only_what_it_may_have(referee):
    french = {each.name for each in forces(referee).picker.cards}
    german = {each.name for each in forces(referee, "german").picker.cards}
    assert {"Bunker", "Dragon's Teeth", "H-39", "25 mm AT gun"} <= french - german
    assert {"Minefield", "PzKpfw I", "88 mm gun"} <= german - french


def test_the_keyboard_adds_and_drops_and_a_reader_hears_the_count(referee):
    picture = card(forces(referee), "H-35").picture
    picture.setFocus()
    referee.keys("\n+")
    assert picture.accessibleName() == "H-35: 2 in the army. Add one"
    referee.keys("-")
    referee.press("Tab", "Space")
    assert army(referee) == [] and QApplication.focusWidget() is picture


def test_add_with_an_empty_box_says_what_to_do_and_nothing_scrolls_or_is_cut(referee):
    for side, example in (("german", "PzKpfw II"), ("french", "R-35")):
        dialog = forces(referee, side)
        dialog.resize(1260, 610)
        referee.click("Add the stands")
        dialog.grab()
        assert example in dialog.notice.message and example in dialog.entry.placeholderText()
        assert dialog.scroller.verticalScrollBar().maximum() == dialog.scroller.horizontalScrollBar().maximum() == 0
        assert all(button.whole for button in showing(dialog, Button))


def test_a_scenarios_tags_are_never_given_again_and_its_secrets_are_not_counted(chaumont):
    dialog = forces(chaumont, "german")
    seen, given = chaumont.window.controller.state.roster("german"), chaumont.state.tags
    assert sum(len(each.stands) for each in dialog.picker.cards) <= len(seen) < len(chaumont.state.roster("german"))
    chaumont.touch(next(each for each in dialog.picker.cards if each.stands).less)
    chaumont.touch(card(dialog, "Lorry").picture)
    assert chaumont.state.stands[-1].tag not in given
