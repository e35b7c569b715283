"""Maps, hidden stands and the next battle, in the window."""

import io
import re

import pytest
from attrs import evolve
from pypdf import PdfReader
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from sedan_assistant.importing.scenarios.files import read_scenario
from sedan_assistant.importing.scenarios.shelf import Shelf
from sedan_assistant.printing.kit import kit_pdf
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.log import as_json
from sedan_assistant.reports.pages import web_page
from sedan_assistant.rules.battle.scenario import Objective
from sedan_assistant.rules.pieces import Side
from sedan_assistant.rules.scenario.arrivals import Delay
from sedan_assistant.rules.scenario.outline import Hold, SetOutline
from sedan_assistant.rules.tables.combat_edits import set_markers
from sedan_assistant.storage.shipped import dyle_book
from sedan_assistant.ui.dialogs.scenario_form import ScenarioForm
from tests.campaign import ambush
from tests.importing.scenarios.test_maps import photograph
from tests.taught import whole_chart
from tests.ui.referee import settle
from tests.ui.test_taught_shots import run

SECRETS = "Lurker|orchard|Zouaves|cellar|H-35"


@pytest.fixture
def playing(referee):
    referee.app.play_scenario(ambush(referee.folder.tables))
    settle()
    referee.resize(1366, 768)
    return referee


def page_of(referee):
    return web_page(report("x", referee.game.journal, dyle_book()))


def in_sight(referee):
    log = [offer.spoken for offer in referee.board.view.log]
    return "\n".join([referee.screen, *log, re.sub('src="[^"]*"', "", page_of(referee))])


def players(referee):
    if not referee.window.players_screen:
        referee.press("F5")
        referee.window.activateWindow()
        settle()
    return referee.window.players_screen.board.view


def tag_of(referee, name):
    return next(stand.tag for stand in referee.state.stands if stand.name == name)


def test_a_hidden_stand_has_no_tile_until_it_fires_and_undo_hides_it_again(playing):
    lurker = tag_of(playing, "Lurker")
    assert not re.search(SECRETS, in_sight(playing)) and playing.stand(lurker).status == "on table"
    playing.keys(f"{lurker}")
    assert playing.aim == (None, None) and not re.search(SECRETS, playing.screen)
    playing.keys(".53")
    assert "A hidden stand" in playing.screen and not re.search(SECRETS, in_sight(playing))
    playing.keys("+")
    assert playing.tile(lurker).view.fired and "Lurker" in players(playing).described()
    assert "orchard" not in in_sight(playing)
    playing.press("Ctrl+Z")
    assert not re.search(SECRETS, in_sight(playing) + players(playing).described())
    assert "Lurker" in as_json(playing.game.journal)


def test_a_hidden_target_is_revealed_by_a_shot_with_real_dice(playing):
    tank = tag_of(playing, "H-35")
    playing.tap("Real dice")
    playing.keys(f"1.{tank}\n")
    assert playing.stand(tank).is_hidden and not re.search(SECRETS, playing.screen + players(playing).described())
    assert not re.search(r"\bd\d+ show", playing.screen)
    playing.tap("Reveal it")
    playing.face(3)
    assert playing.shot.target == f"H-35 ({tank})" and playing.tile(tank)


def test_the_window_of_secrets_reveals_a_stand_or_aims_with_it(playing):
    lurker = tag_of(playing, "Lurker")
    playing.press("Ctrl+B")
    assert not re.search(SECRETS, playing.screen)
    playing.click("German orders")
    assert "Lurker" in playing.screen and "Zouaves" not in playing.screen
    playing.click("Use Lurker")
    playing.tap(53, "Medium")
    assert playing.shot.firer == f"Lurker ({lurker})" and playing.tile(lurker)
    playing.press("Ctrl+B")
    playing.click("Hidden stands", "Reveal Zouaves")
    assert playing.tile(tag_of(playing, "Zouaves")) and playing.stand(tag_of(playing, "H-35")).is_hidden


@pytest.mark.parametrize(("face", "hidden"), [(4, True), (5, False), (6, False)])
def test_the_app_rolls_a_hidden_stands_scare_and_reveals_it_only_if_it_fails(playing, face, hidden, monkeypatch):
    monkeypatch.setattr("sedan_assistant.rules.battle.chance.app_number", lambda *_: face - 1)
    playing.tap("Real dice")
    playing.press("P")
    playing.tap(51, "Add any hidden stands")
    assert not re.search(SECRETS, playing.screen)
    playing.click("Show: Hidden stands", "tests the cellar", "Close")
    playing.tap("Roll the Scare for 1 unit")
    assert not re.search(SECRETS, playing.screen)
    playing.face(1)
    assert playing.stand(tag_of(playing, "Zouaves")).is_hidden == hidden == ("Zouaves" not in in_sight(playing))


@pytest.mark.parametrize(("faces", "hidden_face", "victim"), [((2, 2, 2, 1), 2, "R-35"), ((2, 2), 1, "H-35")])
def test_a_hidden_afv_rolls_in_sabotage_unasked(playing, faces, hidden_face, victim, monkeypatch):
    monkeypatch.setattr("sedan_assistant.rules.battle.chance.app_number", lambda *_: hidden_face - 1)
    playing.tap("Real dice", "Real cards")
    playing.draw_real("E", "Sabotage")
    playing.tap("Roll for 2 AFVs")
    playing.face(*faces)
    assert [stand.name for stand in playing.state.stands if stand.status == "immobilised"] == [victim]
    assert ("H-35" in in_sight(playing)) == (victim == "H-35")


def test_the_players_see_the_map_before_play_and_on_request(playing):
    assert players(playing).map
    playing.keys("1.53+")
    assert not players(playing).map
    playing.press("Ctrl+M")
    assert players(playing).map
    playing.press("Ctrl+M")
    assert not players(playing).map


