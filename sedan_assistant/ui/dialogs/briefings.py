"""The briefings, the hidden stands, and what is still to come. It opens on the page that both players may see."""

from collections.abc import Callable

from sedan_assistant.importing.scenarios.forces import read_forces
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.briefing import map_block
from sedan_assistant.reports.pages import Block, Bullets, Heading, Paragraph
from sedan_assistant.reports.scenario_text import due_text, objective_text, reminder_text, stands_text
from sedan_assistant.rules.battle.play import Command
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.forces.roster import Reveal
from sedan_assistant.rules.pieces import SIDES, Side, Stand, unit_of
from sedan_assistant.rules.scenario.arrivals import BringOn, Delay, awaited
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import Flow, PageChoice, column, holding, row
from sedan_assistant.ui.widgets.lines import Lines
from sedan_assistant.ui.widgets.reader import Reader
from sedan_assistant.views.offers import Step, Tap
from sedan_assistant.views.pages.hidden import hidden_text
from sedan_assistant.views.secrecy import Viewer


def _paragraphs(text: str) -> list[Block]:
    return [Paragraph(part) for part in text.split("\n\n") if part.strip()]


class BriefingsDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Briefings", (900, 620))
        pages: dict[str, str] = {
            Viewer.BOARD: "For both",
            **{s: f"{s.label} eyes only" for s in SIDES},
            Viewer.REFEREE: "Referee's eyes only",
        }
        self.page, self.reader = PageChoice("Briefing", pages, Viewer.BOARD), Reader("The briefing")
        self.arrivals = Lines("Arrivals still to come", 130)
        delay = self.button("Delay it a turn", lambda: self._change(Delay))
        bring_on = self.button("Bring it on now", lambda: self._change(BringOn))
        self._coming = holding(column(self.arrivals, Flow(delay, bring_on)))
        self.hidden = Lines("Hidden stands", 110)
        reveal = self.button("Reveal it", lambda: self._with_hidden(lambda stand: Reveal((stand.id,))))
        aim = self.button("Use it in a shot", lambda: self._with_hidden(lambda stand: Tap(unit_of(stand))))
        self._hiding = holding(column(self.hidden, Flow(reveal, aim)))
        self.lay_out(column(self.page, (self.reader, 1), row(self._hiding, self._coming)))
        self.page.picked.connect(self.refresh)

    def prepare(self) -> None:
        self.page.choose(Viewer.BOARD)

    def _change(self, command: Callable[[tuple[int, ...]], Command]) -> None:
        self.controller.run(command(self.arrivals.required("an arrival")))

    def _with_hidden(self, step: Callable[[Stand], Step]) -> None:
        """The page of secrets closes, so that the players can look again."""
        stand = self.hidden.required("a hidden stand")
        self.close()
        self.host.take(step(stand))

    def refresh(self) -> None:
        page = Viewer(self.page.value)
        state = self.controller.seen_by(page).state
        lines = [
            (tuple(stand.id for stand in stands), f"{side.label}, {due_text(due)}: {stands_text(stands)}")
            for (side, due), stands in awaited(state).items()
            if page != Viewer(side.enemy)
        ]
        self.arrivals.set_lines(lines)
        self._coming.setVisible(bool(lines))
        hidden = [
            (stand, f"{stand.side.label}, hidden: {hidden_text(stand)}") for stand in state.stands if stand.is_hidden
        ]
        self.hidden.set_lines(hidden)
        self._hiding.setVisible(bool(hidden))
        self.reader.put(self._blocks(page, state))

    def _blocks(self, page: Viewer, state: State) -> list[Block]:
        controller, scenario = self.controller, state.scenario
        if scenario is None:
            return [Paragraph("This battle was not started from a scenario, so it has no briefings.")]
        if page == Viewer.BOARD:
            objectives = Bullets(list(map(objective_text, state.outline.objectives)))
            return [
                Heading(state.outline.title or scenario.title),
                *_paragraphs(scenario.briefing),
                objectives,
                *map_block(scenario),
            ]
        if page != Viewer.REFEREE:
            side = Side(page)
            return [Heading(f"{side.label} briefing"), *_paragraphs(scenario.orders(side).briefing or "There is none.")]
        try:
            remarks = read_forces(controller.tables, scenario).remarks
        except Refusal as refusal:
            remarks = [str(refusal)]
        reminders = Bullets(list(map(reminder_text, state.secret_reminders)) or ["None."])
        to_check: list[Block] = [Heading("Lines of the lists to check", 3), Bullets(remarks)]
        return [Heading("Secret reminders still to come", 3), reminders, *(to_check if remarks else [])]
