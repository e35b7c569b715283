"""Faces and totals as they are typed, and the die that is asked for. Cpts are German 2d6 and French d8."""

import pytest

from sedan_assistant.reports.dice_record import dice_record
from sedan_assistant.rules.battle.chance import NeedDie, Wanted
from sedan_assistant.rules.battle.rolls import DiceRolled
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import ResolveTask
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.pieces import Unit, unit_of
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import SIDES, Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.turns import RollDice
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.views.commands import GiveDie, Redo, TypeFaces, Undo
from tests.games import do
from tests.session.moves import faces, give, last_roll, play, question_of, shot, stand
from tests.taught import DESTROYED


def typed(session, command, text):
    do(session, command)
    return session.send(TypeFaces(question_of(session, command), text))


@pytest.mark.parametrize(
    ("dice", "text", "wanted"),
    [
        ("4d6", "3425", (3, 4, 2, 5)),
        ("4d6", " 34, 2 5 ", (3, 4, 2, 5)),
        ("d10+d6", "105", (10, 5)),
        ("d10+d6", "05", (10, 5)),
        ("2d10", "110", (1, 10)),
        ("2d12", "1 12", (1, 12)),
        ("2d12", "122", (12, 2)),
        ("d10", "05", (5,)),
        ("d100+d6", "053", (5, 3)),
        ("d20", "17", (17,)),
        ("d100+d6", "005", (100, 5)),
        ("d66", "35", (35,)),
    ],
)
def test_a_run_that_reads_one_way(real, dice, text, wanted):
    assert typed(real, RollDice(dice), text).state.last(DiceRolled).roll.faces == wanted


@pytest.mark.parametrize(
    ("command", "text", "cause"),
    [
        (RollDice("2d12"), "112", "more than one way"),
        (RollCpts(), "3 4", "more than one way"),
        (RollDice("4d6"), "3475", "A d6 cannot show"),
        (RollDice("2d6"), "342", "cannot show"),
        (RollDice("2d6"), "3 4 2", "settled after 2"),
        (RollDice("2d6"), "7", "cannot show"),
        (RollCpts(), "19", "cannot"),
        (RollDice("2d6"), " ", "Type what"),
        (RollDice("2d6"), "1" * 401, "at most 400"),
    ],
    ids=range(9),
)
def test_anything_else_is_refused_and_no_face_is_taken(real, command, text, cause):
    update = typed(real, command, text)
    assert update.refused and cause in update.message and faces(update) == {type(command).__name__: []}


def test_a_short_run_leaves_the_rest_to_be_asked_for(real):
    assert faces(typed(real, RollDice("4d6"), "34")) == {"RollDice": ["3", "4"]}


def test_a_run_goes_on_through_the_defence_and_round_after_round_of_sabotage(real):
    assert ": 7 against defence 2 " in typed(real, shot(real, to_beat="d6"), "72").done
    play(real, Draw(DeckName.EVENT), "sabotage")
    assert "(52) rolls 2 and is immobilised" in typed(real, ResolveTask(real.state.tasks[0].id), "23222").done


@pytest.mark.parametrize(("text", "thrown"), [("9 5", 0), ("455", 2), ("4 5 5", 2)])
def test_cpts_take_a_total_or_faces_and_only_faces_reach_the_dice_record(real, text, thrown):
    typed(real, RollCpts(), text)
    assert [real.state.cpts[side].points for side in SIDES] == [9, 5]
    german = [each for each in dice_record(real.journal) if each.side == Side.GERMAN]
    assert sum(each.faces[6].total() for each in german) == thrown


@pytest.mark.parametrize(("text", "taken"), [("3", ["=3"]), ("12", ["=12"]), ("1", ["1"]), ("34", ["3", "4"])])
def test_a_lone_number_that_can_be_the_total_is_the_total(real, text, taken):
    assert faces(typed(real, RollCpts(), text)) == {"RollCpts": taken}


def test_undone_faces_and_totals_are_redone_until_something_new_is_given(real):
    play(real, dice := RollDice("4d6"), 3, 4)
    assert faces(do(real, Undo(), Undo())) == {"RollDice": []}
    update = do(real, Redo(), Redo())
    assert (faces(update), update.done, update.can_redo) == ({"RollDice": ["3", "4"]}, "Redone: the face 4.", False)
    do(real, Undo())
    assert not give(real, dice, 6).can_redo
    typed(real, RollCpts(), "9")
    assert [do(real, step).done for step in (Undo(), Redo())] == ["Undone: the total 9.", "Redone: the total 9."]


def foot_fires(session):
    attack = Attack(unit_of(stand(session, 54)), target=unit_of(stand(session, 1)))
    return attack, do(session, attack)


def test_foots_die_is_asked_for_once_and_remembered(real):
    attack, update = foot_fires(real)
    asked = update.asked.id
    assert update.asked.need == NeedDie("dice", "Foot")
    assert real.send(GiveDie(asked, "soon")).refused and real.send(TypeFaces(asked, "3")).refused
    assert do(real, GiveDie(asked, "d10")).asked.need.sides == 10
    assert real.send(GiveDie(asked, "d4")).refused
    give(real, attack, 9)
    assert do(real, Attack(Unit(Side.GERMAN, type="rifles"))).asked.need.sides == 10
    assert DataFolder(real.folder.path).tables.user.combat.dice == {"Foot": "d10"}


def test_a_skipped_die_logs_the_shot_for_the_referee_to_give_its_result(real):
    asked = foot_fires(real)[1].asked.id
    assert "No die is rolled" in do(real, GiveDie(asked, "")).done
    assert [each.need for each in foot_fires(real)[1].questions] == [Wanted.RESULT] * 2
    do(real, SetResult(last_roll(real), DESTROYED))
    assert stand(real, 1).status == Status.DESTROYED and dice_record(real.journal) == []
    assert real.send(Reroll(last_roll(real))).refused
