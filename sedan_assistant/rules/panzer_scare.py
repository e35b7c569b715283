"""The Panzer Scare."""

import re

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.dice import Dice
from sedan_assistant.rules.force_lists import read_list
from sedan_assistant.rules.outcomes import TaskClosed
from sedan_assistant.rules.play import CountsOnce, Play
from sedan_assistant.rules.rolls import ScareRolled, Test, UnitRoll
from sedan_assistant.rules.sides import Side
from sedan_assistant.rules.stands import Kind, Stand
from sedan_assistant.rules.state import State, TaskKind
from sedan_assistant.rules.tables import ScareValues

MAX_UNITS = 100


@frozen
class Tester:
    """A unit that takes the Scare: a stand by its id, or else a bare name."""

    name: str = ""
    stand: int = 0


def may_test(state: State) -> list[Stand]:
    return [s for s in state.roster(Side.FRENCH) if s.kind in (Kind.FOOT, Kind.GUN) and s.status.in_action]


def units_in(text: str) -> tuple[Tester, ...]:
    """A bare count, or names."""
    if re.fullmatch(r"\s*[-+]?[0-9]+\s*", text):
        if len(text) > 9 or not 1 <= int(text) <= MAX_UNITS:
            raise Refusal(f"The Scare takes 1 to {MAX_UNITS} units. The assaulted unit always tests.")
        return tuple(Tester(f"Unit {number + 1}") for number in range(int(text)))
    return tuple(
        Tester(f"{line.name} {number + 1}" if line.count > 1 else line.name)
        for line in read_list(text, counts_need_x=True)
        for number in range(line.count)
    )


def testers_in(state: State, text: str) -> tuple[Tester, ...]:
    """Tags of French stands, or else as `units_in`."""
    by_tag = {str(stand.tag): stand for stand in state.roster(Side.FRENCH)}
    words = [word for word in re.split(r"[\s,;.+]+", text) if word]
    if words and all(word in by_tag for word in words):
        return tuple(Tester(stand=by_tag[word].id) for word in dict.fromkeys(words))
    if len(words) > 1 and all(map(str.isdecimal, words)):
        raise Refusal(f"No French stand has the tag {shorten(next(word for word in words if word not in by_tag))}.")
    return units_in(text)


def result_of(face: int, values: ScareValues) -> Test:
    return Test.RUNS if face >= values.runs else Test.PANICS if face >= values.panics else Test.HOLDS


def roll_scare(play: Play, units: tuple[Tester, ...]) -> None:
    values = play.book.scare
    tests = []
    for unit in units:
        name = play.state.stand(unit.stand).label if unit.stand else unit.name
        roll = play.chance.roll("scare", Dice((values.die,)), name)
        tests.append(UnitRoll(name, roll, result_of(roll.total, values), unit.stand))
    play.record(ScareRolled(tuple(tests), values.edge_cm))


def close_scare_task(play: Play) -> None:
    for task in play.state.tasks:
        if task.kind == TaskKind.SCARE:
            play.record(TaskClosed(task))


@frozen
class PanzerScare(CountsOnce):
    units: tuple[Tester, ...]

    def run(self, play: Play) -> None:
        if play.state.scare_spent:
            raise Refusal("The Panzer Scare is spent: it happens once a game. Edit ▸ Effects brings it back.")
        if not 1 <= len(self.units) <= MAX_UNITS:
            raise Refusal(f"Count or name 1 to {MAX_UNITS} units. The assaulted unit always tests.")
        able = {stand.id for stand in may_test(play.state)}
        for stand in (play.state.stand(unit.stand) for unit in self.units if unit.stand):
            if stand.id not in able:
                raise Refusal(f"{shorten(stand.label)} does not test: only French Foot and guns on the table do.")
        close_scare_task(play)
        roll_scare(play, self.units)
