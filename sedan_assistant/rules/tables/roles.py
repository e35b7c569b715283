"""What each column of the referee's table is for."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache

from sedan_assistant.rules.tables.cells import NO_WEAPON, defences_in, distance_in, is_dash, looks_like_dice, weapons_in
from sedan_assistant.rules.tables.names import words

# The rulebook's lists of words, by what they tell.
RoleWords = Mapping[str, Sequence[str]]
_RANGES = ("maximum", "short", "medium", "long")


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

    @property
    def is_range(self) -> bool:
        return self in (Role.SHORT, Role.MEDIUM, Role.MAXIMUM)

    @property
    def label(self) -> str:
        """Returns the role's label. A range says which end it is, since “Long” often holds the end of medium range."""
        ends = {Role.SHORT: "short range, up to", Role.MEDIUM: "long range, beyond"}
        return ends.get(self, self.value)

    def can_use(self, cell: str) -> bool:
        if self.is_weapon:
            return cell == NO_WEAPON or bool(weapons_in(cell))
        if self.is_range:
            return distance_in(cell) is not None
        return self == Role.INFORMATION or bool(defences_in(cell))


def says(heading: str, known: RoleWords, *kinds: str) -> bool:
    return any(_has_one_of(heading, tuple(known[kind])) for kind in kinds)


@lru_cache(maxsize=1024)
def _has_one_of(heading: str, phrases: tuple[str, ...]) -> bool:
    line = f" {' '.join(words(heading))} "
    return any(f" {phrase} " in line for phrase in phrases)


def is_for_vehicles(heading: str, role: Role, known: RoleWords) -> bool:
    return role == Role.AGAINST_VEHICLES or (role == Role.WEAPON and not says(heading, known, "machine_gun"))


def propose_roles(columns: Mapping[str, Collection[str]], known: RoleWords) -> dict[str, Role]:
    roles = {heading: _combat_role(heading, cells, known) for heading, cells in columns.items()}
    ranges: dict[str, str] = {}
    for heading, cells in columns.items():
        band = _range_named(words(heading), known)
        if band and roles[heading] == Role.INFORMATION and _mostly(cells, Role.SHORT.can_use):
            ranges.setdefault(band, heading)
    if "long" in ranges:
        # Beside a medium column, a long column says where long range ends, and otherwise where it starts.
        ranges.setdefault("maximum" if "medium" in ranges else "medium", ranges["long"])
    bands = {"short": Role.SHORT, "medium": Role.MEDIUM, "maximum": Role.MAXIMUM}
    return roles | {ranges[band]: role for band, role in bands.items() if band in ranges}


def _combat_role(heading: str, cells: Collection[str], known: RoleWords) -> Role:
    def names(*kinds: str) -> bool:
        return says(heading, known, *kinds)

    # "Armour vs HE" is armour, and "Gun vs armour" is a gun.
    said = words(heading)
    subject = said[: next((place for place, word in enumerate(said) if word in known["against"]), len(said))]
    defends = says(" ".join(subject), known, "armour", "defence") and not names("piercing")
    faces = names("facing") and subject == said and not names("gun", "machine_gun", "piercing", "vehicles", "others")
    if defends or faces:
        # A mistyped die counts, so that it is refused as a defence and not passed as information.
        fits = _mostly(cells, lambda cell: Role.DEFENCE.can_use(cell) or looks_like_dice(cell))
        return Role.DEFENCE if fits and not names("thickness") else Role.INFORMATION
    # "Move die" is no weapon, but "Fire on the move" is one.
    rest = re.sub(rf"\b(?:{'|'.join(known['no_weapon'])})\b", "", " ".join(said))
    if names("no_weapon") and not says(rest, known, "gun", "machine_gun", "piercing"):
        return Role.INFORMATION
    if not any(map(Role.WEAPON.can_use, set(cells))):
        return Role.INFORMATION
    vehicles, others = names("vehicles", "armour", "piercing"), names("others")
    if vehicles != others:
        return Role.AGAINST_VEHICLES if vehicles else Role.AGAINST_OTHERS
    # Only a vehicle has a front and a side to be shot at.
    return Role.AGAINST_VEHICLES if names("facing") and not others and not names("machine_gun") else Role.WEAPON


def _range_named(said: list[str], known: RoleWords) -> str:
    allowed = {
        word for kind in (*_RANGES, "range", "distances", "gun", "vehicles", "cm", "mm", "in") for word in known[kind]
    }
    return next((band for band in _RANGES if set(said) & set(known[band])), "") if allowed >= set(said) else ""


def _mostly(cells: Collection[str], fits: Callable[[str], bool]) -> bool:
    """Whether at least half the filled cells fit. True of an empty column, which has only its heading to go by."""
    filled = [cell for cell in cells if cell and not is_dash(cell)]
    return sum(map(fits, filled)) * 2 >= len(filled)
