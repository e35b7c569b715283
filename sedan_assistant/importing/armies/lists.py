"""Reading an army list as it is typed or pasted. Every line is accounted for: taken, guessed at, or left out."""

import re
from collections import Counter
from collections.abc import Iterator

from attrs import frozen

from sedan_assistant.importing.armies.columns import joined_cells, sheet_rows
from sedan_assistant.importing.armies.entries import MAX_NAME, NAMED, Piece, pieces_in
from sedan_assistant.importing.armies.headings import ListRow, army_named, mark_headings, no_stand
from sedan_assistant.importing.armies.tokens import is_only, says
from sedan_assistant.refusal import Refusal, one_line, shorten
from sedan_assistant.rules.forces.roster import MAX_STANDS
from sedan_assistant.rules.pieces import Kind, Side
from sedan_assistant.rules.pieces.stands import Line
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.names import words
from sedan_assistant.rules.tables.stand_types import identify

MAX_LIST = 100_000
MAX_LINES = 2_000
OTHER_ARMY = "it is the other army's"
_SYMBOL = r"(?:[^\w\s(\[\"“‘'«#/=@.,;|-]|\|(?=-{1,3} ?\w| +\|-)|[.=/](?![\w/])|-(?![0-9])|o\s|\[[ x*]?\])\s*"
_NUMBERING = r"(?:[0-9]{1,3}(?:\.[0-9]{1,2}){0,3}|[a-hA-H]|[ivx]{1,4}|[IVX]{1,4})[.)]\s+|[0-9]{1,3}\)|#[0-9]{1,3}\s"
_BULLET = re.compile(f"(?!× ?[0-9])(?:{_SYMBOL}|{_NUMBERING}){{1,12}}")
_MAYBE_NUMBERING = re.compile(r"\(([0-9]{1,3})\)\s?|([0-9]{1,3})\s?[–—:-]\s")
_MARKUP = re.compile(
    r"[\ufeff\u200b\xad]|\*\*|__|\[/?(?:[biu]|list|size|color)(?:=[#\w]{1,20})?\]|\x1b\[[0-9;]*m", re.I
)


@frozen
class ListEntry:
    # The entry's line number in the list, from 1, and its words on that line.
    number: int
    text: str
    # The Line that the entry became, or would become if it were taken.
    line: Line
    # Why the entry is only a guess, and why it is left out. Both are empty for a clear entry.
    doubt: str = ""
    left_out: str = ""
    # The count by the less likely reading.
    other: int | None = None
    # The side is given only if the list holds both armies.
    side: Side | None = None

    @property
    def remark(self) -> str:
        where, line = f"Line {self.number}, “{shorten(self.text, 60)}”", self.line
        if self.left_out:
            return f"{where} is left out: {self.left_out}."
        taken = f"{line.count} × {shorten(line.type or line.name)} ({(line.kind or Kind.FOOT).label})"
        return f"{where} is taken as {taken}. {self.doubt}." if self.doubt else ""


def lines_of(entries: list[ListEntry]) -> tuple[Line, ...]:
    return tuple(entry.line for entry in entries if not entry.left_out)


def two_armies(entries: list[ListEntry]) -> str:
    firsts = {entry.side: entry for entry in reversed(entries) if entry.side and not entry.left_out}
    if len(firsts) < 2:
        return ""
    side, entry = max(firsts.items(), key=lambda each: each[1].number)
    return f"Line {entry.number} begins the {side.label} stands: the list holds two armies, and both are shown."


def read_army(tables: Tables, text: str, side: Side | None = None) -> list[ListEntry]:
    """Returns the entries of an army list. If the list holds both armies, `side` picks one."""
    if len(text) > MAX_LIST:
        raise Refusal(f"The list is longer than {MAX_LIST:,} characters.")
    raw = joined_cells(_MARKUP.sub("", text).replace("\xa0", " ").splitlines())
    if size_in_lines(text) > MAX_LINES:
        raise Refusal(f"The list has more than {MAX_LINES:,} lines, or too many numbers and marks.")
    rows = [row for row in _rows(tables, raw) if words(row.text)]
    mark_headings(tables, rows)
    two_armies = len({row.side for row in rows if row.side and not row.left_out}) > 1
    entries = [entry for row in rows for entry in _entries(tables, row, row.side if two_armies else None, side)]
    if sum(line.count for line in lines_of(entries)) > MAX_STANDS:
        raise Refusal(f"The list has more than {MAX_STANDS} stands.")
    return entries


