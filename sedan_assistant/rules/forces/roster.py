"""The optional roster of each side."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from attrs import evolve, frozen

from sedan_assistant.refusal import Refusal, checked_text
from sedan_assistant.rules.battle.facts import ByHand
from sedan_assistant.rules.battle.ledger import Fact
from sedan_assistant.rules.battle.outcomes import (
    CardDrawn,
    Corrected,
    StandChange,
    StandsRemoved,
    StandsSet,
    TaskOpened,
)
from sedan_assistant.rules.battle.play import Command, Past, Play, RemovesALine
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import WORKS, Due, Kind, Side, Skill, Stand, Status, free_tags
from sedan_assistant.rules.pieces.stands import Line, scattered_tag
from sedan_assistant.rules.tables.combat_rules import has_marker
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.stand_types import identify

MAX_STANDS = 500


@frozen
class Force:
    name: str
    lines: dict[Side, tuple[Line, ...]]
    note: str = ""


def own_name(stand: Stand) -> str:
    """Returns the stand's name without the number that format 1 added to tell stands apart. Tags do that now."""
    return stand.type if re.fullmatch(re.escape(stand.type) + " #[0-9]+", stand.name) else stand.name


def lines_for(stands: Iterable[Stand]) -> tuple[Line, ...]:
    runs = groupby(stands, lambda stand: (own_name(stand), stand.kind, stand.type))
    return tuple(Line(len(list(run)), name, kind, of if of != name else "") for (name, kind, of), run in runs)


def typed(tables: Tables, line: Line) -> tuple[str, Kind]:
    name = line.type or line.name
    if found := tables.find(name):
        return found[1].name, line.kind or (Kind.AFV if found[0] == "afv" else Kind.GUN)
    return name, line.kind or Kind.FOOT


def type_within(tables: Tables, type_name: str) -> str:
    """Returns the known type that is clearly named within an unknown one, such as “Char B1-bis Eure”."""
    identity = identify(tables, type_name)
    return "" if identity.doubt or tables.find(type_name) else identity.type


def with_types(tables: Tables, force: Force) -> Force:
    def mended(line: Line) -> Line:
        found = type_within(tables, line.type or line.name)
        return evolve(line, type=found, kind=typed(tables, Line(1, found))[1]) if found else line

    return evolve(force, lines={side: tuple(map(mended, lines)) for side, lines in force.lines.items()})


def types_to_give(tables: Tables, state: State) -> dict[int, str]:
    found = {name: type_within(tables, name) for name in {stand.type for stand in state.stands}}
    return {stand.id: found[stand.type] for stand in state.stands if found[stand.type]}


def force_of(state: State, name: str, sides: tuple[Side, ...]) -> Force:
    lines = {side: lines_for(state.roster(side)) for side in sides if state.roster(side)}
    if not lines:
        raise Refusal("There are no stands to save yet.")
    return Force(checked_text(name, "The force's name"), lines)


def next_stand_id(state: State) -> int:
    return max((stand.id for stand in (*state.stands, *state.removed)), default=0) + 1


def add_lines(
    play: Play,
    side: Side,
    lines: Sequence[Line],
    in_roster: bool = True,
    due: Due | None = None,
    hiding: str | None = None,
) -> None:
    state = play.state
    own = [stand for stand in state.stands if stand.side == side and not (stand.due or stand.is_hidden)]
    if len(own) + sum(line.count for line in lines) > MAX_STANDS:
        raise Refusal(f"A side has at most {MAX_STANDS} stands.")
    named_for_sabotage = [
        stand for stand in own if not stand.in_roster and in_roster and not (due or hiding is not None)
    ]
    added: list[Stand] = []
    joined = due.turn if due else state.turn
    tags, first_id = set(state.tags), next_stand_id(state)
    # Fortifications come last, so that the stands' tags run without a break.
    for line in sorted(lines, key=lambda line: (line.kind in WORKS, line.kind == Kind.MINEFIELD)):
        label, kind = typed(play.tables, line)
        name = checked_text(line.name, "A name") if line.type else label
        for _ in range(line.count):
            # An AFV that Sabotage knows already joins the roster as it is, immobilised or not.
            if known := next((stand for stand in named_for_sabotage if stand.type == label), None):
                named_for_sabotage.remove(known)
                added.append(evolve(known, name=name, in_roster=True, joined=state.turn))
                continue
            stand = Stand(first_id + len(added), side, name, label, kind, due is not None, in_roster, joined, due=due)
            stand = evolve(stand, hiding="" if kind == Kind.MINEFIELD and hiding is None else hiding)
            key = f"{state.outline.title} {name}"
            tags.add(tag := scattered_tag(tags, side, key) if stand.is_secret else next(free_tags(tags, side)))
            added.append(evolve(stand, tag=tag))
    play.record(StandsSet(tuple(added), StandChange.ADDED))


