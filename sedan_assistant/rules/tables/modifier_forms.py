"""A modifier as it is typed: "When the firer is Raw, −1 to the roll"."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from attrs import evolve

from sedan_assistant.refusal import Refusal, one_line
from sedan_assistant.rules.pieces import SIDES, STAND_KINDS, WORKS, Kind, Side, Skill, signed
from sedan_assistant.rules.tables import combat_edits as edits
from sedan_assistant.rules.tables.combat_bands import MAX_NAME, marker_name
from sedan_assistant.rules.tables.combat_forms import naming, whole_number
from sedan_assistant.rules.tables.combat_rules import Changes, CombatRules, MarkerRule, Modifier, Use, When, same_marker
from sedan_assistant.rules.tables.model import Tables

# The choices that come with a name to type.
NEW_MARKER, NEW_SITUATION = "marker:", "situation:"
_VALUES = {"side": Side, "skill": Skill, "kind": Kind}


class Who(StrEnum):
    FIRER = "firer"
    TARGET = "target"
    SWITCH = "switch"
    ALWAYS = "always"


class Condition(NamedTuple):
    who: Who = Who.FIRER
    # A key of `conditions_on_offer`. Empty until one is chosen.
    what: str = ""
    name: str = ""


class TypedModifier(NamedTuple):
    conditions: tuple[Condition, ...] = (Condition(),)
    by: str = ""
    changes: Changes = Changes.ROLL
    counts_in: tuple[Use, ...] = ()
    # Empty takes the name that its conditions suggest.
    name: str = ""


def condition_words(what: str, value: str) -> str:
    """What follows “the firer is”."""
    if what != "kind":
        return Skill(value).label if what == "skill" else Side(value).label if what == "side" else value
    kind = Kind(value)
    return kind.label if kind in (Kind.FOOT, Kind.TEETH) else "an AFV" if kind == Kind.AFV else f"a {kind}"


def conditions_on_offer(rules: CombatRules) -> dict[str, str]:
    known: dict[str, Sequence[str]] = {
        "skill": tuple(Skill),
        "marker": rules.markers_named,
        "kind": (*STAND_KINDS, *WORKS),
        "side": SIDES,
    }
    words = {f"{what}:{value}": condition_words(what, value) for what, values in known.items() for value in values}
    first = dict(list(words.items())[:2])
    return {**first, NEW_SITUATION: "in a situation…", NEW_MARKER: "marked as…", **words}


def _value(condition: Condition) -> tuple[str, str]:
    what, _, value = condition.what.partition(":")
    return ("marker", one_line(condition.name)) if condition.what in (NEW_MARKER, NEW_SITUATION) else (what, value)


def suggested_name(typed: TypedModifier) -> str:
    """Such as "Raw", "In cover" or "Target pinned"."""
    parts = []
    for each in typed.conditions:
        what, value = _value(each)
        if each.who == Who.ALWAYS:
            parts.append(" or ".join(typed.counts_in) or "always")
        elif each.who != Who.SWITCH and value:
            plain = each.who == Who.FIRER or value.casefold().startswith("in ")
            words = condition_words(what, value).removeprefix("a ").removeprefix("an ")
            parts.append(words if plain else f"target {words}")
    name = ", ".join(parts)[:MAX_NAME].strip()
    return name[:1].upper() + name[1:]


def typed_modifiers(rules: CombatRules) -> list[TypedModifier]:
    def condition(who: str, what: str, value: str) -> Condition:
        spelled = next(each for each in rules.markers_named if same_marker(each, value)) if what == "marker" else value
        return Condition(Who(who), f"{what}:{spelled}")

    def typed(each: Modifier) -> TypedModifier:
        named = tuple(condition(*parts) for parts in each.when.named) if each.when else (Condition(Who.SWITCH),)
        row = TypedModifier(named or (Condition(Who.ALWAYS),), signed(each.by), each.changes, each.counts_in)
        return row if suggested_name(row) == each.name else row._replace(name=each.name)

    return list(map(typed, rules.modifiers))


def _when(conditions: tuple[Condition, ...]) -> When | None:
    if conditions[0].who in (Who.SWITCH, Who.ALWAYS):
        return When() if conditions[0].who == Who.ALWAYS else None
    named: dict[str, Any] = {}
    for each in (each for each in conditions if each.what):
        what, value = _value(each)
        value = marker_name(value) if what == "marker" else _VALUES[what](value)
        if (other := named.setdefault(f"{each.who}_{what}", value)) != value:
            both = f"{condition_words(what, other)} and {condition_words(what, value)}"
            raise Refusal(f"It can ask about one {what} of the {each.who}, and not both {both}.")
    if not named:
        raise Refusal(f"Choose what the {conditions[0].who} must be.")
    return When(**named)


def modifier_of(typed: TypedModifier) -> Modifier:
    when = _when(typed.conditions)
    if not typed.by.strip():
        raise Refusal("Give its amount, such as +1 or −1.")
    if not (name := one_line(typed.name) or suggested_name(typed)):
        raise Refusal("Give the switch a name.")
    return Modifier(name, typed.changes, whole_number(typed.by), when, typed.counts_in)


def teach_modifiers(tables: Tables, typed: Sequence[TypedModifier]) -> Tables:
    modifiers = []
    for number, each in enumerate(typed, 1):
        if each.by.strip() or each.name.strip() or each.conditions[0].what:
            with naming(f"Modifier {number}"):
                modifiers.append(modifier_of(each))
    old, tables = tables.user.combat, edits.set_modifiers(tables, modifiers)
    rules, now = dict(old.marker_rules), evolve(tables.user.combat, marker_rules={}).markers_named
    # A situation that was named only here goes with its modifier, or each letter typed would leave one behind.
    for name in evolve(old, marker_rules={}).markers_named:
        if name not in now and rules.get(name) == MarkerRule(situation=True):
            del rules[name]
    for name in (_value(c)[1] for each in typed for c in each.conditions if c.what == NEW_SITUATION):
        if name in now and old.rule_of(name) == MarkerRule():
            rules[name] = MarkerRule(situation=True)
    return edits.set_marker_rules(tables, rules)
