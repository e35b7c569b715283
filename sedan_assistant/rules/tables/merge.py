"""Merging a table into the referee's, cell by cell, whether it came as text, in a club's file or in a scenario."""

from collections.abc import Container, Iterator, Mapping
from typing import NamedTuple

from attrs import evolve

from sedan_assistant.rules.tables.cells import NO_WEAPON, is_dash
from sedan_assistant.rules.tables.combat_edits import take_rules
from sedan_assistant.rules.tables.model import Sheet, Tables, UserTables, proposed_roles
from sedan_assistant.rules.tables.names import name_key
from sedan_assistant.rules.tables.roles import Role, RoleWords, says
from sedan_assistant.rules.tables.table_edits import set_cards, with_sheet

# What a column is used for: a role, and the facing or the sort of gun that its heading adds.
Job = tuple[Role, tuple[str, ...]]


class Merged(NamedTuple):
    tables: Tables
    # For each new heading, the older ones whose cells have given way to it.
    replaced: Mapping[str, list[str]]


def merge_club(tables: Tables, club: UserTables, beside: Container[str] = ()) -> Merged:
    replaced: dict[str, list[str]] = {}
    for key, sheet in club.sheets.items():
        merged = merge_sheet(tables, key, sheet, beside)
        tables, replaced = merged.tables, replaced | dict(merged.replaced)
    for deck, cards in club.cards.items():
        tables = set_cards(tables, deck, cards)
    user = take_rules(tables, club.combat).user
    return Merged(Tables(tables.book, evolve(user, values={**user.values, **club.values})), replaced)


def merge_sheet(tables: Tables, key: str, theirs: Sheet, beside: Container[str] = ()) -> Merged:
    """Merges a sheet in. A blank or dash clears a cell; a new column takes over an older one's job unless `beside`."""
    built_in, before, ours = tables.book.tables[key], tables.by_key[key], tables.user.sheet(key)
    theirs = _spelled_as_ours(tables, key, theirs)
    roles = {**before.roles, **roles_once_merged(tables, key, theirs)}
    jobs = {column: _jobs(column, role, tables.book.role_words) for column, role in roles.items()}
    rows, replaced = dict(ours.rows), dict[str, dict[str, None]]()
    for name, cells in theirs.rows.items():
        own, printed = dict(rows.get(name, {})), row.cells if (row := built_in.find(name)) else {}
        new = [column for column, text in cells.items() if text and column not in own and column not in beside]
        for heir, column in _pairs(jobs, new, [c for c in before.columns if c in own and c not in cells]):
            own.pop(column, None)
            replaced.setdefault(heir, {})[column] = None
        for column, text in cells.items():
            as_printed = column in printed and printed[column].origin != "estimated" and printed[column].text == text
            own[column] = "" if as_printed or (is_dash(text) and text != NO_WEAPON) else text
        rows[name] = {column: text for column, text in own.items() if text}
    columns = list(ours.columns)
    for added in (column for column in theirs.columns if column not in ours.columns):
        # The first column with a job is the one that a shot uses.
        rivals = (n for n, c in enumerate(columns) if c not in theirs.columns and _comes_first(jobs[added], jobs[c]))
        columns.insert(next(rivals, len(columns)), added)
    emptied = {c for gone in replaced.values() for c in gone} - {c for cells in rows.values() for c in cells}
    sheet = Sheet(tuple(c for c in columns if c not in emptied), rows, {**ours.roles, **theirs.roles})
    # One column's proposed role can depend on the others, so any role that the merge would shift is stored.
    proposed = proposed_roles(built_in, {c: sheet.cells_under(c) for c in sheet.columns}, tables.book.role_words)
    held = {c: roles[c] for c in sheet.columns if roles[c].is_range and roles[c] != proposed[c]}
    merged = with_sheet(tables, key, evolve(sheet, roles={**held, **sheet.roles}))
    return Merged(merged, {new: list(gone) for new, gone in replaced.items()})


def roles_once_merged(tables: Tables, key: str, theirs: Sheet) -> dict[str, Role]:
    built_in, ours, known = tables.book.tables[key], tables.user.sheet(key), tables.book.role_words
    named = set(map(name_key, theirs.rows))
    staying = Sheet(rows={name: cells for name, cells in ours.rows.items() if name_key(name) not in named})
    cells = {column: staying.cells_under(column) + theirs.cells_under(column) for column in theirs.columns}
    others = {column: ours.cells_under(column) for column in ours.columns if column not in cells}
    # "Long" means another thing beside our "Medium".
    alone, together = proposed_roles(built_in, cells, known), proposed_roles(built_in, cells | others, known)
    roles = alone | {c: role for c, role in together.items() if role.is_range} | {**ours.roles, **theirs.roles}
    return {column: roles[column] for column in (*theirs.columns, *theirs.roles)}


def spelling(tables: Tables, key: str, heading: str) -> str:
    known = (*tables.book.tables[key].columns, *tables.user.sheet(key).columns)
    return heading if heading in known else next((c for c in known if c.casefold() == heading.casefold()), heading)


def _spelled_as_ours(tables: Tables, key: str, theirs: Sheet) -> Sheet:
    ours = {column: spelling(tables, key, column) for column in (*theirs.columns, *theirs.roles)}
    rows: dict[str, dict[str, str]] = {}
    for name, cells in theirs.rows.items():
        row = tables.by_key[key].find(name)
        rows.setdefault(row.name if row else name, {}).update({ours[c]: text for c, text in cells.items()})
    columns = tuple(dict.fromkeys(ours[column] for column in theirs.columns))
    return Sheet(columns, rows, {ours[column]: role for column, role in theirs.roles.items()})


def _jobs(heading: str, role: Role, known: RoleWords) -> set[Job]:
    sort = tuple(kind for kind in ("side", "rear", "second", "machine_gun") if says(heading, known, kind))
    parts = {Role.WEAPON: (Role.AGAINST_VEHICLES, Role.AGAINST_OTHERS), Role.INFORMATION: ()}.get(role, (role,))
    return {(part, sort) for part in parts}


def _pairs(jobs: Mapping[str, set[Job]], new: list[str], older: list[str]) -> Iterator[tuple[str, str]]:
    """Yields (new, older) columns where all the older's jobs are taken. A second like column needs a second new one."""
    for place, column in enumerate(older):
        rank = sum(jobs[other] == jobs[column] for other in older[:place])
        heirs = [[each for each in new if job in jobs[each]][rank : rank + 1] for job in sorted(jobs[column])]
        if all(heirs):
            yield from ((heir, column) for (heir,) in heirs)


def _comes_first(new: set[Job], old: set[Job]) -> bool:
    """Whether `new` goes before `old`: the front before a side, and the main gun before any other."""
    return any(role == other and sort in ((), theirs) for role, sort in new for other, theirs in old)