@frozen(slots=False, eq=False, repr=False)
class AddStands(Command):
    side: Side
    lines: tuple[Line, ...]
    hidden: bool = False

    def run(self, play: Play) -> None:
        if not self.lines:
            raise Refusal("Type the stands to add, like 3 x R-35.")
        # A hidden stand starts no roster, or its side's tiles of bare types would go when it is revealed.
        in_roster = not self.hidden or play.state.has_roster(self.side)
        add_lines(play, self.side, self.lines, in_roster, hiding="" if self.hidden else None)


@frozen(slots=False, eq=False, repr=False)
class AddForce(Command):
    force: Force

    def run(self, play: Play) -> None:
        for side, lines in self.force.lines.items():
            add_lines(play, side, lines)


@frozen(slots=False, eq=False, repr=False)
class AddFrenchAfv(Command):
    """Names an AFV for Sabotage, or as immobilised, without starting a roster."""

    type: str
    immobilised: bool = False
    count: int = 1

    def run(self, play: Play) -> None:
        line = Line(max(1, self.count), checked_text(self.type, "The AFV's name"), Kind.AFV)
        if self.immobilised:
            play.record(Corrected())
        known = len(play.state.stands)
        add_lines(play, Side.FRENCH, [line], uses_roster(play.state))
        if self.immobilised:
            SetStatus(tuple(stand.id for stand in play.state.stands[known:]), Status.IMMOBILISED).run(play)


@frozen(slots=False, eq=False, repr=False)
class SetStatus(Command):
    """Sets stands' status. A move into or out of reserve mends no harm; ON_TABLE puts any other back in action."""

    stands: tuple[int, ...]
    status: Status
    correction: bool = False

    def run(self, play: Play) -> None:
        stands, to = [stand for stand in map(play.state.stand, self.stands) if stand.status != self.status], self.status
        if stands and self.correction:
            play.record(Corrected())
        if to in (Status.ON_TABLE, Status.OFF_TABLE):
            moving = (stand for stand in stands if stand.off_table != (to == Status.OFF_TABLE))
            if moved := tuple(evolve(stand, off_table=not stand.off_table, due=None) for stand in moving):
                play.record(StandsSet(moved, StandChange.MOVED))
        for stand in stands if to != Status.OFF_TABLE else ():
            if stand.condition.status != to and (stand.status, to) != (Status.OFF_TABLE, Status.ON_TABLE):
                play.record(ByHand(stand.id, stand.label, to, id=play.new_id(), turn=play.turn))


@frozen(slots=False, eq=False, repr=False)
class SetKind(Command):
    stands: tuple[int, ...]
    kind: Kind

    def run(self, play: Play) -> None:
        if stands := [stand for stand in map(play.state.stand, self.stands) if stand.kind != self.kind]:
            play.record(StandsSet(tuple(evolve(stand, kind=self.kind) for stand in stands), StandChange.KIND))


@frozen(slots=False, eq=False, repr=False)
class SetTypes(Command):
    types: Mapping[int, str]

    def run(self, play: Play) -> None:
        changed = []
        for stand, wanted in ((play.state.stand(key), name) for key, name in self.types.items()):
            name, kind = typed(play.tables, Line(1, checked_text(wanted, "The type")))
            if name != stand.type:
                kind = kind if play.tables.find(name) else stand.kind
                changed.append(evolve(stand, name=own_name(stand), type=name, kind=kind))
        if changed:
            play.record(StandsSet(tuple(changed), StandChange.TYPE))


