"""The optional rosters: picked by mouse, typed, pasted or opened."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QListWidget, QMenu

from sedan_assistant.importing.armies.files import list_text
from sedan_assistant.importing.armies.lists import lines_of, read_army
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.play import Command
from sedan_assistant.rules.forces.roster import (
    AddForce,
    AddStands,
    Force,
    RemoveStands,
    SetKind,
    SetStatus,
    SetTypes,
    own_name,
    types_to_give,
)
from sedan_assistant.rules.forces.terrain import foot_check
from sedan_assistant.rules.pieces import SIDES, STAND_KINDS, Kind, Side, Stand, Status
from sedan_assistant.rules.pieces.stands import Line
from sedan_assistant.ui.dialogs.army_picker import ArmyPicker
from sedan_assistant.ui.dialogs.army_preview import ArmyPreviewDialog
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.dialogs.forces import RenameDialog, SavedForcesDialog
from sedan_assistant.ui.file_dialogs import ask_to_open
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import Button, Choice, Flow, Text, column, holding, restyle, row
from sedan_assistant.ui.widgets.icons import Icon
from sedan_assistant.ui.widgets.lines import Lines
from sedan_assistant.ui.widgets.list_box import ListBox
from sedan_assistant.views.offers import Open, Window
from sedan_assistant.views.situation import foot_text, works_warnings
from sedan_assistant.views.wording import counted, listed

_EXAMPLES = {Side.GERMAN: "3 x PzKpfw II", Side.FRENCH: "3 x R-35"}


def _stand_line(stand: Stand) -> str:
    """Returns a stand's line in the roster. It omits what the name says already, and the status "on the table"."""
    name = own_name(stand)
    parts = (
        f"No. {stand.tag}  {shorten(name, 30)}",
        "" if stand.status == Status.ON_TABLE else stand.status.upper(),
        shorten(stand.type, 24) if stand.type != name else "",
        stand.kind.label if stand.kind.label not in (name, stand.type) else "",
    )
    return "  ·  ".join(filter(None, parts))


class RosterDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Forces", (1260, 610))
        self.side = Choice("Army", {side: side.label for side in SIDES}, "french", wraps=False)
        self.side.picked.connect(self._side_picked)
        self.picker = ArmyPicker(self.do)
        self.entry = ListBox("Stands to add", "")
        self.entry.entered.connect(self._add)
        self.stands = Lines("Stands")
        self.stands.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.check = Text(role="bold")
        self.give_types = Button(
            "Give types", lambda: self.do(SetTypes(types_to_give(self.controller.tables, self.controller.state)))
        )
        self._menu = QMenu(self)
        self._menu.setAccessibleName("Change the chosen stands")
        self._menu.addAction("Name and type…", self._rename)
        for status in Status:
            self._menu.addAction(status.capitalize(), partial(self._change, partial(SetStatus, status=status)))
        kinds = self._menu.addMenu("Count as")
        for kind in Kind:
            kinds.addAction(kind.label, partial(self._change, partial(SetKind, kind=kind)))
        self._menu.addAction("Remove from the roster", lambda: self._change(RemoveStands))
        self.more = Button("Rename or change a stand…", self._show_menu)
        self.other = Button("", self._other_side)
        self.other.sign = Icon.NEXT
        self.close_button.put("Done")
        self.close_button.setAccessibleName("Done. Close this window")
        sources = (
            Button("Open a list…", self._open_file, role="flat"),
            Button("Saved forces…", lambda: host.dialog(SavedForcesDialog).present(), role="flat"),
            Button("A scenario…", lambda: host.take(Open(Window.SCENARIOS)), role="flat"),
        )
        add = Button("Add", lambda: self._add(self.entry.toPlainText()), name="Add the stands")
        how = Text("Tap a picture to add a stand.", "muted", wrap=False)
        roster = column(row((self.entry, 1), add), self.more, (self.stands, 1))
        armies = row((self.picker, 76), (holding(roster), 24))
        top = Flow(self.side, how, *sources, spread=sources[0])
        self.lay_out(column(top, self.give_types, (armies, 1), gap=6), (self.check, 100), self.other)
        # A message takes its room from the list, so that no picture moves from under the pointer.
        roster.insertWidget(1, self.notice)
        self.notice.said.connect(lambda: self.scroller.reveal(self.notice))

    def open_for(self, side: str = "", stand: str = "") -> None:
        self.side.choose(side or self.side.value)
        self.present()
        if stand:
            self.stands.select(int(stand))

    def prepare(self) -> None:
        self.entry.setFocus()

    def unsent(self) -> str:
        return self.entry.toPlainText()

    @property
    def _example(self) -> str:
        return _EXAMPLES[Side(self.side.value)]

    def _other_side(self) -> None:
        self.side.choose(Side(self.side.value).enemy)
        self._side_picked()

    def _side_picked(self) -> None:
        self.notice.clear()
        self.stands.clearSelection()
        self.refresh()

    def _open_file(self) -> None:
        def read(path: Path) -> None:
            self.notice.attempt(lambda: self._read(list_text(path), always_check=True))

        ask_to_open(
            self, "Open an army list", Path.home(), "Lists (*.txt *.csv *.tsv *.xlsx *.ods *.html);;All files (*)", read
        )

    def _add(self, text: str) -> None:
        if text.strip():
            self.notice.attempt(lambda: self._read(text))
        else:
            self.notice.say(f"Tap a picture to add a stand, or first type in the box, like {self._example}.")
            self.entry.setFocus()

    def _read(self, text: str, always_check: bool = False) -> None:
        if not (entries := read_army(self.controller.tables, text, Side(self.side.value))):
            raise Refusal(f"That lists no stands. Type them like {self._example}.")
        if len(entries) == 1 and not (entries[0].remark or always_check):
            self._take(lines_of(entries))
        else:
            self.host.dialog(ArmyPreviewDialog).open_for(
                entries, self._take, self.controller.tables, take_both=self._take_both
            )

    def _take_both(self, lines: dict[Side, tuple[Line, ...]]) -> None:
        self.controller.run(AddForce(Force("Both armies", lines)))
        self.entry.clear()

    def _take(self, lines: tuple[Line, ...]) -> None:
        self.controller.run(AddStands(Side(self.side.value), lines))
        self.entry.clear()

    def _show_menu(self) -> None:
        self._menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))

    def _chosen(self) -> tuple[int, ...]:
        if not (ids := tuple(self.stands.chosen())):
            self.notice.say("Choose a stand in the list first.")
        return ids

    def _change(self, command: Callable[[tuple[int, ...]], Command]) -> None:
        if ids := self._chosen():
            self.do(command(ids))

    def _rename(self) -> None:
        if ids := self._chosen():
            self.host.dialog(RenameDialog).open_for(ids[0])

    def refresh(self) -> None:
        state, side = self.controller.state, Side(self.side.value)
        roster = state.roster(side)
        sizes = {each: sum(stand.kind in STAND_KINDS for stand in state.roster(each)) for each in SIDES}
        self.side.set_items({each: f"{each.label}: {counted(size, 'stand')}" for each, size in sizes.items()})
        self.picker.put(self.controller.tables, side, roster)
        self.entry.setPlaceholderText(f"Or type {self._example}, or paste a whole list")
        before = self.stands.count()
        self.stands.set_lines((s.id, _stand_line(s)) for s in roster)
        self.more.setVisible(bool(roster))
        if len(roster) > before:
            self.stands.scrollToBottom()
        untyped = types_to_give(self.controller.tables, state)
        self.give_types.put(
            f"Give {counted(len(untyped), 'stand')} the type in their name: {listed(sorted({*untyped.values()}), 3)}",
            80,
        )
        self.give_types.setVisible(bool(untyped))
        check = foot_check(state) if side == Side.FRENCH else None
        warnings = [f"{warning}." for warning in works_warnings(self.controller.tables.book, state)]
        free = "The Germans choose freely." if side == Side.GERMAN else "At least half must be Foot."
        self.check.put(" ".join([foot_text(check) if check else free, *warnings]))
        restyle(self.check, "tone", "event" if warnings or (check and not check.passes) else "")
        # The next step is highlighted: the other army while it has no stands, and then the battle.
        self.other.put(f"Pick the {side.enemy.label} army")
        waits = not state.roster(side.enemy)
        restyle(self.other, "tone", side.enemy if waits else "")
        restyle(self.close_button, "tone", "" if waits else "go")
