"""A battle in play: commands go in, and each result is on disk before it comes out."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import assert_never

from attrs import evolve

from sedan_assistant.journal import Entry, Outcome
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.chance import TOTAL, Need, NeedDie, NeedFace
from sedan_assistant.rules.battle.outcomes import Said, Told
from sedan_assistant.rules.battle.play import Command
from sedan_assistant.rules.battle.scenario import Orders, Scenario
from sedan_assistant.rules.battle.scenario_outcomes import BattleEnded
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.questions import Question, dropping, is_open, questions, with_need
from sedan_assistant.rules.running import Attempt, Waiting, free_id, run, start_battle
from sedan_assistant.rules.scenario.outline import is_practice
from sedan_assistant.rules.tables.answers import answer_in, with_answer
from sedan_assistant.rules.tables.combat_rules import SKIPPED
from sedan_assistant.rules.tables.model import OwnTables, Tables, UserTables
from sedan_assistant.rules.typed_faces import read_faces
from sedan_assistant.session.base import Session, seat_of
from sedan_assistant.session.seat_updates import for_seat
from sedan_assistant.session.update import Update
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.document_checks import check_tables
from sedan_assistant.storage.game import Game
from sedan_assistant.storage.merging import carried_over
from sedan_assistant.views.commands import (
    Back,
    BattleCommand,
    ChangeAlbum,
    GameCommand,
    Give,
    GiveDie,
    LetApp,
    Redo,
    SetTables,
    Tell,
    TypeFaces,
    Undo,
)
from sedan_assistant.views.question_text import named_in_full
from sedan_assistant.views.seats import Seat, knows_of
from sedan_assistant.views.secrecy import Viewer
from sedan_assistant.views.sentences import board_notice, hiding_hint, warning


def fresh_seed(given: int | None = None) -> int:
    return int.from_bytes(os.urandom(6)) if given is None else given


def _last_given(attempt: Attempt) -> str:
    if not attempt.answers:
        return f"answer {attempt.told[-1].text}"
    value = attempt.answers[-1].value
    return f"total {value.removeprefix(TOTAL)}" if value.startswith(TOTAL) else f"face {value}"


class BattleSession(Session[State, Command | BattleCommand]):
    def __init__(self, game: Game[State], folder: DataFolder) -> None:
        super().__init__(game, folder)
        self.tables = folder.tables
        self.fresh_tables()
        self._begun, self._free_id = tuple(game.waiting), free_id(game.journal, game.waiting)
        # The questions, and the state, tables and begun rolls for which they were worked out.
        self._questions: tuple[Question, ...] = ()
        self._questions_for: tuple[object, ...] = (None,) * 3
        # `_giving` holds the id of the roll that each seat is giving faces for. `_undone` holds that roll before each Undo.
        self._giving = {each.seat: each.id for each in self._begun if each.answers}
        self._undone: dict[str, list[Attempt]] = {}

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

        def in_the_open(orders: Orders) -> Orders:
            return Orders(forces=orders.forces, read_as=orders.read_as)

        tables = tables_for(folder.tables, scenario)
        forces = read_forces(tables, scenario)
        start, *more = start_scenario(tables, seed, scenario, forces.contingents, options or {})
        in_view = evolve(scenario, german=in_the_open(scenario.german), french=in_the_open(scenario.french))
        if read_forces(tables, in_view).remarks:
            folder.messages.append("The scenario's lists have lines to check: see Orders and secrets.")
        if not scenario.practice and (lost := changes(folder.tables, tables, only_lost=True, shots=False)):
            folder.messages.append(f"The scenario changes your tables for this battle. {shorten(' '.join(lost), 200)}")
        folder.messages.extend(filter(None, map(warning, more)))
        own = tables.user if scenario.tables != UserTables() or scenario.practice else None
        return cls(Game.create(path, "battle", start, folder.backups, *more, tables=own), folder)

    @property
    def own_tables(self) -> OwnTables | None:
        return self._game.tables

    def fresh_tables(self) -> Tables:
        """Returns the battle's own tables, or else the referee's, with any change made to them elsewhere."""
        if self.own_tables is None:
            self.tables = self.folder.tables
        elif self.tables.user is not self.own_tables.now:
            self.tables = Tables(self.tables.book, self.own_tables.now)
        return self.tables

    def send(
        self, command: Command | BattleCommand | GameCommand, at: float | None = None, by: str = ""
    ) -> Update[State]:
        self.fresh_tables()
        if isinstance(command, SetTables | Undo | Redo) and self.questions:
            # Terms that a roll was given after it was stored are saved with the change that could alter them.
            self._game.waiting = list(self._begun)
        return super().send(command, at, by)

    def current(self) -> Update[State]:
        return self._with_faces(evolve(super().current(), questions=self.questions), "")

    def _with_faces(self, update: Update[State], seat: str) -> Update[State]:
        """Returns the update with Undo and Redo applying to faces, while the seat is giving faces."""
        if attempt := self._half_rolled(seat):
            update = evolve(update, undoes=f"the last {'face' if attempt.answers else 'answer'}")
        return evolve(update, can_redo=True) if self._undone.get(seat) else update

    def seen_from(
        self, seat: Seat, console: str, update: Update[State], before: Sequence[Question] = ()
    ) -> Update[State]:
        """Returns what one console may know of the board's update. `before` holds the questions that it last had."""
        own = for_seat(self.journal, self.seen[seat.viewer], seat, console, update, before)
        return self._with_faces(own, seat_of(console))

    @property
    def questions(self) -> tuple[Question, ...]:
        if any(a is not b for a, b in zip(self._questions_for, (self.state, self.tables, self._begun), strict=True)):
            every = questions(self.journal, self._begun)
            self._questions = tuple(with_need(self.tables, self.journal, each, self._free_id) for each in every)
            fixed = {each.attempt.id: each.attempt for each in self._questions}
            self._begun = tuple(fixed.get(each.id, each) for each in self._begun)
            self._questions_for = self.state, self.tables, self._begun
        return self._questions

    def _question(self, question_id: str) -> Question:
        for question in self.questions:
            if question.id == question_id and question.is_roll:
                return question
        raise Refusal("That question is no longer open.")

    def _play(self, command: Command | BattleCommand, seat: str) -> Update[State]:
        match command:
            case Command():
                update = self._begin(command, seat)
            case Give(question, values):
                update = self._run(self._question(question).attempt, seat, values)
            case TypeFaces(question, text):
                update = self._run_typed(self._question(question), seat, text)
            case GiveDie(question, text):
                if not isinstance(need := (asked := self._question(question)).need, NeedDie):
                    raise Refusal("No die is being asked for.")
                update = self._tell(Told(*need, text.strip() or SKIPPED), asked.attempt, seat)
            case Tell(told, then):
                update = self._tell(told, Attempt(then) if then else None, seat)
            case LetApp(question):
                update = self._run(self._question(question).attempt, seat, by_app=True)
            case Back(question):
                update = self._back(self._question(question).attempt)
            case ChangeAlbum(change):
                if (album := change(self.album)) != self.album:
                    self._game.keep_album(album)
                return self.current()
            case SetTables():
                self._keep(command)
                return self.current()
            case _:
                assert_never(command)
        giving = update.asked and isinstance(command, Give | TypeFaces | GiveDie | Tell)
        self._giving[seat] = update.asked.attempt.id if update.asked and giving else 0
        self._undone.clear()
        return evolve(
            self.current(), asked=update.asked, message=update.message, gone=update.gone, gone_words=update.gone_words
        )

    def _rival(self, command: Command) -> Question | None:
        """The begun roll that this command would go on with, or take the place of."""
        alike = (each for each in self.questions if each.begun and each.attempt.command.slot == command.slot)
        return next(
            (each for each in alike if each.attempt.turn == self.state.turn or not command.belongs_to_turn), None
        )

    def _begin(self, command: Command, seat: str) -> Update[State]:
        rival = self._rival(command)
        return self._run(rival.attempt if rival and rival.attempt.command == command else Attempt(command), seat)

    def _run(self, attempt: Attempt, seat: str, given: Sequence[str] = (), by_app: bool = False) -> Update[State]:
        before, rival = self.questions, None if attempt.id else self._rival(attempt.command)
        result = run(self.tables, self.journal, evolve(attempt, seat=seat), self._free_id, given, by_app)
        others = [each for each in self._begun if each.id not in (attempt.id, rival and rival.attempt.id)]
        replaced = (rival,) if rival and rival.attempt.answers else ()
        if isinstance(result, Waiting):
            asked = self._store([*others, evolve(result.attempt, seat=attempt.seat if attempt.id else seat)])
            return evolve(self.current(), asked=asked, gone=replaced, gone_words="This takes the place of {}.")
        ends = any(isinstance(each, BattleEnded) and each.result for each in result) and self.state.result is None
        # A roll that an undo took away was kept for a redo, which can no longer come.
        self._store([each for each in others if not result or is_open(self.journal, each)], result + self._drops(ends))
        still = {attempt.id, *(each.attempt.id for each in self.questions), rival and not replaced and rival.attempt.id}
        gone = tuple(each for each in before if ends or (each.begun and each.attempt.id not in still))
        seen = self._board.action(self.journal.actions[-1]) if result else None
        told = [board_notice(seen.outcomes, self._board.state) if seen else "", "" if seat else hiding_hint(result)]
        words = "The battle is over, so the app no longer waits for {}." if ends else "This drops {}."
        return evolve(self.current(), message=" ".join(filter(None, told)), gone=gone, gone_words=words)

    def _drops(self, ends: bool) -> tuple[Outcome[State], ...]:
        """Returns the outcomes that drop every question if the battle `ends`. The log names those with no secret."""
        if not ends:
            return ()
        seen = self.seen[Viewer.TABLE].state
        named = named_in_full([each for each in self.questions if knows_of(seen, each)], seen)
        return *dropping(self.state, self.questions), *(
            [Said(f"The app no longer waits for {named}.")] if named else []
        )

    def _store(self, begun: list[Attempt], outcomes: tuple[Outcome[State], ...] = ()) -> Question | None:
        """Saves an action and the begun rolls together. Returns the question of the last of those rolls."""
        self._game.commit(Entry("action", outcomes) if outcomes else None, begun)
        self._begun = tuple(begun)
        self._free_id = max(self._free_id, self.state.next_id, *(each.id + 1 for each in begun))
        if outcomes:
            self._giving.clear()
            self._undone.clear()
        return next((each for each in self.questions if begun and each.attempt.id == begun[-1].id), None)

    def _run_typed(self, question: Question, seat: str, text: str) -> Update[State]:
        def probe(given: Sequence[str]) -> Need | None:
            result = run(self.tables, self.journal, question.attempt, self._free_id, given)
            return result.need if isinstance(result, Waiting) else None

        if not isinstance(question.need, NeedFace):
            raise Refusal("No die is being asked for.")
        return self._run(question.attempt, seat, read_faces(text, question.need, probe))

    def _tell(self, told: Told, attempt: Attempt | None, seat: str) -> Update[State]:
        """Keeps an answer in the tables. It belongs to the attempt that asked for it, if one did."""
        was, tables = (
            answer_in(self.tables, told.part, told.name),
            with_answer(self.tables, told.part, told.name, told.text),
        )
        told = evolve(told, text=answer_in(tables, told.part, told.name), was=was)
        self._keep(SetTables(tables.user))
        try:
            return self._run(evolve(attempt, told=(*attempt.told, told)), seat) if attempt else self.current()
        except Refusal:
            self._retell([told], forget=True)
            raise

    def _retell(self, outcomes: Iterable[Outcome[State]], forget: bool) -> None:
        """Forgets the answers among these outcomes, or gives them again. One that was changed since stays as it is."""
        for told in (each for each in outcomes if isinstance(each, Told)):
            old, new = (told.text, told.was) if forget else (told.was, told.text)
            if answer_in(self.tables, told.part, told.name) == old:
                self._keep(SetTables(with_answer(self.tables, told.part, told.name, new).user))

    def _back(self, attempt: Attempt) -> Update[State]:
        """Takes back a roll's last face, or else the last die that it asked for, or else gives the roll up."""
        others = [each for each in self._begun if each.id != attempt.id]
        if attempt.answers:
            return evolve(self.current(), asked=self._store([*others, evolve(attempt, answers=attempt.answers[:-1])]))
        self._retell(attempt.told[-1:], forget=True)
        earlier = evolve(attempt, told=attempt.told[:-1], terms=None)
        tried = with_need(self.tables, self.journal, Question("", 0, earlier), self._free_id)
        asks_again = attempt.told and isinstance(tried.need, NeedDie)
        asked = self._store([*others, earlier] if asks_again else others)
        return evolve(self.current(), asked=asked if asks_again else None)

    def _half_rolled(self, seat: str) -> Attempt | None:
        begun = (each.attempt for each in self.questions if each.begun and each.attempt.id == self._giving.get(seat))
        return next((each for each in begun if each.answers or each.told), None)

    def _undo(self, seat: str) -> Update[State]:
        if attempt := self._half_rolled(seat):
            self._undone = {seat: [*self._undone.get(seat, ()), attempt]}
            asked = self._back(attempt).asked
            return evolve(self.current(), asked=asked, done=f"Undone: the {_last_given(attempt)}.")
        before, done = self.questions, super()._undo(seat).done
        self._giving.clear()
        self._undone.clear()
        self._retell(self.journal.to_redo.outcomes if self.journal.to_redo else (), forget=True)
        return self._taking_away(before, done, "That undo also takes away {}. Redo brings that back.")

    def _taking_away(self, before: Sequence[Question], done: str, words: str) -> Update[State]:
        """The update for an Undo or a Redo, with the begun rolls that were open before it and no longer are."""
        gone = tuple(each for each in before if each.begun and not is_open(self.journal, each.attempt))
        return evolve(self.current(), done=done, gone=gone, gone_words=words)

    def _redo(self, seat: str) -> Update[State]:
        if not self._undone.get(seat):
            self._giving.clear()
            before, done = self.questions, super()._redo(seat).done
            self._retell(self.journal.standing()[-1].outcomes, forget=False)
            return self._taking_away(before, done, "That redo also takes away {}. Undo brings that back.")
        attempt = self._undone[seat].pop()
        self._retell(attempt.told, forget=False)
        asked = self._store([*(each for each in self._begun if each.id != attempt.id), attempt])
        return evolve(self.current(), asked=asked, done=f"Redone: the {_last_given(attempt)}.")

    def _kept_from_practice(self, change: SetTables) -> UserTables:
        """Returns the referee's tables, merged with the practice battle's only if `change.adopts`."""
        from sedan_assistant.rules.tables.merge import merge_club

        return merge_club(self.folder.tables, change.user).tables.user if change.adopts else self.folder.tables.user

    def _keep(self, change: SetTables) -> None:
        """Saves a change to the tables. It applies at once, even where it cannot be written."""
        kept = change.user
        if self.own_tables:
            check_tables(change.user)
            carried = self.state.scenario.tables if self.state.scenario else UserTables()
            kept = change.kept or carried_over(self.tables.user, change.user, self.folder.tables, carried)
            kept = self._kept_from_practice(change) if is_practice(self.state) else kept
            self._game.keep_tables(change.user)
        try:
            if not self.own_tables or kept != self.folder.tables.user:
                self.folder.save_tables(Tables(self.tables.book, kept), change.step)
        except Refusal as refusal:
            self.folder.messages.append(f"{refusal} Your tables hold until you quit; export them to keep them.")
        self.fresh_tables()
