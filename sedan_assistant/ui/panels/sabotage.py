"""Sabotage's question: which French AFVs are on the table, and in what order."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QWidget

from sedan_assistant.refusal import shorten
from sedan_assistant.reports.wording import percent
from sedan_assistant.rules import odds, sabotage
from sedan_assistant.rules.forces import AddFrenchAfv, RemoveStands, SetStatus
from sedan_assistant.rules.sides import Side
from sedan_assistant.rules.stands import Stand, Status
from sedan_assistant.rules.tasks import ResolveTask
from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.widgets.buttons import Button, Buttons
from sedan_assistant.ui.widgets.layout import column, row
from sedan_assistant.ui.widgets.lines import Lines
from sedan_assistant.ui.widgets.text import Text


class SabotageQuestion(QWidget):
    def __init__(self, controller: BattleController) -> None:
        super().__init__()
        self._controller = controller
        self._order: list[int] = []
        self.ask, self.types, self.line = Text(), Buttons(), Lines("French AFVs, in rolling order", 144)
        self.types.picked.connect(self._add)
        self.line.itemChanged.connect(self._ticked)
        self.up = Button("▲", lambda: self._move(-1), name="Roll earlier")
        self.down = Button("▼", lambda: self._move(1), name="Roll later")
        self.remove = Button("✕", self._remove, name="Strike from the list")
        side = column(self.up, self.down, self.remove, None, gap=4)
        self.setLayout(column(self.ask, self.types, (row((self.line, 1), side, gap=6), 1), gap=6))

    def _stands(self) -> list[Stand]:
        standing = [
            s for s in sabotage.french_afvs(self._controller.state) if s.status in (Status.ON_TABLE, Status.OFF_TABLE)
        ]
        return sorted(standing, key=lambda s: self._order.index(s.id) if s.id in self._order else len(self._order))

    def command(self, task: int) -> ResolveTask:
        return ResolveTask(task, tuple(stand.id for stand in self._stands()))

    def button_text(self) -> str:
        at_risk = len(sabotage.eligible(self._controller.state))
        return ("None on the table: no effect", "One AFV: immobilise it", f"Roll for {at_risk} AFVs")[min(at_risk, 2)]

    def _add(self, afv_type: str) -> None:
        self._controller.send(AddFrenchAfv(afv_type))
        self.line.scrollToBottom()

    def _ticked(self, item: QListWidgetItem) -> None:
        stand = self._stands()[self.line.row(item)]
        self._controller.send(
            SetStatus((stand.id,), Status.ON_TABLE if item.checkState() == Qt.CheckState.Checked else Status.OFF_TABLE)
        )

    def _move(self, by: int) -> None:
        self._order = [stand.id for stand in self._stands()]
        for chosen in self.line.chosen():
            place = self._order.index(chosen)
            self._order.insert(max(0, place + by), self._order.pop(place))
        self.refresh()

    def _remove(self) -> None:
        self._controller.send(RemoveStands(tuple(self.line.chosen())))

    def refresh(self) -> None:
        controller, stands = self._controller, self._stands()
        from_roster, shuffled = (
            sabotage.uses_roster(controller.state),
            controller.state.options["sabotage_order"] == "random",
        )
        how = "Tick those that are." if from_roster else "Click a type to add one; the list is remembered."
        self.ask.put(f"Which French AFVs are on the table? {how}")
        rows = [] if from_roster else [r for r in controller.tables.by_key["afv"].rows if r.side != Side.GERMAN]
        self.types.set_items({row.name: row.name for row in rows[:40]}, 24)
        self.types.setVisible(not from_roster)
        self.remove.setVisible(not from_roster)
        self.up.setEnabled(not shuffled)
        self.down.setEnabled(not shuffled)
        at_risk = [stand for stand in stands if stand.status == Status.ON_TABLE]
        chances = odds.sabotage_of(controller.tables, controller.state, at_risk) if controller.settings.odds else []
        said = {
            s.id: f"{percent(chance)} {'▮' * round(chance * 10)}" for s, chance in zip(at_risk, chances, strict=False)
        }
        self.line.set_lines(
            (s.id, f"{shorten(s.name, 26)}    {said.get(s.id, '') if s in at_risk else 'off table'}") for s in stands
        )
        blocked = self.line.blockSignals(True)
        for index, stand in enumerate(stands):
            self.line.item(index).setCheckState(Qt.CheckState.Checked if stand in at_risk else Qt.CheckState.Unchecked)
        self.line.blockSignals(blocked)
