"""Desk holds a console's input that is not yet a command. Scene holds all that its views are built from."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from attrs import field, frozen

from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.chance import Wanted
from sedan_assistant.rules.battle.outcomes import Told
from sedan_assistant.rules.battle.state import State, TaskKind
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.pieces import SIDES, Side
from sedan_assistant.rules.questions import Question
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.storage.documents import Settings
from sedan_assistant.value import Value
from sedan_assistant.views.secrecy import Seen


class Page(StrEnum):
    SHOT = auto()
    DICE = auto()
    SCARE = auto()
    TERRAIN = auto()
    TO_DO = auto()
    SABOTAGE = auto()
    RALLY = auto()
    STANDARD = auto()
    CHANGE = auto()
    MARKER = auto()
    END = auto()


class Tab(StrEnum):
    SHOOT = auto()
    CARDS = auto()
    STANDS = auto()
    ORDERS = auto()
    LOG = auto()
    SECRETS = auto()


@frozen(slots=False, eq=False, repr=False)
class Desk(Value):
    page: Page = Page.SHOT
    tab: Tab = Tab.SHOOT
    # The page that a question took the place of.
    behind: Page | None = None
    # The referee has just asked for the question on show, so digits are its answer and no tag.
    asked: bool = False
    # The line that the To do page shows, while that line is open.
    question: str = ""
    # The asked-once value that is being changed.
    changing: Told | None = None
    # The id of the stand that is to get a new marker, and the marker's name as it is typed.
    marking: int = 0
    marker: str = ""
    # Why the faces that were just typed were refused.
    slip: str = ""

    attack: Attack | None = None
    # The attack has been rolled, so the next tap starts a new one.
    settled: bool = False
    # The id of the attack whose result is on show.
    shot: int = 0
    # Tags as they are typed, such as "5.51".
    typed: str = ""
    # The distance, the number to beat and the further modifier are on show.
    extras: bool = False
    # The gun that the Gun tile stands for, for each side that has no roster.
    guns: Mapping[Side, str] = field(factory=dict)

    # Whether the players' screen shows the map. None: until play begins.
    shows_map: bool | None = None
    dice_side: Side | None = None
    # Whether the next note, and the next loose dice, are for the referee alone.
    note_private: bool = False
    dice_private: bool = False
    rally: Rally = field(default=Rally(SIDES))

    # Units are being picked for the Scare: before it is rolled, or forgotten ones after.
    measuring: bool = False
    # The first tester is the stand that was assaulted.
    testers: tuple[int, ...] = ()
    # A count, tags or names.
    others: str = ""
    # The hidden stands that the window of secrets has added to the board's Scare.
    hidden: tuple[int, ...] = ()

    # The order that has been tapped for Sabotage.
    order: tuple[int, ...] = ()
    # The id of the Sabotage or the rally whose result is on show.
    reading: int = 0
    # How many lines a phone's Log shows.
    log_lines: int = 40
    # The id of the photograph that this phone has just sent, until it has a caption.
    photograph: str = ""


def toggled(picked: tuple[int, ...], stand: int) -> tuple[int, ...]:
    """Returns `picked` with `stand` appended, or removed if it was there."""
    return tuple(each for each in picked if each != stand) if stand in picked else (*picked, stand)


# The lines of To do that several questions share.
RESULTS, OLD_STRIKES = "results", "old strikes"


class Scene(NamedTuple):
    tables: Tables
    journal: Seen[State]
    state: State
    # The questions that this seat may answer.
    questions: tuple[Question, ...]
    settings: Settings
    desk: Desk
    seat: str = ""
    # False for a player whose results the referee gives.
    gives_results: bool = True
    runs_the_scare: bool = True

    @property
    def shot_on_show(self) -> AttackRolled | None:
        """Returns the attack that the result buttons act on, or None while another shot is being aimed."""
        desk, made = self.desk, self.state.find_fact(self.desk.shot)
        if desk.typed or (desk.attack and not desk.settled):
            return None
        if isinstance(made, AttackRolled):
            return made
        # The board shows the last shot until it has one of its own. A phone shows only its own.
        last = None if desk.attack or self.seat else self.state.last(AttackRolled)
        return last if last and last.turn == self.state.turn else None

    @property
    def shot_question(self) -> Question | None:
        """Returns the question of the shot on show, or of its re-roll, if that waits for the table's dice."""
        if not (begun := [each for each in self.questions if each.begun]):
            return None
        desk, shown = self.desk, self.shot_on_show
        waiting = (desk.attack if desk.settled and not shown else None, shown and Reroll(shown.id))
        found = [each for each in begun if each.attempt.command in waiting]
        return next((each for each in found if each.id == desk.question), found[-1] if found else None)

    @property
    def wants_a_firer(self) -> bool:
        """Whether a tap on a tile would begin a new shot."""
        return self.desk.page == Page.SHOT and (self.desk.attack is None or self.desk.settled)

    @property
    def own_rolls(self) -> tuple[Question, ...]:
        """Returns the rolls begun by this seat or by nobody. Only these rolls open To do automatically."""
        return tuple(
            each for each in self.questions if each.is_roll and (each.attempt.seat == self.seat or not each.begun)
        )

    @property
    def lines(self) -> dict[str, list[Question]]:
        """Returns To do's lines. Shots with no result share one, as do earlier turns' unaimed support cards."""
        found: dict[str, list[Question]] = {}
        for each in self.questions:
            old_strike = each.need == Wanted.TARGETS and each.turn != self.state.turn
            found.setdefault(
                RESULTS if each.need == Wanted.RESULT else OLD_STRIKES if old_strike else each.id, []
            ).append(each)
        return found

    @property
    def line(self) -> str:
        """Returns the line of To do to show: the chosen one, or else preferably the roll that this seat began last."""
        lines, own = self.lines, self.own_rolls
        first = (
            *(each.id for each in reversed(own) if each.begun and not each.task),
            *(each.id for each in own),
            *lines,
        )
        return self.desk.question if self.desk.question in lines else next(iter(first), "")

    @property
    def question(self) -> Question | None:
        return self.lines[self.line][0] if self.questions else None

    def unbegun(self, kind: TaskKind) -> Question | None:
        return next((each for each in self.questions if each.task and each.task.kind == kind and not each.begun), None)
