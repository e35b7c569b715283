"""Terrain, and the checks made at set-up. They warn and never block."""

from typing import NamedTuple

from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import STAND_KINDS, WORKS, EffectKind, Kind, Side, Stand
from sedan_assistant.rules.tables.model import Rulebook


class FootCheck(NamedTuple):
    foot: int
    stands: int

    @property
    def needed(self) -> int:
        return -(-self.stands // 2)

    @property
    def short(self) -> int:
        """Returns how many Foot to add, or other stands to drop. Each added Foot counts among the stands too."""
        return max(0, self.stands - 2 * self.foot)

    @property
    def passes(self) -> bool:
        return self.foot >= self.needed


def may_cross_teeth(book: Rulebook, kind: Kind) -> bool:
    return kind in book.crosses_teeth


def has_road_bonus(state: State, side: Side) -> bool:
    return side != Side.FRENCH or not state.in_force(EffectKind.REFUGEES)


def allowed_works(book: Rulebook, side: Side) -> list[Kind]:
    return [kind for kind in WORKS if kind not in book.barred_works[side]]


def barred_works(book: Rulebook, state: State, side: Side) -> list[Stand]:
    return [stand for stand in state.roster(side) if stand.kind in book.barred_works[side]]


def foot_check(state: State) -> FootCheck | None:
    """Counts the Foot in the French roster as first entered. Neither losses nor reinforcements count."""
    stands = [stand for stand in state.roster(Side.FRENCH) if stand.kind in STAND_KINDS]
    if not stands:
        return None
    set_up = min(stand.joined for stand in stands)
    first = [stand for stand in stands if stand.joined == set_up]
    return FootCheck(sum(stand.kind == Kind.FOOT for stand in first), len(first))
