"""The signs by which a value, a heading and a sentence are told apart."""

import re
from collections.abc import Sequence
from functools import lru_cache

from sedan_assistant.importing.tables.cells import ESTIMATE, is_ditto, plain_weapon, without_footnote
from sedan_assistant.rules.tables.cells import is_dash, looks_like_dice, number_in
from sedan_assistant.rules.tables.names import words
from sedan_assistant.storage.shipped import rulebook, toml

_LISTS = toml("table_words.toml")
ARMIES: dict[str, str] = _LISTS.pop("armies")
SAME_WORD: dict[str, str] = _LISTS.pop("same_word")
WORDS: dict[str, frozenset[str]] = {kind: frozenset(said) for kind, said in _LISTS.items()}
_ARMS = WORDS["gun_headings"] | WORDS["weapon_headings"]
_NAMES = WORDS["vehicle_headings"] | WORDS["name_headings"]
_OVER_VALUES = WORDS["movement"].union(WORDS["measures"], *rulebook().role_words.values())
# Cell errors as English, French and German spreadsheets show them.
ERRORS = re.compile(r"#(?:[A-Z/0]{3,10}[!?]|N/A|NV|#{4,})|Err:[0-9]{3}")
_MEASURE = re.compile(r"[+\-−]?[0-9][0-9.,]*(?: ?[-–/] ?[0-9][0-9.,]*)* ?(?:cm|mm|in|\"|\+|%)?\**")


# The cache has room for the largest table, whose cells are each checked several times.
@lru_cache(maxsize=2**17)
def is_value(cell: str) -> bool:
    """Whether a cell is a number, distance, weapon, dash, ditto mark, spreadsheet error or one of our estimates."""
    if not 0 < len(cell) < 40:
        return False
    cell = without_footnote(cell)
    if cell.startswith(ESTIMATE) or _MEASURE.fullmatch(cell) or ERRORS.fullmatch(cell) or number_in(cell) is not None:
        return True
    return is_ditto(cell) or any(looks_like_dice(said) or is_dash(said) for said in (cell, plain_weapon(cell)))


def is_wordy(cell: str) -> bool:
    return number_in(cell) is None and not looks_like_dice(cell)


@lru_cache(maxsize=4096)
def heading_words(cell: str) -> frozenset[str]:
    return frozenset(words(cell)) - WORDS["fillers"] if len(cell) < 40 else frozenset()


def is_name_heading(cell: str) -> bool:
    return bool(said := heading_words(cell)) and said <= _NAMES | _ARMS


def is_gun_heading(cell: str) -> bool:
    """Whether a heading such as Gun could stand over the names of guns, or over each vehicle's gun."""
    return is_name_heading(cell) and bool(heading_words(cell) & _ARMS)


def heads_values(cell: str) -> bool:
    said = set(words(cell[:40]))
    return bool(said & _OVER_VALUES) and not said & (_NAMES | _ARMS | WORDS["nations"] | WORDS["classes"])


def is_die_heading(cell: str) -> bool:
    said = set(words(cell[:40]))
    return bool(said & WORDS["die_headings"]) and said <= WORDS["die_headings"] | WORDS["fillers"]


def ends_like_a_title(line: str) -> bool:
    """Whether the line ends with a full stop, a year or a page number, none of which is a value."""
    return bool(re.search(r"(?i)(?:\.|\b(?:19|20)[0-9]{2}|\b(?:page|p\.|table|seite) [0-9]+)$", line.rstrip()[-20:]))


def is_sentence(cells: Sequence[str]) -> bool:
    """Whether the cells are a sentence, which may have been split at its commas."""
    filled = [cell for cell in cells if cell]
    if not filled or is_name_heading(filled[0]) or any(map(is_value, filled)):
        return False
    longest = max(len(cell.split(None, 9)) for cell in filled)
    return longest >= 9 or (longest >= 3 and filled[-1].rstrip("\"”')").endswith((".", "!", ":")))
