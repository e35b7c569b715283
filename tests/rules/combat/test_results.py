"""Results, and putting shots and cards right turns later. At an R-35 a PzKpfw III's 5 pins, and 6 + 1 destroys."""

import random
from contextlib import suppress
from itertools import permutations, product

import pytest

from sedan_assistant.importing.armies import scare_units
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.log import as_text
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.ledger import fold
from sedan_assistant.rules.battle.outcomes import StrikeCancelled
from sedan_assistant.rules.battle.state import TaskKind
from sedan_assistant.rules.cards.decks import Draw, Reshuffle
from sedan_assistant.rules.cards.tasks import ResolveTask
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.panzer_scare import PanzerScare
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.of_cards import FireAfterAll, TakeBackCard
from sedan_assistant.rules.corrections.of_rolls import Reroll, StrikeOut
from sedan_assistant.rules.cpts import RollCpts, SpendCpts
from sedan_assistant.rules.forces.roster import Clear, Mark, RemoveStands, RenameStand, SetStatus
from sedan_assistant.rules.pieces import unit_of
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.tables.combat_rules import Result
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.views.shots import attack_card, shot_card
from tests.table import Table, last_shot, stands_called
from tests.taught import DESTROYED, NOTHING, PINNED, condition, taught, taught_battle

WELL, IMMOBILISED = (Status.ON_TABLE,), Result(Status.IMMOBILISED)


def result_card(state):
    return attack_card(state, state.last(AttackRolled))


def fire(table, result, target=51):
    """A shot with this result. It gives the shot's id."""
    table.attack(1, {PINNED: 4, DESTROYED: 6}.get(result, 1), target=target, band=Band.SHORT)
    table.do(SetResult(shot := table.last_roll, result))
    return shot


def two_turns_on(table):
    for _ in range(2):
        table.do(NextTurn())


def drawn(table, card, deck=DeckName.EVENT):
    table.draw(deck, card)
    return table.state.shown[deck].id


def test_a_result_is_named_as_the_referees_and_applied_in_the_same_undo_step():
    table = taught_battle()
    before = table.state
    table.attack(1, 6, target=51, band=Band.SHORT)
    assert condition(table, 51) == (Status.DESTROYED,) and "destroys R-35 (51). Rolled 6" in table.said
    assert shot_card(last_shot(table.state)).working.endswith("by the referee's chart")
    table.undo()
    assert table.state == before


def test_a_bare_type_gets_its_result_and_keeps_no_state(tables):
    table = Table(tables=taught(tables))
    table.attack("PzKpfw III", 5, target="R-35")
    table.do(SetResult(1, DESTROYED))
    assert (result_card(table.state).headline, table.state.stands) == ("Destroyed", ())


@pytest.mark.parametrize(("first", "then"), [*permutations([NOTHING, PINNED, IMMOBILISED, DESTROYED], 2)])
def test_any_result_becomes_any_other_two_turns_on_by_one_new_entry(first, then):
    table, wanted = taught_battle(), taught_battle()
    shot = fire(table, first)
    two_turns_on(table)
    before, lines = table.state, as_text(table.journal).splitlines()
    table.do(SetResult(shot, then))
    fire(wanted, then)
    assert (table.state.stands, table.state.turn) == (wanted.state.stands, 3)
    assert as_text(table.journal).splitlines()[:-1] == lines
    said = f"Correction: Result for R-35 (51): {then.label.lower()}, in place of {first.label.lower()}."
    assert table.said.startswith(f"{said} R-35 (51) is ")
    table.undo()
    assert table.state == before


@pytest.mark.parametrize("results", [*product([PINNED, IMMOBILISED, DESTROYED], repeat=2)], ids=range(9))
@pytest.mark.parametrize("struck_first", [0, 1])
def test_a_target_that_was_hit_twice_keeps_what_the_other_shot_did(results, struck_first):
    table, wanted = taught_battle(), taught_battle()
    shots = [fire(table, result) for result in results]
    two_turns_on(table)
    table.do(StrikeOut(shots[struck_first]))
    fire(wanted, results[1 - struck_first])
    assert condition(table, 51) == condition(wanted, 51)
    table.do(StrikeOut(shots[1 - struck_first]))
    assert condition(table, 51) == WELL


def test_an_earlier_shot_that_was_given_the_same_result_afterwards_keeps_it():
    table = taught_battle()
    first, second = fire(table, NOTHING), fire(table, PINNED)
    table.do(SetResult(first, PINNED))
    table.do(StrikeOut(second))
    assert table.stand(51).markers == ("pinned",)


