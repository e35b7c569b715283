"""Asking for a file. The answer comes by callback, so no second event loop runs."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QWidget

GAMES = "Games (*.sedan);;All files (*)"


PICTURE_ENDINGS = (".jpg", ".jpeg", ".png", ".heic", ".heif", ".webp")
PICTURES = "Pictures (*" + " *".join(PICTURE_ENDINGS) + ");;All files (*)"
_last_folder: Path | None = None


def documents() -> Path:
    usual = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    return next((folder for folder in (_last_folder, usual) if folder and folder.is_dir()), Path.home())


def _ask(dialog: QFileDialog, then: Callable[[Path], object]) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if parent := dialog.parentWidget():
        dialog.finished.connect(parent.activateWindow)
    # After that, so that a window which the answer opens stays in front.
    dialog.finished.connect(lambda accepted: accepted and then(Path(dialog.selectedFiles()[0])))
    dialog.open()


def ask_to_open(parent: QWidget, title: str, folder: Path, kinds: str, then: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, str(folder), kinds)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    _ask(dialog, then)


def ask_for_pictures(parent: QWidget, then: Callable[[list[Path]], object]) -> None:
    dialog = QFileDialog(parent, "Add photographs", str(documents()), PICTURES)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    _ask(dialog, lambda _: then([Path(each) for each in dialog.selectedFiles()]))


def ask_for_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    dialog = QFileDialog(parent, title, str(documents()))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    _ask(dialog, then)


def ask_to_save(
    parent: QWidget, title: str, name: str, then: Callable[[Path], object], also: tuple[str, ...] = ()
) -> None:
    """A typed name gets the ending of `name`, unless it has that or one of `also`."""
    suffix = Path(name).suffix
    dialog = QFileDialog(parent, title, str(documents()), f"*{suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The system's dialog would ask about the name as typed, which may not be the final one.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.selectFile(name)

    def chosen(typed: Path) -> None:
        global _last_folder
        _last_folder = typed.parent
        path = typed if typed.suffix.lower() in (suffix, *also) else typed.parent / (typed.name.rstrip(".") + suffix)
        # The dialog of macOS cannot be told not to ask.
        asked = path == typed and QApplication.platformName() == "cocoa"
        if os.path.lexists(path) and not asked:
            _ask_to_replace(parent, path, then)
        else:
            then(path)

    _ask(dialog, chosen)


def _ask_to_replace(parent: QWidget, path: Path, then: Callable[[Path], object]) -> None:
    text = f"{path.name} is already in {path.parent}.\n\nReplace it? A copy of the old file goes to the backups."
    box = QMessageBox(QMessageBox.Icon.Question, "Replace the file?", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    replace = box.addButton("&Replace", QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.finished.connect(parent.activateWindow)
    box.finished.connect(lambda: box.clickedButton() is replace and then(path))
    box.open()
