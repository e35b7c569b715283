"""The Panzer Scare."""

import re

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.dice import Dice
from sedan_assistant.rules.force_lists import read_list
from sedan_assistant.rules.outcomes import ScareRolled, TaskClosed, UnitRoll
from sedan_assistant.rules.play import Command, Play
from sedan_assistant.rules.state import Stand, State
from sedan_assistant.rules.tables import ScareValues

MAX_UNITS = 100


@frozen
class Unit:
    name: str
    stand: int = 0


def may_test(state: State) -> list[Stand]:
    on_table = ("on table", "immobilised")
    return [s for s in state.roster("french") if s.kind in ("foot", "gun") and s.status in on_table]


def units_in(text: str) -> tuple[Unit, ...]:
    """A bare count, or names."""
    if re.fullmatch(r"\s*[-+]?[0-9]+\s*", text):
        if len(text) > 9 or not 1 <= int(text) <= MAX_UNITS:
            raise Refusal(f"The Scare takes 1 to {MAX_UNITS} units. The assaulted unit always tests.")
        return tuple(Unit(f"Unit {number + 1}") for number in range(int(text)))
    return tuple(
        Unit(f"{line.name} {number + 1}" if line.count > 1 else line.name)
        for line in read_list(text, counts_need_x=True)
        for number in range(line.count)
    )


def result_of(face: int, values: ScareValues) -> str:
    return "runs" if face >= values.runs else "panics" if face >= values.panics else "holds"


def roll_scare(play: Play, units: tuple[Unit, ...]) -> None:
    values = play.book.scare
    tests = []
    for unit in units:
        roll = play.chance.roll("scare", Dice((values.die,)), unit.name)
        tests.append(UnitRoll(unit.name, roll, result_of(roll.total, values), unit.stand))
    play.record(ScareRolled(tuple(tests), values.edge_cm))


def close_scare_task(play: Play) -> None:
    for task in play.state.tasks:
        if task.kind == "scare":
            play.record(TaskClosed(task))


@frozen
class PanzerScare(Command):
    units: tuple[Unit, ...]

    def run(self, play: Play) -> None:
        if play.state.scare_spent:
            raise Refusal("The Panzer Scare is spent: it happens once a game. Edit ▸ Effects brings it back.")
        if not 1 <= len(self.units) <= MAX_UNITS:
            raise Refusal(f"Count or name 1 to {MAX_UNITS} units. The assaulted unit always tests.")
        close_scare_task(play)
        roll_scare(play, self.units)
