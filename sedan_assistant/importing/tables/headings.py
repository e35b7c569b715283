"""Which column of a table holds the names, and which rows hold the headings."""

import re

from sedan_assistant.importing.tables.cells import without_footnote
from sedan_assistant.importing.tables.names import Names
from sedan_assistant.importing.tables.signs import (
    WORDS,
    heading_words,
    heads_values,
    is_gun_heading,
    is_name_heading,
    is_sentence,
    is_value,
    is_wordy,
)
from sedan_assistant.rules.tables.cells import looks_like_dice
from sedan_assistant.rules.tables.roles import RoleWords

_ABBREVIATION = re.compile(r"\b(?:aa|afv|ap|at|av|he|hmg|lmg|mg|rof)\b")
_UNIT = re.compile(
    r"[(\[]?(?:in )?(?:[cmk]?m|km/h|kph|mph|in|ins|inch|inches|\"|pts|points|die|dice|t|tons|%)\.?[)\]]?", re.I
)


def vehicles_among(names: Names, cells: list[str]) -> int:
    return len(set(map(names.vehicle, cells)) - {""})


def name_column(names: Names, rows: list[list[str]]) -> int:
    """Picks the column with most known vehicles, else one headed like a name, else guns, else the first with words."""
    wide = [row for row in rows[:300] if sum(map(bool, row)) > 1 and not is_sentence(row)]
    columns = [[row[place] for row in wide if row[place]] for place in range(len(rows[0]))]
    wordy = [{c for c in cells if is_wordy(c) and c.casefold() not in WORDS["nations"]} for cells in columns]
    telling = WORDS["movement"].union(names.tables.book.role_words["armour"])
    moves = any(heading_words(cell) & telling for row in wide[:3] for cell in row)

    def arms_another(column: int) -> bool:
        """A Gun column gives each vehicle's gun, where a column before it gives each row a name of its own."""
        others = [cells for cells in wordy[:column] if len(cells) >= max(2, len(columns[column]) - 1)]
        repeats = len(set(columns[column])) < len(columns[column])
        return any(moves or repeats or "afv" in map(names.table_of, cells) for cells in others)

    def merit(column: int) -> tuple[int, int, bool, bool, int]:
        cells = columns[column]
        found = [c for c in cells[:3] if is_name_heading(c) and not (is_gun_heading(c) and arms_another(column))]
        headed = max((1 if heading_words(cell) <= WORDS["lesser_headings"] else 2 for cell in found), default=0)
        guns = column < 2 and any(names.guns(c) for c in cells[:8] if not is_value(c)) and not arms_another(column)
        return vehicles_among(names, cells), headed, len(wordy[column]) * 2 > len(wide), guns, -column

    return max(range(len(columns)), key=merit)


def find_headings(names: Names, rows: list[list[str]], column: int) -> tuple[range, list[str], str]:
    """The rows that the headings take, which may be none; a heading for each column; and any doubt about them."""
    top = _header_index(names, rows, column)
    if top is None:
        return range(0), [""] * len(rows[0]), ""
    header, start, end = rows[top], top, top + 1
    known = names.tables.book.role_words
    if end < len(rows) and _is_lower_row(header, rows[end], column):
        header, end = _joined(header, rows[end]), end + 1
    elif end < len(rows) and (slid := _slid_rows(names, header, rows[end], known)):
        header, end = slid, end + 1
    elif top and (groups := _groups(rows[top - 1], header, column, known)):
        header, start = [_under(group, below) for group, below in zip(groups, header, strict=True)], top - 1
    if end < len(rows) and _is_units(rows[end], column):
        units = ["" if place == column else unit for place, unit in enumerate(rows[end])]
        header, end = [_under(heading, unit) for heading, unit in zip(header, units, strict=True)], end + 1
    doubt = ""
    if last := _last_if_early(names, header, rows[end:], column):
        header = [*header[:column], "", *header[column:last], *header[last + 1 :]]
        doubt = "the names have no heading, so the headings are moved one column on."
    elif not is_name_heading(header[column]) and all(map(is_value, filter(None, header[column + 1 :]))):
        doubt = "it holds values, but is taken as the headings."
    return range(start, end), _in_sentence_case(list(map(without_footnote, header))), doubt


def _last_if_early(names: Names, header: list[str], rows: list[list[str]], column: int) -> int:
    """The last column of values, if the headings stop one short of it because the names have none. Otherwise 0."""
    end = max(place for place, heading in enumerate(header, 1) if heading)
    wide = [row for row in rows if sum(map(bool, row)) > 1]
    arms = is_gun_heading(header[column]) and any(names.table_of(row[column]) == "afv" for row in wide)
    short = sum(any(row[end : end + 1]) for row in wide) * 2 >= len(wide) > 0
    return end if short and (arms or heads_values(header[column])) else 0


