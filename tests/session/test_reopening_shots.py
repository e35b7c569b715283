"""Shots, results and corrections on disk, finished or half given."""

import pytest

from sedan_assistant.reports.log import as_json
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.chance import NeedDie
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.of_cards import TakeBackCard
from sedan_assistant.rules.corrections.of_rolls import Reroll, StrikeOut
from sedan_assistant.rules.cpts import RollCpts, SpendCpts
from sedan_assistant.rules.forces.roster import Clear, Mark
from sedan_assistant.rules.pieces import Strike, Unit, unit_of
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import Status
from sedan_assistant.rules.tables.combat_rules import Result
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.turns import NextTurn, SetOption
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.views.commands import GiveDie, SetTables, TypeFaces
from tests.games import do, record
from tests.session.moves import give, last_roll, play, question_of, stand
from tests.taught import NOTHING, taught


@pytest.fixture
def reopen(real):
    do(real, SetTables(taught(real.tables).user))
    sessions = [real]

    def reopen():
        old = sessions[-1]
        old.close()
        sessions.append(new := BattleSession(Game.open(old.path, old.folder.backups), DataFolder(old.folder.path)))
        assert (record(new), new.current().questions) == (record(old), old.current().questions)
        assert as_json(new.journal, new._game.waiting) == as_json(old.journal, old._game.waiting)
        return new

    yield reopen
    sessions[-1].close()


def at_the_r35(session, **given):
    return Attack(unit_of(stand(session, 1)), target=unit_of(stand(session, 51)), **given)


def test_every_new_outcome_reopens_and_can_still_be_put_right(reopen):
    game = reopen()
    foot = stand(game, 54).id
    # A correction is given as a function of the newest attack's id.
    steps = [
        (SetOption("first_player", "french"),),
        (Draw(DeckName.SEQUENCE), "seq1"),
        (at_the_r35(game, band=Band.SHORT, modifiers=("Cover",), extra=1, distance="12.5", facing="Hull|0"), 6),
        (Reroll, 4),
        (at_the_r35(game, to_beat="d4"), 6, 1),
        (lambda attack: SetResult(attack, Result(Status.IMMOBILISED)),),
        (Mark(foot, "shaken"),),
        (Clear(foot),),
        (RollCpts(), "=9", 5),
        (SpendCpts(Side.GERMAN, 2),),
        (Draw(DeckName.EVENT), "grenades"),
        (NextTurn(),),
        (Reroll, 6, 1),
    ]
    for command, *values in steps:
        play(game, command(game.state.last(AttackRolled).id) if callable(command) else command, *values)
        game = reopen()
    assert (stand(game, 51).status, stand(game, 51).markers) == (Status.DESTROYED, ("pinned",))
    first, second = (fact.id for fact in game.state.ledger if isinstance(fact, AttackRolled))
    for command in (StrikeOut(first), SetResult(second, NOTHING), TakeBackCard(game.state.shown[DeckName.EVENT].id)):
        do(game, command)
        game = reopen()
    assert (stand(game, 51).status, stand(game, 51).markers) == (Status.ON_TABLE, ())
    assert game.state.decks[DeckName.FRENCH].copies("artillery") == 6


def test_a_shot_and_its_re_roll_each_wait_half_given(reopen):
    game = reopen()
    play(game, attack := at_the_r35(game, to_beat="d4", modifiers=("Cover",), extra=1, distance="8", assault=True), 6)
    give(game := reopen(), attack, 1)
    assert stand(game, 51).status == Status.DESTROYED
    play(game, again := Reroll(last_roll(game)), 3)
    give(game := reopen(), again, 2)
    assert (stand(game, 51).status, stand(game, 51).markers) == (Status.ON_TABLE, ("pinned",))


def test_a_strike_waits_for_its_die_and_then_for_its_faces(reopen):
    game = reopen()
    do(game, strike := Attack(Unit(Side.GERMAN, strike=Strike.AIR), target=unit_of(stand(game, 51))))
    game = reopen()
    assert game.current().questions[0].need == NeedDie("dice", "Air strike")
    do(game, GiveDie(asked := question_of(game, strike), "2d6"), TypeFaces(asked, "6"))
    give(reopen(), strike, 1)
    assert stand(reopen(), 51).status == Status.DESTROYED


def test_a_total_waits_for_the_other_sides_cpts(reopen):
    asked = do(game := reopen(), RollCpts()).asked
    do(game, TypeFaces(asked.id, "11"))
    assert "German Cpts: 2d6 at the table shows 11." in give(reopen(), RollCpts(), 5).done
