"""Changes to the referee's tables. Each gives new tables."""

import re
from collections.abc import Iterable, Mapping
from itertools import count

from attrs import evolve

from sedan_assistant.refusal import Refusal, checked_text, one_line, shorten
from sedan_assistant.rules.pieces import STANDARD, Copies, DeckName, parse_dice
from sedan_assistant.rules.tables.cells import (
    NO_WEAPON,
    defence_cell,
    dice_cell,
    distance_in,
    is_dash,
    looks_like_dice,
    plain_cell,
)
from sedan_assistant.rules.tables.model import ARMIES, ARMY, HAS_MG, SABOTAGE_ON, Sheet, Table, Tables, proposed_roles
from sedan_assistant.rules.tables.roles import Role

MAX_ROWS = 2000
MAX_COLUMNS = 60
_RESULT = re.compile(r"([0-9]{1,4})\s*(?:[-–]\s*([0-9]{1,4})|(\+))?[\s:=]+(\S.*)")


def with_sheet(tables: Tables, table: str, sheet: Sheet) -> Tables:
    if len(sheet.rows) > MAX_ROWS or len(sheet.columns) > MAX_COLUMNS:
        raise Refusal(f"A table holds at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns.")
    built_in = tables.book.tables[table]
    names = {row.name for row in built_in.rows}
    rows = {name: cells for name, cells in sheet.rows.items() if cells or name not in names}
    used = {column for cells in rows.values() for column in cells}
    columns = tuple(c for c in sheet.columns if c in used or c not in built_in.columns)
    sheet = Sheet(columns, rows, {c: role for c, role in sheet.roles.items() if c in (*columns, *built_in.columns)})
    sheets = {key: own for key, own in {**tables.user.sheets, table: sheet}.items() if own != Sheet()}
    return Tables(tables.book, evolve(tables.user, sheets=sheets))


def typed_cell(tables: Tables, table: str, column: str, text: str) -> str:
    text = checked_text(text, "The cell")
    built_in = column in tables.book.tables[table].columns
    if built_in and column == ARMY:
        if not (army := next((army for army in ARMIES if text.capitalize().startswith(army[:2])), "")):
            raise Refusal(f"The army is French or German, or both, not “{shorten(text)}”.")
        return army
    if built_in and column == HAS_MG:
        if text.lower() not in ("yes", "no"):
            raise Refusal(f"Write yes or no, not “{shorten(text)}”.")
        return text.lower()
    if built_in and column == SABOTAGE_ON:
        found = re.fullmatch(r"(?:1\s?[-–]\s?)?([1-9])", text)
        if not found or int(found[1]) > tables.book.sabotage_die:
            raise Refusal(f"Write the failing faces like 1 or 1-2, not “{shorten(text)}”.")
        return "1" if found[1] == "1" else f"1-{found[1]}"
    role = _role_with(tables, table, column, text)
    if is_dash(text):
        return NO_WEAPON if role.is_weapon else ""
    if role == Role.DEFENCE:
        return defence_cell(text)
    if role.is_range and not role.can_use(text):
        raise Refusal(f"“{shorten(text)}” is not a distance. Write it like 12.5, or 5 in.")
    return dice_cell(text) if role.is_weapon or looks_like_dice(text) else plain_cell(text)


def _role_with(tables: Tables, table: str, column: str, text: str) -> Role:
    """Returns a column's role once `text` is in it, since a new column's first cell helps to decide the role."""
    sheet = tables.user.sheet(table)
    cells = {column: sheet.cells_under(column) + ([text] if not is_dash(text) else [])}
    return sheet.roles.get(column) or proposed_roles(tables.book.tables[table], cells, tables.book.role_words)[column]


def check_role(tables: Tables, table: str, column: str, role: Role) -> None:
    built_in = tables.book.tables[table]
    if column not in (*built_in.columns, *tables.user.sheet(table).columns):
        raise Refusal(f"There is no column “{shorten(column)}”.")
    if role not in built_in.roles_open_to(column):
        raise Refusal(f"“{shorten(column)}” has a job of its own, so its role cannot be “{role.label}”.")


def set_role(tables: Tables, table: str, column: str, role: Role) -> Tables:
    check_role(tables, table, column, role)
    cells = [text for row in tables.by_key[table].rows if (text := row.text(column)) and not is_dash(text)]
    if cells and not any(map(role.can_use, cells)):
        raise Refusal(
            f"No cell of “{shorten(column)}” suits the role “{role.label}”: the first is “{shorten(cells[0])}”."
        )
    sheet = tables.user.sheet(table)
    return with_sheet(tables, table, evolve(sheet, roles={**sheet.roles, column: role}))


def set_cell(tables: Tables, table: str, row: str, column: str, text: str) -> Tables:
    """Sets one of the referee's cells. Empty text puts the built-in value back."""
    sheet = tables.user.sheet(table)
    cells = {c: value for c, value in sheet.rows.get(row, {}).items() if c != column}
    if text.strip() and (value := typed_cell(tables, table, column, text)):
        cells[column] = value
    columns = sheet.columns if column in sheet.columns else (*sheet.columns, column)
    return with_sheet(tables, table, Sheet(columns, {**sheet.rows, row: cells}, sheet.roles))


