import pytest

from sedan_assistant.dyle import counters, guide
from sedan_assistant.dyle.commands import AnswerCheck, NextPhase, SendToParis
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.dyle_sentences import dates
from sedan_assistant.storage.shipped import dyle_book

BOOK = dyle_book()


def advanced(state, phases):
    for _ in range(phases):
        state = NextPhase().run(BOOK, state).apply(state)
    return state


def test_each_phase_shows_only_the_cases_that_apply():
    states = [advanced(DyleState(), n) for n in range(20)]
    cases = ["".join(sorted({point.case for point in guide.points_now(BOOK, state)})) for state in states]
    assert cases[:8] == ["A", "B", "C", "", "F", "DF", "", "DF"]
    assert cases[8:14] == ["", "", "F", "EF", "", "EF"]
    assert [(state.turn, state.phase) for state in states[7:9]] == [(1, 5), (2, 0)]


def test_a_turn_is_two_days_from_10_may():
    assert [dates(BOOK, turn) for turn in (1, 5, 12)] == ["10–11 May 1940", "18–19 May 1940", "1–2 June 1940"]


@pytest.mark.parametrize(
    ("turn", "facts", "answer", "case"),
    [
        (3, {"garrison"}, "To Paris, and no further", "F"),
        (2, {"garrison", "Maginot"}, "To Paris, and no further", "F"),
        (2, {"air", "Maginot"}, "Yes, freely", "E"),
        (3, {"Maginot"}, "Yes, freely", "E"),
        (1, {"low countries"}, "Yes, in its own country", "D"),
        (1, {"west of Givet"}, "It must advance", "D"),
        (1, set(), "No", "D"),
        (2, {"Maginot", "in Belgium"}, "No", "E"),
        (2, {"in Belgium"}, "Only to escape or to fill a gap", "E"),
        (2, set(), "Yes, freely", "E"),
    ],
)
def test_may_this_unit_move(turn, facts, answer, case):
    verdict = BOOK.verdicts[guide.may_move(turn, frozenset(facts))]
    assert (verdict.answer, verdict.case) == (answer, case)


def test_two_questions_reach_every_verdict():
    reached = {
        guide.may_move(turn, frozenset({unit, place}))
        for turn in (1, 2, 3)
        for unit in guide.unit_choices(DyleState(turn, threatened_on=1)) or [""]
        for place in guide.place_choices(turn, unit) or [""]
    }
    assert reached == set(BOOK.verdicts)


def test_paris_is_checked_after_each_mechanized_movement_until_it_is_threatened():
    assert [advanced(DyleState(), n).check_due for n in range(6)] == [None] * 5 + [1]
    state = advanced(DyleState(), 5)
    state = advanced(AnswerCheck(False).run(BOOK, state).apply(state), 6)
    assert state.check_due == 2
    state = advanced(AnswerCheck(True).run(BOOK, state).apply(state), 6)
    assert (state.check_due, state.threatened_on) == (None, 2)


@pytest.mark.parametrize(("units", "owed"), [("6 + 6 + 2", 1), ("6 + 6 + 3", 0), ("2 x 6-6, 3-4 Reserve", 0)])
def test_the_garrison_is_15_points(units, owed):
    state = DyleState(threatened_on=1)
    assert counters.still_owed(BOOK, SendToParis(units).run(BOOK, state).apply(state)) == owed


def test_the_garrison_is_still_owed_on_turn_3():
    state = DyleState(turn=3, phase=3, threatened_on=1)
    assert counters.still_owed(BOOK, state) == 15
    assert any("15 strength points" in point.text for point in guide.points_now(BOOK, state))


def test_history_lost_20_units_and_67_points():
    losses = counters.historical_losses(BOOK)
    assert (len(losses), counters.strength(losses), BOOK.channel_turn) == (20, 67, 5)


@pytest.mark.parametrize("text", ["", "six", "6-", "0 x 6-4", "600-4", "66", "3 x 26 Second Army", "6 4", "2 6-6"])
def test_what_is_no_counter_is_refused(text):
    with pytest.raises(Refusal, match="counter"):
        counters.counters_in(text)
