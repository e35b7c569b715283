"""Sabotage: round after round until one French AFV fails."""

from collections.abc import Sequence
from itertools import count

from sedan_assistant.rules.dice import Dice
from sedan_assistant.rules.outcomes import Sabotaged, UnitRoll
from sedan_assistant.rules.play import Play
from sedan_assistant.rules.state import Stand, State, Task


def uses_roster(state: State) -> bool:
    return any(stand.kind == "afv" for stand in state.roster("french"))


def french_afvs(state: State) -> list[Stand]:
    """The roster's AFVs or else those named for Sabotage, in the order last used."""
    in_roster = uses_roster(state)
    afvs = [s for s in state.stands if s.side == "french" and s.kind == "afv" and s.in_roster == in_roster]
    order = state.latest.sabotage.order if state.latest.sabotage else ()
    return sorted(afvs, key=lambda stand: order.index(stand.id) if stand.id in order else len(order))


def eligible(state: State, order: Sequence[int] = ()) -> list[Stand]:
    """Those named in `order` come first."""
    afvs = [stand for stand in french_afvs(state) if stand.status == "on table"]
    return sorted(afvs, key=lambda stand: order.index(stand.id) if stand.id in order else len(order))


def sabotage(play: Play, task: Task, order: Sequence[int] = ()) -> None:
    line = eligible(play.state, order)
    if play.state.options["sabotage_order"] == "random":
        rest = sorted(line, key=lambda stand: stand.id)
        line = [rest.pop(play.chance.pick("sabotage order", len(rest))) for _ in line]
    ids = tuple(stand.id for stand in line)
    if len(line) < 2:
        play.record(Sabotaged(task, ids, (), line[0] if line else None))
        return
    die = Dice((play.book.sabotage_die,))
    tests: list[UnitRoll] = []
    for number in count(1):
        for stand in line:
            limit = play.tables.sabotage_fails_on(stand.type)
            failing = "1" if limit == 1 else f"1-{limit}"
            roll = play.chance.roll("sabotage", die, f"Round {number}: {stand.name}, which fails on {failing}")
            fails = roll.total <= limit
            tests.append(UnitRoll(stand.name, roll, "fails" if fails else "passes", stand.id))
            if fails:
                play.record(Sabotaged(task, ids, tuple(tests), stand))
                return
