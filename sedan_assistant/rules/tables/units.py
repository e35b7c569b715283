"""The unit in which a table gives its ranges."""

import re

from sedan_assistant.rules.tables.names import words
from sedan_assistant.rules.tables.roles import RoleWords, says

UNIT_NAMES = {"cm": "centimetres", "mm": "millimetres", "in": "inches"}


def unit_of(heading: str, known: RoleWords) -> str:
    """Returns the unit that a heading states, if any. The “in” of “Range in cm” does not mean inches."""
    marked = re.sub(r"[\"”\u2033]|''", " in ", heading)
    return next((unit for unit in UNIT_NAMES if says(marked, known, unit)), "")


def unit_stated(known: RoleWords, texts: list[str]) -> str:
    """Returns the unit that notes state for ranges, or else "cm". One after a number (“2 inch mortar”) is ignored."""
    units = {word: kind for kind in UNIT_NAMES for word in known[kind]} | {word: word for word in known["other_units"]}
    found = []
    for clause in re.split(r"[,;.\n]|\band\b(?=[^,;.]* (?:in|are) )", "\n".join(texts)[:20_000]):
        said = words(re.sub(r'(?<=in )["”\u2033]|\(["”\u2033]\)|\(in\)', " inches ", clause))
        of_ranges = any(word in known["distances"] for word in said)
        for before, word in zip(["", *said], said, strict=False):
            # A table uses inches only for distances.
            if word in units and word != "in" and not before.isdigit() and (of_ranges or units[word] == "in"):
                found.append((of_ranges, units[word]))
    return max(found, key=lambda each: each[0], default=(False, "cm"))[1]
