"""The one list of questions: each keeps its terms, its turn and its place, and none goes without a word."""

import json

import pytest

from sedan_assistant.cli import main
from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.log import log_line
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.chance import Wanted
from sedan_assistant.rules.battle.rolls import Rallied
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import ResolveTask, SkipTask
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.of_cards import TakeBackCard
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.forces.roster import Mark
from sedan_assistant.rules.pieces import DeckName, Side, Status, Unit
from sedan_assistant.rules.scenario.outline import EndBattle
from sedan_assistant.rules.tables.combat_edits import set_unit_value
from sedan_assistant.rules.tables.combat_rules import SKIPPED
from sedan_assistant.rules.tables.table_edits import set_values
from sedan_assistant.rules.turns import NextTurn, RollDice
from sedan_assistant.views.commands import Give, LetApp, Redo, SetTables, Undo
from sedan_assistant.views.desk import Page
from sedan_assistant.views.offers import change
from sedan_assistant.views.seats import BOARD
from tests.games import do
from tests.session.moves import faces, play
from tests.taught import DESTROYED, NOTHING, PINNED

RALLY, TO_DO = Rally((Side.FRENCH,)), change(page=Page.TO_DO)


def pin(game, *tags):
    for tag in tags:
        game.board.take(Mark(game.stand(tag).id, "pinned"))


def shots(game):
    return [(fact.turn, *fact.shots) for fact in game.session.state.ledger if isinstance(fact, AttackRolled)]


