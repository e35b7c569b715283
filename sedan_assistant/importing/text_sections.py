"""Cutting a text before each row of headings, so that one table's layout has no say in how the next is split."""

import re
from itertools import pairwise

from sedan_assistant.importing.table_names import Names
from sedan_assistant.importing.table_signs import is_die_heading, is_name_heading, is_prose, is_value

_MOST_SECTIONS = 20
_MOST_LINES = 8000


def _said(line: str) -> list[str]:
    return [word for word in re.split(r'[\s,;|*"]+', line[:300]) if word]


def sections(names: Names, text: str) -> list[str]:
    """Each keeps its place, with blank lines for all that is before it."""
    lines = text.split("\n")
    if len(lines) > _MOST_LINES:
        return [text]
    filled = [(place, line) for place, line in enumerate(lines) if _said(line)]

    def is_entry(line: str) -> bool:
        said = _said(line)
        return not is_prose(line) and (any(map(is_value, said)) or names.knows(" ".join(said)))

    starts, has_entries = [0], False
    for index, (place, line) in enumerate(filled):
        first = (
            next(filter(None, re.split(r"[\t,;|]|  ", line[:300].strip(" |"))), "")
            if re.search(r"[\t,;|]|  ", line)
            else _said(line)[0]
        )
        heads = (is_name_heading(first) or is_die_heading(first)) and not is_entry(line) and not is_prose(line)
        # A heading that is alone on its line has another under it. A title has an entry.
        alone = is_name_heading(line) and all(is_entry(below) for _, below in filled[index + 1 : index + 2])
        if heads and has_entries and not alone:
            above = filled[index - 1]
            # Its title, or its upper row of headings, goes with it.
            leads_in = not is_entry(above[1]) and (above[1][0] in "\t,;| " or len(_said(above[1])) < 4)
            starts.append(above[0] if leads_in else place)
            has_entries = False
        has_entries |= is_entry(line)
    if len(starts) > _MOST_SECTIONS:
        return [text]
    return ["\n" * start + "\n".join(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]
