"""Saving the print kit."""

from pathlib import Path

from sedan_assistant.printing.kit import kit_pdf
from sedan_assistant.printing.pdf import local_paper
from sedan_assistant.storage.user_files import write_user_file
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.file_dialogs import ask_to_save
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import Button, Choice, Text, Toggle, column
from sedan_assistant.views.secrecy import Viewer


class KitDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Print kit", (680, 420))
        self.paper = Choice("Paper", {"a4": "A4", "letter": "Letter"}, local_paper())
        self.decks = Choice("Decks", {"new": "The decks of a new game", "now": "This game's decks"}, "new")
        self.backs = Toggle("Card backs: print on both sides, and flip on the long edge")
        self.battle = Toggle("This battle's briefings and tag labels")
        self.save = Button(
            "Save the PDF…", lambda: ask_to_save(self, "Print kit", "print kit.pdf", self._write), tone="go"
        )
        about = Text(
            "Cards at poker size, markers, measuring sticks and a one-page reference. Print it at actual size."
        )
        self.lay_out(column(about, self.paper, self.decks, self.battle, self.backs, None), self.save)

    def prepare(self) -> None:
        state = self.controller.state
        self.battle.setEnabled(bool(state.scenario or state.stands))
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
            battle = self.controller.seen_by(Viewer.REFEREE).state if self.battle.isChecked() else None
            data = kit_pdf(self.controller.tables, self.paper.value, self.backs.isChecked(), decks, battle)
            kept = write_user_file(self.controller.folder, path, data)
            self.close()
            self.host.notice.say(f"The print kit is saved as {path}.{kept}")

        self.notice.attempt(write)
