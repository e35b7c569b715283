"""Reading one piece of a grid as a table, and weighing the evidence that it is one of ours."""

import re
from enum import IntEnum

from attrs import define

from sedan_assistant.importing.sources.text_files import Grid, Rows, TooLarge
from sedan_assistant.importing.tables.cells import is_ditto, without_footnote
from sedan_assistant.importing.tables.drafts import Draft, DraftRow
from sedan_assistant.importing.tables.headings import find_headings, name_column, vehicles_among
from sedan_assistant.importing.tables.names import CALIBRE, Names
from sedan_assistant.importing.tables.pieces import is_row_of_words
from sedan_assistant.importing.tables.signs import (
    ARMIES,
    ERRORS,
    WORDS,
    heading_words,
    heads_values,
    is_name_heading,
    is_sentence,
    is_value,
    is_wordy,
)
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.tables.cells import looks_like_dice
from sedan_assistant.rules.tables.names import name_key, words
from sedan_assistant.rules.tables.table_edits import MAX_COLUMNS

_NOTE = re.compile(r"#|(?:notes?|nb|n\.b\.|remarques?|sources?|key) ?:", re.I)
_SPILLS = "it has more cells than there are headings. Is a decimal comma or a separator unquoted?"


class Evidence(IntEnum):
    NONE = 0
    # The piece has dice, or headings such as Armour and Move.
    VALUES = 1
    # The names are headed Type, Vehicle, Gun or the like, or their own words say what they are.
    HEADING = 2
    KNOWN_NAMES = 3


@define
class Reading:
    draft: Draft
    grid: Grid
    evidence: Evidence
    # The cells that the reading took, headings included, by row number.
    used: dict[int, list[str]]

    @property
    def score(self) -> tuple[int, int, int, int]:
        """Ranks readings of the same lines: the right split has more known names, and more values under headings."""
        rows, headings = self.draft.rows, self.draft.headings
        sound = [row for row in rows if not row.doubt]
        cells = [(heading, cell) for row in sound for heading, cell in zip(headings, row.cells, strict=True) if cell]
        headed = sum(1 + is_value(cell) for heading, cell in cells if heading)
        # Values that no heading covers suggest a wrong split, unless there are no headings at all.
        bare = sum(is_value(cell) for heading, cell in cells if not heading)
        return self.evidence, sum(bool(row.match) for row in rows), headed, -bare if any(headings) else bare

    def outdoes(self, other: "Reading") -> bool:
        """Whether this sound reading keeps its lines, though `other`, split at “3,7 cm”, may show more known names."""
        sound = self.evidence and not any(row.doubt for row in self.draft.rows)
        return bool(sound) and other.used.keys() <= self.used.keys() and self.score[2:] > other.score[2:]


def read_piece(names: Names, piece: Grid, whole: Grid) -> Reading | None:
    width = max(len(cells) for _, cells in piece.rows)
    rows = [[*cells, *[""] * (width - len(cells))] for _, cells in piece.rows]
    if width < 2:
        return None
    column = name_column(names, rows)
    _check_upright(names, piece.rows[0][0], rows, column)
    top, header, unsure = find_headings(names, rows, column)
    heading_width = width
    if piece.separated and top:
        last = max((place for place, heading in enumerate(header, 1) if heading), default=0)
        heading_width = max(last, *(len(piece.rows[index][1]) for index in top))
    numbered = [(number, row) for (number, _), row in zip(piece.rows, rows, strict=True)]
    repeats = [[cell.casefold() for cell in rows[index]] for index in top]
    below = [(n, row) for n, row in numbered[top.stop :] if [cell.casefold() for cell in row] not in repeats]
    if heading_width == 2 or not top:
        below = [(n, _guns_together(names, row, column)) for n, row in below]
    body = _entries(names, piece, below, column, heading_width)
    if not body:
        return None
    columns = [c for c in range(width) if c != column and (header[c] or any(r[c] for _, r in body if r[column]))]
    if len(columns) > MAX_COLUMNS:
        raise TooLarge(f"A table has at most {MAX_COLUMNS} columns.")
    if not any(names.knows(row[column]) or is_wordy(row[column]) for _, row in body if row[column]):
        raise Refusal(
            f"Row {body[0][0]} onward: no column holds the names. Copy the whole table, with its Type column."
        )
    table = _table_of(names, header, column, [row[column] for _, row in body])
    draft = Draft(table, piece.label, [header[c] for c in columns], [])
    if bare := [c + 1 for c in columns if not header[c] and c < heading_width]:
        unsure = f"column {bare[0]} has no heading. Are the others over their own values?"
    if top and unsure:
        draft.remarks.append(f"Row {numbered[top[0]][0]}: {unsure}")
    # The heading of the names is not kept, and may be a title such as “Tanks (ranges in inches)”.
    if header[column] and not is_name_heading(header[column]):
        draft.around.append(header[column])
    taken, army = dict(body), ""
    for number, row in numbered:
        if number in taken:
            row = taken[number]
            doubt = _SPILLS if any(row[heading_width:]) else ""
            doubt = piece.doubts.get(number, doubt)
            draft.rows.append(DraftRow(number, row[column], [row[c] for c in columns], army=army, doubt=doubt))
        elif not is_sentence(row):
            army = next((ARMIES[word] for word in words(" ".join(row)[:40])[:1] if word in ARMIES), army)
    _tidy(draft)
    if draft.table == "guns":
        _match_guns(names, draft, die_first=column > 0)
    else:
        for entry in draft.rows:
            entry.match = names.exact("afv", entry.name) or names.vehicle(entry.name)
    left_out = {number for number, _ in numbered[: top.start] + below} - taken.keys()
    used = {number: row for number, row in numbered if number not in left_out}
    fills = len(used) * 2 >= len(whole.rows)
    return Reading(draft, whole, _evidence(names, draft, header[column], fills), used)


