"""Sabotage: round after round until one French AFV fails."""

from collections.abc import Iterable, Sequence
from itertools import count

from sedan_assistant.rules.battle.play import Play
from sedan_assistant.rules.battle.rolls import Sabotaged, Test, UnitRoll
from sedan_assistant.rules.battle.state import State, Task
from sedan_assistant.rules.forces.roster import Reveal, uses_roster
from sedan_assistant.rules.pieces import Dice, Kind, Side, Stand, Status


def french_afvs(state: State) -> list[Stand]:
    """The roster's AFVs or else those named for Sabotage, in the order last used."""
    in_roster = uses_roster(state)
    french = (stand for stand in state.stands if stand.side == Side.FRENCH and stand.kind == Kind.AFV)
    afvs = [stand for stand in french if stand.in_roster == in_roster or stand.is_hidden]
    last = state.last(Sabotaged)
    return in_order(afvs, last.order if last else ())


def eligible(state: State, order: Sequence[int] = ()) -> list[Stand]:
    """Those named in `order` come first. A hidden one rolls only if it is named there."""
    able = (stand for stand in french_afvs(state) if stand.status == Status.ON_TABLE)
    return in_order((stand for stand in able if not stand.is_hidden or stand.id in order), order)


def in_order(stands: Iterable[Stand], order: Sequence[int]) -> list[Stand]:
    places = {stand: place for place, stand in enumerate(order)}
    return sorted(stands, key=lambda stand: places.get(stand.id, len(order)))


def _revealed(play: Play, victim: Stand) -> Stand:
    Reveal((victim.id,)).run(play)
    return play.state.stand(victim.id)


def sabotage(play: Play, task: Task, order: Sequence[int] = ()) -> None:
    line = eligible(play.state, order)
    if play.state.options["sabotage_order"] == "random":
        rest = sorted(line, key=lambda stand: stand.id)
        line = [rest.pop(play.chance.pick("sabotage order", len(rest))) for _ in line]
    ids = tuple(stand.id for stand in line)
    if len(line) < 2:
        play.record(Sabotaged(task, ids, (), _revealed(play, line[0]) if line else None))
        return
    die = Dice((play.book.sabotage_die,))
    tests: list[UnitRoll] = []
    for number in count(1):
        for stand in line:
            limit = play.tables.sabotage_fails_on(stand.type)
            failing = "1" if limit == 1 else f"1-{limit}"
            purpose = f"Round {number}: {stand.called}" + ("" if stand.is_hidden else f", which fails on {failing}")
            roll = play.chance.roll("sabotage", die, purpose, stand.id)
            fails = roll.total <= limit
            tests.append(UnitRoll(stand.label, roll, Test.FAILS if fails else Test.PASSES, stand.id))
            if fails:
                play.record(Sabotaged(task, ids, tuple(tests), _revealed(play, stand)))
                return
