"""The whole log: its search, and the lines that were put right."""

from sedan_assistant.rules.battle.rolls import DiceRolled
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.turns import RollDice
from sedan_assistant.ui.dialogs.whole_log import WholeLogDialog
from sedan_assistant.views.commands import Undo
from tests.ui.referee import settle


def opened(referee):
    dialog = referee.window.dialog(WholeLogDialog)
    dialog.present()
    settle()
    return dialog


def test_a_line_shows_that_it_was_rolled_again_until_that_is_undone(referee):
    send, view = referee.window.controller.send, opened(referee).view
    send(RollDice("3d20"))
    send(Reroll(referee.state.last(DiceRolled).id))
    assert "Re-rolled later: Roll" in view.toPlainText().splitlines()[1]
    send(Undo())
    assert "later" not in view.toPlainText() and "Undone: Re-roll" in view.toPlainText()


def test_the_search_finds_an_old_line_and_its_letters_draw_no_cards(referee):
    for text in ("Général Écran falls", *map(str, range(60))):
        referee.window.controller.send(Note(text))
    dialog, count = opened(referee), len(referee.log)
    dialog.search.setFocus()
    referee.keys("ecran gen")
    assert dialog.view.toPlainText() == "Turn 1\tNote: Général Écran falls" and "1 line found" in referee.screen
    referee.keys("x")
    assert (dialog.view.toPlainText(), len(referee.log)) == ("", count) and "No line" in referee.screen
    dialog.search.clear()
    assert dialog.view.toPlainText().startswith("Turn 1\tNote: 59\nTurn 1\tNote: 58\n")


def test_a_word_typed_in_the_log_is_searched_for_and_plays_nothing(battle):
    dialog, before = opened(battle), battle.state
    battle.keys("grenades")
    assert (dialog.search.text(), battle.state) == ("grenades", before)


def test_a_name_typed_beside_the_odds_of_an_attack_plays_nothing(battle):
    battle.press("F3")
    battle.click("Attack")
    before = battle.state
    battle.keys("panhard")
    assert battle.state == before
    battle.click("Next card")
    battle.press("G")
    assert battle.state != before
