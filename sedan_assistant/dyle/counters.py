"""Counters as the players type them, and their strength."""

import re
from collections.abc import Iterable

from sedan_assistant.dyle.guide import DyleBook
from sedan_assistant.dyle.state import Counter, DyleState
from sedan_assistant.refusal import Refusal, checked_text, shorten

MAX_COUNTERS = 500
_COUNTER = re.compile(r"(?:([0-9]{1,2}) ?[x×] ?)?([0-9]{1,2})(?: ?[-–] ?([0-9]{1,2}))?(?: (.+))?", re.I)
# Matches figures that would pass for a name when a dash or an x is left out, as in `6 4` and `2 6-6`.
_FIGURES = re.compile(r"[0-9]+(?:[-–][0-9]+)?(?: |$)")


def counters_in(text: str) -> tuple[Counter, ...]:
    """Read `6-4`, `2 x 6-6 First Army` or `6 + 6 + 3`."""
    counters: list[Counter] = []
    for part in filter(None, map(str.strip, re.split(r"[,;+]", checked_text(text, "The counter")))):
        if not (found := _COUNTER.fullmatch(part)) or not int(found[1] or 1):
            raise Refusal(f"“{shorten(part)}” is not a counter. Write its strength and movement, like 6-4.")
        counter = Counter(int(found[2]), int(found[3]) if found[3] else None, found[4] or "")
        if counter.movement is None and len(found[2]) > 1:
            raise Refusal(
                f"“{shorten(part)}” may be a slip for the counter {found[2][0]}-{found[2][1]}. "
                "Write a strength of two figures with its movement, like 10-4."
            )
        if counter.movement is None and _FIGURES.match(counter.name):
            raise Refusal(f"“{shorten(part)}” is not a clear counter. Write one like 6-4, and several like 2 x 6-4.")
        counters += [counter] * int(found[1] or 1)
    if not 1 <= len(counters) <= MAX_COUNTERS:
        raise Refusal(f"Give 1 to {MAX_COUNTERS} counters, like 6-4.")
    return tuple(counters)


def doubtful(counters: Iterable[Counter]) -> list[Counter]:
    """Returns the counters with a number above 9, which case G never has. We lack the counter sheet, so allow them."""
    return [counter for counter in dict.fromkeys(counters) if max(counter.strength, counter.movement or 0) > 9]


def strength(counters: Iterable[Counter]) -> int:
    return sum(counter.strength for counter in counters)


def still_owed(book: DyleBook, state: DyleState) -> int:
    return max(0, book.garrison - strength(state.garrison)) if state.threatened_on is not None else 0


def historical_losses(book: DyleBook) -> tuple[Counter, ...]:
    return tuple(c for face, count in book.historical_losses.items() for c in counters_in(face) * count)
