"""Finding the table in what was pasted or opened: its headings, its names and its rows."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from attrs import define, field

from sedan_assistant.importing.text_files import Grid, TooLarge, decode, separated_grids
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.cells import looks_like_dice, number_in
from sedan_assistant.rules.names import name_key, words
from sedan_assistant.rules.roles import Role
from sedan_assistant.rules.table_edits import MAX_COLUMNS, MAX_ROWS
from sedan_assistant.rules.tables import Tables, UserTables
from sedan_assistant.storage import documents
from sedan_assistant.storage.files import read_limited

MAX_BYTES = 10_000_000
_NAME_HEADINGS = {"type", "name", "vehicle", "afv", "tank", "unit", "model", "gun", "nom", "vehicule", "typ"}
_ARMIES = {"french": "French", "france": "French", "german": "German", "germany": "German"}
_HTML = re.compile(r"<(?:!doctype html|html|body|table|tr)\b", re.I)
_ABBREVIATION = re.compile(r"\b(?:aa|afv|ap|at|av|he|hmg|lmg|mg|rof)\b")
_RULER = re.compile(r"[-=:+_ ]{3,}")


@define
class DraftRow:
    number: int
    name: str
    cells: list[str]
    # The row of our table that it stands for; empty for a new one.
    match: str = ""
    wanted: bool = True
    army: str = ""
    spills: bool = False


@define
class Draft:
    """A table as read, which the referee can correct before it is taken."""

    table: str
    label: str
    headings: list[str]
    rows: list[DraftRow]
    remarks: list[str] = field(factory=list)
    # The roles that the referee has chosen, by the column's place, since its heading may yet be corrected.
    roles: dict[int, Role] = field(factory=dict)


def read_file(tables: Tables, path: Path) -> list[Draft] | UserTables:
    data = read_limited(path, MAX_BYTES)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from sedan_assistant.importing.spreadsheets import sheet_grids

        return _drafts(tables, sheet_grids(data))
    if re.search(rb"(?im)^content-type:\s*multipart/related", data[:2000]):
        from sedan_assistant.importing.web_pages import from_web_archive

        return read_text(tables, from_web_archive(data))
    return read_text(tables, decode(data))


def read_text(tables: Tables, text: str) -> list[Draft] | UserTables:
    """Each table found, the likeliest first; or a club's whole file."""
    if len(text) > MAX_BYTES:
        raise TooLarge(f"The text is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    text = text.lstrip("\ufeff")
    if re.match(r'\s*\{\s*"', text):
        return documents.read_tables(text)
    # Markup inside a cell of separated text does not make it a page.
    if _HTML.search(text) and (text.lstrip().startswith("<") or re.search(r"(?i)<tr\b[^<]{0,300}<t[dh]\b", text)):
        from sedan_assistant.importing.web_pages import page_grids

        return _drafts(tables, page_grids(text))
    return _drafts(tables, separated_grids(text))[:1]


def read_pasted(tables: Tables, html: str, text: str) -> list[Draft] | UserTables:
    """A browser or spreadsheet offers both. The markup keeps merged and empty cells, so it goes first."""
    return read_text(tables, html if re.search(r"<t[dh]\b", html, re.I) else text)


def _score(tables: Tables, grid: Grid) -> tuple[bool, int, int, int, int]:
    wide = [cells for _, cells in grid.rows[:300] if sum(map(bool, cells)) > 1]
    found = [tables.find(cell) for cells in wide for cell in cells if 0 < len(cell) < 60]
    kinds = Counter(hit[0] for hit in found if hit)
    dice = sum(looks_like_dice(cell) for cells in wide for cell in cells)
    alike = max(Counter(map(len, wide)).values(), default=0)
    return len(wide) > 1, kinds["afv"], kinds["guns"], dice, alike


def _drafts(tables: Tables, grids: list[Grid]) -> list[Draft]:
    scored = sorted(((_score(tables, g), g) for g in grids if g.rows), key=lambda pair: pair[0], reverse=True)
    if not scored:
        raise Refusal("No table was found: there is nothing in it to read.")
    drafts = [_draft(tables, scored[0][1])]
    for score, grid in scored[1:10]:
        # What is wrong with a page's other tables is no reason to refuse the likeliest.
        with suppress(Refusal):
            drafts += [_draft(tables, grid)] if score[0] else []
    return drafts


def _unguarded(cell: str) -> str:
    """Undo the ways in which text is kept from becoming a formula."""
    if quoted := re.fullmatch(r'="([^"]*)"', cell):
        return quoted[1]
    return cell[1:] if re.match(r"'+[=+\-@]", cell) else cell


def _afvs_among(tables: Tables, cells: list[str]) -> int:
    return len({row.name for cell in cells if len(cell) < 60 and (row := tables.by_key["afv"].find(cell))})


def _name_column(tables: Tables, rows: list[list[str]]) -> int:
    """A column headed like a name, else the one with most known vehicles, else the first with words."""

    def merit(column: int) -> tuple[int, bool, bool, int]:
        cells = [row[column] for row in rows if row[column] and sum(map(bool, row)) > 1]
        wordy = {cell for cell in cells if _is_wordy(cell)}
        headed = any(name_key(cell) in _NAME_HEADINGS for cell in cells[:3])
        return _afvs_among(tables, cells), headed, len(wordy) * 2 > len(rows), -column

    return max(range(len(rows[0])), key=merit)


def _header_index(tables: Tables, rows: list[list[str]], names: int) -> int | None:
    def is_data(row: list[str]) -> bool:
        if name_key(row[names]) in _NAME_HEADINGS:
            return False
        return bool(tables.find(row[names]) or (row[names] and any(map(looks_like_dice, row))))

    wide = [index for index, row in enumerate(rows) if len(set(row) - {""}) > 1]
    first = next((index for index in wide if is_data(rows[index])), len(rows))
    above = [index for index in wide if index < first]
    widest = max((sum(map(bool, rows[index])) for index in above), default=0)
    fitting = [index for index in above if sum(map(bool, rows[index])) * 2 > widest]
    named = [index for index in fitting if name_key(rows[index][names]) in _NAME_HEADINGS]
    return next(iter(named or [i for i in fitting if sum(map(bool, rows[i])) >= widest - 1]), None)


def _draft(tables: Tables, grid: Grid) -> Draft:
    listed = [(n, cells) for n, cells in grid.rows if not all(_RULER.fullmatch(c) for c in cells if c)]
    listed = listed or grid.rows
    width = max(len(cells) for _, cells in listed)
    rows = [[*map(_unguarded, cells), *[""] * (width - len(cells))] for _, cells in listed]
    names = _name_column(tables, rows[:300])
    _check_upright(tables, listed[0][0], rows, names)
    top = _header_index(tables, rows, names)
    start = 0 if top is None else top + 1
    header = [""] * width if top is None else rows[top]
    if top is not None and start < len(rows) and _is_second_heading(header, rows[start], names):
        header, start = _joined(header, rows[start]), start + 1
    header = _in_sentence_case(header)
    body = list(zip(listed[start:], rows[start:], strict=True))
    columns = [c for c in range(width) if c != names and (header[c] or any(row[c] for _, row in body if row[names]))]
    if len(columns) > MAX_COLUMNS:
        raise TooLarge(f"A table has at most {MAX_COLUMNS} columns.")
    named = [row[names] for _, row in body if row[names]]
    if body and not any(tables.find(name) or _is_wordy(name) for name in named):
        raise Refusal(
            f"Row {body[0][0][0]} onward: no column holds the names. Copy the whole table, with its Type column."
        )
    kinds = Counter(hit[0] for _, row in body if (hit := tables.find(row[names])))
    draft = Draft("guns" if kinds["guns"] > kinds["afv"] else "afv", grid.label, [header[c] for c in columns], [])
    if top is None:
        draft.remarks.append("No row of headings was found, so the columns are numbered.")
    heading_width = len(listed[top][1]) if grid.separated and top is not None else width
    army = ""
    for (number, _), row in body:
        name, cells = row[names], [row[c] for c in columns]
        match = tables.by_key[draft.table].find(name)
        if top is not None and [cell.casefold() for cell in row] == [cell.casefold() for cell in rows[top]]:
            continue
        # Only a page or a sheet can have one merged cell that is repeated along its row.
        alone = len(list(filter(None, row if grid.separated else set(row)))) == 1
        if not match and (alone or _is_remark(name)):
            said = next(cell for cell in row if cell)
            army = next((_ARMIES[word] for word in words(said)[:1] if word in _ARMIES), army)
            draft.remarks.append(f"Row {number}: “{shorten(said)}” is taken as a title or note, and left out.")
            continue
        spills = any(row[heading_width:])
        draft.rows.append(DraftRow(number, name, cells, match.name if match else "", True, army, spills))
    if len(draft.rows) > MAX_ROWS:
        raise TooLarge(f"A table has at most {MAX_ROWS:,} rows.")
    return draft


def _check_upright(tables: Tables, number: int, rows: list[list[str]], names: int) -> None:
    across, down = max(_afvs_among(tables, row) for row in rows[:5]), _afvs_among(tables, [row[names] for row in rows])
    if across > max(1, down):
        raise Refusal(f"Row {number} onward: the vehicles run across the table. Turn it, so that each has a row.")


def _is_wordy(cell: str) -> bool:
    return number_in(cell) is None and not looks_like_dice(cell)


def _in_sentence_case(header: list[str]) -> list[str]:
    """Headings typed all in one case read like a clean file's. Any others keep their spelling."""
    if not ("".join(header).isupper() or "".join(header).islower()):
        return header
    lowered = (_ABBREVIATION.sub(lambda found: found[0].upper(), heading.lower()) for heading in header)
    return [heading[:1].upper() + heading[1:] for heading in lowered]


def _is_remark(name: str) -> bool:
    return name.startswith("#") or name_key(name) in ("total", "totals", "grandtotal", "subtotal", "sum")


def _is_second_heading(header: list[str], row: list[str], names: int) -> bool:
    under = [cell for column, cell in enumerate(row) if column != names and cell]
    worded = all(map(_is_wordy, under))
    return row[names] in ("", header[names]) and len(set(under)) > 1 and worded and row != header


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    joined, group = [], ""
    for above, below in zip(upper, lower, strict=True):
        group = above or (group if below else "")
        joined.append(group if below in ("", group) else f"{group} {below}".strip())
    return joined
