"""Works the app by keys and clicks, and reads what is on its screen."""

from attrs import evolve
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit, QListWidget, QMenu

from sedan_assistant.reports.log import log_line
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.ui.app import App


def settle():
    """A change of size climbs the widget tree one level at each pass."""
    for _ in range(8):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def showing(window, kind):
    return [each for each in window.findChildren(kind) if each.isVisible() and each.window() is window]


class Referee:
    def __init__(self, qt, data, path=None, kind="", **settings):
        # Seconds between one input and the next.
        self.now, self.pace = 0.0, 5.0
        self.folder = DataFolder(data)
        if self.folder.settings.stay_awake or settings:
            self.folder.save_settings(evolve(self.folder.settings, stay_awake=False, **settings))
        self.app = App(qt, self.folder, lambda: self.now)
        self.app.start(path, 1, kind)
        settle()
        self.resize(1366, 768)

    def resize(self, *size):
        if self.window:
            self.window.showNormal()
            self.window.resize(*size)
            settle()

    def leave(self):
        if self.window:
            self.window.close_for_good()
        if self.app.bad_game:
            self.app.bad_game.close()
        settle()

    @property
    def window(self):
        return self.app.window

    @property
    def front(self):
        return QApplication.activeModalWidget() or QApplication.activeWindow()

    @property
    def game(self):
        return self.window.controller.session._game

    @property
    def state(self):
        return self.game.state

    @property
    def log(self):
        return [log_line(action).text for action in self.game.journal.standing()]

    @property
    def effects(self):
        return " | ".join(
            button.text() for button in showing(self.window, QAbstractButton) if button.parent() is self.window.strip
        )

    @property
    def screen(self):
        """All that the window in front says."""
        front = self.front
        texts = [label.text() or label.accessibleName() for label in showing(front, QLabel)]
        texts += [button.text() for button in showing(front, QAbstractButton)]
        texts += [each.item(row).text() for each in showing(front, QListWidget) for row in range(each.count())]
        return "\n".join(texts).replace("\u200b", "").replace("\xa0", " ")

    def press(self, *keys):
        for key in keys:
            self.now += self.pace
            chord = QKeySequence(key)[0]
            popup = QApplication.activePopupWidget()
            QTest.keyClick((popup or self.front).windowHandle(), chord.key(), chord.keyboardModifiers())
            settle()
            # With no desktop, a popup that has closed stays the active window.
            if popup and not popup.isVisible() and self.front is popup:
                self.window.activateWindow()
                settle()

    def type(self, text):
        """Into whatever has the keyboard, and then Enter."""
        for letter in text:
            QTest.keyClick(self.front.windowHandle(), letter)
        self.press("Return")

    def find(self, kind, name):
        found = [each for each in showing(self.front, kind) if name in each.accessibleName()]
        assert found, f"no “{name}” in:\n{self.screen}"
        return min(found, key=lambda each: len(each.accessibleName()))

    def click(self, *names):
        for name in names:
            self.click_on(self.find(QAbstractButton, name))

    def click_on(self, widget, place=None):
        self.now += self.pace
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=place or widget.rect().center())
        settle()

    def fill(self, name, text, enter=True):
        field = self.find(QLineEdit, name)
        field.setFocus()
        field.selectAll()
        field.insert(text)
        settle()
        if enter:
            self.press("Return")

    def choose(self, name, line):
        lines = self.find(QListWidget, name)
        item = lines.findItems(line, Qt.MatchFlag.MatchContains)[0]
        lines.scrollToItem(item)
        self.click_on(lines.viewport(), lines.visualItemRect(item).center())

    def draw_real(self, key, title):
        self.press(key)
        self.click(title)

    def menu(self, text):
        self.now += self.pace
        actions = [action for menu in self.window.menuBar().findChildren(QMenu) for action in menu.actions()]
        next(action for action in actions if action.text().replace("&", "").startswith(text)).trigger()
        settle()

    def pick_file(self, path):
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        settle()
