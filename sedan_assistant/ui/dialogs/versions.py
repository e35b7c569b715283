"""Restoring an earlier version of the tables, the saved forces or the settings."""

from typing import Any

from attrs import evolve

from sedan_assistant.rules.forces.roster import Force
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.storage.documents import Settings
from sedan_assistant.storage.shared_file import SharedFile
from sedan_assistant.ui import theme
from sedan_assistant.ui.dialogs.base import Dialog
from sedan_assistant.ui.host import AnyHost
from sedan_assistant.ui.widgets import PageChoice, Text, column
from sedan_assistant.ui.widgets.lines import Lines
from sedan_assistant.views.commands import Look
from sedan_assistant.views.table_changes import club_contents
from sedan_assistant.views.wording import counted, listed

Version = UserTables | list[Force] | Settings


def _contents(version: Version) -> str:
    if isinstance(version, UserTables):
        cells = sum(len(row) for sheet in version.sheets.values() for row in sheet.rows.values())
        return club_contents(version) + (f" Its tables have {counted(cells, 'value')}." if cells else "")
    if isinstance(version, Settings):
        switches = {"odds": version.odds, "inches": version.inches, "animation": version.animation}
        on = listed(name for name, is_on in (switches | {"keep awake": version.stay_awake}).items() if is_on)
        return f"Theme: {theme.NAMES[version.theme]}. Text size: {version.zoom}%. Switched on: {on or 'nothing'}."
    return f"Forces: {listed((force.name for force in version), 8) or 'none'}."


class VersionsDialog(Dialog[AnyHost]):
    def __init__(self, host: AnyHost) -> None:
        super().__init__(host, "Restore an earlier version", (760, 520), undoes=False)
        folder = host.app.folder
        self._files: dict[str, SharedFile[Any]]
        self._files = {"tables": folder.tables_file, "forces": folder.forces_file, "settings": folder.settings_file}
        self._versions: list[tuple[str, Version]] = []
        self.page = PageChoice("What to restore", {kind: kind.capitalize() for kind in self._files}, "tables")
        self.lines, self.holds, self.now = Lines("Earlier versions", 120), Text(), Text(role="muted")
        self.restore = self.button("Restore this version", self._restore, tone="go")
        self.lay_out(column(self.title(), self.page, (self.lines, 100), self.holds, self.now, None), self.restore)
        self.page.picked.connect(self.prepare)
        self.lines.itemSelectionChanged.connect(self.refresh)

    def prepare(self) -> None:
        self._versions = list(self._files[self.page.value].versions())
        self.lines.set_lines(enumerate(name for name, _ in self._versions))
        self.lines.select(0)
        self.refresh()

    def refresh(self) -> None:
        chosen = [self._versions[place][1] for place in self.lines.chosen()]
        now = self._files[self.page.value].read()
        heading = "In this version, which is the one in use" if chosen == [now] else "In this version"
        self.holds.put(f"{heading}\n{_contents(chosen[0])}" if chosen else "No earlier version is kept yet.")
        self.now.put(f"In use now\n{_contents(now)}")
        self.lines.setVisible(bool(self._versions))
        self.restore.setVisible(bool(chosen) and chosen[0] != now)

    def _restore(self) -> None:
        version, app = self._versions[self.lines.chosen()[0]][1], self.host.app
        if isinstance(version, Settings):
            app.set(evolve(version, recent=app.folder.settings.recent), "a restore")
        else:
            self._files[self.page.value].change(lambda _: version, hold=False, step="a restore")
        self.controller.send(Look())
        self.prepare()
        self.notice.say("It is restored. To undo that, restore the newest version marked “before a restore”.")
