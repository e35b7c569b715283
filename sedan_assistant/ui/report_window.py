"""The report's window: the referee's words and photographs on the left, and the report as it will look on the right."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, cast

from attrs import evolve
from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QLayout, QTextEdit, QWidget
from shiboken6 import isValid

from sedan_assistant.printing.pdf import document, thumbnail
from sedan_assistant.refusal import MAX_TEXT, Refusal, one_line
from sedan_assistant.reports.battle_report import chapters_of
from sedan_assistant.reports.pages import Photos
from sedan_assistant.reports.story import Chapter
from sedan_assistant.storage.album import MAX_PHOTOGRAPH_BYTES, Album, Jpeg, Photograph, Rewrite, photograph_of
from sedan_assistant.storage.files import cause, file_stem, free_name, read_limited
from sedan_assistant.storage.user_files import write_user_file
from sedan_assistant.ui import menus
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.file_dialogs import ask_for_folder, ask_for_pictures
from sedan_assistant.ui.game_window import GameWindow
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.theme import SMALL, px
from sedan_assistant.ui.widgets import Button, Flow, Text, Toggle, column, row
from sedan_assistant.ui.widgets.form import Bound, Form
from sedan_assistant.ui.widgets.picture import Picture
from sedan_assistant.views.commands import ChangeAlbum
from sedan_assistant.views.secrecy import Viewer
from sedan_assistant.views.wording import counted

_PAUSE_MS = 700


class _Thumbnail(Picture):
    def __init__(self, jpeg: bytes, name: str) -> None:
        super().__init__(120, 90)
        self._jpeg = jpeg
        self.setAccessibleName(name)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        image = thumbnail(self._jpeg)
        area.setSize(image.size().toSizeF().scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, image)


def _read(path: Path) -> Jpeg:
    data = read_limited(path, MAX_PHOTOGRAPH_BYTES)
    try:
        return photograph_of(data)
    except Refusal as refusal:
        raise Refusal(f"{path.name} is not added. {refusal}") from None


class ReportWindow(BattleDialog):
    # A picture has been read on the other thread. It carries the finished job, and the turn that it is for.
    _was_read = Signal(object, int)

    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "The report", (1330, 700), undoes=False)
        self._game = cast(GameWindow[Any], host)
        self._darkroom, self._reading, self._refused = ThreadPoolExecutor(1), 0, list[str]()
        self._was_read.connect(self._add, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(partial(self._darkroom.shutdown, False, cancel_futures=True))
        # What the form was built from, and what is typed and not yet saved, by its place in the form.
        self._built: object = None
        self._unsaved: dict[object, Callable[[Album], Album]] = {}
        self._changes: dict[object, Callable[[Album, str], Album]] = {}
        self.form, self.preview = Form(), QTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("The report as it will look")
        self.preview.setStyleSheet("QTextEdit { background: white; padding: 14px }")
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._keep)
        self._redraw = QTimer(self, singleShot=True, interval=150)
        self._redraw.timeout.connect(self._show_report)
        self.form.changed.connect(self._typed)
        self._save_photographs = Button(
            "Save the photographs…", lambda: ask_for_folder(self, "A folder for the photographs", self._write)
        )
        self.secrets = Toggle("Include the secrets when saving", host.with_secrets.toggle)
        add = Button("Add photographs…", lambda: ask_for_pictures(self, self.take_pictures))
        self.lay_out(
            column(self.title(), Flow(add, self._save_photographs, self.secrets), self.form),
            Button("Copy for a forum", partial(self._save, "forum")),
            Button("Save as a PDF…", partial(self._save, "pdf")),
            Button("Save as a web page…", partial(self._save, "html"), tone="go"),
        )
        self.beside.addWidget(self.preview, 1)
        self.setAcceptDrops(True)

    @property
    def _album(self) -> Album:
        return self.controller.session.album

    def open_with(self, *paths: str) -> None:
        self.present()
        self.take_pictures(list(map(Path, paths)))

    def take_pictures(self, paths: Sequence[Path]) -> None:
        turn = self.controller.state.turn
        for path in paths:
            self._reading += 1
            self._darkroom.submit(_read, path).add_done_callback(partial(self._hand_over, turn))
            self.notice.say(f"Adding {counted(self._reading, 'photograph')}…")

    def _hand_over(self, turn: int, job: Future[Jpeg]) -> None:
        """Runs on the other thread. The window may have gone with its game meanwhile."""
        if not job.cancelled() and isValid(self):
            self._was_read.emit(job, turn)

    def _add(self, job: Future[Jpeg], turn: int) -> None:
        self._reading -= 1
        try:
            self.controller.run(ChangeAlbum(lambda album: album.adding(job.result(), turn)))
        except Refusal as refusal:
            self._refused.append(str(refusal))
        if self._reading:
            self.notice.say(f"Adding {counted(self._reading, 'photograph')}…")
        else:
            said = " ".join(dict.fromkeys(self._refused)) or f"Added to turn {turn}."
            (self.notice if self.isVisible() else self.host.notice).say(said)
            self._refused.clear()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            # After a move, the file manager would delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    dragMoveEvent = dragEnterEvent  # type: ignore[assignment]

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.take_pictures([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])

    def _typed(self) -> None:
        (key,) = self.form.edited
        text, change = Bound(self.form)[key].get(), self._changes[key]
        self._unsaved[key] = lambda album: change(album, text.strip())
        self._pause.start()

    def _keep(self) -> None:
        """Saves what was typed. Each save refreshes the form, so the rest must still count as unsaved."""
        self._pause.stop()
        refused = ""
        while self._unsaved:
            if not self.do(ChangeAlbum(self._unsaved.popitem()[1])):
                refused = self.notice.message
        if refused:
            (self.notice if self.isVisible() else self.host.notice).say(refused)

    def _change(self, change: Callable[[Album], Album]) -> None:
        self._keep()
        self._built = None
        self.do(ChangeAlbum(change))

    def refresh(self) -> None:
        """The form is built anew only for a change that was not typed into it."""
        album, parts = self._album, chapters_of(self.controller.seen_by(Viewer.TABLE), self._album)
        self.secrets.setChecked(self.host.with_secrets.isChecked())
        self._save_photographs.setVisible(bool(album.photographs))
        self._redraw.start()
        basis = [(chapter, [each.id for each in photographs]) for chapter, _, photographs in parts]
        captions = all(
            self.form.data.get(p.id, "").split() == p.caption.split() or p.id in self._unsaved
            for p in album.photographs
        )
        if basis != self._built or not captions:
            typed = {key: self.form.data.get(str(key), "") for key in self._unsaved}
            texts = {f"turn {chapter.first}": own.text if own else chapter.text for chapter, own, _ in parts}
            texts |= {
                "opening": album.opening,
                "closing": album.closing,
                **{p.id: p.caption for p in album.photographs},
            }
            self._built, self.form.data = basis, texts | {str(key): text for key, text in typed.items()}
            self.form.show_page(partial(self._page, parts))
        self.form.follow()

    def _words(self, typed: Bound, key: str, name: str, hint: str, change: Callable[[Album, str], Album]) -> QWidget:
        def checked(album: Album, text: str) -> Album:
            if len(text) > MAX_TEXT:
                raise Refusal(f"{name} is not saved: it is longer than {MAX_TEXT:,} characters.")
            return change(album, text)

        self._changes[key], box = checked, typed[key].box(name, hint, 2)
        box.setFixedHeight(px(22) * min(8, 3 + len(typed[key].get()) // 70))
        # A text box would take a dropped picture's address for text.
        box.setAcceptDrops(False)
        return box

    def _page(self, parts: list[tuple[Chapter, Rewrite | None, list[Photograph]]], typed: Bound) -> QLayout:
        opening = self._words(
            typed, "opening", "The opening", "Your opening words, if you like", lambda a, text: evolve(a, opening=text)
        )
        closing = self._words(
            typed, "closing", "The closing", "Your closing words, if you like", lambda a, text: evolve(a, closing=text)
        )
        about = Text("Type over any paragraph. Drop photographs here. All of it is kept in the game.", "muted")
        return column(
            about, opening, *(self._chapter(typed, each, photos) for each, _, photos in parts), closing, None, gap=12
        )

    def _chapter(self, typed: Bound, chapter: Chapter, photographs: list[Photograph]) -> QLayout:
        def rewrite(album: Album, text: str) -> Album:
            return album.rewriting(Rewrite(chapter.first, chapter.last, text, chapter.text))

        def follow() -> None:
            own = next((each for each in self._album.rewrites if each.first == chapter.first), None)
            back.setVisible(own is not None)
            changed = own and own.instead_of != chapter.text
            stale.offer(
                f"This turn has changed since you rewrote it. The app now says: {chapter.text}" if changed else ""
            )

        box, stale = (
            self._words(typed, f"turn {chapter.first}", chapter.heading, "", rewrite),
            Text(tone="sequence", limit=2000),
        )
        back = Button(
            "Go back to the app's words",
            partial(self._go_back, chapter),
            role="flat",
            name=f"{chapter.heading}: go back to the app's words",
        )
        typed.follow(follow)
        return column(
            row((Text(chapter.heading, "strong"), 1), back),
            stale,
            box,
            *(self._photograph(typed, each) for each in photographs),
            gap=4,
        )

    def _go_back(self, chapter: Chapter) -> None:
        self._keep()
        # A box that was emptied a moment ago has no rewrite left.
        none = Rewrite(chapter.first, chapter.last, "", chapter.text)
        own = next((each for each in self._album.rewrites if each.first == chapter.first), none)
        self._change(lambda album: album.rewriting(none))
        self.notice.say(
            "The app's words are back.", ("Put mine back", lambda: self._change(lambda album: album.rewriting(own)))
        )

    def _photograph(self, typed: Bound, photograph: Photograph) -> QLayout:
        def move(by: int) -> None:
            self._change(lambda album: album.moving(key, by, self.controller.state.turn))

        key, name = photograph.id, f"Photograph of turn {photograph.turn}"
        self._changes[key] = lambda album, text: album.captioning(key, one_line(text))
        steps = {"Earlier": partial(move, -1), "Later": partial(move, 1), "Remove": partial(self._remove, key)}
        buttons = (Button(text, step, role="flat", name=f"{name}: {text}") for text, step in steps.items())
        caption = typed[key].field(f"{name}: caption", "Its caption")
        caption.setAcceptDrops(False)
        return row(_Thumbnail(self._album.files.get(key, b""), name), (column(caption, row(*buttons, None), gap=0), 1))

    def _remove(self, key: str) -> None:
        def put_back(album: Album) -> Album:
            album.check_room()
            rest = album.without(key).photographs
            return evolve(album, photographs=(*rest[:at], gone, *rest[at:]), files={**album.files, key: data})

        self._keep()
        at, gone = next(each for each in enumerate(self._album.photographs) if each[1].id == key)
        data = self._album.files.get(key, b"")
        self._change(lambda album: album.without(key))
        self.notice.say("The photograph is removed.", ("Put it back", partial(self._change, put_back)))

    def _show_report(self) -> None:
        """The players may be looking, so this is the report without its secrets."""
        bar, width = self.preview.verticalScrollBar(), self.preview.viewport().width() - px(18)
        place, text = bar.value(), document(menus.report_blocks(self._game), px(SMALL), width)
        old = self.preview.document()
        text.setParent(self.preview)
        if old.parent() is self.preview:
            old.deleteLater()
        self.preview.setDocument(text)
        text.size()
        bar.setValue(place)

    def _save(self, kind: str) -> None:
        self._keep()
        if kind == "forum":
            menus.copy_report(self._game, self.notice)
        else:
            menus.ask_for_report(self._game, kind, self.notice)

    def _write(self, within: Path) -> None:
        """The files go into a new folder, numbered as the forum's text marks them."""

        def write() -> None:
            folder = free_name(within, f"{file_stem(self._game.title()) or self.controller.path.stem} photographs", "")
            try:
                folder.mkdir()
            except OSError as error:
                raise Refusal(f"{folder} cannot be made: {cause(error)}.") from None
            for photo in (
                p for block in menus.report_blocks(self._game) if isinstance(block, Photos) for p in block.photos
            ):
                write_user_file(self.controller.folder, folder / f"Photograph {photo.number:02}.jpg", photo.jpeg)
            self.notice.say(f"The photographs are in {folder}.")

        self.notice.attempt(write)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._redraw.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._keep()
        super().hideEvent(event)
