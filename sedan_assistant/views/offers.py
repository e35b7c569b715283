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
    """A key press in a typed shot. An empty key deletes the last character."""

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
    # A defence to remember for the kind of target that `question` names.
    DEFENCE = auto()
    DICE = auto()
    TESTERS = auto()
    STANDARD = auto()
    # A new value for what the desk is `changing`.
    CHANGE = auto()
    RESULT = auto()
    NOTE = auto()
    MARKER = auto()
    # `question` holds a note's id for NOTE_TEXT, a stand's id for WHERE, and a side for HIDDEN_STANDS.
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
    """Opens the full text of something that the board shortens."""

    title: str
    heading: str
    paragraphs: tuple[str, ...]
    offers: tuple["Offer", ...] = ()


@frozen(slots=False, eq=False, repr=False)
class Menu(Value):
    """A named list of offers, in which None is a separator."""

    name: str
    offers: tuple["Offer | None", ...]


@frozen(slots=False, eq=False, repr=False)
class MenuOf(Value):
    """Opens a tile's or a log line's menu, which is built only on demand. Lines count from the newest."""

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
    # None while the offer is disabled.
    does: Step | None
    sub: str = ""
    tone: str = ""
    # None for an offer that is no switch or choice.
    chosen: bool | None = None
    # Highlights the offer that the game calls for next.
    lit: bool = False
    sign: Sign | None = None
    art: str = ""
    # For screen readers, where the label alone does not say what it does.
    name: str = ""
    # The shortcut key.
    key: str = ""
    # The step for a right click or a long press.
    other: Step | None = None
    # Every tap counts, however quickly it follows the last.
    counts: bool = False

    @property
    def spoken(self) -> str:
        said = self.name or " ".join(filter(None, (self.label[:200], self.sub[:200])))
        return f"{said}, called for" if self.lit else said


class TextEntry(NamedTuple):
    name: str
    hint: str
    does: Typed
    # The only letters that the field takes; others stay the game's keys. None takes any.
    letters: str | None = ""
    # The text, if the console holds it. Each letter is then sent as it is typed.
    text: str | None = None
    # For a short number, the digits that need no Enter, since nothing can follow them.
    complete: tuple[str, ...] = ()
    # Digits followed by a full stop are a firer's tag, and continue as a typed shot.
    gives_way: bool = False
    # What the field answers. A change clears half-typed text, which would spoil the next answer.
    question: object = None
    # The stored text that the field starts with, for a value that is edited in place.
    value: str = ""

    def given(self, text: str, live: bool = False) -> Typed:
        return evolve(self.does, text=text, live=live)
