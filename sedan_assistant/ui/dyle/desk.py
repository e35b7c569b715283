"""The way from the Dyle Plan's windows to its game."""

from collections.abc import Callable

from sedan_assistant.dyle.state import DyleState
from sedan_assistant.journal import Entry, Outcome
from sedan_assistant.storage.shipped import dyle_book
from sedan_assistant.ui.desk import Desk


class DyleDesk(Desk[DyleState]):
    book = dyle_book()

    def run(self, rule: Callable[[], Outcome[DyleState] | None], once: object = None) -> None:
        def step() -> None:
            if (outcome := rule()) is not None:
                self.game.commit(Entry("action", (outcome,)))

        self.perform(step, once)

    def do(self, rule: Callable[[], Outcome[DyleState] | None], once: object = None) -> bool:
        return self.shown(lambda: self.run(rule, once))
