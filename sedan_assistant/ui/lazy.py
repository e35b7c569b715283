"""Each dialog of a window. Importing them only when first wanted keeps the launch short."""

from typing import TYPE_CHECKING

from sedan_assistant.ui.host import AnyHost, BattleHost

if TYPE_CHECKING:
    from sedan_assistant.ui.dialogs.briefings import BriefingsDialog
    from sedan_assistant.ui.dialogs.cards import CardsDialog, StandardCountDialog
    from sedan_assistant.ui.dialogs.combat import CombatDialog
    from sedan_assistant.ui.dialogs.dice_record import DiceRecordDialog
    from sedan_assistant.ui.dialogs.effects import EffectsDialog
    from sedan_assistant.ui.dialogs.forces import RenameDialog, SavedForcesDialog
    from sedan_assistant.ui.dialogs.help import AboutDialog, KeysDialog
    from sedan_assistant.ui.dialogs.kit import KitDialog
    from sedan_assistant.ui.dialogs.odds import OddsDialog
    from sedan_assistant.ui.dialogs.options import OptionsDialog
    from sedan_assistant.ui.dialogs.outline import OutlineDialog
    from sedan_assistant.ui.dialogs.piles import PilesDialog
    from sedan_assistant.ui.dialogs.players import PlayersScreen
    from sedan_assistant.ui.dialogs.reading import ReadingDialog
    from sedan_assistant.ui.dialogs.reference import ReferenceDialog
    from sedan_assistant.ui.dialogs.roster import RosterDialog
    from sedan_assistant.ui.dialogs.scenario_form import ScenarioForm
    from sedan_assistant.ui.dialogs.scenarios import ScenariosDialog
    from sedan_assistant.ui.dialogs.tables import TablesDialog
    from sedan_assistant.ui.dialogs.unsaved import UnsavedDialog


def about(host: AnyHost) -> "AboutDialog":
    from sedan_assistant.ui.dialogs.help import AboutDialog

    return host.dialog(AboutDialog)


def keys(host: AnyHost) -> "KeysDialog":
    from sedan_assistant.ui.dialogs.help import KeysDialog

    return host.dialog(KeysDialog)


def reference(host: AnyHost) -> "ReferenceDialog":
    from sedan_assistant.ui.dialogs.reference import ReferenceDialog

    return host.dialog(ReferenceDialog)


def scenarios(host: AnyHost) -> "ScenariosDialog":
    from sedan_assistant.ui.dialogs.scenarios import ScenariosDialog

    return host.dialog(ScenariosDialog)


def scenario_form(host: AnyHost) -> "ScenarioForm":
    from sedan_assistant.ui.dialogs.scenario_form import ScenarioForm

    return host.dialog(ScenarioForm)


def unsaved(host: AnyHost) -> "UnsavedDialog":
    from sedan_assistant.ui.dialogs.unsaved import UnsavedDialog

    return host.dialog(UnsavedDialog)


def briefings(host: BattleHost) -> "BriefingsDialog":
    from sedan_assistant.ui.dialogs.briefings import BriefingsDialog

    return host.dialog(BriefingsDialog)


def outline(host: BattleHost) -> "OutlineDialog":
    from sedan_assistant.ui.dialogs.outline import OutlineDialog

    return host.dialog(OutlineDialog)


def cards(host: BattleHost) -> "CardsDialog":
    from sedan_assistant.ui.dialogs.cards import CardsDialog

    return host.dialog(CardsDialog)


def standard_count(host: BattleHost) -> "StandardCountDialog":
    from sedan_assistant.ui.dialogs.cards import StandardCountDialog

    return host.dialog(StandardCountDialog)


def dice_record(host: BattleHost) -> "DiceRecordDialog":
    from sedan_assistant.ui.dialogs.dice_record import DiceRecordDialog

    return host.dialog(DiceRecordDialog)


def effects(host: BattleHost) -> "EffectsDialog":
    from sedan_assistant.ui.dialogs.effects import EffectsDialog

    return host.dialog(EffectsDialog)


def kit(host: BattleHost) -> "KitDialog":
    from sedan_assistant.ui.dialogs.kit import KitDialog

    return host.dialog(KitDialog)


def odds(host: BattleHost) -> "OddsDialog":
    from sedan_assistant.ui.dialogs.odds import OddsDialog

    return host.dialog(OddsDialog)


def options(host: BattleHost) -> "OptionsDialog":
    from sedan_assistant.ui.dialogs.options import OptionsDialog

    return host.dialog(OptionsDialog)


def piles(host: BattleHost) -> "PilesDialog":
    from sedan_assistant.ui.dialogs.piles import PilesDialog

    return host.dialog(PilesDialog)


def players(host: BattleHost) -> "PlayersScreen":
    from sedan_assistant.ui.dialogs.players import PlayersScreen

    return host.dialog(PlayersScreen)


def combat(host: BattleHost) -> "CombatDialog":
    from sedan_assistant.ui.dialogs.combat import CombatDialog

    return host.dialog(CombatDialog)


def reading(host: BattleHost) -> "ReadingDialog":
    from sedan_assistant.ui.dialogs.reading import ReadingDialog

    return host.dialog(ReadingDialog)


def roster(host: BattleHost) -> "RosterDialog":
    from sedan_assistant.ui.dialogs.roster import RosterDialog

    return host.dialog(RosterDialog)


def rename(host: BattleHost) -> "RenameDialog":
    from sedan_assistant.ui.dialogs.forces import RenameDialog

    return host.dialog(RenameDialog)


def saved_forces(host: BattleHost) -> "SavedForcesDialog":
    from sedan_assistant.ui.dialogs.forces import SavedForcesDialog

    return host.dialog(SavedForcesDialog)


def tables(host: BattleHost) -> "TablesDialog":
    from sedan_assistant.ui.dialogs.tables import TablesDialog

    return host.dialog(TablesDialog)
