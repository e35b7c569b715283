"""Teaching the app combat rules, column roles and the sequence cards' ties, through Your rules."""

from itertools import pairwise

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit

from sedan_assistant.rules.pieces.cards import Call, DeckName
from sedan_assistant.rules.tables import combat_edits
from sedan_assistant.rules.tables.combat_rules import CombatRules, MarkerRule, RallyRule
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.rules.tables.modifier_forms import starters
from sedan_assistant.rules.tables.roles import Role
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.ui.dialogs.secrets import SecretsDialog
from sedan_assistant.ui.dialogs.table_draft import CELLS
from sedan_assistant.ui.widgets.bars import Bars
from sedan_assistant.ui.your_rules.try_a_shot import Faces
from sedan_assistant.ui.your_rules.window import RulesWindow
from sedan_assistant.views.commands import SetTables
from tests.session.test_scenarios import CHAUMONT
from tests.taught import BY_MARGIN, BY_MULTIPLES, DESTROYED, IN_COVER, RAW, taught
from tests.ui.referee import settle, showing
from tests.ui.screens import every_page, taught_screens, with_every_sentence
from tests.ui.test_access import clipped, controls, missed


def opened(referee, page="vehicles"):
    dialog = referee.window.dialog(RulesWindow)
    dialog.open_at(page)
    settle()
    return dialog


def chances(referee):
    return referee.find(Bars, "Chances").accessibleName().removeprefix("Chances: ")


def faces(referee):
    """What Try a shot says of each face, from the lowest up."""
    (strip,) = showing(referee.front, Faces)
    return [each.partition(": ")[2] for each in strip.accessibleName().split(", ")]


def saved(referee):
    return DataFolder(referee.folder.path).tables


@pytest.fixture
def knowing(referee):
    referee.window.controller.run(SetTables(taught(referee.folder.tables).user))
    return referee


def test_nothing_is_filled_in_and_looking_keeps_nothing(referee):
    dialog = opened(referee)
    filled = [field.text() for _ in every_page(dialog) for field in showing(dialog.form, QLineEdit) if field.text()]
    referee.press("Esc")
    assert filled == ["Foot"]
    assert not dialog.isVisible() and saved(referee).user == UserTables()


def test_a_whole_chart_is_taught_in_sentences(referee):
    opened(referee)
    referee.fill("Line 1: number", "1")
    referee.keys("pinned\n\n3")
    referee.click("Shots at Foot and guns, ", "Copy from Shots at vehicles", "Modifiers", "Something else")
    referee.select("Modifier 1: what 1", "Raw")
    referee.keys("-1")
    referee.select("Modifier 1: where it counts", "in fire, assaults and rallies")
    referee.click("Something else")
    referee.select("Modifier 2: who 1", "When the target is")
    referee.select("Modifier 2: what 1", "Foot")
    referee.keys("1")
    referee.click("Modifier 2: add a condition")
    referee.select("Modifier 2: what 2", "in a situation")
    referee.keys("in cover")
    referee.select("Modifier 2: what it changes", "the defence")
    referee.click("Modifier 2: give it a name")
    referee.keys("In cover")
    referee.click("Markers")
    referee.select("Marker 1: result", "destroyed")
    referee.click("Rally and assault", "The defender strikes back")
    referee.fill("Rally: die", "D6")
    referee.keys("4\n\n6")
    referee.click("Foot's dice", "Foot has the range", "Another type")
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
    referee.fill("Defence of AFV", "3", enter=False)
    referee.select("Try a shot: the firer", "Char B1-bis")
    assert faces(referee) == ["No effect"] * 3 + ["Pinned"] * 2 + ["Destroyed"] * 3
    assert chances(referee) == "No effect 38%, Pinned 25%, Destroyed 38%"


def test_try_a_shot_follows_the_range_the_defences_die_and_the_bands(knowing):
    opened(knowing)
    knowing.select("Try a shot: the firer", "Char B1-bis")
    knowing.select("Try a shot: the range", "Short")
    knowing.fill("Defence of AFV", "d6", enter=False)
    knowing.select("Try a shot: the defence's roll", "against a 5")
    assert faces(knowing) == ["No effect"] * 4 + ["Pinned"] * 2 + ["Destroyed"] * 2
    assert chances(knowing) == "No effect 31%, Pinned 25%, Destroyed 44%"
    knowing.fill("Line 1: marker's name", "<b>hit</b> & run", enter=False)
    assert faces(knowing)[5] == "<b>hit</b> & run"