def _header_index(names: Names, rows: list[list[str]], column: int) -> int | None:
    def is_data(row: list[str]) -> bool:
        if is_name_heading(row[column]):
            return False
        named = names.table_of(row[column]) or re.search("[0-9]", row[column])
        valued = sum(map(is_value, row)) * 2 >= sum(map(bool, row))
        return bool(names.knows(row[column]) or (named and valued) or (row[column] and any(map(looks_like_dice, row))))

    wide = [index for index, row in enumerate(rows) if len(set(row) - {""}) > 1]
    first = next((i for i in wide if is_data(rows[i]) and not is_sentence(rows[i])), len(rows))
    above = [index for index in wide if index < first and not is_sentence(rows[index])]
    widest = max((sum(map(bool, rows[index])) for index in above), default=0)
    fitting = [index for index in above if sum(map(bool, rows[index])) * 2 > widest]
    named = [index for index in (*fitting, *above[-1:]) if is_name_heading(rows[index][column])]
    return next(iter(named or [i for i in fitting if sum(map(bool, rows[i])) >= widest - 1]), None)


def _is_lower_row(header: list[str], row: list[str], column: int) -> bool:
    under = [cell for place, cell in enumerate(row) if place != column and cell]
    worded = all(map(is_wordy, under))
    unnamed = row[column] in ("", header[column]) or (not header[column] and is_name_heading(row[column]))
    return unnamed and len(set(under)) > 1 and worded and row != header and not _is_units(row, column)


def _slid_rows(names: Names, header: list[str], row: list[str], known: RoleWords) -> list[str]:
    """Joins two heading rows whose lower row slid left when a merged names' heading was copied as text."""
    if header[-1] or row[-1] or not all(row[:-1]) or any(map(is_value, row)) or names.knows(row[0]):
        return []
    lower = [header[0], *row[:-1]]
    groups = _groups(["", *header[1:]], lower, 0, known)
    return [_under(group, below) for group, below in zip(groups, lower, strict=True)] if groups else []


def _is_units(row: list[str], column: int) -> bool:
    under = [cell for place, cell in enumerate(row) if place != column and cell.strip("-–—")]
    unnamed = heading_words(row[column]) <= {"unit", "units", "unite", "unites", "einheit"} and len(row[column]) < 12
    return unnamed and bool(under) and all(map(_UNIT.fullmatch, under))


def _groups(upper: list[str], header: list[str], column: int, known: RoleWords) -> list[str]:
    """Returns the group heading above each heading, or none if the row above is only a title."""
    said = [cell for cell in upper if cell]
    if upper[column] or not any(upper[1:]) or any(map(is_value, said)):
        return []
    twice = [place for place, heading in enumerate(header) if heading and header.count(heading) > 1]
    subjects = {word for kind in ("armour", "defence", "gun", "range") for word in known[kind]}
    if len(said) > len(set(said)):
        # A merged cell has been repeated in each column that it covers.
        return (
            upper
            if len(set(said)) > 1 or len(said) < sum(map(bool, header)) - 1 or heading_words(said[0]) & subjects
            else []
        )
    if twice and header.count(header[twice[0]]) == len(said) and len(twice) % len(said) == 0:
        # Copied as text, a merged cell no longer stands over its columns.
        shared = dict(zip(twice, (group for group in said for _ in range(len(twice) // len(said))), strict=True))
        return [shared.get(place, "") for place in range(len(header))]
    if not twice and not any(heading_words(cell) & subjects for cell in said):
        return []
    parts = {w for kind in ("facing", "short", "medium", "long", "maximum", "vehicles", "others") for w in known[kind]}
    groups: list[str] = []
    for place, (above, below) in enumerate(zip(upper, header, strict=True)):
        goes_on = groups and (place in twice or below.casefold() in parts)
        groups.append(above or (groups[-1] if goes_on else ""))
    # A title stands over one column, and a group over several.
    return groups if sum(map(bool, groups)) > len(said) else []


def _under(group: str, below: str) -> str:
    return group if below.strip("-–—") in ("", group) else f"{group} {below}".strip()


def _joined(upper: list[str], lower: list[str]) -> list[str]:
    joined, group = [], ""
    for above, below in zip(upper, lower, strict=True):
        group = above or (group if below else "")
        joined.append(_under(group, below))
    return joined


def _in_sentence_case(header: list[str]) -> list[str]:
    """Puts headings typed all in one case into sentence case. Other headings keep their spelling."""
    if not ("".join(header).isupper() or "".join(header).islower()):
        return header
    lowered = (_ABBREVIATION.sub(lambda found: found[0].upper(), heading.lower()) for heading in header)
    return [heading[:1].upper() + heading[1:] for heading in lowered]
