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
    """Reloads tables that were changed from elsewhere, and changes nothing in the game."""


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
    """Gives faces, or a card's key, from the table. If one is refused, none is taken."""

    question: str
    values: tuple[str, ...]


@frozen(slots=False, eq=False, repr=False)
class TypeFaces(Value):
    """Gives typed faces or totals, either separated or run together where that is unambiguous."""

    question: str
    text: str


@frozen(slots=False, eq=False, repr=False)
class GiveDie(Value):
    """Names the die that a question asks for, which the app remembers. Empty means that the firer has none."""

    question: str
    text: str


@frozen(slots=False, eq=False, repr=False)
class Tell(Value):
    """Stores a value that the app asks for once. Undoing any command that goes with it forgets the value."""

    told: Told
    then: Command | None = None


@frozen(slots=False, eq=False, repr=False)
class LetApp(Value):
    """The app rolls or draws whatever the table has not."""

    question: str


@frozen(slots=False, eq=False, repr=False)
class Back(Value):
    """Takes back the last face that was given, or abandons the roll if no face is left."""

    question: str


@frozen(slots=False, eq=False, repr=False)
class SetTables(Value):
    user: UserTables
    # Names a large change, such as "a reset". The tables from before it are kept as an earlier version.
    step: str = ""
    # The referee's own new tables, in a battle with tables of its own. None lets the session decide.
    kept: UserTables | None = None
    # True if the referee takes the practice battle's tables into their own.
    adopts: bool = False


@frozen(slots=False, eq=False, repr=False)
class ChangeAlbum(Value):
    """Changes the report's photographs or words. It makes no line in the log, and no step for Undo."""

    change: Callable[[Album], Album]


GameCommand = Undo | Redo | Look | Save | SaveCopy | SaveElsewhere
BattleCommand = Give | TypeFaces | GiveDie | Tell | LetApp | Back | SetTables | ChangeAlbum
