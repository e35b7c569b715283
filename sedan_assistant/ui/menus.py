"""The menus that both games have."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from sedan_assistant.storage.documents import ZOOMS, Settings
from sedan_assistant.storage.files import write_export
from sedan_assistant.storage.shipped import dyle_book
from sedan_assistant.ui import theme
from sedan_assistant.ui.file_dialogs import GAMES, ask_to_open, ask_to_save
from sedan_assistant.ui.widgets.text import caption

if TYPE_CHECKING:
    from sedan_assistant.ui.game_window import GameWindow


def add(menu: QMenu, text: str, act: Callable[[], object], *keys: str) -> QAction:
    action = menu.addAction(text)
    if keys:
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setAutoRepeat(False)
    action.triggered.connect(lambda: act())
    return action


def add_switch(window: "GameWindow", menu: QMenu, text: str, setting: str) -> None:
    action = add(menu, text, lambda: window.app.set(**{setting: not getattr(window.desk.settings, setting)}))
    action.setCheckable(True)
    menu.aboutToShow.connect(lambda: action.setChecked(getattr(window.desk.settings, setting)))


def add_game_items(window: "GameWindow", menu: QMenu) -> None:
    app = window.app

    def open_game(path: Path) -> None:
        window.leave(lambda: app.open_game(path))

    def list_recent() -> None:
        recent.clear()
        for path in map(Path, app.folder.settings.recent):
            text = f"{caption(path.stem, 50)}   (in {caption(path.parent.name, 24)})"
            add(recent, text, partial(open_game, path))

    def save_copy(path: Path) -> None:
        if window.desk.shown(lambda: window.desk.game.save_copy(path)):
            window.notice.say(f"A copy is saved as {path}.")

    add(menu, "&New battle", lambda: window.leave(lambda: app.new_game("battle")), "Ctrl+N")
    add(menu, "New &Dyle Plan game", lambda: window.leave(lambda: app.new_game("dyle")))
    add(menu, "&Open…", lambda: ask_to_open(window, "Open", window.desk.game.path.parent, GAMES, open_game), "Ctrl+O")
    recent = menu.addMenu("&Recent")
    recent.aboutToShow.connect(list_recent)
    name = window.desk.game.path.stem
    add(menu, "&Save a copy…", lambda: ask_to_save(window, "Save a copy", f"{name} copy.sedan", save_copy), "Ctrl+S")
    menu.addSeparator()
    for text, kind in (("Report as a &web page…", "html"), ("Report as a &PDF…", "pdf")):
        add(menu, text, partial(ask_to_save, window, "Report", f"{name}.{kind}", partial(_report, window, kind)))


def _report(window: "GameWindow", kind: str, path: Path) -> None:
    from sedan_assistant.printing.pdf import local_paper, report_pdf
    from sedan_assistant.reports import battle_report, pages

    def write() -> None:
        blocks = battle_report.report(window.desk.game.path.stem, window.desk.game.journal, dyle_book())
        write_export(path, report_pdf(blocks, local_paper()) if kind == "pdf" else pages.web_page(blocks).encode())
        window.notice.say(f"The report is saved as {path}.")

    window.desk.shown(write)


def add_view_items(window: "GameWindow", menu: QMenu) -> None:
    app = window.app

    def zoom(by: int) -> None:
        place = ZOOMS.index(app.folder.settings.zoom) + by
        app.set(zoom=ZOOMS[max(0, min(len(ZOOMS) - 1, place))])

    def reset() -> None:
        usual = Settings()
        app.set(**{name: getattr(usual, name) for name in Settings.__annotations__ if name != "recent"})
        window.place()

    themes, group = menu.addMenu("&Theme"), QActionGroup(menu)
    choices = {key: add(themes, name, partial(app.set, theme=key)) for key, name in theme.NAMES.items()}
    for action in choices.values():
        action.setCheckable(True)
        group.addAction(action)
    themes.aboutToShow.connect(lambda: choices[app.folder.settings.theme].setChecked(True))
    add(menu, "&Larger text", lambda: zoom(1), "Ctrl++", "Ctrl+=")
    add(menu, "&Smaller text", lambda: zoom(-1), "Ctrl+-")
    add(menu, "&Usual text size", lambda: app.set(zoom=Settings().zoom), "Ctrl+0")
    add_switch(window, menu, "&Keep the laptop awake", "stay_awake")
    add(menu, "&Reset layout and settings", reset)


def add_help_items(window: "GameWindow", menu: QMenu) -> None:
    add(menu, "&Rules", lambda: window.open_side("reference", window.topic()), "F1")
    add(menu, "&Keys", lambda: window.open_side("keys"), "F2")
    add(menu, "&About", lambda: window.open_side("about"))
