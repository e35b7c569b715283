"""Choosing a scenario. Both players may be looking, so it shows nothing that is one side's own."""

from collections.abc import Callable
from pathlib import Path

from sedan_assistant.importing.scenarios.drafts import Draft, unchecked
from sedan_assistant.importing.scenarios.files import read_scenario, starter_scenarios
from sedan_assistant.importing.scenarios.shelf import Shelf
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.reports.briefing import map_block
from sedan_assistant.reports.pages import Block, Bullets, Heading, Paragraph
from sedan_assistant.reports.scenario_text import objective_text
from sedan_assistant.rules.battle.scenario import Scenario
from sedan_assistant.ui.dialogs.base import Dialog
from sedan_assistant.ui.dialogs.scenario_form import ScenarioForm, hand_over
from sedan_assistant.ui.file_dialogs import ask_to_open, documents
from sedan_assistant.ui.host import AnyHost
from sedan_assistant.ui.widgets import Flow, column, row
from sedan_assistant.ui.widgets.lines import Lines
from sedan_assistant.ui.widgets.reader import Reader
from sedan_assistant.views.wording import counted

Found = Scenario | Draft | Refusal


def _attempted(read: Callable[[Path], Found], path: Path) -> Found:
    try:
        return read(path)
    except Refusal as refusal:
        return refusal


def _line(key: Path | int, found: Found) -> str:
    if isinstance(key, int):
        return f"Ready-made: {found.title}" if isinstance(found, Scenario) else ""
    if isinstance(found, Refusal):
        return f"Cannot be used: {key.name}"
    return f"Unfinished: {unchecked(found).title.strip() or 'no title'}" if isinstance(found, dict) else found.title


def _blocks(found: Found) -> list[Block]:
    if isinstance(found, Refusal):
        return [Paragraph(str(found))]
    shown = unchecked(found) if isinstance(found, dict) else found
    title = Heading(shorten(shown.title.strip(), 200) or "No title")
    briefing = [Paragraph(line) for line in shown.briefing.splitlines() if line.strip()]
    if isinstance(found, dict):
        return [title, Paragraph("This was typed and not saved. To go on with it, tap Change."), *briefing]
    blocks: list[Block] = [title, Paragraph(f"{counted(found.turns, 'turn')}." if found.turns else "No last turn.")]
    objectives: list[Block] = [Heading("Objectives", 3), Bullets([objective_text(o) for o in found.objectives])]
    note = [Paragraph(found.note)] if found.note else []
    return [*blocks, *briefing, *note, *map_block(found), *(objectives if found.objectives else ())]


class ScenariosDialog(Dialog[AnyHost]):
    def __init__(self, host: AnyHost) -> None:
        super().__init__(host, "Scenarios", (1040, 640), undoes=False)
        self._folder, self._shelf = host.app.folder, Shelf(host.app.folder)
        # A suggestion goes by its number.
        self._found: dict[Path | int, Found] = {}
        self._following = False
        self.scenarios, self.reader = Lines("Scenarios", 200), Reader("The chosen scenario")
        self.start = self.button("Start", self._start, "go")
        self.change = self.button("Change…", self._change)
        self.copy = self.button("Save a copy to hand over…", lambda: hand_over(self, self._scenario()))
        self.delete = self.button("Delete", self._delete)
        new = self.button("New…", lambda: self._form().open_for(Scenario("")))
        buttons = Flow(self.change, self.copy, self.delete, new, self.button("Open a file…", self._ask), spread=new)
        self.scenarios.itemSelectionChanged.connect(self._describe)
        self.lay_out(
            column((row((column(self.title(), (self.scenarios, 1)), 1), (self.reader, 2), gap=12), 1), buttons),
            self.start,
        )

    def prepare(self) -> None:
        if ScenarioForm in self.host.dialogs:
            self._form().keep()
        self._load()

    def _form(self) -> ScenarioForm:
        form = self.host.dialog(ScenarioForm)
        if not self._following:
            self._following = True
            form.shelved.connect(self._shelved)
        return form

    def _shelved(self, path: Path) -> None:
        if self.isVisible():
            self._load(path)

    def _load(self, choose: Path | None = None) -> None:
        self._found = {path: _attempted(self._shelf.read_draft, path) for path in self._shelf.unfinished()}
        self._found |= {path: _attempted(self._read, path) for path in self._shelf.saved()}
        self._found |= dict(enumerate(starter_scenarios(self._folder.tables)))
        self.scenarios.set_lines((key, _line(key, found)) for key, found in self._found.items())
        if choose in self._found or not self.scenarios.chosen():
            self.scenarios.select(choose)
        self._describe()

    def _read(self, path: Path) -> Scenario:
        return read_scenario(self._folder.tables, path)

    def _describe(self) -> None:
        key = next(iter(self.scenarios.chosen()), None)
        found = None if key is None else self._found[key]
        in_file: list[Block] = [Paragraph(key.name, "File")] if isinstance(key, Path) else []
        self.reader.put([] if found is None else _blocks(found) + (in_file if isinstance(found, Scenario) else []))
        self.start.setEnabled(isinstance(found, Scenario))
        self.copy.setEnabled(isinstance(found, Scenario))
        self.change.setEnabled(isinstance(found, Scenario | dict))
        self.delete.setEnabled(isinstance(key, Path))

    def _scenario(self) -> Scenario:
        """Returns the chosen scenario. A file is read again, since it may have been changed by hand."""
        (key,) = self.scenarios.chosen()
        found = self._found[key]
        return found if isinstance(key, int) and isinstance(found, Scenario) else self._read(key)

    def _start(self) -> None:
        scenario = self._scenario()
        self.host.leave(lambda: self.notice.attempt(lambda: self.host.app.play_scenario(scenario)))

    def _change(self) -> None:
        (key,) = self.scenarios.chosen()
        if isinstance(self._found[key], dict):
            self._form().open_draft(self._shelf.read_draft(key), key)
        else:
            self._form().open_for(self._scenario(), key.name if isinstance(key, Path) else "")

    def _ask(self) -> None:
        def take(path: Path) -> None:
            if self.notice.attempt(lambda: self._load(self._shelf.take_in(path))):
                self.notice.say("It is among your scenarios now.")

        ask_to_open(self, "Open a scenario", documents(), "Scenarios (*.toml);;All files (*)", take)

    def _delete(self) -> None:
        (path,) = self.scenarios.chosen()
        gone = self._shelf.delete(path)
        if ScenarioForm in self.host.dialogs:
            self._form().forget(path)
        self._load()
        back = ("Put it back", lambda: self.notice.attempt(lambda: self._load(self._shelf.put_back(gone))))
        self.notice.say(f"“{shorten(path.stem, 60)}” is deleted.", back)
