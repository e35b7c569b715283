"""Any battle's title, players, last turn and objectives."""

from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.scenario_text import objective_text
from sedan_assistant.rules.battle.scenario import MAX_POINTS, Objective, Outline
from sedan_assistant.rules.pieces import SIDES, Side
from sedan_assistant.rules.scenario.outline import Hold, SetOutline
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import Buttons, Field, Stepper, Text, column, row
from sedan_assistant.ui.widgets.lines import Lines


class OutlineDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Title, players and objectives", (820, 600), undoes=False)
        self.title, self.last = Field("Title", "such as The bridge at Chaumont"), Field("Last turn", "none", letters="")
        self.players = {side: Field(f"{side.label} player") for side in SIDES}
        self.objectives = Lines("Objectives", 120)
        self.holders = Buttons({**{side: f"{side.label} holds it" for side in SIDES}, "": "Neither holds it"})
        self.name, self.points = Field("New objective", "A new objective"), Stepper("Points", 1, 0, MAX_POINTS)
        add = self.button("Add", self._add, name="Add the objective")
        remove = self.button("Remove it", self._remove)
        players = (item for side, field in self.players.items() for item in (Text(side.label, wrap=False), (field, 1)))
        body = column(
            row(Text("Title", wrap=False), (self.title, 1), Text("Last turn", wrap=False), self.last),
            row(*players),
            Text("Objectives", "heading"),
            (self.objectives, 1),
            row((self.holders, 1), remove),
            row((self.name, 1), Text("Points", wrap=False), self.points, add),
        )
        self.lay_out(body)
        self.name.entered.connect(add.click)
        self.holders.picked.connect(lambda side: self.notice.attempt(lambda: self._hold(side)))
        for field in (self.title, self.last, *self.players.values()):
            field.entered.connect(self._keep)

    def prepare(self) -> None:
        self.title.setFocus()

    def refresh(self) -> None:
        outline = self.controller.state.outline
        self.show_change(self.title.setText, outline.title)
        self.show_change(self.last.setText, str(outline.last_turn or ""))
        for side, field in self.players.items():
            self.show_change(field.setText, outline.players.get(side, ""))
        self.objectives.set_lines(enumerate(map(objective_text, outline.objectives)))

    def _typed(self) -> Outline:
        last = self.last.text().strip()
        if last and not (last.isdecimal() and len(last) < 9 and int(last)):
            raise Refusal("The last turn is a number, or empty for none.")
        players = {side: field.text() for side, field in self.players.items()}
        objectives = self.controller.state.outline.objectives
        return Outline(self.title.text(), players, int(last) if last else None, objectives)

    def _keep(self) -> bool:
        return self.notice.attempt(lambda: self.controller.run(SetOutline(self._typed())))

    def _hold(self, side: str) -> None:
        place = self.objectives.required("an objective")
        self.controller.run(
            Hold(place, self.controller.state.outline.objectives[place].name, Side(side) if side else None)
        )

    def _add(self) -> None:
        outline, new = self._typed(), Objective(self.name.text(), self.points.value())
        self.controller.run(SetOutline(evolve(outline, objectives=(*outline.objectives, new))))
        self.name.clear()

    def _remove(self) -> None:
        outline, place = self._typed(), self.objectives.required("an objective")
        kept = outline.objectives[:place] + outline.objectives[place + 1 :]
        self.controller.run(SetOutline(evolve(outline, objectives=kept)))

    def reject(self) -> None:
        """Closing keeps what was typed. A fault in it is shown once, and a second try closes all the same."""
        if not (self.isVisible() and self.host.isVisible()) or self.notice.message or self._keep():
            super().reject()
