"""A Dyle Plan game in play."""

from pathlib import Path

from attrs import evolve

from sedan_assistant.dyle.commands import DyleCommand
from sedan_assistant.dyle.counters import doubtful
from sedan_assistant.dyle.state import DyleStarted, DyleState, GarrisonChanged, LossesChanged, PhaseBegun
from sedan_assistant.journal import Entry, Outcome
from sedan_assistant.session.base import Session
from sedan_assistant.session.update import Update
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.storage.shipped import dyle_book
from sedan_assistant.views.wording import listed


class DyleSession(Session[DyleState, DyleCommand]):
    book = dyle_book()

    @classmethod
    def new(cls, folder: DataFolder, path: Path) -> "DyleSession":
        return cls(Game.create(path, "dyle", DyleStarted(unit_in_paris_blocks=True), folder.backups), folder)

    def _play(self, command: DyleCommand, seat: str) -> Update[DyleState]:
        due = self.state.check_due
        if (outcome := command.run(self.book, self.state)) is not None:
            self._game.commit(Entry("action", (outcome,)))
        return evolve(self.current(), message=_warning(outcome, due))


def _warning(outcome: Outcome[DyleState] | None, due: int | None) -> str:
    if isinstance(outcome, PhaseBegun) and due and outcome.check_due not in (due, None):
        return f"The Paris check of turn {due} was never answered. This turn's takes its place."
    added = outcome.counters if isinstance(outcome, GarrisonChanged | LossesChanged) and not outcome.removed else ()
    if odd := doubtful(added):
        return f"Recorded, but unusually high: {listed(counter.face for counter in odd)}. Undo if that is a slip."
    return ""
