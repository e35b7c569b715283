"""Works the app by keys and clicks, and reads what is on its screen."""

from attrs import evolve
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QListWidget,
    QMenu,
    QPlainTextEdit,
)
from shiboken6 import isValid

from sedan_assistant.reports.log import log_line
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.ui.app import App
from sedan_assistant.ui.board.controls import OfferButton
from sedan_assistant.ui.widgets.tile_painting import menu_place
from sedan_assistant.views.blocks import RollShown
from tests.armies import adding


def settle():
    """A change of size climbs the widget tree one level at each pass."""
    for _ in range(8):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def showing(holder, kind):
    return [each for each in holder.findChildren(kind) if each.isVisible() and each.window() is holder.window()]


def words_on(button):
    if isinstance(button, OfferButton) and button.role == "tile":
        return button.accessibleName()
    if isinstance(button, OfferButton):
        return f"{button.words} {button.sub}".strip() or button.accessibleName()
    return button.text()


class Referee:
    def __init__(self, qt, data, path=None, kind="", size=(1366, 768), **settings):
        # Seconds between one input and the next.
        self.now, self.pace = 0.0, 5.0
        # Keys and taps so far.
        self.inputs = 0
        self.folder = DataFolder(data)
        if self.folder.settings.stay_awake or settings:
            self.folder.save_settings(evolve(self.folder.settings, stay_awake=False, **settings))
        self.app = App(qt, self.folder, lambda: self.now)
        self.app.start(path, 1, kind)
        settle()
        if size:
            self.resize(*size)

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
        return " | ".join(offer.label for offer in (*self.board.view.strip.effects, *self.board.view.strip.objectives))

    @property
    def board(self):
        return self.window.board

    @property
    def page(self):
        return self.board.view.key

    @property
    def middle(self):
        return self.board.middle

    def block(self, kind):
        return next(block for block in self.middle.blocks if isinstance(block.block, kind))

    def row(self, name):
        """The buttons of a row of the page."""
        rows = (block for block in self.middle.blocks if name in getattr(block.block, "name", ""))
        return showing(next(rows), OfferButton)

    @property
    def result(self):
        """The words of the result, or of what stands in its place."""
        return self.block(RollShown).accessibleName()

    @property
    def tiles(self):
        return [tile for army in self.board.armies.values() for tile in army.tiles]

    def tile(self, which):
        """By its tag, or by its name."""
        return next(tile for tile in self.tiles if which in (tile.view.tag, tile.view.name))

    def marked(self, how):
        """The tags, or else the names, of the tiles that the page in the middle marks in that way."""
        return [tile.view.tag or tile.view.name for tile in self.tiles if getattr(tile.mark, how)]

    @property
    def aim(self):
        return *(self.marked("firer") or [None]), *(self.marked("target") or [None])

    def stand(self, tag):
        return next(stand for stand in self.state.stands if stand.tag == tag)

    @property
    def attack(self):
        return self.state.last(AttackRolled)

    @property
    def shot(self):
        return self.attack and self.attack.shots[0]

    @property
    def notice(self):
        return self.window.notice.message

    @property
    def screen(self):
        """All that the window in front says."""
        front = self.front
        texts = [label.text() or label.accessibleName() for label in showing(front, QLabel)]
        texts += [words_on(button) for button in showing(front, QAbstractButton)]
        texts += [each.item(row).text() for each in showing(front, QListWidget) for row in range(each.count())]
        return "\n".join(texts).replace("\u200b", "").replace("\xa0", " ")

    def _count(self):
        self.now += self.pace
        self.inputs += 1

    def _settle(self):
        settle()
        # With no desktop, a popup that has closed stays the active window.
        if self.window and not QApplication.activePopupWidget() and not (self.front and self.front.isVisible()):
            self.window.activateWindow()
            settle()

    def press(self, *keys):
        for key in keys:
            chord = QKeySequence(key)[0]
            self.strike(chord.key(), chord.keyboardModifiers())

    def strike(self, key, held=Qt.KeyboardModifier.NoModifier):
        self._count()
        # Alt closes a menu, and QTest would then send the key to a window that has been deleted.
        QTest.keyClick(QApplication.activePopupWidget() or self.front.windowHandle(), key, held)
        self._settle()

    def keys(self, text, held=Qt.KeyboardModifier.NoModifier):
        """Into whatever has the keyboard. A new line is Enter."""
        enter = Qt.Key.Key_Enter if held == Qt.KeyboardModifier.KeypadModifier else Qt.Key.Key_Return
        for letter in text:
            self.strike(enter if letter == "\n" else letter, held)

    def pad(self, text):
        self.keys(text, Qt.KeyboardModifier.KeypadModifier)

    def type(self, text):
        self.keys(f"{text}\n")

    def find(self, kind, name):
        found = [each for each in showing(self.front, kind) if name in each.accessibleName()]
        assert found, f"no “{name}” in:\n{self.screen}"
        return min(found, key=lambda each: len(each.accessibleName()))

    def click(self, *names):
        for name in names:
            self._press_named(name, self.click_on)

    def _press_named(self, name, press):
        if name in ("Real dice", "Real cards"):
            press(self.window.source)
            self.pick(name)
        else:
            press(self.find(QAbstractButton, name))

    def click_on(self, widget, place=None):
        self._count()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=place or widget.rect().center())
        self._settle()

    def touch(self, widget, place=None, button=Qt.MouseButton.LeftButton):
        """Through the window, as a finger would: it misses a control that is covered or out of sight."""
        self._count()
        window = widget.window()
        handle, point = window.windowHandle(), widget.mapTo(window, place or widget.rect().center())
        # The press may close a menu, and take its window with it.
        for half in (QTest.mousePress, QTest.mouseRelease):
            if isValid(window):
                half(handle, button, pos=point)
        self._settle()

    def tap(self, *wanted):
        """Tiles by their tags, and any other button of the board by its name."""
        for each in wanted:
            self.touch(self.tile(each)) if isinstance(each, int) else self._press_named(each, self.touch)

    def tap_tag(self, which):
        tile = self.tile(which)
        self.touch(tile, menu_place(QRectF(tile.rect()), tile.view).center().toPoint())

    def face(self, *faces):
        for face in faces:
            self.touch(next(each for each in showing(self.middle, OfferButton) if each.words == str(face)))

    @property
    def offers(self):
        return [action.text() for action in QApplication.activePopupWidget().actions() if action.text()]

    def pick(self, text):
        """From the menu that is open."""
        menu = QApplication.activePopupWidget()
        found = [action for action in menu.actions() if text in action.text()]
        assert found, f"no “{text}” in {self.offers}"
        self.click_on(menu, menu.actionGeometry(min(found, key=lambda action: len(action.text()))).center())

    def close_dialogs(self):
        for dialog in self.window.dialogs.values():
            dialog.close()
        self.window.activateWindow()
        settle()

    def add_forces(self, side, text):
        self.window.controller.run(adding(side, text))
        settle()

    def paste(self, name, text):
        QApplication.clipboard().setText(text)
        self.find(QPlainTextEdit, name).setFocus()
        self.press("Ctrl+V")

    def fill(self, name, text, enter=True):
        self.find(QLineEdit, name).setFocus()
        # Leaving another field may have drawn the page anew.
        field = self.find(QLineEdit, name)
        field.selectAll()
        field.insert(text)
        settle()
        if enter:
            self.press("Return")

    def select(self, name, text):
        """From the list of a blank in a sentence. It takes two taps."""
        blank = self.find(QComboBox, name)
        self.click_on(blank)
        place = blank.model().index(blank.findText(text, Qt.MatchFlag.MatchStartsWith), 0)
        assert place.isValid(), f"no “{text}” under “{name}”"
        blank.view().setCurrentIndex(place)
        self._count()
        QTest.keyClick(blank.view(), Qt.Key.Key_Return)
        blank.window().activateWindow()
        settle()

    def choose(self, name, line):
        lines = self.find(QListWidget, name)
        item = lines.findItems(line, Qt.MatchFlag.MatchContains)[0]
        lines.scrollToItem(item)
        self.click_on(lines.viewport(), lines.visualItemRect(item).center())

    def draw_real(self, key, title):
        self.press(key)
        if self.page == "standard":
            self.press(key)
        self.touch(next(each for each in showing(self.middle, OfferButton) if title in each.accessibleName()))

    def menu(self, text):
        self.now += self.pace
        actions = [action for menu in self.window.menuBar().findChildren(QMenu) for action in menu.actions()]
        next(action for action in actions if action.text().replace("&", "").startswith(text)).trigger()
        settle()

    def open_rules(self, page):
        """Opens Your rules at the page with that title."""
        self.menu("Your rules")
        self.click(f"{page}, ")

    def pick_file(self, path):
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        settle()
