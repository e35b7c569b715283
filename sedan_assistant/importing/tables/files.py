"""Tables as files: checking or importing one with no preview, and writing them out."""

from pathlib import Path

from attrs import define

from sedan_assistant.importing.sources.text_files import separated_text
from sedan_assistant.importing.tables.cells import ESTIMATE
from sedan_assistant.importing.tables.drafts import Draft
from sedan_assistant.importing.tables.finder import read_file
from sedan_assistant.importing.tables.questions import replacements
from sedan_assistant.importing.tables.review import Review, review, take
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.tables.cells import is_dash
from sedan_assistant.rules.tables.merge import merge_club
from sedan_assistant.rules.tables.model import Tables, UserTables
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.documents import TABLES
from sedan_assistant.storage.user_files import format_for, write_user_file


def review_text(tables: Tables, result: Review) -> str:
    rows = [[name, *("" if is_dash(t) else t for t in cells.values())] for name, cells in result.rows.items()]
    return separated_text([[tables.book.tables[result.table].heading, *result.columns], *rows])


def sheet_text(tables: Tables, key: str, separator: str = ",") -> str:
    """Returns the referee's own cells as separated text, or the built-in table as a form if there are none."""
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


def export(folder: DataFolder, tables: Tables, path: Path, table: str = "afv") -> str:
    """Writes one table to a .csv or .tsv path, or the whole club file to a .json path. Returns what it wrote."""
    separator = {"csv": ",", "tsv": "\t"}.get(format_for(path, "json", "csv", "tsv"))
    if tables.user == UserTables() and (loss := folder.tables_file.loss()):
        raise Refusal(f"Nothing is exported, since your tables would be empty. {loss}")
    if separator:
        # The byte order mark makes Excel read accents correctly.
        what, data = f"the {tables.book.tables[table].title}", sheet_text(tables, table, separator).encode("utf-8-sig")
    else:
        what, data = "your tables, values, combat rules and cards", TABLES.to_bytes(tables.user)
    kept = write_user_file(folder, path, data)
    return f"Wrote {what} to {path}.{kept}"


@define
class Imported:
    tables: Tables
    # The table as it was understood, as text.
    text: str
    remarks: list[str]
    club: UserTables | None = None


def import_file(tables: Tables, path: Path) -> Imported:
    """Imports a file with no preview. The AFV table and the gun table are both taken whole, or nothing is."""
    found = read_file(tables, path)
    if isinstance(found, UserTables):
        return _club_file(tables, found, None)
    texts, remarks = [], _passed_over(found)
    for draft in (draft for draft in found if draft.wanted):
        result = review(tables, draft)
        tables = take(tables, result)
        texts.append(review_text(tables, result))
        remarks += _remarks(tables, draft, result, len(found) > 1)
    return Imported(tables, texts[0], remarks)


def check_file(tables: Tables, path: Path, table: str | None = None) -> Imported:
    """Checks `table`, or else the AFV table if the file has one. A fault in the other table is only a remark."""
    found = read_file(tables, path)
    if isinstance(found, UserTables):
        return _club_file(tables, found, table)
    draft = next((draft for draft in found if table in (None, draft.table)), None)
    if draft is None:
        raise Refusal(f"It holds no {tables.book.tables[table or 'afv'].title}.")
    result = review(tables, draft)
    after, remarks = take(tables, result), _passed_over(found) + _remarks(tables, draft, result, len(found) > 1)
    for other in (other for other in found if other.wanted and other is not draft):
        title = tables.book.tables[other.table].title
        remarks.append(f"It also holds the {title}, which an import takes too. See it with --table {other.table}.")
        remarks += [f"That table would be refused. {problem}" for problem in review(tables, other).problems[:3]]
    return Imported(after, review_text(tables, result), remarks)


def _club_file(tables: Tables, club: UserTables, table: str | None) -> Imported:
    keys = [key for key, own in club.sheets.items() if own.rows and table in (None, key)]
    if table and not keys:
        raise Refusal(f"It holds no {tables.book.tables[table].title}.")
    texts = [sheet_text(Tables(tables.book, club), key) for key in keys]
    merged = merge_club(tables, club)
    return Imported(merged.tables, "\n".join(texts), list(map(str, replacements(merged, {}))), club)


def _passed_over(found: list[Draft]) -> list[str]:
    return [
        f"{draft.label} is another table, and is left out. The preview can take it."
        for draft in found
        if not draft.wanted
    ]


def _remarks(tables: Tables, draft: Draft, result: Review, among_several: bool) -> list[str]:
    which = [f"{draft.label} is read as the {tables.book.tables[draft.table].title}."] if among_several else []
    roles = "; ".join(f"“{shorten(column)}”: {role.label}" for column, role in result.roles.items())
    on_roles = f"Column roles, which the Tables window can change: {roles}."
    return [*which, *result.remarks, *map(str, result.questions), on_roles]
