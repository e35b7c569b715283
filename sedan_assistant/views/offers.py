"""What a view offers, and the steps that its offers take."""

from enum import StrEnum, auto
from typing import NamedTuple

from attrs import evolve, frozen

from sedan_assistant.rules.battle.play import Command
from sedan_assistant.rules.pieces import Unit
from sedan_assistant.value import Value
from sedan_assistant.views.commands import BattleCommand, GameCommand

AnyCommand = Command | BattleCommand | GameCommand


@frozen(slots=False, eq=False, repr=False)
class Change(Value):
    """Sets fields of the console's desk, and nothing in the game."""

    values: tuple[tuple[str, object], ...]


def change(**values: object) -> Change:
    return Change(tuple(values.items()))


@frozen(slots=False, eq=False, repr=False)
class Tap(Value):
    unit: Unit


@frozen(slots=False, eq=False, repr=False)
class Key(Value):
    """One of the keys that type a shot. Empty takes one back."""

    character: str


class Move(StrEnum):
    ROLL = auto()
    # Leaves the page, or else drops the shot.
    ESCAPE = auto()
    SCARE = auto()
    DONE = auto()


class Input(StrEnum):
    FACES = auto()
    CARD = auto()
    DIE = auto()
    DISTANCE = auto()
    TO_BEAT = auto()
    ONE_DIE = auto()
    # One to remember for the kind of target that `question` names.
    DEFENCE = auto()
    DICE = auto()
    TESTERS = auto()
    STANDARD = auto()
    # A new value for what the desk is `changing`.
    CHANGE = auto()
    RESULT = auto()
    NOTE = auto()
    # For these, `question` holds a note's id, a stand's id and a side.
    NOTE_TEXT = auto()
    WHERE = auto()
    HIDDEN_STANDS = auto()
    PRIVATE_DICE = auto()
    REMINDER = auto()
    # A value on a page of This battle, and a new one there. `question` says which.
    IN_BATTLE = auto()
    NEW_IN_BATTLE = auto()
    CAPTION = auto()


@frozen(slots=False, eq=False, repr=False)
class Typed(Value):
    field: Input
    text: str = ""
    question: str = ""
    # The text is still being typed.
    live: bool = False


class Window(StrEnum):
    FORCES = auto()
    RENAME = auto()
    RULES = auto()
    PASTE = auto()
    IMPORT = auto()
    EXPORT = auto()
    ROW = auto()
    BATTLE = auto()
    PRACTICE = auto()
    QUICK = auto()
    SECRETS = auto()
    SAVED_FORCES = auto()
    KIT = auto()
    ODDS = auto()
    DICE_RECORD = auto()
    PLAYERS = auto()
    PHONES = auto()
    LOG = auto()
    SCENARIOS = auto()
    GAME = auto()
    DYLE = auto()
    REPORT = auto()
    NEXT_BATTLE = auto()


@frozen(slots=False, eq=False, repr=False)
class Open(Value):
    window: Window
    at: tuple[str, ...] = ()


@frozen(slots=False, eq=False, repr=False)
class Read(Value):
    """The whole of something that the board shows in short."""

    title: str
    heading: str
    paragraphs: tuple[str, ...]
    offers: tuple["Offer", ...] = ()


@frozen(slots=False, eq=False, repr=False)
class Menu(Value):
    """None stands for a line between groups."""

    name: str
    offers: tuple["Offer | None", ...]


@frozen(slots=False, eq=False, repr=False)
class MenuOf(Value):
    """A menu that is worked out only when it is wanted: a tile's, or that of a line of the log, newest first."""

    subject: Unit | int


@frozen(slots=False, eq=False, repr=False)
class Several(Value):
    steps: tuple["Step", ...]


NOTHING = Several(())
Step = AnyCommand | Change | Tap | Key | Move | Typed | Open | Read | Menu | MenuOf | Several


class Sign(StrEnum):
    MORE = auto()
    NEXT = auto()
    SWITCH = auto()
    TICKED = auto()
    BOX = auto()


class Offer(NamedTuple):
    label: str
    # None while it cannot be taken.
    does: Step | None
    sub: str = ""
    tone: str = ""
    # None for an offer that is no switch or choice.
    chosen: bool | None = None
    # The game calls for it next.
    lit: bool = False
    sign: Sign | None = None
    art: str = ""
    # For screen readers, where the label alone does not say what it does.
    name: str = ""
    # The key that does the same.
    key: str = ""
    # What a right click or a long press gives.
    other: Step | None = None
    # Every tap on it counts, however quickly it follows the last.
    counts: bool = False

    @property
    def spoken(self) -> str:
        said = self.name or " ".join(filter(None, (self.label[:200], self.sub[:200])))
        return f"{said}, called for" if self.lit else said


class Entry(NamedTuple):
    name: str
    hint: str
    does: Typed
    # The only letters that it takes; the others stay the game's keys. None takes any.
    letters: str | None = ""
    # Where the console holds the text, each letter is handed in as it is typed.
    text: str | None = None
    # Where it takes a short number: the single digits that need no Enter, since nothing can follow them.
    complete: tuple[str, ...] = ()
    # Digits that are followed by a stop were a firer's tag, and go on as a typed shot.
    gives_way: bool = False
    # What it answers. Half-typed text goes when that does, or it would run into the next answer.
    question: object = None
    # The stored text that the field starts with, for a value that is edited in place.
    value: str = ""

    def given(self, text: str, live: bool = False) -> Typed:
        return evolve(self.does, text=text, live=live)
