"""A report's counts agree with one another, and its story tells only what happened."""

from attrs import evolve

from sedan_assistant.importing.scenarios.files import starter_scenarios
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.forum import forum_text
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.cards.support import strike_on_show
from sedan_assistant.rules.cards.tasks import ResolveTask
from sedan_assistant.rules.combat import panzer_scare
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.of_rolls import StrikeOut
from sedan_assistant.rules.forces.roster import AddFrenchAfv
from sedan_assistant.rules.pieces import DeckName, Side, Strike, Unit, unit_of
from sedan_assistant.rules.scenario.outline import EndBattle, SetOutline
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.shipped import dyle_book
from sedan_assistant.views.commands import Give
from sedan_assistant.views.pages.to_do import page_for
from tests.campaign import started
from tests.games import do, new_battle
from tests.session.player import Player
from tests.taught import DESTROYED, charted_battle


def told(battle):
    return " ".join(forum_text(report("", battle.journal, dyle_book())).split())


def test_the_second_pin_keeps_the_credit_and_the_turn_when_the_first_is_corrected():
    table = charted_battle()
    first = table.fire(1, 3, target=54)
    table.do(NextTurn())
    table.fire(2, 3, target=54)
    table.correct(first, band=Band.SHORT)
    assert (
        "Turn 1 No loss came of 1 attack, though the fire left 1 stand pinned. "
        "Turn 2: the French lose a stand The German PzKpfw III (2) destroyed the infantry (54)."
    ) in told(table)
    assert "infantry (54): destroyed, turn 2" in told(table)


def test_a_loss_that_a_correction_brings_about_is_in_the_story_and_in_each_count():
    table = charted_battle()
    first = table.fire(1, 3, target=55, to_beat="3")
    table.fire(2, 3, target=54)
    table.correct(first, target=unit_of(table.stand(54)))
    counts = ("French: lost 1 of 5 stands", "French: 1 of 5 stands lost", "(2) destroyed the infantry (54)")
    assert all(each in told(table) for each in counts) and "No loss" not in told(table)
    table.do(StrikeOut(first))
    counts = ("French: lost none of 5 stands", "French: 0 of 5 stands lost", "No loss came of 1 attack")
    assert all(each in told(table) for each in counts) and "destroyed" not in told(table)


def test_stands_that_never_arrived_are_in_neither_count(tmp_path):
    folder = DataFolder(tmp_path)
    battle = started(folder, next(each for each in starter_scenarios(folder.tables) if "Stonne" in each.title))
    do(battle, EndBattle("A draw"))
    assert "lost none of 11 stands" in told(battle) and "0 of 11 stands lost, 2 more yet to arrive" in told(battle)
    assert "of 13" not in told(battle)
    battle.close()


def test_a_bombardment_is_told_once_it_is_aimed_or_as_drawn_where_there_is_no_roster(table):
    table.draw(DeckName.GERMAN, "artillery")
    assert "The Germans drew a bombardment." in told(table)
    table = charted_battle()
    table.draw(DeckName.GERMAN, "artillery")
    table.do(NextTurn())
    assert "bombardment" not in told(table)
    table.fire(strike_on_show(table.state, Side.GERMAN), 1, target=54)
    assert "The Germans called down a bombardment." in told(table)
    table.fire(Unit(Side.FRENCH, strike=Strike.BOMBARDMENT), 1, target=3)
    assert "A French bombardment fell, with no card." in told(table)


def test_cut_lines_are_told_only_as_far_as_the_battle_goes(table):
    table.draw(DeckName.EVENT, "lines")
    table.resolve(6)
    assert "from turn 1 through turn 6." in told(table)
    for command in (SetOutline(evolve(table.state.outline, last_turn=5)), EndBattle("A draw")):
        table.do(command)
        assert "from turn 1 to the end of the battle." in told(table)
        table.undo()


def test_with_no_roster_the_tally_and_the_runaways_reach_sabotage_the_end_page_and_the_report(tmp_path):
    battle = new_battle(tmp_path / "x.sedan", dice="table", cards="table")

    def answer(command, *values):
        do(battle, Give(do(battle, command).asked.id, values))

    do(battle, AddFrenchAfv("R-35", count=2))
    answer(Draw(DeckName.EVENT), "sabotage")
    answer(ResolveTask(battle.state.tasks[0].id), "1")
    answer(Attack(Unit(Side.GERMAN, type="PzKpfw III"), target=Unit(Side.FRENCH, type="R-35")), "6")
    do(battle, SetResult(battle.state.ledger[-1].id, DESTROYED))
    answer(panzer_scare.PanzerScare((panzer_scare.Tester("Zouaves"),)), "6")
    answer(Draw(DeckName.EVENT), "sabotage")
    player = Player(battle)
    player.take(page_for(battle.state.tasks[0]))
    assert "Lost so far: 1 × R-35." in player.page
    player.take(EndBattle("A draw"))
    assert "French · 2 lost" in player.page
    assert "French: lost 2 stands" in told(battle) and "2 lost, counting R-35 and Zouaves." in told(battle)
    battle.close()
