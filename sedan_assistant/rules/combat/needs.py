"""What the dice must show for each result, worked out before they are rolled."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

from attrs import evolve

from sedan_assistant.rules import odds
from sedan_assistant.rules.pieces import Dice
from sedan_assistant.rules.tables.combat_rules import Reading, Result, ResultList


class Run(NamedTuple):
    result: Result
    low: int
    high: int


def runs(
    dice: Dice, added: int, defence: int | Dice | None, results: ResultList, comes_to: Callable[[Result], Result]
) -> list[Run]:
    """Returns runs of results, lowest first, or none if no one number decides. Against a die they are face margins."""
    against = defence if isinstance(defence, Dice) and results.needs_defence else None
    number = defence if isinstance(defence, int) else against.plus if against else None
    too_many = sum(dice.sides) + sum(against.sides if against else ()) > odds.MAX_FACES
    if too_many or (against and results.by == Reading.MULTIPLE) or results.result(0, number) is None:
        return []
    # A natural roll is no difference of two dice, so against a die the runs are the bands' alone.
    banded = evolve(results, naturals=()) if against else results
    theirs = odds.totals(Dice(against.sides)) if against else [0]
    shown = sorted({own - other for own in odds.totals(Dice(dice.sides)) for other in theirs})

    def result(roll: int) -> Result:
        return comes_to(banded.read(dice, roll + dice.plus, added, number) or Result())

    return [Run(given, min(rolls := list(run)), max(rolls)) for given, run in groupby(shown, result)]
