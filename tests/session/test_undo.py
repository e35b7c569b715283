"""Undo and Redo, of faces and of whole actions."""

import pytest

from sedan_assistant.rules.battle.rolls import DiceRolled
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import ResolveTask
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.turns import NextTurn, RollDice, SetOption
from sedan_assistant.storage.game import Game
from sedan_assistant.views.commands import Back, Redo, Undo
from tests.games import do
from tests.session.moves import faces, give, play, question_of

DICE = RollDice("4d6")


def test_undo_takes_back_a_face_and_redo_restores_it(real):
    state = real.current().state
    assert play(real, DICE, 5, 2, 6).undoes == "the last face"
    updates = [do(real, command) for command in (Undo(), Undo(), Undo(), Redo(), Redo(), Undo(), Redo(), Redo())]
    assert ["".join(faces(update)["RollDice"]) for update in updates] == ["52", "5", "", "5", "52", "5", "52", "526"]
    assert [update.can_redo for update in updates] == [True] * 7 + [False]
    assert (updates[0].done, updates[-1].done) == ("Undone: the face 6.", "Redone: the face 6.")
    assert real.current().state is state
    assert give(real, DICE, 1).state.last(DiceRolled).roll.faces == (5, 2, 6, 1)


def test_a_face_that_is_taken_back_is_gone_from_the_file(real):
    play(real, DICE, 5, 2)
    do(real, Undo())
    assert [answer.value for answer in Game.read(real.path).waiting[0].answers] == ["5"]


def test_a_new_face_ends_the_redo(real):
    play(real, DICE, 5, 2)
    do(real, Undo())
    assert not give(real, DICE, 3).can_redo
    update = real.send(Redo())
    assert update.refused and faces(update) == {"RollDice": ["5", "3"]}


def test_undo_takes_back_a_later_action_and_leaves_the_faces(real):
    play(real, DICE, 5)
    update = do(real, NextTurn(), Undo())
    assert (update.state.turn, faces(update)) == (1, {"RollDice": ["5"]})


def test_a_finished_roll_is_undone_whole(real):
    before, after = real.current().state, play(real, DICE, 1, 2, 3, 4).state
    assert [do(real, command).state for command in (Undo(), Redo())] == [before, after]


def test_a_half_rolled_task_goes_with_its_card_and_comes_back_with_its_faces(real):
    play(real, Draw(DeckName.EVENT), "sabotage")
    play(real, ResolveTask(real.state.tasks[0].id), 4)
    assert do(real, NextTurn(), Undo(), Undo()).questions == ()
    assert faces(do(real, Redo())) == {"ResolveTask": ["4"]}


@pytest.mark.parametrize("dice", ["table", "app"])
def test_back_takes_back_each_face_and_then_gives_the_roll_up_without_rolling(real, dice):
    play(real, DICE, 5, 2)
    state = do(real, SetOption("dice", dice)).state
    assert [faces(do(real, Back(question_of(real, DICE)))) for _ in range(3)] == [
        {"RollDice": ["5"]},
        {"RollDice": []},
        {},
    ]
    assert real.current().state is state


@pytest.mark.parametrize("command", [Undo(), Redo()])
def test_a_new_game_has_nothing_to_undo_or_redo(battle, command):
    update = battle.send(command)
    assert (update.refused, update.undoes, update.can_redo) == (True, "", False)
