"""The one form that makes and changes a scenario. Whatever is typed and not saved is kept as unfinished."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from attrs import evolve
from PySide6.QtCore import QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from sedan_assistant.importing.scenarios.drafts import ScenarioDraft, carried, draft_of, finished
from sedan_assistant.importing.scenarios.files import SUFFIX, scenario_bytes
from sedan_assistant.importing.scenarios.forces import read_forces, tables_for
from sedan_assistant.importing.scenarios.from_game import army_list
from sedan_assistant.importing.scenarios.next_battle import next_battle
from sedan_assistant.importing.scenarios.shelf import Shelf, stem_for
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.scenario_text import ALL_TABLES, set_up_checks
from sedan_assistant.rules.battle.scenario import Scenario
from sedan_assistant.rules.forces.roster import Line
from sedan_assistant.rules.pieces import SIDES, Stand
from sedan_assistant.rules.tables.merge import merge_club
from sedan_assistant.rules.tables.model import Tables, UserTables
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.document_checks import Fault
from sedan_assistant.storage.user_files import write_user_file
from sedan_assistant.ui.dialogs import scenario_form_pages as pages
from sedan_assistant.ui.dialogs.army_preview import ArmyPreviewDialog
from sedan_assistant.ui.dialogs.base import Dialog
from sedan_assistant.ui.dialogs.scenario_form_rows import ArmyBox
from sedan_assistant.ui.dialogs.scenario_map_page import MapPage, holds_picture
from sedan_assistant.ui.file_dialogs import ask_to_save
from sedan_assistant.ui.host import AnyHost
from sedan_assistant.ui.widgets import Button, PageChoice, Text, column

_PAUSE_MS = 1500


def hand_over(dialog: Dialog[AnyHost], scenario: Scenario) -> None:
    own = dialog.host.app.folder.tables
    data, warning = scenario_bytes(scenario), ""
    try:
        theirs = read_forces(tables_for(Tables(own.book), scenario), scenario)
        alike = theirs.contingents == read_forces(tables_for(own, scenario), scenario).contingents
    except Refusal:
        alike = False
    if not alike:
        warning = " Its forces read differently without your own tables: carry them, on the form's Tables page."

    def write(path: Path) -> None:
        kept = write_user_file(dialog.host.app.folder, path, data)
        dialog.notice.say(f"The copy is {path}. It holds both sides' secrets.{warning}{kept}")

    name = stem_for(scenario.title) + SUFFIX
    ask_to_save(dialog, "Save a copy to hand over", name, lambda path: dialog.notice.attempt(lambda: write(path)))


class ScenarioForm(Dialog[AnyHost]):
    # A scenario was saved, or kept as unfinished, at this path.
    shelved = Signal(Path)

    def __init__(self, host: AnyHost) -> None:
        super().__init__(host, "Scenario", (1180, 660), undoes=False)
        self._folder, self._shelf = host.app.folder, Shelf(host.app.folder)
        # As it was opened or last saved, and as it lies among the unfinished.
        self._saved: ScenarioDraft | None = None
        self._kept: ScenarioDraft | None = None
        self._kept_at: Path | None = None
        self._base = self._shown = ScenarioDraft()
        self._filling = False
        self._tables = self._folder.tables
        self._tables_from: tuple[UserTables, UserTables] | None = None
        self.battle, self.decks, self.tables = pages.BattlePage(), pages.DecksPage(), pages.TablesPage()
        self.sides = {side: pages.SidePage(side, self._preview) for side in SIDES}
        self.map = MapPage(self.notice)
        self._save_new = Button("Save as a new one", lambda: self._with_scenario(partial(self._save, as_new=True)))
        self.setAcceptDrops(True)
        named: dict[str, tuple[str, pages.FormPage]] = {
            "battle": ("The battle", self.battle),
            "map": ("Map", self.map),
            **{side.value: (f"{side.label} side", page) for side, page in self.sides.items()},
            "objectives": ("Objectives", pages.ObjectivesPage()),
            "reminders": ("Reminders", pages.RemindersPage()),
            "decks": ("Decks", self.decks),
            "options": ("Options", pages.OptionsPage(self._tables.book)),
            "tables": ("Tables", self.tables),
        }
        self.pages = {key: page for key, (_, page) in named.items()}
        self.page = PageChoice("Page", {key: title for key, (title, _) in named.items()})
        self.status = Text(role="muted")
        self.lay_out(
            column(*((page, 1) for page in self.pages.values())),
            Button("Save", lambda: self._with_scenario(self._save), tone="go"),
            self._save_new,
            Button("Save a copy to hand over…", lambda: self._with_scenario(lambda done: hand_over(self, done))),
            Button("Start", lambda: self._with_scenario(self._start)),
            (self.status, 9),
            header=self.page,
        )
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.keep)
        self.page.picked.connect(self._turn_to)
        for page in self.pages.values():
            page.changed.connect(self._changed)
            page.added.connect(self.scroller.reveal)
        for box in (self.battle.title, self.battle.briefing):
            # They would take a dropped picture's address for text.
            box.setAcceptDrops(False)
        self._fill(ScenarioDraft(), None)

    def open_for(self, scenario: Scenario, file: str = "", awaited: Sequence[Stand] = ()) -> None:
        """`file` names the referee's own scenario that Save replaces."""
        self.open_draft(draft_of(scenario, file, awaited), None)

    def open_next(self, battle: BattleSession) -> None:
        found = next_battle(battle.tables, battle.journal, battle.path.stem, battle.own_tables)
        self.open_for(found.scenario, awaited=found.awaited)
        # The players may be looking, so this does not say whether any stand never arrived.
        told = "The survivors are on each side's page. Any stand that never arrived is offered there too."
        if not self.notice.message:
            self.notice.say(f"{told} {ALL_TABLES}" if found.carries_all else told)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if holds_picture(event.mimeData()):
            # After a move, the file manager would delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    dragMoveEvent = dragEnterEvent  # type: ignore[assignment]

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._take_picture(event.mimeData())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._take_picture(QApplication.clipboard().mimeData())
        else:
            super().keyPressEvent(event)

    def _take_picture(self, data: QMimeData) -> None:
        self._turn_to("map")
        self.map.take(data)

    def open_draft(self, draft: ScenarioDraft, kept_at: Path | None) -> None:
        same = kept_at is not None and kept_at == self._kept_at
        if not self.keep():
            problem = self.notice.message
            self.present()
            self.notice.say(problem, ("Open the other all the same", lambda: self._replace(draft, kept_at)))
        elif same:
            self._turn_to("battle")
            self.present()
        else:
            self._replace(draft, kept_at)

    def _replace(self, draft: ScenarioDraft, kept_at: Path | None) -> None:
        self._fill(draft, kept_at)
        self.present()
        self.battle.title.setFocus()

    def _fill(self, draft: ScenarioDraft, kept_at: Path | None) -> None:
        # Its lines would go to a list that is no longer there.
        if preview := self.host.dialogs.get(ArmyPreviewDialog):
            preview.close()
        self._base, self._kept_at = draft, kept_at
        self._put(draft)
        self._saved, self._kept = (None, self.typed()) if kept_at else (self.typed(), None)
        self._turn_to("battle")
        self.refresh()

    def typed(self) -> ScenarioDraft:
        draft = self._base
        for page in self.pages.values():
            draft = page.typed(draft)
        return draft

    def _turn_to(self, key: str) -> None:
        self.page.choose(key)
        for own, page in self.pages.items():
            page.setVisible(own == key)
        self.scroller.verticalScrollBar().setValue(0)

    def _changed(self) -> None:
        if self._filling:
            return
        before = self._shown
        self.refresh()
        self._pause.start()
        # An offer to put a row back must not outlive the next change, which it would undo too.
        self.notice.clear()
        if self._shown.rows < before.rows:
            self.notice.say("It is removed.", ("Put it back", lambda: self._put_back(before)))

    def _put_back(self, draft: ScenarioDraft) -> None:
        self._put(draft)
        self._changed()

    def _put(self, draft: ScenarioDraft) -> None:
        self._filling = True
        self._follow_tables(draft)
        for page in self.pages.values():
            page.put(draft)
        self._filling = False

    def _follow_tables(self, draft: ScenarioDraft) -> None:
        own = self._folder.tables
        try:
            held = carried(own, draft)
            if self._tables_from != (own.user, held):
                self._tables, self._tables_from = merge_club(own, held).tables, (own.user, held)
            # Only the cards that another referee will have too.
            self.decks.offer(Tables(own.book, UserTables(cards=held.cards)))
            self.tables.show_carried(held)
        except Refusal as refusal:
            self.tables.summary.put(str(refusal))

    def refresh(self) -> None:
        draft = self._shown = self.typed()
        self._follow_tables(draft)
        for page in self.sides.values():
            page.checks.offer(" ".join(set_up_checks(self._tables.book, page.show_reading(self._tables))))
        self._save_new.setVisible(bool(draft.file))
        if draft != self._saved:
            self.status.put("Not saved yet. Close keeps it among the unfinished.")
        else:
            self.status.put("Saved among your scenarios." if draft.file else "")

    def keep(self) -> bool:
        """False if what is typed could not be written down."""
        self._pause.stop()
        draft = self.typed()
        try:
            if draft == self._saved:
                self._drop_draft()
            elif draft != self._kept:
                self._kept_at, self._kept = self._shelf.keep_draft(draft, self._kept_at), draft
                self.shelved.emit(self._kept_at)
        except Refusal as refusal:
            self.notice.say(f"What you have typed is only in this form. {refusal}")
            return False
        return True

    def _drop_draft(self) -> None:
        if path := self._kept_at:
            self._shelf.drop_draft(path)
            self._kept_at = self._kept = None
            self.shelved.emit(path)

    def forget(self, path: Path) -> None:
        """That file is deleted, and its name may go to another."""
        if path == self._kept_at:
            self._kept_at = None
        elif path.name == self._base.file:
            self._base = evolve(self._base, file="")
            self._saved = self._saved and evolve(self._saved, file="")

    def hideEvent(self, event: QHideEvent) -> None:
        if not self.keep():
            self.host.notice.say(self.notice.message, ("Back to the form", self.present))
        super().hideEvent(event)

    def _with_scenario(self, then: Callable[[Scenario], object]) -> None:
        def step() -> None:
            try:
                scenario = finished(self._folder.tables, self.typed())
            except Fault as fault:
                raise self._pointed_out(fault) from None
            then(scenario)

        self.notice.attempt(step)

    def _pointed_out(self, fault: Fault) -> Refusal:
        """Turns to the field, and names it as the form does."""
        for key, page in self.pages.items():
            for place, control in page.controls().items():
                if fault.place[: len(place)] == place:
                    self._show_control(key, control)
                    return Refusal(f"{self.page.items[key]}, {control.accessibleName()}. {fault.why}")
        return fault

    def _show_control(self, key: str, control: QWidget) -> None:
        self._turn_to(key)
        control.setFocus()
        QTimer.singleShot(0, control, lambda: self.scroller.reveal(control))

    def _save(self, scenario: Scenario, as_new: bool = False) -> None:
        """Under another title it is another scenario, so the first one stays."""
        old = self._base.file
        as_new = bool(old) and (as_new or self._shelf.title_of(old) not in (scenario.title, None))
        path = self._shelf.save(scenario, "" if as_new else old)
        if as_new:
            self.notice.say(f"It is saved as a new scenario, and “{Path(old).stem}” stays as it was.")
        self._base = evolve(self._base, file=path.name)
        self._saved = self.typed()
        self._drop_draft()
        self.refresh()
        self.shelved.emit(path)
        late = [a.turn for side in SIDES for a in scenario.orders(side).arrivals] + [r.turn for r in scenario.reminders]
        if scenario.turns and max(late, default=0) > scenario.turns:
            self.notice.say(f"It is saved. Something is due on turn {max(late)}, after the last turn.")

    def _start(self, scenario: Scenario) -> None:
        if self.typed() != self._saved:
            self._save(scenario)
        self.host.leave(lambda: self.notice.attempt(lambda: self.host.app.play_scenario(scenario)))

    def _preview(self, army: ArmyBox) -> None:
        def take(lines: tuple[Line, ...]) -> None:
            # As an edit, so that Ctrl+Z in the box brings the old words back.
            army.box.selectAll()
            army.box.insertPlainText(army_list(self._tables, lines))

        preview = self.host.dialog(ArmyPreviewDialog)
        army.destroyed.connect(preview.close)
        self.notice.attempt(lambda: preview.open_for(army.entries(self._tables), take, self._tables, "Use"))
