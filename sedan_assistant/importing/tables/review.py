"""Reviewing a draft table, and taking it into the referee's tables."""

from collections.abc import Iterable

from attrs import define, evolve, field

from sedan_assistant.importing.sources.text_files import DATE
from sedan_assistant.importing.tables.cells import ESTIMATE, is_mistyped_die, may_be_two_guns, plain_weapon
from sedan_assistant.importing.tables.drafts import Draft, DraftRow
from sedan_assistant.importing.tables.questions import Question, replacements, two_guns, which_army
from sedan_assistant.importing.tables.signs import is_die_heading
from sedan_assistant.refusal import Refusal, one_line, shorten
from sedan_assistant.rules.tables.cells import (
    NO_WEAPON,
    defence_cell,
    dice_cell,
    is_dash,
    looks_like_dice,
    number_in,
    plain_cell,
    weapons_in,
)
from sedan_assistant.rules.tables.merge import Merged, merge_sheet, roles_once_merged, spelling
from sedan_assistant.rules.tables.model import ARMIES, ARMY, HAS_MG, SABOTAGE_ON, Sheet, Tables, likelier_army
from sedan_assistant.rules.tables.names import name_key
from sedan_assistant.rules.tables.roles import Role, RoleWords, says
from sedan_assistant.rules.tables.table_edits import typed_cell
from sedan_assistant.rules.tables.units import UNIT_NAMES, unit_of, unit_stated

GUN_DIE = "Die"


@define
class Review:
    table: str
    columns: list[str]
    rows: dict[str, dict[str, str]] = field(factory=dict)
    # The name that each sound row goes under, by its place in the draft.
    names: dict[int, str] = field(factory=dict)
    armies: dict[str, str] = field(factory=dict)
    # Every column's role, and those that the referee chose for this import.
    roles: dict[str, Role] = field(factory=dict)
    chosen: dict[str, Role] = field(factory=dict)
    # The weapon columns in which anything but dice is a fault.
    of_dice: list[str] = field(factory=list)
    problems: list[str] = field(factory=list)
    remarks: list[str] = field(factory=list)
    questions: list[Question] = field(factory=list)
    # The new columns that replace no older one.
    beside: list[str] = field(factory=list)
    # By range column, the unit that a title or a note gives to its bare numbers.
    units: dict[str, str] = field(factory=dict)


def review(tables: Tables, draft: Draft) -> Review:
    result = Review(draft.table, _columns(tables, draft), remarks=list(draft.remarks))
    rows = [row for row in draft.rows if row.wanted]
    result.beside = [column for column, kept in draft.beside.items() if kept]
    _settle_roles(tables, draft, result)
    _settle_units(tables.book.role_words, draft, result)
    first_seen: dict[str, int] = {}
    for place, row in enumerate(draft.rows):
        if not row.wanted:
            continue
        try:
            name = _name(tables, draft.table, row)
            if (earlier := first_seen.setdefault(name_key(name), place)) != place:
                raise Refusal(f"{shorten(name)} has row {draft.rows[earlier].number} already. Keep one of the two.")
            result.rows[name] = _cells(tables, result, row)
            result.names[place] = name
        except Refusal as refusal:
            result.problems.append(f"Row {row.number}: {refusal}")
            continue
        if not tables.by_key[draft.table].find(name):
            result.remarks.append(f"Row {row.number}: {shorten(name)} is new to the table, and is added.")
            result.armies[name] = result.rows[name].get(ARMY, "").strip("-") or row.army
            if draft.table == "afv" and result.armies[name] not in ARMIES:
                result.questions.append(which_army(row, likelier_army(name, tables.book.role_words)))
    if not result.problems and not any(cell.strip("-") for cells in result.rows.values() for cell in cells.values()):
        where = f"Row {rows[0].number} onward: the table has" if rows else "There are"
        result.problems.append(f"{where} names with no values. Copy the whole table, with all of its columns.")
    try:
        result.questions[:0] = replacements(take_sound_rows(tables, result), draft.beside)
    except Refusal as refusal:
        result.problems.append(str(refusal))
    return result


def _settle_roles(tables: Tables, draft: Draft, result: Review) -> None:
    built_in, known = tables.book.tables[draft.table], tables.book.role_words
    rows = [row for row in draft.rows if row.wanted]
    read = Sheet(tuple(result.columns), cells := {row.match or row.name: dict[str, str]() for row in rows})
    for place, column in enumerate(result.columns):
        under = {row.cells[place] for row in rows if row.cells[place] and not row.cells[place].startswith(ESTIMATE)}
        # Under any other heading, “2 MG” may only be for information.
        armed = says(column, known, "gun", "vehicles", "others") or any(map(weapons_in, under))
        plain = {cell: plain_weapon(cell) if armed else cell for cell in under}
        for row in (row for row in rows if row.cells[place] in plain):
            cells[row.match or row.name][column] = plain[row.cells[place]]
    chosen = {result.columns[place]: role for place, role in draft.roles.items()}
    result.chosen = {column: role for column, role in chosen.items() if role in built_in.roles_open_to(column)}
    result.roles = roles_once_merged(tables, draft.table, evolve(read, roles=result.chosen))
    weapons = (column for column, role in result.roles.items() if role.is_weapon)
    result.of_dice = [column for column in weapons if column in result.chosen or _holds_dice(read.cells_under(column))]


