"""Shows a document of blocks. Their text is escaped on the way in."""

from base64 import b64decode
from collections.abc import Sequence

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QResizeEvent
from PySide6.QtWidgets import QTextEdit

from sedan_assistant.printing.fonts import SERIF
from sedan_assistant.reports.pages import Block, Picture, as_html
from sedan_assistant.ui.theme import TEXT, colours, px


class Reader(QTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._html = ""
        self._blocks: Sequence[Block] = ()
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(8)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if any(isinstance(block, Picture) for block in self._blocks):
            self.put(self._blocks)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Qt's own scaling of a map drops its thin lines."""
        image = QImage.fromData(b64decode(QUrl(name).path().partition(",")[2]))
        wide = round(self._picture_width() * self.devicePixelRatioF())
        return image.scaledToWidth(wide, Qt.TransformationMode.SmoothTransformation)

    def _picture_width(self) -> int:
        return max(px(200), self.width() - px(50))

    def put(self, blocks: Sequence[Block]) -> None:
        self._blocks, wide = blocks, self._picture_width()
        html = as_html("reader.html", blocks, theme=colours(), size=px(TEXT), serif=SERIF, width=wide)
        if html != self._html:
            self._html = html
            self.setHtml(html)
