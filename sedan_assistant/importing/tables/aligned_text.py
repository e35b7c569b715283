"""Text whose columns are lined up with spaces or tabs. It is split by position, so a blank cell keeps its place."""

import re
from collections.abc import Iterator
from itertools import pairwise

from attrs import evolve

from sedan_assistant.importing.sources.text_files import Grid, grid_of
from sedan_assistant.importing.tables.signs import (
    ends_like_a_title,
    heads_values,
    is_name_heading,
    is_sentence,
    is_value,
)

Span = tuple[int, int]
_FIELD = re.compile(r"[^ \t]+(?: [^ \t]+)*")
_UNSURE = "it has too few cells, and they do not line up with the headings. Which one is blank?"


def aligned_grid(lines: list[tuple[int, str]], tab_size: int = 8) -> Grid:
    rows, doubts = [], {}
    for block in _blocks([(number, _widened(line, tab_size)) for number, line in lines]):
        fields = {number: _fields(line) for number, line in block}
        width = max(map(len, fields.values()))
        columns = _columns([spans for spans in fields.values() if len(spans) == width])
        for number, line in block:
            cells = [line[start:end] for start, end in fields[number]]
            if len(cells) == 1 < width:
                cells = _tight_line(line, columns) or cells
            elif len(cells) == width - 1 and _heads_only_values(cells, fields[number][0][0], columns):
                cells = ["", *cells]
            elif len(cells) < width:
                if not (placed := _by_position(line, fields[number], columns)):
                    doubts[number] = _UNSURE
                cells = placed or cells
            rows.append((number, cells))
    return evolve(grid_of(rows, separated=True), doubts=doubts)


def _heads_only_values(cells: list[str], start: int, columns: list[Span]) -> bool:
    """Whether the cells are headings with none over the names. Such headings need not line up."""
    indented = bool(columns) and start > columns[0][0] and not is_name_heading(cells[0])
    return (indented or heads_values(cells[0])) and not any(map(is_value, cells))


def _widened(line: str, tab_size: int) -> str:
    """Pads each tab up to its stop with more tabs, so that even a narrow one still separates two cells."""
    parts, length = [], 0
    for part in line.replace("\xa0", " ").rstrip().split("\t", 1000):
        parts.append(part + "\t" * (tab_size - (length + len(part)) % tab_size))
        length += len(parts[-1])
    return "".join(parts).rstrip()


def _fields(line: str) -> list[Span]:
    spans = [found.span() for found in _FIELD.finditer(line)]
    # Some typists put two spaces after a full stop.
    if re.search(r"[a-z][.!?:]  [A-Z]", line) and is_sentence([line[start:end] for start, end in spans]):
        return [(0, len(line))]
    return spans


def _blocks(lines: list[tuple[int, str]]) -> Iterator[list[tuple[int, str]]]:
    """Splits the lines into blocks at each row of headings, since each block has columns of its own."""
    block: list[tuple[int, str]] = []
    has_values = False
    for number, line in lines:
        cells = [line[start:end] for start, end in _fields(line)]
        valued = any(map(is_value, cells))
        if has_values and len(cells) > 1 and not valued:
            yield block
            block, has_values = [], False
        block.append((number, line))
        has_values |= valued and len(cells) > 1
    if block:
        yield block


def _columns(full_lines: list[list[Span]]) -> list[Span]:
    """The room that each column takes, or none if the lines do not line up."""
    columns = [(min(s for s, _ in spans), max(e for _, e in spans)) for spans in zip(*full_lines, strict=True)]
    return columns if all(left[1] <= right[0] for left, right in pairwise(columns)) else []


def _tight_line(line: str, columns: list[Span]) -> list[str]:
    """Splits a line that has no wide gap, but only if it fits the columns exactly, as prose hardly will."""
    cells = _by_position(line, _fields(line), columns)
    placed = [(cell, start) for cell, (start, _) in zip(cells, columns, strict=False) if cell and start]
    fits = all(line.startswith(cell, start) for cell, start in placed)
    valued = not cells or not cells[0] or all(is_value(cell) for cell, _ in placed)
    return cells if fits and valued and not ends_like_a_title(line) else []


def _by_position(line: str, fields: list[Span], columns: list[Span]) -> list[str]:
    def under(start: int, end: int) -> list[int]:
        return [place for place, (left, right) in enumerate(columns) if start < right and left < end]

    if not columns or len(columns) > 100:
        return []
    cells, last = [""] * len(columns), -1
    valued = any(map(is_value, line.split()))
    for start, end in fields:
        gaps = [max(left - end, start - right) for left, right in columns]
        place = next(iter(under(start, end)), gaps.index(min(gaps)))
        if place <= last:
            return []
        # A long cell may leave only one space before the next.
        for word in re.finditer(r"\S+", line[start:end]):
            covered = under(start + word.start(), start + word.end())
            if valued and len(covered) > 1:
                return []
            if covered and covered[0] > place and (is_value(word[0]) or not valued):
                place = covered[0]
            cells[place] = f"{cells[place]} {word[0]}".strip()
        last = place
    return cells