def reported(game, capsys):
    assert main(["report", str(game.session.path), "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)["open"]


def test_shots_with_no_result_outlive_the_turn_and_a_restart_and_share_a_line(seated):
    game = seated(chart=False)
    game.german.roll(game.shot(1, 51), 3)
    game.board.take(NextTurn())
    game.french.roll(game.shot(53, 2), 5)
    game.restart()
    assert game.board.to_do == ["2 shots with no result"] and game.german.to_do == []
    assert [each.turn for each in game.session.questions] == [1, 2]
    game.board.take(TO_DO)
    game.board.choose("Give a result: PzKpfw III (1)", "R-35 (51): destroyed")
    assert game.stand(51).condition.harms[0][:2] == (Status.DESTROYED, 1)
    assert game.board.to_do == ["1 shot with no result"]


def test_one_tap_says_that_no_shot_had_any_effect_and_one_undo_takes_that_back(seated):
    game = seated(chart=False)
    for target in (51, 52, 53):
        game.board.roll(game.shot(1, target), 3)
    game.board.take(TO_DO)
    game.board.choose("None had any effect")
    assert [shot.result for _, shot in shots(game)] == [NOTHING] * 3 and game.board.to_do == []
    game.board.take(Undo())
    assert game.board.to_do == ["3 shots with no result"]


def test_a_late_result_counts_at_its_shots_place(seated):
    game = seated()
    # With no die, the chart gives no result.
    rules = game.session.tables.user
    game.board.take(SetTables(set_unit_value(game.session.tables, "dice", "Foot", SKIPPED).user))
    game.board.take(game.shot(5, 54))
    (waiting,) = game.session.questions
    game.board.take(SetTables(rules))
    game.board.roll(game.shot(6, 54), 3)
    game.board.roll(RALLY, 6)
    assert (game.stand(54).status, game.stand(54).markers) == (Status.ON_TABLE, ())
    game.board.take(SetResult(waiting.attempt.command.attack, PINNED))
    assert game.stand(54).status == Status.DESTROYED


def test_a_bombardment_can_be_aimed_in_the_next_turn(seated):
    game = seated(cards="table")
    game.french.roll(Draw(DeckName.FRENCH), "artillery")
    game.board.take(NextTurn())
    game.restart()
    assert game.board.to_do == game.french.to_do == ["1 support card never aimed"] and game.german.to_do == []
    game.board.take(TO_DO)
    game.board.choose("Aim the", 5, "Roll the strike", "d8", "6")
    assert game.stand(5).status == Status.DESTROYED and game.board.to_do == []


def test_unaimed_cards_of_earlier_turns_share_a_line_which_one_tap_drops(seated):
    game = seated(cards="table")
    for deck in (DeckName.FRENCH, DeckName.GERMAN):
        game.board.roll(Draw(deck), "artillery")
        game.board.take(NextTurn())
    game.board.roll(Draw(DeckName.FRENCH), "artillery")
    shared, own = game.board.to_do
    assert shared == "2 support cards never aimed"
    game.board.take(TO_DO)
    game.board.choose("Drop them all")
    assert game.board.to_do == [own]
    game.board.take(Undo())
    assert game.board.to_do == [shared, own]


def test_with_no_roster_a_shot_and_a_support_card_wait_for_nothing(battle):
    do(battle, Attack(Unit(Side.FRENCH, type="Somua"), "Main gun die|d8", target=Unit(Side.GERMAN, type="PzKpfw I")))
    do(battle, *[Draw(DeckName.FRENCH)] * 10)
    assert battle.questions == ()


def test_a_rallys_first_face_stays_when_an_earlier_stand_is_pinned(seated):
    game = seated()
    pin(game, 55, 56)
    asked = game.board.roll(RALLY, 6).asked
    game.german.roll(game.shot(5, 54), 3)
    game.board.take(Give(asked.id, ("1",)))
    tests = game.session.state.last(Rallied).tests
    assert [(test.name, test.total) for test in tests] == [("infantry (55)", 6), ("infantry (56)", 1)]
    assert [game.stand(tag).markers for tag in (54, 55, 56)] == [("pinned",), (), ("pinned",)]


@pytest.mark.parametrize("restart", [False, True])
def test_a_shot_that_waits_over_next_turn_keeps_its_turn_and_its_place(seated, restart):
    game = seated()
    asked = game.german.take(game.shot(5, 54)).asked
    game.board.take(NextTurn())
    game.board.roll(game.shot(6, 54), 3)
    if restart:
        game.restart()
    game.german.take(Give(asked.id, ("3",)))
    assert [(turn, shot.firer) for turn, shot in shots(game)] == [(1, "infantry (5)"), (2, "infantry (6)")]
    assert log_line(game.session.journal.actions[-1]).turn == 1
    # The shot that was finished last gave the first marker, so the other one destroys.
    assert game.stand(54).condition.harms[0][:2] == (Status.DESTROYED, 2)


@pytest.mark.parametrize("restart", [False, True])
def test_a_waiting_shot_keeps_its_terms_when_its_firer_is_pinned_and_the_tables_change(seated, restart):
    game = seated()
    asked = game.german.take(game.shot(5, 54)).asked
    game.french.roll(game.shot(55, 5), 4)
    game.board.take(SetTables(set_unit_value(game.session.tables, "dice", "Foot", "d12").user))
    assert game.stand(5).markers == ("pinned",)
    if restart:
        game.restart()
    assert game.german.console.update.questions == (asked,)
    game.german.take(Give(asked.id, ("3",)))
    _, shot = shots(game)[0]
    assert (shot.roll.sides, shot.modifiers, shot.total, shot.result) == ((4,), (), 3, PINNED)


def test_a_second_shot_does_not_replace_a_waiting_one(seated):
    game = seated()
    game.german.roll(game.shot(5, 54, to_beat="d6"), 4)
    game.german.take(game.shot(6, 55))
    assert [len(each.attempt.answers) for each in game.session.questions] == [1, 0]


def test_any_console_of_its_seat_takes_a_roll_up_and_the_enemys_cannot(seated):
    game = seated()
    asked = game.german.roll(game.shot(5, 54, to_beat="d6"), 4).asked
    with pytest.raises(Refusal, match="Your seat may not"):
        game.french.take(Give(asked.id, ("6",)))
    game.restart()
    game.join("german").choose("1")
    assert game.stand(54).status == Status.DESTROYED and game.session.questions == ()
    game.restart()
    assert (game.german.console.update.undoes, game.french.console.update.undoes) == ("shot", "")


def test_undoing_the_shot_that_revealed_a_target_takes_away_the_roll_at_it_and_redo_brings_that_back(seated):
    game = seated()
    lurker = next(stand for stand in game.session.state.stands if stand.hiding == "the mill")
    game.french.roll(game.shot(lurker.tag, 6), 1)
    asked = game.german.roll(game.shot(5, lurker.tag, to_beat="d6"), 4).asked
    game.french.take(Undo())
    assert game.stand(lurker.tag).is_hidden and game.session.questions == ()
    for player in (game.german, game.french, game.board):
        assert "also takes away the shot of infantry (5)" in player.console.update.message
        assert "whose dice showed 4" in player.console.update.message
    assert str(lurker.tag) not in game.german.console.update.message + game.board.console.update.message
    assert game.session.send(Give(asked.id, ("1",))).refused
    game.restart()
    game.board.take(Redo())
    assert game.german.console.update.questions == (asked,)


def test_undo_of_something_else_leaves_a_roll_alone(seated):
    game = seated()
    game.french.roll(game.shot(55, 6), 1)
    asked = game.german.roll(game.shot(5, 54, to_beat="d6"), 4).asked
    assert (game.french.take(Undo()).gone, game.session.questions) == ((), (asked,))


def test_a_sides_undo_of_a_face_takes_its_own(seated):
    game = seated()
    game.german.roll(game.shot(5, 54, to_beat="d6"), 4)
    game.french.roll(game.shot(55, 6, to_beat="d6"), 2)
    game.german.take(Undo())
    assert [[answer.value for answer in each.attempt.answers] for each in game.session.questions] == [[], ["2"]]


def test_redo_does_not_overwrite_a_face_that_another_seat_has_given_since(seated):
    game = seated()
    asked = game.board.roll(game.shot(5, 54, to_beat="2d6"), 4).asked
    game.board.take(Undo())
    game.session.send(Give(asked.id, ("2",)), by="referee 1")
    assert game.session.send(Redo()).refused and faces(game.session.current()) == {"Attack": ["2"]}


@pytest.mark.parametrize("how", ["skipped", "taken back", "skipped again by Redo"])
def test_the_faces_of_a_roll_that_is_dropped_are_named_and_undo_brings_them_back(real, how):
    play(real, Draw(DeckName.EVENT), "sabotage")
    task = real.state.tasks[0].id
    if "Redo" in how:
        do(real, SkipTask(task), Undo())
    play(real, ResolveTask(task), 4, 5)
    update = do(real, {"skipped": SkipTask(task), "taken back": TakeBackCard(task)}.get(how, Redo()))
    assert real.questions == () and "Sabotage, whose dice showed 4 and 5" in told(real, update)
    assert faces(do(real, Undo())) == {"ResolveTask": ["4", "5"]}


def told(session, update):
    return session.seen_from(BOARD, "", update).message


def test_a_roll_that_takes_anothers_place_names_its_faces(real):
    play(real, RollDice("3d6"), 5)
    assert "whose dice showed 5" in told(real, do(real, RollDice("2d6")))


def test_a_half_rolled_scare_is_one_line(seated):
    game = seated()
    game.board.choose(1, 54, "Assault", "First, the Panzer Scare", 55, "Roll the Scare for 2", "1")
    assert game.board.to_do == ["Panzer Scare, turn 1"]
    game.restart()
    assert game.board.to_do == ["Panzer Scare, turn 1"]
    game.board.choose("2")
    assert [each.need for each in game.session.questions] == [Wanted.ASSAULT]


def with_much_open(seated):
    """On turn 2. Turn 1 left a result and a card's targets open, and turn 2 a half-rolled shot."""
    game = seated(chart=False, cards="table")
    game.board.roll(game.shot(1, 51), 3)
    game.board.roll(Draw(DeckName.FRENCH), "artillery")
    game.board.take(NextTurn())
    game.german.roll(game.shot(2, 52, to_beat="d6"), 5)
    return game


def test_ending_the_battle_drops_every_question_and_says_which(seated, capsys):
    game = with_much_open(seated)
    before = game.session.questions
    update = game.board.take(EndBattle("Draw"))
    for said in (game.board.console.update.message, update.done):
        assert "no longer waits for" in said
        assert all(each in said for each in ("(1) at R-35 (51)", "French bombardment", "(52), whose dice showed 5"))
    game.restart()
    assert game.session.questions == () and reported(game, capsys) == []
    game.board.take(Undo())
    assert game.session.questions == before


def test_playing_on_does_not_bring_back_what_the_end_dropped(seated):
    game = with_much_open(seated)
    do(game.session, EndBattle("Draw"), EndBattle(None))
    assert game.session.state.result is None and game.session.questions == ()


def test_the_json_report_lists_what_is_open_oldest_first(seated, capsys):
    game = with_much_open(seated)
    assert reported(game, capsys) == [
        {"turn": 1, "text": "The result of the shot of PzKpfw III (1) at R-35 (51)."},
        {"turn": 1, "text": "The targets of the French bombardment."},
        {"turn": 2, "text": "The shot of PzKpfw III (2) at R-35 (52), whose dice showed 5."},
    ]
    result, card, shot = game.session.questions
    do(game.session, LetApp(shot.id), SetResult(result.attempt.command.attack, DESTROYED), SkipTask(card.task.id))
    assert reported(game, capsys) == [{"turn": 2, "text": "The result of the shot of PzKpfw III (2) at R-35 (52)."}]
    # The target is lost, so this shot asks nothing.
    game.board.roll(game.shot(1, 51), 3)
    assert len(reported(game, capsys)) == 1


def test_cpts_that_wait_over_next_turn_do_not_become_the_new_turns(seated):
    game = seated()
    game.board.take(SetTables(set_values(game.session.tables, {"german_cpts": "d6"}).user))
    cpts = RollCpts((Side.GERMAN,))
    asked = game.german.take(cpts).asked
    game.board.take(NextTurn())
    game.german.roll(cpts, 2)
    game.german.take(Give(asked.id, ("6",)))
    assert (game.session.state.cpts[Side.GERMAN].turn, game.session.state.cpts[Side.GERMAN].points) == (2, 2)
