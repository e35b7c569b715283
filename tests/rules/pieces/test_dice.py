from collections import Counter
from itertools import product
from math import sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle import chance
from sedan_assistant.rules.battle.chance import Chance
from sedan_assistant.rules.pieces.dice import Dice, parse_dice


@pytest.mark.parametrize(
    ("text", "dice"),
    [("d6", Dice((6,))), (" 2D6 + 1 ", Dice((6, 6), 1)), ("1d8−1", Dice((8,), -1)), ("d8+d4", Dice((8, 4)))],
)
def test_dice_as_people_type_them(text, dice):
    assert parse_dice(text) == dice


@pytest.mark.parametrize("text", ["", "6", "d", "d1", "0d6", "d7x", "d6 1", "d6-d4", "d6+", "999999d999999", "d٣"])
def test_what_is_no_roll_is_refused_by_name(text):
    with pytest.raises(Refusal, match="“"):
        parse_dice(text)


@given(st.text(max_size=20) | st.text("0123456789dD+- ", max_size=14))
def test_any_text_is_refused_or_read_as_dice_that_spell_back(text):
    try:
        dice = parse_dice(text)
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert parse_dice(str(dice)) == dice


def is_even(seen, kinds):
    """Pearson's test at about 1 in 3,000, by the Wilson-Hilferty approximation."""
    expected, freedom = len(seen) / len(kinds), len(kinds) - 1
    counts = Counter(seen)
    statistic = sum((counts[kind] - expected) ** 2 / expected for kind in kinds)
    return statistic < freedom * (1 - 2 / (9 * freedom) + 3.4 * sqrt(2 / (9 * freedom))) ** 3


def faces_are_fair(sides):
    source = Chance(7, {})
    return is_even([source.roll("test", Dice((sides,)), "").total for _ in range(20_000)], range(1, sides + 1))


def pairs_are_fair():
    """Within one roll, and from one roll to the next."""
    source, pairs = Chance(8, {}), list(product(range(1, 7), repeat=2))
    within = [source.roll("test", Dice((6, 6)), "").faces for _ in range(8000)]
    across = [(first[0], second[0]) for first, second in zip(within[::2], within[1::2], strict=True)]
    return is_even(within, pairs) and is_even(across, pairs)


def shuffles_are_fair():
    deals = []
    for seed in range(6000):
        source, pile, deal = Chance(seed, {}), list("abcd"), ""
        while pile:
            deal += source.draw("test", pile, ())[0]
            pile.remove(deal[-1])
        deals.append(deal)
    return is_even(deals, ["".join(order) for order in product("abcd", repeat=4) if len(set(order)) == 4])


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20])
def test_dice_are_fair(sides):
    assert faces_are_fair(sides)


def test_dice_are_independent_and_shuffles_fair():
    assert pairs_are_fair()
    assert shuffles_are_fair()


def test_the_fairness_tests_catch_a_loaded_source(monkeypatch):
    fair = chance.app_number

    def loaded(seed, stream, count, index, size):
        return 0 if fair(seed, "load", count, index, 12) == 0 else fair(seed, stream, count, index, size)

    monkeypatch.setattr(chance, "app_number", loaded)
    assert not faces_are_fair(6)
    assert not shuffles_are_fair()


def test_the_fairness_tests_catch_dice_that_follow_each_other(monkeypatch):
    fair = chance.app_number
    monkeypatch.setattr(chance, "app_number", lambda seed, stream, count, _, size: fair(seed, stream, count, 0, size))
    assert faces_are_fair(6)
    assert not pairs_are_fair()
