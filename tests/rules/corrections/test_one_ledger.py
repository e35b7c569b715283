"""A correction takes its fact's place in the order of play, and the app says what that changed.

A second pin destroys. At the Foot 54, a German 1 does nothing, a 3 pins and a 6 destroys. The French rally on a 5.
"""

import json

import pytest

from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.log import as_json
from sedan_assistant.rules.battle import rolls
from sedan_assistant.rules.battle.attacks import AttackRolled, have_fired
from sedan_assistant.rules.battle.facts import ByHand
from sedan_assistant.rules.battle.state import TaskKind
from sedan_assistant.rules.cards.support import strike_on_show
from sedan_assistant.rules.combat import panzer_scare
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.by_hand import SetTurn
from sedan_assistant.rules.corrections.of_cards import FireAfterAll, TakeBackCard
from sedan_assistant.rules.corrections.of_rolls import SetTest, StrikeOut
from sedan_assistant.rules.forces.roster import Clear, Mark, SetStatus
from sedan_assistant.rules.pieces import DeckName, EffectKind, Side, Status, Strike, Unit, unit_of
from sedan_assistant.rules.tables import combat_edits as edits
from sedan_assistant.rules.tables.combat_rules import MarkerRule, Result, ResultList
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.turns import NextTurn, RollDice
from sedan_assistant.views.log_corrections import corrections_for, follow_up, mark_of
from sedan_assistant.views.sentences import warnings
from sedan_assistant.views.shots import attack_card
from tests.table import Table
from tests.taught import DESTROYED, NOTHING, PINNED, charted_battle, condition

RALLY = Rally((Side.FRENCH,))
WELL, IS_PINNED = ("on table",), ("on table", "pinned")


@pytest.fixture
def table():
    return charted_battle()


def newest(table):
    return table.journal.actions[-1]


def notice(table):
    return warnings(newest(table).outcomes)


def offered(table):
    """The offer beside the last action's notice."""
    return follow_up(newest(table).outcomes, table.state)[1]


def choose(table, line, *labels):
    """Takes the offer with this label from a line of the log, through its menu if there are two labels."""
    offers = corrections_for(table.tables, table.state, line)
    for label in labels:
        step = next(offer for offer in offers if offer.label == label).does
        offers = getattr(step, "offers", ())
    return step


def waits_for(table):
    return [each["text"] for each in json.loads(as_json(table.journal))["open"]]


def set_status(table, tag, status):
    table.do(SetStatus((table.stand(tag).id,), status))


def mark(table, tag, marker):
    table.do(Mark(table.stand(tag).id, marker))
    return table.state.last(ByHand).id


@pytest.mark.parametrize("change", ["firer", "range", "nothing"])
def test_a_stand_that_rallied_between_two_pins_survives_a_correction_of_the_first(table, change):
    first = table.fire(1, 3, target=54)
    table.do(RALLY, 6)
    table.fire(2, 3, target=54)
    changes = {"firer": {"firer": unit_of(table.stand(3))}, "range": {"band": Band.SHORT}, "nothing": {}}
    assert table.correct(first, **changes[change]).result == PINNED
    assert condition(table, 54) == IS_PINNED and not notice(table)


def test_rallied_after_all_brings_back_a_stand_that_a_second_pin_destroyed(table):
    table.fire(1, 3, target=54)
    table.do(RALLY, 1)
    rally = newest(table)
    table.fire(2, 3, target=54)
    second, before = newest(table), table.state.stands
    assert table.stand(54).status == Status.DESTROYED
    table.do(choose(table, rally, "infantry (54) rallied after all"))
    assert condition(table, 54) == IS_PINNED and notice(table) == "infantry (54) is back on the table, pinned."
    assert attack_card(table.state, table.state.last(AttackRolled)).headline == "Pinned"
    assert [mark_of(line, table.state) for line in (rally, second)] == ["Corrected", "Corrected"]
    table.do(choose(table, rally, "infantry (54) did not rally"))
    assert table.state.stands == before and notice(table) == "infantry (54) is now destroyed."
    assert [mark_of(line, table.state) for line in (rally, second)] == ["", ""]


def test_a_rally_that_is_struck_out_brings_back_no_marker_that_has_lapsed(table):
    mark(table, 54, "dazed")
    mark(table, 54, "pinned")
    table.do(RALLY, 6)
    rally = table.last_roll
    table.do(NextTurn())
    table.do(StrikeOut(rally))
    assert condition(table, 54) == IS_PINNED and notice(table) == "infantry (54) is now pinned."


