"""A double press is judged by when the keys were pressed, and never by when they were handled."""

import time

import pytest

from sedan_assistant.dyle.commands import NextPhase
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.corrections.of_cards import Redraw
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.forces.roster import RemoveStands
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.turns import NextTurn, RollDice
from sedan_assistant.session.dyle import DyleSession
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.views.commands import Give, Undo
from tests.games import do
from tests.session.moves import faces, last_roll, question_of

DRAW = Draw(DeckName.FRENCH)


def drawn(session):
    return len(session.state.decks[DeckName.FRENCH].discards)


@pytest.mark.parametrize(
    ("presses", "repeated"),
    [
        ((100, 100.5, 101), [False, False, False]),
        ((100, 100.29), [False, True]),
        ((100, 100.31), [False, False]),
        ((100, 100.2, 100.4), [False, True, False]),
        ((0, 0.1), [False, True]),
        ((100, 5), [False, False]),
        ((None, None), [False, False]),
    ],
)
def test_presses_that_are_handled_all_at_once_count_by_their_own_times(battle, presses, repeated):
    assert [battle.send(DRAW, at=at).repeated for at in presses] == repeated
    assert drawn(battle) == repeated.count(False)


def test_a_double_press_is_one_however_late_its_second_half_is_handled(battle):
    battle.send(DRAW, at=100)
    time.sleep(0.35)
    update = battle.send(DRAW, at=100.1)
    assert (update.repeated, update.refused, update.outcomes, drawn(battle)) == (True, False, (), 1)


def test_different_keys_in_quick_succession_all_count(battle):
    commands = (DRAW, Draw(DeckName.GERMAN), NextTurn(), DRAW)
    assert [battle.send(command, at=100 + n / 20).repeated for n, command in enumerate(commands)] == [False] * 3 + [
        True
    ]


def test_a_draw_counts_straight_after_its_undo(battle):
    for n, command in enumerate((DRAW, Undo(), DRAW)):
        battle.send(command, at=100 + n / 20)
    assert drawn(battle) == 1


def test_a_refused_press_does_not_swallow_the_next(battle):
    assert [battle.send(RollDice("d1"), at=at).refused for at in (100, 100.1)] == [True, True]


def test_the_same_face_twice_is_two_faces(real):
    do(real, dice := RollDice("3d6"))
    for at in (100, 100.1):
        update = real.send(Give(question_of(real, dice), ("6",)), at=at)
    assert faces(update) == {"RollDice": ["6", "6"]}


def test_a_double_click_on_redraw_or_re_roll_is_one_though_the_id_has_changed(battle):
    do(battle, DRAW, RollDice("d6"))
    redraws = [battle.send(Redraw(DRAW.deck, battle.state.shown[DRAW.deck].id), at=at) for at in (100, 100.1)]
    re_rolls = [battle.send(Reroll(last_roll(battle)), at=at) for at in (100.15, 100.2)]
    assert [update.repeated for update in redraws + re_rolls] == [False, True, False, True]


def test_a_double_click_takes_one_line_off_a_list(real):
    for at in (100, 100.1):
        real.send(RemoveStands((real.state.stands[0].id,)), at=at)
    assert len(real.state.roster(Side.FRENCH)) == 4


def test_the_dyle_plans_phases_go_by_the_time_of_the_press_too(tmp_path):
    session = DyleSession.new(DataFolder(tmp_path), tmp_path / "dyle.sedan")
    phases = [session.send(NextPhase(), at=at).state.phase for at in (100, 100.5, 100.6, 101)]
    session.close()
    assert phases == [-1, 0, 0, 1]
