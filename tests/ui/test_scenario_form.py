from pathlib import Path

import pytest
from attrs import evolve
from PySide6.QtWidgets import QPlainTextEdit

from sedan_assistant.importing.scenarios.files import checked, read_scenario, scenario_bytes, starter_scenarios
from sedan_assistant.importing.scenarios.shelf import Shelf
from sedan_assistant.rules.battle.scenario import Arrival, HiddenStands, Objective, Orders, Reminder, Scenario
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.tables.model import Tables, UserTables
from sedan_assistant.storage import shipped
from sedan_assistant.ui.dialogs.scenario_form import ScenarioForm
from sedan_assistant.ui.dialogs.scenario_side_page import ArmyBox
from sedan_assistant.ui.dialogs.scenarios import ScenariosDialog
from tests.games import copy_folder
from tests.taught import taught
from tests.ui.referee import settle

PRINTED = Tables(shipped.rulebook())
FULL = Scenario(
    'The <b>"bridge"</b> & mill',
    6,
    Side.GERMAN,
    "Dawn.\n\nC:\\new é",
    Orders("German plan", "2 x PzKpfw III", (Arrival(3, "2 x PzKpfw IV", "the north road", True),)),
    Orders("French\xa0plan", "# Line\n5 x infantry", (Arrival(2, "FCM-36"), Arrival(4, "R-35", "south"))),
    (Objective("The bridge", 3, Side.FRENCH), Objective("The mill")),
    (Reminder(2, "Rain", 4), Reminder(3, "Ambush", None, True)),
    {"fighters": "two", "dice": "app", "first_player": "german"},
    {DeckName.GERMAN: {"air": 0}, DeckName.EVENT: {"lines": 2}},
    taught(PRINTED).user,
)


def form_for(referee, scenario=None):
    form = referee.window.dialog(ScenarioForm)
    form.open_for(scenario or Scenario(""))
    settle()
    return form


def chooser(referee):
    dialog = referee.window.dialog(ScenariosDialog)
    dialog.present()
    settle()
    return dialog


def as_typed(scenario):
    """Returns the scenario without the stands that saving stores for each list."""
    return evolve(scenario, **{side.value: evolve(scenario.orders(side), read_as=()) for side in Side})


def saved(referee):
    return [as_typed(read_scenario(PRINTED, path)) for path in Shelf(referee.folder).saved()]


def without_stands(draft):
    return draft | {side.value: {**draft[side], "read_as": []} for side in Side}


def write(referee, name, text):
    referee.find(QPlainTextEdit, name).setPlainText(text)
    settle()


@pytest.mark.parametrize("scenario", [FULL, *starter_scenarios(PRINTED)], ids=lambda each: each.title)
def test_form_to_file_to_form_loses_nothing(referee, scenario):
    form = form_for(referee, scenario)
    referee.click("Save")
    before = form.form.data
    assert saved(referee) == [as_typed(checked(PRINTED, scenario))]
    form_for(referee)
    chooser(referee)
    referee.click("Change")
    assert without_stands(form.form.data) == without_stands(before)
    referee.click("Save")
    assert saved(referee) == [as_typed(scenario)]
    (kept,) = (read_scenario(PRINTED, path) for path in Shelf(referee.folder).saved())
    assert all(kept.orders(side).kept_for(scenario.orders(side).forces) for side in Side)


def test_a_scenario_is_typed_handed_over_and_started_from_the_dyle_window(dyle, tmp_path):
    chooser(dyle)
    dyle.click("New")
    dyle.fill("Title", "Ours")
    dyle.fill("Last turn", "5")
    dyle.click("French", "French side")
    write(dyle, "French forces", "2 x infantry")
    dyle.click("Add an arrival")
    dyle.type("2")
    dyle.type("the wood")
    dyle.keys("R-35")
    dyle.click("Arrival 1: Secret", "Objectives", "Add an objective")
    dyle.keys("Mill\n2\n")
    dyle.click("Reminders", "Add a reminder")
    dyle.keys("3\n\nRain")
    dyle.click("Decks")
    dyle.fill("German support: One air strike", "5")
    dyle.click("Options", "two air strikes", "Save a copy")
    dyle.pick_file(tmp_path / "copy.toml")
    wanted = Scenario(
        "Ours",
        5,
        Side.FRENCH,
        french=Orders("", "2 x infantry", (Arrival(2, "R-35", "the wood", True),)),
        objectives=(Objective("Mill", 2),),
        reminders=(Reminder(3, "Rain", None, True),),
        options={"fighters": "two"},
        decks={DeckName.GERMAN: {"air": 5}},
    )
    assert as_typed(read_scenario(PRINTED, tmp_path / "copy.toml")) == wanted
    dyle.click("Start")
    assert as_typed(dyle.state.scenario) == wanted and saved(dyle) == [wanted]
    assert Shelf(dyle.folder).unfinished() == []


