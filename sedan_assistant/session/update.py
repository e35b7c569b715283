"""What a session answers to a command."""

from typing import Generic

from attrs import frozen

from sedan_assistant.journal import Outcome, S
from sedan_assistant.rules.questions import Question
from sedan_assistant.value import Value


@frozen(slots=False, eq=False, repr=False)
class Update(Value, Generic[S]):
    state: S
    # A word or two for what Undo would take back; empty if nothing.
    undoes: str
    can_redo: bool
    # Why the game is not being saved; empty while it is.
    problem: str
    questions: tuple[Question, ...] = ()
    # The question that this very command is left waiting at.
    asked: Question | None = None
    outcomes: tuple[Outcome[S], ...] = ()
    # What has just been done, undone or redone, as the log words it.
    done: str = ""
    # Why the command was refused, or else something that the referee should know.
    message: str = ""
    refused: bool = False
    # The command was the second half of a double press, and did nothing.
    repeated: bool = False
    # The journal index of the action that the command added, or 0. The board may not see that action.
    added: int = 0
    # The questions that the command closed with no answer, and a sentence with a gap for naming them.
    gone: tuple[Question, ...] = ()
    gone_words: str = ""
    # The console that sent the command. The board's name is empty.
    by: str = ""
