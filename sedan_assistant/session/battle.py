"""A battle in play: commands go in, and each result is on disk before it comes out."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import assert_never

from attrs import evolve

from sedan_assistant.journal import Entry
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.reports.log import action_name, log_line
from sedan_assistant.rules.battle.chance import TOTAL, Need, NeedDie, NeedFace
from sedan_assistant.rules.battle.play import Command, Past
from sedan_assistant.rules.battle.scenario import Scenario
from sedan_assistant.rules.battle.scenario_outcomes import TablesSet
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.prompts import Prompt, prompt_for, prompts, task_prompt, tried
from sedan_assistant.rules.running import Attempt, Waiting, run, start_battle
from sedan_assistant.rules.tables.combat_edits import set_unit_die
from sedan_assistant.rules.tables.combat_rules import SKIPPED
from sedan_assistant.rules.tables.model import Tables, UserTables
from sedan_assistant.rules.tables.table_edits import set_values
from sedan_assistant.rules.typed_faces import read_faces
from sedan_assistant.session.base import Session
from sedan_assistant.session.update import Update
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.document_checks import check_tables
from sedan_assistant.storage.game import Game
from sedan_assistant.storage.merging import carried_over
from sedan_assistant.views.commands import (
    Back,
    BattleCommand,
    GameCommand,
    Give,
    GiveDie,
    GiveValues,
    LetApp,
    SetTables,
    TypeFaces,
)
from sedan_assistant.views.seats import Seat
from sedan_assistant.views.secrecy import Viewer, scenario_seen_by, with_hidden
from sedan_assistant.views.sentences import past_the_end, warning, warnings
from sedan_assistant.views.situation import prompt_title
from sedan_assistant.views.wording import counted


def fresh_seed(given: int | None = None) -> int:
    return int.from_bytes(os.urandom(6)) if given is None else given


def _given(value: str) -> str:
    return f"total {value.removeprefix(TOTAL)}" if value.startswith(TOTAL) else f"face {value}"


class BattleSession(Session[State, Command | BattleCommand]):
    def __init__(self, game: Game[State], folder: DataFolder) -> None:
        super().__init__(game, folder)
        self.tables = folder.tables
        # The battle's own tables while they are being typed, and are not yet in its journal.
        self.typed: UserTables | None = None
        self.fresh_tables()
        # The prompts, and the state and tables for which they were worked out.
        self._open: tuple[Prompt, ...] = ()
        self._open_for: tuple[State, Tables] | None = None
        # While giving faces is the last thing that the referee did: their prompt, and the faces undone since.
        self._giving = next((a.command.slot for a in reversed(game.waiting) if a.answers), "")
        self._undone_faces: list[str] = []

    @classmethod
    def new(
        cls, folder: DataFolder, path: Path, seed: int, options: Mapping[str, str] | None = None
    ) -> "BattleSession":
        return cls(Game.create(path, "battle", start_battle(folder.tables, seed, options), folder.backups), folder)

    @classmethod
    def from_scenario(
        cls, folder: DataFolder, path: Path, seed: int, scenario: Scenario, options: Mapping[str, str] | None = None
    ) -> "BattleSession":
        from sedan_assistant.importing.scenarios.forces import read_forces, tables_for
        from sedan_assistant.rules.scenario.set_up import start_scenario
        from sedan_assistant.views.table_changes import changes

        tables = tables_for(folder.tables, scenario)
        forces = read_forces(tables, scenario)
        start, *more = start_scenario(tables, seed, scenario, forces.contingents, options or {})
        if remarks := read_forces(tables, scenario_seen_by(scenario, Viewer.BOARD)).remarks:
            folder.messages.append(f"Its lists have {counted(len(remarks), 'line')} to check: see Game, Briefings.")
        if lost := changes(folder.tables, tables, only_lost=True, shots=False):
            folder.messages.append(f"The scenario changes your tables for this battle. {shorten(' '.join(lost), 200)}")
        folder.messages.extend(filter(None, map(warning, more)))
        return cls(Game.create(path, "battle", start, folder.backups, *more), folder)

    def fresh_tables(self) -> Tables:
        """The battle's own, or else the referee's, with any change that was made to them from elsewhere."""
        if (own := self.typed or self.state.tables) is None:
            self.tables = self.folder.tables
        elif self.tables.user is not own:
            self.tables = Tables(self.tables.book, own)
        return self.tables

    def send(self, command: Command | BattleCommand | GameCommand, at: float | None = None) -> Update[State]:
        if not (isinstance(command, SetTables) and command.typing):
            self._log_tables()
        self.fresh_tables()
        return super().send(command, at)

    def close(self) -> None:
        self._log_tables()
        super().close()

    def current(self) -> Update[State]:
        if self.state.tables is not None:
            self.fresh_tables()
        update = super().current()
        if self._half_rolled():
            update = evolve(update, undoes="the last face")
        return evolve(update, can_redo=True) if self._undone_faces else update

    def seen_from(self, seat: Seat, console: str, update: Update[State]) -> Update[State]:
        """An update is the board's. This gives what one console may know of it."""
        seen = self.seen[seat.viewer]
        open_to_it = tuple(each for each in update.prompts if seat.is_asked(each, console, seen.state))
        if not seat.viewer.is_for_players:
            return update if open_to_it == update.prompts else evolve(update, prompts=open_to_it)
        action = seen.action(self.journal.actions[update.added]) if update.added else None
        last = self.journal.to_undo and seen.action(self.journal.to_undo)
        return Update(
            seen.state,
            action_name(last) if last and not self._half_rolled() else "",
            False,
            "the laptop says why" if update.problem else "",
            open_to_it,
            update.asked if update.asked in open_to_it else None,
            action.outcomes if action else (),
            log_line(action).text if action else "",
            warnings(action.outcomes) if action else "",
            by=update.by,
        )

    @property
    def _past(self) -> Past:
        return self.journal.standing()

    def _prompts(self) -> tuple[Prompt, ...]:
        if not self._open_for or self._open_for[0] is not self.state or self._open_for[1] is not self.tables:
            # A roll whose stand has become secret again is refused on the board, and so is not asked for.
            seen = (
                each
                for each in self._game.waiting
                if tried(
                    self.tables, with_hidden(self._board.state, self.state), Attempt(each.command), past=self._past
                )
            )
            self._open = prompts(self.tables, self.state, list(seen), self._past)
            self._open_for = (self.state, self.tables)
        return self._open

    def _prompt(self, prompt_id: str) -> Prompt:
        for prompt in self._prompts():
            if prompt.id == prompt_id:
                return prompt
        raise Refusal("That question is no longer open.")

    def _play(self, command: Command | BattleCommand) -> Update[State]:
        match command:
            case Command():
                update = self._begin(command)
            case Give(prompt, values):
                update = self._run(self._prompt(prompt).attempt, values)
            case TypeFaces(prompt, text):
                update = self._run_typed(self._prompt(prompt), text)
            case GiveDie(prompt, text):
                asked = self._prompt(prompt)
                if not isinstance(asked.need, NeedDie):
                    raise Refusal("No die is being asked for.")
                self._keep(SetTables(set_unit_die(self.tables, asked.need.firer, text.strip() or SKIPPED).user))
                update = self._run(asked.attempt)
            case GiveValues(prompt, texts):
                attempt = self._prompt(prompt).attempt
                self._keep(SetTables(set_values(self.tables, texts).user))
                update = self._run(attempt)
            case LetApp(prompt):
                update = self._run(self._prompt(prompt).attempt, by_app=True)
            case Back(prompt):
                update = self._back(self._prompt(prompt))
            case SetTables():
                self._keep(command)
                update = self.current()
            case _:
                assert_never(command)
        self._giving = update.asked.id if update.asked and isinstance(command, Give | TypeFaces) else ""
        self._undone_faces.clear()
        return evolve(self.current(), asked=update.asked, message=update.message)

    def _begin(self, command: Command) -> Update[State]:
        """The same command again goes on with the faces that it has. Another of its kind takes its place."""
        open_now = next((p for p in self._prompts() if p.id == command.slot), None)
        if open_now and open_now.attempt.command == command:
            return self._run(open_now.attempt)
        update = self._run(Attempt(command))
        if open_now and open_now.attempt.answers and not open_now.task:
            faces = ", ".join(answer.value.removeprefix(TOTAL) for answer in open_now.attempt.answers[:20])
            dropped = f"This takes the place of the {prompt_title(open_now)} that was half rolled ({faces})."
            return evolve(update, message=f"{dropped} {update.message}".strip())
        return update

    def _run(self, attempt: Attempt, given: Sequence[str] = (), by_app: bool = False) -> Update[State]:
        slot = attempt.command.slot
        result = run(self.tables, self.state, attempt, given, by_app, self._past)
        if isinstance(result, Waiting):
            asked = prompt_for(self.state, result.attempt, result.need)
            self._replace(slot, asked)
            return evolve(self.current(), asked=asked)
        # Those that an undo made impossible were kept for a redo, which can no longer come.
        others = {prompt.id for prompt in self._prompts() if prompt.id != slot}
        waiting = [other for other in self._game.waiting if other.command.slot in others]
        self._game.commit(Entry("action", result) if result else None, waiting)
        self._open_for = None
        seen = self._board.action(self.journal.actions[-1]) if result else None
        told = (warnings(seen.outcomes), past_the_end(seen.outcomes, seen.state)) if seen else ()
        return evolve(self.current(), message=" ".join(filter(None, told)))

    def _run_typed(self, prompt: Prompt, text: str) -> Update[State]:
        def probe(given: Sequence[str]) -> Need | None:
            result = run(self.tables, self.state, prompt.attempt, given, past=self._past)
            return result.need if isinstance(result, Waiting) else None

        if not isinstance(prompt.need, NeedFace):
            raise Refusal("No die is being asked for.")
        return self._run(prompt.attempt, read_faces(text, prompt.need, probe))

    def _replace(self, slot: str, new: Prompt | None) -> None:
        """Changes one prompt. The state is as it was, so the others need not be worked out again."""
        before = self._prompts()
        others = [other for other in self._game.waiting if other.command.slot != slot]
        self._game.commit(None, [*others, new.attempt] if new and new.begun else others)
        if new and new.task:
            self._open = tuple(new if prompt.id == slot else prompt for prompt in before)
        else:
            self._open = (*filter(None, [new]), *(prompt for prompt in before if prompt.id != slot))

    def _back(self, prompt: Prompt) -> Update[State]:
        if prompt.attempt.answers:
            # It is only tried: the app, if it has taken the dice over since, would finish the roll.
            earlier = evolve(prompt.attempt, answers=prompt.attempt.answers[:-1])
            asked = tried(self.tables, self.state, earlier, past=self._past)
            self._replace(prompt.id, asked)
            return evolve(self.current(), asked=asked)
        self._replace(prompt.id, task_prompt(self.tables, self.state, prompt.task) if prompt.task else None)
        return self.current()

    def _half_rolled(self) -> Prompt | None:
        return next((p for p in self._prompts() if p.id == self._giving and p.attempt.answers), None)

    def _undo(self) -> Update[State]:
        if prompt := self._half_rolled():
            self._undone_faces.append(prompt.attempt.answers[-1].value)
            return evolve(self._back(prompt), done=f"Undone: the {_given(self._undone_faces[-1])}.")
        self._giving = ""
        self._undone_faces.clear()
        return super()._undo()

    def _redo(self) -> Update[State]:
        if not self._undone_faces:
            self._giving = ""
            return super()._redo()
        face = self._undone_faces.pop()
        return evolve(self._run(self._prompt(self._giving).attempt, [face]), done=f"Redone: the {_given(face)}.")

    def _keep(self, change: SetTables) -> None:
        """They apply at once, even where they cannot be written."""
        kept = change.user
        if self.state.tables is not None:
            check_tables(change.user)
            carried = self.state.scenario.tables if self.state.scenario else UserTables()
            kept = change.kept or carried_over(self.tables.user, change.user, self.folder.tables, carried)
            self.typed = change.user
            if not change.typing:
                self._log_tables()
        try:
            if self.state.tables is None or kept != self.folder.tables.user:
                self.folder.save_tables(Tables(self.tables.book, kept), change.step)
        except Refusal as refusal:
            self.folder.messages.append(f"{refusal} Your tables hold until you quit; export them to keep them.")
        self.fresh_tables()

    def _log_tables(self) -> None:
        typed, self.typed = self.typed, None
        if typed and typed != self.state.tables:
            self._game.commit(Entry("action", (TablesSet(typed),)))
