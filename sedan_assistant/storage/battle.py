"""A battle in play: commands go in, and each result is on disk before it comes out."""

from attrs import evolve

from sedan_assistant.journal import Entry
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.chance import Need, NeedCard, NeedFace
from sedan_assistant.rules.play import Attempt, Command, Waiting, run
from sedan_assistant.rules.prompts import Prompt, need_of, prompts, still_possible
from sedan_assistant.rules.state import State
from sedan_assistant.rules.tables import Tables
from sedan_assistant.storage.game import Game


class Battle:
    """The methods return True where the command is finished, and False where it waits."""

    def __init__(self, game: Game[State], tables: Tables) -> None:
        self.game, self.tables = game, tables

    @property
    def state(self) -> State:
        return self.game.journal.state

    def prompts(self) -> list[Prompt]:
        return prompts(self.tables, self.state, self.game.waiting)

    def do(self, command: Command) -> bool:
        begun = next((attempt for attempt in self.game.waiting if attempt.command == command), None)
        return self.carry_on(begun or Attempt(command))

    def carry_on(self, attempt: Attempt, by_app: bool = False) -> bool:
        result = run(self.tables, self.state, attempt, by_app)
        if isinstance(result, Waiting):
            self.hold(result.attempt)
            return False
        # Those that an undo made impossible were kept for a redo, which can no longer come.
        others = [other for other in self._others(attempt) if still_possible(self.tables, self.state, other)]
        self.game.commit(Entry("action", result) if result else None, others)
        return True

    def answer(self, attempt: Attempt, *given: str) -> bool:
        """Give faces or a card from the table. If one is refused, none is taken."""
        for used, value in enumerate(given):
            result = run(self.tables, self.state, attempt)
            if not isinstance(result, Waiting) or not isinstance(result.need, NeedFace | NeedCard):
                raise Refusal(f"That is {len(given)} faces, but this roll is settled after {used}.")
            attempt = evolve(result.attempt, answers=(*result.attempt.answers, result.need.answer(value)))
        return self.carry_on(attempt)

    def back(self, attempt: Attempt) -> None:
        """Take back the last face, or with none left give up the attempt."""
        if attempt.answers:
            self.hold(evolve(attempt, answers=attempt.answers[:-1]))
        else:
            self.game.commit(None, self._others(attempt))

    def hold(self, attempt: Attempt) -> None:
        self.game.commit(None, [*self._others(attempt), attempt])

    def need(self, attempt: Attempt) -> Need | None:
        return need_of(self.tables, self.state, attempt)

    def _others(self, attempt: Attempt) -> list[Attempt]:
        return [other for other in self.game.waiting if other.command.slot != attempt.command.slot]
