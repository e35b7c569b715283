"""The board's labels."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from sedan_assistant.ui.theme import TEXT
from sedan_assistant.ui.widgets.lettering import ink, letter, take_any_room, units
from sedan_assistant.ui.widgets.picture import LEFT, Picture
from sedan_assistant.ui.widgets.stamps import KEPT


class Words(Picture):
    """A text, and perhaps a smaller line under it."""

    def __init__(
        self, text: str = "", size: float = TEXT, flags: int = LEFT, *, bold: bool = False, serif: bool = False
    ):
        super().__init__(0, 0)
        take_any_room(self)
        self._size, self._flags, self._bold, self._serif = size, flags, bold, serif
        self._shown = ("", "", "", "")
        # Whether the last painting cut nothing short.
        self.whole = True
        self.put(text)

    def put(self, text: str, tone: str = "", sub: str = "", sub_tone: str = "muted") -> None:
        if (text, tone, sub, sub_tone) != self._shown:
            self._shown = (text, tone, sub, sub_tone)
            self.setAccessibleName(" ".join(filter(None, (text[:700], sub[:200]))))
            self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        looks = (self._shown, self._size, self._flags, self._bold, self._serif)
        self.whole = KEPT.stamp(painter, area.toRect(), looks, self._write)

    def _write(self, painter: QPainter, area: QRectF) -> bool:
        text, tone, sub, sub_tone = self._shown
        whole = True
        if sub and area.height() >= units(30):
            lower = QRectF(area.left(), area.bottom() - area.height() * 0.45, area.width(), area.height() * 0.45)
            whole = letter(painter, lower, sub, ink(sub_tone), 15, self._flags)
            area.setBottom(lower.top())
        return (
            letter(painter, area, text, ink(tone), self._size, self._flags, bold=self._bold, serif=self._serif) & whole
        )


def read_out(*words: Words) -> list[str]:
    return [each.accessibleName() for each in words]
