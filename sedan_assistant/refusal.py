"""The one way in which bad input is turned down."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

MAX_TEXT = 20_000
MAX_TURN = 9_999
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
# Unseen marks that turn the text beside them round, so that a tag of 51 reads 15.
_DIRECTION = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


class Refusal(Exception):
    """Bad input. The message names the cause and is fit to show to the referee."""


def shorten(text: str, limit: int = 40) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def one_line(text: str) -> str:
    return " ".join(_UNSTORABLE.sub("", _DIRECTION.sub("", text)).split())


def without_direction_marks(text: str) -> str:
    """Removes direction marks from stored text, leaving no stray spaces and "?" in place of an emptied name."""
    if text.isascii() or not _DIRECTION.search(text):
        return text
    return "\n".join(" ".join(line.split()) for line in _DIRECTION.sub("", text).split("\n")) or "?"


def checked_text(text: str, what: str) -> str:
    """Returns the text on one line, or raises Refusal if it is empty or longer than MAX_TEXT."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"{what} is longer than {MAX_TEXT:,} characters.")
    if not (line := one_line(text)):
        raise Refusal(f"{what} is empty.")
    return line


def checked_turn(turn: int) -> int:
    if not 1 <= turn <= MAX_TURN:
        raise Refusal(f"A turn is a number from 1 to {MAX_TURN:,}.")
    return turn


def place_text(place: Iterable[str | int]) -> str:
    return " > ".join(f"item {key + 1}" if isinstance(key, int) else shorten(one_line(key)) or "“”" for key in place)


class Fault(Refusal):
    """A refusal of one value in a file or a form. Its place is the keys and list positions that lead there."""

    def __init__(self, place: Iterable[str | int], why: str) -> None:
        self.place, self.why = tuple(place), why
        super().__init__(f"There is a fault at {place_text(self.place)}: {why}")


@contextmanager
def at(*place: str | int) -> Iterator[None]:
    """Turns a refusal into a Fault at this place. A Fault that is raised inside keeps its own place, beneath it."""
    try:
        yield
    except Fault as fault:
        raise Fault((*place, *fault.place), fault.why) from None
    except Refusal as refusal:
        raise Fault(place, str(refusal)) from None
