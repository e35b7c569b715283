"""What an import has read and will change. The referee can correct it before it is taken."""

from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import Any

from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QTableView, QWidget

from sedan_assistant.importing.tables import review as table_review
from sedan_assistant.importing.tables.drafts import Draft
from sedan_assistant.importing.tables.questions import Question, replacements
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.cards.decks import ChangeCards, edits_to_match
from sedan_assistant.rules.tables.merge import merge_club
from sedan_assistant.rules.tables.model import ARMY, Tables, UserTables
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.dialogs.table_draft import MATCH, NEW, DraftModel
from sedan_assistant.ui.dialogs.table_effect import EffectPanel
from sedan_assistant.ui.dialogs.table_grid import Index, shape_grid, size_grid
from sedan_assistant.ui.dialogs.table_roles import ColumnRole, RoleChooser
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import Button, Buttons, Choice, Text, Toggle, column, holding, restyle
from sedan_assistant.ui.widgets import row as line
from sedan_assistant.views.commands import SetTables
from sedan_assistant.views.table_changes import changes, club_contents, row_change
from sedan_assistant.views.wording import counted


class _MatchChooser(QStyledItemDelegate):
    def __init__(self, window: "PreviewDialog") -> None:
        super().__init__(window)
        self._window = window

    def createEditor(self, parent: QWidget, option: Any, index: Index) -> QWidget:
        table = self._window.host.controller.tables.by_key[self._window.model.draft.table]
        box = QComboBox(parent)
        box.setAccessibleName("The row that it stands for")
        box.addItems([*NEW.values(), *(row.name for row in table.rows)])
        box.activated.connect(lambda: self.commitData.emit(box))
        return box


class PreviewDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Import: check it first", (1280, 680), undoes=False)
        # An import is either drafts of tables or a club's file.
        self._drafts: list[Draft] = []
        self._club: UserTables | None = None
        # Puts the import into any tables. None while it cannot be taken.
        self._merge: Callable[[Tables], Tables] | None = None
        self._then: Callable[[SetTables, str], object] = lambda *_: None
        # A club's file has no draft to hold the referee's answers.
        self._beside: dict[str, bool] = {}
        self.which, self.model, self.view = Choice("Table to import"), DraftModel(), QTableView()
        self.summary, self.problems = Text(role="strong"), Text(limit=30_000)
        shape_grid(self.view, "The table as read")
        self.view.setModel(self.model)
        self.view.setItemDelegateForColumn(MATCH, _MatchChooser(self))
        self.roles = RoleChooser(self.view, self.model.role_at, self.model.choose_role)
        self.take = Button("Take it", self._take, tone="go")
        self.close_button.put("Cancel")
        hint = "Tap a role to change it. Double-click a match, heading or cell to correct it. Untick a row to leave it out."
        self.hint = Text(hint, "small")
        self.wanted = Toggle("Take this table")
        self.wanted.clicked.connect(self._want)
        self._tables = holding(line((self.which, 9), self.wanted))
        self._questions: list[Question] = []
        self.question, self.answers = Text(role="strong", tone="sequence"), Buttons(wraps=False)
        self.answers.picked.connect(self._answer)
        self._asking = holding(line((self.question, 9), self.answers))
        self.effect, self.battle_only = EffectPanel(host.controller.tables), Toggle("This battle only", self.refresh)
        self.view.selectionModel().currentChanged.connect(self._follow_row)
        body = column(
            self.summary, self._tables, self._asking, self.effect, (self.view, 99), self.hint, self.problems, None
        )
        self._lines: list[str] = []
        self.all_remarks = Button("All remarks", lambda: self._show_lines(200))
        self.lay_out(body, self.take, self.battle_only, self.roles, self.all_remarks)
        self.which.picked.connect(self._pick)
        self.model.edited.connect(self.refresh)

    def open_for(self, found: list[Draft] | UserTables, then: Callable[[SetTables, str], object]) -> None:
        """`then` gets the command that takes the import, and the key of the table that it went to."""
        self._drafts, self._club = ([], found) if isinstance(found, UserTables) else (found, None)
        self._then, self._beside = then, {}
        self.present()

    def prepare(self) -> None:
        self._tables.setVisible(len(self._drafts) > 1)
        self.battle_only.setChecked(False)
        self.battle_only.setVisible(self.controller.session.own_tables is not None)
        self._name_drafts()
        self.view.setVisible(bool(self._drafts))
        self.hint.setVisible(bool(self._drafts))
        self.roles.setVisible(bool(self._drafts))
        self.which.choose("0")
        self._show_draft()
        (self.take if self._merge or not self._drafts else self.view).setFocus()

    def _name_drafts(self) -> None:
        def name(draft: Draft) -> str:
            rivals = sum(other.table == draft.table for other in self._drafts) > 1
            title = draft.label if rivals else self.controller.tables.book.tables[draft.table].title
            return f"{title} ({counted(len(draft.rows), 'row') if draft.wanted else 'left out'})"

        self.which.set_items({str(place): name(draft) for place, draft in enumerate(self._drafts)})

    def _pick(self) -> None:
        """Shows the picked draft. Of several versions of one table, the one in view is the one imported."""
        self._show_draft()
        if any(other.wanted and other.table == self.model.draft.table for other in self._drafts):
            self._want(True)

    def _want(self, wanted: bool) -> None:
        for draft in self._drafts:
            if draft.table == self.model.draft.table:
                draft.wanted = wanted and draft is self.model.draft
        self.refresh()

    def _answer(self, label: str) -> None:
        self._questions[0].answers[label]()
        self.refresh()
        if self._merge and not self._questions:
            self.take.setFocus()

    def _follow_row(self, index: Index) -> None:
        self.effect.choose(self.model.sound.get(index.row() - 1, ""))

    def _show_draft(self) -> None:
        if self._drafts:
            self.model.put(self._drafts[int(self.which.value)])
        self.refresh()

    def refresh(self) -> None:
        tables, self._merge = self.controller.tables, None
        if (club := self._club) is not None:
            self.summary.put(f"A club's file. {club_contents(club)}")
            self._tell([], [])
            self.notice.attempt(lambda: self._show_club(tables, club))
        elif self._drafts:
            self._review(tables, self.model.draft)
        self.take.setEnabled(self._merge is not None)

    @property
    def _scope(self) -> str:
        return "in this battle only" if self.battle_only.isChecked() else "here and in new games"

    def _tell(self, questions: list[Question], lines: list[str], tone: str = "", most: int = 3) -> None:
        """Shows the review. It asks one question at a time, and lists the other questions' guesses among the lines."""
        self._questions = sorted(questions, key=lambda question: not question.blocks)
        self._asking.setVisible(bool(questions))
        if questions:
            first = self._questions[0]
            self.question.put(first.text if first.blocks else str(first))
            self.answers.set_items({label: label for label in first.answers})
        self._lines = lines if tone else [*map(str, self._questions[1:]), *lines]
        self._show_lines(most)
        restyle(self.problems, "tone", tone)

    def _show_lines(self, most: int) -> None:
        more = len(self._lines) - most
        self.problems.offer("\n".join(self._lines[:most] + ([f"And {more} more."] if more > 0 else [])))
        self.all_remarks.setVisible(more > 0)

    def _show_club(self, tables: Tables, club: UserTables) -> None:
        beside = [heading for heading, kept in self._beside.items() if kept]
        merged = merge_club(tables, club, beside)
        self._merge = lambda tables: merge_club(tables, club, beside).tables
        self.effect.put(tables, merged.tables, [name for sheet in club.sheets.values() for name in sheet.rows])
        lines = changes(tables, merged.tables)
        lead = f"These change, {self._scope}, and the rest stays:" if lines else "Your tables hold all of that already."
        self._tell(replacements(merged, self._beside), [lead, *lines], most=20)

    def _review(self, tables: Tables, draft: Draft) -> None:
        review = table_review.review(tables, draft)
        verdict = self._settle(tables, review)
        self._name_drafts()
        self.wanted.setChecked(draft.wanted)
        after = tables
        with suppress(Refusal):  # The review lists this refusal among its problems.
            after = table_review.take_sound_rows(tables, review).tables
        self.model.changes = {n: row_change(tables, after, draft.table, name) for n, name in review.names.items()}
        self.effect.put(tables, after, list(review.rows))
        rows = [row for row in draft.rows if row.wanted]
        added = (after.find(name) for name in review.armies)
        self.model.sound, self.model.armies = review.names, {row.name: row.text(ARMY) for _, row in filter(None, added)}
        new = len(review.armies)
        counts = f"{counted(len(rows), 'row')} ({new} new), {counted(len(draft.headings), 'column')}"
        self.summary.put(f"For the {tables.book.tables[draft.table].title}: {counts}. {verdict}")
        built_in = tables.book.tables[draft.table]
        self.model.put_roles([ColumnRole(c, role, built_in.roles_open_to(c)) for c, role in review.roles.items()])
        self.roles.follow()
        problems = [f"Problem: {problem}" for problem in review.problems]
        lines = problems or [*review.remarks, *changes(tables, after, only_lost=True, shots=False)]
        self._tell(review.questions if draft.wanted else [], lines, "event" if problems else "")
        self.view.viewport().update()
        size_grid(self.view)

    def _settle(self, tables: Tables, in_view: table_review.Review) -> str:
        """Get ready to take every wanted draft, and say what is left to do."""
        reviews, titles = [], []
        for draft in (draft for draft in self._drafts if draft.wanted):
            shown = draft is self.model.draft
            reviews.append(review := in_view if shown else table_review.review(tables, draft))
            titles.append(tables.book.tables[draft.table].title)
            if review.problems or any(question.blocks for question in review.questions):
                here = "Mend or untick the rows with a problem" if review.problems else "Answer the question"
                return f"{here} first." if shown else f"Look at the {titles[-1]} first, or leave it out."
        if not titles:
            return "No table is chosen to be taken."
        self._merge = lambda tables: reduce(table_review.take, reviews, tables)
        if len(self._drafts) == 1:
            return f"Once you take it, it applies {self._scope}."
        return f"“Take it” takes the {' and the '.join(titles)}, {self._scope}."

    def _take(self) -> None:
        # Moving the focus commits a cell that is still being typed in.
        self.take.setFocus()
        self.refresh()
        if merge := self._merge:
            self.notice.attempt(lambda: self._hand_over(merge))

    def _hand_over(self, merge: Callable[[Tables], Tables]) -> None:
        controller = self.controller
        user, own = merge(controller.session.fresh_tables()).user, controller.folder.tables
        command = SetTables(user, "an import", (own if self.battle_only.isChecked() else merge(own)).user)
        self.close()
        if self._club is not None:
            controller.send(ChangeCards(edits_to_match(controller.state, self._club.cards)))
        self._then(command, next((draft.table for draft in self._drafts if draft.wanted), ""))
