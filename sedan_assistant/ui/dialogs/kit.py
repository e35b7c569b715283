"""Saving the print kit."""

from pathlib import Path

from sedan_assistant.printing.kit import kit_pdf
from sedan_assistant.printing.pdf import local_paper
from sedan_assistant.storage.user_files import write_user_file
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.file_dialogs import ask_to_save
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import Button, Choice, Text, Toggle, column, holding
from sedan_assistant.views.secrecy import Viewer

_PARTS = {
    "": "The whole kit",
    "briefings": "Briefings",
    "chart": "Players' chart",
    "labels": "Tag labels",
    "cards": "Cards",
    "reference": "Markers, sticks and reference",
}


class KitDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Print kit", (880, 580))
        self.paper = Choice("Paper", {"a4": "A4", "letter": "Letter"}, local_paper())
        self.decks = Choice("Decks", {"new": "The decks of a new game", "now": "This game's decks"}, "new")
        self.backs = Toggle("Card backs: print on both sides, and flip on the long edge")
        self.battle = Toggle("This battle's briefings and tag labels")
        self.save = Button(
            "Save the PDF…", lambda: ask_to_save(self, "Print kit", "print kit.pdf", self._write), tone="go"
        )
        self.part = Choice("What to print", _PARTS, "")
        self.part.picked.connect(self.refresh)
        about = Text("Print it at actual size. A briefing is for one player's eyes.", "muted")
        self._cards = holding(column(Text("Cards", "heading"), self.decks, self.backs))
        what, paper = Text("What to print", "heading"), Text("Paper", "heading")
        self.lay_out(
            column(self.title(), about, what, self.part, self.battle, paper, self.paper, self._cards, None), self.save
        )

    def open_for(self, part: str = "") -> None:
        self.part.choose(part)
        self.present()

    def refresh(self) -> None:
        self._cards.setVisible(self.part.value in ("", "cards"))
        self.battle.setVisible(
            not self.part.value and bool(self.controller.state.scenario or self.controller.state.stands)
        )

    def prepare(self) -> None:
        state = self.controller.state
        self.battle.setChecked(state.scenario is not None)
        if state.scenario:
            self.decks.choose("now")

    def _write(self, path: Path) -> None:
        decks = (
            {name: deck.contents() for name, deck in self.controller.state.decks.items()}
            if self.decks.value == "now"
            else None
        )

        def write() -> None:
            battle = (
                self.controller.seen_by(Viewer.REFEREE).state if self.battle.isChecked() or self.part.value else None
            )
            data = kit_pdf(
                self.controller.tables, self.paper.value, self.backs.isChecked(), decks, battle, self.part.value
            )
            kept = write_user_file(self.controller.folder, path, data)
            self.close()
            self.host.notice.say(f"The print kit is saved as {path}.{kept}")

        self.notice.attempt(write)
