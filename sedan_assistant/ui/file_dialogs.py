"""Asking for a file. The answer comes by callback, so no second event loop runs."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

# By module, since PySide builds each class when it is first named, and most launches need none of these.
from PySide6 import QtCore, QtWidgets

GAMES = "Games (*.sedan);;All files (*)"


_last_folder: Path | None = None


def documents() -> Path:
    """The folder last saved to, or else the user's own."""
    usual = Path(QtCore.QStandardPaths.writableLocation(QtCore.QStandardPaths.StandardLocation.DocumentsLocation))
    return next((folder for folder in (_last_folder, usual) if folder and folder.is_dir()), Path.home())


def _ask(dialog: QtWidgets.QFileDialog, then: Callable[[Path], object]) -> None:
    dialog.setAttribute(QtCore.Qt.WidgetAttribute.WA_DeleteOnClose)
    if parent := dialog.parentWidget():
        dialog.finished.connect(parent.activateWindow)
    # After that, so that a window which the answer opens stays in front.
    dialog.finished.connect(lambda accepted: accepted and then(Path(dialog.selectedFiles()[0])))
    dialog.open()


def ask_to_open(
    parent: QtWidgets.QWidget, title: str, folder: Path, kinds: str, then: Callable[[Path], object]
) -> None:
    dialog = QtWidgets.QFileDialog(parent, title, str(folder), kinds)
    dialog.setFileMode(QtWidgets.QFileDialog.FileMode.ExistingFile)
    _ask(dialog, then)


def ask_to_save(parent: QtWidgets.QWidget, title: str, name: str, then: Callable[[Path], object]) -> None:
    suffix = Path(name).suffix
    dialog = QtWidgets.QFileDialog(parent, title, str(documents()), f"*{suffix}")
    dialog.setAcceptMode(QtWidgets.QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)

    def chosen(path: Path) -> None:
        global _last_folder
        _last_folder = path.parent
        then(path)

    _ask(dialog, chosen)