def test_the_map_is_stored_once(playing):
    playing.keys("1.53+")
    playing.press("N")
    line = playing.state.scenario.map.picture.split()[5]
    assert [line in entry for entry in playing.game._entries] == [True, False, False]


def form_of(referee, scenario=None):
    form = referee.window.dialog(ScenarioForm)
    form.open_for(scenario or evolve(ambush(referee.folder.tables), map=None))
    settle()
    return form


def drop(form, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    form.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    )
    settle()


def test_a_map_is_chosen_dropped_or_pasted_and_a_bad_one_changes_nothing(referee, tmp_path):
    form, good, bad = form_of(referee), tmp_path / "photo.jpg", tmp_path / "cut.jpg"
    good.write_bytes(photograph())
    bad.write_bytes(photograph()[:9000])
    drop(form, good)
    dropped = form.form.data.get("map")
    drop(form, bad)
    assert (
        "cut.jpg cannot be the map. It is damaged" in form.notice.message
        and form.form.data.get("map") == dropped is not None
    )
    image = QImage(30, 20, QImage.Format.Format_RGB32)
    image.fill(0)
    QApplication.clipboard().setImage(image)
    referee.click("Paste a picture")
    assert form.form.data.get("map") not in (None, dropped)
    referee.click("Remove the map", "Choose a picture")
    referee.pick_file(good)
    assert form.form.data.get("map") == dropped


def test_hidden_stands_are_added_in_the_form_and_a_new_title_makes_a_new_scenario(referee):
    form_of(referee)
    referee.click("Save", "German side", "Add hidden stands")
    referee.keys("the barn\n2 x PzKpfw II")
    referee.click("The battle")
    referee.fill("Title", "Ambush again", enter=False)
    referee.click("Save")
    first, second = (read_scenario(referee.folder.tables, path) for path in Shelf(referee.folder).saved())
    assert (first.title, len(first.german.hidden), second.german.hidden[1].where) == ("Ambush", 1, "the barn")
    referee.click("Save as a new one")
    assert len(Shelf(referee.folder).saved()) == 3


def test_the_next_battle_opens_in_the_form_and_offers_what_never_arrived(playing):
    playing.keys("1.53+")
    playing.tap("Destroyed")
    zouaves, tank = tag_of(playing, "Zouaves"), tag_of(playing, "H-35")
    playing.menu("Prepare the next battle")
    playing.click("French side", "56 Somua comes along", "Survivor 1: hidden")
    playing.fill("Survivor 1: place", "the ditch", enter=False)
    playing.click("Start")
    french = {stand.tag: stand.hiding for stand in playing.state.roster(Side.FRENCH)}
    assert french == {51: "the ditch", 52: None, 54: None, 55: None, 56: None, zouaves: "the cellar", tank: ""}
    assert playing.state.outline.title == "Ambush, battle 2"


def test_each_briefing_is_one_page_with_its_map_dice_and_own_secrets_only(playing):
    tables = set_markers(whole_chart(playing.window.controller.tables), ["Suppressed and disorganised"])
    long = [Objective(f"The stone bridge over the river beside the old mill, {end} end") for end in ("north", "south")]
    run(playing, SetOutline(evolve(playing.state.outline, objectives=tuple(long))))
    pages = PdfReader(io.BytesIO(kit_pdf(tables, battle=playing.state))).pages
    german, back, french, other_back, chart, labels, *_, reference = (
        " ".join(page.extract_text().split()) for page in pages
    )
    assert all(words in german for words in ("Take it.", "hidden at the orchard", "PzKpfw III (1)", "≈d6", "MG d10"))
    assert "French briefing" in french and "cellar" in french and not re.search("Lurker|orchard|Take it", french)
    assert back == other_back == "" and max(image.image.width for image in pages[0].images) > 1000
    assert all(words in labels for words in ("Suppressed and disorganised", "north end", "south end"))
    assert "quick reference" in reference and "Modifiers" in chart and re.search(r"Raw[^−]*−1", chart)


def test_the_report_opens_with_the_result_and_the_map_and_is_copied_for_a_forum(playing):
    for target in (53, 54):
        playing.keys(f"1.{target}+")
        playing.tap("Destroyed")
    run(playing, SetOutline(evolve(playing.state.outline, objectives=(Objective("Ford"), Objective("Ford")))))
    run(playing, Hold(0, "Ford", Side.GERMAN), Hold(1, "Ford", Side.FRENCH))
    playing.menu("End the battle")
    playing.tap("German victory")
    page = page_of(playing)
    assert page.index("German victory") < page.index("data:image/png") < page.index("The story")
    playing.menu("Copy the report")
    text = QApplication.clipboard().text()
    assert (
        "The German PzKpfw III (1) destroyed the R-35 (53) and the R-35 (54) at short range." in text
        and "<" not in text
    )
    assert (
        "The Germans took “Ford” (no. 1). The French took “Ford” (no. 2)." in text and "Result: German victory" in text
    )


def test_a_last_turn_that_has_gone_by_is_named_and_the_end_is_offered(playing):
    def last_turn(turn):
        run(playing, SetOutline(evolve(playing.state.outline, last_turn=turn)))

    last_turn(9)
    assert playing.log[-1] == "The last turn is now turn 9."
    run(playing, Delay((playing.stand(56).id,)))
    assert "Somua (56) will not arrive by the last turn" in playing.notice
    playing.press("N", "N", "N")
    last_turn(3)
    assert "the last turn has gone by" in playing.notice and playing.board.view.top.of == "(extra)"
    playing.press("N")
    assert (playing.page, playing.state.turn) == ("end", 4)
    playing.press("N", "N")
    assert playing.state.turn == 6
