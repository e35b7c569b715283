"""What each column of the referee's table is for."""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from sedan_assistant.rules.cells import NO_WEAPON, weapons_in


class Role(StrEnum):
    WEAPON = "weapon"
    AGAINST_VEHICLES = "weapon against vehicles"
    AGAINST_OTHERS = "weapon against other targets"
    DEFENCE = "defence"
    # The distance up to which the range is short, is medium, and is long.
    SHORT = "short range"
    MEDIUM = "medium range"
    MAXIMUM = "maximum range"
    INFORMATION = "information"

    @property
    def is_weapon(self) -> bool:
        return self in (Role.WEAPON, Role.AGAINST_VEHICLES, Role.AGAINST_OTHERS)


def propose_roles(columns: Mapping[str, Sequence[str]]) -> dict[str, Role]:
    """A role for each heading, given the cells under it."""
    return {
        heading: Role.WEAPON if any(c == NO_WEAPON or weapons_in(c) for c in cells) else Role.INFORMATION
        for heading, cells in columns.items()
    }
