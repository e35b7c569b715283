"""Where a battle stands."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from attrs import field

from sedan_assistant.journal import Outcome
from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.cards import Card, Deck

if TYPE_CHECKING:
    from sedan_assistant.rules import outcomes

STATUSES = ("on table", "off table", "immobilised", "destroyed", "ran away")
LOSSES = STATUSES[2:]
STAND_KINDS = {"foot": "Foot", "gun": "Gun", "afv": "AFV", "vehicle": "Vehicle"}
WORKS = {"minefield": "Minefield", "bunker": "Bunker", "teeth": "Dragon's Teeth"}
KINDS = STAND_KINDS | WORKS
EFFECTS = {
    "lines": "Lines cut",
    "refugees": "Refugees",
    "fighters": "French Fighters",
    "reminder": "Reminder",
}


@frozen
class Effect:
    id: int
    kind: str
    first: int
    # None: until it is spent or ended.
    last: int | None
    text: str = ""

    def is_over(self, turn: int) -> bool:
        return self.last is not None and self.last < turn

    def covers(self, turn: int) -> bool:
        return self.first <= turn and not self.is_over(turn)


@frozen
class Task:
    """What a card or an assault still needs. It has the id of the draw that left it."""

    id: int
    kind: str
    turn: int
    french_rolled: bool = False
    card: Card | None = None
    target: str = ""


@frozen
class Stand:
    id: int
    side: str
    name: str
    type: str
    kind: str
    status: str = "on table"
    # False for an AFV that was only named for Sabotage.
    in_roster: bool = True
    joined: int = 1


@frozen
class Shown:
    """A deck's last card, with what it led to."""

    draw: "outcomes.CardDrawn"
    turn: int
    led_to: tuple[Outcome["State"], ...] = ()


@frozen
class Latest:
    """The last roll of each kind."""

    roll: "outcomes.Rolled | None" = None
    attack: "outcomes.AttackRolled | None" = None
    dice: "outcomes.DiceRolled | None" = None
    scare: "outcomes.ScareRolled | None" = None
    sabotage: "outcomes.Sabotaged | None" = None


@frozen(slots=False)
class State:
    seed: int = 0
    turn: int = 1
    options: Mapping[str, str] = field(factory=dict)
    decks: Mapping[str, Deck] = field(factory=dict)
    shown: Mapping[str, Shown] = field(factory=dict)
    # Lapsed effects stay, so that setting the turn back brings them back.
    effects: tuple[Effect, ...] = ()
    tasks: tuple[Task, ...] = ()
    stands: tuple[Stand, ...] = ()
    cpts: Mapping[str, "outcomes.Cpts"] = field(factory=dict)
    scare_spent: bool = False
    scare_prompted_by: str = ""
    latest: Latest = field(factory=Latest)
    counts: Mapping[str, int] = field(factory=dict)
    next_id: int = 1

    def but(self, **changes: Any) -> "State":
        """As `attrs.evolve`, which would take half the time of opening a long game."""
        state = object.__new__(State)
        vars(state).update(vars(self), **changes)
        return state

    def in_force(self, kind: str) -> list[Effect]:
        return [effect for effect in self.effects if effect.kind == kind and effect.covers(self.turn)]

    def not_over(self) -> list[Effect]:
        return [effect for effect in self.effects if not effect.is_over(self.turn)]

    def cpts_this_turn(self, side: str) -> "outcomes.Cpts | None":
        rolled = self.cpts.get(side)
        return rolled if rolled and rolled.turn == self.turn else None

    def roster(self, side: str) -> list[Stand]:
        return [stand for stand in self.stands if stand.side == side and stand.in_roster]

    def stand(self, stand_id: int) -> Stand:
        for stand in self.stands:
            if stand.id == stand_id:
                return stand
        raise Refusal("That stand is no longer in the game.")

    def task(self, task_id: int) -> Task:
        for task in self.tasks:
            if task.id == task_id:
                return task
        raise Refusal("That task is no longer open.")
