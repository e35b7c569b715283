"""What a newcomer taps by mistake, or looks for, on the board."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QPlainTextEdit

from sedan_assistant.rules.corrections.by_hand import EndEffect
from sedan_assistant.rules.forces.roster import Mark
from sedan_assistant.rules.pieces import EffectKind, Side
from sedan_assistant.rules.tables.combat_edits import set_results
from sedan_assistant.rules.tables.value_forms import teach_cpts, typed_cpts
from sedan_assistant.ui.widgets import tile_painting
from sedan_assistant.views.commands import SetTables
from tests.phones.hands import attacks
from tests.taught import BY_MARGIN
from tests.ui.test_board_layout import in_view, place


def test_a_stand_is_marked_by_its_tag_from_a_menu_that_names_it(battle):
    battle.tap(4, 55, f"Mark or change {battle.stand(55).label}")
    assert battle.offers[0] == battle.stand(55).label
    battle.pick("Destroyed")
    assert (battle.stand(4).status, battle.stand(55).status) == ("on table", "destroyed")


def test_a_stand_does_not_fire_at_nobody(battle):
    battle.tap(2, 55, "Medium")
    before = battle.state
    battle.tap(4, "Short")
    assert battle.aim == (4, None) and battle.state == before and not battle.tile(4).view.fired


def test_a_wrong_range_is_put_right_from_beside_the_result(battle):
    battle.tap(2, 55, "Medium")
    count, faces = len(attacks(battle.state)), battle.shot.roll.faces
    battle.tap("Correct this shot", "Long")
    assert (len(attacks(battle.state)), battle.shot.band, battle.shot.roll.faces) == (count, "long", faces)


def test_a_tap_on_the_rally_page_only_picks(battle):
    battle.menu("Rally")
    before = battle.state
    battle.tap(11, 60, 60)
    assert battle.marked("picked") == [11] and battle.state == before


def test_on_returning_to_a_sabotage_skip_is_not_where_roll_was(battle):
    battle.tap("Real cards")
    battle.draw_real("E", "Sabotage")
    roll = place(battle.find(QAbstractButton, "Roll for"))
    battle.tap("Later", "To do")
    assert not place(battle.find(QAbstractButton, "Skip this task")).intersects(roll)


def test_with_no_chart_a_marker_is_named_from_the_result(referee):
    referee.tap("German PzKpfw III", "French Foot", "Short", "Correct or re-roll")
    referee.pick("Name your markers")
    assert referee.front.page.value == "markers"


def test_the_other_results_are_offered_as_a_change(battle):
    assert "Change to" in battle.screen and "Destroyed" in [each.words for each in battle.row("Result")]


def test_a_tile_keeps_its_name_and_its_worst_state(battle, monkeypatch):
    for marker in ("pinned", "buttoned up"):
        battle.window.controller.run(Mark(battle.stand(1).id, marker))
    written, letter, tile = [], tile_painting.letter, battle.tile(1)
    monkeypatch.setattr(
        tile_painting, "letter", lambda *given, **how: written.append(given[2]) or letter(*given, **how)
    )
    tile.grab()
    tag, state, name = written
    assert tile.whole and tag == "1" and state.startswith("Immob") and name in tile.view.names


def test_battles_orders_and_real_dice_are_in_view_after_a_card_and_a_shot(battle):
    window = battle.window
    assert all(map(in_view, (window.new_battle, window.orders, window.source)))
    battle.tap("Orders and secrets")
    assert battle.front.windowTitle() == "Orders and secrets"
    battle.click("Close")
    battle.tap("Real dice", "Start a battle")
    battle.pick("ready-made")
    assert battle.state.options["dice"] == "table" and "Stonne" in battle.screen


@pytest.mark.parametrize("larger", [0, 2, 4])
def test_every_tile_shows_the_arrow_of_its_menu_at_any_size_of_text(battle, larger):
    def painted(tile, has_menu):
        image = QImage(tile.size(), QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as painter:
            tile_painting.paint_tile(painter, QRectF(tile.rect()), tile.view, tile.mark, has_menu=has_menu)
        return image.copy(tile_painting.menu_place(QRectF(tile.rect()), tile.view).toRect())

    battle.press(*["Ctrl++"] * larger)
    shown = [tile for tile in battle.tiles if tile.isVisible()]
    assert shown and [tile.view.tag for tile in shown if painted(tile, True) == painted(tile, False)] == []


def test_a_new_marker_is_named_on_the_board_and_put_on_its_stand(battle):
    battle.tap_tag(55)
    battle.pick("Name a new marker")
    decks = battle.state.decks
    battle.type("shaken")
    assert battle.stand(55).markers == ("shaken",) and battle.state.decks == decks
    battle.tap_tag(4)
    assert "Mark as shaken" in battle.offers


def test_the_page_for_a_new_marker_goes_with_its_stand(battle):
    battle.add_forces(Side.FRENCH, "1 x R-35")
    battle.tap_tag(battle.state.stands[-1].tag)
    battle.pick("Name a new marker")
    battle.tap("Undo")
    assert battle.board.view.key == "shot"


def test_the_links_to_battles_and_orders_stay_on_a_laptop_at_150_percent(battle):
    battle.resize(1366, 690)
    battle.press(*["Ctrl++"] * 3)
    window = battle.window
    assert battle.folder.settings.zoom == 150 and window.orders.isVisible() and window.new_battle.isVisible()
    last_menu = window.menuBar().actionGeometry(window.menuBar().actions()[-1])
    assert last_menu.isValid() and last_menu.right() < window.menuBar().cornerWidget().x()


@pytest.mark.parametrize("tapped", [55, "Put it on 55"])
def test_a_new_marker_is_put_on_by_mouse(battle, tapped):
    battle.tap_tag(55)
    battle.pick("Name a new marker")
    battle.keys("shaken")
    battle.tap(tapped)
    assert battle.stand(55).markers == ("shaken",) and battle.board.view.key == "shot"


def test_text_that_waits_for_enter_has_a_button_too(battle):
    battle.menu("End the battle")
    report = place(battle.find(QAbstractButton, "The report"))
    battle.fill("The result in your own words", "A bloody draw", enter=False)
    battle.tap("OK")
    assert battle.state.result == "A bloody draw" and place(battle.find(QAbstractButton, "The report")) == report


def test_an_empty_battle_opens_the_army_picker_and_the_last_game_is_one_tap_away(battle):
    before = battle.state
    battle.tap("Start a battle")
    battle.pick("An empty battle")
    assert battle.front.windowTitle() == "Forces" and not battle.state.stands
    battle.close_dialogs()
    battle.tap("Go back to it")
    assert battle.state == before


@pytest.mark.parametrize(("ending", "kept"), [("Done", True), ("Return", True), ("This shot only", False)])
def test_a_defence_that_the_chart_lacks_is_given_only_once(referee, ending, kept):
    controller = referee.window.controller
    controller.run(SetTables(set_results(controller.tables, True, BY_MARGIN).user))
    referee.tap("French H-39", "German PzKpfw II", "Give its defence")
    referee.fill("Number or die to beat", "3", enter=ending == "Return")
    if ending != "Return":
        referee.tap(ending)
    referee.tap("Medium")
    assert referee.shot.to_beat == 3
    referee.tap("French R-35", "German PzKpfw II", "Medium")
    assert referee.shot.to_beat == (3 if kept else None)


@pytest.mark.parametrize(("faces", "told"), [((6, 1), "no assault is fought"), ((1, 6), "Then fight the assault.")])
def test_a_scare_begun_by_hand_says_whether_its_assault_is_fought(battle, faces, told):
    battle.tap("Real dice")
    battle.press("P")
    battle.tap(62, 63, "Roll the Scare")
    battle.face(*faces)
    assert told in battle.screen


def test_try_a_shot_begins_with_the_shot_on_the_board(battle):
    battle.tap(4, 55)
    battle.open_rules("Shots at vehicles")
    tried = battle.front.trial.data
    assert (tried["firer"], tried["target"]) == (battle.stand(4).type, battle.stand(55).type)


def test_an_air_strike_that_is_aimed_before_its_aircraft_is_rolled_says_so(battle):
    controller, warning = battle.window.controller, "Its aircraft is not rolled yet"
    aircraft = {"aircraft": [{"totals": "1+", "name": "Stuka", "die": "d12"}]}
    controller.run(SetTables(teach_cpts(controller.tables, typed_cpts(controller.tables) | aircraft).user))
    for effect in battle.state.in_force(EffectKind.FIGHTERS):
        controller.run(EndEffect(effect.id))
    battle.tap("Real dice")
    battle.tap("Real cards")
    battle.draw_real("G", "air strike")
    battle.tap("Aim the German strike", 55)
    assert any(warning in line for line in battle.window.question())
    battle.tap("To do (")
    battle.face(3)
    battle.tap("Aim the German strike", 55)
    assert not any(warning in line for line in battle.window.question())


@pytest.mark.parametrize(
    ("key", "page", "field"),
    [
        ("Ctrl+T", "Cards", "Title"),
        ("Ctrl+B", "Reminders", "New secret reminder"),
        ("Ctrl+E", "Title and objectives", "Add an objective"),
        ("Ctrl+5", "French", "Stands to add"),
    ],
)
def test_a_window_says_so_before_it_closes_on_text_that_was_not_added(battle, key, page, field):
    battle.press(key)
    dialog = battle.front
    battle.click(page)
    battle.find(QLineEdit if key != "Ctrl+5" else QPlainTextEdit, field).setFocus()
    battle.keys("4 x R-35")
    dialog.close_button.click()
    assert dialog.isVisible() and "not added yet" in dialog.notice.message
    dialog.close_button.click()
    assert not dialog.isVisible()


def test_a_note_that_begins_with_a_and_is_typed_outside_its_box_plays_nothing(battle):
    battle.press("N")
    before, battle.pace = battle.state, 0.2
    battle.keys("a good night")
    assert battle.state == before
