"""A command whose subject has gone is refused, and changes nothing."""

import pytest

from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import ResolveTask, SkipTask
from sedan_assistant.rules.combat import panzer_scare
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.panzer_scare import PanzerScare
from sedan_assistant.rules.corrections.by_hand import EndEffect
from sedan_assistant.rules.corrections.of_cards import Redraw
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.forces.roster import RemoveStands, RenameStand, SetKind, SetStatus
from sedan_assistant.rules.pieces import Unit, unit_of
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Kind, Status
from sedan_assistant.rules.turns import RollDice
from sedan_assistant.views.commands import Back, Give, GiveDie, LetApp, Undo
from tests.armies import adding
from tests.games import do, record
from tests.session.moves import last_roll, play, shot, stand


def refusal(session, command):
    before = record(session)
    update = session.send(command)
    assert update.refused and not update.outcomes and record(session) == before
    return update.message


ON_A_STAND = {
    "fire": lambda gone: Attack(unit_of(gone), "Main gun die|d8"),
    "fire at": lambda gone: Attack(Unit(Side.GERMAN, type="PzKpfw III"), "Main gun die|d6", target=unit_of(gone)),
    "rename": lambda gone: RenameStand(gone.id, "Eure"),
    "destroy": lambda gone: SetStatus((gone.id,), Status.DESTROYED),
    "change the kind": lambda gone: SetKind((gone.id,), Kind.GUN),
    "remove": lambda gone: RemoveStands((gone.id,)),
    "scare": lambda gone: PanzerScare((panzer_scare.Tester(stand=gone.id),)),
}


@pytest.mark.parametrize("what", ON_A_STAND)
def test_a_removed_stand_is_refused_though_another_has_its_name(real, what):
    gone = stand(real, "Somua S-35 #1")
    do(real, RemoveStands((gone.id,)), adding(Side.FRENCH, "Somua"))
    new = stand(real, "Somua S-35 #1")
    assert new.name == gone.name and new.id != gone.id
    assert refusal(real, ON_A_STAND[what](gone)) == "That stand is no longer in the game."


@pytest.mark.parametrize("command", [ResolveTask, SkipTask])
def test_a_closed_task_is_refused_though_another_is_open(real, command):
    for _ in range(2):
        play(real, Draw(DeckName.EVENT), "lines")
    closed = real.state.tasks[0].id
    do(real, SkipTask(closed))
    assert refusal(real, command(closed)) == "That task is no longer open."


def test_a_card_that_is_no_longer_the_last_is_not_redrawn(battle):
    first = do(battle, Draw(DeckName.FRENCH)).state.shown[DeckName.FRENCH].id
    do(battle, Draw(DeckName.FRENCH))
    assert "no longer the deck's last" in refusal(battle, Redraw(DeckName.FRENCH, first))
    assert "No card" in refusal(battle, Redraw(DeckName.GERMAN, first))


def test_a_roll_that_was_undone_is_not_made_again_though_another_has_followed(battle):
    do(battle, RollDice("d6"))
    undone = last_roll(battle)
    for then in (Undo(), RollDice("d8")):
        do(battle, then)
        assert "no such roll" in refusal(battle, Reroll(undone))


def test_a_re_roll_keeps_the_rolls_id_and_does_not_pass_to_a_later_roll(battle):
    do(battle, RollDice("d6"))
    first = last_roll(battle)
    later = do(battle, Reroll(first), RollDice("d8")).state.ledger[-1]
    again, still = do(battle, Reroll(first)).state.ledger
    assert (again.id, again.roll.sides, still) == (first, (6,), later)


def test_an_effect_is_ended_once(real):
    (effect,) = play(real, Draw(DeckName.EVENT), "fighters").state.effects
    do(real, EndEffect(effect.id))
    assert "ended already" in refusal(real, EndEffect(effect.id))


@pytest.mark.parametrize("answer", [lambda p: Give(p, ("3",)), lambda p: GiveDie(p, "d4"), LetApp, Back])
@pytest.mark.parametrize("gone", ["answered", "given up", "target undone"])
def test_an_answer_to_a_closed_question_is_refused(real, answer, gone):
    asked = play(real, shot(real)).asked.id
    do(real, {"answered": Give(asked, ("3",)), "given up": Back(asked), "target undone": Undo()}[gone])
    assert refusal(real, answer(asked)) == "That question is no longer open."
    assert real.tables.value("hmg_die") == "d6"
