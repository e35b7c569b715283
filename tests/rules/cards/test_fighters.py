"""Fighters under redraws and changes of turn, which must never make more of them than were drawn."""

import random

import pytest

from sedan_assistant.rules import odds
from sedan_assistant.rules.battle.outcomes import CardDrawn, Corrected, Correction, StrikeCancelled, StrikeRestored
from sedan_assistant.rules.battle.rolls import AircraftRolled
from sedan_assistant.rules.battle.state import TaskKind
from sedan_assistant.rules.corrections.by_hand import SetTurn
from sedan_assistant.rules.corrections.of_cards import FireAfterAll
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.effects import EffectKind
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.views.situation import card_face, effect_chips
from tests.table import Table

GERMAN, FRENCH, EVENT = DeckName.GERMAN, DeckName.FRENCH, DeckName.EVENT


def waiting(table):
    return table.state.in_force(EffectKind.FIGHTERS)


def strike(table):
    """Draws a German air strike, and says whether it was cancelled."""
    table.draw(GERMAN, "air")
    return bool(table.did(StrikeCancelled))


@pytest.mark.parametrize("option", ["one", "two"])
@pytest.mark.parametrize("next_turn", [False, True])
@pytest.mark.parametrize("order", [(GERMAN, EVENT), (EVENT, GERMAN)])
def test_redrawing_both_the_fighters_and_their_strike_leaves_neither(order, next_turn, option):
    table = Table(fighters=option)
    table.draw(EVENT, "fighters")
    assert strike(table)
    if next_turn:
        table.do(NextTurn())
    for deck in order:
        table.redraw(deck, "none" if deck == GERMAN else "refugees")
    assert (waiting(table), table.state.tasks) == ([], ())
    assert "fighters" in table.state.decks[EVENT].pile
    assert not strike(table)


@pytest.mark.parametrize("dice", ["app", "table"])
def test_a_strike_can_be_fired_after_all_when_its_fighters_are_redrawn(dice):
    table = Table(dice=dice)
    table.give(aircraft_die="d6")
    table.draw(EVENT, "fighters")
    assert strike(table)
    assert table.redraw(EVENT, "refugees") == "refugees"
    assert card_face(table.tables.book, table.state, GERMAN).struck and not table.state.tasks
    table.do(FireAfterAll(table.state.shown[GERMAN].id))
    assert "fired after all" in table.said
    if dice == "table":
        table.resolve(3)
    assert table.state.last(AircraftRolled).bonus == 1
    assert not card_face(table.tables.book, table.state, GERMAN).struck


def test_a_strike_stays_cancelled_when_its_fighters_are_redrawn_as_fighters(table):
    table.draw(EVENT, "fighters")
    assert strike(table)
    table.redraw(EVENT, "fighters")
    assert card_face(table.tables.book, table.state, GERMAN).struck
    assert "after all" not in table.said
    assert (len(waiting(table)), table.state.tasks) == (1, ())


def test_a_strike_of_an_earlier_turn_is_not_brought_back(table):
    table.draw(EVENT, "fighters")
    assert strike(table)
    table.do(NextTurn())
    table.redraw(EVENT, "refugees")
    assert (table.did(StrikeRestored), table.state.tasks) == ([], ())


def test_a_redraw_of_another_event_leaves_a_strike_cancelled(table):
    table.draw(EVENT, "fighters")
    assert strike(table)
    table.draw(EVENT, "grenades")
    table.redraw(EVENT, "refugees")
    assert (table.did(StrikeRestored), table.state.tasks) == ([], ())


@pytest.mark.parametrize(("option", "second"), [("one", False), ("two", True)])
@pytest.mark.parametrize("redrawn_as", ["none", "air"])
def test_fighters_a_strike_fighters_and_a_redraw_of_the_strike(option, second, redrawn_as):
    table = Table(fighters=option)
    table.draw(EVENT, "fighters")
    assert strike(table)
    table.draw(EVENT, "fighters")
    table.redraw(GERMAN, redrawn_as)
    assert table.did(StrikeCancelled) or strike(table)
    assert [strike(table), strike(table)] == [second, False]