@frozen(slots=False, eq=False, repr=False)
class RenameStand(Command):
    stand: int
    name: str

    def run(self, play: Play) -> None:
        stand, name = play.state.stand(self.stand), checked_text(self.name, "The name")
        if name != stand.name:
            play.record(StandsSet((evolve(stand, name=name),), StandChange.NAME))


@frozen(slots=False, eq=False, repr=False)
class SetSkill(Command):
    stand: int
    # None means the skill of the stand's side.
    skill: Skill | None

    def run(self, play: Play) -> None:
        if (stand := play.state.stand(self.stand)).skill != self.skill:
            play.record(StandsSet((evolve(stand, skill=self.skill),), StandChange.SKILL))


@frozen(slots=False, eq=False, repr=False)
class SetGun(Command):
    """Chooses the gun of a stand whose type was built with either of two. `name` is the gun's, for the log."""

    stand: int
    second: bool
    name: str

    def run(self, play: Play) -> None:
        if (stand := play.state.stand(self.stand)).has_second_gun != self.second:
            play.record(StandsSet((evolve(stand, has_second_gun=self.second),), StandChange.GUN, self.name))


@frozen(slots=False, eq=False, repr=False)
class Mark(Command):
    stand: int
    marker: str

    def run(self, play: Play) -> None:
        stand, marker = play.state.stand(self.stand), checked_text(self.marker, "The marker")
        if not has_marker(stand.markers, marker):
            replaces = play.tables.user.combat.rule_of(marker).replaces
            clears = tuple(each for each in stand.markers if has_marker(replaces, each))
            play.record(
                ByHand(stand.id, stand.label, None, (marker,), clears, None, replaces, id=play.place, turn=play.turn)
            )


@frozen(slots=False, eq=False, repr=False)
class Clear(Command):
    """Clears one marker from a stand. With no marker named, it clears all but situations."""

    stand: int
    marker: str = ""

    def run(self, play: Play) -> None:
        stand = play.state.stand(self.stand)
        spares = None if self.marker else tuple(sorted(play.tables.user.combat.situations))
        clears = (self.marker,) if self.marker else ()
        change = ByHand(stand.id, stand.label, clears=clears, spares=spares, id=play.place, turn=play.turn)
        if change.act_on(stand.id, stand.condition) != stand.condition:
            play.record(change)


@frozen(slots=False, eq=False, repr=False)
class RemoveStands(RemovesALine):
    stands: tuple[int, ...]

    def run(self, play: Play) -> None:
        if self.stands:
            play.record(StandsRemoved(tuple(map(play.state.stand, self.stands))))


@frozen(slots=False, eq=False, repr=False)
class DropOne(Command):
    """Removes the newest of these stands that has nothing recorded against it, or else the newest of all."""

    stands: tuple[int, ...]

    def run(self, play: Play) -> None:
        if not self.stands:
            raise Refusal("There is no such stand to remove.")
        recorded = set(_on_record(play.past))
        stand = max(map(play.state.stand, self.stands), key=lambda stand: (stand.id not in recorded, stand.id))
        outcomes = (outcome for action in play.past for outcome in action.outcomes)
        begun = any(
            isinstance(each, Fact | CardDrawn | TaskOpened) and not isinstance(each, ByHand) for each in outcomes
        )
        # A scenario's stands come with the first action, and their tags may be printed on labels already.
        printed = bool(play.past and play.past[0].state.find_stand(stand.id))
        play.record(StandsRemoved((stand,), frees_tags=not (begun or printed or stand.id in recorded)))


def _on_record(past: Past) -> Iterator[int]:
    for outcome in (outcome for action in past for outcome in action.outcomes):
        match outcome:
            case StandsSet(stands, why):
                yield from (stand.id for stand in stands if why != StandChange.ADDED or stand.off_table)
            case Fact():
                yield from outcome.stands
            case TaskOpened(task):
                yield task.stand


def uses_roster(state: State) -> bool:
    return any(stand.kind == Kind.AFV and not (stand.due or stand.is_hidden) for stand in state.roster(Side.FRENCH))
