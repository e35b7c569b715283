"""Putting one window's changes together with another's.

Each function takes what this window started from, what it made of that, and what the file holds now.
Where both changed the same thing, this window's change is the later and wins.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from attrs import asdict, evolve

from sedan_assistant.rules.tables.combat_rules import UNIT_VALUES, CombatRules
from sedan_assistant.rules.tables.model import Sheet, Tables, UserTables
from sedan_assistant.rules.tables.names import name_key
from sedan_assistant.storage.documents import RECENT_GAMES, Settings
from sedan_assistant.storage.shipped import rulebook

_ABSENT = object()
T = TypeVar("T")


def _merge(base: Mapping[Any, Any], ours: Mapping[Any, Any], theirs: Mapping[Any, Any]) -> dict[Any, Any]:
    merged = dict(theirs)
    for key in {**base, **ours}:
        before, after = base.get(key, _ABSENT), ours.get(key, _ABSENT)
        if before == after:
            continue
        if isinstance(before, Mapping) or isinstance(after, Mapping):
            inner = _merge(base.get(key, {}), ours.get(key, {}), theirs.get(key, {}))
            after = inner if inner or key in ours else _ABSENT
        if after is _ABSENT:
            merged.pop(key, None)
        else:
            merged[key] = after
    return merged


def merge_settings(base: Settings, ours: Settings, theirs: Settings) -> Settings:
    merged = Settings(**_merge(asdict(base), asdict(ours), asdict(theirs)))
    if ours.recent == base.recent:
        return merged
    added_by_them = [name for name in theirs.recent if name not in base.recent]
    added_by_us = [name for name in ours.recent[:1] if name not in base.recent[:1]]
    return evolve(merged, recent=list(dict.fromkeys(added_by_us + added_by_them + ours.recent))[:RECENT_GAMES])


def merge_tables(base: UserTables, ours: UserTables, theirs: UserTables) -> UserTables:
    if theirs == base:
        return ours
    sheets = {
        key: _merge_sheet(key, base.sheet(key), ours.sheet(key), theirs.sheet(key))
        for key in {**theirs.sheets, **ours.sheets}
    }
    cards = _merge(_cards_by_key(base), _cards_by_key(ours), _cards_by_key(theirs))
    return evolve(
        ours,
        sheets={key: sheet for key, sheet in sheets.items() if sheet != Sheet()},
        values=_merge(base.values, ours.values, theirs.values),
        cards={deck: tuple(held.values()) for deck, held in cards.items() if held},
        combat=_merge_combat(base.combat, ours.combat, theirs.combat),
    )


def carried_over(before: UserTables, after: UserTables, own: Tables, scenario: UserTables) -> UserTables:
    """Applies a change in a battle's tables to the referee's own, except in what only the battle has."""
    from sedan_assistant.rules.tables.merge import merge_club

    changed = merge_tables(before, after, own.user)
    set_by_scenario = merge_club(Tables(own.book, changed), scenario).tables == merge_club(own, scenario).tables
    # The change reaches the referee's tables only if reversing it would restore them exactly.
    return own.user if set_by_scenario or merge_tables(after, before, changed) != own.user else changed


def _merge_sheet(table: str, base: Sheet, ours: Sheet, theirs: Sheet) -> Sheet:
    rows = _merge(base.rows, ours.rows, theirs.rows)
    columns = _merge(dict.fromkeys(base.columns), dict.fromkeys(ours.columns), dict.fromkeys(theirs.columns))
    # A column that one window removed stays if the other has put a cell in it.
    columns |= {column: None for cells in rows.values() for column in cells}
    roles = _merge(base.roles, ours.roles, theirs.roles)
    present = {*columns, *rulebook().tables[table].columns}
    return Sheet(tuple(columns), rows, {column: role for column, role in roles.items() if column in present})


def _merge_combat(base: CombatRules, ours: CombatRules, theirs: CombatRules) -> CombatRules:
    def by_name(part: Callable[[CombatRules], Iterable[T]], key: Callable[[T], str]) -> tuple[T, ...]:
        return tuple(_merge(*({key(each): each for each in part(rules)} for rules in (base, ours, theirs))).values())

    def mapping(part: str, key: Callable[[str], str]) -> dict[str, Any]:
        return dict(by_name(lambda rules: getattr(rules, part).items(), lambda item: key(item[0])))

    if theirs == base:
        return ours
    # Bands from two lists could overlap, so a list is never mixed.
    whole = _merge(*(asdict(rules, recurse=False) for rules in (base, ours, theirs)))
    parts: dict[str, Any] = {
        **{part: mapping(part, name_key) for part in UNIT_VALUES},
        "modifiers": by_name(lambda rules: rules.modifiers, lambda modifier: modifier.name.casefold()),
        "markers": by_name(lambda rules: rules.markers, str.casefold),
        "marker_rules": mapping("marker_rules", str.casefold),
    }
    # A side that got a break point in one window and a share in the other keeps what this window gave it.
    whole["break_shares"] = {
        s: n for s, n in whole["break_shares"].items() if s not in ours.break_points or s not in whole["break_points"]
    }
    whole["break_points"] = {s: n for s, n in whole["break_points"].items() if s not in whole["break_shares"]}
    return CombatRules(**whole | parts)


def _cards_by_key(user: UserTables) -> dict[Any, Any]:
    return {deck: {copies.card.key: copies for copies in held} for deck, held in user.cards.items()}
