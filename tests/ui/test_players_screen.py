"""What the players see."""

from PySide6.QtWidgets import QAbstractButton

from sedan_assistant.importing.scenarios.files import starter_scenarios
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.ui.dialogs.players import PlayersScreen


def opened(referee):
    referee.press("F5")
    players = referee.window.dialog(PlayersScreen)
    referee.window.activateWindow()
    referee.resize(1366, 690)
    return players


def test_it_shows_the_play_and_no_secret(referee):
    referee.add_forces(Side.FRENCH, "1 bunker, 1 minefield")
    referee.window.controller.run(Note("ambush in the wood"))
    referee.press("F5", "F", "P")
    players = referee.window.dialog(PlayersScreen)
    said = players.board.accessibleName()
    assert all(text in said for text in ("Turn 1", referee.state.shown["french"].card.title, "Measure 15 cm"))
    assert "bunker" in said.lower() and not any(secret in said.lower() for secret in ("minefield", "ambush"))
    assert not players.findChildren(QAbstractButton)
    players.move(9000, 9000)
    players.come_back()
    assert referee.window.screen().geometry().contains(players.geometry())


def test_the_armies_the_sequence_card_and_the_last_shot_stay_through_a_draw(battle):
    picture = opened(battle).board
    battle.press("F")
    assert [len(army.tiles) for army in picture.view.armies] == [15, 15]
    said = picture.accessibleName()
    assert "A card of your master rules" in said and "lorry" in said
    assert "H-39 (53) fires at 37 mm long (9): Pinned" in said


def test_no_name_of_a_stand_and_no_effect_is_cut_short_at_stonne(referee):
    referee.app.play_scenario(next(each for each in starter_scenarios(referee.folder.tables) if "Stonne" in each.title))
    referee.tap("Real cards")
    for card in ("Lines", "Fighters", "Refugees"):
        referee.draw_real("E", card)
    picture = opened(referee).board
    picture.grab()
    assert len(picture.view.effects) == 6 and picture.view.armies[0].tiles[0].name == "Grossdeutschland infantry"
    assert picture.whole


def test_it_says_what_to_measure_only_while_somebody_is_firing(battle):
    picture = opened(battle).board
    assert picture.view.measure == ""
    battle.tap(4, 55)
    assert "15 cm" in picture.view.measure
    battle.tap("Medium")
    assert picture.view.measure == "" and "Somua" in picture.view.shot.who


def test_what_belongs_to_an_earlier_turn_is_gone(battle):
    picture = opened(battle).board
    assert picture.view.shot and picture.view.other
    battle.press("N")
    assert (picture.view.shot, picture.view.other) == (None, None)


def test_cpts_that_were_spent_before_a_cut_never_read_as_negative(battle):
    picture = opened(battle).board
    battle.tap(*["Spend a French Cpt"] * 5)
    assert picture.view.armies[1].summary == "1 lost · 3 Cpts overspent"


def test_esc_drops_a_typed_shot_before_it_closes_the_screen(battle):
    battle.press("F5")
    players = battle.front
    battle.keys("4.55")
    battle.press("Esc")
    assert battle.aim == (None, None) and players.isVisible()
    battle.press("Esc")
    assert not players.isVisible()


def test_it_stays_open_for_the_next_battle(battle):
    opened(battle)
    battle.press("Ctrl+N")
    assert battle.window.players_screen.isVisible() and battle.window.players_screen.board.view.turn == "Turn 1"
