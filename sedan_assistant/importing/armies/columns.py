"""The rows of an army list that come from a spreadsheet, with its columns in any order."""

import csv
import re
from collections import defaultdict

from attrs import frozen

from sedan_assistant.importing.armies.entries import Piece, checked_count, is_part, pieces_in
from sedan_assistant.importing.armies.headings import COLUMN_HEADINGS, is_total
from sedan_assistant.importing.armies.tokens import LIKELY_COUNT, is_only, pattern, phrases_in, says, value_of
from sedan_assistant.refusal import one_line, shorten
from sedan_assistant.rules.pieces import Kind
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.names import words
from sedan_assistant.rules.tables.stand_types import Identity, afvs_in, identify

_SEPARATORS = ("\t", "|", ";", ",", "  ")
_NUMBER = r"[x×]?\s?((?:-(?=[0-9]))?{n})(?:[.,]0+)?\s?[x×]?"
_COUNTED = r"^{n} ?[x× ](?! ?{sizes}\b)|[x×:] ?[0-9]+$"
_ROLES = ("count", "name", "type", "kind", "side", "weapon", "other")
_BROKEN_CELL = re.compile(r'(?<![^,;\t\n])"(?:[^"]|""){0,2000}+"(?![^,;\t\n])')


@frozen
class SheetRow:
    cells: list[str]
    roles: list[str]
    count_at: int | None = None
    doubt: str = ""
    is_headings: bool = False

    def under(self, *roles: str) -> list[str]:
        named = zip(self.cells, [*self.roles, *[""] * len(self.cells)], strict=False)
        return [one_line(cell) for cell, role in named if role in roles and words(cell)]

    @property
    def army(self) -> str:
        return " ".join(self.under("side"))

    def read(self, tables: Tables) -> tuple[str, list[Piece]]:
        """Returns why the row is left out, if it is, and the row's entries."""
        if self.is_headings:
            unused = shorten(", ".join(self.under(""))) if "count" in self.roles else ""
            return COLUMN_HEADINGS + (f". No count is taken from {unused}" if unused else ""), []
        texts = [cell for cell in self.under("type", "kind", "") if _number(cell) is None]
        texts.sort(key=lambda cell: (not (found := identify(tables, cell)).type, not found.kind))
        name, *clues = [*self.under("name"), *texts] or [one_line(" ".join(self.cells))]
        given = self.cells[self.count_at] if self.count_at is not None and self.count_at < len(self.cells) else ""
        total = is_total(" ".join((name, *clues[:1]))) and not identify(tables, name).type
        if total or not re.search(r"[^\W\d]", "".join(self.cells)):
            return "a total or a cost", []
        if (count := _number(given)) == 0:
            return "its count is 0", []
        held = [clue for clue in clues if re.match(r"[0-9]+ ?[x×]", clue)]
        pieces = pieces_in(tables, f"{name}: {', '.join(held)}" if held else name, single=True)
        for piece in (piece for piece in pieces if not piece.heading):
            for clue in (*clues, *self.under("weapon")) if len(pieces) == 1 else ():
                piece.identity = _with_clue(tables, piece.identity, clue)
            for clue in (clue for clue in clues if clue not in held and _has_more(tables, piece, clue)):
                piece.doubt(f"“{shorten(clue)}” is not used")
            if count is None and words(given) and self.roles:
                piece.doubt(f"“{given[:20]}” is no count, so {piece.count or 'one'} is taken")
            elif piece.count is None:
                piece.count = None if count is None else checked_count(count, one_line(" ".join(self.cells)))
                piece.doubts += [self.doubt] if self.doubt else []
            elif count is not None and count != piece.phrases[0].count and (count != piece.count or piece.is_group):
                piece.repeat(checked_count(count, name), sure=says(name, "each"))
        return "", pieces


def _has_more(tables: Tables, piece: Piece, clue: str) -> bool:
    """Whether a cell holds a count or an AFV that the row's name does not."""
    counts = any(phrase.count and not is_part(piece, phrase) for phrase in phrases_in(tables, clue))
    return counts or any(name != piece.identity.type for name in afvs_in(tables, clue))


def _with_clue(tables: Tables, identity: Identity, clue: str) -> Identity:
    """Refines `identity` from another cell's `clue`. A weapon does not turn the tank that carries it into a gun."""
    if clue.lower() in tuple(Kind):
        return identity if identity.type else Identity(kind=Kind(clue.lower()))
    other = identify(tables, clue)
    carrier = identity.told or identity.kind == Kind.AFV
    carried = carrier and other.kind in (Kind.GUN, Kind.FOOT) and other.kind != identity.kind
    better = other.type or (other.kind and identity.doubt)
    return other if better and not (identity.type or carried) else identity


