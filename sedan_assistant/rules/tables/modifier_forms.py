"""A modifier as it is typed: "When the firer is Raw, −1 to the roll"."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from attrs import evolve

from sedan_assistant.refusal import Fault, Refusal, at, one_line
from sedan_assistant.rules.pieces import SIDES, STAND_KINDS, WORKS, Kind, Side, Skill, signed
from sedan_assistant.rules.tables import combat_edits as edits
from sedan_assistant.rules.tables.combat_bands import MAX_NAME, marker_name
from sedan_assistant.rules.tables.combat_forms import Typed, whole_number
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


# A condition has `who`, `what` (a key of `conditions_on_offer`), and the `name` that is typed for a new marker.
NEW_MODIFIER = {"conditions": [{"who": Who.FIRER}]}


def condition_words(what: str, value: str) -> str:
    """Returns the words that follow “the firer is”."""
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


def _value(condition: Typed) -> tuple[str, str]:
    what, _, value = (key := condition.get("what", "")).partition(":")
    return ("marker", one_line(condition.get("name", ""))) if key in (NEW_MARKER, NEW_SITUATION) else (what, value)


def suggested_name(typed: Typed) -> str:
    """The name of a modifier that is given none, such as "Raw", "In cover" or "Target pinned"."""
    parts = []
    for each in typed["conditions"]:
        what, value = _value(each)
        if each.get("who") == Who.ALWAYS:
            parts.append(" or ".join(typed.get("uses", "always").split()) or "always")
        elif each.get("who") in (Who.FIRER, Who.TARGET) and value:
            plain = each["who"] == Who.FIRER or value.casefold().startswith("in ")
            words = condition_words(what, value).removeprefix("a ").removeprefix("an ")
            parts.append(words if plain else f"target {words}")
    rally = " rally" if typed.get("uses") == Use.RALLY and parts and parts[0] != Use.RALLY else ""
    name = (", ".join(parts) + rally)[:MAX_NAME].strip()
    return name[:1].upper() + name[1:]


def starters(rules: CombatRules) -> dict[str, Typed]:
    """The beginnings of the usual sentences, by their buttons' words. None has a number."""

    def when(who: Who, what: str, **more: object) -> Typed:
        return {"conditions": [{"who": who, "what": what, **more}]}

    def switch(name: str) -> Typed:
        return {"conditions": [{"who": Who.SWITCH}], "name": name, "uses": "fire assault"}

    harms = [each for each in rules.markers_named if not rules.rule_of(each).situation][:4]
    return {
        **{f"{skill.label} firer": when(Who.FIRER, f"skill:{skill}") for skill in (Skill.RAW, Skill.VETERAN)},
        **{f"{each.capitalize()} firer": when(Who.FIRER, f"marker:{each}") for each in harms},
        **{f"{each.capitalize()} target": when(Who.TARGET, f"marker:{each}") for each in harms[:2]},
        "Firer moved": switch("Moved"),
        **{
            f"{each.capitalize()} cover": when(Who.TARGET, NEW_SITUATION, name=f"in {each} cover")
            | {"uses": "fire assault support"}
            for each in ("soft", "hard")
        },
        "Flank shot": switch("Flank"),
        "Veterans rally": when(Who.FIRER, f"skill:{Skill.VETERAN}") | {"uses": Use.RALLY},
    }


def typed_modifiers(tables: Tables) -> Typed:
    rules = tables.user.combat

    def condition(who: str, what: str, value: str) -> Typed:
        spelled = next(each for each in rules.markers_named if same_marker(each, value)) if what == "marker" else value
        return {"who": who, "what": f"{what}:{spelled}"}

    def typed(each: Modifier) -> Typed:
        named = [condition(*parts) for parts in each.when.named] if each.when else [{"who": Who.SWITCH}]
        uses = " ".join(use for use in Use if use in each.counts_in)
        row = {
            "conditions": named or [{"who": Who.ALWAYS}],
            "by": signed(each.by),
            "changes": each.changes,
            "uses": uses,
        }
        return row if suggested_name(row) == each.name else row | {"name": each.name}

    return {"rows": list(map(typed, rules.modifiers))}


def _when(conditions: list[Typed]) -> When | None:
    if (first := conditions[0]["who"]) in (Who.SWITCH, Who.ALWAYS):
        return When() if first == Who.ALWAYS else None
    named: dict[str, Any] = {}
    for index, each in enumerate(conditions):
        if each.get("who") and each.get("what"):
            with at("conditions", index, "what"):
                what, value = _value(each)
                value = marker_name(value) if what == "marker" else _VALUES[what](value)
                if (other := named.setdefault(f"{each['who']}_{what}", value)) != value:
                    both = f"{condition_words(what, other)} and {condition_words(what, value)}"
                    raise Refusal(f"It can ask about one {what} of the {each['who']}, and not both {both}.")
    if not named:
        raise Fault(("conditions", 0, "what"), f"Choose what the {first} must be.")
    return When(**named)


def modifier_of(typed: Typed) -> Modifier:
    when, uses = _when(typed["conditions"]), tuple(map(Use, typed.get("uses", "").split()))
    with at("by"):
        if not typed.get("by", "").strip():
            raise Refusal("How much? Such as +1 or −1.")
        by = whole_number(typed["by"])
    if not (name := one_line(typed.get("name", "")) or suggested_name(typed)):
        raise Fault(["name"], "Give the switch a name.")
    return Modifier(name, Changes(typed.get("changes", Changes.ROLL)), by, when, uses)


def teach_modifiers(tables: Tables, typed: Typed) -> Tables:
    modifiers, rows = list[Modifier](), typed.get("rows", ())
    for index, each in enumerate(rows):
        if each.get("by", "").strip() or each.get("name", "").strip() or each["conditions"][0].get("what"):
            with at("rows", index):
                new = modifier_of(each)
                if not each.get("name", "").strip() and any(same_marker(new.name, other.name) for other in modifiers):
                    new = evolve(new, name=f"{new.name[: MAX_NAME - 3]} {index + 1}")
                modifiers.append(new)
                edits.set_modifiers(tables, modifiers)
    old, tables = tables.user.combat, edits.set_modifiers(tables, modifiers)
    rules, now = dict(old.marker_rules), evolve(tables.user.combat, marker_rules={}).markers_named
    # A situation that was named only here goes with its modifier, or each letter typed would leave one behind.
    for name in evolve(old, marker_rules={}).markers_named:
        if name not in now and name in rules and evolve(rules[name], replaces=()) == MarkerRule(situation=True):
            del rules[name]
            rules = {own: evolve(r, replaces=tuple(m for m in r.replaces if m != name)) for own, r in rules.items()}
    for name in (_value(c)[1] for each in rows for c in each["conditions"] if c.get("what") == NEW_SITUATION):
        if name in now and old.rule_of(name) == MarkerRule():
            # A new kind of cover and the others replace one another. The page says so, and Markers can change it.
            covers = [
                own
                for own, r in rules.items()
                if r.situation and "cover" in own.casefold() and "cover" in name.casefold()
            ]
            rules |= {own: evolve(rules[own], replaces=(*rules[own].replaces, name)) for own in covers}
            rules[name] = MarkerRule(situation=True, replaces=tuple(covers))
    return edits.set_marker_rules(tables, rules)
