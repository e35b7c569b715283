"""Saved and suggested forces, and renaming a stand."""

from collections.abc import Callable

from sedan_assistant.importing.scenarios.files import starter_forces
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.reports.pages import Block, Heading, Paragraph
from sedan_assistant.rules.forces.roster import (
    AddForce,
    Force,
    RenameStand,
    SetTypes,
    force_of,
    own_name,
    typed,
    with_types,
)
from sedan_assistant.rules.pieces import SIDES, Kind, Side
from sedan_assistant.rules.pieces.stands import Line
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import Button, Choice, Field, Flow, Text, column, row
from sedan_assistant.ui.widgets.lines import Lines
from sedan_assistant.ui.widgets.reader import Reader
from sedan_assistant.ui.widgets.search_field import SearchField
from sedan_assistant.views.wording import listed


class SavedForcesDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Saved forces", (940, 600))
        self._forces: dict[tuple[bool, str], Force] = {}
        self.forces, self.reader = Lines("Forces", 200), Reader("The chosen force")
        self.sides = Choice("Sides", {"": "Both sides", "french": "French only", "german": "German only"})
        self.use = self.button("Add to this game", self._use, tone="go")
        self.delete = self.button("Delete", self._delete)
        self.give_types = self.button("Give its stands the types in their names", self._give_types)
        self.name = Field("Name to save under", "A name for this game's roster")
        self.save = self.button("Save the roster", self._save)
        self.name.entered.connect(self.save.click)
        self.forces.itemSelectionChanged.connect(self._describe)
        lists = row((column(self.title(), (self.forces, 1)), 1), (self.reader, 1), gap=12)
        self.lay_out(
            column((lists, 1), Flow(self.sides, self.delete, self.give_types), row((self.name, 1), self.save)), self.use
        )

    def prepare(self) -> None:
        self._load()
        self.forces.setCurrentRow(0)

    def _load(self) -> None:
        folder = self.controller.folder
        self._forces = {(True, f.name): f for f in folder.forces()} | {
            (False, f.name): f for f in starter_forces(folder.tables)
        }
        self.forces.set_lines((key, key[1] if key[0] else f"Ready-made: {key[1]}") for key in self._forces)
        self._describe()
        if folder.messages:
            self.notice.say(" ".join(folder.messages))
            folder.messages.clear()

    def _chosen(self) -> Force:
        return self._forces[self.forces.required("a force")]

    def _sides(self) -> tuple[Side, ...]:
        return (Side(self.sides.value),) if self.sides.value else SIDES

    def _describe(self) -> None:
        blocks: list[Block] = []
        chosen = [self._forces[key] for key in self.forces.chosen()]
        for force in chosen:
            blocks += [Heading(shorten(force.name, 80)), Paragraph(force.note)]
            for side, lines in force.lines.items():
                blocks.append(
                    Paragraph(listed((f"{n.count} × {shorten(n.name)}" for n in lines), 60), side.capitalize())
                )
        self.reader.put(blocks)
        self.give_types.setVisible(any(with_types(self.controller.tables, force) != force for force in chosen))
        self.delete.setVisible(any(own for own, _ in self.forces.chosen()))

    def refresh(self) -> None:
        if self.controller.folder.forces() != [force for (own, _), force in self._forces.items() if own]:
            self._load()
        self._describe()

    def _give_types(self) -> None:
        old = self._chosen()
        self._store(with_types(self.controller.tables, old))
        self.notice.say("Its stands now have their types.", ("Undo that", lambda: self._put_back(old)))

    def _use(self) -> None:
        force = self._chosen()
        if not (lines := {side: force.lines[side] for side in self._sides() if side in force.lines}):
            raise Refusal("That force has no stands of this side.")
        self.controller.run(AddForce(Force(force.name, lines)))
        self.close()

    def _save(self) -> None:
        force = force_of(self.controller.state, self.name.text(), self._sides())
        old = self._forces.get((True, force.name))
        self._store(force)
        self.name.clear()
        if old and old != force:
            self.notice.say("It has replaced the force of that name.", ("Put that back", lambda: self._put_back(old)))

    def _store(self, force: Force) -> None:
        self.controller.folder.save_force(force)
        self._load()
        self.forces.select((True, force.name))

    def _put_back(self, force: Force) -> None:
        self.notice.attempt(lambda: self._store(force))

    def _delete(self) -> None:
        force = self._chosen()
        self.controller.folder.delete_force(force.name)
        self._load()
        self.notice.say(f"“{shorten(force.name)}” is deleted.", ("Put it back", lambda: self._put_back(force)))


class TypeField(SearchField):
    def __init__(self, tables: Callable[[], Tables]) -> None:
        super().__init__(
            "Type", "none of the listed types", lambda: (r.name for t in tables().by_key.values() for r in t.rows)
        )
        self._tables = tables

    def chosen(self) -> tuple[str, Kind | None]:
        if not self.text().strip():
            return "", None
        if not self._tables().find(self.text()):
            raise Refusal(
                f"“{shorten(self.text())}” is in neither table. Choose a type from the list, or leave it empty."
            )
        return typed(self._tables(), Line(1, self.text()))


class RenameDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Name and type", (560, 360), undoes=False)
        self._stand = 0
        self.name, self.type = Field("New name"), TypeField(lambda: self.controller.tables)
        self.name.entered.connect(self._keep)
        body = column(
            self.title(),
            Text("Name", "heading"),
            self.name,
            Text("Type, which gives its weapons", "heading"),
            self.type,
            None,
        )
        self.lay_out(body, Button("Keep", self._keep, tone="go"))

    def open_for(self, stand: int | str) -> None:
        self._stand = int(stand)
        self.present()

    def prepare(self) -> None:
        self.refresh()
        self.name.selectAll()
        self.name.setFocus()

    def refresh(self) -> None:
        if stand := self.controller.state.find_stand(self._stand):
            self.show_change(self.type.setText, stand.type if self.controller.tables.find(stand.type) else "")
            self.show_change(self.name.setText, own_name(stand))

    def _keep(self) -> None:
        def step() -> None:
            chosen, was = self.type.chosen()[0], self.controller.state.stand(self._stand).type
            self.controller.run(RenameStand(self._stand, self.name.text()))
            if chosen or self.controller.tables.find(was):
                self.controller.run(SetTypes({self._stand: chosen or self.name.text()}))

        if self.notice.attempt(step):
            self.close()
