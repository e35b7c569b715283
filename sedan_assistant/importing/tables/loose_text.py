"""Tables that lost their columns in the copying: single spaces between the cells, or each cell on its own line.

Only the names that we know, and the look of a value, can tell where a row starts and a cell ends.
"""

import re
from collections import Counter
from itertools import groupby

from attrs import evolve

from sedan_assistant.importing.sources.text_files import MOST_ROWS, Grid, TooLarge, grid_of
from sedan_assistant.importing.tables.names import Names
from sedan_assistant.importing.tables.signs import (
    ends_like_a_title,
    heads_values,
    is_die_heading,
    is_name_heading,
    is_sentence,
    is_value,
)
from sedan_assistant.rules.tables.cells import looks_like_dice
from sedan_assistant.rules.tables.table_edits import MAX_COLUMNS, MAX_ROWS

Lines = list[tuple[int, str]]
_UNSURE = "its values do not match the headings in number, and the text does not show which is whose. Mend its cells."
# Words that end a heading, and words that need another after them.
_ENDS_HEADING = re.compile(r"die|dice|range|used|type|name|value|cm|mm|\(.*\)", re.I)
_OPENS_HEADING = re.compile(r"vs\.?|v\.|versus|anti|max\.?|main|has", re.I)
_QUALIFIES = re.compile(r"front|side|rear", re.I)
_MOST_NAME_WORDS = 6


def spaced_grid(names: Names, lines: Lines) -> Grid:
    """Splits lines that have single spaces between cells, as from a PDF or collapsed preformatted text."""
    rows = [(number, _spaced_row(names, line)) for number, line in lines]
    doubts, start, width = {}, 0, 0
    for is_gun, group in groupby(list(rows), lambda row: None if len(row[1]) < 2 else looks_like_dice(row[1][0])):
        run = list(group)
        if is_gun is not None:
            known = [cells for _, cells in run if is_gun or names.knows(cells[0])]
            counts = Counter(map(len, known or [cells for _, cells in run]))
            usual = max(counts, key=lambda length: (counts[length], length))
            width = _head(rows, start, usual, max(counts)) or (width if width in counts else usual)
            for place, (number, cells) in enumerate(run, start):
                unknown = not is_gun and not names.knows(cells[0])
                # A name that we do not know may end in a number.
                if unknown and len(cells) == width + 1 and cells[1].isdigit():
                    cells[:2] = [" ".join(cells[:2])]
                if unknown and len(cells) == 2 < width:
                    rows[place] = number, [" ".join(cells)]
                elif len(cells) != width:
                    doubts[number] = _UNSURE
        start += len(run)
    return evolve(grid_of(rows, separated=True), doubts=doubts)


def _head(rows: list[tuple[int, list[str]]], start: int, *widths: int) -> int:
    """Splits the headings above a run of rows, allowing a title in between, and returns how many there are."""
    found = [
        (place, headings)
        for place in range(max(0, start - 2), start)
        if len(rows[place][1]) == 1 and (headings := _headings(rows[place][1][0], *widths))
        if place == start - 1 or (is_name_heading(headings[0]) and len(rows[start - 1][1]) == 1)
    ]
    if not found:
        return 0
    place, headings = max(found, key=lambda pair: (is_name_heading(pair[1][0]), pair[0]))
    rows[place] = rows[place][0], headings
    return len(headings)


def _spaced_row(names: Names, line: str) -> list[str]:
    if len(line) > 600 or "\t" in line.strip():
        return [line]
    if names.is_gun_row(pair := [part.strip(" :=-–") for part in line.split(None, 1)]):
        return pair
    # A numbered title is no name.
    if re.match(r"\s*[0-9]+[.)] ", line):
        return [line]
    closed_up = re.sub(r" ?/ ?", "/", " ".join(line.split()))
    said = re.findall(r"[0-9.,]+ (?:cm|in)\b|[1-9] ?x [HL]?MG|\S+", closed_up)
    values = len(said)
    while values > 1 and is_value(said[values - 1]) and not said[values - 1].endswith((",", ".")):
        values -= 1
    lengths = range(min(_MOST_NAME_WORDS, len(said) - 1), 0, -1)
    # A dash is a cell, though it would make no difference to a name.
    known = (n for n in lengths if said[n - 1][-1] not in '-–—",;|' and names.knows(" ".join(said[:n])))
    length = next(known, values)
    cells = said[length:]
    if length > _MOST_NAME_WORDS or sum(map(is_value, cells)) * 2 <= len(cells) or ends_like_a_title(line):
        return [line]
    return [line] if names.knows(line) and cells[-1].isdigit() else [" ".join(said[:length]), *cells]