def test_a_shot_with_another_target_marks_its_old_line_and_names_both_stands(table):
    first = table.fire(1, 4, target=54)
    line = newest(table)
    table.fire(2, 3, target=54)
    table.correct(first, target=unit_of(table.stand(51)))
    assert notice(table) == "R-35 (51) is now pinned. infantry (54) is back on the table, pinned."
    assert [mark_of(each, table.state) for each in (line, newest(table))] == ["Corrected", ""]


def test_a_stand_tries_to_rally_once_a_turn(table):
    mark(table, 54, "pinned")
    table.do(RALLY, 1)
    with pytest.raises(Refusal, match="yet to try"):
        table.do(RALLY)
    mark(table, 55, "pinned")
    table.do(RALLY, 6)
    assert (condition(table, 54), condition(table, 55)) == (IS_PINNED, WELL)
    table.do(NextTurn())
    table.do(RALLY, 6)
    assert condition(table, 54) == WELL


def test_a_change_by_hand_masks_a_correction_until_the_offer_strikes_it_out(table):
    shot = table.fire(1, 1, target=51)
    table.do(NextTurn())
    set_status(table, 51, Status.IMMOBILISED)
    table.do(SetResult(shot, DESTROYED))
    assert table.stand(51).status == Status.IMMOBILISED
    assert notice(table) == "The change by hand to R-35 (51) on turn 2 still stands, and overrules the correction."
    assert offered(table).label == "Strike out the change to R-35 (51)"
    table.do(offered(table).does)
    assert table.stand(51).condition.harms == ((Status.DESTROYED, 1, shot),) and offered(table) is None
    assert table.said == "Correction: The change by hand to R-35 (51) is struck out. R-35 (51) is now destroyed."


def test_a_marker_that_was_cleared_by_hand_masks_a_correction_too(table):
    shot = table.fire(1, 3, target=54)
    table.do(Clear(table.stand(54).id))
    table.do(SetResult(shot, Result(marker="shaken")))
    assert condition(table, 54) == WELL and "still stands" in notice(table)
    table.do(offered(table).does)
    assert condition(table, 54) == ("on table", "shaken")


def test_a_marker_given_by_hand_is_never_a_second_one_and_masks_nothing_that_agrees_with_it(table):
    shot = table.fire(1, 1, target=54)
    mark(table, 54, "pinned")
    table.do(SetResult(shot, PINNED))
    assert condition(table, 54) == IS_PINNED and (notice(table), offered(table)) == ("", None)


def test_a_later_shot_by_a_stand_that_is_now_lost_stays_and_the_app_says_so(table):
    first = table.fire(1, 1, target=54)
    table.do(NextTurn())
    table.fire(54, 6, target=3)
    table.do(SetResult(first, DESTROYED))
    assert condition(table, 3) == IS_PINNED
    assert notice(table) == (
        "infantry (54) is now destroyed. "
        "The shot of infantry (54) on turn 2 now looks wrong, but stays as it was played."
    )
    table.do(SetResult(first, NOTHING))
    assert notice(table) == "infantry (54) is back on the table, unharmed."


def test_a_later_rally_with_nothing_left_to_clear_stays_and_the_app_says_so(table):
    first = table.fire(1, 3, target=54)
    table.do(Rally((Side.FRENCH,)), 6)
    table.do(StrikeOut(first))
    assert notice(table) == "The rally of infantry (54) on turn 1 now looks wrong, but stays as it was played."


def test_a_stand_has_still_fired_when_the_turn_is_set_back_to_its_shot(table):
    table.fire(1, 1, target=54)
    table.do(NextTurn())
    assert have_fired(table.state) == set()
    table.do(SetTurn(1))
    assert have_fired(table.state) == {table.stand(1).id}


def test_a_later_shot_keeps_a_modifier_for_a_marker_that_is_struck_out(table):
    cover = mark(table, 54, "in cover")
    shot = table.attack(1, 3, target=54)
    table.do(StrikeOut(cover))
    assert table.state.last(AttackRolled).shots == (shot,) and (shot.to_beat, condition(table, 54)) == (4, WELL)
    assert "The “in cover” modifier of infantry (54) on turn 1 now looks wrong" in notice(table)


