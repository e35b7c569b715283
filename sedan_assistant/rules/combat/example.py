"""A worked example, with which the referee checks their result bands against their rulebook."""

import re
from collections.abc import Sequence
from fractions import Fraction

from attrs import frozen

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules import odds
from sedan_assistant.rules.battle.attacks import Verdict, verdict_of
from sedan_assistant.rules.combat.modifiers import amount, modified_defence, stepped
from sedan_assistant.rules.pieces import Dice, Roll, faces_from, parse_dice, parse_number_or_dice, read_face
from sedan_assistant.rules.tables.combat_rules import Changes, Modifier, Result, ResultList


@frozen
class Example:
    roll: Roll
    # None for a defence that is a plain number, or is not given.
    against: Roll | None
    defence: int | None
    # With no bands, a shot only beats its defence, ties or falls short.
    answer: Result | Verdict
    chances: dict[Result | Verdict, Fraction]


def work_example(
    results: ResultList,
    die: str,
    faces: str,
    defence: str,
    defence_faces: str,
    modifiers: Sequence[Modifier] = (),
    sizes: Sequence[int] = (),
) -> Example:
    if not die.strip():
        raise Refusal("Give a die to try, such as d6.")
    dice, added = stepped(parse_dice(die), amount(modifiers, Changes.DIE), [*sizes]), amount(modifiers, Changes.ROLL)
    to_beat = modified_defence(parse_number_or_dice(defence) if defence.strip() else None, modifiers, [*sizes])
    if to_beat is None and (results.needs_defence or not results.bands):
        raise Refusal("Give a defence to try: a number or a die.")

    def judge(total: int, number: int) -> Result | Verdict:
        return results.result(total + added, number) or verdict_of(total + added, number)

    roll = _roll(dice, faces)
    against = _roll(to_beat, defence_faces) if isinstance(to_beat, Dice) else None
    number = to_beat if isinstance(to_beat, int) else against.total if against else None
    answers: list[Result | Verdict] = [band.result for band in results.bands] or list(Verdict)
    found = odds.chances(dice, to_beat or 0, judge)
    # By multiples, what reaches no band has no effect.
    answers = [*(answer for answer in found if answer not in answers), *answers]
    chances = {answer: found.get(answer, Fraction(0)) for answer in answers}
    return Example(roll, against, number, judge(roll.total, number or 0), chances)


def _roll(dice: Dice, text: str) -> Roll:
    """With no faces typed, each die shows a middling one."""
    thrown, typed = dice.thrown, re.findall(r"[^\s,+]+", text)
    if len(typed) == 1 and len(typed[0]) == len(thrown):
        typed = list(typed[0])
    if typed and len(typed) != len(thrown):
        raise Refusal(f"Give one face for each die of {dice}, with spaces between them.")
    shown = map(read_face, typed, thrown) if typed else (sides // 2 + 1 for sides in thrown)
    return Roll(dice.sides, faces_from(dice, shown), dice.plus)
