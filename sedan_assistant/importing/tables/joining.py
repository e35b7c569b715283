"""Making one draft of each table out of the readings of a source, such as the two armies' halves."""

from collections import Counter

from attrs import evolve

from sedan_assistant.importing.sources.text_files import TooLarge
from sedan_assistant.importing.tables.drafts import Draft
from sedan_assistant.importing.tables.names import Names
from sedan_assistant.importing.tables.reading import Evidence, Reading
from sedan_assistant.refusal import shorten
from sedan_assistant.rules.tables.model import TABLES
from sedan_assistant.rules.tables.names import name_key
from sedan_assistant.rules.tables.table_edits import MAX_COLUMNS, MAX_ROWS

_MOST_TABLES = 10


def groups_of(readings: list[Reading]) -> list[list[Reading]]:
    """The parts of each table, with the likeliest table first. The readings are in the source's order."""
    groups: list[list[Reading]] = []
    for reading in readings:
        if group := next((group for group in groups[-_MOST_TABLES:] if _belongs(group, reading)), None):
            group.append(reading)
        else:
            groups.append([reading])

    def merit(group: list[Reading]) -> tuple[bool, Evidence, list[int]]:
        # Stray lines that name vehicles never beat a table with headings.
        headed = _evidence(group) >= Evidence.HEADING and any(group[0].draft.headings)
        return headed, _evidence(group), [sum(n) for n in zip(*(r.score[1:] for r in group), strict=True)]

    return sorted(filter(_evidence, groups), key=merit, reverse=True)[:_MOST_TABLES]


def joined_drafts(names: Names, groups: list[list[Reading]]) -> list[Draft]:
    drafts: list[Draft] = []
    for group in groups:
        for draft in _by_table(names, _joined(group)):
            clear = not drafts or _evidence(group) >= Evidence.HEADING
            draft.wanted = clear and not any(other.wanted and other.table == draft.table for other in drafts)
            drafts.append(draft)
    for draft in drafts:
        _settle_marks(names, draft)
    return sorted(drafts, key=lambda draft: (not draft.wanted, TABLES.index(draft.table)))


def _evidence(group: list[Reading]) -> Evidence:
    return max(reading.evidence for reading in group)


def _keys(draft: Draft) -> list[tuple[str, int]]:
    """A key for each column, which tells apart those with the same heading."""
    seen: Counter[str] = Counter()
    keys = []
    for heading in map(name_key, draft.headings):
        keys.append((heading, seen[heading]))
        seen[heading] += 1
    return keys


def _belongs(group: list[Reading], reading: Reading) -> bool:
    first, draft = group[0].draft, reading.draft
    if first.table != draft.table:
        return False
    ours, theirs = set(_keys(first)), set(_keys(draft))
    alike = ours == theirs and any(draft.headings)
    if alike and reading.grid is group[-1].grid:
        return True
    # The same vehicles again are another version of the table, or other facts about them.
    held = {row.match or row.name for earlier in group[-_MOST_TABLES:] for row in earlier.draft.rows}
    if sum((row.match or row.name) in held for row in draft.rows) * 2 >= len(draft.rows):
        return False
    if alike or min(_evidence(group), reading.evidence) < Evidence.KNOWN_NAMES:
        return alike
    if not any(draft.headings):
        # Text that is split in another way than the table, such as a list below it, does not go on from it.
        return len(draft.headings) == len(first.headings) and (
            reading.grid is group[-1].grid or not reading.grid.separated
        )
    return len(ours & theirs) * 2 >= min(len(ours), len(theirs))


def _joined(group: list[Reading]) -> Draft:
    first = group[0].draft
    headings: dict[tuple[str, int], str] = {}
    parts = []
    for draft in (reading.draft for reading in group):
        keys = _keys(draft if any(draft.headings) or len(draft.headings) != len(first.headings) else first)
        headings |= {key: heading for key, heading in zip(keys, draft.headings, strict=True) if key not in headings}
        parts.append((keys, draft))
    if len(headings) > MAX_COLUMNS or sum(len(draft.rows) for _, draft in parts) > MAX_ROWS:
        raise TooLarge(f"A table has at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns.")
    whole = Draft(first.table, first.label, list(headings.values()), [])
    whole.around = list(dict.fromkeys(text for _, draft in parts for text in draft.around))
    if not any(whole.headings):
        whole.remarks.append("No row of headings was found, so the columns are numbered.")
    if len(group) > 1:
        whole.remarks.append(f"The table comes in {len(group)} parts, which are joined.")
    for keys, draft in parts:
        whole.remarks += draft.remarks
        for row in draft.rows:
            cells = dict(zip(keys, row.cells, strict=True))
            whole.rows.append(evolve(row, cells=[cells.get(key, "") for key in headings]))
    return whole


def _by_table(names: Names, draft: Draft) -> list[Draft]:
    """Splits a draft by table, moving guns listed among vehicles to the gun table, and the other way round."""
    other = next(table for table in TABLES if table != draft.table)
    own, strays = [], []
    for row in draft.rows:
        match = names.exact(other, row.name)
        # A gun may be named after its tank, so only guns are moved for their words alone.
        if not row.match and any(row.cells) and (match or names.table_of(row.name) == other == "guns"):
            strays.append(evolve(row, match=match))
        else:
            own.append(row)
    if not strays or not own:
        return [draft]
    used = [place for place in range(len(draft.headings)) if any(row.cells[place] for row in strays)]
    rows = [evolve(row, cells=[row.cells[place] for place in used]) for row in strays]
    title = names.tables.book.tables[other].title
    draft.remarks += [f"Row {row.number}: by its name, {shorten(row.name)} goes in the {title}." for row in strays]
    headings = [draft.headings[place] for place in used]
    return [evolve(draft, rows=own), Draft(other, draft.label, headings, rows, around=draft.around)]


def _settle_marks(names: Names, draft: Draft) -> None:
    """Matches a lone mark of a tank to that tank's row. Where there are several marks, each keeps its name."""
    if draft.table != "afv":
        return
    counts = Counter(row.match for row in draft.rows)
    for row in draft.rows:
        if row.match and not names.exact("afv", row.name):
            if counts[row.match] > 1:
                draft.remarks.append(f"Row {row.number}: {row.match} has several marks, so this one keeps its name.")
                row.match = ""
            else:
                draft.remarks.append(f"Row {row.number}: “{shorten(row.name)}” is matched to {row.match}.")
