"""The two armies as tiles, for the referee's board and the players' screen."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from functools import cache, lru_cache
from typing import Any, NamedTuple

from sedan_assistant.refusal import shorten
from sedan_assistant.rules.battle.attacks import have_fired
from sedan_assistant.rules.battle.rolls import Test, UnitRoll, scare_of
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cpts import cpts_this_turn
from sedan_assistant.rules.forces.roster import own_name
from sedan_assistant.rules.pieces import STAND_KINDS, WORKS, Kind, Side, Stand, Status, Unit, unit_of
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.storage import shipped
from sedan_assistant.views.offers import Menu, MenuOf, Offer, Step, Tap
from sedan_assistant.views.wording import counted

# A very long imported table gets tiles for only this many types. The rest can be fired through a roster.
MOST_TYPES = 60
MOST_ITEMS = 40
# A short name drops these words, since the stand's picture already says them.
_PICTURED = re.compile(r"(?i)\s*\b(?:infantry|platoon|tank|gun|barrel|char|renault|amd)\b(?! gun)")


class Shows(StrEnum):
    STAND = auto()
    # TYPE and CHOSEN_GUN are for a side with no roster.
    TYPE = auto()
    CHOSEN_GUN = auto()
    # All of a side's fortifications.
    WORKS = auto()


class Fate(StrEnum):
    WELL = auto()
    MARKED = auto()
    IMMOBILISED = auto()
    ABSENT = auto()
    LOST = auto()


class TileView(NamedTuple):
    unit: Unit
    shows: Shows
    # The names run from the longest to the shortest.
    names: tuple[str, ...]
    art: str
    tag: int = 0
    fate: Fate = Fate.WELL
    # The state is a word such as "Pinned", or a type's tally of losses.
    state: str = ""
    fired: bool = False
    # A situation is a marker such as "in cover", which does not count as harm.
    situations: str = ""

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def side(self) -> str:
        return self.unit.side

    @property
    def does(self) -> Step:
        return self.menu if self.shows == Shows.WORKS else Tap(self.unit)

    @property
    def menu(self) -> Step:
        return MenuOf(self.unit)

    @property
    def spoken(self) -> str:
        name = f"{self.tag}, {self.name}" if self.tag else f"{self.unit.side.label} {self.name}"
        state = self.state[:1].lower() + self.state[1:80]
        return ", ".join(filter(None, (name[:80], state, self.situations[:80], "has fired" if self.fired else "")))


class TileMark(NamedTuple):
    """The highlight, die and note that the current shot or procedure draws over a tile."""

    firer: bool = False
    target: bool = False
    picked: bool = False
    # The tile can be tapped for the current shot or procedure.
    lit: bool = False
    # The face that the stand's die rolled.
    face: int = 0
    sides: int = 6
    note: str = ""
    urgent: bool = False
    # The colour of its die and its note.
    tone: str = ""

    @property
    def spoken(self) -> str:
        roles = ("firer" if self.firer else "", "target" if self.target else "", "picked" if self.picked else "")
        return ", ".join(filter(None, (*roles, f"rolls {self.face}" if self.face else "", self.note)))


@cache
def _pictures() -> dict[str, Any]:
    return shipped.toml("silhouettes.toml")


def silhouette(side: Side, kind: Kind, type_name: str) -> str:
    own = _pictures()["types"].get(type_name) if kind in (Kind.AFV, Kind.GUN) else None
    return f"units/{own or _pictures()['kinds'][kind].format(side=side)}"


def first_gun(side: Side) -> str:
    return str(_pictures()["first_gun"][side])


@lru_cache(maxsize=256)
def _shorter(name: str) -> str:
    return " ".join(_PICTURED.sub("", name).replace("PzKpfw", "Pz").split()) or name


def names_of(stand: Stand) -> tuple[str, ...]:
    """Returns the stand's names, longest first. Shorter ones drop what its picture shows, then the last words."""
    name = own_name(stand)
    words = _shorter(name).split()
    # One word will do, unless it is only a calibre or "Pz".
    shortest = words[:1] if len(words[0]) > 3 else words[:2]
    return tuple(dict.fromkeys((name, *map(" ".join, (words, words[:2], shortest)))))


def _fate(stand: Stand, markers: Sequence[str]) -> Fate:
    if stand.status.is_lost or stand.status == Status.OFF_TABLE:
        return Fate.LOST if stand.status.is_lost else Fate.ABSENT
    return Fate.IMMOBILISED if stand.status == Status.IMMOBILISED else Fate.MARKED if markers else Fate.WELL


