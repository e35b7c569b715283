"""The menus that both games have."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from attrs import evolve
from PySide6.QtCore import QUrl
from PySide6.QtGui import QActionGroup, QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QMenu

from sedan_assistant.storage.documents import ZOOMS, Settings
from sedan_assistant.storage.files import file_stem, last_changed
from sedan_assistant.storage.shipped import dyle_book
from sedan_assistant.storage.user_files import write_user_file
from sedan_assistant.ui import theme
from sedan_assistant.ui.file_dialogs import ask_to_save
from sedan_assistant.ui.game_window import GameWindow
from sedan_assistant.ui.widgets import Notice, add, caption
from sedan_assistant.views.commands import SaveCopy
from sedan_assistant.views.offers import Open, Window
from sedan_assistant.views.secrecy import Viewer
from sedan_assistant.views.wording import listed

if TYPE_CHECKING:
    from sedan_assistant.reports.pages import Block


def add_switch(window: GameWindow[Any], menu: QMenu, text: str, setting: str) -> None:
    def switch() -> None:
        changes: dict[str, Any] = {setting: action.isChecked()}
        window.app.set(evolve(window.controller.settings, **changes))

    action = add(menu, text, switch)
    action.setCheckable(True)
    action.setChecked(getattr(window.controller.settings, setting))
    menu.aboutToShow.connect(lambda: action.setChecked(getattr(window.controller.settings, setting)))


def play_practice(window: GameWindow[Any]) -> None:
    from sedan_assistant.importing.scenarios.files import practice_scenario

    window.leave(lambda: window.app.play_scenario(practice_scenario(window.app.folder.tables)))


def add_game_items(window: GameWindow[Any], menu: QMenu) -> None:
    app = window.app

    def open_game(path: Path) -> None:
        window.leave(lambda: app.open_game(path))

    def list_recent() -> None:
        recent.clear()
        for path in map(Path, app.folder.settings.recent):
            where = "" if path.parent == app.folder.games else f"   (in the folder {caption(path.parent.name, 24)})"
            add(recent, caption(path.stem, 50) + where, partial(open_game, path))

    def save_copy(path: Path) -> None:
        window.controller.send(SaveCopy(path))

    def restore() -> None:
        from sedan_assistant.ui.dialogs.versions import VersionsDialog

        window.dialog(VersionsDialog).present()

    new = menu.addMenu("&New")
    add(new, "&Empty battle", lambda: window.leave(lambda: app.next_game("battle")), "Ctrl+N")
    add(new, "Battle from a &scenario (ready-made, or yours)…", window.choose_scenario, "Ctrl+Shift+N")
    add(new, "&Dyle Plan game", lambda: window.leave(lambda: app.next_game("dyle")))
    add(menu, "Pra&ctice battle", partial(play_practice, window))
    add(menu, "&Open…", window.choose_game, "Ctrl+O")
    recent = menu.addMenu("&Recent")
    recent.aboutToShow.connect(list_recent)
    name = window.controller.path.stem
    add(menu, "&Save a copy…", lambda: ask_to_save(window, "Save a copy", f"{name} copy.sedan", save_copy), "Ctrl+S")
    add(menu, "Restore tables, &forces or settings…", restore)
    if window.KIND == "battle":
        add(menu, "Report and photo&graphs…", partial(window.take, Open(Window.REPORT)))
    report = menu.addMenu("Save the re&port")
    for text, kind in (("Report as a &web page…", "html"), ("Report as a &PDF…", "pdf")):
        add(report, text, partial(ask_for_report, window, kind))
    add(report, "&Copy the report as text, for a forum", lambda: copy_report(window, window.notice))
    window.whole_log = add(report, "Add the whole &log to reports", lambda: None)
    window.whole_log.setCheckable(True)
    window.with_secrets = add(report, "Include the &secrets in reports", lambda: None)
    window.with_secrets.setCheckable(True)
    window.with_secrets.setVisible(window.KIND == "battle")


def ask_for_report(window: GameWindow[Any], kind: str, notice: Notice | None = None) -> None:
    name = file_stem(window.title()) or window.controller.path.stem
    write = partial(_report, window, kind, notice or window.notice)
    ask_to_save(
        notice.window() if notice else window, "Report", f"{name}.{kind}", write, (".htm",) if kind == "html" else ()
    )


def _caution(window: GameWindow[Any]) -> str:
    from sedan_assistant.reports.battle_report import chapters_of

    album, said = window.controller.session.album, " It includes the secrets." * window.with_secrets.isChecked()
    parts = chapters_of(window.controller.seen_by(Viewer.TABLE), album) if album.rewrites else []
    stale = [chapter.first for chapter, own, _ in parts if own and own.instead_of != chapter.text]
    return said + (f" Check your words for turn {listed(stale)}: the game has changed since." if stale else "")


def report_blocks(window: GameWindow[Any], whole_log: bool = False, secrets: bool = False) -> "list[Block]":
    from sedan_assistant.reports.battle_report import report

    game, session = window.controller.path, window.controller.session
    return report(game.stem, session.journal, dyle_book(), last_changed(game), whole_log, secrets, session.album)


def copy_report(window: GameWindow[Any], notice: Notice) -> None:
    from sedan_assistant.reports.forum import forum_text

    QGuiApplication.clipboard().setText(forum_text(report_blocks(window, secrets=window.with_secrets.isChecked())))
    notice.say(f"The report is copied, ready to paste.{_caution(window)}")


def _report(window: GameWindow[Any], kind: str, notice: Notice, path: Path) -> None:
    from sedan_assistant.printing.pdf import local_paper, report_pdf
    from sedan_assistant.reports import pages

    def write() -> None:
        blocks = report_blocks(window, window.whole_log.isChecked(), window.with_secrets.isChecked())
        data = report_pdf(blocks, local_paper()) if kind == "pdf" else pages.web_page(blocks).encode()
        kept = write_user_file(window.app.folder, path, data)
        show = ("Open it", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path)))
        notice.say(f"The report is saved as {path}.{kept}{_caution(window)}", show)

    notice.attempt(write)


def add_view_items(window: GameWindow[Any], menu: QMenu) -> None:
    app = window.app

    def zoom(by: int) -> None:
        place = ZOOMS.index(app.folder.settings.zoom) + by
        app.set(evolve(app.folder.settings, zoom=ZOOMS[max(0, min(len(ZOOMS) - 1, place))]))

    def choose_theme(name: str) -> None:
        app.set(evolve(app.folder.settings, theme=name))

    def reset() -> None:
        app.set(Settings(recent=app.folder.settings.recent), "a reset")
        window.place()

    themes, group = menu.addMenu("&Theme"), QActionGroup(menu)
    choices = {key: add(themes, name, partial(choose_theme, key)) for key, name in theme.NAMES.items()}
    for action in choices.values():
        action.setCheckable(True)
        group.addAction(action)
    themes.aboutToShow.connect(lambda: choices[app.folder.settings.theme].setChecked(True))
    add(menu, "&Larger text", lambda: zoom(1), "Ctrl++", "Ctrl+=")
    # A French keyboard has its minus on the 6, and a bracket where others have the minus.
    add(menu, "&Smaller text", lambda: zoom(-1), "Ctrl+-", "Ctrl+)")
    add(menu, "&Usual text size", lambda: app.set(evolve(app.folder.settings, zoom=Settings().zoom)), "Ctrl+0")
    add_switch(window, menu, "&Keep the laptop awake", "stay_awake")
    add(menu, "&Reset layout and settings", reset)


def add_help_items(window: GameWindow[Any], menu: QMenu) -> None:
    def rules() -> None:
        from sedan_assistant.ui.dialogs.reference import ReferenceDialog

        window.dialog(ReferenceDialog).open_at(window.topic())

    def keys() -> None:
        from sedan_assistant.ui.dialogs.help import KeysDialog

        window.dialog(KeysDialog).present()

    def about() -> None:
        from sedan_assistant.ui.dialogs.help import AboutDialog

        window.dialog(AboutDialog).present()

    add(menu, "&Rules", rules, "F1", "Ctrl+R")
    add(menu, "&Keys", keys, "F2", "Ctrl+K")
    add(menu, "&About", about)