def _check_upright(names: Names, number: int, rows: list[list[str]], column: int) -> None:
    across = max(vehicles_among(names, row) for row in rows[:5])
    if across > max(1, vehicles_among(names, [row[column] for row in rows])) and any(
        is_value(c) for r in rows for c in r
    ):
        raise Refusal(f"Row {number} onward: the vehicles run across the table. Turn it, so that each has a row.")


def _guns_together(names: Names, row: list[str], column: int) -> list[str]:
    """Rejoins a row's list of guns that was split at its commas."""
    if column != 1 or not names.is_gun_row(row) or any(looks_like_dice(cell) for cell in row[1:]):
        return row
    return [row[0], ", ".join(filter(None, row[1:])), *[""] * (len(row) - 2)]


def _entries(names: Names, piece: Grid, rows: Rows, column: int, width: int) -> Rows:
    """The rows that belong to the table, without its titles and notes or what follows it."""
    lengths = {number: len(cells) for number, cells in piece.rows}
    valued = [row for _, row in rows[:300] if any(map(is_value, row))]
    of_values = [
        place
        for place, cells in enumerate(zip(*valued, strict=True))
        if place != column and sum(map(is_value, cells)) * 2 > sum(map(bool, cells))
    ]

    def is_known(row: list[str]) -> bool:
        name = row[column]
        return names.knows(name) or bool(name and names.exact("afv", name)) or (bool(column) and bool(names.guns(name)))

    def is_note(row: list[str]) -> bool:
        name = row[column]
        misfit = not any(map(is_value, row)) and (any(row[place] for place in of_values) or any(row[width:]))
        if re.match(r"#+ ", next(filter(None, row))):
            return True
        if is_known(row):
            return misfit and (is_sentence(row) or not names.vehicle(name))
        # Only a page or a sheet can have one merged cell that is repeated along its row.
        alone = len(list(filter(None, row if piece.separated else set(row)))) == 1
        totals = name_key(name[:40]) in WORDS["totals"]
        long = " ".join(filter(None, row)).count(" ") > 2 and (any(row[width:]) or not is_row_of_words(row))
        wordy = is_sentence(row) or long or name.startswith(("*", "†", "‡", "["))
        return alone or totals or bool(_NOTE.match(name)) or (misfit and wordy)

    def goes_on(run: Rows) -> bool:
        if any(is_known(row) and lengths[number] > 1 for number, row in run):
            return True
        cells = [cell for _, row in run for place, cell in enumerate(row) if cell and place != column]
        full = any(sum(map(bool, row)) * 2 > width or (piece.separated and lengths[n] == width) for n, row in run)
        named = any(is_wordy(row[column]) and not is_value(row[column]) for _, row in run)
        valued = any(map(is_value, cells)) or not any(row[place] for _, row in run for place in of_values)
        return full and named and valued and not all(re.match(r"[+\-−–][0-9]", cell) for cell in cells)

    runs: list[Rows] = [[]]
    for number, row in rows:
        if (note := is_note(row)) or (runs[-1] and runs[-1][-1][0] < number - 1):
            runs.append([])
        if not note:
            runs[-1].append((number, row))
    runs = [run for run in runs if run]
    return [entry for place, run in enumerate(runs) if not place or goes_on(run) for entry in run]


