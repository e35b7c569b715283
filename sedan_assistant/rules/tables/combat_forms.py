"""Results, markers, dice and the rally as they are typed, in plain data. A line with empty blanks is passed over.

Each part has a function that shows the rules as typed, and one that teaches them or raises a Fault at the blank.
"""

import re
from itertools import pairwise
from typing import Any

from attrs import evolve

from sedan_assistant.refusal import Fault, Refusal, at, checked_text, one_line, shorten
from sedan_assistant.rules.pieces import SIDES, STAND_KINDS, Kind, Status, parse_dice
from sedan_assistant.rules.tables import combat_edits as edits
from sedan_assistant.rules.tables.combat_bands import check_result, check_span, fates_for, marker_name
from sedan_assistant.rules.tables.combat_checks import MAX_MARKER_RULES, check_names
from sedan_assistant.rules.tables.combat_rules import (
    PLAIN_MARKER,
    UNIT_VALUES,
    CombatRules,
    MarkerRule,
    RallyRule,
    Reading,
    Result,
    ResultBand,
    ResultList,
    has_marker,
    named,
    same_marker,
)
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.names import name_key

# The names that a shot looks up when a stand's own type has no entry. A strike is never a target.
STRIKES = ("Bombardment", "Air strike")
GENERAL_NAMES = (*(kind.label for kind in (*STAND_KINDS, Kind.BUNKER)), *STRIKES)
# What a line `gives`, if not a stand's fate.
NOTHING, MARKER = "no effect", "marker"
Typed = dict[str, Any]


def whole_number(text: str) -> int:
    if not (found := re.fullmatch(r"\s*([-+−–]?)\s?([0-9]{1,9})\s*", text)):
        raise Refusal(f"“{shorten(text.strip())}” is not a whole number.")
    return int(found[2]) if found[1] in ("", "+") else -int(found[2])


def gives_for(vehicle: bool) -> tuple[str, ...]:
    return NOTHING, MARKER, *fates_for(vehicle)


def _typed(result: Result) -> Typed:
    return {"gives": result.fate or (MARKER if result.marker else NOTHING), "marker": result.marker}


def _result(typed: Typed, spellings: list[str], default: str = NOTHING) -> Result:
    """A marker keeps the spelling that it has elsewhere."""
    if not (gives := typed.get("gives", default)):
        raise Fault(["gives"], "Choose what it gives.")
    if gives != MARKER:
        return Result() if gives == NOTHING else Result(Status(gives))
    with at("marker"):
        if (
            name := marker_name(one_line(typed.get("marker", "")) or PLAIN_MARKER)
        ).isdecimal() and name not in spellings:
            raise Refusal(f"“{name[:20]}” is in the blank for a marker's name. Give a word there, such as pinned.")
    spellings.append(name)
    return Result(marker=next(each for each in spellings if same_marker(each, name)))


def typed_results(results: ResultList, vehicle: bool) -> Typed:
    """Each band runs up to where the next starts. With no bands yet, each result has a line with a blank number."""
    rising = sorted((band for band in results.bands if band.low is not None), key=lambda band: (band.low, band.above))
    bands = [{"start": str(band.low), "above": band.above, **_typed(band.result)} for band in rising]
    below = _typed(next((band.result for band in results.bands if band.low is None), Result()))
    return {"by": results.by, "bands": bands or [{"gives": gives} for gives in gives_for(vehicle)[1:]], "below": below}


def copied(typed: Typed, vehicle: bool) -> Typed:
    """A result that such a target cannot have is left for the referee to choose."""

    def fitting(line: Typed) -> Typed:
        return line if line.get("gives", NOTHING) in gives_for(vehicle) else line | {"gives": ""}

    bands = [fitting(band) for band in typed.get("bands", ()) if band.get("start", "").strip()]
    return typed | {"bands": bands, "below": fitting(typed.get("below", {}))}


def teach_results(tables: Tables, typed: Typed, vehicle: bool, assault: bool = False) -> Tables:
    by, bands = Reading(typed["by"]), list[ResultBand]()
    spellings = list(edits.set_results(tables, vehicle, ResultList(), assault).user.combat.markers_named)
    for index, each in enumerate(typed.get("bands", ())):
        if each.get("start", "").strip():
            with at("bands", index):
                check_result(result := _result(each, spellings, ""), vehicle)
            with at("bands", index, "start"):
                above = each.get("above", False) and by == Reading.MULTIPLE
                check_span(by, band := ResultBand(result, whole_number(each["start"]), above=above))
                for other in (other for other in bands if (other.low, other.above) == (band.low, above)):
                    raise Refusal(f"“{other.result.label}” and “{result.label}” overlap: both start at {band.low}.")
            bands.append(band)
    bands.sort(key=lambda band: (band.low, band.above))
    if bands and by != Reading.MULTIPLE:
        with at("below"):
            bands.insert(0, ResultBand(_result(typed.get("below", {}), spellings)))
        bands = [evolve(band, high=(upper.low or 0) - 1) for band, upper in pairwise(bands)] + bands[-1:]
    return edits.set_results(tables, vehicle, ResultList(by, tuple(bands)), assault)


