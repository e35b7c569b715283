"""Rolls that wait for real dice while the game goes on around them."""

from unittest import mock

import pytest

from sedan_assistant.importing.armies.scare_units import units_in
from sedan_assistant.rules.battle.attacks import AttackRolled, Verdict
from sedan_assistant.rules.battle.chance import NeedDie
from sedan_assistant.rules.battle.outcomes import Corrected
from sedan_assistant.rules.battle.rolls import DiceRolled, Sabotaged
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import ResolveTask
from sedan_assistant.rules.combat import attack as attacks
from sedan_assistant.rules.combat import panzer_scare
from sedan_assistant.rules.combat.panzer_scare import PanzerScare, may_test
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.forces.roster import RenameStand, SetStatus
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.tables.model import UserTables
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.turns import NextTurn, RollDice, SetOption
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.views.commands import Give, GiveDie, LetApp, SetTables, Undo
from tests.games import do, open_battle, record
from tests.session.moves import faces, give, last_roll, play, question_of, shot, stand


def test_an_attack_is_planned_once_however_many_faces_it_waits_for(real):
    with mock.patch.object(attacks, "plan_all", side_effect=attacks.plan_all) as plan:
        play(real, shot(real, to_beat="2d6"), 5, 3, 1)
    assert plan.call_count == 1
    assert real.state.last(AttackRolled).shots[0].verdict == Verdict.BEATS


def test_several_faces_at_once_run_no_more_rules_than_one_face_and_looking_runs_none(real):
    play(real, RollCpts(), 1)
    asked, runs = play(real, RollDice("6d6")).asked.id, []
    for values in (("1",), ("1", "2", "3")):
        with (
            mock.patch.object(RollDice, "run", autospec=True, side_effect=RollDice.run) as rule,
            mock.patch.object(RollCpts, "run", autospec=True, side_effect=RollCpts.run) as other,
        ):
            do(real, Give(asked, values))
            real.current()
        runs.append((rule.call_count, other.call_count))
    # The roll is run with the faces, and then each open roll is tried once to learn what it needs.
    assert runs == [(2, 1), (2, 1)]


BETWEEN = {
    "Cpts": (RollCpts(), 1, 2, 3),
    "loose dice": (RollDice("d6"), 4),
    "the Scare": (PanzerScare(units_in("1")), 4),
    "a new turn": (NextTurn(),),
}


@pytest.mark.parametrize("between", BETWEEN)
@pytest.mark.parametrize("given_before", [0, 1])
def test_a_re_roll_stays_with_its_attack_whatever_is_rolled_before_it_is_answered(real, between, given_before):
    play(real, shot(real, to_beat="d6"), 1, 6)
    again, new = Reroll(last_roll(real)), (8, 2)
    play(real, again, *new[:given_before])
    before = play(real, *BETWEEN[between]).state
    update = give(real, again, *new[given_before:])
    assert (real.state.last(AttackRolled).shots[0].total, real.state.last(AttackRolled).shots[0].to_beat) == new
    assert [type(outcome) for outcome in update.outcomes] == [Corrected, AttackRolled]
    assert real.state.cpts == before.cpts


def test_cpts_begun_before_a_re_roll_and_finished_before_it_are_kept(real):
    play(real, shot(real), 1)
    play(real, RollCpts(), 1)
    play(real, again := Reroll(last_roll(real)))
    give(real, RollCpts(), 2, 7)
    real.close()
    reopened = open_battle(real.path)
    state = give(reopened, again, 8).state
    reopened.close()
    assert (state.last(AttackRolled).shots[0].total, [state.cpts[side].points for side in Side]) == (8, [3, 7])


@pytest.mark.parametrize("undone_first", [False, True])
def test_a_re_roll_does_not_pass_to_the_next_attack(real, undone_first):
    play(real, shot(real), 1)
    asked = play(real, Reroll(last_roll(real))).asked.id
    if undone_first:
        do(real, Undo())
    play(real, shot(real, band=Band.LONG), 2)
    assert real.send(Give(asked, ("8",))).refused == undone_first
    assert [fact.shots[0].roll.faces for fact in real.state.ledger] == [(8,), (2,)][undone_first:]


