"""Opening the laptop's other windows. Each is imported only when it is first wanted."""

from pkgutil import resolve_name
from typing import Any

from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.game_window import GameWindow
from sedan_assistant.ui.menus import play_practice
from sedan_assistant.views.offers import Open, Window

_RULES = "your_rules.window RulesWindow"
# For each window: its module in ui, its class, and the method that takes the step's `at`.
_DIALOGS = {
    Window.FORCES: "dialogs.roster RosterDialog open_for",
    Window.RENAME: "dialogs.forces RenameDialog open_for",
    Window.SAVED_FORCES: "dialogs.forces SavedForcesDialog present",
    Window.RULES: f"{_RULES} open_at",
    Window.PASTE: f"{_RULES} paste",
    Window.IMPORT: f"{_RULES} open_file",
    Window.EXPORT: f"{_RULES} export_club",
    Window.ROW: "dialogs.reading ReadingDialog open_row",
    Window.BATTLE: "dialogs.this_battle ThisBattle open_at",
    Window.SECRETS: "dialogs.secrets SecretsDialog open_for",
    Window.KIT: "dialogs.kit KitDialog open_for",
    Window.REPORT: "report_window ReportWindow open_with",
    Window.ODDS: "dialogs.odds OddsDialog present",
    Window.DICE_RECORD: "dialogs.dice_record DiceRecordDialog present",
    Window.PLAYERS: "dialogs.players PlayersScreen present",
    Window.PHONES: "dialogs.phones PhonesDialog present",
    Window.LOG: "dialogs.whole_log WholeLogDialog present",
    Window.SCENARIOS: "dialogs.scenarios ScenariosDialog present",
    Window.NEXT_BATTLE: "dialogs.scenario_form ScenarioForm open_next",
}


def open_window(host: GameWindow[BattleController], wanted: Open) -> None:
    if wanted.window == Window.PHONES and not host.controller.phones.hosting:
        host.controller.phones.start()
    match wanted.window:
        case Window.GAME:
            host.choose_game()
        case Window.DYLE:
            host.leave(lambda: host.app.next_game("dyle"))
        case Window.PRACTICE:
            play_practice(host)
        case Window.QUICK:
            host.leave(lambda: host.app.next_game("battle").take(Open(Window.FORCES)))
        case _:
            module, name, method = _DIALOGS[wanted.window].split()
            dialog: Any = host.dialog(resolve_name(f"sedan_assistant.ui.{module}:{name}"))
            getattr(dialog, method)(*wanted.at)