def typed_assault(rules: CombatRules) -> Typed:
    lists = {
        "vehicles": typed_results(rules.assault_vehicles, True),
        "others": typed_results(rules.assault_others, False),
    }
    return {"strikes_back": bool(rules.strikes_back), **lists}


def teach_assault(tables: Tables, typed: Typed) -> Tables:
    for key in ("others", "vehicles"):
        with at(key):
            tables = teach_results(tables, typed[key], key == "vehicles", assault=True)
    return edits.with_combat(tables, strikes_back=typed.get("strikes_back") or None)


def typed_markers(rules: CombatRules) -> Typed:
    """Every marker that the rules name anywhere has a row."""
    rows = [
        {"name": name, "situation": rule.situation, "until_turn_ends": rule.until_turn_ends, **_typed(rule.again)}
        for name, rule in ((name, rules.rule_of(name)) for name in rules.markers_named)
    ]
    return {"rows": rows or [{}]}


def teach_markers(tables: Tables, typed: Typed) -> Tables:
    filled = {index: each for index, each in enumerate(typed.get("rows", ())) if each.get("name", "").strip()}
    names, rules, listed = list[str](), {}, tables.user.combat.markers
    for index, each in filled.items():
        with at("rows", index, "name"):
            names.append(marker_name(each["name"]))
            check_names(names, MAX_MARKER_RULES, "markers")
    for name, (index, each) in zip(names, filled.items(), strict=True):
        with at("rows", index):
            again = _result(each, [*names])
        rules[name] = MarkerRule(again, each.get("until_turn_ends", False), each.get("situation", False))
    rules = {name: rule for name, rule in rules.items() if rule != MarkerRule()}
    tables = edits.set_marker_rules(edits.set_markers(tables, ()), rules)
    elsewhere = tables.user.combat.markers_named
    return edits.set_markers(tables, (name for name in names if name in listed or not has_marker(elsewhere, name)))


def typed_rally(rules: CombatRules) -> Typed:
    """The page for the rally also has the break points, by side."""
    rally = {"die": rules.rally.die, "needs": str(rules.rally.needs)} if rules.rally else {}
    return {**rally, **{side: str(lost) for side, lost in rules.break_points.items()}}


def teach_rally(tables: Tables, typed: Typed) -> Tables:
    given = {key: text for key, text in typed.items() if text.strip()}
    tables, points = edits.with_combat(tables, rally=None, break_points={}), {}
    if len(missing := {"die", "needs"} - given.keys()) == 1:
        raise Fault(missing, "Give both the rally's die and the total that it needs.")
    if not missing:
        with at("die"):
            die = str(parse_dice(given["die"]))
        with at("needs"):
            tables = edits.set_rally(tables, RallyRule(die, whole_number(given["needs"])))
    for side in (side for side in SIDES if side in given):
        with at(side):
            points[side] = whole_number(given[side])
            tables = edits.set_break_points(tables, points)
    return tables


def typed_units(rules: CombatRules) -> Typed:
    """Each general name is a key, and the referee's own types are the `rows`."""

    def values(name: str) -> Typed:
        return {part: text for part in UNIT_VALUES if (text := named(getattr(rules, part), name))}

    own = {name_key(name): name for part in UNIT_VALUES for name in getattr(rules, part)}
    rows = [{"name": name, **values(name)} for key, name in own.items() if key not in map(name_key, GENERAL_NAMES)]
    return {**{name: values(name) for name in GENERAL_NAMES}, "rows": rows, "foot": rules.foot_has_range_modifier}


def teach_units(tables: Tables, typed: Typed) -> Tables:
    """The typed values replace every die and defence that was known."""
    tables, names = edits.with_combat(tables, **{part: {} for part in UNIT_VALUES}), []
    units: dict[tuple[str | int, ...], Typed] = {
        (name,): {"name": name, **typed.get(name, {})} for name in GENERAL_NAMES
    }
    for place, unit in (units | {("rows", n): each for n, each in enumerate(typed.get("rows", ()))}).items():
        name, given = unit.get("name", "").strip(), [part for part in UNIT_VALUES if unit.get(part, "").strip()]
        with at(*place, "name"):
            if given:
                names.append(checked_text(name, "The name"))
                edits.check_unit_names(names)
            elif name and place not in units:
                raise Refusal(f"Give “{shorten(one_line(name))}” a die, a defence, or both.")
        for part in given:
            with at(*place, part):
                tables = edits.set_unit_value(tables, part, name, unit[part])
    return edits.with_combat(tables, foot_has_range_modifier=typed.get("foot", False))
