"""The steps of docs/first-battle.md, through the real widgets."""

from unittest.mock import patch

SEED = 1


def walk(referee, report):
    """From a first launch. It stops at each step that has a picture, and gives that picture's name."""
    yield "first-screen"
    with patch("sedan_assistant.ui.app.fresh_seed", return_value=SEED):
        referee.tap("Try a practice battle")
    referee.resize(1366, 690)
    referee.tap("Roll the French Cpts", "Draw: French", "Draw: Event")
    yield "cards"
    referee.tap(51, 4)
    yield "aiming"
    referee.tap("Short")
    yield "named-result"
    referee.tap(1, 54, "Assault", "First, the Panzer Scare", 55, 56)
    yield "scare"
    referee.tap("Roll the Scare", "Done")
    referee.open_rules("Shots at vehicles")
    yield "teaching"
    referee.click("Close")
    referee.tap("Next turn", "The bridge")
    referee.menu("End the battle")
    referee.tap("Draw")
    yield "end"
    referee.tap("The report…")
    referee.click("Save as a web page…")
    referee.pick_file(report)
    referee.close_dialogs()
