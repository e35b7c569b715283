import pytest

from sedan_assistant.dyle import counters, guide
from sedan_assistant.dyle.commands import AnswerCheck, GoTo, NextPhase, SendToParis
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.dyle_sentences import dates
from sedan_assistant.reports.reference import dyle_topics
from sedan_assistant.storage.shipped import dyle_book, toml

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
        for unit in guide.unit_choices(DyleState(turn, 5, threatened_on=1)) or [""]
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


def test_the_rules_call_our_rulings_ours():
    (case,) = (topic for topic in dyle_topics(toml("reference.toml"), BOOK) if topic.key == "D")
    for words in ("mechanized units", "air units"):
        assert {block.tag for block in case.blocks if words in block.text.lower()} == {"Our ruling"}


def test_the_paris_check_can_be_answered_while_the_guide_asks_for_it():
    moving = DyleState(2, 2)
    assert "Check Paris" in guide.points_now(BOOK, moving)[0].text
    assert AnswerCheck(True).run(BOOK, moving).apply(moving).threatened_on == 2
    safe = AnswerCheck(False).run(BOOK, moving).apply(moving)
    assert AnswerCheck(False).run(BOOK, safe) is None
    assert [advanced(safe, phases).check_due for phases in (1, 7)] == [None, 3]
    played_again = GoTo(2, 1).run(BOOK, safe).apply(safe)
    assert advanced(played_again, 2).check_due == 2


def test_nothing_excuses_an_advancing_unit_from_its_full_allowance():
    duties = [guide.points_now(BOOK, DyleState(1, phase))[0] for phase in (3, 5)]
    for said in (BOOK.verdicts["advance"].reason, *(duty.text + duty.ruling for duty in duties)):
        assert "full allowance" in said and "Antwerp to Namur" in said
        assert "may stop" not in said and "may stay" not in said


@pytest.mark.parametrize(("turn", "phase"), [(2, 3), (3, 3), (3, 5), (9, 3)])
def test_the_guide_first_says_that_a_full_garrison_stays(turn, phase):
    state = DyleState(turn, phase, threatened_on=1, garrison=counters.counters_in("6 + 6 + 3"))
    assert guide.points_now(BOOK, state)[0].text == "The garrison stays in Paris to the end of the game."
