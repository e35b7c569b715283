"""Past attacks, each with its shots and what has been said of them since."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, cast

from attrs import evolve

from sedan_assistant.journal import Action
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.rolls import AttackRolled, ResultSet, ShotWithdrawn
from sedan_assistant.rules.battle.state import State


class Fired(NamedTuple):
    id: int
    attack: AttackRolled
    # The last thing that was said of it.
    said: ResultSet | ShotWithdrawn | None

    @property
    def stands(self) -> bool:
        return not isinstance(self.said, ShotWithdrawn)


class Volley(NamedTuple):
    """The shots of one attack that still count."""

    shots: list[Fired]
    # How things stood when it was first rolled.
    before: State


def last_volley(state: State) -> list[Fired]:
    shots = cast(tuple[AttackRolled, ...], state.volley)
    return [Fired(each.id, each, cast(ResultSet | ShotWithdrawn | None, state.results.get(each.id))) for each in shots]


def _walk(newest_first: Iterable[Action[State]]) -> Iterator[tuple[Action[State], list[Fired]]]:
    said: dict[int, ResultSet | ShotWithdrawn] = {}
    for action in newest_first:
        shots = []
        for outcome in reversed(action.outcomes):
            if isinstance(outcome, ResultSet | ShotWithdrawn):
                said.setdefault(outcome.shot, outcome)
            elif isinstance(outcome, AttackRolled):
                shots.append(Fired(shot := outcome.id_in(action.state), outcome, said.get(shot)))
        yield action, shots[::-1]


def volleys(newest_first: Iterable[Action[State]]) -> Iterator[list[Fired]]:
    return (shots for _, shots in _walk(newest_first) if shots)


def look_back(newest_first: Iterable[Action[State]], shot: int) -> Volley:
    """The attack that this shot belongs to."""
    walk, found, first = _walk(newest_first), None, shot
    for action, shots in walk:
        if own := next((each for each in shots if each.id == first), None):
            if not (found or own.stands):
                raise Refusal("That shot was struck out or rolled again.")
            found = found or [each for each in shots if each.stands]
            if not (first := own.attack.replaces):
                return Volley(found, next(walk, (action,))[0].state)
    raise Refusal("That shot is no longer in the game.")


def as_it_was(now: State, before: State) -> State:
    """For aiming a past shot anew: today's stands, with the states and markers that they had then."""
    then = {stand.id: stand for stand in before.stands}
    stands = (
        evolve(s, status=then[s.id].status, markers=then[s.id].markers) if s.id in then else s for s in now.stands
    )
    return evolve(now, stands=tuple(stands), fired=before.fired)
