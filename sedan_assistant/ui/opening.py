"""Opening the laptop's other windows. Each is imported only here, when it is first wanted."""

from typing import assert_never

from sedan_assistant.rules.pieces import DeckName, Side
from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.game_window import GameWindow
from sedan_assistant.ui.menus import ask_for_report
from sedan_assistant.views.offers import Open, Window


def open_window(host: GameWindow[BattleController], wanted: Open) -> None:
    at = wanted.at
    match wanted.window:
        case Window.FORCES:
            from sedan_assistant.ui.dialogs.roster import RosterDialog

            host.dialog(RosterDialog).open_for(Side(at[0]) if at else None, *map(int, at[1:]))
        case Window.RENAME | Window.SAVED_FORCES:
            from sedan_assistant.ui.dialogs.forces import RenameDialog, SavedForcesDialog

            host.dialog(RenameDialog).open_for(int(at[0])) if at else host.dialog(SavedForcesDialog).present()
        case Window.TABLES | Window.PASTE | Window.IMPORT | Window.EXPORT:
            from sedan_assistant.ui.dialogs.tables import TablesDialog

            tables = host.dialog(TablesDialog)
            tables.open_at(*at or ("",))
            then = {Window.PASTE: tables.paste, Window.IMPORT: tables.open_file, Window.EXPORT: tables.export_club}
            then.get(wanted.window, tuple)()
        case Window.ROW:
            from sedan_assistant.ui.dialogs.reading import ReadingDialog

            host.dialog(ReadingDialog).open_row(at[0])
        case Window.COMBAT:
            from sedan_assistant.ui.dialogs.combat import CombatDialog

            host.dialog(CombatDialog).open_at(at[0]) if at else host.dialog(CombatDialog).present()
        case Window.CARDS:
            from sedan_assistant.ui.dialogs.cards import CardsDialog

            host.dialog(CardsDialog).open_at(DeckName(at[0])) if at else host.dialog(CardsDialog).present()
        case Window.PILES:
            from sedan_assistant.ui.dialogs.piles import PilesDialog

            host.dialog(PilesDialog).open_at(DeckName(at[0])) if at else host.dialog(PilesDialog).present()
        case Window.EFFECTS:
            from sedan_assistant.ui.dialogs.effects import EffectsDialog

            host.dialog(EffectsDialog).present()
        case Window.OPTIONS:
            from sedan_assistant.ui.dialogs.options import OptionsDialog

            host.dialog(OptionsDialog).present()
        case Window.OUTLINE:
            from sedan_assistant.ui.dialogs.outline import OutlineDialog

            host.dialog(OutlineDialog).present()
        case Window.BRIEFINGS:
            from sedan_assistant.ui.dialogs.briefings import BriefingsDialog

            host.dialog(BriefingsDialog).present()
        case Window.KIT:
            from sedan_assistant.ui.dialogs.kit import KitDialog

            host.dialog(KitDialog).present()
        case Window.ODDS:
            from sedan_assistant.ui.dialogs.odds import OddsDialog

            host.dialog(OddsDialog).present()
        case Window.DICE_RECORD:
            from sedan_assistant.ui.dialogs.dice_record import DiceRecordDialog

            host.dialog(DiceRecordDialog).present()
        case Window.PLAYERS:
            from sedan_assistant.ui.dialogs.players import PlayersScreen

            host.dialog(PlayersScreen).present()
        case Window.PHONES:
            from sedan_assistant.ui.dialogs.phones import PhonesDialog

            if not host.controller.phones.hosting:
                host.controller.phones.start()
            host.dialog(PhonesDialog).present()
        case Window.LOG:
            from sedan_assistant.ui.dialogs.whole_log import WholeLogDialog

            host.dialog(WholeLogDialog).present()
        case Window.SCENARIOS:
            host.choose_scenario()
        case Window.GAME:
            host.choose_game()
        case Window.DYLE:
            host.leave(lambda: host.app.next_game("dyle"))
        case Window.NEXT_BATTLE:
            from sedan_assistant.ui.dialogs.scenario_form import ScenarioForm

            host.dialog(ScenarioForm).open_next(host.controller.session)
        case Window.REPORT:
            ask_for_report(host, "html")
        case _:
            assert_never(wanted.window)
