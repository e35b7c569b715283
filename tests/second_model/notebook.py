"""A referee's paper notebook of one battle: what has been played, and what still waits. It shares no code with the app.

A `Page` is the whole game after one action, so Undo only turns back a page. A correction rewrites a deed where it stands.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from tests.second_model.model import DESTROYED, IMMOBILISED, NO_EFFECT, Event, replay

GERMAN, FRENCH = "german", "french"


class Listed(NamedTuple):
    side: str
    name: str
    vehicle: bool
    die: int
    fails_sabotage_on: int = 1


ROSTER = {
    1: Listed(GERMAN, "PzKpfw III", True, 6),
    2: Listed(GERMAN, "PzKpfw IV", True, 6),
    3: Listed(GERMAN, "infantry", False, 6),
    51: Listed(FRENCH, "R-35", True, 4),
    52: Listed(FRENCH, "Char B1-bis", True, 8, 2),
    53: Listed(FRENCH, "Somua S-35", True, 8),
    54: Listed(FRENCH, "infantry", False, 6),
    55: Listed(FRENCH, "infantry", False, 6),
}
VEHICLES = {tag: each.vehicle for tag, each in ROSTER.items()}

# The chart is made up, and is read by the total. Fire at Foot has no bands, so its result waits for the referee.
AT_VEHICLES = {
    1: NO_EFFECT,
    2: "dazed",
    3: "pinned",
    4: "pinned",
    5: "burning",
    6: "burning",
    7: IMMOBILISED,
    8: DESTROYED,
}
ASSAULT_ON_FOOT = {1: NO_EFFECT, 2: "dazed", 3: "pinned", 4: "pinned", 5: "burning", 6: DESTROYED}
RANGES = {"short": 1, "medium": 0, "long": -1}
PINNED_FIRER = -1
BOMBARDMENT, BOMBARDMENT_DIE = "bombardment", 8
BREAK_POINT = 2


def tags_of(side):
    return [tag for tag, each in ROSTER.items() if each.side == side]


def enemy_of(side):
    return FRENCH if side == GERMAN else GERMAN


class Aim(NamedTuple):
    side: str
    # A tag, or BOMBARDMENT.
    firer: int | str
    targets: tuple[int, ...]
    range: str = "medium"
    assault: bool = False
    # The app's id for a bombardment's card, or 0.
    card: int = 0


class Shot(NamedTuple):
    firer: int | str
    target: int
    die: int
    bonus: int
    assault: bool
    strikes_back: bool
    at_the_lost: bool
    # The firer was out of play, so the chart's result waits for the referee's word.
    held: bool
    face: int = 0
    result: str | None = None
    # The result is the referee's, and not the chart's.
    said: bool = False

    def read_off(self):
        bands = AT_VEHICLES if VEHICLES[self.target] else ASSAULT_ON_FOOT if self.assault else None
        if self.held or not (bands or self.said):
            return self._replace(result=None, said=False)
        return self if self.said else self._replace(result=bands[max(1, min(max(bands), self.face + self.bonus))])

    def unrolled(self):
        return self._replace(face=0, result=None, said=False, held=self.held and self.result is None)


def shots_for(aim, stands):
    """Returns the unrolled shots of an attack among these stands, with the defender's strike back if there is one."""

    def shot(firer, target, strikes_back=False):
        lost = stands[target].lost
        if firer == BOMBARDMENT:
            return Shot(firer, target, BOMBARDMENT_DIE, 0, False, False, lost, False)
        bonus = RANGES[aim.range] if VEHICLES[firer] and not aim.assault else 0
        bonus += PINNED_FIRER if "pinned" in stands[firer].markers else 0
        held = stands[firer].lost and not lost
        return Shot(firer, target, ROSTER[firer].die, bonus, aim.assault, strikes_back, lost, held)

    back = [shot(aim.targets[0], aim.firer, True)] if aim.assault and stands[aim.targets[0]].in_action else []
    return [*(shot(aim.firer, target) for target in aim.targets), *back]


def keeping_faces(shots, old):
    """A corrected shot keeps the old face where its die is the same, and the referee's result where its total is too."""
    spare, pairs = list(old), {}
    for same_target in (True, False):
        for shot in (each for each in shots if each not in pairs):
            alike = [each for each in spare if each.strikes_back == shot.strikes_back]
            if was := next((each for each in alike if each.target == shot.target or not same_target), None):
                pairs[shot] = was
                spare.remove(was)
    for shot in shots:
        was = pairs.get(shot)
        if was and was.result and (was.firer, was.target) == (shot.firer, shot.target):
            shot = shot._replace(held=False)
        if was and was.die == shot.die:
            said = was.said and was.bonus == shot.bonus and VEHICLES[was.target] == VEHICLES[shot.target]
            shot = shot._replace(face=was.face, said=said, result=was.result if said else None)
        yield shot


