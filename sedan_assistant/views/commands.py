"""The commands that belong to no rule: undo, saving, and answers to questions."""

from collections.abc import Callable
from pathlib import Path

from attrs import frozen

from sedan_assistant.rules.battle.outcomes import Told
from sedan_assistant.rules.battle.play import Command
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.storage.album import Album
from sedan_assistant.value import Value


class Undo(Value):
    pass


class Redo(Value):
    pass


class Look(Value):
    """Changes nothing in the game. It takes up tables that were changed from elsewhere."""


class Save(Value):
    """Checks that the file still holds the whole game, as before quitting."""


@frozen(slots=False, eq=False, repr=False)
class SaveCopy(Value):
    path: Path


@frozen(slots=False, eq=False, repr=False)
class SaveElsewhere(Value):
    path: Path


@frozen(slots=False, eq=False, repr=False)
class Give(Value):
    """Faces, or a card's key, from the table. If one is refused, none is taken."""

    question: str
    values: tuple[str, ...]


@frozen(slots=False, eq=False, repr=False)
class TypeFaces(Value):
    """Faces or totals as they were typed: apart, or in one run where that reads one way only."""

    question: str
    text: str


@frozen(slots=False, eq=False, repr=False)
class GiveDie(Value):
    """The die that a question asks for, which is remembered. Empty says that the firer has none."""

    question: str
    text: str


@frozen(slots=False, eq=False, repr=False)
class Tell(Value):
    """Keeps a value that the app asks for once. Where a command goes with it, undoing that forgets the value."""

    told: Told
    then: Command | None = None


@frozen(slots=False, eq=False, repr=False)
class LetApp(Value):
    """The app rolls or draws whatever the table has not."""

    question: str


@frozen(slots=False, eq=False, repr=False)
class Back(Value):
    """Takes back the last face, or with none left gives the roll up."""

    question: str


@frozen(slots=False, eq=False, repr=False)
class SetTables(Value):
    user: UserTables
    # Such as "a reset". The tables from before it are kept as an earlier version.
    step: str = ""
    # In a battle with tables of its own, what the referee's become. None leaves that to the session.
    kept: UserTables | None = None
    # In the practice battle, the referee takes these tables into their own.
    adopts: bool = False


@frozen(slots=False, eq=False, repr=False)
class ChangeAlbum(Value):
    """Changes the report's photographs or words. It makes no line in the log, and no step for Undo."""

    change: Callable[[Album], Album]


GameCommand = Undo | Redo | Look | Save | SaveCopy | SaveElsewhere
BattleCommand = Give | TypeFaces | GiveDie | Tell | LetApp | Back | SetTables | ChangeAlbum
