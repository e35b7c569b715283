"""The one source of dice and cards, whether the app or the table gives them."""

from collections.abc import Mapping, Sequence

from sedan_assistant.records import frozen
from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.dice import Dice, Roll


@frozen
class Answer:
    question: str
    value: str


class Need(Exception):
    """Stops a rule that lacks something. Supply it, and run the rule again from the start."""


class NeedFace(Need):
    def __init__(self, purpose: str, sides: int, index: int, count: int) -> None:
        self.purpose, self.sides, self.index, self.count = purpose, sides, index, count
        self.question = f"{purpose}|d{sides}|{index}"

    def answer(self, text: str) -> Answer:
        if not (text.isascii() and text.isdigit() and len(text) < 6 and 1 <= int(text) <= self.sides):
            raise Refusal(f"A d{self.sides} cannot show “{shorten(text)}”. Give 1 to {self.sides}.")
        return Answer(self.question, str(int(text)))


class NeedCard(Need):
    def __init__(self, deck: str) -> None:
        self.deck = deck
        self.question = f"card|{deck}"

    def answer(self, key: str) -> Answer:
        return Answer(self.question, key)


class NeedValues(Need):
    """Master-rule values that the referee has not given yet."""

    def __init__(self, keys: Sequence[str]) -> None:
        self.keys = tuple(keys)


def app_number(seed: int, stream: str, count: int, index: int, size: int) -> int:
    """A number below `size`. It scales and does not wrap, so a low d6 is a low d8 after an undo."""
    from hashlib import sha256  # Here, so that the launch does not wait for OpenSSL.

    digest = sha256(f"{seed}\n{stream}\n{count}\n{index}".encode()).digest()
    return int.from_bytes(digest) * size >> 256


class Chance:
    def __init__(
        self,
        seed: int,
        counts: Mapping[str, int],
        answers: Sequence[Answer] = (),
        real_dice: bool = False,
        real_cards: bool = False,
    ) -> None:
        self._seed, self._counts, self._answers = seed, counts, answers
        self._real_dice, self._real_cards = real_dice, real_cards
        self.used = 0
        self.advanced: dict[str, int] = {}

    def _answer(self, question: str) -> str | None:
        if self.used < len(self._answers) and self._answers[self.used].question == question:
            self.used += 1
            return self._answers[self.used - 1].value
        return None

    def _next(self, stream: str) -> int:
        count = self.advanced.get(stream, self._counts.get(stream, 0))
        self.advanced[stream] = count + 1
        return count

    def roll(self, stream: str, dice: Dice, purpose: str) -> Roll:
        faces: list[int] = []
        for index, sides in enumerate(dice.sides):
            need = NeedFace(purpose, sides, index, len(dice.sides))
            if (face := self._answer(need.question)) is None:
                if self._real_dice:
                    raise need
                break
            faces.append(int(need.answer(face).value))
        real = len(faces)
        if real < len(dice.sides):
            count = self._next(stream)
            faces += [
                1 + app_number(self._seed, stream, count, index, dice.sides[index])
                for index in range(real, len(dice.sides))
            ]
        return Roll(dice.sides, tuple(faces), dice.plus, real)

    def draw(self, deck: str, pile: Sequence[str]) -> tuple[str, bool]:
        """A card's key, and whether it came from the table."""
        need = NeedCard(deck)
        if (key := self._answer(need.question)) is not None:
            return key, True
        if self._real_cards:
            raise need
        if not pile:
            raise Refusal(f"The {deck.capitalize()} pile is empty. Reshuffle it first.")
        return pile[self.pick(f"deck:{deck}", len(pile))], False

    def pick(self, stream: str, size: int) -> int:
        return app_number(self._seed, stream, self._next(stream), 0, size)
