"""Effects that last. All that belongs to one kind of effect stands in `traits_of`."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import NamedTuple, assert_never

from attrs import frozen


class EffectKind(StrEnum):
    LINES = "lines"
    REFUGEES = "refugees"
    FIGHTERS = "fighters"
    REMINDER = "reminder"


class Traits(NamedTuple):
    """Describes a kind of effect. In templates `text` is the referee's words, `span` its turns, `ends` those left."""

    name: str
    chip: str
    log_line: str
    lapse: str
    # The printed marker's words, its picture, and the colour that it shares with the chip.
    marker: str
    art: str
    tone: str
    has_text: bool = False
    needs_last_turn: bool = False
    # Effects that touch are shown as one run of turns.
    joins: bool = False
    # True if the effect lasts until something spends it.
    waits: bool = False


@cache
def traits_of(kind: EffectKind) -> Traits:
    match kind:
        case EffectKind.LINES:
            return Traits(
                name="Lines cut",
                chip="Lines cut: French Cpts halved {ends}",
                log_line="French Cpts are halved {span}.",
                lapse="The lines are mended: French Cpts are whole again.",
                marker="Lines cut through turn ____",
                art="lines",
                tone="event",
                needs_last_turn=True,
                joins=True,
            )
        case EffectKind.REFUGEES:
            return Traits(
                name="Refugees",
                chip="Refugees: no French road bonus {ends}",
                log_line="The French get no road bonus, and treat roads as Open Terrain, {span}.",
                lapse="The refugees have gone: the French have their roads back.",
                marker="Refugees this turn",
                art="refugees",
                tone="event",
            )
        case EffectKind.FIGHTERS:
            return Traits(
                name="French Fighters",
                chip="Fighters: next air strike cancelled {ends}",
                log_line="French fighters wait {span} to cancel the next German air strike.",
                lapse="The French fighters have gone.",
                marker="Fighters waiting",
                art="fighters",
                tone="french",
                waits=True,
            )
        case EffectKind.REMINDER:
            return Traits(
                name="Reminder",
                chip="{text}: {ends}",
                log_line="Reminder {span}: {text}",
                lapse="The reminder “{text}” has run out.",
                marker="Reminder through turn ____",
                art="own",
                tone="event",
                has_text=True,
            )
        case _:
            assert_never(kind)


@frozen
class Effect:
    id: int
    kind: EffectKind
    first: int
    # The effect's last turn, or None if it lasts until it is spent or ended.
    last: int | None
    text: str = ""
    # Only the referee knows of the effect before its first turn.
    unannounced: bool = False

    @property
    def traits(self) -> Traits:
        return traits_of(self.kind)

    @property
    def name(self) -> str:
        return self.text or self.traits.name

    def is_over(self, turn: int) -> bool:
        return self.last is not None and self.last < turn

    def covers(self, turn: int) -> bool:
        return self.first <= turn and (self.last is None or turn <= self.last)


def run_through(effects: Iterable[Effect], kind: EffectKind, turn: int) -> int:
    """The last turn of the unbroken run of this kind from `turn`, or the turn before if none covers it."""
    last = turn - 1
    for effect in sorted((e for e in effects if e.kind == kind), key=lambda effect: effect.first):
        if effect.first <= last + 1:
            last = max(last, effect.last or last)
    return last
