"""A whole battle with real dice and cards, played from a console's offers. Run as a program, it has no Qt."""

import sys
from pathlib import Path

from sedan_assistant.importing.scenarios.files import parse_scenario
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.data_folder import DataFolder
from tests.session.player import Player

SCENARIO = """
title = "The ford"
turns = 2
objectives = [{ name = "The ford", points = 2 }]
german.forces = "2 x PzKpfw III, infantry"
french.forces = "R-35, Char B1-bis, 3 x infantry, 25 mm AT gun"
"""


def play(path):
    folder = DataFolder(path)
    session = BattleSession.from_scenario(folder, path / "ford.sedan", 1, parse_scenario(folder.tables, SCENARIO))
    player = Player(session)
    choose = player.choose
    choose("Use real dice", "Real dice", "Real dice", "Real cards")
    choose("Roll the German Cpts", "d8", "6", "Spend a German")
    assert player.view.armies[0].cpts[0].label == "5 Cpts left"

    choose(1, 51, "Short", "5")
    assert "Total 6" in player.page and "Look it up on your hit chart" in player.page
    choose("Marked")
    assert player.tile(51).state == "Marked"

    choose(2, 53, "Assault", "First, the Panzer Scare")
    assert "Measure 15 cm from infantry (53)." in player.page
    choose(54, 56, "Roll the Scare for 3", "4", "6", "5")
    assert (
        "Remove from play: 54\nMove to 10 cm from the French edge: 56\nHold: 53\nThen fight the assault." in player.page
    )
    choose("Test one more", 55, "Roll the Scare for 1", "1")
    assert "Hold: 53, 55" in player.page
    choose("Done", "Roll the assault", "3", "Destroyed")
    assert [player.tile(tag).state for tag in (53, 54, 56)] == ["Destroyed", "Ran away", "Panicked"]

    choose("Next turn", "Draw: Event", "Use only these seven", "5. This looks like Sabotage", 52, "Roll for 2")
    player.type("3 2 2")
    assert "Sabotage immobilises: Char B1-bis (52)" in player.page and player.tile(56).state == ""
    choose("Done", "Draw: French", "1. One artillery", "Aim the French", 3, "Roll the strike", "d10", "9", "Destroyed")
    choose("Undo result", "Redo", "The ford", "French holds it", "Next turn")
    assert "French · 2 lost · 2 points: The ford" in player.page
    choose("French victory")
    session.close()
    return session.state


if __name__ == "__main__":
    print(play(Path(sys.argv[1])).result, "PySide6" in sys.modules)
