"""A scenario as it is written, and the outline that any battle has: its title, its length, and what is at stake."""

from collections.abc import Mapping

from attrs import field, frozen

from sedan_assistant.refusal import Refusal, checked_text
from sedan_assistant.rules.pieces import DeckName, Kind, Side, Skill
from sedan_assistant.rules.pieces.stands import Line
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.value import Value

MAX_NAME = 200
MAX_ARRIVALS = 50
MAX_OBJECTIVES = 20
MAX_REMINDERS = 100
MAX_POINTS = 9_999


def checked_name(text: str, what: str) -> str:
    if len(name := checked_text(text, what)) > MAX_NAME:
        raise Refusal(f"{what} is longer than {MAX_NAME} characters.")
    return name


@frozen(slots=False, eq=False, repr=False)
class Arrival(Value):
    turn: int
    # The stands, as the text of an army list.
    forces: str
    where: str = ""
    secret: bool = False


@frozen(slots=False, eq=False, repr=False)
class HiddenStands(Value):
    # The stands, as the text of an army list.
    forces: str
    where: str = ""


@frozen(slots=False, eq=False, repr=False)
class Survivor(Value):
    """A stand from an earlier battle, exactly as it was. A list would give it a new tag."""

    tag: int
    name: str
    type: str
    kind: Kind
    immobilised: bool = False
    hidden: bool = False
    where: str = ""
    skill: Skill | None = None
    has_second_gun: bool = False
    # False for an AFV that was only named for Sabotage.
    in_roster: bool = True


@frozen
class Map:
    # A PNG or JPEG file, in base64.
    picture: str = field(repr=False)


@frozen(slots=False, eq=False, repr=False)
class ReadAs(Value):
    """The stands that one of a side's lists was read as when the scenario was saved."""

    forces: str
    stands: tuple[Line, ...]


@frozen(slots=False, eq=False, repr=False)
class Orders(Value):
    briefing: str = ""
    forces: str = ""
    arrivals: tuple[Arrival, ...] = ()
    hidden: tuple[HiddenStands, ...] = ()
    stands: tuple[Survivor, ...] = ()
    read_as: tuple[ReadAs, ...] = field(default=(), eq=False)

    def kept_for(self, forces: str) -> tuple[Line, ...] | None:
        """Returns the stands saved for this list, or None if it was written or changed by hand and must be read."""
        return next((each.stands for each in self.read_as if each.forces.strip() == forces.strip()), None)


@frozen(slots=False, eq=False, repr=False)
class Objective(Value):
    name: str
    points: int = 0
    held_by: Side | None = None


@frozen(slots=False, eq=False, repr=False)
class Reminder(Value):
    turn: int
    text: str
    # The last turn covered, if that is not the first.
    through: int | None = None
    secret: bool = False


@frozen(slots=False, eq=False, repr=False)
class Scenario(Value):
    """A scenario, whose fields are the keys of its file."""

    title: str
    turns: int | None = None
    first: Side | None = None
    briefing: str = ""
    german: Orders = field(factory=Orders)
    french: Orders = field(factory=Orders)
    objectives: tuple[Objective, ...] = ()
    reminders: tuple[Reminder, ...] = ()
    options: Mapping[str, str] = field(factory=dict)
    # By deck and card key: the copies, where they are not the usual ones.
    decks: Mapping[DeckName, Mapping[str, int]] = field(factory=dict)
    # The tables that the scenario carries, in the format of a club's file.
    tables: UserTables = field(factory=UserTables)
    map: Map | None = None
    # A note for whoever chooses the scenario, such as how much of it is history. Players never get it.
    note: str = ""
    # The battle uses the scenario's tables alone, and nothing that is taught in it reaches the referee's.
    practice: bool = False

    def orders(self, side: Side) -> Orders:
        return self.german if side == Side.GERMAN else self.french


@frozen(slots=False, eq=False, repr=False)
class Outline(Value):
    title: str = ""
    players: Mapping[Side, str] = field(factory=dict)
    last_turn: int | None = None
    objectives: tuple[Objective, ...] = ()

    def points(self, side: Side) -> int:
        return sum(objective.points for objective in self.objectives if objective.held_by == side)
