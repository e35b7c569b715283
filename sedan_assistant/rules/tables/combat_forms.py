"""Results, markers, dice and the rally as they are typed. A line with its blanks left empty is passed over."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import StrEnum
from itertools import pairwise
from typing import NamedTuple

from attrs import evolve

from sedan_assistant.refusal import Refusal, one_line, shorten
from sedan_assistant.rules.pieces import STAND_KINDS, Kind, Side, Status, parse_dice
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


class Gives(StrEnum):
    NOTHING = "no effect"
    MARKER = "marker"
    IMMOBILISED = Status.IMMOBILISED.value
    DESTROYED = Status.DESTROYED.value


class TypedResult(NamedTuple):
    gives: Gives | None = Gives.NOTHING
    marker: str = ""


class TypedBand(NamedTuple):
    """It runs up to where the next starts, so that typed bands leave no gap."""

    start: str = ""
    result: TypedResult = TypedResult(None)
    above: bool = False


class TypedResults(NamedTuple):
    by: Reading
    bands: tuple[TypedBand, ...]
    # What a roll below the lowest band gives.
    below: TypedResult = TypedResult()


class TypedMarker(NamedTuple):
    name: str = ""
    situation: bool = False
    until_turn_ends: bool = False
    again: TypedResult = TypedResult()


class TypedUnit(NamedTuple):
    name: str = ""
    # In the order of `UNIT_VALUES`.
    values: tuple[str, ...] = ("",) * len(UNIT_VALUES)


def whole_number(text: str) -> int:
    if not (found := re.fullmatch(r"\s*([-+−–]?)\s?([0-9]{1,9})\s*", text)):
        raise Refusal(f"“{shorten(text.strip())}” is not a whole number.")
    return int(found[2]) if found[1] in ("", "+") else -int(found[2])


@contextmanager
def naming(line: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{line}: {refusal}") from None


def gives_for(vehicle: bool) -> tuple[Gives, ...]:
    return Gives.NOTHING, Gives.MARKER, *(Gives(fate) for fate in fates_for(vehicle))


def _typed(result: Result) -> TypedResult:
    return TypedResult(Gives(result.fate or (Gives.MARKER if result.marker else Gives.NOTHING)), result.marker)


def _result(typed: TypedResult, spellings: list[str]) -> Result:
    """A marker keeps the spelling that it has elsewhere."""
    if typed.gives is None:
        raise Refusal("Choose what it gives.")
    if typed.gives == Gives.MARKER:
        if (name := one_line(typed.marker) or PLAIN_MARKER).isdecimal() and name not in spellings:
            raise Refusal(f"“{name[:20]}” is in the blank for a marker's name. Give a word there, such as pinned.")
        spellings.append(name)
        return Result(marker=next(each for each in spellings if same_marker(each, name)))
    return Result() if typed.gives == Gives.NOTHING else Result(Status(typed.gives))


def typed_results(results: ResultList, vehicle: bool) -> TypedResults:
    """With no bands yet, there is a line for each thing that a shot can do, and its number is blank."""
    if not results.bands:
        return TypedResults(results.by, tuple(TypedBand("", TypedResult(gives)) for gives in gives_for(vehicle)[1:]))
    rising = sorted((band for band in results.bands if band.low is not None), key=lambda band: (band.low, band.above))
    below = next((band.result for band in results.bands if band.low is None), Result())
    return TypedResults(
        results.by, tuple(TypedBand(str(b.low), _typed(b.result), b.above) for b in rising), _typed(below)
    )


def copied(typed: TypedResults, vehicle: bool) -> TypedResults:
    """A result that such a target cannot have is left for the referee to choose."""

    def fitting(result: TypedResult) -> TypedResult:
        return result if result.gives in gives_for(vehicle) else TypedResult(None)

    bands = (band._replace(result=fitting(band.result)) for band in typed.bands if band.start.strip())
    return TypedResults(typed.by, tuple(bands), fitting(typed.below))


def teach_results(tables: Tables, vehicle: bool, typed: TypedResults, assault: bool = False) -> Tables:
    multiples, bands = typed.by == Reading.MULTIPLE, []
    spellings = list(edits.set_results(tables, vehicle, ResultList(), assault).user.combat.markers_named)
    for number, each in enumerate(typed.bands, 1):
        if each.start.strip():
            with naming(f"Line {number}"):
                band = ResultBand(
                    _result(each.result, spellings), whole_number(each.start), above=each.above and multiples
                )
                check_span(typed.by, band)
                check_result(band.result, vehicle)
            bands.append(band)
    bands.sort(key=lambda band: (band.low, band.above))
    for lower, upper in pairwise(bands):
        if (lower.low, lower.above) == (upper.low, upper.above):
            raise Refusal(f"“{lower.result.label}” and “{upper.result.label}” overlap: both start at {lower.low}.")
    if bands and not multiples:
        with naming("Anything less"):
            below = ResultBand(_result(typed.below, spellings))
        ends = [*((band.low or 0) - 1 for band in bands), None]
        bands = [evolve(band, high=high) for band, high in zip((below, *bands), ends, strict=True)]
    return edits.set_results(tables, vehicle, ResultList(typed.by, tuple(bands)), assault)


def typed_markers(rules: CombatRules) -> list[TypedMarker]:
    """Every marker that the rules name anywhere."""
    found = ((name, rules.rule_of(name)) for name in rules.markers_named)
    return [TypedMarker(name, rule.situation, rule.until_turn_ends, _typed(rule.again)) for name, rule in found]


def teach_markers(tables: Tables, typed: Sequence[TypedMarker]) -> Tables:
    filled = [each._replace(name=marker_name(each.name)) for each in typed if each.name.strip()]
    names = [each.name for each in filled]
    check_names(names, MAX_MARKER_RULES, "markers")
    rules = {m.name: MarkerRule(_result(m.again, [*names]), m.until_turn_ends, m.situation) for m in filled}
    listed = tables.user.combat.markers
    tables = edits.set_marker_rules(
        edits.set_markers(tables, ()), {n: r for n, r in rules.items() if r != MarkerRule()}
    )
    elsewhere = tables.user.combat.markers_named
    return edits.set_markers(tables, (name for name in names if name in listed or not has_marker(elsewhere, name)))


def teach_rally(tables: Tables, die: str, needs: str) -> Tables:
    if not (die.strip() or needs.strip()):
        return edits.set_rally(tables, None)
    with naming("Rally"):
        if not (die.strip() and needs.strip()):
            raise Refusal("Give both its die and the total that it needs.")
        return edits.set_rally(tables, RallyRule(str(parse_dice(die)), whole_number(needs)))


def teach_break_points(tables: Tables, typed: Mapping[Side, str]) -> Tables:
    with naming("Break point"):
        return edits.set_break_points(
            tables, {side: whole_number(text) for side, text in typed.items() if text.strip()}
        )


def typed_units(rules: CombatRules) -> list[TypedUnit]:
    """The general names, in their order, and then the referee's own."""
    names: dict[str, str] = {}
    for name in (*GENERAL_NAMES, *(name for part in UNIT_VALUES for name in getattr(rules, part))):
        names.setdefault(name_key(name), name)
    return [
        TypedUnit(name, tuple(named(getattr(rules, part), name) for part in UNIT_VALUES)) for name in names.values()
    ]


def teach_units(tables: Tables, typed: Sequence[TypedUnit]) -> Tables:
    """These replace every die and defence that was known."""
    filled = [each for each in typed if "".join(each.values).strip()]
    edits.check_unit_names([each.name for each in filled if each.name.strip()])
    emptied = evolve(tables.user.combat, dice={}, dice_against_vehicles={}, assault_dice={}, defences={})
    tables = Tables(tables.book, evolve(tables.user, combat=emptied))
    for unit in filled:
        with naming(shorten(one_line(unit.name)) or "A new row"):
            for part, text in zip(UNIT_VALUES, unit.values, strict=True):
                tables = edits.set_unit_value(tables, part, unit.name, text)
    for unit in typed[len(GENERAL_NAMES) :]:
        if unit.name.strip() and unit not in filled:
            raise Refusal(f"{shorten(one_line(unit.name))}: Give it a die, a defence, or both.")
    return tables
