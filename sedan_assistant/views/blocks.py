"""What a page of the board's middle is made of, from top to bottom."""

from collections.abc import Mapping
from enum import StrEnum, auto
from types import MappingProxyType
from typing import NamedTuple

from sedan_assistant.rules.pieces import Unit
from sedan_assistant.views.board import TileMark
from sedan_assistant.views.offers import Entry, Offer
from sedan_assistant.views.shots import ResultCard


class Say(NamedTuple):
    text: str
    # The role of its type: turn, title, strong, body, bold, muted, or empty for ordinary text.
    role: str = ""
    tone: str = ""
    # It is the first thing to go where there is little room.
    spare: bool = False


class Look(StrEnum):
    BUTTONS = auto()
    # Buttons with a second line.
    TALL = auto()
    SWITCHES = auto()
    LINKS = auto()
    # A grid of faces or numbers, and one of longer labels.
    KEYS = auto()
    LIST = auto()
    # Each with a picture, one above the other.
    DOORS = auto()


class Row(NamedTuple):
    name: str
    offers: tuple[Offer, ...] = ()
    look: Look = Look.BUTTONS
    # Words, or a field, that come before the offers.
    lead: str = ""
    entry: Entry | None = None
    # Its offers roll or settle something, so a tap that was meant for what stood there before must miss them.
    rolls: bool = True
    # One of its offers is chosen at a time.
    exclusive: bool = False


class End(NamedTuple):
    """The firer or the target. Its names run from the longest to the shortest."""

    tone: str
    names: tuple[str, ...]
    art: str = ""
    choice: Offer | None = None
    # It is a hidden stand, and so has no picture.
    unseen: bool = False


class Duel(NamedTuple):
    """The German end is on the left."""

    ends: tuple[End, End]
    # The side that fires, if one is chosen.
    firing: str = ""
    between: Offer | None = None


class Rolled(NamedTuple):
    card: ResultCard | None = None
    hint: str = ""
    # A smaller line under the hint.
    note: str = ""
    warns: bool = False
    beside: Offer | None = None
    # Tells one roll from another with the same faces.
    id: int = 0
    # It is one of several.
    small: bool = False


class Needs(NamedTuple):
    heading: str
    lines: tuple[tuple[str, str], ...]
    # On the board it takes the heading's place.
    warning: str = ""

    @property
    def spoken(self) -> str:
        return f"{self.heading}: " + " ".join(f"{name}, {text}.".removeprefix(", ") for name, text in self.lines)


class Shape(StrEnum):
    CIRCLE = auto()
    EDGE = auto()
    # Only a stand's picture.
    STAND = auto()


class Diagram(NamedTuple):
    shape: Shape
    length: str
    art: str
    spoken: str


class Verdict(NamedTuple):
    """One thing to do, and the units that it is for, each with its die."""

    heading: str
    tone: str
    units: tuple[tuple[str, int], ...]

    @property
    def spoken(self) -> str:
        return f"{self.heading}: {', '.join(name for name, _ in self.units)}"


Block = Say | Row | Duel | Rolled | Needs | Diagram | Verdict


class PageView(NamedTuple):
    blocks: tuple[Block, ...]
    # What it asks or tells, for a screen reader. Results are left out, since the log's words for them are said.
    spoken: tuple[str, ...] = ()
    # What there is to measure, for the players' screen.
    measure: str = ""
    marks: Mapping[Unit, TileMark] = MappingProxyType({})
    # A tap on a tile is for this page, and not for a shot.
    picks: bool = False
    # The field that digits go to, once the referee has asked for the page.
    answer: Entry | None = None


def said(*blocks: Block) -> tuple[str, ...]:
    return tuple(block.text for block in blocks if isinstance(block, Say))


class Listed(NamedTuple):
    """A stand in a list, beside its picture, with whatever can be done to it."""

    side: str
    art: str
    name: str
    note: str
    row: Row | None = None


class MapPicture(NamedTuple):
    spoken: str = "The map"


class Panel(NamedTuple):
    title: str
    parts: tuple[Say | Row | Listed, ...]
