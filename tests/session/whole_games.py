"""Plays a whole game through its session, and prints the modules that were loaded: battle|dyle FOLDER."""

import sys
from pathlib import Path

from sedan_assistant.dyle import commands as d
from sedan_assistant.dyle.counters import counters_in, still_owed, strength
from sedan_assistant.dyle.sketch import sketched_line
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.pages import web_page
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.chance import Wanted
from sedan_assistant.rules.battle.outcomes import CardDrawn
from sedan_assistant.rules.battle.rolls import AircraftRolled
from sedan_assistant.rules.battle.state import TaskKind
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.tasks import ResolveTask
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.panzer_scare import PanzerScare, Tester, may_test
from sedan_assistant.rules.corrections.of_cards import Redraw
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.forces.roster import SetStatus
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.pieces import unit_of
from sedan_assistant.rules.pieces.cards import DECKS, DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.scenario.outline import EndBattle
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.turns import NextTurn, SetOption
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.dyle import DyleSession
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.storage.shipped import dyle_book
from sedan_assistant.views.commands import GiveDie, LetApp, Redo, SetTables, Undo
from tests.armies import adding
from tests.games import VALUES, do, full_tables, record
from tests.session.moves import faces, give, last_roll, play, shot, stand


def reopened(session):
    session.close()
    again = type(session)(Game.open(session.path, session.folder.backups), DataFolder(session.folder.path))
    assert record(again) == record(session) and again.current().questions == session.current().questions
    return again


def rolls(session):
    return [each for each in session.questions if each.is_roll]


def play_battle(folder):
    battle = BattleSession.new(folder, folder.path / "battle.sedan", 1940, {"sequence": "on"})
    do(battle, adding(Side.FRENCH, "R-35, B1-bis, Somua, 4 x infantry, 25 mm AT gun"))
    do(battle, adding(Side.GERMAN, "2 x PzKpfw III, 2 x infantry"))
    asked = do(battle, RollCpts()).asked.id
    do(battle, GiveDie(asked, VALUES["german_cpts"]), GiveDie(asked, VALUES["french_cpts"]))
    do(battle, SetTables(full_tables().user))
    assert do(battle, shot(battle, to_beat="d6")).state.last(AttackRolled).shots[0].verdict

    do(battle, NextTurn(), SetOption("dice", "table"), SetOption("cards", "table"))
    for card in ("fighters", "refugees", "grenades", "lines"):
        play(battle, Draw(DeckName.EVENT), card)
    assert "through turn 3" in play(battle, ResolveTask(rolls(battle)[0].task.id), 2).done
    assert "halved to 4" in play(battle, RollCpts(), 3, 4, 7).done
    assert "cancel it" in play(battle, Draw(DeckName.GERMAN), "air").done
    play(battle, Draw(DeckName.GERMAN), "air")
    assert play(battle, ResolveTask(rolls(battle)[0].task.id), 4).state.last(AircraftRolled).total == 5
    play(battle, Draw(DeckName.EVENT), "sabotage")
    play(battle, sabotage := ResolveTask(rolls(battle)[0].task.id), 2, 3, 2, 2)
    battle = reopened(battle)
    assert faces(battle.current()) == {"ResolveTask": ["2", "3", "2", "2"]}
    assert "B1-bis (52) rolls 2 and is immobilised" in give(battle, sabotage, 2).done

    assert "refugees have gone" in do(battle, NextTurn()).done
    panzer, foot = stand(battle, "PzKpfw III #2"), may_test(battle.state)[:3]
    assault = Attack(unit_of(panzer), "Main gun die|d6", Band.SHORT, unit_of(foot[0]), "3", assault=True)
    assert do(battle, assault).done and [each.task.kind for each in rolls(battle)] == [TaskKind.SCARE]
    play(battle, PanzerScare(tuple(Tester(stand=each.id) for each in foot)), 4, 5, 6)
    assert play(battle, assault, 3).done.endswith(": 3 against defence 3 (typed in).")
    assert play(battle, Reroll(last_roll(battle)), 6).done.endswith(": 6 against defence 3 (typed in).")
    do(battle, SetStatus((foot[0].id,), Status.DESTROYED), Note("A slip."), Undo(), Undo())
    battle = reopened(battle)
    do(battle, Redo())
    lost = [each.status for each in battle.state.stands if each.status != Status.ON_TABLE]
    assert lost == [Status.IMMOBILISED, Status.DESTROYED, Status.RAN_AWAY]

    do(battle, SetOption("dice", "app"), SetOption("cards", "app"))
    assert "lines are mended" in do(battle, NextTurn()).done
    for _ in range(3):
        do(battle, *[Draw(DeckName.SEQUENCE)] * 11, *map(Draw, [*DECKS[:3]] * 3), RollCpts(), shot(battle))
        do(battle, Redraw(DeckName.FRENCH, battle.state.shown[DeckName.FRENCH].id))
        do(battle, *(LetApp(each.id) for each in rolls(battle)), NextTurn())
    by_app = {
        outcome.card.key
        for action in battle.journal.standing()
        for outcome in action.outcomes
        if isinstance(outcome, CardDrawn) and outcome.deck == DeckName.EVENT and not outcome.real
    }
    assert by_app == {"fighters", "refugees", "grenades", "lines", "sabotage"}
    assert (battle.state.turn, rolls(battle)) == (7, [])
    assert {each.need for each in battle.questions} == {Wanted.RESULT, Wanted.TARGETS}
    assert do(battle, EndBattle("Draw")).questions == ()
    return battle


def play_dyle(folder):
    game = DyleSession.new(folder, folder.path / "dyle.sedan")
    assert do(game, *[d.NextPhase()] * 5).state.check_due == 1
    assert game.send(d.SendToParis("6-6")).refused
    do(game, d.AnswerCheck(False), *[d.NextPhase()] * 6)
    assert "check of turn 2 was never answered" in do(game, *[d.NextPhase()] * 6).message
    do(game, d.SetParisOption(False), d.Sketch(((16, 0),), "mechanized"))
    assert len(sketched_line(game.book, game.state)) == 16
    do(game, d.AnswerCheck(True), d.SendToParis("2 x 6-6, 3-4 Reserve"), d.RecordLosses("3 x 2-6, 6-4"))
    do(game, d.StrikeFromGarrison(game.state.garrison[-1]))
    assert still_owed(game.book, game.state) == 3
    do(game, Undo(), d.StrikeLoss(game.state.losses[-1]), Undo())
    game = reopened(game)
    do(game, Redo())
    assert game.send(d.StrikeLoss(*counters_in("6-4"))).refused
    do(game, d.GoTo(5, 2), d.ReachChannel(5), d.DyleNote("Abbeville."))
    state = game.state
    assert (state.threatened_on, still_owed(game.book, state), strength(state.losses), state.channel_turn) == (
        3,
        0,
        6,
        5,
    )
    return game


if __name__ == "__main__":
    session = reopened({"battle": play_battle, "dyle": play_dyle}[sys.argv[1]](DataFolder(Path(sys.argv[2]))))
    assert not session.current().problem
    assert "The story" in web_page(report("Sedan", session.journal, dyle_book()))
    session.close()
    print(*sys.modules)
