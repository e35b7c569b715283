"""Exact odds. They use only what both players could count for themselves."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, prod
from typing import TypeVar

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.attacks import Verdict, verdict_of
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.cards.decks import next_pile, reshuffle_rule
from sedan_assistant.rules.cards.support import strikes_to_cancel
from sedan_assistant.rules.pieces import DeckName, Dice, Stand, possible_faces
from sedan_assistant.rules.tables.combat_rules import ResultList
from sedan_assistant.rules.tables.model import ScareValues, Tables

# Above this many faces in all, exact odds would keep the table waiting.
MAX_FACES = 1000
T = TypeVar("T")


def next_card(state: State, deck: DeckName) -> dict[str, Fraction]:
    """Returns the chance of each card key. An air strike that Fighters will cancel counts as no support."""
    pile = next_pile(state, deck)
    counts = Counter(pile)
    if deck == DeckName.GERMAN and counts["air"] and strikes_to_cancel(state):
        counts["none"] += counts.pop("air")
    return {key: Fraction(count, len(pile)) for key, count in counts.items()}


def air_strike_within(state: State, draws: int) -> Fraction:
    deck, rule = state.decks[DeckName.GERMAN], reshuffle_rule(state, DeckName.GERMAN)
    full = (deck.copies("air"), len(deck.pile) + len(deck.discards))
    # (air strikes in the pile, cards in the pile, Fighters waiting) -> the chance of being there unhit
    unhit = {(deck.pile.count("air"), len(deck.pile), strikes_to_cancel(state)): Fraction(1)}
    for _ in range(draws):
        after: dict[tuple[int, int, int], Fraction] = {}
        for (air, cards, fighters), chance in unhit.items():
            if rule == "always" or (rule == "empty" and not cards):
                air, cards = full
            strike = Fraction(air, cards) if cards else Fraction(0)
            branches = [((air, max(cards - 1, 0), fighters), 1 - strike)]
            if fighters:
                branches.append(((air - 1, cards - 1, fighters - 1), strike))
            for key, share in branches:
                if share:
                    after[key] = after.get(key, Fraction(0)) + chance * share
        unhit = after
    return 1 - sum(unhit.values(), Fraction(0))


@lru_cache(maxsize=256)
def totals(dice: Dice) -> Mapping[int, int]:
    ways = Counter({dice.plus: 1})
    for sides in dice.sides:
        before, ways = ways, Counter()
        for face in possible_faces(sides):
            for total, count in before.items():
                ways[total + face] += count
    return ways


def chances(dice: Dice, to_beat: int | Dice, judge: Callable[[int, int], T]) -> dict[T, Fraction]:
    """The chance of each answer that `judge` gives for a total and the number that it has to beat."""
    other = to_beat if isinstance(to_beat, Dice) else Dice((), to_beat)
    if sum(dice.sides + other.sides) > MAX_FACES:
        raise Refusal(f"Odds are worked out for up to {MAX_FACES:,} faces in all.")
    ways: Counter[T] = Counter()
    for total, count in totals(dice).items():
        for number, other_count in totals(other).items():
            ways[judge(total, number)] += count * other_count
    return {answer: Fraction(count, ways.total()) for answer, count in ways.items()}


@lru_cache(maxsize=256)
def versus(dice: Dice, modifier: int, to_beat: int | Dice) -> tuple[Fraction, ...]:
    """Returns the chances that the roll beats, ties with and falls short of `to_beat`."""
    found = chances(dice, to_beat, lambda total, number: verdict_of(total + modifier, number))
    return tuple(found.get(verdict, Fraction(0)) for verdict in Verdict)


@lru_cache(maxsize=256)
def any_effect(dice: Dice, modifier: int, defence: int | Dice | None, results: ResultList) -> Fraction | None:
    """Returns the chance of any effect by the referee's bands, or of beating the defence if there are no bands."""
    if defence is None and (results.needs_defence or not results.bands):
        return None

    def judge(total: int, number: int) -> bool:
        result = results.read(dice, total, modifier, number)
        return result.has_effect if result else total + modifier > number

    return chances(dice, defence or 0, judge).get(True, Fraction(0))


def scare_nobody_fails(values: ScareValues, units: int) -> Fraction:
    return Fraction(values.panics - 1, values.die) ** units


def scare_somebody_runs(values: ScareValues, units: int) -> Fraction:
    return 1 - Fraction(values.runs - 1, values.die) ** units


def sabotage_victims(fails_on: Sequence[int], die: int, random_order: bool = False) -> list[Fraction]:
    if not fails_on:
        return []
    passes = [Fraction(die - limit, die) for limit in fails_on]
    round_ends = 1 - prod(passes, start=Fraction(1))
    if random_order:
        reached = {own: _reached_in_random_order(passes, own) for own in set(passes)}
        return [reached[own] * (1 - own) / round_ends for own in passes]
    before = accumulate(passes, lambda so_far, own: so_far * own, initial=Fraction(1))
    return [reach * (1 - own) / round_ends for reach, own in zip(before, passes, strict=False)]


def sabotage_of(tables: Tables, state: State, line: Sequence[Stand]) -> list[Fraction]:
    limits = tuple(tables.sabotage_fails_on(stand.type) for stand in line)
    return _remembered_victims(limits, tables.book.sabotage_die, state.options["sabotage_order"] == "random")


_remembered_victims = lru_cache(maxsize=4)(sabotage_victims)


def _reached_in_random_order(passes: list[Fraction], own: Fraction) -> Fraction:
    """Returns the chance that all AFVs ahead of this one pass, when every order is equally likely."""
    others = Counter(passes) - Counter([own])
    # By how many are ahead: the chance that all pass, summed over every such set. AFVs alike are taken together.
    sets = [Fraction(1)]
    for chance, alike in others.items():
        group = [comb(alike, ahead) * chance**ahead for ahead in range(alike + 1)]
        before, sets = sets, [Fraction(0)] * (len(sets) + alike)
        for first, share in enumerate(before):
            for second, other_share in enumerate(group):
                sets[first + second] += share * other_share
    return sum((total / comb(len(passes) - 1, ahead) for ahead, total in enumerate(sets)), Fraction(0)) / len(passes)
