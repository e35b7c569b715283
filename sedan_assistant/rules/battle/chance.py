"""The one source of dice and cards, whether the app or the table gives them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from hashlib import sha256
from typing import NamedTuple

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules.pieces import Card, DeckName, Dice, Roll, faces_from, read_face

# The prefix of an answer that is the total of a roll's dice.
TOTAL = "="


class Answer(NamedTuple):
    """A face, a total or a card's key. `die` is made of ids and never of wording, so renaming a stand loses no face."""

    die: str
    value: str


class NeedFace(NamedTuple):
    purpose: str
    sides: int
    # Which of the roll's dice is wanted, from 0, and how many there are.
    number: int
    of: int
    # Tells apart the rolls of one command: a side, a stand's id, or the defence.
    subject: str = ""
    # The totals that the dice can come to, if the rule needs only their total.
    totals: range = range(0)

    @property
    def die(self) -> str:
        return f"{self.subject}|d{self.sides}|{self.number}"

    def read(self, text: str) -> str:
        if text.startswith(TOTAL):
            if not (text[1:].isdecimal() and len(text) < 9 and int(text[1:]) in self.totals):
                raise Refusal(f"These dice cannot come to “{shorten(text[1:])}”.")
            return f"{TOTAL}{int(text[1:])}"
        return str(read_face(text, self.sides))


class NeedCard(NamedTuple):
    deck: DeckName
    # The cards that the table could have drawn.
    cards: tuple[Card, ...]

    @property
    def die(self) -> str:
        return f"card|{self.deck}"

    def read(self, key: str) -> str:
        return key


class NeedDie(NamedTuple):
    """A die that the tables lack: in their "values", or in their "dice" for a firer that no table covers."""

    part: str
    name: str


class Wanted(Enum):
    # The stands that take the Scare, or that Sabotage threatens.
    STANDS = auto()
    TARGETS = auto()
    ASSAULT = auto()
    RESULT = auto()


Need = NeedFace | NeedCard | NeedDie | Wanted


class Unanswered(Exception):
    """Stops a rule that lacks something. Supply it, and run the rule again from the start."""

    def __init__(self, need: Need) -> None:
        self.need = need


def app_number(seed: int, stream: str, count: int, index: int, size: int) -> int:
    """Returns a number below `size`. It scales and does not wrap, so a low d6 is a low d8 after an undo."""
    digest = sha256(f"{seed}\n{stream}\n{count}\n{index}".encode()).digest()
    return int.from_bytes(digest) * size >> 256


class Chance:
    """Gives dice and cards from earlier runs' `answers`, then from those newly `given`, and then asks or rolls."""

    def __init__(
        self,
        seed: int,
        counts: Mapping[str, int],
        answers: Sequence[Answer] = (),
        given: Sequence[str] = (),
        real_dice: bool = False,
        real_cards: bool = False,
    ) -> None:
        self._seed, self._counts, self._answers = seed, counts, dict(answers)
        self._asked: Counter[str] = Counter()
        self._real_dice, self._real_cards = real_dice, real_cards
        self.unused = list(given)
        self.used: list[Answer] = []
        self.advanced: dict[str, int] = {}

    def _answer(self, need: NeedFace | NeedCard, real: bool) -> str | None:
        # One subject can roll the same die again, as in Sabotage's second round.
        self._asked[need.die] += 1
        if (die := f"{need.die}|{self._asked[need.die]}") in self._answers:
            self.used.append(Answer(die, need.read(self._answers[die])))
        elif self.unused:
            self.used.append(Answer(die, need.read(self.unused.pop(0))))
        elif real:
            raise Unanswered(need)
        else:
            return None
        return self.used[-1].value

    def _next(self, stream: str) -> int:
        count = self.advanced.get(stream, self._counts.get(stream, 0))
        self.advanced[stream] = count + 1
        return count

    def roll(self, stream: str, dice: Dice, purpose: str, subject: object = "", by_total: bool = False) -> Roll:
        """Rolls the dice. With `by_total` the table may give their total in place of their faces."""
        thrown = dice.thrown
        adds_up = by_total and len(thrown) > 1 and thrown == dice.sides
        shown: list[int] = []
        for index, sides in enumerate(thrown):
            totals = range(len(thrown), sum(thrown) + 1) if adds_up and not index else range(0)
            face = self._answer(NeedFace(purpose, sides, index, len(thrown), str(subject), totals), self._real_dice)
            if face is None:
                break
            if face.startswith(TOTAL):
                return Roll(dice.sides, (), dice.plus, len(thrown), int(face[1:]))
            shown.append(int(face))
        return self.by_app(stream, dice, shown)

    def by_app(self, stream: str, dice: Dice, given: Sequence[int] = ()) -> Roll:
        """Rolls the dice that have no `given` face, and never asks the table."""
        thrown, shown, real = dice.thrown, list(given), len(given)
        if real < len(thrown):
            count = self._next(stream)
            shown += [1 + app_number(self._seed, stream, count, n, thrown[n]) for n in range(real, len(thrown))]
        return Roll(dice.sides, faces_from(dice, shown), dice.plus, real)

    def draw(self, deck: DeckName, pile: Sequence[str], cards: tuple[Card, ...]) -> tuple[str, bool]:
        """Returns the drawn card's key, and whether it came from the table."""
        if (key := self._answer(NeedCard(deck, cards), self._real_cards)) is not None:
            return key, True
        if not pile:
            raise Refusal(f"The {deck.capitalize()} pile is empty. Reshuffle it first.")
        return pile[self.pick(f"deck:{deck}", len(pile))], False

    def pick(self, stream: str, size: int) -> int:
        return app_number(self._seed, stream, self._next(stream), 0, size)
