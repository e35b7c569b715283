"""A stand, its kinds, and what can become of it."""

from collections.abc import Container, Iterator
from enum import StrEnum
from hashlib import sha256
from itertools import chain, count, islice
from typing import NamedTuple, assert_never

from attrs import frozen

from sedan_assistant.rules.pieces.sides import Side


class Status(StrEnum):
    ON_TABLE = "on table"
    OFF_TABLE = "off table"
    IMMOBILISED = "immobilised"
    DESTROYED = "destroyed"
    RAN_AWAY = "ran away"

    @property
    def in_action(self) -> bool:
        return self in (Status.ON_TABLE, Status.IMMOBILISED)

    @property
    def is_lost(self) -> bool:
        return self in (Status.DESTROYED, Status.RAN_AWAY)


class Kind(StrEnum):
    FOOT = "foot"
    GUN = "gun"
    AFV = "afv"
    VEHICLE = "vehicle"
    MINEFIELD = "minefield"
    BUNKER = "bunker"
    TEETH = "teeth"

    @property
    def label(self) -> str:
        return {Kind.AFV: "AFV", Kind.TEETH: "Dragon's Teeth"}.get(self) or self.capitalize()

    @property
    def is_vehicle(self) -> bool:
        return self in (Kind.AFV, Kind.VEHICLE)


STAND_KINDS = (Kind.FOOT, Kind.GUN, Kind.AFV, Kind.VEHICLE)
WORKS = (Kind.MINEFIELD, Kind.BUNKER, Kind.TEETH)
HIDDEN = "A hidden stand"
MAX_TAG = 9_999


class Skill(StrEnum):
    RAW = "raw"
    VETERAN = "veteran"
    OTHER = "other"

    @property
    def label(self) -> str:
        return "neither Raw nor Veteran" if self == Skill.OTHER else self.capitalize()


@frozen
class Due:
    turn: int
    where: str = ""
    secret: bool = False


class Harm(NamedTuple):
    status: Status
    # Turn 0 is before the battle.
    turn: int
    # The id of the fact that caused the harm.
    fact: int


class SecondMarker(NamedTuple):
    """The result of a shot that gave its target a marker which it had already."""

    fact: int
    fate: Status | None
    marker: str
    says: str = ""


class Condition(NamedTuple):
    # The last harm is the stand's fate. A stand can be immobilised first, and lost later.
    harms: tuple[Harm, ...] = ()
    markers: tuple[str, ...] = ()
    second_markers: tuple[SecondMarker, ...] = ()
    # The markers that lapsed while the stand was lost. They come off if it is put back.
    lapsed: tuple[str, ...] = ()

    @property
    def status(self) -> Status:
        return self.harms[-1].status if self.harms else Status.ON_TABLE


UNHARMED = Condition()


@frozen
class Stand:
    id: int
    side: Side
    name: str
    type: str
    kind: Kind
    # True for a stand that is in reserve or yet to arrive.
    off_table: bool = False
    # False for an AFV that was only named for Sabotage.
    in_roster: bool = True
    joined: int = 1
    # The short number on the stand's tile and base. A stand-in has none.
    tag: int = 0
    due: Due | None = None
    # None means the skill of the stand's side.
    skill: Skill | None = None
    # True if the stand has the second gun, for a type that was built with either of two.
    has_second_gun: bool = False
    # For a stand or fortification that the enemy cannot see: the note of where it is, which may be empty.
    hiding: str | None = None
    # The ledger alone sets the condition, and it is never stored.
    condition: Condition = UNHARMED

    @property
    def status(self) -> Status:
        harm = self.condition.status
        return Status.OFF_TABLE if self.off_table and not harm.is_lost else harm

    @property
    def markers(self) -> tuple[str, ...]:
        return self.condition.markers

    @property
    def is_hidden(self) -> bool:
        return self.hiding is not None

    @property
    def is_secret(self) -> bool:
        return self.hiding is not None or (self.due is not None and self.due.secret)

    @property
    def label(self) -> str:
        return f"{self.name} ({self.tag})" if self.tag else self.name


@frozen
class Line:
    """One line of an army list, as it was read."""

    count: int
    name: str
    # None means the kind of the type's row in the tables, or else Foot.
    kind: Kind | None = None
    # The type's name in the tables. If it is empty, `name` is the type.
    type: str = ""


def free_tags(used: Container[int], side: Side) -> Iterator[int]:
    """Yields unused tags: 1 to 49 for the Germans, 51 to 99 for the French, and then from 101 for both."""
    return (tag for tag in chain(_own_tags(side), count(101)) if tag not in used)


def scattered_tag(used: Container[int], side: Side, key: str) -> int:
    """Picks a free tag for a secret stand. The same `key` picks the same tag, and gives no hint of other secrets."""
    free = [tag for tag in _own_tags(side) if tag not in used] or list(islice(free_tags(used, side), 50))
    return min(free, key=lambda tag: sha256(f"{key} {tag}".encode()).digest())


def _own_tags(side: Side) -> range:
    return range(1, 50) if side == Side.GERMAN else range(51, 100)


def may_have_tag(side: Side, tag: int) -> bool:
    return tag in _own_tags(side) or 101 <= tag <= MAX_TAG


def fates(kind: Kind) -> tuple[Status, ...]:
    match kind:
        case Kind.AFV | Kind.VEHICLE:
            return Status.IMMOBILISED, Status.DESTROYED
        case Kind.FOOT | Kind.GUN | Kind.MINEFIELD | Kind.BUNKER | Kind.TEETH:
            return (Status.DESTROYED,)
        case _:
            assert_never(kind)
