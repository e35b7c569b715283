"""What a page of the board's middle is made of, from top to bottom."""

from collections.abc import Mapping
from enum import StrEnum, auto
from types import MappingProxyType
from typing import NamedTuple

from sedan_assistant.rules.pieces import Unit
from sedan_assistant.views.board import TileMark
from sedan_assistant.views.offers import Offer, TextEntry
from sedan_assistant.views.shots import ResultCard


class Say(NamedTuple):
    text: str
    # The text style: turn, title, strong, body, bold, muted, or empty for ordinary text.
    role: str = ""
    tone: str = ""
    # A spare block is the first to be hidden where room is short.
    spare: bool = False


class Look(StrEnum):
    BUTTONS = auto()
    # Buttons with a second line.
    TALL = auto()
    SWITCHES = auto()
    LINKS = auto()
    # KEYS is a grid of faces or numbers, and LIST is a grid of longer labels.
    KEYS = auto()
    LIST = auto()
    # Buttons with pictures, one above the other.
    DOORS = auto()


class Row(NamedTuple):
    name: str
    offers: tuple[Offer, ...] = ()
    look: Look = Look.BUTTONS
    # Words, or a field, that come before the offers.
    lead: str = ""
    entry: TextEntry | None = None
    # The offers roll or settle something, so they ignore a tap meant for what was there before.
    rolls: bool = True
    # One of its offers is chosen at a time.
    exclusive: bool = False


class End(NamedTuple):
    """The firer or the target. Its names run from the longest to the shortest."""

    tone: str
    names: tuple[str, ...]
    art: str = ""
    choice: Offer | None = None
    # A hidden stand has no picture.
    unseen: bool = False


class Duel(NamedTuple):
    """The firer and the target of a shot, with the German end on the left."""

    ends: tuple[End, End]
    # The side that fires, if one is chosen.
    firing: str = ""
    between: Offer | None = None


class RollShown(NamedTuple):
    card: ResultCard | None = None
    hint: str = ""
    # A smaller line under the hint.
    note: str = ""
    warns: bool = False
    beside: Offer | None = None
    # Tells one roll from another with the same faces.
    id: int = 0
    # True where several results share the page.
    small: bool = False


class Needs(NamedTuple):
    heading: str
    lines: tuple[tuple[str, str], ...]
    # On the board, the warning replaces the heading.
    warning: str = ""

    @property
    def spoken(self) -> str:
        return f"{self.heading}: " + " ".join(f"{name}, {text}.".removeprefix(", ") for name, text in self.lines)


class Shape(StrEnum):
    CIRCLE = auto()
    EDGE = auto()
    # This shape shows only a stand's picture.
    STAND = auto()


class Diagram(NamedTuple):
    shape: Shape
    length: str
    art: str
    spoken: str


class UnitList(NamedTuple):
    """One thing to do, and the units that it is for, each with its die."""

    heading: str
    tone: str
    units: tuple[tuple[str, int], ...]

    @property
    def spoken(self) -> str:
        return f"{self.heading}: {', '.join(name for name, _ in self.units)}"


Block = Say | Row | Duel | RollShown | Needs | Diagram | UnitList


class PageView(NamedTuple):
    blocks: tuple[Block, ...]
    # Text for a screen reader. It omits results, which are spoken from the log.
    spoken: tuple[str, ...] = ()
    # What there is to measure, for the players' screen.
    measure: str = ""
    marks: Mapping[Unit, TileMark] = MappingProxyType({})
    # A tap on a tile picks the stand for this page, and aims no shot.
    picks: bool = False
    # The field that digits go to, once the referee has asked for the page.
    answer: TextEntry | None = None


def said(*blocks: Block) -> tuple[str, ...]:
    return tuple(block.text for block in blocks if isinstance(block, Say))


class Listed(NamedTuple):
    """A stand, a card or an effect in a list, beside its picture, with whatever can be done to it."""

    side: str
    art: str
    name: str
    note: str
    row: Row | None = None
    # Buttons at the end of the name's line. Only the laptop's windows show them.
    beside: tuple[Offer, ...] = ()


class MapPicture(NamedTuple):
    spoken: str = "The map"


class Panel(NamedTuple):
    title: str
    parts: tuple[Say | Row | Listed, ...]
