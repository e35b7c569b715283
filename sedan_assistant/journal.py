"""A game as a list of entries that only grows, and the undo position in it."""

from collections.abc import Sequence
from typing import Generic, Literal, NamedTuple, Protocol, TypeVar

from attrs import define

from sedan_assistant.refusal import Refusal
from sedan_assistant.value import Value


class HasTurn(Protocol):
    @property
    def turn(self) -> int: ...


S = TypeVar("S", bound=HasTurn)
Kind = Literal["action", "undo", "redo"]


class Outcome(Value, Generic[S]):
    """A recorded result. Applying it is only bookkeeping, so a rule fix cannot change a played game."""

    def apply(self, state: S) -> S:
        return state


class Entry(NamedTuple, Generic[S]):
    kind: Kind
    outcomes: tuple[Outcome[S], ...] = ()


@define(eq=False)
class Action(Generic[S]):
    """One command's outcomes, with the state that they led to."""

    outcomes: tuple[Outcome[S], ...]
    state: S
    # The action's index among all of the journal's actions.
    number: int = 0
    undone: bool = False


class Journal(Generic[S]):
    def __init__(self, blank: S) -> None:
        self.state = blank
        self.actions: list[Action[S]] = []
        self._done: list[Action[S]] = []
        self._undone: list[Action[S]] = []

    @property
    def to_undo(self) -> Action[S] | None:
        # The first action starts the game and cannot be taken back.
        return self._done[-1] if len(self._done) > 1 else None

    @property
    def to_redo(self) -> Action[S] | None:
        return self._undone[-1] if self._undone else None

    def standing(self) -> Sequence[Action[S]]:
        """The actions that are not undone, oldest first."""
        return self._done

    def add(self, entry: Entry[S]) -> None:
        if entry.kind == "action":
            state = self.state
            for outcome in entry.outcomes:
                state = outcome.apply(state)
            action = Action(entry.outcomes, state, len(self.actions))
            self.actions.append(action)
            self._done.append(action)
            self._undone.clear()
        elif entry.kind == "undo":
            if self.to_undo is None:
                raise Refusal("There is nothing to undo.")
            self._done[-1].undone = True
            self._undone.append(self._done.pop())
        else:
            if self.to_redo is None:
                raise Refusal("There is nothing to redo.")
            self._undone[-1].undone = False
            self._done.append(self._undone.pop())
        self.state = self._done[-1].state