def test_try_a_shot_follows_a_modifier_and_a_natural_roll(knowing):
    opened(knowing)
    knowing.select("Try a shot: the firer", "Char B1-bis")
    assert "give the target a defence" in knowing.screen
    knowing.fill("Defence of AFV", "3", enter=False)
    knowing.click("Try Cover")
    assert faces(knowing) == ["No effect"] * 4 + ["Pinned"] * 2 + ["Destroyed"] * 2
    knowing.click("A natural roll")
    knowing.keys("8")
    assert faces(knowing)[-2:] == ["Destroyed", "No effect"]


def test_one_undo_goes_back_over_a_cell_a_sentence_and_a_card(referee):
    def held():
        return saved(referee).user, referee.state.decks[DeckName.EVENT].copies("own:fog")

    dialog, steps = opened(referee, "afv"), [held()]
    dialog.open_at("afv", "R-35", "Main gun die")
    referee.type("d12")
    steps.append(held())
    referee.click("Shots at vehicles")
    referee.find(QLineEdit, "Line 3: number").setFocus()
    referee.keys("12")
    steps.append(held())
    referee.click("Cards, ")
    referee.fill("Title", "Fog")
    steps.append(held())
    assert all(before != after for before, after in pairwise(steps)) and steps[-1][1] == 1
    for page, wanted in zip(("cards", "vehicles", "afv"), steps[-2::-1], strict=True):
        referee.click_on(dialog.undo)
        assert (dialog.page.value, held()) == (page, wanted)
    assert not dialog.undo.isEnabled()
    for wanted in steps[1:]:
        referee.press("Ctrl+Y")
        assert held() == wanted


def test_ctrl_z_in_a_blank_is_the_windows_undo(knowing):
    opened(knowing)
    knowing.fill("Line 1: number", "2", enter=False)
    knowing.fill("Line 2: number", "5", enter=False)
    knowing.press("Ctrl+Z", "Ctrl+Z")
    assert saved(knowing).user.combat.vehicles == BY_MARGIN


@pytest.mark.parametrize(
    ("page", "blank", "text", "why"),
    [
        ("vehicles", "Line 2: number", "x", "not a whole number"),
        ("modifiers", "Modifier 1: amount", "", "How much?"),
        ("dice", "HMG die", "d7x", "d7x"),
        ("cpts", "Cost: rally", "two", "not a whole number"),
    ],
)
def test_a_fault_shows_beside_its_field_until_it_is_mended(knowing, page, blank, text, why):
    dialog, before = opened(knowing, page), saved(knowing).user
    field = knowing.find(QLineEdit, blank)
    was = field.text()
    knowing.fill(blank, text, enter=False)
    (fault,) = [each for each in showing(dialog, QLabel) if why in each.text()]
    assert fault.parent() is field.parent() and field.hasFocus() and saved(knowing).user == before
    assert dialog.page.button(page).accessibleName().endswith("not saved")
    knowing.fill(blank, was, enter=False)
    assert why not in knowing.screen and "not saved" not in knowing.screen


@pytest.mark.parametrize("starter", starters(CombatRules()))
def test_a_starter_leaves_the_number_to_the_referee(referee, starter):
    opened(referee, "modifiers")
    referee.click(starter)
    amount = referee.find(QLineEdit, "Modifier 1: amount")
    assert amount.hasFocus() and not amount.text() and saved(referee).user == UserTables()
    referee.keys("2")
    assert [each.by for each in saved(referee).user.combat.modifiers] == [2]


def test_the_list_of_pages_says_what_is_taught(referee):
    def notes():
        return [dialog.page.button(key).sub for key in dialog.page.items][:-1]

    dialog = opened(referee)
    assert notes() == ["our estimates", "as printed", *["not yet"] * 7]
    referee.keys("1\npinned\n\n3")
    referee.click("Rally and assault")
    referee.fill("Rally: die", "d6")
    referee.keys("4")
    assert notes()[2:] == ["2 results", *["not yet"] * 3, "1", "rally taught", "not yet"]


def test_each_page_keeps_its_own_scroll(referee):
    referee.window.controller.run(SetTables(with_every_sentence(referee.folder.tables).user))
    dialog = opened(referee, "markers")
    dialog.resize(1260, 500)
    settle()
    bar = dialog.scroller.verticalScrollBar()
    bar.setValue(foot := bar.maximum())
    referee.click("Modifiers")
    assert foot and bar.maximum() and bar.value() == 0
    bar.setValue(30)
    referee.click("Guns, ", "Markers")
    assert bar.value() == foot
    referee.click("Modifiers")
    assert bar.value() == 30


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
    knowing.click("Undo")
    assert knowing.find(QLineEdit, "Line 1: number").text() == "1" and "not saved" not in knowing.screen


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
    knowing.click("Shots at Foot and guns, ", "Copy from")
    assert "Choose what it gives" in knowing.screen and saved(knowing).user.combat.others == BY_MULTIPLES
    knowing.click("Undo")
    assert "not saved" not in knowing.screen
    knowing.click("Copy from")
    knowing.select("Line 1: result", "destroyed")
    assert saved(knowing).user.combat.others.result(4, 3) == DESTROYED


