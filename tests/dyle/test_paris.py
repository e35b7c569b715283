import random
from itertools import pairwise

import pytest

from sedan_assistant.dyle import paris_threat

STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)]


def around(place):
    return {(place[0] + q, place[1] + r) for q, r in STEPS}


def ring(radius):
    span = range(-radius, radius + 1)
    return [(q, r) for q in span for r in span if max(abs(q), abs(r), abs(q + r)) == radius]


def test_a_clear_line_of_16_threatens_and_one_of_17_does_not():
    assert paris_threat([(16, 0)], []) == [(q, 0) for q in range(15, -1, -1)]
    assert paris_threat([(17, 0)], []) is None


def test_a_closed_screen_holds():
    assert paris_threat([(10, 0)], ring(4)) is None


def test_a_line_that_bends_to_17_does_not_threaten():
    assert len(paris_threat([(15, 0)], [(8, 0)], reach=17)) == 17
    assert paris_threat([(15, 0)], [(8, 0)]) is None
    assert len(paris_threat([(14, 0)], [(8, 0)])) == 16


def test_the_german_unit_may_stand_in_a_zone_of_control_but_paris_may_not():
    assert len(paris_threat({(5, 0)}, {(6, 0)})) == 5
    assert paris_threat({(5, 0)}, {(-1, 0)}) is None


def test_a_unit_in_paris_blocks_unless_the_option_ignores_it():
    assert paris_threat([(3, 0)], [(0, 0)]) is None
    assert paris_threat([(3, 0)], [(0, 0)], unit_in_paris_blocks=False) == [(2, 0), (1, 0), (0, 0)]


def test_hexes_that_cannot_be_entered_block_and_have_no_zone():
    assert paris_threat([(5, 0)], [], impassable=ring(2)) is None
    assert len(paris_threat([(5, 0)], [], impassable=[h for h in ring(2) if h != (2, 0)])) == 5


def test_the_edges():
    assert paris_threat([], []) is None
    assert paris_threat([(1, -1)], []) == [(0, 0)]
    assert paris_threat([(0, 0)], []) == []


def length_by_flooding(mechanized, closed):
    """Another way round: everything that the Germans can reach, one hex further at a time."""
    reached = set(mechanized)
    for length in range(1, 17):
        reached |= {h for place in reached for h in around(place)} - closed
        if (0, 0) in reached:
            return length
    return None


@pytest.mark.parametrize("seed", range(4))
def test_random_positions_agree_with_an_independent_search(seed):
    chance, found = random.Random(seed), []
    near, far = [h for n in range(2, 12) for h in ring(n)], [h for n in range(12, 19) for h in ring(n)]
    for _ in range(100):
        mechanized, allied = chance.sample(far, chance.randint(1, 3)), chance.sample(near, chance.randint(0, 30))
        impassable = chance.sample(near, chance.randint(0, 40))
        closed = {*allied, *impassable}.union(*map(around, allied))
        line = paris_threat(mechanized, allied, impassable=impassable)
        assert (line and len(line)) == length_by_flooding(mechanized, closed)
        found.append(line is not None)
        if line:
            assert line[-1] == (0, 0) and around(line[0]) & set(mechanized) and not closed & set(line)
            assert all(second in around(first) for first, second in pairwise(line))
    assert 20 < sum(found) < 80, "both answers must be well represented"
