"""The ledger: the battle's facts in the order of play, and the fold that gives a stand's condition from them."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from operator import attrgetter
from typing import ClassVar, NamedTuple

from attrs import frozen

from sedan_assistant.rules.pieces import Side
from sedan_assistant.rules.pieces.stands import UNHARMED, Condition, Harm


class Untagged(NamedTuple):
    """Harm to a bare type, or to a unit that took the Panzer Scare under a name alone."""

    side: Side
    name: str
    harm: Harm


@frozen(slots=False, eq=False, repr=False, kw_only=True)
class Fact:
    """A roll, a change by hand or a turn's beginning. A correction is a new version with the same id."""

    begins_turn: ClassVar[bool] = False
    # The id is the fact's place in the order of play. No id is given twice, even after Undo.
    id: int = 0
    turn: int = 0

    @property
    def stands(self) -> Collection[int]:
        return ()

    @property
    def card(self) -> int:
        """The id of the draw that the fact follows from, or 0."""
        return 0

    @property
    def lacks_result(self) -> bool:
        return False

    def concerns(self, stand: int) -> bool:
        return stand in self.stands

    def act_on(self, stand: int, condition: Condition) -> Condition:
        """Returns the condition, after this fact, of a stand that the fact concerns."""
        return condition

    def doubt(self, stand: int, condition: Condition) -> str:
        """Names the stand's part in the fact, such as "shot", if a stand in this condition could not have had it."""
        return ""

    def costs(self) -> Iterable[tuple[Side, int]]:
        """The Cpts that the fact took from each side."""
        return ()

    def untagged(self) -> Iterable[Untagged]:
        return ()


Ledger = tuple[Fact, ...]


def index_of(ledger: Ledger, fact_id: int) -> int:
    """Returns the index at which the fact with this id is, or would go."""
    return bisect_left(ledger, fact_id, key=attrgetter("id"))


def facts_about(ledger: Ledger, stand: int) -> list[Fact]:
    return [fact for fact in ledger if fact.concerns(stand)]


def fold(facts: Iterable[Fact], stand: int) -> Condition:
    condition = UNHARMED
    for fact in facts:
        if fact.concerns(stand):
            condition = fact.act_on(stand, condition)
    return condition


def harmed(condition: Condition, harm: Harm) -> Condition:
    """Adds a harm to the condition. The first fact to cause a harm keeps the credit, and a lost stand takes no more."""
    if condition.status.is_lost or condition.status == harm.status:
        return condition
    return condition._replace(harms=(*condition.harms, harm))


def keeping(condition: Condition, markers: Iterable[str], named: bool) -> Condition:
    """Keeps only the named markers, or with `named` false only the others. Letter case does not matter."""
    names = {marker.casefold() for marker in markers}
    return condition._replace(markers=tuple(each for each in condition.markers if (each.casefold() in names) == named))
