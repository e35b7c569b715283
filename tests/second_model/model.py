"""A plain second model of stands, markers, rallies and losses. It shares no code with the app.

A history is a list of events in the order of play. `replay` plays one from scratch, and knows nothing of corrections:
a test corrects a game by writing the history that would have been right at once.
"""

from dataclasses import dataclass, field

NO_EFFECT, IMMOBILISED, DESTROYED, RAN_AWAY = "no effect", "immobilised", "destroyed", "ran away"
ON_TABLE, OFF_TABLE = "on table", "off table"

# The made-up chart's markers, each with what a second one gives.
SECOND = {"pinned": "shaken", "shaken": IMMOBILISED, "burning": DESTROYED, "dazed": "pinned", "in cover": NO_EFFECT}
LAPSING = {"dazed"}
SITUATIONS = {"in cover"}
RALLY_NEEDS = 4


@dataclass(frozen=True)
class Event:
    """One thing that happened to the stand `tag`, or to every stand if it is a turn's end.

    | kind | value |
    |---|---|
    | shot | NO_EFFECT, a marker, IMMOBILISED, DESTROYED, or None while it has no result |
    | rally | whether the stand rallied |
    | scare | "holds", "panics" or RAN_AWAY |
    | sabotage | None |
    | harm by hand | IMMOBILISED, DESTROYED, RAN_AWAY, or None to put the stand back |
    | mark by hand | a marker |
    | clear by hand | a marker, or "" for all but situations |
    | reserve | whether the stand goes into reserve, or comes on |
    | turn ends, turn set back | None |
    """

    kind: str
    turn: int
    tag: int | None = None
    value: str | bool | None = None
    firer: int | str | None = None
    # The place in the order of play, which tells two like events apart.
    place: int = 0


@dataclass
class Stand:
    vehicle: bool
    in_reserve: bool = False
    # Each harm with the event that caused it. The last is the stand's fate.
    harms: list[tuple[str, Event]] = field(default_factory=list)
    markers: set[str] = field(default_factory=set)
    # By place, what each shot came to that gave the stand a marker for the second time.
    seconds: dict[int, str] = field(default_factory=dict)

    @property
    def harm(self):
        return self.harms[-1][0] if self.harms else None

    @property
    def lost(self):
        return self.harm in (DESTROYED, RAN_AWAY)

    @property
    def status(self):
        return OFF_TABLE if self.in_reserve and not self.lost else self.harm or ON_TABLE

    @property
    def in_action(self):
        return not (self.lost or self.in_reserve)

    def suffer(self, result, event):
        if result in self.markers:
            second = SECOND[result]
            if second != NO_EFFECT and (self.vehicle or second != IMMOBILISED):
                self.seconds[event.place] = second
                self.suffer(second, event)
        elif result in SECOND:
            self.markers.add(result)
        elif result in (IMMOBILISED, DESTROYED, RAN_AWAY) and result != self.harm:
            self.harms.append((result, event))

    def undergo(self, event):
        if event.kind == "harm by hand" and event.value != self.harm:
            self.harms = [each for each in self.harms if event.value and each[0] == IMMOBILISED]
            self.suffer(event.value, event)
        elif event.kind == "mark by hand":
            self.markers.add(event.value)
        elif event.kind == "clear by hand":
            self.markers -= {event.value} if event.value else set(SECOND) - SITUATIONS
        elif event.kind == "reserve":
            self.in_reserve = event.value
        elif event.kind == "turn ends":
            self.markers -= LAPSING
        elif self.lost:
            return
        elif event.kind == "rally" and event.value:
            self.markers &= SITUATIONS
        elif event.kind == "sabotage":
            self.suffer(IMMOBILISED, event)
        elif event.kind in ("shot", "scare"):
            self.suffer(event.value, event)


def replay(vehicles, history):
    """Returns each stand, by tag, after `history`. `vehicles` says for each tag whether it is a vehicle."""
    stands = {tag: Stand(vehicle) for tag, vehicle in vehicles.items()}
    for event in history:
        for tag in [event.tag] if event.tag else stands:
            stands[tag].undergo(event)
    return stands


def scare_result(face):
    return {5: "panics", 6: RAN_AWAY}.get(face, "holds")


def sabotage_victim(order, faces, fails_on):
    """Returns the tag of the first AFV in `order` whose face fails, going round again as needed, or None."""
    for number, face in enumerate(faces):
        tag = order[number % len(order)]
        if face <= fails_on[tag]:
            return tag
    return None
