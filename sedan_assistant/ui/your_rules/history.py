"""The one Undo of Your rules. It covers the tables, the sentences and the cards."""

from collections.abc import Callable
from typing import NamedTuple

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.storage.merging import merge_tables
from sedan_assistant.ui.controller import BattleController
from sedan_assistant.views.commands import Redo, SetTables, Undo


class Moment(NamedTuple):
    # The tables in play and the referee's own. The two differ only under a scenario.
    tables: tuple[UserTables, UserTables]
    # The game's newest action. Only a change to the cards makes another.
    action: object


class Step(NamedTuple):
    before: Moment
    after: Moment
    page: str
    # Changes in a row with the same key, such as the letters of one field, are one step.
    key: object


class History:
    def __init__(self, controller: BattleController) -> None:
        self._controller = controller
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def _now(self) -> Moment:
        controller = self._controller
        tables = controller.session.fresh_tables().user, controller.folder.tables.user
        return Moment(tables, controller.session.journal.standing()[-1])

    def record(self, change: Callable[[], object], page: str, key: object = None) -> None:
        before = self._now()
        change()
        if (after := self._now()) != before:
            if key and self.done and self.done[-1][1:] == (before, page, key):
                before = self.done.pop().before
            self.done.append(Step(before, after, page, key))
            self.undone.clear()

    def retrace(self, back: bool) -> str:
        """Undoes or redoes the last step, and returns its page."""
        source, other = (self.done, self.undone) if back else (self.undone, self.done)
        if not source:
            raise Refusal(f"There is nothing to {'undo' if back else 'redo'} in this window.")
        step, now = source.pop(), self._now()
        was, wanted = (step.after, step.before) if back else (step.before, step.after)
        if was.action is not wanted.action:
            if now.action is not was.action or not (back or self._controller.session.journal.to_redo is wanted.action):
                raise Refusal("Play has gone on since that card was changed. Change it back under Cards.")
            self._controller.run(Undo() if back else Redo())
        # The change is merged, so that an import from elsewhere in the meantime stays.
        user, kept = map(merge_tables, was.tables, wanted.tables, now.tables)
        self._controller.run(SetTables(user, kept=kept))
        other.append(step)
        return step.page
