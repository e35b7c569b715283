"""Says why the app did not start, where there is no console to say it in."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from sedan_assistant.storage.shipped import RESOURCES


def show_refusal(message: str) -> None:
    """A plain box, since the settings that choose the look may be what could not be read."""
    if QApplication.instance() is None:
        QApplication(["sedan-assistant", "-style", "fusion"])
    box = QMessageBox(QMessageBox.Icon.Warning, "Sedan Assistant cannot start", message)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setWindowIcon(QIcon(str(RESOURCES / "art/icon.svg")))
    box.exec()
