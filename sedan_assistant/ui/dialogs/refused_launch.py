"""Says why the app did not start, where there is no console to say it in."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from sedan_assistant.storage.shipped import RESOURCES


def show_refusal(message: str) -> None:
    """Shows `message` in an unstyled box, since the theme's settings may be what could not be read."""
    if QApplication.instance() is None:
        QApplication(["sedan-assistant", "-style", "fusion"])
    box = QMessageBox(QMessageBox.Icon.Warning, "Sedan Assistant cannot start", message)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setWindowIcon(QIcon(str(RESOURCES / "art/icon.svg")))
    box.exec()
