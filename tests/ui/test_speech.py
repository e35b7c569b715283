"""What a screen reader is told, and play with no pointer."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QApplication

from sedan_assistant.reports.pages import Picture
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.ui.board.decks import Card
from sedan_assistant.ui.widgets import speech
from sedan_assistant.ui.widgets.reader import Reader
from tests.ui.referee import showing


class Listener(list):
    def hear(self, event):
        if event.type() == QAccessible.Event.Announcement:
            self.append(event.message())
        else:
            source = event.accessibleInterface()
            assert (event.type(), source.role()) == (QAccessible.Event.ObjectShow, QAccessible.Role.Notification)
            self.append(source.text(QAccessible.Text.Name))

    def after(self, act, *arguments):
        """The one thing that is said."""
        self.clear()
        act(*arguments)
        assert len(self) == 1, self
        return self[0]


@pytest.fixture
def ear(monkeypatch):
    listener = Listener()
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", listener.hear)
    return listener


def seen(widget):
    return QAccessible.queryAccessibleInterface(widget)


def tab_to(referee, name):
    for _ in range(120):
        referee.press("Tab")
        if name in QApplication.focusWidget().accessibleName():
            return QApplication.focusWidget()
    raise AssertionError(f"Tab never reaches {name}")


@pytest.mark.parametrize("announcements", [False, True])
def test_results_and_refusals_are_said_once_and_leave_the_keyboard_alone(referee, ear, monkeypatch, announcements):
    monkeypatch.setattr(speech, "TAKES_ANNOUNCEMENTS", announcements)
    assert ear.after(referee.press, "F") == referee.log[-1]
    for _ in range(12):
        assert ear.after(referee.press, "Ctrl+Y") == "There is nothing to redo."
    assert QApplication.focusWidget() is referee.window.rest
    assert len(referee.window.findChildren(speech._Note)) == (0 if announcements else 8)


def test_with_no_reader_nothing_is_worded_or_timed(referee, monkeypatch):
    monkeypatch.setattr(QAccessible, "isActive", lambda: False)
    referee.press("Ctrl+N")
    asked = []
    monkeypatch.setattr(referee.window, "question", lambda: asked.append(True))
    referee.press("F", "C", "Ctrl+Y")
    assert not asked and not referee.window.findChildren(speech._Voice)


def test_the_cpts_dice_and_each_real_die_are_asked_for(referee, ear):
    referee.menu("Real dice")
    assert "German Cpts dice: what do your rules give?" in ear.after(referee.press, "C")
    assert "French Cpts dice: what" in ear.after(referee.type, "d6")
    assert ear.after(referee.type, "d8").endswith("German Cpts: what does the d6 show?")
    assert ear.after(referee.type, "4") == "French Cpts: what does the d8 show?"
    assert ear.after(referee.type, "7") == referee.log[-1]


def test_a_real_card_is_asked_for_by_number_and_sabotage_follows(battle, ear):
    battle.menu("Real cards")
    asked = ear.after(battle.press, "E")
    assert "Which card was drawn?" in asked and "5. This looks like Sabotage!" in asked
    said = ear.after(battle.press, "5")
    assert said.startswith(battle.log[-1]) and said.endswith("Roll for 6 AFVs.")
    tab_to(battle, "Roll for 6")
    assert ear.after(battle.press, "Space") == battle.log[-1]


def test_a_title_that_ends_a_sentence_gets_no_second_stop(battle):
    battle.menu("Real cards")
    battle.press("E", "5")
    names = [card.accessibleName() for card in battle.window.findChildren(Card)]
    assert any("Sabotage!" in name for name in names) and not any("!." in name for name in names)


def test_a_typed_shot_names_each_end_once(battle, ear):
    battle.press("N")
    assert ear.after(battle.keys, "7.").startswith("Firer: PzKpfw 38(t) (7).")
    assert ear.after(battle.keys, "53").startswith(
        "Target: H-39 (53). The d6 minus the defence's d8 needs: Short, 0 to pin"
    )
    assert ear.after(battle.press, "Return") == battle.log[-1]


def test_the_scare_says_what_to_measure_once(referee, ear):
    assert "Measure 15 cm" in ear.after(referee.press, "P")
    assert ear.after(referee.press, "F") == referee.log[-1]
    assert ear.after(referee.type, "3").startswith(referee.log[-1])


def test_arrivals_and_the_end_are_said(chaumont, ear):
    chaumont.press("S")
    said = ear.after(chaumont.press, "N")
    assert said.count("the south edge") == said.count("not dealt") == 1
    chaumont.press(*"NNNN")
    assert ear.after(chaumont.press, "N").endswith("To end it, name the result:")
    tab_to(chaumont, "German victory")
    chaumont.press("Left")
    assert chaumont.state.result is None
    assert ear.after(chaumont.press, "Space").count("French victory") == 1


def test_a_log_line_with_the_keyboard_is_left_to_the_reader(battle, ear):
    line = tab_to(battle, "Turn 4 · ")
    battle.press("F")
    assert battle.log[-1] in seen(line).text(QAccessible.Text.Name) and battle.log[-1] not in "".join(ear)


def test_the_dyle_duties_and_the_paris_check_are_said_once(dyle, ear):
    dyle.press("N")
    assert "Duty: The Germans must invade" in ear.after(dyle.press, "N")
    dyle.press("N", "N")
    said = ear.after(dyle.press, "N")
    assert "Paris check, turn 1" in said and "Yes (Y). No (O)." in said and "west of Givet" in said
    assert ear.after(dyle.press, "N") == dyle.log[-1]
    assert "15 strength points" in ear.after(dyle.press, "Y")
    assert "Turn 2 of 10" in ear.after(dyle.press, "T")


def test_tiles_say_their_tag_name_and_state(battle):
    names = [seen(battle.tile(tag)).text(QAccessible.Text.Name) for tag in (15, 60)]
    assert names == ["15, lorry, off table", "60, 67e RI, pinned"]


def test_a_tile_an_objective_and_a_log_line_open_their_menus_by_key(chaumont):
    tab_to(chaumont, "The bridge: French")
    chaumont.press("Shift+Return")
    chaumont.pick("Neither")
    assert chaumont.state.outline.objectives[0].held_by is None
    stand = chaumont.state.roster(Side.GERMAN)[0]
    tab_to(chaumont, chaumont.tile(stand.tag).accessibleName())
    chaumont.press("Shift+F10")
    chaumont.pick("Destroyed")
    assert chaumont.stand(stand.tag).status.is_lost
    tab_to(chaumont, "Turn 1 · ")
    chaumont.press("Return")
    assert "Read it whole…" in chaumont.offers
    chaumont.press("Escape")


@pytest.mark.parametrize(
    ("keys", "first", "second"), [("Escape", "Attack", "Dice"), ("Ctrl+T", "Vehicles, ", "Guns, ")]
)
def test_choices_are_radio_buttons_and_an_arrow_checks_none_behind_the_games_back(referee, keys, first, second):
    referee.press(keys)
    choices = [referee.find(QAbstractButton, name) for name in (first, second)]
    assert {seen(each).role() for each in choices} == {QAccessible.Role.RadioButton}
    choices[0].setFocus()
    referee.press("Right")
    assert choices[1].hasFocus() and [each.isChecked() for each in choices] == [True, False]
    referee.press("Space")
    assert [each.isChecked() for each in choices] == [False, True]
    referee.press("Tab")
    assert all(each.focusPolicy() & Qt.FocusPolicy.TabFocus for each in choices)


def test_switches_are_check_boxes(referee):
    referee.press("Ctrl+B")
    boxes = [each for each in showing(referee.front, QAbstractButton) if seen(each).role() == QAccessible.Role.CheckBox]
    assert [each.text() for each in boxes] == ["Secrets in the report"]


def test_a_card_that_leaves_the_log_line_as_it_was_is_said(referee, ear):
    referee.press("F")
    line = tab_to(referee, referee.log[-1])
    name = line.accessibleName()
    repeats = 0
    for _ in range(9):
        ear.clear()
        referee.press("F")
        same, name = name == line.accessibleName(), line.accessibleName()
        assert line.hasFocus() and ear == ([referee.log[-1]] if same else [])
        repeats += same
    assert repeats


def lines_by_arrow(referee):
    reader = referee.front.reader
    reader.setFocus()
    lines = set()
    for _ in range(150):
        lines.add(reader.textCursor().block().text())
        referee.press("Down")
    return lines


def test_the_arrow_keys_reach_each_row_of_the_keys_whole(referee, ear):
    referee.press("F2")
    assert {"Key: G; Does: German support", "Key: Alt; Does: The menus"} <= lines_by_arrow(referee)


def test_a_reader_that_starts_late_gets_lines_and_no_table(referee, request):
    referee.press("F1")
    reader = referee.front.reader
    assert "<table" in reader.toHtml()
    request.getfixturevalue("ear")
    assert len(lines_by_arrow(referee)) > 1 and "<table" not in reader.toHtml()


def test_a_map_is_named_in_the_text(referee, ear):
    reader = Reader("Test")
    reader.put([Picture("data:image/png;base64,", 4, 3)])
    assert reader.toPlainText().startswith("The map")


def test_each_page_of_odds_is_said_with_its_headings(battle, ear):
    battle.press("F3")
    dialog = battle.front

    def pick(page):
        dialog.page.button(page).setFocus()
        battle.press("Space")

    assert "Within 1 draw" in ear.after(pick, "air")
    assert ear.after(pick, "scare").startswith("With 4 units: Nobody fails 20%")
    tab_to(battle, "one less")
    assert ear.after(battle.press, "Space").startswith("With 3 units: ")
    assert "rolling order: " in ear.after(pick, "sabotage")
    said = ear.after(pick, "cards")
    assert ". French support: " in said and ". Event: " in said
    assert all(seen(each).text(QAccessible.Text.Name).startswith("French support: ") for each in dialog.sections[1])
    assert ear.after(pick, "attack").startswith("Choose a firer")
    ear.clear()
    dialog.firer.setText("H-39")
    battle.press("Tab")
    assert not ear
    assert not dialog.findChildren(speech._Note)
