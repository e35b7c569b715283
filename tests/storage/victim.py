"""Plays a game in the window until it is killed, and prints how many entries have been shown: GAME DATA_DIR."""

import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.ui.app import App
from tests.games import full_tables, next_step

qt, folder = QApplication([]), DataFolder(Path(sys.argv[2]))
folder.save_tables(full_tables())
app = App(qt, folder)
app.start(Path(sys.argv[1]), seed=1)
desk = app.window.desk


def step():
    next_step(desk.battle)
    # Before the window is told, so the count is never behind the screen.
    print(len(desk.game._entries), flush=True)


while not desk.game.problem:
    desk.perform(step)
    qt.processEvents()
sys.exit(desk.game.problem)
