"""A tour of every screen, each with something on it."""

from functools import partial

from attrs import evolve
from PySide6.QtWidgets import QApplication

from sedan_assistant.importing.armies.lists import read_army
from sedan_assistant.importing.scenarios.files import practice_scenario
from sedan_assistant.importing.tables import finder as table_finder
from sedan_assistant.rules.battle.scenario import Reminder
from sedan_assistant.rules.tables import combat_forms, value_forms
from sedan_assistant.storage.album import Rewrite, photograph_of
from sedan_assistant.ui.dialogs.army_preview import ArmyPreviewDialog
from sedan_assistant.ui.dialogs.dice_record import DiceRecordDialog
from sedan_assistant.ui.dialogs.forces import RenameDialog, SavedForcesDialog
from sedan_assistant.ui.dialogs.help import AboutDialog, KeysDialog
from sedan_assistant.ui.dialogs.kit import KitDialog
from sedan_assistant.ui.dialogs.odds import OddsDialog
from sedan_assistant.ui.dialogs.players import PlayersScreen
from sedan_assistant.ui.dialogs.reading import ReadingDialog
from sedan_assistant.ui.dialogs.reference import ReferenceDialog
from sedan_assistant.ui.dialogs.roster import RosterDialog
from sedan_assistant.ui.dialogs.scenario_form import ScenarioForm
from sedan_assistant.ui.dialogs.scenarios import ScenariosDialog
from sedan_assistant.ui.dialogs.secrets import SecretsDialog
from sedan_assistant.ui.dialogs.table_preview import PreviewDialog
from sedan_assistant.ui.dialogs.this_battle import ThisBattle
from sedan_assistant.ui.dialogs.unsaved import UnsavedDialog
from sedan_assistant.ui.dialogs.versions import VersionsDialog
from sedan_assistant.ui.dialogs.whole_log import WholeLogDialog
from sedan_assistant.ui.dyle.ending import EndDialog
from sedan_assistant.ui.dyle.guide import PhaseDialog
from sedan_assistant.ui.dyle.sketch import SketchDialog
from sedan_assistant.ui.report_window import ReportWindow
from sedan_assistant.ui.your_rules.window import RulesWindow
from sedan_assistant.views.commands import ChangeAlbum, SetTables
from tests.snapshots import snapshot
from tests.taught import taught, whole_chart
from tests.ui.referee import settle

TABLE = "Type,Move,Versus armour\nR-35,10,d4\nA new one,12,d7x\n"
BATTLE_DIALOGS = (
    AboutDialog,
    KeysDialog,
    ReferenceDialog,
    ScenariosDialog,
    ScenarioForm,
    UnsavedDialog,
    SecretsDialog,
    ThisBattle,
    DiceRecordDialog,
    KitDialog,
    OddsDialog,
    PlayersScreen,
    ReadingDialog,
    ReportWindow,
    RosterDialog,
    RenameDialog,
    SavedForcesDialog,
    RulesWindow,
)


def openers(referee):
    """Each dialog of the window, and a function that opens it."""
    window = referee.window
    found = {AboutDialog: None, KeysDialog: None, ReferenceDialog: None, VersionsDialog: None}
    found[UnsavedDialog] = lambda dialog: dialog.ask(QApplication.beep)
    if window.KIND == "dyle":
        found |= {SketchDialog: None, PhaseDialog: None}
        found[EndDialog] = None
    else:
        found = dict.fromkeys(BATTLE_DIALOGS) | found
        found[RenameDialog] = lambda dialog: referee.state.stands and dialog.open_for(referee.state.stands[0].id)
        found[ReadingDialog] = lambda dialog: dialog.open_row("R-35")
        found[WholeLogDialog] = None
        army = read_army(referee.folder.tables, "Tanks\n2 x R-35\nZebras")
        found[ArmyPreviewDialog] = lambda dialog: dialog.open_for(army, len, referee.folder.tables)
        draft = table_finder.read_text(referee.folder.tables, TABLE)
        found[PreviewDialog] = lambda dialog: dialog.open_for(draft, lambda *_: None)

    def opened(get, how):
        dialog = window.dialog(get)
        how(dialog) if how else dialog.present()
        settle()
        return dialog

    return [partial(opened, get, how) for get, how in found.items()]


def every_page(dialog):
    pages = getattr(dialog, "page", None)
    for key in pages.items if pages else [""]:
        if pages:
            pages.button(key).click()
            settle()
        yield f"{type(dialog).__name__} {key}".strip(), dialog


def every_dialog(referee):
    for opener in openers(referee):
        dialog = opener()
        yield from every_page(dialog)
        dialog.close()
        settle()


def every_tab(referee):
    battle = referee.window.KIND == "battle"
    for number in (2, 3, 4, 6, 1) if battle else range(1, referee.window.tabs.bar.count() + 1):
        referee.press(f"Ctrl+{number}")
        yield f"tab {number}", referee.window


