"""The state of a battle."""

from collections.abc import Container, Mapping
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple, TypeVar

from attrs import evolve, field, frozen

from sedan_assistant.journal import Outcome
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.ledger import Fact, Ledger, Untagged, fold, index_of
from sedan_assistant.rules.battle.scenario import Outline, Reminder, Scenario
from sedan_assistant.rules.pieces import (
    STAND_KINDS,
    Card,
    Deck,
    DeckName,
    Effect,
    EffectKind,
    Kind,
    Roll,
    Side,
    Stand,
    Unit,
)
from sedan_assistant.rules.pieces.stands import Harm
from sedan_assistant.value import Value

F = TypeVar("F", bound=Fact)


class TaskKind(StrEnum):
    AIRCRAFT = "aircraft"
    LINES = "lines"
    REMINDER = "reminder"
    SABOTAGE = "sabotage"
    SCARE = "scare"
    # The assault behind the Scare.
    ASSAULT = "assault"
    # A bombardment or an air strike that has no target yet.
    STRIKE = "strike"


@frozen(slots=False, eq=False, repr=False)
class Task(Value):
    """What a card or an assault still needs. A card's roll has the id of its draw."""

    id: int
    kind: TaskKind
    turn: int
    french_rolled: bool = False
    card: Card | None = None
    # Whose air strike it is.
    side: Side = Side.GERMAN
    # The assaulted stand, where it is in the roster.
    stand: int = 0
    # The firer and target of a strike or an assault, and for an assault their labels.
    firer: Unit | None = None
    target: Unit | None = None
    names: tuple[str, ...] = ()

    @property
    def draw(self) -> int:
        return self.firer.draw if self.firer else self.id


class Shown(NamedTuple):
    """A deck's last card, with the id of its draw and what it led to."""

    id: int
    card: Card
    turn: int
    # False if a real card was not in the app's copy of the pile.
    expected: bool
    detail: str
    led_to: tuple[Outcome["State"], ...] = ()


@frozen(slots=False, eq=False, repr=False)
class Cpts(Value):
    side: Side
    turn: int
    roll: Roll
    points: int
    halved: bool = False
    # The Cpts that the referee has taken by hand. Negative if more were added.
    spent: int = 0
    # What the turn's facts have cost, when these Cpts were looked up.
    costs: int = 0

    @property
    def left(self) -> int:
        return self.points - self.spent - self.costs


@frozen(slots=False, eq=False, repr=False)
class NoteKept(Value):
    id: int
    turn: int
    text: str
    private: bool