def test_what_the_referee_has_done_by_hand_since_is_kept():
    table = taught_battle()
    pinned, destroyed = fire(table, PINNED), fire(table, DESTROYED, 52)
    first, second = table.stand(51).id, table.stand(52).id
    by_hand = [Clear(first), Mark(first, "pinned"), RenameStand(first, "Eure"), SetStatus((second,), Status.OFF_TABLE)]
    for command in by_hand:
        table.do(command)
    table.do(StrikeOut(pinned))
    table.do(SetResult(destroyed, NOTHING))
    assert (table.stand(51).name, *condition(table, 51)) == ("Eure", Status.ON_TABLE, "pinned")
    assert condition(table, 52) == (Status.OFF_TABLE,)


def test_a_marker_that_was_cleared_does_not_come_back_with_another_shots_correction():
    table = taught_battle()
    fire(table, PINNED)
    table.do(Clear(table.stand(51).id, "pinned"))
    table.do(StrikeOut(fire(table, DESTROYED)))
    assert condition(table, 51) == WELL


def test_a_stand_that_ran_away_stays_away_and_one_that_was_removed_stays_out():
    table = taught_battle()
    at_foot, at_tank = fire(table, PINNED, 54), fire(table, PINNED)
    table.do(PanzerScare(scare_units.testers_in(table.state, "54")), 6)
    table.do(RemoveStands((table.stand(51).id,)))
    table.do(StrikeOut(at_foot))
    table.do(SetResult(at_tank, DESTROYED))
    assert condition(table, 54) == (Status.RAN_AWAY,) and not stands_called(table.state, 51)


def test_what_cannot_be_put_right_is_refused_by_its_cause():
    table = taught_battle()
    at_foot, struck = fire(table, NOTHING, 54), fire(table, PINNED)
    table.do(StrikeOut(struck))
    table.attack(2, 1)
    for command, cause in [
        (SetResult(at_foot, IMMOBILISED), "cannot be immobilised"),
        (SetResult(struck, DESTROYED), "struck out"),
        (StrikeOut(struck), "struck out"),
        (SetResult(table.last_roll, PINNED), "no target"),
        (StrikeOut(99), "struck out or undone"),
        (TakeBackCard(99), "no longer in the game"),
    ]:
        with pytest.raises(Refusal, match=cause):
            table.do(command)


def test_a_re_roll_takes_the_first_result_back_and_reads_its_own_in_one_step():
    table = taught_battle()
    first = fire(table, DESTROYED)
    table.reroll(4)
    assert condition(table, 51) == (Status.ON_TABLE, "pinned") and result_card(table.state).headline == "Pinned"
    assert table.last_roll == first
    table.reroll(1)
    assert condition(table, 51) == WELL
    table.undo()
    table.undo()
    assert condition(table, 51) == (Status.DESTROYED,)


def test_the_whole_history_of_a_stand_adds_up_to_how_it_stands():
    """A correction rebuilds a stand from its history, so that history must miss nothing."""
    pick, table = random.Random(10), taught_battle(source="app")
    for _ in range(400):
        state = table.state
        stand, shot = table.stand(pick.randint(51, 55)), pick.choice([99, *(fact.id for fact in state.ledger)])
        commands = [
            *[Attack(unit_of(table.stand(1)), target=unit_of(stand), to_beat="3")] * 2,
            SetResult(shot, pick.choice([NOTHING, PINNED, IMMOBILISED, DESTROYED])),
            StrikeOut(shot),
            Reroll(shot),
            SetStatus((stand.id,), pick.choice([Status.ON_TABLE, Status.ON_TABLE, Status.OFF_TABLE])),
            pick.choice([Mark(stand.id, "shaken"), Clear(stand.id), Clear(stand.id, "pinned")]),
            ResolveTask(state.tasks[0].id) if state.tasks else Draw(DeckName.EVENT),
            TakeBackCard(pick.randint(1, state.next_id)),
        ]
        with suppress(Refusal):
            table.do(pick.choice(commands))
        assert all(fold(table.state.ledger, each.id) == each.condition for each in table.state.stands)


