"""What makes modifiers, marker rules, a rally and break points sound. Each refusal names the rule at fault."""

from collections.abc import Callable, Collection, Mapping

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.pieces import Side, parse_dice
from sedan_assistant.rules.tables.combat_bands import MAX_NUMBER, check_result, marker_name
from sedan_assistant.rules.tables.combat_rules import Changes, CombatRules, Modifier, RallyRule, Use, has_marker

MAX_MODIFIERS = 40
MAX_MARKERS = 12
MAX_MARKER_RULES = 60
MAX_ADDED = 20
MAX_STEPS = 5


def check_names(names: Collection[str], most: int, what: str, key: Callable[[str], str] = str.casefold) -> None:
    """Not too many, and none twice. `what` is their plural."""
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
    for name in rules.marker_rules:
        way: tuple[str, ...] = (name,)
        for result in (each for each in rules.seconds(name).values() if each.has_effect):
            if has_marker(way, result.marker):
                circle = " gives ".join(f"“{each}”" for each in (*way, result.marker))
                raise Refusal(f"These markers lead round in a circle: a second {circle}.")
            way += (result.marker,)


def check_rally(rally: RallyRule) -> None:
    parse_dice(rally.die)
    if abs(rally.needs) > MAX_NUMBER:
        raise Refusal(f"The total that a rally needs is at most {MAX_NUMBER} either way.")


def check_break_points(points: Mapping[Side, int]) -> None:
    for side, lost in points.items():
        if not 1 <= lost <= MAX_NUMBER:
            raise Refusal(f"The {side.label} break point is a number of stands from 1 to {MAX_NUMBER}.")
