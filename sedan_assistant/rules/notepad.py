"""The referee's notepad: notes, private rolls and secret reminders."""

from attrs import frozen

from sedan_assistant.refusal import Refusal, checked_text, checked_turn
from sedan_assistant.rules.battle import secret_outcomes as n
from sedan_assistant.rules.battle.play import Command, CountsOnce, Play
from sedan_assistant.rules.battle.scenario import MAX_REMINDERS, Reminder
from sedan_assistant.rules.pieces import parse_dice
from sedan_assistant.rules.scenario.arrivals import remind


@frozen(slots=False, eq=False, repr=False)
class Note(Command):
    text: str
    private: bool = False

    def run(self, play: Play) -> None:
        play.record(n.Noted(play.place, checked_text(self.text, "The note"), self.private))


@frozen(slots=False, eq=False, repr=False)
class ChangeNote(Command):
    """Changes a note. None leaves a field as it is, and empty text removes the note."""

    note: int
    text: str | None = None
    private: bool | None = None

    def run(self, play: Play) -> None:
        if not (old := next((each for each in play.state.notes if each.id == self.note), None)):
            raise Refusal("That note has been removed.")
        text = old.text if self.text is None else self.text and checked_text(self.text, "The note")
        private = old.private if self.private is None else self.private
        if (text, private) != (old.text, old.private):
            play.record(n.NoteChanged(old.id, text, private))


@frozen(slots=False, eq=False, repr=False)
class RollPrivately(CountsOnce):
    """Rolls for the referee alone. The app rolls even with real dice, since the players would hear a die."""

    dice: str

    def run(self, play: Play) -> None:
        dice = parse_dice(self.dice)
        play.record(n.RolledPrivately(play.chance.by_app(f"private:d{dice.sides[0]}", dice)))


@frozen(slots=False, eq=False, repr=False)
class AddReminder(Command):
    turn: int
    text: str

    def run(self, play: Play) -> None:
        if len(play.state.secret_reminders) >= MAX_REMINDERS:
            raise Refusal(f"A battle has at most {MAX_REMINDERS} secret reminders.")
        if checked_turn(self.turn) <= play.state.turn:
            raise Refusal(f"This is turn {play.state.turn}. A reminder is for a later turn.")
        play.record(n.RemindersPutBack((Reminder(self.turn, checked_text(self.text, "The reminder"), secret=True),)))


@frozen(slots=False, eq=False, repr=False)
class SettleReminder(CountsOnce):
    """Tells the players a secret reminder, or keeps it from them. With none named, it is the first that is due."""

    tell: bool
    reminder: Reminder | None = None

    def run(self, play: Play) -> None:
        reminder = self.reminder or next(iter(play.state.due_reminders), None)
        if reminder is None or reminder not in play.state.secret_reminders:
            raise Refusal("That reminder has been dealt with already.")
        if self.tell:
            play.record(n.RemindersDue((reminder,), play.place))
            remind(play, reminder, play.place)
        else:
            play.record(n.RemindersKept((reminder,)))