def _table_of(names: Names, header: list[str], column: int, named: list[str]) -> str:
    """Picks the table by known names, then by a heading such as Gun, then by the names' words and calibres."""
    said, told = heading_words(header[column]), list(map(names.table_of, named))
    vehicles = sum(bool(names.vehicle(name)) for name in named)
    guns = sum(bool(names.guns(name)) for name in named if not names.vehicle(name))
    if guns > vehicles or (not vehicles and said & WORDS["gun_headings"]):
        return "guns"
    armoured = any(heading_words(each) & set(names.tables.book.role_words["armour"]) for each in header)
    sized = sum(kind == "guns" or bool(CALIBRE.search(name)) for kind, name in zip(told, named, strict=True))
    of_vehicles = told.count("guns") * 2 < len(told) and (
        armoured or said & WORDS["vehicle_headings"] - {"type", "typ"}
    )
    return "guns" if sized * 2 >= len(named) and "afv" not in told and not of_vehicles else "afv"


def _tidy(draft: Draft) -> None:
    """Replaces ditto marks with the value above, strips footnote marks, and blanks spreadsheet errors."""
    above = [""] * len(draft.headings)
    for row in draft.rows:
        for place, cell in enumerate(row.cells):
            if ERRORS.fullmatch(cell):
                row.cells[place], column = "", shorten(draft.headings[place]) or f"Column {place + 2}"
                draft.remarks.append(f"Row {row.number}: the cell under “{column}” is an error, and is read as blank.")
            elif above[place] and is_ditto(cell) and (is_value(above[place]) or not cell[0].isalpha()):
                row.cells[place] = above[place]
                draft.remarks.append(f"Row {row.number}: a ditto mark is read as “{shorten(above[place])}”.")
            elif (plain := without_footnote(cell)) != cell and is_value(plain):
                row.cells[place] = plain
                draft.remarks.append(f"Row {row.number}: “{cell}” is read as {plain}, without its footnote mark.")
        above = row.cells


def _match_guns(names: Names, draft: Draft, die_first: bool) -> None:
    rows: list[DraftRow] = []
    for row in draft.rows:
        guns = names.guns(row.name)
        if not die_first and sum(bool(match) for _, match in guns) < min(2, len(guns)):
            guns = []
        if die_first and guns and rows and not any(row.cells):
            row.cells, row.doubt = rows[-1].cells, ""
            draft.remarks.append(f"Row {row.number} has no die, and is read as going on from the row above.")
        for name, match in guns or [(row.name, names.exact("guns", row.name))]:
            rows.append(DraftRow(row.number, name, list(row.cells), match, army=row.army, doubt=row.doubt))
    draft.rows = rows


def _evidence(names: Names, draft: Draft, heading: str, fills: bool) -> Evidence:
    """Weighs the evidence for a table. `fills` means that it is most of its source, and so is not stray prose."""
    cells = [cell for row in draft.rows for cell in row.cells if cell]
    prose = any(is_sentence([row.name, *row.cells]) for row in draft.rows)
    headed = is_name_heading(heading)
    known = [row for row in draft.rows if row.match and any(row.cells)]
    if known and (headed or any(is_value(cell) for row in known for cell in row.cells)):
        return Evidence.KNOWN_NAMES if any(draft.headings) or fills or len(known) > 1 else Evidence.NONE
    if known and fills and any(draft.headings) and not prose:
        return Evidence.KNOWN_NAMES
    lists, valued = names.tables.book.role_words, any(map(is_value, cells))
    said = {word for each in draft.headings for word in heading_words(each)}
    if cells and headed and heading_words(heading) & (WORDS["vehicle_headings"] | WORDS["gun_headings"]):
        return Evidence.HEADING
    told = [names.table_of(row.name) or (draft.table == "guns" and CALIBRE.search(row.name)) for row in draft.rows]
    named = sum(map(bool, told)) * 2 > len(told) or (headed and said & set(lists["armour"]))
    if valued and named and not prose and (fills or (any(draft.headings) and len(told) > 1)):
        return Evidence.HEADING if any(draft.headings) else Evidence.VALUES
    telling = WORDS["movement"].union(*(lists[kind] for kind in ("armour", "defence", "gun", "machine_gun")))
    suggested = (
        said & telling or any(map(looks_like_dice, cells)) or (headed and any(map(heads_values, draft.headings)))
    )
    return Evidence.VALUES if fills and valued and suggested else Evidence.NONE
