"""Case F: whether a line runs from a German Mechanized unit to Paris."""

from collections import deque
from collections.abc import Iterable

Hex = tuple[int, int]
PARIS: Hex = (0, 0)
_STEPS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def neighbours(place: Hex) -> list[Hex]:
    return [(place[0] + q, place[1] + r) for q, r in _STEPS]


def distance(place: Hex) -> int:
    return max(abs(place[0]), abs(place[1]), abs(place[0] + place[1]))


def held(allied: Iterable[Hex], unit_in_paris_blocks: bool = True) -> set[Hex]:
    """Returns the hexes of the Allied units that block a line, and of their zones of control."""
    units = {(q, r) for q, r in allied if unit_in_paris_blocks or (q, r) != PARIS}
    return units.union(*map(neighbours, units))


def paris_threat(
    mechanized: Iterable[Hex],
    allied: Iterable[Hex],
    *,
    impassable: Iterable[Hex] = (),
    reach: int = 16,
    unit_in_paris_blocks: bool = True,
) -> list[Hex] | None:
    """A shortest threatening line, from the hex beside the German unit to Paris, or None.

    A German unit in Paris itself gives the empty line, so test the result with `is None`.
    """
    germans = {(q, r) for q, r in mechanized}
    if PARIS in germans:
        return []
    closed = held(allied, unit_in_paris_blocks) | {(q, r) for q, r in impassable}
    if PARIS in closed or not germans or reach < 1:
        return None
    lines = deque([[PARIS]])
    while lines:
        line = lines.popleft()
        for place in neighbours(line[0]):
            if place in germans:
                return line
            if place not in closed and len(line) < reach:
                closed.add(place)
                lines.append([place, *line])
    return None
