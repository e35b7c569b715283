"""Results and markers as they are typed, in plain data. A line with empty blanks is passed over.

Each part has a function that shows the tables as typed, and one that teaches them or raises a Fault at the blank.
"""

import re
from itertools import pairwise
from typing import Any

from attrs import evolve

from sedan_assistant.refusal import Fault, Refusal, at, one_line, shorten
from sedan_assistant.rules.pieces import Kind, Status
from sedan_assistant.rules.tables import combat_edits as edits
from sedan_assistant.rules.tables.combat_bands import check_naturals, check_result, check_span, fates_for, marker_name
from sedan_assistant.rules.tables.combat_checks import MAX_MARKER_RULES, check_names
from sedan_assistant.rules.tables.combat_rules import (
    HIGHEST,
    PLAIN_MARKER,
    MarkerRule,
    Natural,
    Reading,
    Result,
    ResultBand,
    ResultList,
    Use,
    has_marker,
    named,
    same_marker,
)
from sedan_assistant.rules.tables.model import Tables

# The values of a line's `gives`, besides a stand's fates.
NOTHING, MARKER, WORDS, DECIDE = "no effect", "marker", "words", "decide"
# The kinds of target whose defence is typed on the page of their results, by whether they are vehicles.
DEFENDERS = {True: (Kind.AFV.label,), False: (Kind.FOOT.label, Kind.GUN.label)}
Typed = dict[str, Any]


def whole_number(text: str) -> int:
    if not (found := re.fullmatch(r"\s*([-+−–]?)\s?([0-9]{1,9})\s*", text)):
        raise Refusal(f"“{shorten(text.strip())}” is not a whole number.")
    return int(found[2]) if found[1] in ("", "+") else -int(found[2])


def gives_for(vehicle: bool) -> tuple[str, ...]:
    return NOTHING, MARKER, *fates_for(vehicle)


def _typed(result: Result) -> Typed:
    gives = result.fate or (MARKER if result.marker else DECIDE if result.decide else WORDS if result.says else NOTHING)
    return {"gives": gives, "marker": result.marker, "says": result.says}


def _marker(text: str, spellings: list[str]) -> str:
    """Returns a marker's name, spelled as it already is in `spellings`."""
    if (name := marker_name(one_line(text) or PLAIN_MARKER)).isdecimal() and name not in spellings:
        raise Refusal(f"“{name[:20]}” is in the blank for a marker's name. Give a word there, such as pinned.")
    spellings.append(name)
    return next(each for each in spellings if same_marker(each, name))


def _result(typed: Typed, spellings: list[str], default: str = NOTHING) -> Result:
    if not (gives := typed.get("gives", default)):
        raise Fault(["gives"], "Choose what it gives.")
    if gives == DECIDE:
        return Result(decide=True)
    with at("says"):
        check_result(words := Result(says=one_line(typed.get("says", ""))), vehicle=True)
    if gives == WORDS and not words.says:
        raise Fault(["says"], "Told to do what? Such as: Fall back 5 cm.")
    if gives != MARKER:
        return words if gives in (NOTHING, WORDS) else evolve(words, fate=Status(gives))
    with at("marker"):
        return evolve(words, marker=_marker(typed.get("marker", ""), spellings))


def typed_results(results: ResultList, vehicle: bool) -> Typed:
    """Returns results as form data. Each band runs up to the next; with no bands, each result gets a blank line."""
    rising = sorted((band for band in results.bands if band.low is not None), key=lambda band: (band.low, band.above))
    bands = [{"start": str(band.low), "above": band.above, **_typed(band.result)} for band in rising]
    return {
        "by": results.by,
        "bands": bands or [{"gives": gives} for gives in gives_for(vehicle)[1:]],
        "below": _typed(next((band.result for band in results.bands if band.low is None), Result())),
        "naturals": [{"shows": str(each.shows), **_typed(each.result)} for each in results.naturals],
    }