@dataclass(frozen=True)
class Deed:
    """All that one roll or one change did. `kind` is that of its events."""

    kind: str
    place: int
    turn: int
    # By tag, the value of each event. An attack has `shots` instead.
    values: dict = field(default_factory=dict)
    shots: tuple[Shot, ...] = ()
    aim: Aim | None = None
    # The stands that a re-roll is for, in the order in which they roll.
    rollers: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()
    card: int = 0
    # For the Scare, the firer and the target of the assault that waits behind it.
    assault: tuple[int, int] | None = None
    # The app's id, which serves only to name the deed to the app.
    fact: int = 0

    @cached_property
    def events(self):
        shots = [Event("shot", self.turn, s.target, s.result, s.firer, self.place) for s in self.shots]
        return shots + [Event(self.kind, self.turn, *each, place=self.place) for each in self.values.items()]


@dataclass(frozen=True)
class Page:
    turn: int = 1
    deeds: dict[int, Deed] = field(default_factory=dict)
    # By the app's id, the deck of each card that has not been taken back.
    cards: dict[int, str] = field(default_factory=dict)
    # ("strike", card), ("sabotage", card), ("scare",) or ("assault", firer, target), each with its turn.
    tasks: dict[tuple, int] = field(default_factory=dict)
    # The places of the attacks whose results the battle's end has dropped.
    dropped: frozenset[int] = frozenset()
    over: bool = False

    def before(self, place):
        return replay(VEHICLES, [event for at in sorted(self.deeds) if at < place for event in self.deeds[at].events])

    @cached_property
    def stands(self):
        return self.before(float("inf"))

    def of_kind(self, *kinds):
        return [self.deeds[at] for at in sorted(self.deeds) if self.deeds[at].kind in kinds]

    @property
    def scare(self):
        return next(iter(self.of_kind("scare")), None)

    @property
    def assaults(self):
        return [task[1:] for task in self.tasks if task[0] == "assault"]

    def writing(self, deed):
        return replace(self, deeds={**self.deeds, deed.place: deed}, dropped=self.dropped - {deed.place})

    def striking(self, *places):
        return replace(self, deeds={at: deed for at, deed in self.deeds.items() if at not in places})

    def opening(self, *tasks):
        return replace(self, tasks={**dict.fromkeys(tasks, self.turn), **self.tasks})

    def closing(self, *tasks):
        return replace(self, tasks={task: turn for task, turn in self.tasks.items() if task not in tasks})

    def with_scare(self, scare):
        """The assault behind the Scare is off once its target has failed, and on again if the target held after all."""
        page, was = self.writing(scare).closing(("scare",)), self.scare
        if stops_assault(scare):
            return page.closing(("assault", *scare.assault))
        revived = was and stops_assault(was) and scare.turn == self.turn
        return page.opening(("assault", *scare.assault)) if revived else page

    def may_rally(self, side):
        tried = {tag for each in self.of_kind("rally") if each.turn == self.turn for tag in each.values}
        able = (tag for tag in tags_of(side) if self.stands[tag].in_action and tag not in tried)
        return tuple(tag for tag in able if self.stands[tag].markers - {"in cover"})

    def results_wanted(self):
        """Each as its attack and the shot's number. A shot at a lost stand asks nothing, while it is one."""
        return [
            (deed, number)
            for deed in self.of_kind("shot")
            for number, shot in enumerate(deed.shots)
            if shot.result is None and deed.place not in self.dropped
            if not (shot.at_the_lost and self.before(deed.place)[shot.target].lost)
        ]

    def losses(self, side):
        """The events that lost the side its stands, in the order of play."""
        lost = (self.stands[tag].harms[-1][1] for tag in tags_of(side) if self.stands[tag].lost)
        return sorted(lost, key=lambda event: event.place)

    def credit(self, place):
        """The harms and second markers that the deed at this place now accounts for."""
        harms = [(tag, harm) for tag, s in self.stands.items() for harm, event in s.harms if event.place == place]
        return harms, [(tag, s.seconds[place]) for tag, s in self.stands.items() if place in s.seconds]


def stops_assault(scare):
    return bool(scare.assault) and scare.values.get(scare.assault[1], "holds") != "holds"
