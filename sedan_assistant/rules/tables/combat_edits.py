"""Changes to the referee's combat rules. Each gives new tables, or refuses."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from attrs import evolve

from sedan_assistant.refusal import checked_text
from sedan_assistant.rules.pieces import Side, parse_dice
from sedan_assistant.rules.tables.cells import defence_cell, is_dash
from sedan_assistant.rules.tables.combat_bands import check_results, marker_name, short_name
from sedan_assistant.rules.tables.combat_checks import (
    MAX_MARKERS,
    MAX_MODIFIERS,
    check_amount,
    check_break_points,
    check_marker_rules,
    check_names,
    check_rally,
    check_when,
)
from sedan_assistant.rules.tables.combat_rules import (
    RESULT_LISTS,
    SKIPPED,
    UNIT_VALUES,
    CombatRules,
    MarkerRule,
    Modifier,
    RallyRule,
    ResultList,
    has_marker,
)
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.names import name_key

MAX_UNITS = 200


def with_combat(tables: Tables, **parts: Any) -> Tables:
    return Tables(tables.book, evolve(tables.user, combat=evolve(tables.user.combat, **parts)))


def check_unit_names(names: Collection[str]) -> None:
    check_names(names, MAX_UNITS, "firers or targets", name_key)


def typed_unit_value(part: str, text: str) -> str:
    """Returns a die, or for "defences" a defence, as it is kept."""
    if is_dash(text := text.strip()):
        return SKIPPED
    return defence_cell(text) if part == "defences" else str(parse_dice(text))


def set_unit_value(tables: Tables, part: str, name: str, text: str) -> Tables:
    """Sets a die or defence in `part`, which is one of `UNIT_VALUES`. Empty text forgets the value."""
    known: Mapping[str, str] = getattr(tables.user.combat, part)
    name = checked_text(name, "The name")
    name = next((other for other in known if name_key(other) == name_key(name)), name)
    if not text.strip():
        return with_combat(tables, **{part: {other: value for other, value in known.items() if other != name}})
    changed = {**known, name: typed_unit_value(part, text)}
    if name not in known:
        check_unit_names(changed)
    return with_combat(tables, **{part: changed})


def set_results(tables: Tables, vehicle: bool, results: ResultList, assault: bool = False) -> Tables:
    check_results(results, vehicle)
    return with_combat(tables, **{("assault_" if assault else "") + ("vehicles" if vehicle else "others"): results})


def set_modifiers(tables: Tables, modifiers: Iterable[Modifier]) -> Tables:
    named = tuple(evolve(each, name=short_name(each.name, "A modifier's name")) for each in modifiers)
    check_names([each.name for each in named], MAX_MODIFIERS, "modifiers")
    for modifier in named:
        check_amount(modifier)
        check_when(modifier)
    return with_combat(tables, modifiers=named)


def set_markers(tables: Tables, names: Iterable[str]) -> Tables:
    markers = tuple(map(marker_name, names))
    check_names(markers, MAX_MARKERS, "markers")
    return with_combat(tables, markers=markers)


def with_marker(tables: Tables, name: str) -> Tables:
    combat = tables.user.combat
    return (
        tables if has_marker(combat.markers_named, marker_name(name)) else set_markers(tables, (*combat.markers, name))
    )


def set_marker_rules(tables: Tables, rules: Mapping[str, MarkerRule]) -> Tables:
    check_marker_rules((changed := with_combat(tables, marker_rules=dict(rules))).user.combat)
    return changed


def set_rally(tables: Tables, rally: RallyRule | None) -> Tables:
    if rally:
        check_rally(rally)
    return with_combat(tables, rally=rally)


def set_break_points(tables: Tables, points: Mapping[Side, int]) -> Tables:
    check_break_points((changed := with_combat(tables, break_points=dict(points))).user.combat)
    return changed


def take_rules(tables: Tables, club: CombatRules) -> Tables:
    """Merges in a club's combat rules. Those that it gives replace the referee's, and the rest stay."""
    ours = tables.user.combat
    for part in UNIT_VALUES:
        for name, text in getattr(club, part).items():
            tables = set_unit_value(tables, part, name, text)
    for part, vehicle in RESULT_LISTS.items():
        if (results := getattr(club, part)).results:
            results = results if results.bands else evolve(getattr(ours, part), naturals=results.naturals)
            tables = set_results(tables, vehicle, results, part.startswith("assault"))
    tables = set_modifiers(tables, {m.name.casefold(): m for m in ours.modifiers + club.modifiers}.values())
    tables = set_markers(tables, {name.casefold(): name for name in ours.markers + club.markers}.values())
    both = (*ours.marker_rules.items(), *club.marker_rules.items())
    tables = set_marker_rules(tables, dict({name.casefold(): (name, rule) for name, rule in both}.values()))
    return with_combat(
        tables,
        rally=club.rally or ours.rally,
        strikes_back=ours.strikes_back if club.strikes_back is None else club.strikes_back,
        break_points={
            s: n for s, n in {**ours.break_points, **club.break_points}.items() if s not in club.break_shares
        },
        break_shares={
            s: n for s, n in {**ours.break_shares, **club.break_shares}.items() if s not in club.break_points
        },
        cpt_costs=club.cpt_costs or ours.cpt_costs,
        foot_has_range_modifier=ours.foot_has_range_modifier or club.foot_has_range_modifier,
    )
