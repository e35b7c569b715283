"""The stored outcomes of the referee's notepad: notes, private rolls and secret reminders."""

from attrs import evolve, frozen

from sedan_assistant.journal import Outcome
from sedan_assistant.rules.battle.scenario import Reminder
from sedan_assistant.rules.battle.state import NoteKept, State
from sedan_assistant.rules.pieces import Roll

_ROLLS_KEPT = 6


def _without(reminders: tuple[Reminder, ...], gone: tuple[Reminder, ...]) -> tuple[Reminder, ...]:
    return tuple(each for each in reminders if each not in gone)


@frozen(slots=False, eq=False, repr=False)
class Noted(Outcome[State]):
    id: int
    text: str
    private: bool = False

    def apply(self, state: State) -> State:
        notes = (*state.notes, NoteKept(self.id, state.turn, self.text, self.private))
        return evolve(state, notes=notes, next_id=max(state.next_id, self.id + 1))


@frozen(slots=False, eq=False, repr=False)
class NoteChanged(Outcome[State]):
    """Gives a note new words or a new audience. Empty text removes the note."""

    id: int
    text: str
    private: bool = False

    def apply(self, state: State) -> State:
        notes = (evolve(n, text=self.text, private=self.private) if n.id == self.id else n for n in state.notes)
        return evolve(state, notes=tuple(note for note in notes if note.text))


@frozen(slots=False, eq=False, repr=False)
class RolledPrivately(Outcome[State]):
    roll: Roll

    def apply(self, state: State) -> State:
        return evolve(state, private_rolls=(self.roll, *state.private_rolls)[:_ROLLS_KEPT])


@frozen(slots=False, eq=False, repr=False)
class RemindersCameDue(Outcome[State]):
    """The turn of these secret reminders has come. They stay secret until the players are told."""

    reminders: tuple[Reminder, ...]

    def apply(self, state: State) -> State:
        due = state.due_reminders + self.reminders
        return evolve(state, came_due=state.came_due + self.reminders, due_reminders=due)


@frozen(slots=False, eq=False, repr=False)
class RemindersDue(Outcome[State]):
    """The players are told these reminders. An effect for each follows, with ids that run from `first`."""

    reminders: tuple[Reminder, ...]
    first: int

    def apply(self, state: State) -> State:
        told = {**state.told_reminders, **dict(enumerate(self.reminders, self.first))}
        secret, due = _without(state.secret_reminders, self.reminders), _without(state.due_reminders, self.reminders)
        return evolve(state, secret_reminders=secret, due_reminders=due, told_reminders=told)


@frozen(slots=False, eq=False, repr=False)
class RemindersKept(Outcome[State]):
    """The referee has read these due reminders, and keeps them secret."""

    reminders: tuple[Reminder, ...]

    def apply(self, state: State) -> State:
        return evolve(state, due_reminders=_without(state.due_reminders, self.reminders))


@frozen(slots=False, eq=False, repr=False)
class RemindersPutBack(Outcome[State]):
    """These secret reminders are yet to come: they are new, or the turn was set back to before them."""

    reminders: tuple[Reminder, ...]

    def apply(self, state: State) -> State:
        return evolve(
            state,
            effects=tuple(each for each in state.effects if state.told_reminders.get(each.id) not in self.reminders),
            secret_reminders=_without(state.secret_reminders, self.reminders) + self.reminders,
            came_due=_without(state.came_due, self.reminders),
            due_reminders=_without(state.due_reminders, self.reminders),
        )