def _headings(line: str, *widths: int) -> list[str]:
    """The line's words, grouped in the first way that gives a heading for each column."""
    said = line.split()
    if len(said) > 3 * MAX_COLUMNS or is_sentence([line]):
        return []
    ways = [_grouped(said, level) for level in (1, 2, 3)] + [said]
    if heads_values(ways[0][0]) and not any(map(is_value, said)):
        ways = [["", *way] for way in ways]
    if is_name_heading(ways[0][0]) and len(ways[0]) > max(widths) and all(len(way) not in widths for way in ways):
        # Every row is short, or the headings cannot be parted. Either way the referee has to look.
        return ways[0]
    fitting = (way for way in ways if len(way) in widths)
    return next((way for way in fitting if len(way) > 2 or any(map(is_name_heading, way))), [])


def _grouped(said: list[str], level: int) -> list[str]:
    headings = said[:1]
    for word in said[1:]:
        last = headings[-1]
        ends = _ENDS_HEADING.fullmatch(word) and not (is_name_heading(word) and is_die_heading(last))
        if word.lower() in ("die", "dice", "range") and word[0].isupper():
            ends = ends and level > 1 and len(headings) > 1 and " " not in last
        follows = level > 2 and (word.islower() or _QUALIFIES.fullmatch(last))
        if ends or follows or _OPENS_HEADING.fullmatch(last):
            headings[-1] += f" {word}"
        else:
            headings.append(word)
    return headings


def stacked_grid(names: Names, lines: Lines) -> Grid:
    """Builds a Grid from one cell a line, which a browser gives when each cell holds a paragraph."""
    if len(lines) > 4 * MOST_ROWS:
        raise TooLarge(f"A table has at most {MAX_ROWS:,} rows.")
    cells = [line.strip(" \t|\xa0") for _, line in lines]
    named = [bool(cell) and not is_value(cell) and names.knows(cell) for cell in cells]
    rows, doubts, place, width = [], {}, 0, 0
    while place < len(cells):
        size = 1
        pair = cells[place : place + 2]
        if names.is_gun_row(pair) or (is_die_heading(pair[0]) and is_name_heading(pair[-1])):
            size, width = 2, 0
        elif is_name_heading(cells[place]) and (headed := _headed_width(cells, named, place)):
            size = width = headed
        elif heads_values(cells[place]) and (headed := _headed_width(cells, named, place, unnamed=True)):
            size, width = headed, headed + 1
        elif named[place] or (width and _starts_row(cells[place : place + width])):
            width = width or _bare_width(cells, place)
            row = cells[place : place + width]
            size = next((n for n in range(1, len(row)) if _ends_row(names, row[n])), len(row))
            # A short row has lost a blank cell, and a value after a full one shows that the count is wrong.
            if size < width or any(map(is_value, cells[place + size : place + size + 1])):
                doubts[lines[place][0]] = _UNSURE
        elif is_sentence(pair[:1]) or is_name_heading(pair[0]):
            width = 0
        rows.append((lines[place][0], cells[place : place + size]))
        place += size
    return evolve(grid_of(rows, separated=True), doubts=doubts)


def _starts_row(cells: list[str]) -> bool:
    return len(cells) > 1 and not is_value(cells[0]) and not is_sentence(cells[:1]) and is_value(cells[1])


def _ends_row(names: Names, cell: str) -> bool:
    return not is_value(cell) and bool(names.vehicle(cell))


def _headed_width(cells: list[str], named: list[bool], start: int, unnamed: bool = False) -> int:
    """Counts the headings up to the first row's name, which is either known or followed by a value."""
    for place in range(start + 1, min(start + MAX_COLUMNS + 2, len(cells) - 1)):
        if not cells[place] or is_value(cells[place]) or is_sentence([cells[place]]):
            break
        if named[place] or is_value(cells[place + 1]):
            # With no heading over the names, only the number of values shows that these are headings.
            fits = not unnamed or _bare_width(cells, place) == place - start + 1
            return place - start if place - start > 1 and fits else 0
    return 0


def _bare_width(cells: list[str], start: int) -> int:
    after = cells[start + 1 : start + MAX_COLUMNS + 1]
    return 1 + next((count for count, cell in enumerate(after) if not is_value(cell)), len(after))
