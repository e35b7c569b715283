"""The scenario form's page for its map, which is chosen, dropped or pasted."""

from collections.abc import Callable
from pathlib import Path

from attrs import evolve
from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from sedan_assistant.importing.scenarios.drafts import ScenarioDraft
from sedan_assistant.importing.scenarios.maps import MAX_FILE_BYTES, map_of
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.scenario import Map
from sedan_assistant.storage.files import read_limited
from sedan_assistant.ui.dialogs.scenario_form_pages import Controls, FormPage
from sedan_assistant.ui.file_dialogs import ask_to_open, documents
from sedan_assistant.ui.widgets import Button, Flow, Notice, Text, column
from sedan_assistant.ui.widgets.map_view import MapView


def holds_picture(data: QMimeData) -> bool:
    return data.hasImage() or any(url.isLocalFile() for url in data.urls())


class MapPage(FormPage):
    def __init__(self, notice: Notice) -> None:
        super().__init__()
        self._notice, self.view = notice, MapView("Drop a PNG or JPEG picture here. A photograph of a sketch will do.")
        kinds = "Pictures (*.png *.jpg *.jpeg);;All files (*)"
        self._choose = Button(
            "Choose a picture…", lambda: ask_to_open(self.window(), "The map", documents(), kinds, self.take_file)
        )
        paste = Button("Paste a picture", lambda: self.take(QApplication.clipboard().mimeData()))
        self._remove = Button("Remove the map", lambda: self._show(None))
        about = Text(
            "Both players see the map, so leave secrets off it. It is kept inside the scenario's file.", "muted"
        )
        self.setLayout(column(Flow(self._choose, paste, self._remove), about, (self.view, 1)))

    def take_file(self, path: Path) -> None:
        self._read(path.name, lambda: read_limited(path, MAX_FILE_BYTES))

    def take(self, data: QMimeData | None) -> None:
        data = data or QMimeData()
        if files := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            self.take_file(files[0])
        elif kind := next((each for each in ("image/jpeg", "image/png") if data.hasFormat(each)), None):
            self._read("That picture", lambda: bytes(data.data(kind).data()))
        elif data.hasImage():
            QImage(data.imageData()).save(buffer := QBuffer(), "PNG")  # type: ignore[call-overload]
            self._read("That picture", lambda: bytes(buffer.data().data()))
        else:
            self._notice.say("There is no picture on the clipboard. Copy one first.")

    def _read(self, name: str, read: Callable[[], bytes]) -> None:
        def step() -> None:
            data, old = read(), self._map
            try:
                new = map_of(data)
            except Refusal as refusal:
                raise Refusal(f"{name} cannot be the map. {refusal}") from None
            self._show(new)
            if old:
                self._notice.say("The map is replaced.", ("Put the old one back", lambda: self._show(old)))

        self._notice.attempt(step)

    def _show(self, picture: Map | None) -> None:
        self._map = picture
        self.view.put(picture.picture if picture else "")
        self._remove.setVisible(picture is not None)
        self.changed.emit()

    def put(self, draft: ScenarioDraft) -> None:
        self._show(draft.map)

    def typed(self, draft: ScenarioDraft) -> ScenarioDraft:
        return evolve(draft, map=self._map)

    def controls(self) -> Controls:
        return {("map",): self._choose}
