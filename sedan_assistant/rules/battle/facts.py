"""The stored outcomes that enter or change the ledger, apart from rolls."""

from collections.abc import Collection

from attrs import evolve, frozen

from sedan_assistant.journal import Outcome
from sedan_assistant.rules.battle.ledger import Fact, harmed, keeping
from sedan_assistant.rules.battle.state import State, with_fact
from sedan_assistant.rules.pieces import Effect, Status
from sedan_assistant.rules.pieces.stands import Condition, Harm
from sedan_assistant.rules.tables.combat_rules import has_marker


class Recorded(Fact, Outcome[State]):
    """A fact as an outcome. It takes the place of any fact that has its id."""

    def apply(self, state: State) -> State:
        return with_fact(state, self.id, self)


class Amendment(Outcome[State]):
    """An outcome that changes one part of a fact, or strikes the fact out."""

    fact: int

    def amend(self, fact: Fact) -> Fact | None:
        raise NotImplementedError

    def apply(self, state: State) -> State:
        return with_fact(state, self.fact, self.amend(state.fact(self.fact, Fact)))


@frozen(slots=False, eq=False, repr=False)
class StruckOut(Amendment):
    fact: int
    # The fact's name for the log, such as "shot", with the stands' labels and ids. Empty if the log needs none.
    what: str = ""
    names: tuple[str, ...] = ()
    stands: tuple[int, ...] = ()

    def amend(self, fact: Fact) -> None:
        return None


@frozen(slots=False, eq=False, repr=False)
class TurnSet(Recorded):
    begins_turn = True
    lapsed: tuple[Effect, ...] = ()
    # The markers that last until a turn ends, whether or not any stand has one.
    lapses: tuple[str, ...] = ()
    # The sequence cards that the turn before left in the pile.
    undealt: int = 0
    by_hand: bool = False

    def concerns(self, stand: int) -> bool:
        return bool(self.lapses)

    def act_on(self, stand: int, condition: Condition) -> Condition:
        if condition.status.is_lost:
            return condition._replace(lapsed=tuple(dict.fromkeys(condition.lapsed + self.lapses)))
        return keeping(condition, self.lapses, named=False) if condition.markers else condition

    def apply(self, state: State) -> State:
        return evolve(super().apply(state), turn=self.turn, went_back=state.went_back or self.turn <= state.turn)


@frozen(slots=False, eq=False, repr=False)
class ByHand(Recorded):
    """The referee's word on one stand. It beats every earlier fact, and never counts as a second marker."""

    stand: int
    name: str
    # Setting the status ON_TABLE removes all harm.
    status: Status | None = None
    adds: tuple[str, ...] = ()
    clears: tuple[str, ...] = ()
    # If `spares` is given, every other marker is cleared, as by a rally.
    spares: tuple[str, ...] | None = None
    # The markers that those in `adds` replace, whether or not the stand has them.
    replaces: tuple[str, ...] = ()

    @property
    def stands(self) -> Collection[int]:
        return (self.stand,)

    def act_on(self, stand: int, condition: Condition) -> Condition:
        if self.status and self.status != condition.status:
            earlier = (
                () if self.status == Status.ON_TABLE else tuple(h for h in condition.harms if not h.status.is_lost)
            )
            condition = condition._replace(harms=earlier)
            if not self.status.is_lost:
                condition = keeping(condition, condition.lapsed, named=False)._replace(lapsed=())
            condition = harmed(condition, Harm(self.status, self.turn, self.id))
        condition = keeping(condition, self.clears if self.spares is None else self.spares, self.spares is not None)
        condition = keeping(condition, self.replaces, named=False)
        new = tuple(each for each in self.adds if not has_marker(condition.markers, each))
        lapsed = tuple(each for each in condition.lapsed if not has_marker(self.adds, each))
        return condition._replace(markers=condition.markers + new, lapsed=lapsed)


@frozen(slots=False, eq=False, repr=False)
class Refolded(Outcome[State]):
    """How a correction, a late result or a turn's end changed one stand. It is stored only to be reported."""

    stand: int
    name: str
    was: Status
    status: Status
    markers: tuple[str, ...] = ()
    gained: tuple[str, ...] = ()
    cleared: tuple[str, ...] = ()
    # The stand's first later part that now looks wrong, such as "shot", and its turn.
    doubt: str = ""
    doubt_turn: int = 0
    # The id and turn of a later change by hand that hides what the correction did.
    masked_by: int = 0
    masked_turn: int = 0
