"""A dialog with the full text of something that the board cuts short."""

from collections.abc import Iterable, Sequence
from functools import partial

from sedan_assistant.reports.pages import Block, Grid, Heading, Paragraph
from sedan_assistant.rules.combat.weapons import row_of
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import Action, Button, Flow, column
from sedan_assistant.ui.widgets.reader import Reader
from sedan_assistant.views.offers import Open, Window


class ReadingDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "In full", (640, 460), plays=True)
        self._offers: Sequence[Action] = ()
        self.reader, self.buttons = (
            Reader("The whole text"),
            [Button("Change…", partial(self._act, n)) for n in range(4)],
        )
        self.lay_out(column((self.reader, 1), Flow(*self.buttons)))

    def open_text(self, title: str, heading: str, paragraphs: Iterable[str], offers: Sequence[Action] = ()) -> None:
        self._open(title, [Heading(heading), *(Paragraph(text) for text in paragraphs if text)], offers)

    def open_row(self, type_name: str) -> None:
        if found := row_of(self.host.controller.tables, type_name):
            table, row = found
            cells = [(name, str(row.cells[name]), row.cells[name].origin) for name in table.columns if row.text(name)]
            edit = ("Change it…", lambda: self.host.take(Open(Window.RULES, (table.key, row.name))))
            self._open(
                f"{row.name} in the {table.title}",
                [Heading(row.name), Grid(("Column", "Value", "Origin"), cells)],
                [edit],
            )

    def _open(self, title: str, blocks: list[Block], offers: Sequence[Action]) -> None:
        self._offers = offers
        self.setWindowTitle(title)
        self.reader.put(blocks)
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(offers))
            button.put(offers[place][0] if place < len(offers) else "Change…")
        self.present()

    def _act(self, place: int) -> None:
        self.close()
        self._offers[place][1]()
