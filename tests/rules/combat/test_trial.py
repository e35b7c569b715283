"""A shot that is only tried, and the odds and needs of natural rolls."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from sedan_assistant.rules.battle.attacks import Verdict
from sedan_assistant.rules.combat.needs import runs
from sedan_assistant.rules.combat.shot import Aim
from sedan_assistant.rules.combat.trial import plan_trial, try_shot
from sedan_assistant.rules.odds import any_effect
from sedan_assistant.rules.pieces import Dice, Side, Unit
from sedan_assistant.rules.tables.combat_edits import set_results
from sedan_assistant.rules.tables.combat_rules import Natural, Reading, Result, ResultList
from sedan_assistant.views.needs import needs_text
from tests.table import Table
from tests.taught import BY_MARGIN, BY_MULTIPLES, DESTROYED, NOTHING, PINNED

JAMMED = Result(says="Jammed")
NATURALS = (Natural("highest", DESTROYED), Natural(1, NOTHING), Natural(4, JAMMED))
BY_TOTAL = ResultList(Reading.TOTAL, BY_MARGIN.bands)
ON_PAPER = {
    "margin": (BY_MARGIN, lambda total, defence: (total > defence) + (total >= defence + 3)),
    "multiples": (BY_MULTIPLES, lambda total, defence: (total > defence) + (total >= 2 * defence)),
    "total": (BY_TOTAL, lambda total, _: (total >= 1) + (total >= 3)),
}


def tried(results, die, defence, shows=1, extra=0):
    table, panzer, target = Table(), Unit(Side.GERMAN, type="PzKpfw III"), Unit(Side.FRENCH, type="R-35")
    aim = Aim(panzer, target=target, to_beat=defence, die=die, extra=extra)
    return try_shot(plan_trial(set_results(table.tables, True, results), table.state, aim), shows)


@pytest.mark.parametrize(
    ("results", "die", "defence", "chances"),
    [(BY_MARGIN, "d8+1", "d6", ("5/16", "1/4", "7/16")), (BY_MULTIPLES, "d8", "3", ("3/8", "1/4", "3/8"))],
)
def test_the_reference_odds(results, die, defence, chances):
    found = tried(results, die, defence).chances
    assert list(found.items()) == list(zip((NOTHING, PINNED, DESTROYED), map(Fraction, chances), strict=True))


def test_each_sum_of_faces_is_read_against_what_the_defence_shows():
    faces = tried(BY_MARGIN, "2d6+1", "d6+1", shows=5).faces
    assert list(faces) == list(range(2, 13))
    assert [faces[shown] for shown in (5, 6, 7, 8)] == [NOTHING, PINNED, PINNED, DESTROYED]


def test_with_no_bands_a_trial_gives_a_verdict():
    assert tried(ResultList(), "2d6", "1").chances == {Verdict.BEATS: 1, Verdict.TIES: 0, Verdict.FALLS_SHORT: 0}
    assert tried(ResultList(), "d6", "1").faces[1] == Verdict.TIES


def test_a_trial_needs_a_defence_unless_its_bands_go_by_total():
    assert tried(BY_TOTAL, "d12", "").faces[12] == DESTROYED
    assert tried(BY_MARGIN, "d6", "") is tried(ResultList(), "d6", "") is None


@pytest.mark.parametrize("reading", ON_PAPER)
@pytest.mark.parametrize("dice", [Dice((4,)), Dice((8,), 1), Dice((6, 6), -2)], ids=str)
def test_the_odds_and_needs_with_naturals_are_those_of_every_throw(reading, dice):
    bands, level = ON_PAPER[reading]
    results = evolve(bands, naturals=NATURALS)

    def on_paper(shown, added, defence):
        natural = {sum(dice.sides): DESTROYED, 1: NOTHING, 4: JAMMED}
        return natural.get(shown, (NOTHING, PINNED, DESTROYED)[level(shown + dice.plus + added, defence)])

    throws = [sum(faces) for faces in product(*(range(1, sides + 1) for sides in dice.sides))]
    for added, (defence, numbers) in product((-6, 0, 5), ((3, [3]), (Dice((4,), 1), [2, 3, 4, 5]))):
        ways = Counter(on_paper(shown, added, number) for shown in throws for number in numbers)
        trial = tried(results, str(dice), str(defence), shows=2, extra=added)
        assert {r: p for r, p in trial.chances.items() if p} == {r: Fraction(n, ways.total()) for r, n in ways.items()}
        assert any_effect(dice, added, defence, results) == 1 - Fraction(ways[NOTHING], ways.total())
        assert trial.faces == {shown: on_paper(shown, added, 3) for shown in throws}
        if defence == 3 or reading == "total":
            found = runs(dice, added, defence, results, lambda result: result)
            assert {shown: run.result for run in found for shown in range(run.low, run.high + 1)} == trial.faces


def test_the_needs_name_a_natural_only_where_no_one_number_covers_it():
    results = evolve(BY_MARGIN, naturals=NATURALS[:2])
    assert needs_text(Dice((6,)), 3, 3, results) == "2 to pin, 3 or more to destroy"
    assert needs_text(Dice((6,)), 0, 9, results) == "6 to destroy"
    assert needs_text(Dice((6,)), 0, Dice((4,)), results) == (
        "1 to pin, 3 or more to destroy; the die's highest: destroyed; a natural 1: no effect"
    )
