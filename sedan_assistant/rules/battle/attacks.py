"""An attack as the ledger holds it: its shots, their dice and their results."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from functools import cached_property

from attrs import evolve, field, frozen

from sedan_assistant.rules.battle.facts import Amendment
from sedan_assistant.rules.battle.ledger import Fact, Untagged, fold, harmed, index_of, keeping
from sedan_assistant.rules.battle.rolls import Rolled, Rolls
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import Dice, Kind, Roll, Side, fates
from sedan_assistant.rules.pieces.stands import Condition, Harm, SecondMarker
from sedan_assistant.rules.tables.combat_rules import Modifier, Reading, Result, has_marker
from sedan_assistant.rules.tables.model import Origin
from sedan_assistant.rules.tables.ranges import Band


class Verdict(StrEnum):
    BEATS = "beats"
    TIES = "ties"
    FALLS_SHORT = "falls short"


def verdict_of(total: int, to_beat: int) -> Verdict:
    return Verdict.BEATS if total > to_beat else Verdict.TIES if total == to_beat else Verdict.FALLS_SHORT


class Caution(StrEnum):
    """Something about a shot that the referee is told, and that never stops it."""

    HAS_FIRED = "has fired"
    FIRER_OUT = "firer out"
    TARGET_OUT = "target out"
    TARGET_LOST = "target lost"


def comes_to(result: Result, markers: tuple[str, ...], kind: Kind, again: Mapping[str, Result]) -> Result:
    """Returns what a result does to a stand with this kind and markers. `again` is keyed by lower-case marker."""
    for _ in again:
        second = again.get(result.marker.casefold(), Result())
        if not (second.has_effect and has_marker(markers, result.marker)) or second.fate not in (None, *fates(kind)):
            break
        # The first result's words still hold, unless the second has its own or leaves nothing to act on.
        keeps_words = not (second.says or (second.fate and second.fate.is_lost))
        result = evolve(second, says=result.says) if keeps_words else second
    return result


@frozen
class ShotRolled:
    firer: str
    type: str
    side: Side | None
    weapon: str
    origin: Origin
    # The range band, or None for a bombardment or an air strike.
    band: Band | None
    modifier: int
    # The roll has no dice where the referee skipped giving one.
    roll: Roll
    target: str = ""
    assault: bool = False
    to_beat: int | None = None
    against: Roll | None = None
    # The id is 0 for a firer or target that is in no roster.
    firer_id: int = 0
    target_id: int = 0
    target_kind: Kind | None = None
    # The distance in cm, if one was typed.
    distance: str = ""
    facing: str = ""
    modifiers: tuple[Modifier, ...] = ()
    # All that is added to the roll, apart from the range modifier.
    bonus: int = 0
    cautions: tuple[Caution, ...] = ()
    strikes_back: bool = False
    # The firer's marker that barred this shot, by the referee's rules.
    barred_by: str = ""
    # The referee's choices are stored, so that the shot can be aimed anew.
    weapon_key: str = field(default="", eq=False)
    facing_key: str = field(default="", eq=False)
    typed_defence: str = field(default="", eq=False)
    typed_die: str = field(default="", eq=False)
    switched_on: tuple[str, ...] = field(default=(), eq=False)
    switched_off: tuple[str, ...] = field(default=(), eq=False)
    # A stand was not in play, so what the bands give is only proposed, and waits for a tap.
    waits: bool = field(default=False, eq=False)
    proposed: Result | None = None
    result: Result | None = None
    # How the referee's bands gave the result. None where the referee said it.
    read_by: Reading | None = field(default=None, eq=False)
    natural: bool = field(default=False, eq=False)
    # For each marker that this shot gave: what a second one does and what it replaces, by the rules of the time.
    again: Mapping[str, Result] = field(factory=dict, eq=False)
    replaces: Mapping[str, tuple[str, ...]] = field(factory=dict, eq=False)

    @property
    def total(self) -> int | None:
        return self.roll.total + self.modifier + self.bonus if self.roll.sides else None

    @property
    def deed(self) -> str:
        return "strike back" if self.strikes_back else "assault" if self.assault else "shot" if self.band else "strike"

    @property
    def verdict(self) -> Verdict | None:
        return None if self.to_beat is None or self.total is None else verdict_of(self.total, self.to_beat)

    @property
    def defence(self) -> int | Dice | None:
        return self.against.dice if self.against else self.to_beat

    def rolls(self) -> Rolls:
        yield self.side, self.roll
        if self.against:
            yield self.side.enemy if self.side else None, self.against

    def unrolled(self) -> "ShotRolled":
        blank = evolve(self, roll=self.roll.dice.unrolled, proposed=None, result=None, read_by=None)
        blank = evolve(blank, waits=self.waits and self.result is None)
        return evolve(blank, to_beat=None, against=self.against.dice.unrolled) if self.against else blank


@frozen(slots=False)
class AttackRolled(Rolled):
    """One shot, or a strike's shots at each of its targets, or an assault with the defender's strike back."""

    shots: tuple[ShotRolled, ...]
    # The draw id of the support card that the attack is fired for.
    draw: int = 0
    cost: int = 0

    @cached_property
    def stands(self) -> Collection[int]:
        return tuple(end for shot in self.shots for end in (shot.firer_id, shot.target_id) if end)

    @property
    def card(self) -> int:
        return self.draw

    @property
    def lacks_result(self) -> bool:
        return any(shot.target_id and shot.result is None for shot in self.shots)

    def rolls(self) -> Rolls:
        return (each for shot in self.shots for each in shot.rolls())

    def unrolled(self) -> "AttackRolled":
        return evolve(self, shots=tuple(shot.unrolled() for shot in self.shots))

    def shot_at(self, stand: int) -> ShotRolled | None:
        return next((shot for shot in self.shots if shot.target_id == stand), None)

    def act_on(self, stand: int, condition: Condition) -> Condition:
        shot = self.shot_at(stand)
        if shot is None or shot.result is None or condition.status.is_lost:
            return condition
        effect = comes_to(shot.result, condition.markers, shot.target_kind or Kind.AFV, shot.again)
        if effect != shot.result:
            second = SecondMarker(self.id, effect.fate, effect.marker, effect.says)
            condition = condition._replace(second_markers=(*condition.second_markers, second))
        if replaced := shot.replaces.get(effect.marker.casefold()):
            condition = keeping(condition, replaced, named=False)
        if effect.marker and not has_marker(condition.markers, effect.marker):
            condition = condition._replace(markers=(*condition.markers, effect.marker))
        return harmed(condition, Harm(effect.fate, self.turn, self.id)) if effect.fate else condition

    def doubt(self, stand: int, condition: Condition) -> str:
        for shot in self.shots:
            if stand == shot.firer_id and condition.status.is_lost and Caution.FIRER_OUT not in shot.cautions:
                return shot.deed
            for when in (each.when for each in shot.modifiers if each.when):
                marker = {shot.firer_id: when.firer_marker, shot.target_id: when.target_marker}.get(stand)
                if marker and not has_marker(condition.markers, marker):
                    return f"“{marker}” modifier"
        return ""

    def costs(self) -> Iterable[tuple[Side, int]]:
        return [(side, self.cost)] if (side := self.shots[0].side) else []

    def untagged(self) -> Iterable[Untagged]:
        return (
            Untagged(shot.side.enemy, shot.target, Harm(shot.result.fate, self.turn, self.id))
            for shot in self.shots
            if shot.side and shot.result and shot.result.fate and not shot.target_id
        )

    def apply(self, state: State) -> State:
        chosen = {(s.firer_id or s.type, s.target_kind): s.weapon_key for s in self.shots if s.weapon_key}
        return super().apply(evolve(state, weapons={**state.weapons, **chosen}) if chosen else state)


@frozen(slots=False, eq=False, repr=False)
class ResultSet(Amendment):
    """The referee's word on what one shot did. `place` counts from 0 among the attack's shots."""

    fact: int
    place: int
    stand: int
    target: str
    result: Result
    instead_of: Result | None = None
    again: Mapping[str, Result] = field(factory=dict)
    replaces: Mapping[str, tuple[str, ...]] = field(factory=dict)

    def amend(self, fact: Fact) -> Fact:
        assert isinstance(fact, AttackRolled)
        shots = list(fact.shots)
        shots[self.place] = evolve(
            shots[self.place], result=self.result, read_by=None, again=self.again, replaces=self.replaces
        )
        return evolve(fact, shots=tuple(shots))


def led_to(state: State, attack: int, stand: int) -> Result | None:
    """Returns the result of an attack that gave the stand a marker for the second time, or else None."""
    seconds = (each for s in (*state.stands, *state.removed) if s.id == stand for each in s.condition.second_markers)
    return next((Result(each.fate, each.marker, each.says) for each in seconds if each.fact == attack), None)


def have_fired(state: State) -> set[int]:
    """The ids of the stands that have fired this turn. A strike back does not count."""
    shots = (shot for attack in state.this_turn(AttackRolled) for shot in attack.shots)
    return {shot.firer_id for shot in shots if shot.firer_id and not shot.strikes_back}


def asks_for_result(state: State, attack: Fact, shot: ShotRolled) -> bool:
    """Whether a shot needs a result. One at a bare type does not, nor one at a lost stand, barring a correction."""
    if not shot.target_id or shot.result is not None:
        return False
    harms = (h for s in (*state.stands, *state.removed) if s.id == shot.target_id for h in s.condition.harms)
    return Caution.TARGET_LOST not in shot.cautions or not (
        any(h.status.is_lost and h.fact < attack.id for h in harms)
        or fold(state.ledger[: index_of(state.ledger, attack.id)], shot.target_id).status.is_lost
    )