def size_in_lines(text: str) -> int:
    """Returns a list's size in lines. Numbers and marks slow the reading, so very many count as more lines."""
    marks = len(re.findall(r"[0-9]+|[()\[\]{}]|([^\w ])\1{0,9}", text))
    return max(sum(bool(line.strip()) for line in text.splitlines()), marks // 8)


def _rows(tables: Tables, raw: list[str]) -> Iterator[ListRow]:
    lines = [line.strip() for line in raw]
    # One “-3” is a wrong count, and several are bullets.
    if sum(line.startswith("-") for line in lines) > 1:
        lines = [re.sub("^-", "- ", line) for line in lines]
    numbers = [int(found[1] or found[2]) for line in lines if (found := _MAYBE_NUMBERING.match(line))]
    numbered = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
    cut = [_BULLET.match(line) or (_MAYBE_NUMBERING.match(line) if numbered else None) for line in lines]
    bare = [line[found.end() :] if found else whole for line, whole, found in zip(lines, raw, cut, strict=True)]
    firsts = {line.strip().removesuffix(" 1") for line in bare if line.rstrip().endswith(" 1")}
    stems = Counter(line.strip().rpartition(" ")[0] for line in set(bare))
    sheet = sheet_rows(tables, ["" if len(line) > 4 * MAX_NAME or NAMED.search(line) else line for line in bare])
    for number, (line, text, bullet) in enumerate(zip(raw, bare, cut, strict=True), 1):
        indent = line[: len(line) - len(line.lstrip())] + (re.sub(r"\w|\s*$", "", bullet[0]) if bullet else "")
        row = ListRow(number, one_line(text), len(indent.expandtabs(4)), bool(bullet))
        try:
            if cells := sheet.get(number - 1):
                row.side, row.in_sheet = army_named(cells.army), True
                row.left_out, row.pieces = cells.read(tables)
            elif row.text and not (why := no_stand(tables, line.strip(), row.text)):
                text = "\t".join(filter(None, map(one_line, text.split("\t"))))
                # “Somua 1” and “Somua 2” are two names.
                stem = text.rpartition(" ")[0]
                row.pieces = pieces_in(tables, text, numbered=stem in firsts and stems[stem] > 1)
            elif row.text:
                row.left_out = why
        except Refusal as refusal:
            raise Refusal(f"Line {number}: {refusal}") from None
        yield row


def _entries(tables: Tables, row: ListRow, army: Side | None, side: Side | None) -> Iterator[ListEntry]:
    if row.left_out or not row.pieces:
        identity = identify(tables, row.text)
        line = Line(1, shorten(row.text, MAX_NAME), identity.kind or Kind.FOOT, identity.type)
        yield ListEntry(row.number, row.text, line, left_out=row.left_out or "a note", side=army)
        return
    hint, plain = row.hint, all(_only_a_label(piece, row) for piece in row.pieces if piece.heading)
    several = sum(not (piece.heading and plain) for piece in row.pieces) > 1
    for piece in row.pieces:
        written = one_line("".join(phrase.written for phrase in piece.phrases)).strip(" ,;:+&–—=-")
        identity, text = piece.identity, written if several else row.text
        line = Line(piece.count or 1, piece.name or text, identity.kind or hint or Kind.FOOT, identity.type)
        if piece.heading:
            hint = identity.kind
            if not plain:
                yield ListEntry(row.number, text, line, left_out="a heading", side=army)
            continue
        found, own = tables.find(identity.type) if identity.type else None, army or side
        foreign = f"That is a {own.enemy.label} type" if own and found and found[1].side == own.enemy else ""
        doubt = ". ".join(filter(None, (identity.doubt, *piece.doubts[:8], foreign)))
        other = piece.other if piece.other != line.count and 0 < (piece.other or 0) <= MAX_STANDS else None
        yield ListEntry(row.number, text, line, doubt, OTHER_ARMY if side and own != side else "", other, army)


def _only_a_label(piece: Piece, row: ListRow) -> bool:
    """Whether `piece` only labels the row's stands, as “Tank platoon” does. An HQ may be a stand itself."""
    own, stands = piece.identity, [each.identity for each in row.pieces if not each.heading]
    alike = not (own.doubt or says(piece.text(), "leaders")) and all(each.kind == own.kind for each in stands)
    plain = piece.is_group or is_only(piece.text(), "categories") or (alike and piece.count is None)
    held = own.type in ("", *(each.type for each in stands))
    return plain and held and not (piece.doubts or says(piece.text(), "commands"))
