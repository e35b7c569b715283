"""Hiding stands and fortifications, moving them while they are hidden, and revealing them."""

from attrs import evolve, frozen

from sedan_assistant.refusal import Refusal, one_line, shorten
from sedan_assistant.rules.battle.outcomes import StandChange, StandsSet
from sedan_assistant.rules.battle.play import Command, Play
from sedan_assistant.rules.battle.scenario import checked_name
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.pieces import Stand


def _revealed(stands: list[Stand]) -> StandsSet:
    # The note of where is dropped, since other stands may still be hiding there.
    return StandsSet(tuple(evolve(each, hiding=None) for each in stands), StandChange.REVEALED)


@frozen(slots=False, eq=False, repr=False)
class Reveal(Command):
    """Shows hidden stands and fortifications to the enemy. Any other stand is left as it is."""

    stands: tuple[int, ...]

    def run(self, play: Play) -> None:
        if hidden := [stand for stand in play.state.stands if stand.id in self.stands and stand.is_hidden]:
            play.record(_revealed(hidden))


@frozen(slots=False, eq=False, repr=False)
class Hide(Command):
    """Hides a stand or fortification, or gives one that is hidden a new note of where it is."""

    stand: int
    where: str = ""

    def run(self, play: Play) -> None:
        stand, where = play.state.stand(self.stand), one_line(self.where) and checked_name(self.where, "The place")
        if stand.status.is_lost and not stand.is_hidden:
            raise Refusal(f"{shorten(stand.label)} is lost, so it cannot hide.")
        if where != stand.hiding:
            why = StandChange.WHERE if stand.is_hidden else StandChange.HIDDEN
            play.record(StandsSet((evolve(stand, hiding=where),), why))


def reveal_the_lost(play: Play, before: State) -> None:
    """Reveals each secret stand that the command has lost, by whatever means, so that all counts of losses agree."""
    lost = (stand for stand in play.state.stands if stand.is_secret and stand.status.is_lost)
    if fresh := [s for s in lost if not ((was := before.find_stand(s.id)) and was.status.is_lost)]:
        play.record(_revealed([evolve(each, due=each.due and evolve(each.due, secret=False)) for each in fresh]))