@pytest.mark.parametrize(("option", "second"), [("one", False), ("two", True)])
@pytest.mark.parametrize("first_strike_on", [1, 3])
def test_the_turn_is_set_back_between_two_fighters(option, second, first_strike_on):
    table = Table(fighters=option)
    table.do(SetTurn(3))
    table.draw(EVENT, "fighters")
    table.do(SetTurn(1))
    table.draw(EVENT, "fighters")
    table.do(SetTurn(first_strike_on))
    assert strike(table)
    table.do(SetTurn(3))
    assert [strike(table), strike(table)] == [second, False]


def test_two_fighters_waiting_under_the_option_one_count_as_one_in_the_odds_and_the_strip(table):
    table.draw(EVENT, "fighters")
    strike(table)
    table.draw(EVENT, "fighters")
    table.redraw(GERMAN, "none")
    assert len(waiting(table)) == 2
    assert odds.air_strike_within(table.state, 9) == 1
    assert [chip.text for chip in effect_chips(table.state)] == ["Fighters: next air strike cancelled"]


def test_a_second_fighters_card_adds_nothing_under_the_option_one(table):
    table.draw(EVENT, "fighters")
    table.draw(EVENT, "fighters")
    assert len(waiting(table)) == 1 and "cancel one strike only" in table.said


def test_fighters_leave_a_french_air_strike_alone_and_go_on_waiting(table):
    table.draw(EVENT, "fighters")
    table.draw(FRENCH, "air")
    assert [(task.kind, task.side) for task in table.state.tasks] == [(TaskKind.AIRCRAFT, Side.FRENCH)]
    assert strike(table)


def random_play(seed, option):
    """Gives the table after each of some draws, redraws, changes of turn and undos."""
    table, pick = Table(seed, fighters=option, dice=["app", "table"][seed % 2]), random.Random(seed)
    table.give(aircraft_die="d6")
    set_up = len(table.journal.actions)
    for _ in range(40):
        deck, choice = pick.choice([GERMAN, EVENT]), pick.random()
        card = pick.choice(["air", "air", "none"] if deck == GERMAN else ["fighters", "fighters", "refugees"])
        if choice < 0.5:
            table.draw(deck, card)
        elif choice < 0.8 and deck in table.state.shown:
            table.redraw(deck, card)
        elif choice < 0.95 or len(list(table.journal.standing())) == set_up:
            table.do(SetTurn(pick.randint(1, 3)))
        else:
            table.undo()
        yield table


def history(table):
    """The outcomes, and the ids of the draws that stand. It is worked out apart from `State.taken_back`."""
    outcomes, standing, last = [], set(), {}
    for action in table.journal.standing():
        outcomes += action.outcomes
        for draw in (outcome for outcome in action.outcomes if isinstance(outcome, CardDrawn)):
            if Corrected(Correction.REDRAW) in action.outcomes:
                standing.remove(last[draw.deck])
            standing.add(draw.id)
            last[draw.deck] = draw.id
    return outcomes, standing


def is_fighters(outcome):
    return isinstance(outcome, CardDrawn) and outcome.card.key == "fighters"


@pytest.mark.parametrize("option", ["one", "two"])
def test_fighters_are_in_force_only_by_a_draw_that_stands_and_is_not_spent(option):
    seen = 0
    for seed in range(60):
        for table in random_play(seed, option):
            outcomes, standing = history(table)
            drawn = {outcome.id for outcome in outcomes if is_fighters(outcome)} & standing
            spent = {o.fighters.id for o in outcomes if isinstance(o, StrikeCancelled) and o.id in standing}
            assert {effect.id for effect in waiting(table)} <= drawn - spent, f"seed {seed}"
            seen += bool(waiting(table))
    assert seen > 300, "Fighters must often be in force"


def test_under_the_option_one_a_fighters_draw_lies_between_any_two_cancelled_strikes():
    pairs = 0
    for seed in range(150):
        *_, table = random_play(seed, "one")
        outcomes, standing = history(table)
        cancelled, drawn_since = [], False
        for outcome in outcomes:
            drawn_since |= is_fighters(outcome)
            if isinstance(outcome, StrikeCancelled) and outcome.id in standing:
                assert drawn_since, f"seed {seed}"
                cancelled.append(outcome.id)
                drawn_since = False
        pairs += len(set(cancelled)) > 1
    assert pairs > 50, "many games must have two cancelled strikes"
