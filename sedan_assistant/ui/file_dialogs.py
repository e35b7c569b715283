"""Asking for a file. The answer comes by callback, so no second event loop runs."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

GAMES = "Games (*.sedan);;All files (*)"


def documents() -> Path:
    folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return folder if folder.is_dir() else Path.home()


def _ask(dialog: QFileDialog, then: Callable[[Path], object]) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    if parent := dialog.parentWidget():
        dialog.finished.connect(parent.activateWindow)
    dialog.open()


def ask_to_open(parent: QWidget, title: str, folder: Path, kinds: str, then: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, str(folder), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _ask(dialog, then)


def ask_to_save(parent: QWidget, title: str, name: str, then: Callable[[Path], object]) -> None:
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, title, str(documents()), f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    _ask(dialog, then)
