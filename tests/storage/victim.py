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
window = app.window
session = window.controller.session
while not session.current().problem:
    next_step(session)
    # Before the window is told, so the count is never behind the screen.
    print(len(session._game._entries), flush=True)
    window.refresh(session.current())
    qt.processEvents()
sys.exit(session.current().problem)
