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
from sedan_assistant.views.commands import Back, Give, GiveValues, LetApp, Undo
from tests.armies import adding
from tests.games import do, record
from tests.session.moves import play, shot, stand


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


@pytest.mark.parametrize("then", [RollDice("d8"), Reroll(1), Undo()], ids=["replaced", "re-rolled", "undone"])
def test_a_roll_that_no_longer_stands_is_not_made_again(battle, then):
    assert do(battle, RollDice("d6")).state.roll_id() == 1
    do(battle, then)
    assert "no such roll" in refusal(battle, Reroll(1))


def test_an_effect_is_ended_once(real):
    (effect,) = play(real, Draw(DeckName.EVENT), "fighters").state.effects
    do(real, EndEffect(effect.id))
    assert "ended already" in refusal(real, EndEffect(effect.id))


@pytest.mark.parametrize(
    "answer", [lambda p: Give(p, ("3",)), lambda p: GiveValues(p, {"hmg_die": "d4"}), LetApp, Back]
)
@pytest.mark.parametrize("gone", ["answered", "target removed"])
def test_an_answer_to_a_closed_prompt_is_refused(real, answer, gone):
    play(real, attack := shot(real))
    do(real, Give(attack.slot, ("3",)) if gone == "answered" else RemoveStands((attack.target.stand,)))
    assert refusal(real, answer(attack.slot)) == "That question is no longer open."
    assert real.tables.value("hmg_die") == "d6"
