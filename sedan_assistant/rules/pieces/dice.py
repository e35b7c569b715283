"""Dice as people write them, and rolls of them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from attrs import field, frozen

from sedan_assistant.refusal import Refusal, shorten

MAX_DICE = 100
MAX_SIDES = 1000
MAX_MODIFIER = 1000
# A d66 is two d6, read as tens and units.
D66 = 66
_MAX_LENGTH = 80
_TERM = re.compile(r"([+-])(?:([0-9]*)d([0-9]+)|([0-9]+))")


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


@frozen
class Dice:
    sides: tuple[int, ...]
    plus: int = 0

    @property
    def thrown(self) -> tuple[int, ...]:
        """The sizes of the dice that land on the table."""
        return tuple(size for sides in self.sides for size in ((6, 6) if sides == D66 else (sides,)))

    @property
    def unrolled(self) -> "Roll":
        return Roll(self.sides, (), self.plus)

    def __str__(self) -> str:
        runs = [(sides, len(list(run))) for sides, run in groupby(self.sides)]
        text = "+".join(f"{count if count > 1 else ''}d{sides}" for sides, count in runs)
        return f"{text}{self.plus:+d}" if self.plus else text


@frozen
class Roll:
    sides: tuple[int, ...]
    faces: tuple[int, ...]
    plus: int = 0
    # How many of the dice thrown, counting from the first, were rolled at the table.
    real: int = 0
    # The total of real dice, if the table gave that instead of their faces.
    together: int = 0
    # The faces were kept from before a correction, and so are no new dice.
    kept: bool = field(default=False, eq=False)

    @property
    def is_wanted(self) -> bool:
        return bool(self.sides) and not (self.faces or self.together)

    @property
    def dice(self) -> Dice:
        return Dice(self.sides, self.plus)

    @property
    def total(self) -> int:
        return sum(self.faces) + self.together + self.plus

    @property
    def thrown(self) -> list[tuple[int, int]]:
        """Each die as it lies on the table: its size and its face."""
        dice = []
        for sides, face in zip(self.sides, self.faces, strict=False):
            # Format 1 rolled a d66 as one die of 66 sides.
            pair = sides == D66 and face in possible_faces(D66)
            dice += [(6, face // 10), (6, face % 10)] if pair else [(sides, face)]
        return dice


def possible_faces(sides: int) -> Sequence[int]:
    return [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)] if sides == D66 else range(1, sides + 1)


def faces_from(dice: Dice, shown: Iterable[int]) -> tuple[int, ...]:
    """One face for each of `dice.sides`, from what the dice thrown show."""
    rest = iter(shown)
    return tuple(next(rest) * 10 + next(rest) if sides == D66 else next(rest) for sides in dice.sides)


def read_face(text: str, sides: int) -> int:
    """Reads a die's typed face. A d10 shows its ten as 0, and a d100 its hundred as 00."""
    if text.isascii() and text.isdigit() and len(text) < 6:
        face = sides if f"1{text}" == str(sides) and not int(text) else int(text)
        if 1 <= face <= sides:
            return face
    raise Refusal(f"A d{sides} cannot show “{shorten(text)}”. Give 1 to {sides}.")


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
