"""Reading a list of stands as it is typed or pasted."""

import re

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal, checked_text, one_line, shorten
from sedan_assistant.rules.names import words
from sedan_assistant.rules.stands import Kind
from sedan_assistant.rules.tables import Tables

MAX_STANDS = 500
MAX_LIST = 100_000
_BULLET = re.compile(r"^(?:[-*•–·]\s*|[0-9]{1,3}[.)]\s+)")
_X_FIRST = re.compile(r"(?P<count>-?[0-9]+)\s?(?:[×*]\s?|[xX](?:\s|(?=[A-Z0-9])|$))(?P<name>.*)")
_X_LAST = re.compile(r"(?P<name>.+?)(?:\s\(?[xX]|\s?×)\s?(?P<count>[0-9]+)\)?")
# "37 mm gun" and "38(t)" start with a number that is no count.
_BARE_FIRST = re.compile(r"(?P<count>[0-9]{1,2})\s(?!mm\b|cm\b|\(t\)|t$|pdr\b)(?P<name>.+)", re.I)
_PLURAL = re.compile(r"[0-9]+ (?:[a-z].*s|infantry|foot)")
_KIND = re.compile(rf"(.+?)\s?[(\[]({'|'.join(Kind)})[)\]]", re.I)


@frozen
class Line:
    count: int
    name: str
    # None: told from the name.
    kind: Kind | None = None


def read_list(text: str, counts_need_x: bool = False) -> list[Line]:
    """One entry to a line, or between commas or semicolons: `3 x R-35`, `Somua x2`, `Sappers (foot)`."""
    if len(text) > MAX_LIST:
        raise Refusal(f"The list is longer than {MAX_LIST:,} characters.")
    lines: list[Line] = []
    for number, row in enumerate(text.lstrip("\ufeff").splitlines(), 1):
        for entry in _entries(row):
            try:
                lines.append(_read_entry(entry, counts_need_x))
            except Refusal as refusal:
                raise Refusal(f"Line {number}: {refusal}") from None
            if len(lines) > MAX_STANDS:
                break
    if sum(line.count for line in lines) > MAX_STANDS:
        raise Refusal(f"The list has more than {MAX_STANDS} stands.")
    return lines


def _entries(row: str) -> list[str]:
    cells = [cell for cell in map(one_line, re.split(r"[\t;]|,(?![0-9]\s?cm)", row)) if cell]
    if len(cells) == 2 and sum(cell.isdecimal() for cell in cells) == 1:
        # Two spreadsheet cells: a count and a name, either way round.
        return [" x ".join(sorted(cells, key=lambda cell: not cell.isdecimal()))]
    # A heading ends in a colon.
    entries = [_BULLET.sub("", cell) if not re.match("-[0-9]", cell) else cell for cell in cells]
    return [entry for entry in entries if entry and not entry.endswith(":")]


def _read_entry(entry: str, counts_need_x: bool) -> Line:
    entry, kind = checked_text(entry, "A name"), None
    if marked := _KIND.fullmatch(entry):
        entry, kind = marked[1], Kind(marked[2].lower())
    found = _X_FIRST.fullmatch(entry) or _X_LAST.fullmatch(entry)
    # Where "2 Platoon" is a name, "2 guns" is still a count.
    if not found and (not counts_need_x or _PLURAL.fullmatch(entry)):
        found = _BARE_FIRST.fullmatch(entry)
    if not found:
        return Line(1, entry, kind)
    if len(found["count"]) > 4 or not 1 <= int(found["count"]) <= MAX_STANDS:
        raise Refusal(f"“{shorten(entry)}”: a count is 1 to {MAX_STANDS}.")
    if not found["name"]:
        raise Refusal(f"“{shorten(entry)}” has a count but no name.")
    return Line(int(found["count"]), found["name"], kind)


def identify(tables: Tables, name: str) -> tuple[str, Kind | None]:
    """A name's type and kind. The kind is None where nothing in the name tells it."""
    for spelling in (name, name.removesuffix("s"), re.sub(r"\s+tanks?$", "", name, flags=re.I)):
        if found := tables.find(spelling):
            return found[1].name, Kind.AFV if found[0] == "afv" else Kind.GUN
    said = {form for word in words(name) for form in (word, word.removesuffix("s"), word.lstrip("0123456789"))}
    if {"infantry", "gun"} <= said:
        return name, Kind.GUN
    return name, next((kind for kind, told in tables.book.kind_words.items() if said.intersection(told)), None)
