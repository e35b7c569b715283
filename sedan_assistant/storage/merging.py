"""Putting one window's changes together with another's.

Each function takes what this window started from, what it made of that, and what the file holds now.
Where both changed the same thing, this window's change is the later and wins.
"""

from collections.abc import Mapping
from typing import Any

from attrs import asdict, evolve

from sedan_assistant.rules.tables import Sheet, UserTables
from sedan_assistant.storage.documents import RECENT_GAMES, Settings

_ABSENT = object()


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
        key: _merge_sheet(base.sheet(key), ours.sheet(key), theirs.sheet(key))
        for key in {**theirs.sheets, **ours.sheets}
    }
    cards = _merge(_cards_by_key(base), _cards_by_key(ours), _cards_by_key(theirs))
    return evolve(
        ours,
        sheets={key: sheet for key, sheet in sheets.items() if sheet != Sheet()},
        values=_merge(base.values, ours.values, theirs.values),
        cards={deck: tuple(held.values()) for deck, held in cards.items() if held},
    )


def _merge_sheet(base: Sheet, ours: Sheet, theirs: Sheet) -> Sheet:
    rows = _merge(base.rows, ours.rows, theirs.rows)
    columns = _merge(dict.fromkeys(base.columns), dict.fromkeys(ours.columns), dict.fromkeys(theirs.columns))
    # A column that one window removed stays if the other has put a cell in it.
    return Sheet(tuple(columns | {column: None for cells in rows.values() for column in cells}), rows)


def _cards_by_key(user: UserTables) -> dict[Any, Any]:
    return {deck: {copies.card.key: copies for copies in held} for deck, held in user.cards.items()}
