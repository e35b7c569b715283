"""What one console holds that is not yet a command, and all that its views are made from."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from attrs import field, frozen

from sedan_assistant.rules.battle.rolls import AttackRolled
from sedan_assistant.rules.battle.state import State, TaskKind
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.corrections.redraws_and_rerolls import Reroll
from sedan_assistant.rules.pieces import SIDES, Side
from sedan_assistant.rules.prompts import Prompt
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.storage.documents import Settings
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
    END = auto()


class Tab(StrEnum):
    """A phone shows one part of the board at a time."""

    SHOOT = auto()
    CARDS = auto()
    STANDS = auto()
    ORDERS = auto()
    LOG = auto()
    SECRETS = auto()


@frozen
class Desk:
    """None of it is saved."""

    page: Page = Page.SHOT
    tab: Tab = Tab.SHOOT
    # The page that a question took the place of.
    behind: Page | None = None
    # The referee has just asked for the question on show, so digits are its answer and no tag.
    asked: bool = False
    # The prompt to show under To do, while that is open.
    prompt: str = ""
    # The prompts that other consoles are waiting at. They are answered here only when they are asked for.
    theirs: frozenset[str] = frozenset()
    # Why the faces that were just typed cannot be.
    slip: str = ""

    attack: Attack | None = None
    # It has been rolled, so the next tap starts a new one.
    settled: bool = False
    # The id of the roll that it made.
    shot: int = 0
    # Tags as they are typed, such as "5.51".
    typed: str = ""
    # The distance, the number to beat and the further modifier are on show.
    extras: bool = False
    # For a side with no roster, what its Gun tile stands for.
    guns: Mapping[Side, str] = field(factory=dict)

    # Whether the players' screen shows the map. None: until play begins.
    shows_map: bool | None = None
    dice_side: Side | None = None
    rally: Rally = field(default=Rally(SIDES))

    # Units are being picked for the Scare: before it is rolled, or forgotten ones after.
    measuring: bool = False
    # The first is the one that was assaulted.
    testers: tuple[int, ...] = ()
    # A count, tags or names.
    others: str = ""
    # The hidden stands that the referee has added to the Scare or to Sabotage.
    hidden: tuple[int, ...] = ()

    # The order that has been tapped for Sabotage.
    order: tuple[int, ...] = ()
    # The result of a Sabotage or a rally is on show.
    reading: bool = False


def toggled(picked: tuple[int, ...], stand: int) -> tuple[int, ...]:
    """A tap puts a stand last among those that are picked, or takes it out."""
    return tuple(each for each in picked if each != stand) if stand in picked else (*picked, stand)


class Scene(NamedTuple):
    tables: Tables
    journal: Seen[State]
    state: State
    prompts: tuple[Prompt, ...]
    settings: Settings
    desk: Desk
    # False for a player whose results the referee gives.
    gives_results: bool = True

    @property
    def shot_on_show(self) -> int:
        """The id of the roll that the result buttons act on. It is 0 while another shot is being aimed."""
        desk, last = self.desk, self.state.rolls.get(AttackRolled)
        if last is None or desk.typed or not self.state.volley:
            return 0
        if desk.attack is None:
            return last.id if last.turn == self.state.turn else 0
        return last.id if desk.settled and desk.shot == last.id else 0

    @property
    def shot_prompt(self) -> Prompt | None:
        """Where the shot on show, or its re-roll, waits for the table."""
        waiting = (self.desk.attack if self.desk.settled else None, Reroll(self.shot_on_show))
        return next((prompt for prompt in self.prompts if prompt.attempt.command in waiting), None)

    @property
    def wants_a_firer(self) -> bool:
        """Whether a tap on a tile would begin a new shot."""
        return self.desk.page == Page.SHOT and (self.desk.attack is None or self.desk.settled)

    @property
    def own_prompts(self) -> tuple[Prompt, ...]:
        return tuple(each for each in self.prompts if each.id not in self.desk.theirs)

    @property
    def prompt(self) -> Prompt | None:
        """The one on show under To do."""
        first = next(iter(self.own_prompts or self.prompts), None)
        return next((each for each in self.prompts if each.id == self.desk.prompt), first)

    def unbegun(self, kind: TaskKind) -> Prompt | None:
        return next((each for each in self.prompts if each.task and each.task.kind == kind and not each.begun), None)
