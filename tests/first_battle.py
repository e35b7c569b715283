"""The steps of docs/first-battle.md, through the real widgets."""

from unittest.mock import patch

SEED = 1


def walk(referee, report):
    """From a first launch. It stops at each step that has a picture, and gives that picture's name."""
    yield "first-screen"
    referee.tap("Play a ready-made battle")
    referee.choose("Scenarios", "Stonne")
    yield "scenarios"
    with patch("sedan_assistant.ui.app.fresh_seed", return_value=SEED):
        referee.click("Start")
    referee.resize(1366, 690)
    referee.tap("Roll the French Cpts")
    referee.fill("The die, or a roll", "2d6")
    referee.tap("Draw: French", "Draw: Event", "Use only these seven")
    yield "cards"
    referee.tap(59, 10)
    yield "aiming"
    referee.tap("Short")
    yield "total"
    referee.tap("Immobilised", "Next turn", 7, 60, "Teach your hit chart")
    referee.keys("1\npinned\n3\n5")
    yield "teaching"
    referee.click("Close")
    referee.tap("Give its defence")
    referee.fill("Number or die to beat", "3", enter=False)
    referee.tap("Remember it", "Short")
    yield "named-result"
    referee.tap(11, 51, "Assault", "First, the Panzer Scare", 52, 53, 58)
    yield "scare"
    referee.tap("Roll the Scare", "Done", "Next turn", "The hill")
    referee.menu("End the battle")
    referee.tap("Draw")
    yield "end"
    referee.tap("Save the report")
    referee.pick_file(report)