def add_row(tables: Tables, table: str, name: str) -> Tables:
    name = checked_text(name, "The name")
    if found := tables.find(name):
        raise Refusal(f"“{shorten(name)}” is in the tables already, as {shorten(found[1].name)}.")
    sheet = tables.user.sheet(table)
    return with_sheet(tables, table, evolve(sheet, rows={**sheet.rows, name: {}}))


def free_heading(table: Table, wanted: str) -> str:
    taken = {column.casefold() for column in table.columns}
    return next(each for n in count(1) if (each := f"{wanted} {n}" if n > 1 else wanted).casefold() not in taken)


def add_column(tables: Tables, table: str, heading: str, role: Role | None = None) -> Tables:
    heading = checked_text(heading, "The heading")
    built_in, sheet = tables.book.tables[table], tables.user.sheet(table)
    if heading.casefold() in (c.casefold() for c in (built_in.heading, *built_in.columns, *sheet.columns)):
        raise Refusal(f"There is a column “{shorten(heading)}” already.")
    roles = {**sheet.roles, heading: role} if role else sheet.roles
    return with_sheet(tables, table, Sheet((*sheet.columns, heading), sheet.rows, roles))


def reset_row(tables: Tables, table: str, name: str) -> Tables:
    sheet = tables.user.sheet(table)
    return with_sheet(tables, table, evolve(sheet, rows={n: c for n, c in sheet.rows.items() if n != name}))


def reset_column(tables: Tables, table: str, heading: str) -> Tables:
    sheet = tables.user.sheet(table)
    rows = {name: {c: v for c, v in cells.items() if c != heading} for name, cells in sheet.rows.items()}
    roles = {c: role for c, role in sheet.roles.items() if c != heading}
    return with_sheet(tables, table, Sheet(tuple(c for c in sheet.columns if c != heading), rows, roles))


def aircraft_results(text: str) -> list[tuple[range, str]]:
    """Read `1-2 first type; 3 second type; 4+ third type`."""
    results: list[tuple[range, str]] = []
    for part in filter(None, (one_line(part) for part in re.split(r"[;\n]|,\s*(?=[0-9])", text))):
        if not (found := _RESULT.fullmatch(part)):
            raise Refusal(f"“{shorten(part)}”: write the totals, then the aircraft, like 1-2 name; 3+ name.")
        totals = range(int(found[1]), 10**6 if found[3] else int(found[2] or found[1]) + 1)
        if not totals or any(totals.start < o.stop and o.start < totals.stop for o, _ in results):
            raise Refusal(f"“{shorten(part)}”: its totals run backwards or overlap another result's.")
        results.append((totals, found[4]))
    return results


def typed_value(tables: Tables, key: str, text: str) -> str:
    if key not in tables.book.values:
        raise Refusal(f"“{shorten(key)}” is not a master-rule value.")
    text = checked_text(text.replace("\n", "; "), tables.book.values[key].label)
    match tables.book.values[key].kind:
        case "dice":
            return str(parse_dice(text))
        case "results":
            aircraft_results(text)
            return text
    if (distance := distance_in(text)) is not None:
        return plain_cell(str(distance))
    for table in tables.by_key.values():
        for column in table.columns:
            if column.casefold() == text.casefold():
                return column
    raise Refusal(f"“{shorten(text)}” is neither a distance nor the heading of a column of distances.")


def set_values(tables: Tables, texts: Mapping[str, str]) -> Tables:
    """Sets master-rule values by key. Empty text forgets a value."""
    values = {key: text for key, text in tables.user.values.items() if key not in texts}
    values |= {key: typed_value(tables, key, text) for key, text in texts.items() if text.strip()}
    ranges = [distance_in(values.get(key, "")) for key in ("short_range", "long_range", "max_range")]
    given = [distance for distance in ranges if distance is not None]
    if given != sorted(given):
        raise Refusal("The distances must rise from short range to long range to the maximum.")
    return Tables(tables.book, evolve(tables.user, values=values))


def set_cards(tables: Tables, deck: DeckName, changed: Iterable[Copies], dropped: Iterable[str] = ()) -> Tables:
    gone = set(dropped)
    own = {c.card.key: c for c in tables.user.cards.get(deck, ()) if c.card.key not in gone}
    own |= {c.card.key: c for c in changed}
    printed = Tables(tables.book).deck(deck)
    # A count of no standard cards is kept, so that it is not asked for again.
    kept = tuple(
        c for c in own.values() if (c not in printed or c.card.key == STANDARD) and (c.count or not c.card.is_own)
    )
    cards = {name: held for name, held in {**tables.user.cards, deck: kept}.items() if held}
    return Tables(tables.book, evolve(tables.user, cards=cards))


def reset_all(tables: Tables) -> Tables:
    """Resets the tables and the master-rule values. Cards and combat rules stay."""
    return Tables(tables.book, evolve(tables.user, sheets={}, values={}))
