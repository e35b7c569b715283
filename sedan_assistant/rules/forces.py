"""The optional roster of each side."""

from itertools import groupby

from attrs import evolve

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal, checked_text
from sedan_assistant.rules.force_lists import MAX_STANDS, Line, identify, read_list
from sedan_assistant.rules.outcomes import Corrected, StandChange, StandsRemoved, StandsSet
from sedan_assistant.rules.play import Command, OffAList, Play
from sedan_assistant.rules.sabotage import uses_roster
from sedan_assistant.rules.sides import Side
from sedan_assistant.rules.stands import WORKS, Kind, Stand, Status, free_tags
from sedan_assistant.rules.state import State


@frozen
class Force:
    """A list kept for reuse."""

    name: str
    lines: dict[Side, tuple[Line, ...]]
    note: str = ""


def force_of(state: State, name: str, sides: tuple[Side, ...]) -> Force:
    lines = {
        side: tuple(
            Line(len(list(run)), label, kind)
            for (label, kind), run in groupby(state.roster(side), lambda stand: (stand.type, stand.kind))
        )
        for side in sides
        if state.roster(side)
    }
    if not lines:
        raise Refusal("There are no stands to save yet.")
    return Force(checked_text(name, "The force's name"), lines)


def _add(play: Play, side: Side, lines: list[Line], in_roster: bool = True, status: Status = Status.ON_TABLE) -> None:
    state = play.state
    own = [stand for stand in state.stands if stand.side == side]
    if len(own) + sum(line.count for line in lines) > MAX_STANDS:
        raise Refusal(f"A side has at most {MAX_STANDS} stands.")
    named_for_sabotage = [stand for stand in own if not stand.in_roster and in_roster]
    added: list[Stand] = []
    tags = free_tags(state.tags, side)
    typed = [(line, *identify(play.tables, line.name)) for line in lines]
    # Fortifications come last, so that the stands' tags run without a break.
    for line, label, kind in sorted(typed, key=lambda each: (each[0].kind or each[2]) in WORKS):
        for _ in range(line.count):
            # An AFV that Sabotage knows already joins the roster as it is, immobilised or not.
            if known := next((stand for stand in named_for_sabotage if stand.type == label), None):
                named_for_sabotage.remove(known)
                added.append(evolve(known, in_roster=True, joined=state.turn))
                continue
            new_id, kind = state.next_id + len(added), line.kind or kind or Kind.FOOT
            added.append(Stand(new_id, side, label, label, kind, status, in_roster, state.turn, next(tags)))
    play.record(StandsSet(tuple(added), StandChange.ADDED))


@frozen
class AddStands(Command):
    side: Side
    text: str

    def run(self, play: Play) -> None:
        if not (lines := read_list(self.text)):
            raise Refusal("Type the stands to add, like 3 x R-35.")
        _add(play, self.side, lines)


@frozen
class AddForce(Command):
    force: Force

    def run(self, play: Play) -> None:
        for side, lines in self.force.lines.items():
            _add(play, side, list(lines))


@frozen
class AddFrenchAfv(Command):
    """Names an AFV for Sabotage, or as immobilised, without starting a roster."""

    type: str
    immobilised: bool = False
    count: int = 1

    def run(self, play: Play) -> None:
        line = Line(max(1, self.count), checked_text(self.type, "The AFV's name"), Kind.AFV)
        if self.immobilised:
            play.record(Corrected())
        status = Status.IMMOBILISED if self.immobilised else Status.ON_TABLE
        _add(play, Side.FRENCH, [line], uses_roster(play.state), status)


@frozen
class SetStatus(Command):
    stands: tuple[int, ...]
    status: Status
    correction: bool = False

    def run(self, play: Play) -> None:
        stands = [stand for stand in map(play.state.stand, self.stands) if stand.status != self.status]
        if stands and self.correction:
            play.record(Corrected())
        if stands:
            play.record(StandsSet(tuple(evolve(stand, status=self.status) for stand in stands), StandChange.STATUS))


@frozen
class SetKind(Command):
    stands: tuple[int, ...]
    kind: Kind

    def run(self, play: Play) -> None:
        if stands := [stand for stand in map(play.state.stand, self.stands) if stand.kind != self.kind]:
            play.record(StandsSet(tuple(evolve(stand, kind=self.kind) for stand in stands), StandChange.KIND))


@frozen
class RenameStand(Command):
    stand: int
    name: str

    def run(self, play: Play) -> None:
        stand, name = play.state.stand(self.stand), checked_text(self.name, "The name")
        if name != stand.name:
            play.record(StandsSet((evolve(stand, name=name),), StandChange.NAME))


@frozen
class Mark(Command):
    stand: int
    marker: str

    def run(self, play: Play) -> None:
        stand, marker = play.state.stand(self.stand), checked_text(self.marker, "The marker")
        if marker not in stand.markers:
            play.record(StandsSet((evolve(stand, markers=(*stand.markers, marker)),), StandChange.MARKED, marker))


@frozen
class Clear(Command):
    """With no marker named, it clears them all."""

    stand: int
    marker: str = ""

    def run(self, play: Play) -> None:
        stand = play.state.stand(self.stand)
        kept = tuple(marker for marker in stand.markers if self.marker not in ("", marker))
        if kept != stand.markers:
            play.record(StandsSet((evolve(stand, markers=kept),), StandChange.CLEARED, self.marker))


@frozen
class RemoveStands(OffAList):
    stands: tuple[int, ...]

    def run(self, play: Play) -> None:
        if self.stands:
            play.record(StandsRemoved(tuple(map(play.state.stand, self.stands))))