@frozen(slots=False, eq=False, repr=False)
class State(Value):
    seed: int = 0
    turn: int = 1
    # Whether the turn has ever been set back. Until then, this turn's facts are the last in the ledger.
    went_back: bool = False
    options: Mapping[str, str] = field(factory=dict)
    decks: Mapping[DeckName, Deck] = field(factory=dict)
    shown: Mapping[DeckName, Shown] = field(factory=dict)
    # The draws that were put back.
    taken_back: frozenset[int] = frozenset()
    # By draw, the air strikes that are cancelled, each with the ids of the Fighters that cancelled it.
    cancelled: Mapping[int, frozenset[int]] = field(factory=dict)
    # Lapsed effects stay, so that setting the turn back brings them back.
    effects: tuple[Effect, ...] = ()
    tasks: tuple[Task, ...] = ()
    stands: tuple[Stand, ...] = ()
    # The stands that were struck from a roster. The ledger still follows them.
    removed: tuple[Stand, ...] = ()
    # By stand, the places in the order of play at which it became secret and open again, alternately.
    unseen: Mapping[int, tuple[int, ...]] = field(factory=dict)
    # Every tag given so far, so that none is given twice.
    tags: frozenset[int] = frozenset()
    ledger: Ledger = ()
    # `with_fact` keeps these in step with the ledger: attacks with no result, harm to no stand, and costs by turn.
    unsettled: Ledger = ()
    untagged: tuple[Untagged, ...] = ()
    costs: Mapping[tuple[int, Side], int] = field(factory=dict)
    # The ids of the begun rolls that the battle's end dropped.
    dropped: frozenset[int] = frozenset()
    # The weapon that was last chosen, by the firer's id or bare type, and the kind of target.
    weapons: Mapping[tuple[int | str, Kind | None], str] = field(factory=dict)
    cpts: Mapping[Side, Cpts] = field(factory=dict)
    # The sides whose break point has been announced.
    broken: frozenset[Side] = frozenset()
    scare_spent: bool = False
    # The id of the fact that spent the Scare, or 0.
    scare: int = 0
    counts: Mapping[str, int] = field(factory=dict)
    # Facts, draws, tasks and effects take their ids from one run of numbers.
    next_id: int = 1
    # The scenario that the battle was started from. Format 2 kept it without its tables.
    scenario: Scenario | None = None
    outline: Outline = field(factory=Outline)
    notes: tuple[NoteKept, ...] = ()
    # The newest few private rolls, newest first.
    private_rolls: tuple[Roll, ...] = ()
    secret_reminders: tuple[Reminder, ...] = ()
    # The secret reminders whose turn has come, and those of them that the referee has yet to tell or keep.
    came_due: tuple[Reminder, ...] = ()
    due_reminders: tuple[Reminder, ...] = ()
    # The reminders that were secret until the players were told, by the ids of their effects.
    told_reminders: Mapping[int, Reminder] = field(factory=dict)
    # The last turn, once the referee has come to its end.
    played_out: int = 0
    # The battle's result, or None until it is ended.
    result: str | None = None

    def in_force(self, kind: EffectKind) -> list[Effect]:
        return [effect for effect in self.effects if effect.kind == kind and effect.covers(self.turn)]

    def not_over(self) -> list[Effect]:
        return [effect for effect in self.effects if not effect.is_over(self.turn)]

    def find_fact(self, fact_id: int) -> Fact | None:
        at = index_of(self.ledger, fact_id)
        return self.ledger[at] if at < len(self.ledger) and self.ledger[at].id == fact_id else None

    def fact(self, fact_id: int, kind: type[F]) -> F:
        if isinstance(found := self.find_fact(fact_id), kind):
            return found
        raise Refusal("That was struck out or undone, so there is nothing to put right.")

    def last(self, kind: type[F]) -> F | None:
        return next((fact for fact in reversed(self.ledger) if isinstance(fact, kind)), None)

    def this_turn(self, kind: type[F]) -> list[F]:
        """The facts of this kind and turn, newest first. They count again if the turn is set back to theirs."""
        facts = reversed(self.ledger)
        recent = facts if self.went_back else takewhile(lambda fact: not fact.begins_turn, facts)
        return [fact for fact in recent if fact.turn == self.turn and isinstance(fact, kind)]

    def roster(self, side: Side) -> list[Stand]:
        return [stand for stand in self.stands if stand.side == side and stand.in_roster]

    def has_roster(self, side: Side) -> bool:
        """Whether the side has stands in a roster. Fortifications alone do not count."""
        return any(s.side == side and s.in_roster and s.kind in STAND_KINDS for s in self.stands)

    def on_record(self, side: Side) -> list[Stand]:
        """The side's stands and fortifications, with those that were removed after they had come to harm."""
        return [s for s in (*self.stands, *(s for s in self.removed if s.condition.harms)) if s.side == side]

    def strength(self, side: Side) -> list[Stand]:
        """The stands that losses are counted against. Fortifications are no stands, and arrivals count once they come."""
        return [s for s in self.on_record(side) if s.kind in STAND_KINDS and (not s.due or s.status.is_lost)]

    def untagged_losses(self, side: Side) -> list[Untagged]:
        return [each for each in self.untagged if each.side == side and each.harm.status.is_lost]

    def losses(self, side: Side) -> list[Harm]:
        """Returns the side's losses in order of play. Immobilised is not lost; bare types count only with no roster."""
        own = [
            s.condition.harms[-1] for s in self.on_record(side) if s.condition.status.is_lost and s.kind in STAND_KINDS
        ]
        bare = [] if self.has_roster(side) else [each.harm for each in self.untagged_losses(side)]
        return sorted(own + bare, key=lambda harm: harm.fact)

    def lost(self, side: Side) -> int:
        return len(self.losses(side))

    def holds_draw(self, strike: Unit) -> bool:
        """Whether a strike's card, if it has one, is neither undone nor taken back."""
        last = self.shown.get(DeckName(strike.side))
        return strike.draw <= (last.id if last else 0) and strike.draw not in self.taken_back

    def find_stand(self, stand_id: int) -> Stand | None:
        return next((stand for stand in self.stands if stand.id == stand_id), None)

    def stand(self, stand_id: int) -> Stand:
        if stand := self.find_stand(stand_id):
            return stand
        raise Refusal("That stand is no longer in the game.")

    def task(self, task_id: int) -> Task:
        for task in self.tasks:
            if task.id == task_id:
                return task
        raise Refusal("That task is no longer open.")


def with_fact(state: State, fact_id: int, fact: Fact | None) -> State:
    """Puts a fact at its place, or with None strikes out the one that is there. Only the stands concerned are refolded."""
    at, old = index_of(state.ledger, fact_id), state.find_fact(fact_id)
    new = (fact,) if fact else ()
    ledger = state.ledger[:at] + new + state.ledger[at + bool(old) :]

    def refolded(stand: Stand) -> Stand:
        if not ((fact and fact.concerns(stand.id)) or (old and old.concerns(stand.id))):
            return stand
        is_newest = fact and at == len(state.ledger)
        condition = fact.act_on(stand.id, stand.condition) if fact and is_newest else fold(ledger, stand.id)
        return stand if condition == stand.condition else evolve(stand, condition=condition)

    unsettled, untagged, costs = state.unsettled, state.untagged, state.costs
    for sign, each in ((-1, old), (1, fact)):
        for side, cost in each.costs() if each else ():
            if each and cost:
                costs = {**costs, (each.turn, side): costs.get((each.turn, side), 0) + sign * cost}
    if old:
        unsettled = tuple(each for each in unsettled if each.id != fact_id)
        untagged = tuple(each for each in untagged if each.harm.fact != fact_id)
    return evolve(
        state,
        ledger=ledger,
        costs=costs,
        stands=tuple(map(refolded, state.stands)),
        removed=tuple(map(refolded, state.removed)),
        unsettled=unsettled + new if fact and fact.lacks_result else unsettled,
        untagged=untagged + tuple(fact.untagged() if fact else ()),
        next_id=max(state.next_id, fact_id + 1),
    )


def as_it_was(state: State, place: int, stands: Container[int]) -> State:
    """The state for a roll at an earlier place: the ledger ends there, and these stands are as they then were."""
    if (at := index_of(state.ledger, place)) == len(state.ledger):
        return state

    def then(stand: Stand) -> Stand:
        return evolve(stand, condition=fold(state.ledger[:at], stand.id), off_table=stand.due is not None)

    return evolve(state, ledger=state.ledger[:at], stands=tuple(then(s) if s.id in stands else s for s in state.stands))
