"""Dice, ranges, the assault, the rally, Cpts and support as they are typed. The functions pair as in `combat_forms`."""

import re

from attrs import evolve

from sedan_assistant.refusal import Fault, Refusal, at, checked_text, one_line, shorten
from sedan_assistant.rules.pieces import SIDES, Kind, Strike, parse_dice
from sedan_assistant.rules.tables import combat_edits as edits
from sedan_assistant.rules.tables.combat_checks import check_cost, read_share
from sedan_assistant.rules.tables.combat_forms import Typed, teach_results, typed_results, whole_number
from sedan_assistant.rules.tables.combat_rules import UNIT_VALUES, CptCosts, RallyRule, Use, named
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.names import name_key
from sedan_assistant.rules.tables.table_edits import aircraft_results, set_values

FIRE_VALUES = ("hmg_die", "short_range", "long_range", "max_range")
_CPTS_VALUES = ("german_cpts", "french_cpts", "aircraft_die")
_STRIKES = tuple(each.label for each in Strike)
_ASSAULTS = {"others": False, "vehicles": True}


def _teach_values(tables: Tables, typed: Typed, keys: tuple[str, ...]) -> Tables:
    """Stores the typed values. Changed ones are cleared first, since each distance is checked against the others."""
    changed = [key for key in keys if typed.get(key, "") != tables.value(key)]
    tables = set_values(tables, dict.fromkeys(changed, ""))
    for key in changed:
        with at(key):
            tables = set_values(tables, {key: typed.get(key, "")})
    return tables


def _aircraft(tables: Tables) -> list[tuple[range, str]]:
    return aircraft_results(tables.value("aircraft_results"))


def typed_dice(tables: Tables) -> Typed:
    """Returns form rows for Foot and each unit with a value, except those that the support page shows in full."""
    rules, support = tables.user.combat, {name_key(name) for name in (*_STRIKES, *dict(_aircraft(tables)).values())}
    names = [
        name for part in UNIT_VALUES for name in getattr(rules, part) if part != "dice" or name_key(name) not in support
    ]
    rows = [
        {"name": name, **{part: named(getattr(rules, part), name) for part in UNIT_VALUES}}
        for name in {name_key(name): name for name in (Kind.FOOT.label, *names)}.values()
    ]
    return {"rows": rows, "foot": rules.foot_has_range_modifier, **{key: tables.value(key) for key in FIRE_VALUES}}


def teach_dice(tables: Tables, typed: Typed) -> Tables:
    for row in typed_dice(tables)["rows"]:
        for part in UNIT_VALUES:
            tables = edits.set_unit_value(tables, part, row["name"], "")
    names = []
    for index, row in enumerate(typed.get("rows", ())):
        if given := [part for part in UNIT_VALUES if row.get(part, "").strip()]:
            with at("rows", index, "name"):
                names.append(checked_text(row.get("name", ""), "The name"))
                edits.check_unit_names(names)
        for part in given:
            with at("rows", index, part):
                tables = edits.set_unit_value(tables, part, names[-1], row[part])
    return edits.with_combat(
        _teach_values(tables, typed, FIRE_VALUES), foot_has_range_modifier=typed.get("foot", False)
    )


def typed_assault(tables: Tables) -> Typed:
    """Returns the assault page's form data, which also has the rally and each side's break point."""
    rules = tables.user.combat
    lists = {key: (getattr(rules, f"assault_{key}"), vehicle) for key, vehicle in _ASSAULTS.items()}
    return {
        "strikes_back": bool(rules.strikes_back),
        **{key: typed_results(own, vehicle) for key, (own, vehicle) in lists.items() if own.results},
        **({"die": rules.rally.die, "needs": str(rules.rally.needs)} if rules.rally else {}),
        **{side: str(point) for side, point in {**rules.break_points, **rules.break_shares}.items()},
    }


def teach_assault(tables: Tables, typed: Typed) -> Tables:
    for key, vehicle in _ASSAULTS.items():
        with at(key):
            tables = teach_results(tables, typed.get(key, {"by": "margin"}), vehicle, assault=True)
    given = {key: text for key in ("die", "needs", *SIDES) if (text := one_line(typed.get(key, "")))}
    shares = {side: given[side] for side in SIDES if side in given and not given[side].isdecimal()}
    back = typed.get("strikes_back") or None
    tables = edits.with_combat(tables, strikes_back=back, rally=None, break_points={}, break_shares=shares)
    if len(missing := {"die", "needs"} - given.keys()) == 1:
        raise Fault(missing, "Give both the rally's die and the total that it needs.")
    if not missing:
        with at("die"):
            die = str(parse_dice(given["die"]))
        with at("needs"):
            tables = edits.set_rally(tables, RallyRule(die, whole_number(given["needs"])))
    for side in (side for side in SIDES if side in given):
        with at(side):
            if side in shares:
                read_share(shares[side])
            else:
                tables = edits.set_break_points(tables, {**tables.user.combat.break_points, side: int(given[side][:9])})
    return tables


def totals_text(totals: range) -> str:
    return f"{totals.start}+" if len(totals) > 9999 else "-".join(map(str, dict.fromkeys((totals.start, totals[-1]))))


def typed_cpts(tables: Tables) -> Typed:
    rules = tables.user.combat
    rows = [{"totals": totals_text(on), "name": name, "die": named(rules.dice, name)} for on, name in _aircraft(tables)]
    return {
        **{key: tables.value(key) for key in _CPTS_VALUES},
        **{use: str(rules.cost(use) or "") for use in Use},
        **{name: named(rules.dice, name) for name in _STRIKES},
        "aircraft": rows,
    }


def teach_cpts(tables: Tables, typed: Typed) -> Tables:
    costs = CptCosts()
    for use in (use for use in Use if typed.get(use, "").strip()):
        with at(use):
            check_cost(cost := whole_number(typed[use]))
            costs = evolve(costs, **{use.value: cost})
    for name in _STRIKES:
        with at(name):
            tables = edits.set_unit_value(tables, "dice", name, typed.get(name, ""))
    tables = _teach_aircraft(_teach_values(tables, typed, _CPTS_VALUES), typed.get("aircraft", []))
    return edits.with_combat(tables, cpt_costs=None if costs == CptCosts() else costs)


def _teach_aircraft(tables: Tables, rows: list[Typed]) -> Tables:
    was, lines = _aircraft(tables), []
    for _, name in was:
        tables = edits.set_unit_value(tables, "dice", name, "")
    for index, row in enumerate(rows):
        name, totals = one_line(row.get("name", "")), re.sub(r" ?or more", "+", one_line(row.get("totals", "")))
        if not (name or totals):
            continue
        with at("aircraft", index, "totals"):
            if not re.fullmatch(r"[0-9]{1,4} ?(?:[-–] ?[0-9]{1,4}|\+)?", totals):
                raise Refusal("On which totals? Write them like 2-3, or 6+.")
        with at("aircraft", index, "name"):
            if not name or ";" in name:
                raise Refusal("Which aircraft? Give one name.")
            lines.append(f"{totals} {name}")
        with at("aircraft", index, "totals"):
            aircraft_results("; ".join(lines))
        with at("aircraft", index, "die"):
            if (die := row.get("die", "").strip()) and named(tables.user.combat.dice, name) not in ("", die):
                raise Refusal(f"{shorten(name)} has another die already.")
            tables = edits.set_unit_value(tables, "dice", name, die) if die else tables
    text = "; ".join(lines)
    return tables if aircraft_results(text) == was else set_values(tables, {"aircraft_results": text})