@pytest.mark.parametrize("reshuffled", [False, True])
def test_grenades_are_taken_back_two_turns_on(table, reshuffled):
    before = table.state.decks
    draw = drawn(table, "grenades")
    two_turns_on(table)
    if reshuffled:
        table.do(Reshuffle(DeckName.EVENT))
    drawn(table, "grenades")
    table.do(TakeBackCard(draw))
    french, events = table.state.decks[DeckName.FRENCH], table.state.decks[DeckName.EVENT]
    assert (french.copies("artillery"), french.copies("none"), events.discards) == (5, 5, ("grenades",))
    assert "of turn 1 is taken back" in table.said
    table.do(TakeBackCard(table.state.shown[DeckName.EVENT].id))
    assert table.state.decks == before
    with pytest.raises(Refusal, match="already"):
        table.do(TakeBackCard(draw))


def test_lines_taken_back_two_turns_on_make_this_turns_cpts_whole(table):
    table.give(french_cpts="d8")
    draw = drawn(table, "lines")
    table.resolve(4)
    two_turns_on(table)
    table.do(RollCpts((Side.FRENCH,)), 7)
    table.do(SpendCpts(Side.FRENCH))
    assert table.state.cpts[Side.FRENCH].left == 3
    table.do(TakeBackCard(draw))
    assert (table.state.effects, table.state.cpts[Side.FRENCH].left) == ((), 6)


def test_a_card_that_was_never_resolved_takes_its_task_with_it(table):
    draw = drawn(table, "sabotage")
    two_turns_on(table)
    table.do(TakeBackCard(draw))
    assert table.state.tasks == ()


@pytest.mark.parametrize("since", [NOTHING, PINNED, IMMOBILISED, DESTROYED], ids=lambda result: result.label)
def test_sabotage_taken_back_leaves_what_a_shot_has_done_since(since):
    table, wanted = taught_battle(), taught_battle()
    draw = drawn(table, "sabotage")
    table.resolve(1)
    two_turns_on(table)
    drawn(table, "refugees")
    shot = fire(table, since)
    table.do(TakeBackCard(draw))
    fire(wanted, since)
    assert condition(table, 51) == condition(wanted, 51)
    table.do(StrikeOut(shot))
    assert condition(table, 51) == WELL


def test_a_shot_struck_out_leaves_its_target_sabotaged():
    table = taught_battle()
    drawn(table, "sabotage")
    table.resolve(1)
    table.do(StrikeOut(fire(table, DESTROYED)))
    assert condition(table, 51) == (Status.IMMOBILISED,)


def test_re_rolled_sabotage_is_taken_back_from_its_last_victim():
    table = taught_battle()
    draw = drawn(table, "sabotage")
    table.resolve(1)
    table.reroll(2, 1)
    two_turns_on(table)
    table.do(TakeBackCard(draw))
    assert condition(table, 51) == condition(table, 52) == WELL


def cancels_the_next_strike(table):
    table.draw(DeckName.GERMAN, "air")
    return bool(table.did(StrikeCancelled))


@pytest.mark.parametrize("drawn_again", [False, True])
def test_fighters_taken_back_cancel_nothing_though_they_were_drawn_again_to_no_effect(table, drawn_again):
    draw = drawn(table, "fighters")
    two_turns_on(table)
    if drawn_again:
        table.do(Reshuffle(DeckName.EVENT))
        drawn(table, "fighters")
    table.do(TakeBackCard(draw))
    assert [cancels_the_next_strike(table) for _ in range(2)] == [False, False]


@pytest.mark.parametrize("same_turn", [False, True])
def test_a_cancelled_strike_stays_so_until_it_is_fired_after_all(table, same_turn):
    draw = drawn(table, "fighters")
    two_turns_on(table)
    assert cancels_the_next_strike(table)
    if not same_turn:
        table.do(NextTurn())
    table.do(TakeBackCard(draw))
    assert table.state.tasks == ()
    table.do(FireAfterAll(table.state.shown[DeckName.GERMAN].id))
    assert [task.kind for task in table.state.tasks] == [TaskKind.AIRCRAFT]


def test_a_strike_stays_cancelled_and_no_fighters_wait_when_the_first_of_two_are_taken_back(table):
    draw = drawn(table, "fighters")
    table.do(Reshuffle(DeckName.EVENT))
    drawn(table, "fighters")
    assert cancels_the_next_strike(table)
    table.do(TakeBackCard(draw))
    assert (table.state.tasks, table.state.effects) == ((), ()) and table.state.shown[
        DeckName.GERMAN
    ].id in table.state.cancelled


def test_a_cancelled_strike_that_is_taken_back_gives_the_fighters_back(table):
    drawn(table, "fighters")
    strike = drawn(table, "air", DeckName.GERMAN)
    two_turns_on(table)
    table.do(TakeBackCard(strike))
    assert cancels_the_next_strike(table)
