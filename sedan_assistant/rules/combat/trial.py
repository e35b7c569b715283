"""A shot between two types that is only tried, so that the referee can check their rules against their chart."""

from fractions import Fraction
from typing import NamedTuple

from attrs import evolve

from sedan_assistant.rules import odds
from sedan_assistant.rules.battle.attacks import Verdict, verdict_of
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.shot import Aim, Shot, plan
from sedan_assistant.rules.pieces import Dice
from sedan_assistant.rules.tables.combat_edits import with_combat
from sedan_assistant.rules.tables.combat_rules import Result
from sedan_assistant.rules.tables.model import Tables

# With no bands, a shot only beats its defence, ties or falls short.
Answer = Result | Verdict


class Trial(NamedTuple):
    # The answer for each sum of the firer's faces, against one roll of the defence's die if it has one.
    faces: dict[int, Answer]
    # The chances cover every roll of both dice.
    chances: dict[Answer, Fraction]


def plan_trial(tables: Tables, state: State, aim: Aim) -> Shot:
    """Plans a shot between two types. A type has no skill, so modifiers for a skill become switches."""
    modifiers = (
        evolve(each, when=None) if each.when and (each.when.firer_skill or each.when.target_skill) else each
        for each in tables.user.combat.modifiers
    )
    return plan(with_combat(tables, modifiers=tuple(modifiers)), State(options=state.options), aim)


def try_shot(shot: Shot, defence_shows: int) -> Trial | None:
    """Returns None where the die, or a defence that is needed, is not known."""
    dice, defence, results = shot.dice, shot.defence, shot.results
    if dice is None or (defence is None and (results.needs_defence or not results.bands)):
        return None
    added = shot.bonus + shot.range_modifiers.get(shot.aim.band, 0)

    def judge(total: int, number: int) -> Answer:
        return results.read(dice, total, added, number) or verdict_of(total + added, number)

    found = odds.chances(dice, defence or 0, judge)
    number = defence_shows + defence.plus if isinstance(defence, Dice) else defence or 0
    named: list[Answer] = [Result(), *results.results] if results.bands else [*reversed(Verdict), *results.results]
    faces = {total - dice.plus: judge(total, number) for total in sorted(odds.totals(dice))}
    return Trial(faces, {answer: found.get(answer, Fraction(0)) for answer in named})
