"""A Dyle Plan game in play."""

from pathlib import Path

from attrs import evolve

from sedan_assistant.dyle.commands import DyleCommand, NextTurn
from sedan_assistant.dyle.counters import doubtful, still_owed
from sedan_assistant.dyle.state import PRE_GAME, DyleStarted, DyleState, GarrisonChanged, LossesChanged, PhaseBegun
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
        before = self.state
        if (outcome := command.run(self.book, self.state)) is not None:
            self._game.commit(Entry("action", (outcome,)))
        return evolve(self.current(), message=_warning(outcome, before.check_due) or self._moved_on(command, before))

    def _moved_on(self, command: DyleCommand, before: DyleState) -> str:
        """Returns a message about a duty that the last turn left undone, or about why Next turn stopped short."""
        state = self.state
        if before.turn == state.threatened_on and state.turn > before.turn and (owed := still_owed(self.book, state)):
            return f"Turn {before.turn} ended with the Paris garrison {owed} short of the {self.book.garrison} points due in it."
        if isinstance(command, NextTurn) and state.phase == PRE_GAME:
            return "Before turn 1, the German Mechanized units may make one move (case B)."
        if isinstance(command, NextTurn) and state.check_due:
            return f"Turn {state.turn} stops here for its Paris check. Answer that, and then tap Next turn again."
        return ""


def _warning(outcome: Outcome[DyleState] | None, due: int | None) -> str:
    if isinstance(outcome, PhaseBegun) and due and outcome.check_due not in (due, None):
        return f"The Paris check of turn {due} was never answered. This turn's takes its place."
    added = outcome.counters if isinstance(outcome, GarrisonChanged | LossesChanged) and not outcome.removed else ()
    if odd := doubtful(added):
        return f"Recorded, but unusually high: {listed(counter.face for counter in odd)}. Undo if that is a slip."
    return ""