def joined_cells(lines: list[str]) -> list[str]:
    """Joins each row whose quoted cells hold line breaks into one line. Blank lines keep later lines' numbers."""
    text = _BROKEN_CELL.sub(lambda cell: cell[0].replace("\n", "\r"), "\n".join(lines))
    return [each for line in text.split("\n") for each in (line.replace("\r", " "), *[""] * line.count("\r"))]


def _cells(line: str, separator: str) -> list[str]:
    if separator == "  ":
        return re.split(r"\s{2,}", line.strip())
    if separator != "\t" and '"' not in line:
        # A separator inside brackets, or a decimal comma, does not split a cell.
        return [cell.strip() for cell in re.split(rf"{re.escape(separator)}(?![0-9]\s?cm|[^()\[\]]*[)\]])", line)]
    # A spreadsheet's export may guard a cell that looks like a formula.
    return [re.sub(r"^'(?=[=+@-])", "", cell.strip()) for cell in next(csv.reader([line], delimiter=separator), [])]


def _number(cell: str) -> int | None:
    return value_of(found[1]) if (found := pattern(_NUMBER).fullmatch(cell)) else None


def _headings(line: str) -> tuple[str, list[str]] | None:
    """Returns the separator and each column's role if the line is a row of headings, or else None."""
    for separator in (each for each in _SEPARATORS if each in line):
        cells = _cells(line, separator)
        roles = [
            "index" if cell == "#" else next((role for role in _ROLES if is_only(cell, f"{role}_headings")), "")
            for cell in cells
        ]
        known = [role for role in roles if role]
        if len(known) > 1 and {"name", "type"} & {*known} and not any(re.search("[0-9]", cell) for cell in cells):
            return separator, roles
    return None


def _split(tables: Tables, line: str) -> list[str]:
    """Returns the cells of a row that has no headings over it, or none if the line is running text."""
    for separator in (each for each in _SEPARATORS if each in line.strip()):
        if separator == "," and pattern(r"(?:[^,]* )?[0-9],[0-9]{3} ?{points}[^,]*").fullmatch(line):
            continue
        cells = _cells(line, separator)
        texts = [cell for cell in cells if cell and _number(cell) is None]
        numbers = sum(map(bool, cells)) - len(texts)
        entries = sum(bool(identify(tables, cell).kind) for cell in texts)
        with_counts = sum(bool(pattern(_COUNTED).search(cell)) for cell in texts)
        if texts and with_counts < 2 and (numbers or (separator in "\t|" and entries < 2 < len(texts) + 1)):
            return cells
    return []


def _count_column(columns: dict[int, list[int]]) -> tuple[int | None, str]:
    """Returns the column with the smallest numbers, unless they only number the rows, and any doubt about it."""
    likely = {place: values for place, values in columns.items() if min(values) <= LIKELY_COUNT}
    numbering = [p for p, values in likely.items() if len(values) > 1 and values == list(range(1, len(values) + 1))]
    if len(likely) > 1 and numbering:
        del likely[numbering[0]]
    if not likely:
        return None, "Its number is taken as a cost, not a count" if columns else ""
    best = min(likely, key=lambda place: sum(likely[place]) / len(likely[place]))
    unsure = len(likely) > 1 or (best in numbering and len(likely[best]) > 2)
    return best, f"Column {best + 1} is taken as the count" if unsure else ""


def sheet_rows(tables: Tables, lines: list[str]) -> dict[int, SheetRow]:
    """Returns the lines that are spreadsheet rows, by their index in `lines`."""
    rows: dict[int, SheetRow] = {}
    # The rows under each row of headings, with the roles that those give.
    blocks: list[tuple[list[str], dict[int, list[str]]]] = [([], {})]
    separator = ""
    for place, line in enumerate(lines):
        if found := _headings(line):
            separator, rows[place] = found[0], SheetRow(_cells(line, found[0]), found[1], is_headings=True)
            blocks.append((found[1], {}))
        elif separator and separator in line and any(cells := _cells(line, separator)):
            blocks[-1][1][place] = cells
        elif cells := _split(tables, line):
            blocks[0][1][place] = cells
    for roles, block in blocks:
        numbers = defaultdict(list)
        for cells in block.values():
            for column, cell in enumerate(cells):
                unnamed = column >= len(roles) or roles[column] in ("", "index")
                if (number := _number(cell)) is not None and unnamed and not says(" ".join(cells), "totals"):
                    numbers[column].append(number)
        at, doubt = (roles.index("count"), "") if "count" in roles else _count_column(numbers)
        rows |= {place: SheetRow(cells, roles, at, doubt) for place, cells in block.items()}
    return rows
