"""Reviewing a draft table, taking it into the referee's tables, and writing tables out."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from attrs import define, evolve, field

from sedan_assistant.importing.club_file import club_summary, take_club_file
from sedan_assistant.importing.table_finder import Draft, DraftRow, read_file
from sedan_assistant.importing.text_files import DATE
from sedan_assistant.refusal import Refusal, one_line, shorten
from sedan_assistant.rules.cells import (
    NO_WEAPON,
    defence_cell,
    dice_cell,
    is_dash,
    looks_like_dice,
    number_in,
    plain_cell,
)
from sedan_assistant.rules.names import name_key
from sedan_assistant.rules.roles import Role
from sedan_assistant.rules.table_edits import typed_cell, with_sheet
from sedan_assistant.rules.tables import ARMY, HAS_MG, SABOTAGE_ON, Sheet, Tables, UserTables, proposed_roles
from sedan_assistant.storage.documents import tables_bytes
from sedan_assistant.storage.files import write_export

ESTIMATE = "≈"


@define
class Review:
    """A draft as understood. It can be taken only if it has no problems."""

    table: str
    columns: list[str]
    rows: dict[str, dict[str, str]] = field(factory=dict)
    # The name that each sound row goes under, by its number.
    names: dict[int, str] = field(factory=dict)
    armies: dict[str, str] = field(factory=dict)
    # Every column's role, and those that the referee chose for this import.
    roles: dict[str, Role] = field(factory=dict)
    chosen: dict[str, Role] = field(factory=dict)
    # The weapon columns in which anything but dice is a fault.
    of_dice: list[str] = field(factory=list)
    problems: list[str] = field(factory=list)
    remarks: list[str] = field(factory=list)


def review(tables: Tables, draft: Draft) -> Review:
    result = Review(draft.table, _columns(tables, draft), remarks=list(draft.remarks))
    rows = [row for row in draft.rows if row.wanted]
    _settle_roles(tables, draft, result)
    first_seen: dict[str, int] = {}
    for row in rows:
        try:
            name = _name(tables, draft.table, row)
            if (earlier := first_seen.setdefault(name_key(name), row.number)) != row.number:
                raise Refusal(f"{shorten(name)} has row {earlier} already. Keep one of the two.")
            result.rows[name] = _cells(tables, result, row)
            result.names[row.number] = name
        except Refusal as refusal:
            result.problems.append(f"Row {row.number}: {refusal}")
            continue
        if not tables.by_key[draft.table].find(name):
            result.armies[name] = row.army
            result.remarks.append(f"Row {row.number}: {shorten(name)} is new to the table, and is added.")
    if not result.problems and not any(cell for cells in result.rows.values() for cell in cells.values()):
        where = f"Row {rows[0].number} onward: the table has" if rows else "There are"
        result.problems.append(f"{where} names with no values. Copy the whole table, with all of its columns.")
    if not result.problems:
        try:
            take(tables, result)
        except Refusal as refusal:
            result.problems.append(str(refusal))
    return result


def _settle_roles(tables: Tables, draft: Draft, result: Review) -> None:
    built_in, sheet = tables.book.tables[draft.table], tables.user.sheet(draft.table)
    rows = [row for row in draft.rows if row.wanted]
    read = {
        column: [cell for row in rows if (cell := row.cells[place]) and not cell.startswith(ESTIMATE)]
        for place, column in enumerate(result.columns)
    }
    # The rows that the import leaves alone count too, as they will once it is taken.
    replaced = {name_key(row.match or row.name) for row in rows}
    staying = Sheet(rows={name: cells for name, cells in sheet.rows.items() if name_key(name) not in replaced})
    cells = {column: sheet.cells_under(column) for column in sheet.columns}
    cells |= {column: staying.cells_under(column) + under for column, under in read.items()}
    chosen = {result.columns[place]: role for place, role in draft.roles.items()}
    result.chosen = {column: role for column, role in chosen.items() if role in built_in.roles_open_to(column)}
    roles = {**proposed_roles(built_in, cells, tables.book.role_words), **sheet.roles, **result.chosen}
    result.roles = {column: roles[column] for column in result.columns}
    result.of_dice = [c for c in read if roles[c].is_weapon and (c in result.chosen or _holds_dice(read[c]))]


def _columns(tables: Tables, draft: Draft) -> list[str]:
    """Headings that the table has already keep their spelling there."""
    known = (*tables.book.tables[draft.table].columns, *tables.user.sheet(draft.table).columns)
    spelling = {column.casefold(): column for column in known}
    columns: list[str] = []
    for number, heading in enumerate(draft.headings, 2):
        base = column = spelling.get(one_line(heading).casefold(), one_line(heading)) or f"Column {number}"
        repeat = 1
        while column.casefold() in (taken.casefold() for taken in columns):
            repeat += 1
            column = f"{base} ({repeat})"
        columns.append(column)
    return columns


def _holds_dice(cells: Iterable[str]) -> bool:
    filled = [cell for cell in cells if not is_dash(cell)]
    return bool(filled) and sum(looks_like_dice(cell) or cell.upper() == "MG" for cell in filled) * 2 >= len(filled)


def _name(tables: Tables, table: str, row: DraftRow) -> str:
    if not (name := row.match or one_line(row.name)):
        raise Refusal("it has values but no name.")
    if row.spills:
        raise Refusal("it has more cells than there are headings. Is a decimal comma or a separator unquoted?")
    if known := tables.by_key[table].find(name):
        return known.name
    if other := tables.find(name):
        raise Refusal(f"{shorten(name)} belongs in the {tables.book.tables[other[0]].title}. Import it apart.")
    return name


def _cells(tables: Tables, result: Review, row: DraftRow) -> dict[str, str]:
    cells: dict[str, str] = {}
    dashed = []
    for column, text in zip(result.columns, row.cells, strict=True):
        dice, role = column in result.of_dice, result.roles[column]
        try:
            if text.startswith(DATE):
                raise Refusal("the spreadsheet has made this cell a date. Format it as text and type it again.")
            if not text or text.startswith(ESTIMATE):
                cells[column] = one_line(text)
            elif is_dash(text):
                cells[column] = ""
                dashed += [column] if dice or (role.is_weapon and text == NO_WEAPON) else []
            elif column in (ARMY, HAS_MG, SABOTAGE_ON):
                cells[column] = typed_cell(Tables(tables.book), result.table, column, text)
            elif role == Role.DEFENCE and (role.can_use(text) or looks_like_dice(text)):
                cells[column] = defence_cell(text)
            else:
                cells[column] = dice_cell(text) if dice else plain_cell(text)
                if not role.is_weapon and not role.can_use(cells[column]):
                    result.remarks.append(
                        f"Row {row.number}: “{shorten(text)}” does not suit the role of “{shorten(column)}”, "
                        "so it is only shown."
                    )
        except Refusal as refusal:
            raise Refusal(f"{shorten(row.match or row.name)}, column “{shorten(column)}”: {refusal}") from None
    # Dashes in place of every die say that the vehicle is unarmed; blanks say nothing.
    if not any(cells[column] for column in result.of_dice):
        cells |= dict.fromkeys(dashed, NO_WEAPON)
    return cells


def take(tables: Tables, result: Review) -> Tables:
    if result.problems:
        more = len(result.problems) - 20
        raise Refusal("\n".join(result.problems[:20] + ([f"And {more} more."] if more > 0 else [])))
    sheet, built_in = tables.user.sheet(result.table), tables.book.tables[result.table]
    rows = dict(sheet.rows)
    for name, cells in result.rows.items():
        printed = row.cells if (row := built_in.find(name)) else {}
        own = {ARMY: result.armies[name]} if result.armies.get(name) else {}
        own |= {column: text for column, text in rows.get(name, {}).items() if column not in cells}
        for column, text in cells.items():
            as_printed = column in printed and printed[column].origin != "estimated" and printed[column].text == text
            if text and not text.startswith(ESTIMATE) and not as_printed:
                own[column] = text
        rows[name] = own
    columns = tuple(dict.fromkeys([*sheet.columns, *result.columns, ARMY]))
    return with_sheet(tables, result.table, Sheet(columns, rows, {**sheet.roles, **result.chosen}))


def row_changes(tables: Tables, draft: Draft, result: Review) -> dict[int, str]:
    """What taking the draft does to each of its rows, by number."""
    try:
        after = take(tables, evolve(result, problems=[]))
    except Refusal:
        after = tables
    changes = {row.number: "⚠ see below" if row.wanted else "left out" for row in draft.rows}
    return changes | {n: _changes_to(tables, after, draft.table, name) for n, name in result.names.items()}


def _changes_to(before: Tables, after: Tables, table: str, name: str) -> str:
    """What an import does to one row, in a few words."""
    old, new = before.by_key[table].find(name), after.by_key[table].find(name)
    if new is None or old is None:
        return "added" if new else "no change"
    changed = sum(old.cells.get(column) != cell for column, cell in new.cells.items())
    gone = [cell for column, cell in old.cells.items() if column not in new.cells]
    parts = [f"{changed} set"] if changed else []
    if any(cell.origin == "estimated" for cell in gone):
        parts.append("estimates replaced")
    if cleared := sum(cell.origin != "estimated" for cell in gone):
        parts.append(f"{cleared} cleared")
    return ", ".join(parts) or "no change"


def _guarded(cell: str) -> str:
    return f"'{cell}" if re.match(r"'*[=+\-@]", cell) and number_in(cell) is None else cell


def separated_text(rows: Iterable[Iterable[str]], separator: str = ",") -> str:
    text = io.StringIO()
    for row in rows:
        cells = [_guarded(cell) for cell in row]
        # Unquoted, "a;=1" would split into a formula in a spreadsheet that separates with semicolons.
        risky = any(re.search(r"[;,]\s*[=+\-@]", cell) for cell in cells)
        csv.writer(
            text, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL
        ).writerow(cells)
    return text.getvalue()


def review_text(tables: Tables, result: Review) -> str:
    rows = [[name, *("" if t == NO_WEAPON else t for t in cells.values())] for name, cells in result.rows.items()]
    return separated_text([[tables.book.tables[result.table].heading, *result.columns], *rows])


def sheet_text(tables: Tables, key: str, separator: str = ",") -> str:
    """The referee's own cells. With none yet, the built-in table as a form to fill in."""
    sheet, table = tables.user.sheet(key), tables.by_key[key]
    if any(sheet.rows.values()):
        columns = sheet.columns
        # A name alone on its row would be read back as a title.
        filled = {name: cells or {columns[0]: f"{ESTIMATE} not given"} for name, cells in sheet.rows.items()}
        rows = [[name, *(cells.get(column, "") for column in columns)] for name, cells in filled.items()]
    else:
        columns = table.columns
        rows = [[row.name, *(str(row.cells.get(column, "")) for column in columns)] for row in table.rows]
    return separated_text([[table.heading, *columns], *rows], separator)


