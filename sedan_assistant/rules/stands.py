"""A stand, its kinds, and what can become of it."""

from enum import StrEnum
from typing import assert_never

from sedan_assistant.records import frozen
from sedan_assistant.rules.sides import Side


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


@frozen
class Stand:
    id: int
    side: Side
    name: str
    type: str
    kind: Kind
    status: Status = Status.ON_TABLE
    # False for an AFV that was only named for Sabotage.
    in_roster: bool = True
    joined: int = 1


def fates(kind: Kind) -> tuple[Status, ...]:
    """What fire can do to a stand of this kind."""
    match kind:
        case Kind.AFV | Kind.VEHICLE:
            return Status.IMMOBILISED, Status.DESTROYED
        case Kind.FOOT | Kind.GUN | Kind.MINEFIELD | Kind.BUNKER | Kind.TEETH:
            return (Status.DESTROYED,)
        case _:
            assert_never(kind)


def fates_left(stand: Stand) -> tuple[Status, ...]:
    return tuple(fate for fate in fates(stand.kind) if fate != stand.status and stand.status.in_action)
