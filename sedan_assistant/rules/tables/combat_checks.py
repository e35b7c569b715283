"""What makes modifiers, marker rules, a rally and break points sound. Each refusal names the rule at fault."""

import re
from collections.abc import Callable, Collection
from fractions import Fraction

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.pieces import parse_dice
from sedan_assistant.rules.tables.combat_bands import MAX_NUMBER, check_result, marker_name
from sedan_assistant.rules.tables.combat_rules import Changes, CombatRules, Modifier, RallyRule, Use, has_marker

MAX_MODIFIERS = 40
MAX_MARKERS = 12
MAX_MARKER_RULES = 60
MAX_ADDED = 20
MAX_STEPS = 5
MAX_COST = 99
_SHARES = {"half": "1/2", "third": "1/3", "quarter": "1/4", "two thirds": "2/3", "three quarters": "3/4"}


def check_names(names: Collection[str], most: int, what: str, key: Callable[[str], str] = str.casefold) -> None:
    """Raises Refusal if there are more than `most` names, or one appears twice. `what` is their plural."""
    if len(names) > most:
        raise Refusal(f"There can be at most {most} {what}.")
    seen = set()
    for name in names:
        if key(name) in seen:
            raise Refusal(f"Two {what} are called “{shorten(name)}”.")
        seen.add(key(name))


def check_amount(modifier: Modifier) -> None:
    steps = modifier.changes in (Changes.DIE, Changes.DEFENCE_DIE)
    most = MAX_STEPS if steps else MAX_ADDED
    if not 1 <= abs(modifier.by) <= most:
        does = f"steps a die by 1 to {most} sizes" if steps else f"changes a number by 1 to {most}"
        raise Refusal(f"“{shorten(modifier.name)}”: a modifier {does}, up or down.")


def _check_marker(name: str) -> None:
    if marker_name(name) != name:
        raise Refusal(f"The marker “{shorten(name)}” has stray spaces or control characters.")


def check_when(modifier: Modifier) -> None:
    when, uses = modifier.when, set(modifier.uses)
    named = when.named if when else []
    for marker in (value for _, what, value in named if what == "marker"):
        _check_marker(marker)
    defends = modifier.changes in (Changes.DEFENCE, Changes.DEFENCE_DIE)
    never = {
        "a rally has no target": uses == {Use.RALLY} and (defends or any(who == "target" for who, _, _ in named)),
        "a support card has no marker": uses == {Use.SUPPORT} and when and when.firer_marker,
        "a side does not fire at itself": when and when.firer_side and when.firer_side == when.target_side,
    }
    for why in (why for why, holds in never.items() if holds):
        raise Refusal(f"“{shorten(modifier.name)}” can never apply: {why}.")


def check_marker_rules(rules: CombatRules) -> None:
    check_names(rules.marker_rules, MAX_MARKER_RULES, "markers")
    for name, rule in rules.marker_rules.items():
        _check_marker(name)
        try:
            check_result(rule.again, vehicle=True)
        except Refusal as refusal:
            raise Refusal(f"“{name}” again: {refusal}") from None
        if rule.again.decide:
            raise Refusal(f"“{name}” again: only a roll can be left for you to decide.")
        check_names(rule.replaces, MAX_MARKER_RULES, f"markers that “{name}” replaces")
        for other in rule.replaces:
            _check_marker(other)
        if has_marker(rule.replaces, name):
            raise Refusal(f"“{name}” cannot replace itself.")
        if not set(rule.bars) <= {Use.FIRE, Use.ASSAULT}:
            raise Refusal(f"“{name}” can bar only fire and assault.")
    for name in rules.marker_rules:
        way: tuple[str, ...] = (name,)
        for result in (each for each in rules.seconds(name).values() if each.marker):
            if has_marker(way, result.marker):
                circle = " gives ".join(f"“{each}”" for each in (*way, result.marker))
                raise Refusal(f"These markers lead round in a circle: a second {circle}.")
            way += (result.marker,)


def check_rally(rally: RallyRule) -> None:
    parse_dice(rally.die)
    if abs(rally.needs) > MAX_NUMBER:
        raise Refusal(f"The total that a rally needs is at most {MAX_NUMBER} either way.")


def read_share(text: str) -> Fraction:
    """Reads a share of an army, such as 1/3, 50% or half."""
    plain = text.strip().casefold().removeprefix("a ").replace("½", "1/2").replace("⅓", "1/3")
    found = re.fullmatch(r"([0-9]{1,3}) ?(?:/ ?([1-9][0-9]{0,2})|%)", _SHARES.get(plain, plain))
    if not found or not 0 < (share := Fraction(int(found[1]), int(found[2] or 100))) <= 1:
        raise Refusal(f"“{shorten(text)}” is not a share of an army. Write it like half, 1/3 or 40%.")
    return share


def check_break_points(rules: CombatRules) -> None:
    for side, lost in rules.break_points.items():
        if not 1 <= lost <= MAX_NUMBER:
            raise Refusal(f"The {side.label} break point is a number of stands from 1 to {MAX_NUMBER}.")
        if side in rules.break_shares:
            raise Refusal(f"The {side.label} break point is given both as a number and as a share.")


def check_cost(cost: int) -> None:
    if not 0 <= cost <= MAX_COST:
        raise Refusal(f"A cost is 0 to {MAX_COST} Cpts.")