def test_the_checks_are_live_and_the_preview_mends_a_guess(dyle):
    form = form_for(dyle)
    dyle.click("French side")
    write(dyle, "French forces", "2 x R-35\nMinefield\nZebras")
    assert "1 of 3 French stands" in dyle.screen and "Minefield is not allowed" in dyle.screen
    army = form.findChild(ArmyBox)
    assert "Zebras" in army.entries[-1].remark and army.entries[-1].remark in dyle.screen
    dyle.click("Check the list", "Count: one more", "Use ")
    assert "2 x Zebras" in army.box.toPlainText() and not any(entry.remark for entry in army.entries)
    assert "French stands" not in dyle.screen


@pytest.mark.parametrize(
    ("page", "field", "text", "named"),
    [
        ("The battle", "Title", " ", "The battle, Title."),
        ("The battle", "Last turn", "six", "The battle, Last turn."),
        ("French side", "Arrival 2: turn", "0", "French side, Arrival 2: turn."),
        ("Objectives", "Objective 2: points", "10000", "Objectives, Objective 2: points."),
        ("Reminders", "Reminder 1: last turn", "1", "Reminders, Reminder 1: last turn."),
        ("Decks", "German support: One air", "201", "Decks, German support: One air strike."),
    ],
)
def test_a_fault_names_its_page_and_field_and_turns_to_it(referee, page, field, text, named):
    form = form_for(referee, FULL)
    referee.click(page)
    referee.fill(field, text, enter=False)
    referee.click("Tables", "Start")
    assert form.notice.message.startswith(named)
    assert form.focusWidget().text() == text and form.focusWidget().isVisible()
    assert saved(referee) == [] and referee.state.scenario is None


@pytest.mark.parametrize("how", ["close", "another", "new game", "quit"])
def test_nothing_typed_is_lost(launch, how):
    referee = launch()
    form = form_for(referee, FULL)
    referee.fill("Last turn", "six or so")
    typed = form.form.data
    if how == "close":
        referee.click("Close")
    elif how == "another":
        form_for(referee, Scenario("Other"))
    elif how == "new game":
        referee.app.next_game("dyle")
        settle()
    else:
        referee.leave()
        referee = launch()
    chooser(referee)
    referee.choose("Scenarios", "Unfinished: The")
    referee.click("Change")
    assert referee.window.dialog(ScenarioForm).form.data == typed
    referee.fill("Last turn", "6")
    referee.click("Save")
    assert saved(referee) == [FULL] and Shelf(referee.folder).unfinished() == []


def test_a_form_that_cannot_be_written_down_is_not_replaced(referee):
    form = form_for(referee)
    referee.folder.scenarios.write_text("a file in the folder's place")
    referee.fill("Title", "Ours")
    form_for(referee, FULL)
    assert form.form.data["title"] == "Ours" and "only in this form" in form.notice.message


def test_a_removed_arrival_can_be_put_back(referee):
    form = form_for(referee, FULL)
    before = form.form.data
    referee.click("French side", "Arrival 1: remove")
    assert len(form.form.data["french"]["arrivals"]) == 1
    referee.click("Put it back")
    assert form.form.data == before


def test_a_file_written_by_hand_is_kept_when_the_form_replaces_it(referee):
    referee.folder.scenarios.mkdir()
    (referee.folder.scenarios / "mine.toml").write_bytes(text := b'# Ask Bob\ntitle = "Mine"')
    chooser(referee)
    referee.click("Change", "Save")
    assert saved(referee) == [Scenario("Mine")]
    assert (referee.folder.scenarios / "deleted/mine.toml").read_bytes() == text


