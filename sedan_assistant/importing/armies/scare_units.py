"""The units that take the Panzer Scare, as they are typed: a count, tags or names."""

import re

from sedan_assistant.refusal import Refusal, checked_text, shorten
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.combat.panzer_scare import MAX_UNITS, Tester
from sedan_assistant.rules.pieces import Side

# "2 Platoon" is a name, and "2 guns" a count.
_COUNTED = re.compile(r"([0-9]{1,9})(?:\s?[x×]\s?| (?=[a-z].*s$|infantry$|foot$))(.+)")
_MOST_COUNTED = 50


def _checked(count: int) -> int:
    if not 1 <= count <= MAX_UNITS:
        raise Refusal(f"The Scare takes 1 to {MAX_UNITS} units. The assaulted unit always tests.")
    return count


def units_in(text: str) -> tuple[Tester, ...]:
    if re.fullmatch(r"\s*[-+]?[0-9]+\s*", text):
        return tuple(Tester(f"Unit {number + 1}") for number in range(_checked(int(text.strip()[:9]))))
    units: list[Tester] = []
    for name in (checked_text(part, "A name") for part in re.split(r"[;\n]|,(?![0-9]\s?cm)", text) if part.strip()):
        count, name = (_checked(int(found[1])), found[2]) if (found := _COUNTED.fullmatch(name)) else (1, name)
        units += [Tester(f"{name} {number + 1}" if count > 1 else name) for number in range(count)]
        _checked(len(units))
    return tuple(units)


def testers_in(state: State, text: str) -> tuple[Tester, ...]:
    """Reads `text` as the tags of French stands, or else as `units_in` reads it."""
    by_tag = {str(stand.tag): stand for stand in state.roster(Side.FRENCH)}
    words = [word for word in re.split(r"[\s,;.+]+", text) if word]
    if words and all(word in by_tag for word in words):
        return tuple(Tester(stand=by_tag[word].id) for word in dict.fromkeys(words))
    # One number is a count, unless it is as high as French tags are.
    if words and all(map(str.isdecimal, words)) and (words[1:] or (by_tag and int(words[0][:9]) > _MOST_COUNTED)):
        raise Refusal(f"No French stand has the tag {shorten(next(word for word in words if word not in by_tag))}.")
    return units_in(text)