def copied(typed: Typed, vehicle: bool) -> Typed:
    """Copies another list's results. A result that this target cannot have is left for the referee to choose."""

    def fitting(line: Typed) -> Typed:
        return line if line.get("gives", NOTHING) in (*gives_for(vehicle), WORDS, DECIDE) else line | {"gives": ""}

    bands = [fitting(band) for band in typed.get("bands", ()) if band.get("start", "").strip()]
    naturals = list(map(fitting, typed.get("naturals", ())))
    return {"by": typed["by"], "bands": bands, "below": fitting(typed.get("below", {})), "naturals": naturals}


def _naturals(rows: list[Typed], spellings: list[str], vehicle: bool) -> tuple[Natural, ...]:
    found = list[Natural]()
    for index, each in enumerate(rows):
        with at("naturals", index):
            check_result(result := _result(each, spellings), vehicle)
        with at("naturals", index, "shows"):
            if not (text := each.get("shows", "").strip().casefold()):
                raise Refusal("Which roll? Give its number, such as 1.")
            found.append(Natural(HIGHEST if text == HIGHEST else whole_number(text), result))
            check_naturals(found, vehicle)
    return tuple(found)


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
    naturals = _naturals(typed.get("naturals", []), spellings, vehicle)
    return edits.set_results(tables, vehicle, ResultList(by, tuple(bands), naturals), assault)


def typed_fire(tables: Tables, vehicle: bool) -> Typed:
    rules = tables.user.combat
    defences = {name: named(rules.defences, name) for name in DEFENDERS[vehicle]}
    return typed_results(rules.results_for(vehicle), vehicle) | defences


def teach_fire(tables: Tables, typed: Typed, vehicle: bool) -> Tables:
    for name in DEFENDERS[vehicle]:
        with at(name):
            tables = edits.set_unit_value(tables, "defences", name, typed.get(name, ""))
    return teach_results(tables, typed, vehicle)


def typed_markers(tables: Tables) -> Typed:
    """Returns the markers as form data, with a row for every marker that the rules name anywhere."""

    def row(name: str, rule: MarkerRule) -> Typed:
        bars = " ".join(use for use in Use if use in rule.bars)
        kept = {"situation": rule.situation, "until_turn_ends": rule.until_turn_ends, **_typed(rule.again)}
        return {"name": name, "bars": bars, "replaces": ", ".join(rule.replaces), **kept}

    return {"rows": [row(name, tables.user.combat.rule_of(name)) for name in tables.user.combat.markers_named]}


def teach_markers(tables: Tables, typed: Typed) -> Tables:
    filled = {index: each for index, each in enumerate(typed.get("rows", ())) if each.get("name", "").strip()}
    names, rules, listed = list[str](), {}, tables.user.combat.markers
    for index, each in filled.items():
        with at("rows", index, "name"):
            names.append(marker_name(each["name"]))
            check_names(names, MAX_MARKER_RULES, "markers")
    for name, (index, each) in zip(names, filled.items(), strict=True):
        with at("rows", index):
            again, bars = _result(each, [*names]), tuple(map(Use, each.get("bars", "").split()))
        with at("rows", index, "replaces"):
            replaces = _among(each.get("replaces", ""), [other for other in names if other != name])
        rule = MarkerRule(again, each.get("until_turn_ends", False), each.get("situation", False), replaces, bars)
        if rule != MarkerRule():
            rules[name] = rule
            with at("rows", index, "marker"):
                edits.set_marker_rules(tables, rules)
    tables = edits.set_marker_rules(edits.set_markers(tables, ()), rules)
    elsewhere = tables.user.combat.markers_named
    return edits.set_markers(tables, (name for name in names if name in listed or not has_marker(elsewhere, name)))


def _among(text: str, markers: list[str]) -> tuple[str, ...]:
    """Reads a list of the other markers, with commas between them. A marker's own name may have a comma."""
    rest, found = f", {one_line(text).casefold().strip(' ,')},", []
    for marker in sorted(markers, key=len, reverse=True):
        rest, times = re.subn(rf", ?{re.escape(marker.casefold())} ?(?=,)", "", rest)
        found += [marker] if times else []
    if unknown := rest.strip(" ,"):
        raise Refusal(f"“{shorten(unknown)}” is not one of your other markers.")
    return tuple(each for each in markers if each in found)