def test_own_tables_are_carried_only_when_asked(referee):
    referee.folder.save_tables(taught(PRINTED))
    form_for(referee, Scenario("Ours"))
    referee.click("Save")
    assert saved(referee)[0].tables == UserTables()
    referee.click("Tables", "Include mine", "Save")
    assert [each.tables for each in saved(referee)] == [taught(PRINTED).user]
    form_for(referee, evolve(FULL, title="Theirs"))
    referee.click("Tables", "Drop them", "Save")
    assert saved(referee)[1].tables == UserTables()


def test_every_page_fits_a_small_laptop(referee):
    form = form_for(referee, FULL)
    form.resize(1180, 640)
    for key in form.page.items:
        form.page.button(key).click()
        settle()
        assert (form.width(), form.height(), form.scroller.horizontalScrollBar().maximum()) == (1180, 640, 0)


def test_the_chooser_takes_a_file_keeps_its_secrets_and_deletes_with_a_way_back(referee, tmp_path):
    (path := tmp_path / "theirs.toml").write_bytes(scenario_bytes(FULL))
    dialog = chooser(referee)
    assert referee.screen.count("Ready-made: ") == 5
    for _ in range(2):
        referee.click("Open a file")
        referee.pick_file(path)
    shown = dialog.reader.toPlainText()
    assert all(words in shown for words in (FULL.title, "6 turns", "Dawn.", "The mill"))
    assert not any(words in shown + referee.screen for words in ("plan", "PzKpfw", "north road", "Ambush"))
    referee.click("Delete")
    assert saved(referee) == []
    referee.click("Put it back")
    assert saved(referee) == [FULL]
    referee.click("Start")
    assert referee.state.outline.title == FULL.title and path.exists()


def test_a_bad_file_shows_its_refusal(referee):
    referee.folder.scenarios.mkdir()
    (path := referee.folder.scenarios / "bad.toml").write_text('title = "x"\nturnz = 3')
    dialog = chooser(referee)
    referee.choose("Scenarios", "bad.toml")
    assert "turnz" in dialog.reader.toPlainText() and not dialog.start.isEnabled()
    referee.click("Open a file")
    referee.pick_file(path)
    assert "turnz" in dialog.notice.message


def test_two_scenarios_of_one_title_both_stay(referee):
    for turns in (3, 4):
        form_for(referee, Scenario("Ours", turns))
        referee.click("Save")
    assert [each.turns for each in saved(referee)] == [3, 4]


def test_an_unfinished_scenario_of_format_3_opens_whole(referee):
    kept = Path(__file__).parents[1] / "saves"
    copy_folder(kept / "v3-unfinished", referee.folder.scenarios / "unfinished")
    chooser(referee)
    referee.choose("Scenarios", "Unfinished: Ambush, battle 2")
    referee.click("Change", "Save")
    assert referee.screen.count("“six or so” is not a whole number.") == 2
    referee.fill("Last turn", "6", enter=False)
    referee.click("Save")
    old = read_scenario(PRINTED, kept / "v3/next.toml")
    french = Orders(
        arrivals=(Arrival(2, "R-35", "the wood", True),),
        hidden=(HiddenStands("47mm AT gun", "the barn"),),
        stands=old.french.stands[:-1],
    )
    reminders = (Reminder(3, "Ambush", None, True), Reminder(2, "Rain", 4))
    wanted = evolve(old, turns=6, french=french, reminders=reminders, decks={"german": {"air": 5}}, tables=UserTables())
    assert saved(referee) == [as_typed(wanted)]


@pytest.mark.parametrize("text", ["[]", '{"german": 5}', '{"turns": 6}', '{"reminders": [3]}', '{"title": []}', "{"])
def test_a_damaged_unfinished_scenario_is_refused(referee, text):
    (folder := referee.folder.scenarios / "unfinished").mkdir(parents=True)
    (folder / "odd.json").write_text(text)
    chooser(referee)
    assert "Cannot be used: odd.json" in referee.screen
