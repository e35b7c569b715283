"""Where a Dyle Plan game stands, and the stored outcomes that move it on."""

import re

from attrs import evolve, frozen

from sedan_assistant.dyle.paris import Hex
from sedan_assistant.journal import Outcome

SET_UP, PRE_GAME = -2, -1
GERMAN_MECHANIZED, ALLIED_MECHANIZED = 2, 5
MARKS = ("mechanized", "allied", "impassable")
_OTHER_ARMY = re.compile(
    r"(?i)(?!.*\bFrench\b)(Britain|Belgium|Holland|Netherlands|.*\b(B\.?E\.?F|UK|British|Belgian|Dutch|German)s?\b)"
)


@frozen
class Counter:
    strength: int
    movement: int | None = None
    name: str = ""

    @property
    def face(self) -> str:
        return f"{self.strength}-{self.movement}" if self.movement is not None else str(self.strength)

    @property
    def french(self) -> bool:
        """A counter is French unless its name gives another army."""
        return not _OTHER_ARMY.match(self.name)

    def __str__(self) -> str:
        return f"{self.face} {self.name}".strip()


@frozen
class DyleState:
    turn: int = 1
    phase: int = SET_UP
    # The turn whose Paris check is still unanswered.
    check_due: int | None = None
    threatened_on: int | None = None
    garrison: tuple[Counter, ...] = ()
    losses: tuple[Counter, ...] = ()
    channel_turn: int | None = None
    unit_in_paris_blocks: bool = True
    sketch: frozenset[tuple[Hex, str]] = frozenset()
    # The result in the referee's words. None until the game is ended.
    result: str | None = None
    # This turn's Paris check was answered during the movement, so leaving the phase does not ask again.
    checked_early: bool = False

    @property
    def french_losses(self) -> list[Counter]:
        return [counter for counter in self.losses if counter.french]

    def marked(self, mark: str) -> set[Hex]:
        return {place for place, own in self.sketch if own == mark}


@frozen
class DyleStarted(Outcome[DyleState]):
    unit_in_paris_blocks: bool

    def apply(self, state: DyleState) -> DyleState:
        return DyleState(unit_in_paris_blocks=self.unit_in_paris_blocks)


@frozen
class PhaseBegun(Outcome[DyleState]):
    turn: int
    phase: int
    name: str
    check_due: int | None = None
    corrected: bool = False

    def apply(self, state: DyleState) -> DyleState:
        return evolve(state, turn=self.turn, phase=self.phase, check_due=self.check_due, checked_early=False)


@frozen
class ParisChecked(Outcome[DyleState]):
    turn: int
    threatened: bool
    owed: int
    corrected: bool = False

    def apply(self, state: DyleState) -> DyleState:
        early = not self.corrected and (state.turn, state.phase) == (self.turn, GERMAN_MECHANIZED)
        return evolve(state, check_due=None, threatened_on=self.turn if self.threatened else None, checked_early=early)


def _changed(held: tuple[Counter, ...], counters: tuple[Counter, ...], removed: bool) -> tuple[Counter, ...]:
    if not removed:
        return held + counters
    kept = list(held)
    for counter in counters:
        kept.remove(counter)
    return tuple(kept)


@frozen
class GarrisonChanged(Outcome[DyleState]):
    counters: tuple[Counter, ...]
    removed: bool
    strength: int
    owed: int

    def apply(self, state: DyleState) -> DyleState:
        return evolve(state, garrison=_changed(state.garrison, self.counters, self.removed))


@frozen
class LossesChanged(Outcome[DyleState]):
    counters: tuple[Counter, ...]
    removed: bool

    def apply(self, state: DyleState) -> DyleState:
        return evolve(state, losses=_changed(state.losses, self.counters, self.removed))


@frozen
class ChannelReached(Outcome[DyleState]):
    turn: int | None

    def apply(self, state: DyleState) -> DyleState:
        return evolve(state, channel_turn=self.turn)


@frozen
class Sketched(Outcome[DyleState]):
    """Hexes were marked on the Paris sketch. An empty mark clears them."""

    hexes: tuple[Hex, ...]
    mark: str

    def apply(self, state: DyleState) -> DyleState:
        changed = set(self.hexes)
        kept = {(place, mark) for place, mark in state.sketch if place not in changed}
        return evolve(state, sketch=frozenset(kept | {(place, self.mark) for place in changed if self.mark}))


@frozen
class ParisOptionSet(Outcome[DyleState]):
    unit_in_paris_blocks: bool

    def apply(self, state: DyleState) -> DyleState:
        return evolve(state, unit_in_paris_blocks=self.unit_in_paris_blocks)


@frozen
class DyleEnded(Outcome[DyleState]):
    """The game ended with `result`, or was resumed if `result` is None."""

    result: str | None

    def apply(self, state: DyleState) -> DyleState:
        return evolve(state, result=self.result)


@frozen
class DyleNoted(Outcome[DyleState]):
    text: str


_OfParis = ParisChecked | GarrisonChanged | Sketched | ParisOptionSet
DyleOutcome = DyleStarted | PhaseBegun | _OfParis | LossesChanged | ChannelReached | DyleNoted | DyleEnded