def board_screens(referee):
    window = referee.window
    yield "first launch", window
    referee.press("C")
    yield "values asked", window
    referee.type("2d6")
    referee.type("d8")
    referee.menu("Real cards")
    referee.press("E")
    yield "standard cards asked", window
    referee.press("E")
    yield "card asked", window
    referee.press("3", *"E2", *"E1", *"F1", *"E5")
    for name in ("R-35", "Char B1-bis", "H-39"):
        referee.click(f"French {name}")
    yield "sabotage", window
    referee.click("Roll for 3")
    yield "sabotage result", window
    referee.click("Done", "French R-35", "German PzKpfw III", "More")
    referee.fill("Number or die to beat", "d20")
    yield "shot's extras", window
    referee.menu("Real dice")
    referee.press("A")
    referee.face(3)
    yield "face asked", window
    referee.click("Let the app roll")
    referee.menu("Real dice")
    referee.menu("Saved forces")
    referee.click("Add to this game")
    referee.close_dialogs()
    yield from every_tab(referee)
    referee.menu("Rally")
    yield "rally", window
    referee.press("P")
    yield "scare", window
    referee.type("5")
    assert referee.state.scare_spent
    yield "scare result", window
    window.notice.say("A message of the usual length, which the window shows when it turns something down.")
    settle()
    yield "notice", window
    window.notice.say("A long one. " * 30)
    settle()
    yield "long notice", window


def end_screens(referee):
    referee.press("Escape")
    referee.menu("End the battle")
    yield "end", referee.window
    referee.press("Escape")
    damaged = referee.folder.backups.parent / "damaged.sedan"
    damaged.write_text("Not a game")
    referee.app.open_game(damaged)
    settle()
    yield "bad game", referee.app.bad_game
    referee.app.bad_game.close()
    referee.close_dialogs()


def with_every_sentence(tables):
    tables = whole_chart(taught(tables))
    natural = {"shows": "1", "gives": "marker", "marker": "shaken", "says": "Fall back 5 cm"}
    results = combat_forms.typed_fire(tables, False) | {"naturals": [natural], "Foot": "d4"}
    tables = combat_forms.teach_fire(tables, results, False)
    tables = value_forms.teach_assault(tables, value_forms.typed_assault(tables) | {"others": results})
    return value_forms.teach_cpts(tables, {"fire": "1", "aircraft": [{"totals": "6+", "name": "Stuka", "die": "d12"}]})


def taught_screens(referee):
    """Shows Your rules with a whole chart in it, and then with a fault."""
    controller, dialog = referee.window.controller, referee.window.dialog(RulesWindow)
    controller.run(SetTables(with_every_sentence(controller.tables).user))
    dialog.present()
    yield from every_page(dialog)
    for deck in dialog.cards.deck.items:
        dialog.cards.deck.button(deck).click()
        settle()
        yield f"cards {deck}", dialog
    dialog.open_at("vehicles")
    settle()
    referee.fill("Line 2: number", "1", enter=False)
    dialog.close()
    settle()
    yield "a fault in the rules", dialog
    referee.click("Close anyway")


def scenario_screens(referee):
    """Shows the practice battle, and the pages of This battle and of the scenario form once they have rows."""
    referee.close_dialogs()
    scenario = practice_scenario(referee.folder.tables)
    referee.app.play_scenario(scenario)
    settle()
    yield "practice", referee.window
    referee.press("G", "F")
    battle = referee.window.dialog(ThisBattle)
    battle.open_at("effects")
    settle()
    referee.fill("A reminder", "The bridge is mined")
    yield from every_page(battle)
    battle.close()
    form = referee.window.dialog(ScenarioForm)
    form.open_for(evolve(scenario, reminders=(Reminder(2, "The bridge is mined"),)))
    settle()
    yield from every_page(form)
    referee.close_dialogs()


def report_screens(referee):
    """Shows the report's window with a photograph, and with a rewritten turn that has changed since."""
    rewrite, picture = Rewrite(1, 1, "The guns opened at dawn.", "All was quiet then."), photograph_of(snapshot())
    referee.window.controller.run(ChangeAlbum(lambda album: album.rewriting(rewrite).adding(picture, 1)))
    referee.menu("Report and photographs")
    yield "an edited report", referee.window.dialog(ReportWindow)
    referee.close_dialogs()


def battle_screens(referee):
    yield from board_screens(referee)
    yield from end_screens(referee)
    yield from every_dialog(referee)
    yield from taught_screens(referee)
    yield from scenario_screens(referee)
    yield from report_screens(referee)


def dyle_screens(referee):
    yield "set-up", referee.window
    referee.press(*"N" * 5, "Ctrl+1")
    referee.click("French or British", "Givet")
    yield "paris check", referee.window
    referee.press("Y")
    referee.click("6-6")
    yield from every_tab(referee)
    yield from every_dialog(referee)


TOURS = {"battle": battle_screens, "dyle": dyle_screens}