def export(tables: Tables, path: Path, table: str = "afv") -> str:
    """A .csv or .tsv name gives one table, and any other the club's whole file. Says what was written."""
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xls", ".ods", ".html", ".htm"):
        raise Refusal(f"Tables are not written as {suffix}. Use .csv for one table, or .json for everything.")
    if separator := {".csv": ",", ".tsv": "\t"}.get(suffix):
        # The mark makes Excel read accents rightly.
        write_export(path, sheet_text(tables, table, separator).encode("utf-8-sig"))
        return f"the {tables.book.tables[table].title}"
    write_export(path, tables_bytes(tables.user))
    return "your tables, values, combat rules and cards"


@define
class Imported:
    tables: Tables
    # The table as understood.
    text: str
    remarks: list[str]


def import_file(tables: Tables, path: Path) -> Imported:
    """With no preview: the likeliest table is taken whole, or refused."""
    found = read_file(tables, path)
    if isinstance(found, UserTables):
        texts = [sheet_text(Tables(tables.book, found), key) for key, own in found.sheets.items() if own.rows]
        return Imported(take_club_file(tables, found), "\n".join(texts), [club_summary(found)])
    result = review(tables, found[0])
    chosen = [f"{found[0].label} is the one read."] if len(found) > 1 else []
    return Imported(take(tables, result), review_text(tables, result), [*chosen, *result.remarks, _roles_text(result)])


def _roles_text(result: Review) -> str:
    roles = "; ".join(f"“{shorten(column)}”: {role.label}" for column, role in result.roles.items())
    return f"Column roles, which the Tables window can change: {roles}."
