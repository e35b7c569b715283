"""Which vehicle or guns a name in someone's table stands for."""

import re
from functools import cache
from itertools import pairwise

from sedan_assistant.importing.tables.cells import without_footnote
from sedan_assistant.importing.tables.signs import SAME_WORD, WORDS
from sedan_assistant.rules.pieces import Kind
from sedan_assistant.rules.tables.cells import looks_like_dice
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.names import words
from sedan_assistant.rules.tables.stand_types import tokens

_LONGEST = 60
# I, V and X are numerals and never marks, so that PzKpfw IIII is not taken for its neighbour.
_MARK = re.compile(
    r"[ ,(]+(?i:ausf(?:[üu]hrung)?|mk|mark|mod(?:el|[èe]le)?|mle)\b\.? ?[\w/.\- ]{1,8}\)?$"
    r"|[ (]+[A-HJ-Na-h][12]?(?:[-/][A-HJ-N])*\)?$|(?<=[IV])[A-Ha-h]$"
    r"| ?\((?i:[0-9.,]+ ?[mc]m[^()]*|(?:short|long)[^()]*|early|late|sa ?[0-9]+)\)$"
)
_BETWEEN_GUNS = re.compile(r"(?<![0-9]),|,(?![0-9] ?cm)|[;/&]|\b(?:or|and|ou|et|oder|und)\b", re.I)
CALIBRE = re.compile(r"\b[0-9]{1,3}(?:[.,][0-9]{1,2})?[ -]?(?:[mc]m|pdr|pr|pounder|inch)\b", re.I)


def _gun_words(name: str) -> frozenset[str]:
    said = re.sub(r"\b(anti|auto) ", r"\1", " ".join(words(name)))
    singular = (word.removesuffix("s") for word in re.findall(r"[0-9]+|[^0-9 ]+", said))
    return frozenset(SAME_WORD.get(word, word) for word in singular) - WORDS["gun_fillers"]


class Names:
    """Looks up vehicle and gun names, and caches the answers, since a source is read in several ways."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        guns = tables.by_key["guns"].rows
        self._guns = {_gun_words(name): row.name for row in guns for name in (*row.aliases, row.name)}
        self.exact, self.vehicle, self.guns = cache(self._exact), cache(self._vehicle), cache(self._listed_guns)
        self.table_of = cache(self._table_of)

    def _exact(self, table: str, name: str) -> str:
        row = self.tables.by_key[table].find(name) if name else None
        return row.name if row else ""

    def _vehicle(self, name: str) -> str:
        if not 0 < len(name) < _LONGEST:
            return ""
        name = without_footnote(name)
        return self.exact("afv", name) or self.exact("afv", _MARK.sub("", name))

    def _gun(self, name: str) -> str:
        said = _gun_words(name)
        return self.exact("guns", name) or (self._guns.get(said, "") if said else "")

    def _listed_guns(self, cell: str) -> list[tuple[str, str]]:
        """Each gun in a cell such as `105, 150 or 155mm Howitzer`, with its match. Empty if none is known."""
        if not 0 < len(cell) < 4 * _LONGEST:
            return []
        if whole := self._gun(without_footnote(cell)):
            return [(cell, whole)]
        parts = [part for part in (part.strip(" .") for part in _BETWEEN_GUNS.split(cell)) if part]
        if len(parts) < 2 or not any(map(str.isalpha, cell)):
            return []
        found: list[tuple[str, str]] = []
        calibre = ""
        for place, part in enumerate(parts):
            if re.fullmatch(r"[0-9]+(?: ?mm)?", part):
                # A bare calibre shares the words of the next gun that has any.
                later = (re.fullmatch(r"[0-9]+ ?(?:mm)? ?([^\W0-9].{2,})", after) for after in parts[place + 1 :])
                shared = next((f"{part} {tail[1]}" for tail in later if tail), part)
                part = shared if part.isdigit() or self._gun(shared) else part
            if stated := re.match(r"[0-9]+ ?(?:mm)?", part):
                calibre = stated[0]
            elif not self._gun(part) and self._gun(f"{calibre} {part}"):
                part = f"{calibre} {part}"
            match = self._gun(without_footnote(part))
            if not match or match not in (earlier for _, earlier in found):
                found.append((part, match))
        return found if any(match for _, match in found) else []

    def _table_of(self, name: str) -> str:
        """The table that a name belongs in, even if it is new to us. Empty where its words do not tell."""
        if self.vehicle(name) or self.exact("afv", name) or self.exact("guns", name):
            return "guns" if self.exact("guns", name) else "afv"
        said, kinds = tokens(name.split("(")[0][:_LONGEST]), self.tables.book.kind_words
        held = {*said, *(word.removesuffix("s") for word in said), *map(" ".join, pairwise(said))}
        gun = CALIBRE.match(name) or held & {*kinds[Kind.GUN], *WORDS["guns"]} or self.guns(name)
        vehicle = held & {*kinds[Kind.AFV], *kinds[Kind.VEHICLE], *WORDS["vehicles"]}
        if held & WORDS["mounted"] or any(self.vehicle(" ".join(said[:length])) for length in (2, 3)):
            return "afv"
        return "" if bool(gun) == bool(vehicle) else "guns" if gun else "afv"

    def knows(self, cell: str) -> bool:
        return bool(self.vehicle(cell) or (len(cell) < _LONGEST and self.exact("guns", cell)))

    def is_gun_row(self, cells: list[str]) -> bool:
        """Whether the row is a die followed by its guns, as the supplement prints them."""
        die, *rest = [cell for cell in cells if cell] or [""]
        return looks_like_dice(die) and bool(self.guns(", ".join(rest))) and not any(map(self.vehicle, rest))