@pytest.mark.parametrize("order", ["player", "random"])
@pytest.mark.parametrize("renamed", ["R-35 #1", "Char B1-bis #1", "Somua S-35 #1"])
@pytest.mark.parametrize("given", [2, 4])
def test_renaming_an_afv_halfway_through_sabotage_keeps_the_faces(real, order, renamed, given):
    do(real, SetOption("sabotage_order", order))
    play(real, Draw(DeckName.EVENT), "sabotage")
    task, dice = ResolveTask(real.state.tasks[0].id), (3, 4, 5, 6, 3, 1)
    play(real, task, *dice[:given])
    update = do(real, RenameStand(stand(real, renamed).id, "Eure"))
    assert faces(update) == {"ResolveTask": [str(face) for face in dice[:given]]}
    assert f"Eure ({stand(real, 'Eure').tag}) rolls" in give(real, task, *dice[given:]).done
    assert tuple(test.roll.total for test in real.state.last(Sabotaged).tests) == dice


def test_a_face_does_not_pass_to_the_next_afv_when_its_own_is_destroyed(real):
    play(real, Draw(DeckName.EVENT), "sabotage")
    play(real, task := ResolveTask(real.state.tasks[0].id), 2)
    update = do(real, SetStatus((stand(real, "R-35 #1").id,), Status.DESTROYED))
    assert faces(update) == {"ResolveTask": ["2"]} and "B1-bis" in update.questions[0].need.purpose
    tests = give(real, task, 1).state.last(Sabotaged).tests
    assert [(test.name, test.roll.total) for test in tests] == [("R-35 (51)", 2), ("B1-bis (52)", 1)]


def test_renaming_the_firer_and_the_target_halfway_through_an_attack_keeps_the_face(real):
    play(real, attack := shot(real, to_beat="d6"), 7)
    do(real, RenameStand(attack.firer.stand, "Eure"), RenameStand(attack.target.stand, "Anton"))
    assert give(real, attack, 2).done.startswith("Somua (53) fires at PzKpfw III (1)")
    assert real.state.last(AttackRolled).shots[0].total == 7


def test_renaming_a_stand_halfway_through_the_scare_keeps_the_face(real):
    first, second = may_test(real.state)
    play(real, scare := PanzerScare(tuple(panzer_scare.Tester(stand=each.id) for each in (first, second))), 6)
    do(real, RenameStand(first.id, "Sappers"))
    assert "(54) rolls 6" in give(real, scare, 1).done and stand(real, "Sappers").status == Status.RAN_AWAY


@pytest.mark.parametrize(("values", "cause"), [(("2", "7"), "cannot show"), (("1", "2", "3"), "settled after 2")])
def test_if_one_face_is_refused_none_is_taken(real, values, cause):
    play(real, dice := RollDice("3d6"), 5)
    before = record(real)
    update = real.send(Give(question_of(real, dice), values))
    assert update.refused and cause in update.message
    assert (record(real), faces(update)) == (before, {"RollDice": ["5"]})


def test_the_same_command_again_goes_on_with_its_faces_and_another_starts_afresh(real):
    play(real, dice := RollDice("3d6"), 5)
    assert faces(do(real, dice)) == {"RollDice": ["5"]}
    assert faces(do(real, RollDice("2d6"))) == {"RollDice": []}


def test_the_app_can_finish_a_roll_and_keeps_the_faces_given(real):
    play(real, dice := RollDice("3d20"), 20)
    roll = do(real, LetApp(question_of(real, dice))).state.last(DiceRolled).roll
    assert (roll.faces[0], len(roll.faces), roll.real) == (20, 3, 1)


def test_a_missing_value_is_asked_for_once_and_remembered(battle):
    asked = do(battle, SetTables(UserTables()), RollCpts()).asked
    assert asked.need == NeedDie("values", "german_cpts")
    assert do(battle, GiveDie(asked.id, "d4")).asked.need == NeedDie("values", "french_cpts")
    assert do(battle, GiveDie(asked.id, "d8")).questions == ()
    assert DataFolder(battle.folder.path).tables.value("french_cpts") == "d8"
    assert do(battle, NextTurn(), RollCpts()).asked is None


def test_one_more_unit_waits_for_its_die_across_a_restart(real):
    play(real, PanzerScare(units_in("Zouaves")), 5)
    play(real, more := panzer_scare.TestMore(units_in("Sappers, Gunners")), 6)
    real.close()
    again = open_battle(real.path)
    assert "Sappers rolls 6" in give(again, more, 1).done
    again.close()