def test_reserve_mends_no_harm_but_the_referee_can_put_a_lost_stand_back(table):
    mark(table, 51, "pinned")
    set_status(table, 51, Status.IMMOBILISED)
    set_status(table, 51, Status.OFF_TABLE)
    assert (table.stand(51).status, table.said) == (Status.OFF_TABLE, "Taken into reserve: R-35 (51).")
    set_status(table, 51, Status.ON_TABLE)
    assert (condition(table, 51), table.said) == (("immobilised", "pinned"), "Brought on from reserve: R-35 (51).")
    table.fire(1, 6, target=54)
    set_status(table, 54, Status.OFF_TABLE)
    assert (table.stand(54).status, table.state.lost(Side.FRENCH)) == (Status.DESTROYED, 1)
    set_status(table, 54, Status.ON_TABLE)
    assert (condition(table, 54), table.state.lost(Side.FRENCH)) == (WELL, 0)


def test_setting_the_turn_forward_lapses_markers_once_and_setting_it_back_restores_none(table):
    mark(table, 51, "dazed")
    table.do(SetTurn(4))
    assert table.said == "Correction: Turn 4 begins. R-35 (51) is no longer dazed."
    table.fire(1, 3, target=54)
    mark(table, 52, "dazed")
    table.do(SetTurn(2))
    assert (condition(table, 51), condition(table, 52)) == (WELL, ("on table", "dazed"))
    second = table.fire(2, 3, target=54)
    assert table.stand(54).condition.harms == ((Status.DESTROYED, 2, second),)
    assert [fact.turn for fact in table.state.ledger if isinstance(fact, AttackRolled)] == [4, 2]


def test_a_strike_that_fighters_cancelled_stays_so_until_it_is_fired_after_all(table):
    table.give(aircraft_die="d6")
    table.tables = edits.set_unit_value(table.tables, "dice", "Air strike", "d8")
    table.draw(DeckName.EVENT, "fighters")
    table.draw(DeckName.GERMAN, "air")
    line, strike = newest(table), table.state.shown[DeckName.GERMAN].id
    with pytest.raises(Refusal, match="not waiting"):
        table.do(FireAfterAll(strike))
    table.do(NextTurn())
    table.do(TakeBackCard(table.state.shown[DeckName.EVENT].id))
    words, offer = follow_up(newest(table).outcomes, table.state)
    assert "stays cancelled" in words and not table.state.tasks
    assert offer.does == choose(table, line, offer.label) and offer.label == "Fire it after all"
    table.do(offer.does)
    table.resolve(3)
    table.fire(strike_on_show(table.state, Side.GERMAN), 8, target=54)
    assert table.stand(54).status == Status.DESTROYED and not table.state.tasks
    table.do(TakeBackCard(strike))
    assert table.said.endswith("The German air strike is struck out. infantry (54) is back on the table, unharmed.")
    assert not table.state.in_force(EffectKind.FIGHTERS)


def scared(table, *faces):
    """1 assaults 54, and 54 and 55 take the Scare. Returns the Scare's line."""
    table.attack(1, target=54, assault=True)
    table.do(panzer_scare.PanzerScare(tuple(panzer_scare.Tester(stand=table.stand(n).id) for n in (54, 55))), *faces)
    return newest(table)


def test_a_runaway_that_held_after_all_comes_back_with_the_assault_on_it(table):
    line = scared(table, 6, 1)
    assert table.said.endswith("The assault of PzKpfw III (1) on infantry (54) is not fought.")
    table.do(choose(table, line, "Result for infantry (54)…", "infantry (54) held in the Panzer Scare"))
    assert table.said == (
        "Correction: infantry (54) held in the Panzer Scare. "
        "The assault of PzKpfw III (1) on infantry (54) can now be fought. "
        "infantry (54) is back on the table, unharmed."
    )
    assert [task.kind for task in table.state.tasks] == [TaskKind.ASSAULT] and mark_of(line, table.state) == "Corrected"
    table.attack(1, 1, 1, target=54, assault=True)
    table.do(choose(table, line, "Result for infantry (54)…", "infantry (54) ran away in the Panzer Scare"))
    assert table.stand(54).status == Status.RAN_AWAY and "The strike back of infantry (54)" in notice(table)


def test_the_scare_loses_a_unit_or_is_rolled_again_or_struck_out_from_its_line(table):
    line, gun = scared(table, 1, 6), "25 mm AT gun (55)"
    table.do(choose(table, line, f"Result for {gun}…", f"{gun} did not take the Panzer Scare"))
    assert condition(table, 55) == WELL
    table.do(choose(table, line, "Roll the Scare again"), 5)
    assert (mark_of(line, table.state), table.state.tasks) == ("Re-rolled", ())
    table.do(panzer_scare.TestMore((panzer_scare.Tester(stand=table.stand(55).id),)), 1)
    table.do(choose(table, line, f"Roll again for {gun}"), 6)
    assert [test.result for test in rolls.scare_of(table.state).tests] == ["panics", "runs"]
    table.do(choose(table, line, "Strike the Scare out: it is not yet rolled"))
    assert (condition(table, 55), table.state.scare_spent, mark_of(line, table.state)) == (WELL, False, "Struck out")


