"""Opening the laptop's other windows. Each is imported only when it is first wanted."""

from pkgutil import resolve_name
from typing import Any

from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.game_window import GameWindow
from sedan_assistant.ui.menus import ask_for_report
from sedan_assistant.views.offers import Open, Window

# For each window: its module in ui/dialogs, its class, and the method that takes the step's `at`.
_DIALOGS = {
    Window.FORCES: "roster RosterDialog open_for",
    Window.RENAME: "forces RenameDialog open_for",
    Window.SAVED_FORCES: "forces SavedForcesDialog present",
    Window.TABLES: "tables TablesDialog open_at",
    Window.PASTE: "tables TablesDialog paste",
    Window.IMPORT: "tables TablesDialog open_file",
    Window.EXPORT: "tables TablesDialog export_club",
    Window.ROW: "reading ReadingDialog open_row",
    Window.COMBAT: "combat CombatDialog open_at",
    Window.CARDS: "cards CardsDialog open_at",
    Window.PILES: "piles PilesDialog open_at",
    Window.EFFECTS: "effects EffectsDialog present",
    Window.OPTIONS: "options OptionsDialog present",
    Window.OUTLINE: "outline OutlineDialog present",
    Window.BRIEFINGS: "briefings BriefingsDialog present",
    Window.KIT: "kit KitDialog present",
    Window.ODDS: "odds OddsDialog present",
    Window.DICE_RECORD: "dice_record DiceRecordDialog present",
    Window.PLAYERS: "players PlayersScreen present",
    Window.PHONES: "phones PhonesDialog present",
    Window.LOG: "whole_log WholeLogDialog present",
    Window.SCENARIOS: "scenarios ScenariosDialog present",
    Window.NEXT_BATTLE: "scenario_form ScenarioForm open_next",
}


def open_window(host: GameWindow[BattleController], wanted: Open) -> None:
    if wanted.window == Window.PHONES and not host.controller.phones.hosting:
        host.controller.phones.start()
    match wanted.window:
        case Window.GAME:
            host.choose_game()
        case Window.DYLE:
            host.leave(lambda: host.app.next_game("dyle"))
        case Window.REPORT:
            ask_for_report(host, "html")
        case _:
            module, name, method = _DIALOGS[wanted.window].split()
            dialog: Any = host.dialog(resolve_name(f"sedan_assistant.ui.dialogs.{module}:{name}"))
            getattr(dialog, method)(*wanted.at)
