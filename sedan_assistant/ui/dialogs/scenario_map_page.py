"""The scenario form's page for its map, which is chosen, dropped or pasted."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QLayout

from sedan_assistant.importing.scenarios.maps import MAX_FILE_BYTES, map_of
from sedan_assistant.refusal import Refusal
from sedan_assistant.storage.files import read_limited
from sedan_assistant.ui.file_dialogs import PICTURES, ask_to_open, documents
from sedan_assistant.ui.widgets import Button, Notice, Text, column
from sedan_assistant.ui.widgets.form import Bound, line
from sedan_assistant.ui.widgets.map_view import MapView


def holds_picture(data: QMimeData) -> bool:
    return data.hasImage() or any(url.isLocalFile() for url in data.urls())


class MapPage:
    def __init__(self, notice: Notice, draft: Bound) -> None:
        self._notice, self._picture = notice, draft["map"]["picture"]

    def build(self, draft: Bound) -> QLayout:
        def show() -> None:
            view.put(self._picture.get())
            remove.setVisible(bool(self._picture.get()))

        view = MapView("Drop a picture here. A photograph of a sketch will do.")
        kinds = PICTURES
        choose = Button(
            "Choose a picture…", lambda: ask_to_open(view.window(), "The map", documents(), kinds, self._open)
        )
        paste = Button("Paste a picture", lambda: self.take(QApplication.clipboard().mimeData()))
        remove = Button("Remove the map", lambda: self._picture.set(""))
        draft.follow(show)
        about = "Both players see the map, so leave secrets off it. It is kept inside the scenario's file."
        return column(line(draft["map"].bind(choose, choose.text()), paste, remove), Text(about, "muted"), (view, 1))

    def _open(self, path: Path) -> None:
        self._read(path.name, lambda: read_limited(path, MAX_FILE_BYTES))

    def take(self, data: QMimeData | None) -> None:
        data = data or QMimeData()
        if files := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            self._open(files[0])
        elif kind := next((each for each in ("image/jpeg", "image/png") if data.hasFormat(each)), None):
            self._read("That picture", lambda: bytes(data.data(kind).data()))
        elif data.hasImage():
            QImage(data.imageData()).save(buffer := QBuffer(), "PNG")  # type: ignore[call-overload]
            self._read("That picture", lambda: bytes(buffer.data().data()))
        else:
            self._notice.say("There is no picture on the clipboard. Copy one first.")

    def _read(self, name: str, read: Callable[[], bytes]) -> None:
        def step() -> None:
            data, old = read(), self._picture.get()
            try:
                self._picture.set(map_of(data).picture)
            except Refusal as refusal:
                raise Refusal(f"{name} cannot be the map. {refusal}") from None
            if old:
                self._notice.say("The map is replaced.", ("Put the old one back", lambda: self._picture.set(old)))

        self._notice.attempt(step)