def _settle_units(known: RoleWords, draft: Draft, result: Review) -> None:
    """Sets each range column's unit from its heading, or else from what a title or a note says of ranges."""
    stated = unit_stated(known, draft.around)
    ranges = {column: unit_of(column, known) for column, role in result.roles.items() if role.is_range}
    result.units = {column: stated for column, unit in ranges.items() if not unit and stated != "cm"}
    for unit in sorted({unit or stated for unit in ranges.values()} - {"cm"}):
        columns = ", ".join(f"“{shorten(column)}”" for column in ranges if (ranges[column] or stated) == unit)
        result.remarks.append(f"The numbers under {columns} are read as {UNIT_NAMES.get(unit, unit)}.")


def _columns(tables: Tables, draft: Draft) -> list[str]:
    columns: list[str] = []
    for number, heading in enumerate(draft.headings, 2):
        base = column = spelling(tables, draft.table, one_line(heading)) or f"Column {number}"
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
    if row.doubt:
        raise Refusal(row.doubt)
    if known := tables.by_key[table].find(name):
        return known.name
    if other := tables.find(name):
        raise Refusal(f"{shorten(name)} belongs in the {tables.book.tables[other[0]].title}. Import it apart.")
    return name


def _cells(tables: Tables, result: Review, row: DraftRow) -> dict[str, str]:
    cells: dict[str, str] = {}
    dashed = []
    for place, (column, text) in enumerate(zip(result.columns, row.cells, strict=True)):
        dice, role = column in result.of_dice, result.roles[column]
        if dice and (plain := plain_weapon(text)) != text:
            result.remarks.append(f"Row {row.number}: “{text}” is read as {plain}.")
            text = plain
        try:
            if text.startswith(DATE):
                raise Refusal("the spreadsheet has made this cell a date. Format it as text and type it again.")
            if not text or text.startswith(ESTIMATE):
                cells[column] = one_line(text)
            elif is_dash(text):
                cells[column] = "-"
                if dice or (role.is_weapon and text == NO_WEAPON):
                    dashed += [column]
            elif column in (ARMY, HAS_MG, SABOTAGE_ON):
                cells[column] = typed_cell(Tables(tables.book), result.table, column, text)
            elif role == Role.DEFENCE and (role.can_use(text) or looks_like_dice(text)):
                cells[column] = defence_cell(text)
            elif dice and (weapons_in(text) or is_mistyped_die(text)):
                cells[column] = dice_cell(text)
                if may_be_two_guns(text) and text not in row.sums:
                    result.questions.append(two_guns(row, place, column))
            else:
                cells[column] = plain_cell(text)
                if column in result.units and number_in(text) is not None:
                    cells[column] += f" {result.units[column]}"
                if not role.can_use(cells[column]):
                    result.remarks.append(
                        f"Row {row.number}: “{shorten(text)}” does not suit the role of “{shorten(column)}”, "
                        "so it is only shown."
                    )
        except Refusal as refusal:
            raise Refusal(f"{shorten(row.match or row.name)}, column “{shorten(column)}”: {refusal}") from None
    # Dashes in place of every die say that the vehicle is unarmed; blanks say nothing.
    if not any(cells[column].strip("-") for column in result.of_dice):
        cells |= dict.fromkeys(dashed, NO_WEAPON)
    return cells


def take(tables: Tables, result: Review) -> Tables:
    if result.problems:
        more = len(result.problems) - 20
        raise Refusal("\n".join(result.problems[:20] + ([f"And {more} more."] if more > 0 else [])))
    return take_sound_rows(tables, result).tables


def take_sound_rows(tables: Tables, result: Review) -> Merged:
    renamed = {column: column for column in result.columns}
    if result.table == "guns" and len(result.of_dice) == 1 and GUN_DIE not in result.columns:
        # A gun's one die goes in the built-in column, so that a die that is as printed stays marked as printed.
        (column,) = result.of_dice
        is_new = column not in (*tables.user.sheet("guns").columns, *result.chosen)
        renamed[column] = GUN_DIE if is_new and (is_die_heading(column) or len(renamed) == 1) else column
    rows = {
        name: {renamed[column]: text for column, text in cells.items() if not text.startswith(ESTIMATE)}
        | ({ARMY: army} if (army := result.armies.get(name, "")) in ARMIES else {})
        for name, cells in result.rows.items()
    }
    sheet = Sheet(tuple(dict.fromkeys([*renamed.values(), ARMY])), rows, result.chosen)
    return merge_sheet(tables, result.table, sheet, result.beside)
