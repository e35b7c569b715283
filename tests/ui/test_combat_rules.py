"""Teaching the app combat rules, column roles and the sequence cards' ties, through their windows."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from sedan_assistant.rules.pieces.cards import Call, DeckName
from sedan_assistant.rules.tables import combat_edits
from sedan_assistant.rules.tables.combat_rules import CombatRules, MarkerRule, RallyRule
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.rules.tables.roles import Role
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.ui.dialogs.cards import CardsDialog
from sedan_assistant.ui.dialogs.combat import CombatDialog
from sedan_assistant.ui.dialogs.table_draft import CELLS
from sedan_assistant.ui.dialogs.tables import TablesDialog
from sedan_assistant.views.commands import SetTables
from tests.taught import BY_MARGIN, BY_MULTIPLES, DESTROYED, IN_COVER, RAW, taught
from tests.ui.referee import settle
from tests.ui.test_access import clipped, controls, missed


def opened(referee, kind=CombatDialog):
    dialog = referee.window.dialog(kind)
    dialog.present()
    settle()
    return dialog


def saved(referee):
    return DataFolder(referee.folder.path).tables


@pytest.fixture
def knowing(referee):
    referee.window.controller.run(SetTables(taught(referee.folder.tables).user))
    return referee


def test_nothing_is_filled_in_and_looking_keeps_nothing(referee):
    dialog = opened(referee)
    for key in dialog.page.items:
        referee.click_on(dialog.page.button(key))
    filled = [field.accessibleName() for field in dialog.findChildren(QLineEdit) if field.text()]
    referee.press("Esc")
    assert filled == ["Example: die", "Example: defence"]
    assert not dialog.isVisible() and saved(referee).user == UserTables()


def test_a_whole_chart_is_taught_in_sentences(referee):
    opened(referee)
    referee.fill("Line 1: number", "1")
    referee.keys("pinned\n\n3")
    referee.click("At Foot and guns", "Copy from vehicles", "Modifiers")
    referee.select("Modifier 1: what 1", "Raw")
    referee.keys("-1")
    referee.select("Modifier 1: where it counts", "in fire, assaults and rallies")
    assert "With “Raw”:\nd6 shows 4 − 1 Raw = 3." in referee.screen
    referee.click("Add a modifier")
    referee.select("Modifier 2: who 1", "When the target is")
    referee.select("Modifier 2: what 1", "Foot")
    referee.keys("1")
    referee.click("Modifier 2: add a condition")
    referee.select("Modifier 2: what 2", "in a situation")
    referee.keys("in cover")
    referee.select("Modifier 2: what it changes", "the defence")
    referee.fill("Modifier 2: name", "In cover", enter=False)
    referee.click("Markers")
    referee.select("Marker 1: result", "destroyed")
    assert "If it is pinned again meanwhile, it is destroyed." in referee.screen
    referee.click("Assault", "The defender strikes back", "Rally and break point")
    referee.fill("Rally: die", "D6")
    referee.keys("4\n\n6")
    assert "With “Raw”, it needs 5 or more on d6, which is a chance of 33%." in referee.screen
    referee.click("Dice and defences", "Foot has the range", "Add a type")
    referee.keys("Engineers\nD8\n\nd10\n4/3")
    assert saved(referee).user.combat == CombatRules(
        {"Engineers": "d8"},
        {"Engineers": "4/3"},
        (RAW, IN_COVER),
        BY_MARGIN,
        BY_MARGIN,
        foot_has_range_modifier=True,
        marker_rules={"pinned": MarkerRule(DESTROYED), "in cover": MarkerRule(situation=True)},
        rally=RallyRule("d6", 4),
        assault_dice={"Engineers": "d10"},
        strikes_back=True,
        break_points={"french": 6},
    )


def test_bands_by_multiples_are_taught_and_worked(referee):
    opened(referee)
    referee.click("Multiples")
    referee.fill("Line 1: number", "1")
    referee.keys("pinned\n\n2")
    referee.select("Line 1: starts", "more than")
    assert saved(referee).user.combat.vehicles == BY_MULTIPLES
    referee.fill("Example: die", "d8")
    assert "5 is over 1 × 3.\nPinned\nThe d8 needs 4 to pin, 6 or more to destroy." in referee.screen
    assert "No effect, 3/8 38%, Pinned, 1/4 25%, Destroyed, 3/8 38%" in referee.screen


def test_the_example_follows_the_faces_and_the_bands(knowing):
    opened(knowing)
    knowing.fill("Example: die", "d8+1")
    knowing.fill("Example: defence", "d6")
    knowing.fill("Example: faces", "6")
    knowing.fill("Example: defence's faces", "5")
    assert "Margin: 7 − 5 = 2.\nPinned" in knowing.screen
    assert "No effect, 5/16 31%, Pinned, 1/4 25%, Destroyed, 7/16 44%" in knowing.screen
    knowing.fill("Line 1: marker's name", "<b>hit</b> & run", enter=False)
    assert "= 2.\n<b>hit</b> & run" in knowing.screen
    knowing.fill("Example: faces", "9")
    assert "A d8 cannot show “9”" in knowing.screen and "7/16" not in knowing.screen


def test_a_fault_is_named_while_the_last_sound_rules_hold_and_closing_says_so(knowing):
    dialog = opened(knowing)
    knowing.fill("Line 1: number", "3", enter=False)
    assert "“Pinned” and “Destroyed” overlap: both start at 3" in knowing.screen
    knowing.click("Modifiers")
    knowing.fill("Modifier 1: amount", "2", enter=False)
    combat = saved(knowing).user.combat
    assert (combat.vehicles, combat.modifiers[0].by) == (BY_MARGIN, 2)
    knowing.press("Esc")
    assert dialog.isVisible() and "overlap" in knowing.screen and "is not saved" in dialog.notice.message
    knowing.click("Close anyway")
    assert not dialog.isVisible()
    opened(knowing)
    assert knowing.find(QLineEdit, "Line 1: number").text() == "3"
    knowing.click("Drop the changes")
    assert knowing.find(QLineEdit, "Line 1: number").text() == "1" and "problem" not in knowing.screen.lower()


def test_markers_that_lead_round_in_a_circle_are_named_and_the_last_sound_rules_hold(knowing):
    opened(knowing)
    knowing.click("Markers")
    for number, other in ((1, "pinned"), (2, "shaken")):
        knowing.select(f"Marker {number}: result", "marked as")
        knowing.fill(f"Marker {number}: marker's name", other, enter=False)
    assert "circle: a second “shaken” gives “pinned” gives “shaken”" in knowing.screen
    assert saved(knowing).user.combat.rule_of("pinned").again.marker != "shaken"


def test_a_copy_asks_what_immobilised_becomes_and_can_be_undone(knowing):
    opened(knowing)
    knowing.select("Line 1: result", "immobilised")
    knowing.click("At Foot and guns", "Copy from vehicles")
    assert "Choose what it gives" in knowing.screen and saved(knowing).user.combat.others == BY_MULTIPLES
    knowing.click("Undo that")
    assert "problem" not in knowing.screen.lower()
    knowing.click("Copy from vehicles")
    knowing.select("Line 1: result", "destroyed")
    assert saved(knowing).user.combat.others.result(4, 3) == DESTROYED


def test_removing_every_line_forgets_the_list(knowing):
    opened(knowing)
    knowing.click(*["Line 1: remove"] * 2)
    assert not saved(knowing).user.combat.vehicles.bands and "No results are taught yet" in knowing.screen


def test_a_change_from_elsewhere_stays_and_shows(knowing):
    opened(knowing)
    knowing.click("Dice and defences")
    elsewhere = DataFolder(knowing.folder.path)
    elsewhere.save_tables(combat_edits.set_unit_value(elsewhere.tables, "dice", "Air strike", "d12"))
    knowing.fill("Foot: die", "d8")
    assert saved(knowing).user.combat.dice == {"Foot": "d8", "Air strike": "d12"}
    assert knowing.find(QLineEdit, "Air strike: die").text() == "d12"


@pytest.mark.parametrize("zoom", [100, 200])
def test_every_page_is_whole_and_within_reach(launch, zoom):
    referee = launch(zoom=zoom)
    referee.folder.save_tables(combat_edits.set_unit_value(taught(referee.folder.tables), "dice", "Engineers", "d8"))
    dialog = opened(referee)
    dialog.resize(1260, 610)
    for key in dialog.page.items:
        referee.click_on(dialog.page.button(key))
        assert (list(clipped(dialog)), dialog.width(), dialog.height()) == ([], 1260, 610), key
        assert not dialog.scroller.horizontalScrollBar().maximum(), key
        wanted, reached = controls(dialog), set()
        assert all(each.accessibleName() and min(each.width(), each.height()) >= 40 for each in wanted), key
        for _ in range(len(wanted) + 2):
            referee.press("Tab")
            reached.add(QApplication.focusWidget())
        assert missed(wanted, reached) == [], key
    referee.click("Shots at vehicles")
    referee.fill("Line 2: number", "1", enter=False)
    referee.press("Esc")
    assert "overlap" in referee.screen and (list(clipped(dialog)), dialog.height()) == ([], 610)


def test_a_new_row_is_scrolled_into_view(referee, qtbot):
    dialog = opened(referee)
    dialog.resize(1260, 610)
    referee.click("Markers")
    while not dialog.scroller.verticalScrollBar().maximum():
        referee.click("Add a marker")
    qtbot.wait(100)
    referee.press("Return")
    field = QApplication.focusWidget()
    qtbot.waitUntil(lambda: field.visibleRegion().boundingRect() == field.rect(), timeout=1000)


def tap_heading(referee, view, place):
    header = view.horizontalHeader()
    referee.click_on(header.viewport(), QPoint(header.sectionViewportPosition(place) + 20, 20))


def test_a_role_is_changed_in_two_taps_in_the_preview_and_later_with_undo(referee, tmp_path):
    (tmp_path / "in.csv").write_text("Type,Hull,AT\nR-35,d10,\nH-39,d8,d6\n")
    tables = opened(referee, TablesDialog)
    tables.read_file(tmp_path / "in.csv")
    settle()
    preview = referee.front
    assert preview.model.role_at(CELLS).role == Role.WEAPON
    tap_heading(referee, preview.view, CELLS)
    referee.pick("Defence")
    referee.click_on(preview.take)
    assert saved(referee).by_key["afv"].role("Hull") == Role.DEFENCE
    assert saved(referee).find("R-35")[1].text("Main gun die") == "d4"
    tables.view.setCurrentIndex(tables.model.index(0, 1))
    referee.click_on(tables.roles)
    referee.pick("Weapon")
    assert saved(referee).by_key["afv"].role("AT") == Role.WEAPON
    referee.folder.save_tables(combat_edits.set_markers(referee.folder.tables, ["shaken"]))
    referee.click_on(tables.undo)
    user = saved(referee).user
    assert (user.sheet("afv").roles, user.combat.markers) == ({"Hull": Role.DEFENCE}, ("shaken",))


def test_the_combat_rules_lead_to_the_column_roles(knowing):
    opened(knowing)
    knowing.click("Dice and defences", "Weapon and armour columns")
    tap_heading(knowing, knowing.front.view, 0)
    knowing.pick("Information")
    assert saved(knowing).by_key["afv"].role("Hull") == Role.INFORMATION


def test_a_sequence_card_is_tied_in_this_game_and_the_next(referee):
    def ties():
        deck = referee.state.decks[DeckName.SEQUENCE]
        return [(card.title, card.player, card.calls) for card in map(deck.card, ("seq2", "seq5"))]

    referee.window.dialog(CardsDialog).open_at(DeckName.SEQUENCE)
    settle()
    referee.fill("Title", "Guns", enter=False)
    referee.click("Player 2", "Support draw")
    assert "Guns  ·  Player 2, Support draw" in referee.screen
    referee.choose("Cards", "Player 1 assault")
    assert not referee.find(QAbstractButton, "Both").isEnabled()
    referee.click("Cpts roll", "Close")
    wanted = [("Player 1 assault attacks", 1, Call.CPTS), ("Guns", 2, Call.SUPPORT)]
    assert ties() == wanted
    before = referee.game
    referee.press("Ctrl+N")
    assert referee.game is not before and ties() == wanted