def test_a_stand_that_is_revived_is_not_tested_and_the_scare_stays_spent(table):
    table.add("infantry")
    shot = table.fire(1, 6, target=56)
    scared(table, 1, 1)
    scare = rolls.scare_of(table.state)
    table.do(StrikeOut(shot))
    assert condition(table, 56) == WELL and rolls.scare_of(table.state) == scare and table.state.scare_spent
    with pytest.raises(Refusal, match="did not take that test"):
        table.do(SetTest(scare.id, table.stand(56).id, "infantry (56)", rolls.Test.RUNS))


@pytest.mark.parametrize("strike", Strike)
def test_support_is_fired_with_no_card_and_corrected_like_any_shot(table, strike):
    table.tables = edits.set_unit_value(table.tables, "dice", strike.label, "d8")
    decks = table.state.decks
    shot = table.fire(Unit(Side.GERMAN, strike=strike), 8, target=51)
    assert table.said.endswith("It was fired with no card.") and table.state.decks == decks and not waits_for(table)
    table.correct(shot, target=unit_of(table.stand(52)))
    assert (condition(table, 51), condition(table, 52)) == (WELL, ("destroyed",))
    table.do(StrikeOut(shot))
    assert table.said.startswith(f"Correction: The German {strike.label.lower()} is struck out. R-35 (52) is back")


def test_a_shot_at_a_lost_stand_keeps_the_charts_result_which_counts_if_the_stand_is_revived(table):
    first = table.fire(1, 6, target=54)
    assert table.attack(2, 3, target=54).result == PINNED and notice(table) == "infantry (54) was lost already."
    assert condition(table, 54) == ("destroyed",) and not waits_for(table)
    table.do(NextTurn())
    last = table.fire(2, 6, target=54)
    table.do(StrikeOut(first))
    assert table.stand(54).condition.harms == ((Status.DESTROYED, 2, last),)
    assert notice(table) == "infantry (54) is still lost."
    table.do(StrikeOut(last))
    assert condition(table, 54) == IS_PINNED


def test_with_no_chart_a_shot_at_a_lost_stand_asks_for_its_result_only_if_the_stand_is_revived():
    table = Table()
    table.add("R-35")
    table.do(SetResult(first := table.fire("PzKpfw III", 6, target=51), DESTROYED))
    table.fire("PzKpfw II", 2, target=51)
    assert not waits_for(table)
    table.do(SetResult(first, NOTHING))
    assert waits_for(table) == ["The result of the shot of PzKpfw II at R-35 (51)."]


def test_no_id_is_given_again_after_undo(table):
    ids = []
    for _ in range(2):
        ids += [table.fire(1, 1, target=54), mark(table, 54, "pinned")]
        table.do(RollDice("d6"), 1)
        table.draw(DeckName.FRENCH, "artillery")
        ids += [table.last_roll, table.state.shown[DeckName.FRENCH].id, table.state.tasks[0].id]
        for _ in range(4):
            table.undo()
    table.fire(2, 1, target=51)
    assert ids == sorted(set(ids))
    with pytest.raises(Refusal, match="struck out or undone"):
        table.do(SetResult(ids[0], DESTROYED))


def test_a_change_of_chart_alters_no_shot_rally_or_lapse_that_was_played(table):
    spare = [table.fire(1, 1, target=tag) for tag in (54, 51)]
    table.fire(1, 3, target=54)
    table.fire(2, 3, target=54)
    for marker in ("pinned", "in cover"):
        mark(table, 51, marker)
    table.do(RALLY, 6)
    mark(table, 51, "dazed")
    table.do(NextTurn())
    before = table.state.stands
    assert (table.stand(54).status, table.stand(51).markers) == (Status.DESTROYED, ("in cover",))
    rules = {"pinned": MarkerRule(situation=True), "in cover": MarkerRule(until_turn_ends=True)}
    table.tables = edits.set_results(edits.set_marker_rules(table.tables, rules), False, ResultList())
    for shot in spare:
        table.do(StrikeOut(shot))
    assert table.state.stands == before
