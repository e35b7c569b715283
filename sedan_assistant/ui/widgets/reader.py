"""Shows a document of blocks. Their text is escaped on the way in."""

from base64 import b64decode
from collections.abc import Iterator, Sequence

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAccessible, QFocusEvent, QImage, QResizeEvent
from PySide6.QtWidgets import QTextEdit

from sedan_assistant.printing.fonts import SERIF
from sedan_assistant.reports.pages import Block, Grid, Paragraph, Picture, as_html
from sedan_assistant.ui.theme import TEXT, colours, px


def _as_lines(blocks: Sequence[Block]) -> Iterator[Block]:
    """Yields the blocks with each table row as a line, since the arrow keys go down only one column of a table."""
    for block in blocks:
        if isinstance(block, Grid):
            for row in block.rows:
                cells = zip(block.headings, row, strict=False)
                yield Paragraph("; ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell))
        elif isinstance(block, Picture):
            # Qt gives a screen reader no alternative text.
            yield from (Paragraph("The map, as a picture:"), block)
        else:
            yield block


class Reader(QTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._html = ""
        self._blocks: Sequence[Block] = ()
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(8)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Shows the blocks again, since a screen reader may have started since they were last shown."""
        self.put(self._blocks)
        super().focusInEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if any(isinstance(block, Picture) for block in self._blocks):
            self.put(self._blocks)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Returns the map scaled smoothly, since Qt's own scaling drops its thin lines."""
        image = QImage.fromData(b64decode(QUrl(name).path().partition(",")[2]))
        wide = round(self._picture_width() * self.devicePixelRatioF())
        return image.scaledToWidth(wide, Qt.TransformationMode.SmoothTransformation)

    def _picture_width(self) -> int:
        return max(px(200), self.width() - px(50))

    def put(self, blocks: Sequence[Block]) -> None:
        self._blocks, wide = blocks, self._picture_width()
        if QAccessible.isActive():
            # A screen reader follows the caret. With none, the arrow keys scroll.
            self.setTextInteractionFlags(self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard)
            blocks = list(_as_lines(blocks))
        html = as_html("reader.html", blocks, theme=colours(), size=px(TEXT), serif=SERIF, width=wide)
        if html != self._html:
            self._html = html
            self.setHtml(html)
