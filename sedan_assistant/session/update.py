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
    # The place in the journal of the action that it added, which may be one that the board does not see. Or else 0.
    added: int = 0
    # The questions that the command closed with no answer, and a sentence with a gap for naming them.
    gone: tuple[Question, ...] = ()
    gone_words: str = ""
    # The console that sent it. The board's name is empty.
    by: str = ""
