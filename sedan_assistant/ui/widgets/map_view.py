"""A scenario's map, as large as fits."""

from base64 import b64decode
from functools import lru_cache

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from sedan_assistant.ui.theme import LARGE, colours, px
from sedan_assistant.ui.widgets.painting import MIDDLE, letter, paint_box
from sedan_assistant.ui.widgets.picture import Picture


@lru_cache(maxsize=2)
def _image(picture: str) -> QImage:
    return QImage.fromData(b64decode(picture))


def paint_map(painter: QPainter, area: QRectF, picture: str) -> None:
    image = _image(picture)
    place = QRectF(area.topLeft(), QSizeF(image.size()).scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(area.center())
    # A painter's own scaling drops thin lines.
    pixels = painter.deviceTransform().mapRect(place).size().toSize()
    painter.drawImage(place, image.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation))


class MapView(Picture):
    def __init__(self, hint: str) -> None:
        super().__init__(240, 160)
        self._hint = hint
        self.put("")

    def put(self, picture: str) -> None:
        self._shown = picture
        self.setAccessibleName("The map" if picture else self._hint)
        self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if self._shown:
            paint_map(painter, area, self._shown)
        else:
            paint_box(painter, area, "", colours().line, px(2), dashed=True)
            letter(painter, area, self._hint, colours().muted, LARGE, MIDDLE)
