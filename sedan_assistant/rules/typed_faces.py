"""Reading what is typed for real dice: faces apart, faces in one run, or totals."""

import re
from collections.abc import Callable, Iterator, Sequence

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.battle.chance import TOTAL, Need, NeedFace

# A probe returns what the roll still needs once it is given these values. It refuses an impossible value.
Probe = Callable[[Sequence[str]], Need | None]
_MOST_DIGITS = 400
_MOST_TRIES = 2000


def _takes(need: NeedFace, value: str) -> bool:
    try:
        need.read(value)
    except Refusal:
        return False
    return True


def _padded(need: NeedFace, digits: str) -> bool:
    """Whether a leading zero is a face of its own: 05 is a d10's ten and then a five, except on a d100."""
    return digits[0] == "0" and len(digits) > (2 if need.sides == 100 else 1)


def _first_steps(need: NeedFace, words: tuple[str, ...], whole: bool) -> Iterator[tuple[str, tuple[str, ...], bool]]:
    """Each way to answer one die: the value, the words left, and whether the next of those is still whole."""
    word, rest = words[0], words[1:]
    whole = whole and not _padded(need, word)
    if whole and _takes(need, TOTAL + word):
        yield TOTAL + word, rest, True
        if not rest:
            return
    if whole and _takes(need, word):
        yield word, rest, True
        return
    for size in range(1, min(len(word), len(str(need.sides))) + 1):
        if _takes(need, word[:size]) and not _padded(need, word[:size]):
            yield word[:size], (word[size:], *rest) if word[size:] else rest, not word[size:]


def read_faces(text: str, need: NeedFace, probe: Probe) -> tuple[str, ...]:
    """Returns the only reading of `text` as the faces of this die and those after it."""
    words = tuple(word for word in re.split(r"[\s,;.+/-]+", text) if word)
    if not words or len(text) > _MOST_DIGITS:
        raise Refusal(f"Type what the dice show, in at most {_MOST_DIGITS} characters.")
    readings: list[tuple[str, ...]] = []
    open_ends: list[tuple[tuple[str, ...], NeedFace, tuple[str, ...], bool]] = [((), need, words, True)]
    for _ in range(_MOST_TRIES):
        if not open_ends or len(readings) > 1:
            break
        given, asked, left, whole = open_ends.pop()
        for value, rest, still_whole in _first_steps(asked, left, whole):
            if not rest:
                readings.append((*given, value))
            elif isinstance(following := probe((*given, value)), NeedFace):
                open_ends.append(((*given, value), following, rest, still_whole))
    if len(readings) > 1 or open_ends:
        raise Refusal(f"“{shorten(text.strip())}” reads more than one way. Give one die or total at a time.")
    # With no reading at all, the roll itself names the face that is wrong.
    return readings[0] if readings else words
