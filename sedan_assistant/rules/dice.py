"""Dice as people write them, and rolls of them."""

import re
from functools import lru_cache
from itertools import groupby

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal, shorten

MAX_DICE = 100
MAX_SIDES = 1000
MAX_MODIFIER = 1000
_MAX_LENGTH = 80
_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+)|([0-9]+))")


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


@frozen
class Dice:
    sides: tuple[int, ...]
    plus: int = 0

    def __str__(self) -> str:
        runs = [(sides, len(list(run))) for sides, run in groupby(self.sides)]
        text = "+".join(f"{count if count > 1 else ''}d{sides}" for sides, count in runs)
        return f"{text}{self.plus:+d}" if self.plus else text


@frozen
class Roll:
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    plus: int = 0
    # How many of the faces, counting from the first, were rolled at the table.
    real: int = 0

    @property
    def dice(self) -> Dice:
        return Dice(self.sides, self.plus)

    @property
    def total(self) -> int:
        return sum(self.faces) + self.plus


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Dice:
    """Read `d6`, `2D6 + 1` or `d8+d4-1`."""
    shown = shorten(text.strip())
    unreadable = Refusal(f"“{shown}” is not a roll. Write it like d6 or 2d6+1.")
    # "d6 1" must not close up into a d61.
    if len(text) > _MAX_LENGTH or re.search(r"[0-9]\s+[0-9]", text):
        raise unreadable
    terms = "+" + re.sub("[−–]", "-", "".join(text.lower().split()))
    if _TERM.sub("", terms):
        raise unreadable
    sides: list[int] = []
    plus = 0
    for sign, count, size, number in _TERM.findall(terms):
        if number:
            plus += int(sign + number)
        elif sign == "-":
            raise Refusal(f"“{shown}” takes a die away. Dice can only be added.")
        elif not 1 <= int(count or 1) <= MAX_DICE - len(sides):
            raise Refusal(f"“{shown}”: a roll has 1 to {MAX_DICE} dice.")
        elif not 2 <= int(size) <= MAX_SIDES:
            raise Refusal(f"“{shown}”: a die has 2 to {MAX_SIDES} sides.")
        else:
            sides += [int(size)] * int(count or 1)
    if not sides:
        raise unreadable
    if abs(plus) > MAX_MODIFIER:
        raise Refusal(f"“{shown}”: a modifier is at most {MAX_MODIFIER} either way.")
    return Dice(tuple(sides), plus)


def parse_number_or_dice(text: str) -> int | Dice:
    if re.fullmatch(r"\s*[+-]?[0-9]{1,4}\s*", text):
        return int(text)
    if "d" not in text.lower():
        raise Refusal(f"“{shorten(text.strip())}” is neither a whole number nor a roll such as d10.")
    return parse_dice(text)
