"""Corrections from a phone, and support that is fired with no card."""

import pytest

from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.pieces import Status, unit_of
from sedan_assistant.views.seats import Players
from tests.campaign import tagged
from tests.phones.hands import FIGHTERS_TAKEN_BACK, MASKED_CORRECTION, SOMUA, attacks
from tests.table import last_shot

CORRECT = ("Log", "Turn 1 · PzKpfw III (1)", "Change its firer")


def test_a_correction_says_so_and_has_a_way_out(seated):
    battle, referee, _, _ = seated()
    referee.tap(1, 53, "Short", *CORRECT)
    assert "Correcting a shot of turn 1" in referee.text
    referee.tap("Leave it as it was", 1, 53, "Long")
    assert [each.shots[0].band for each in attacks(battle.state)] == ["short", "long"]


@pytest.mark.parametrize("away", ["another tab", "another turn"])
def test_a_correction_that_is_left_does_not_take_the_next_shot(seated, away):
    battle, referee, _, french = seated(Players.ALL)
    referee.tap(1, 53, "Short", *CORRECT)
    old = last_shot(battle.state)
    referee.tap("Cards", "Shoot") if away == "another tab" else french.tap("Cards", "Next turn")
    assert "Correcting" not in referee.text
    referee.tap(2, 54, "Long")
    assert [each.shots[0] for each in attacks(battle.state)][:-1] == [old]


def test_the_line_beside_undo_is_the_one_that_it_takes_back(seated):
    _, referee, _, _ = seated()
    referee.tap(1, 53, "Short", "Cards", "Roll the German", "Next turn", "Undo next turn")
    assert referee.offers("Newest: German Cpts")
    referee.tap("Undo Cpts")
    assert referee.offers("Newest: PzKpfw III (1)") and referee.offers("Undo shot")
    referee.tap("Redo")
    assert referee.offers("Newest: German Cpts") and referee.offers("Undo Cpts")


def test_undo_names_what_follows_the_end(seated):
    battle, referee, _, _ = seated()
    referee.tap("Cards", "End the battle", "Draw")
    assert referee.offers("Undo ending")
    referee.room.follow(battle.send(Attack(unit_of(tagged(battle, 1)), target=unit_of(tagged(battle, 53)))))
    referee.tap("Cards")
    assert referee.offers("Undo shot") and referee.offers("Newest: PzKpfw III (1)")
    referee.tap("Battle over", "Play on")
    assert referee.offers("Undo play on")


def test_the_referee_reads_a_secret_delay_beside_its_undo(seated):
    battle, referee, german, _ = seated()
    german.tap(1, 53, "Short")
    referee.tap("Secrets", "Delay a turn")
    assert "Somua" in referee.parts["newest"] and not german.offers("Undo") and "Somua" not in german.text
    referee.tap("Undo")
    assert tagged(battle, SOMUA).due.turn == 9 and referee.offers("Undo shot")


@pytest.mark.parametrize(
    ("deck", "strike", "target"),
    [("French", "French bombardment", 3), ("German", "German bombardment", 51), ("German", "German air strike", 51)],
)
def test_the_referee_fires_support_with_no_card(seated, deck, strike, target):
    battle, referee, _, _ = seated()
    decks = battle.state.decks
    referee.tap("Cards", f"{deck} support", f"{strike} with no card", target, "Roll the strike", "d10")
    assert last_shot(battle.state).target == f"infantry ({target})" and last_shot(battle.state).result
    assert battle.state.decks == decks and battle.questions == ()


@pytest.mark.parametrize("players", [Players.PLAY, Players.ALL])
def test_a_side_fires_its_own_support_with_no_card_only_where_there_is_no_referee(seated, players):
    _, _, german, french = seated(players)
    for hand in (german, french):
        hand.tap("Cards", "German support")
    assert german.offers("German air strike with no card") == (players == Players.ALL)
    assert not french.offers("German air strike")


def test_the_notice_offers_to_fire_a_cancelled_air_strike_after_all(seated):
    battle, referee, german, _ = seated(cards="table")
    referee.tap(*FIGHTERS_TAKEN_BACK)
    assert "stays cancelled" in referee.text and not german.offers("Fire it after all")
    referee.tap("Fire it after all")
    assert not referee.offers("Fire it after all") and "stays cancelled" not in german.text
    german.tap("Cards", "Aim the German", 51, "Roll the strike", "d10")
    assert attacks(battle.state)[0].draw and battle.questions == ()


def test_the_notice_offers_to_strike_out_a_change_that_masks_a_correction(seated):
    battle, referee, _, french = seated(dice="table")
    referee.tap(*MASKED_CORRECTION)
    assert tagged(battle, 51).status == Status.RAN_AWAY and not french.offers("Strike out")
    referee.tap("Strike out the change to infantry (51)")
    assert tagged(battle, 51).status == Status.DESTROYED and not referee.offers("Strike out the change")
