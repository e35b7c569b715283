"""What each command records, and the edges of the Paris sketch."""

import pytest

from sedan_assistant.dyle import commands as d
from sedan_assistant.dyle import counters, guide, paris, sketch
from sedan_assistant.dyle import state as s
from sedan_assistant.dyle.state import Counter, DyleState
from sedan_assistant.refusal import Refusal
from sedan_assistant.storage.shipped import dyle_book

BOOK = dyle_book()


def after(*commands, **start):
    state = DyleState(**start)
    for command in commands:
        state = command.run(BOOK, state).apply(state)
    return state


@pytest.mark.parametrize(
    ("asked", "begun"),
    [
        ((7, -2), (1, -2, "Set-up", None)),
        ((7, -1), (1, -1, "Pre-game move", None)),
        ((4, 2), (4, 2, BOOK.phases[2], None)),
        ((4, 3), (4, 3, BOOK.phases[3], 4)),
        ((5, 0), (5, 0, BOOK.phases[0], 4)),
    ],
)
def test_a_paris_check_stays_due_only_after_its_mechanized_movement(asked, begun):
    assert d.GoTo(*asked).run(BOOK, DyleState(4, 4, check_due=4)) == s.PhaseBegun(*begun, corrected=True)


@pytest.mark.parametrize(
    "command",
    [
        d.GoTo(1, 6),
        d.GoTo(1, -3),
        d.Sketch(((19, 0),), "allied"),
        d.Sketch(((1, 0),), "river"),
        d.StrikeFromGarrison(Counter(6)),
    ],
)
def test_what_is_off_the_turn_the_sketch_or_the_list_is_refused(command):
    with pytest.raises(Refusal):
        command.run(BOOK, DyleState())


@pytest.mark.parametrize(
    "command", [d.EndGame(None), d.SetParisOption(True), d.Sketch(((1, 0),), ""), d.Sketch(((2, 0),), "allied")]
)
def test_what_changes_nothing_records_nothing(command):
    assert command.run(BOOK, DyleState(sketch=frozenset({((2, 0), "allied")}))) is None


def test_a_threat_owes_15_points_whether_it_is_answered_or_corrected():
    assert d.CorrectCheck(True).run(BOOK, DyleState(3, 0, check_due=2)) == s.ParisChecked(2, True, 15)
    assert d.CorrectCheck(True).run(BOOK, DyleState(3, 0)) == s.ParisChecked(3, True, 15, corrected=True)
    assert counters.still_owed(BOOK, DyleState()) == 0


def test_the_garrison_is_counted_as_units_join_and_leave():
    six, three = Counter(6, 4), Counter(3)
    state = after(d.SendToParis("2 x 6-4"), threatened_on=1)
    assert d.SendToParis("3").run(BOOK, state) == s.GarrisonChanged((three,), False, 15, 15)
    struck = d.StrikeFromGarrison(six).run(BOOK, state)
    assert struck == s.GarrisonChanged((six,), True, 6, 15) and struck.apply(state).garrison == (six,)
    assert (six.face, three.face) == ("6-4", "3")


def test_the_limits_themselves_are_allowed():
    assert after(d.EndGame("x" * 200)).result == "x" * 200
    assert len(counters.counters_in(", ".join(["50 x 1-4"] * 10))) == 500
    assert d.RecordLosses("0-4").run(BOOK, DyleState()) == s.LossesChanged((Counter(0, 4),), False)
    assert counters.doubtful([Counter(9, 9), Counter(10, 4)]) == [Counter(10, 4)]


def test_reaching_the_channel_can_be_taken_back():
    assert after(d.ReachChannel(4), d.ReachChannel(None)).channel_turn is None


def test_only_questions_that_matter_are_asked():
    assert list(guide.unit_choices(DyleState(2))) == ["air", "ground"] and all(guide.unit_choices(DyleState()).values())
    assert guide.unit_choices(DyleState(3)) == guide.place_choices(3, "ground") == guide.place_choices(1, "air") == {}


def test_distance_is_the_number_of_steps_from_paris():
    ring, seen = {paris.PARIS}, set()
    for steps in range(4):
        assert {paris.distance(place) for place in ring} == {steps}
        seen |= ring
        ring = {beside for place in ring for beside in paris.neighbours(place)} - seen


def test_a_line_of_17_is_shown_and_does_not_threaten():
    state = after(d.Sketch(((17, 0), (18, 0)), "mechanized"))
    assert sketch.sketched_line(BOOK, state) is None and len(sketch.shown_line(BOOK, state)) == 17
    assert len(sketch.sketched_line(BOOK, state, 17)) == 17
    assert paris.paris_threat([(1, 0)], [], reach=1) == [paris.PARIS]
    assert paris.paris_threat([(1, 0)], [], reach=0) is None


@pytest.mark.parametrize(("mark", "length"), [("allied", 10), ("impassable", 9)])
def test_the_sketched_line_bends_round_what_is_marked_until_that_is_cleared(mark, length):
    marks = d.Sketch(((8, 0),), "mechanized"), d.Sketch(((4, 0),), mark)
    assert len(sketch.sketched_line(BOOK, after(*marks))) == length
    assert len(sketch.sketched_line(BOOK, after(*marks, d.Sketch(((4, 0),), "")))) == 8


def test_a_unit_in_paris_blocks_the_sketched_line_unless_the_option_is_off():
    marks = d.Sketch(((8, 0),), "mechanized"), d.Sketch((paris.PARIS,), "allied")
    assert paris.PARIS in paris.held([paris.PARIS]) and s.DyleStarted(True).apply(DyleState()) == DyleState()
    assert len(sketch.sketched_line(BOOK, after(*marks, d.SetParisOption(False)))) == 8
    assert sketch.sketched_line(BOOK, after(*marks, d.SetParisOption(False), d.SetParisOption(True))) is None