@lru_cache(maxsize=2048)
def stand_tile(
    stand: Stand, fired: bool = False, panicked: bool = False, situations: frozenset[str] = frozenset()
) -> TileView:
    calm = tuple(each for each in stand.markers if each.casefold() in situations and not stand.status.is_lost)
    # A narrow tile shows only its first marker. The chart does not rank markers, so the newest comes first.
    markers = [each for each in reversed(stand.markers) if each.casefold() not in situations]
    fate, status = (
        _fate(stand, markers),
        [each.value for each in (stand.status, stand.condition.status) if each != Status.ON_TABLE],
    )
    states = (
        status[:1] if fate == Fate.LOST else [*dict.fromkeys(status), *(["panicked"] if panicked else []), *markers]
    )
    state = f"due turn {stand.due.turn}" if stand.due and fate != Fate.LOST else ", ".join(states)
    art = silhouette(stand.side, stand.kind, stand.type)
    fate = Fate.MARKED if panicked and fate == Fate.WELL else fate
    return TileView(
        unit_of(stand),
        Shows.STAND,
        names_of(stand),
        art,
        stand.tag,
        fate,
        state[:1].upper() + state[1:],
        fired,
        ", ".join((*(["hidden"] if stand.is_hidden else []), *calm)),
    )


def stand_tiles(tables: Tables, state: State, stands: Iterable[Stand]) -> list[TileView]:
    """Returns the stands' tiles. A stand that has panicked is marked so until the turn ends."""
    fired, scare = have_fired(state), scare_of(state)
    tests = scare.tests if scare and scare.turn == state.turn else ()
    panicked = {test.stand for test in tests if test.result == Test.PANICS}
    situations = tables.user.combat.situations
    return [stand_tile(stand, stand.id in fired, stand.id in panicked, situations) for stand in stands]


def works_of(state: State, side: Side) -> list[Stand]:
    return [stand for stand in state.stands if stand.side == side and stand.kind in WORKS]


def guns_of(tables: Tables, side: Side) -> list[str]:
    return [row.name for row in tables.by_key["guns"].rows if row.side in (None, side)]


def gun_menu(tables: Tables, chosen: Unit) -> Menu:
    guns = guns_of(tables, chosen.side)[:MOST_ITEMS]
    return Menu(
        "Which gun", tuple(Offer(gun, Tap(Unit(chosen.side, type=gun)), chosen=gun == chosen.type) for gun in guns)
    )


def tally(state: State, side: Side) -> Counter[str]:
    """Counts untagged losses by type. Units that ran away in the Panzer Scare have no type, and count as Foot."""
    lost = state.untagged_losses(side)
    return Counter(Kind.FOOT.label if each.harm.status == Status.RAN_AWAY else each.name for each in lost)


def tiles(tables: Tables, state: State, side: Side, gun: str) -> tuple[TileView, ...]:
    own = [stand for stand in state.stands if stand.side == side and stand.kind in STAND_KINDS]
    if any(stand.in_roster and not stand.is_secret for stand in own) or (state.scenario and state.has_roster(side)):
        found = stand_tiles(tables, state, own)
    else:
        types = [row.name for row in tables.by_key["afv"].rows if row.side in (None, side)][:MOST_TYPES]
        bare = [(Shows.TYPE, Kind.AFV, name) for name in types]
        bare += [(Shows.CHOSEN_GUN, Kind.GUN, gun), (Shows.TYPE, Kind.FOOT, Kind.FOOT.label)]
        found, lost = [], tally(state, side)
        for shows, kind, name in bare:
            art = silhouette(side, kind, name)
            found.append(
                TileView(
                    Unit(side, type=name),
                    shows,
                    (name, _shorter(name)),
                    art,
                    state=f"{lost[name]} lost" if lost[name] else "",
                )
            )
        # A stand named only for Sabotage gets no tile until it has a result, so that no tile moves meanwhile.
        found += stand_tiles(
            tables,
            state,
            (stand for stand in own if stand.id in state.unseen or _fate(stand, stand.markers) != Fate.WELL),
        )
    if works := works_of(state, side):
        standing = [each for each in works if not each.status.is_lost] or works
        one_kind, gone = len({each.kind for each in standing}) == 1, standing[0].status.is_lost
        name = standing[0].kind.label if one_kind else "fortifications"
        names = (f"{len(standing)} × {name}" if one_kind else f"{len(standing)} {name}",)
        art = silhouette(side, standing[0].kind, "")
        found.append(
            TileView(
                Unit(side), Shows.WORKS, names, art, 0, Fate.LOST if gone else Fate.WELL, "Destroyed" if gone else ""
            )
        )
    return tuple(found)


def cpts_left(state: State, side: Side) -> str:
    """Returns the Cpts left or overspent, in words. Cut lines can halve Cpts that are already spent."""
    if (cpts := cpts_this_turn(state, side)) is None:
        return ""
    return f"{counted(cpts.left, 'Cpt')} left" if cpts.left >= 0 else f"{counted(-cpts.left, 'Cpt')} overspent"


def short_of_cpts(state: State, side: Side, cost: int) -> str:
    """Returns a warning if the side cannot pay `cost`. It is empty before the turn's Cpts are rolled."""
    if not cost or (cpts := cpts_this_turn(state, side)) is None or cpts.left >= cost:
        return ""
    return f"It costs {counted(cost, 'Cpt')}, and the {side.label} side has {cpts.left if cpts.left > 0 else 'none'}."


def short_name(state: State, test: UnitRoll) -> str:
    stand = state.find_stand(test.stand)
    return str(stand.tag) if stand and stand.tag else shorten(test.name, 24)