def test_removing_every_line_forgets_the_list(knowing):
    opened(knowing)
    knowing.click(*["Line 1: remove"] * 2)
    assert not saved(knowing).user.combat.vehicles.bands and knowing.find(QAbstractButton, "Shots at vehicles, not yet")


def test_a_change_from_elsewhere_stays_and_shows(knowing):
    opened(knowing)
    knowing.click("Foot's dice")
    elsewhere = DataFolder(knowing.folder.path)
    elsewhere.save_tables(combat_edits.set_unit_value(elsewhere.tables, "dice", "Engineers", "d12"))
    knowing.fill("Type 1: die", "d8")
    assert saved(knowing).user.combat.dice == {"Foot": "d8", "Engineers": "d12"}
    assert {"Engineers", "d12"} <= {field.text() for field in showing(knowing.front, QLineEdit)}


def faults_of(referee, dialog):
    """Whatever is cut off, unnamed, too small, or out of Tab's reach."""
    yield from clipped(dialog)
    yield from ["scrolls sideways"] * bool(dialog.scroller.horizontalScrollBar().maximum())
    wanted, reached = controls(dialog), set()
    yield from (f"small: {each.accessibleName()}" for each in wanted if min(each.width(), each.height()) < 40)
    yield from (f"unnamed: {each}" for each in wanted if not each.accessibleName())
    for _ in range(len(wanted) + 2):
        referee.press("Tab")
        reached.add(QApplication.focusWidget())
    yield from (f"missed: {name}" for name in missed(wanted, reached))


@pytest.mark.parametrize("kind", [RulesWindow, SecretsDialog])
@pytest.mark.parametrize(("size", "zoom"), [((1260, 610), 100), ((800, 560), 100), ((1260, 610), 200)], ids=str)
def test_every_page_is_whole_and_within_reach(launch, kind, size, zoom):
    referee = launch(zoom=zoom)
    if kind is SecretsDialog:
        referee.app.play_scenario(CHAUMONT)
        settle()
    (dialog := referee.window.dialog(kind)).present()
    dialog.resize(*size)
    settle()
    screens = taught_screens(referee) if kind is RulesWindow else every_page(dialog)
    assert [(screen, fault) for screen, _ in screens for fault in faults_of(referee, dialog)] == []
    assert dialog.size().toTuple() == size


def test_a_new_row_is_scrolled_into_view(referee, qtbot):
    dialog = opened(referee)
    dialog.resize(1260, 610)
    referee.click("Markers")
    while not dialog.scroller.verticalScrollBar().maximum():
        referee.click("A marker")
    qtbot.wait(100)
    referee.click("A marker")
    field = QApplication.focusWidget()
    qtbot.waitUntil(lambda: field.visibleRegion().boundingRect() == field.rect(), timeout=1000)


def tap_heading(referee, view, place):
    header = view.horizontalHeader()
    referee.click_on(header.viewport(), QPoint(header.sectionViewportPosition(place) + 20, 20))


def test_a_role_is_changed_in_two_taps_in_the_preview_and_later_with_undo(referee, tmp_path):
    (tmp_path / "in.csv").write_text("Type,Hull,AT\nR-35,d10,\nH-39,d8,d6\n")
    tables = opened(referee, "afv").tables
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
    referee.click_on(referee.front.undo)
    user = saved(referee).user
    assert (user.sheet("afv").roles, user.combat.markers) == ({"Hull": Role.DEFENCE}, ("shaken",))


def test_a_tap_on_a_tables_heading_changes_its_role(knowing):
    opened(knowing)
    knowing.click("Vehicles, ")
    tap_heading(knowing, knowing.front.tables.view, 0)
    knowing.pick("Information")
    assert saved(knowing).by_key["afv"].role("Hull") == Role.INFORMATION


def test_a_sequence_card_is_tied_in_this_game_and_the_next(referee):
    def ties():
        deck = referee.state.decks[DeckName.SEQUENCE]
        return [(card.title, card.player, card.calls) for card in map(deck.card, ("seq2", "seq5"))]

    referee.window.dialog(RulesWindow).open_at("cards", DeckName.SEQUENCE)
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
