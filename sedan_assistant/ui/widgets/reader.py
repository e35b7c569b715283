"""Shows a document of blocks. Their text is escaped on the way in."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTextEdit

from sedan_assistant.reports.pages import Block, body_html
from sedan_assistant.ui.theme import colours, px


class Reader(QTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._html = ""
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(12)

    def put(self, blocks: Sequence[Block]) -> None:
        theme = colours()
        html = (
            f"<style>body {{ font-size: {px(17)}px }} h2 {{ color: {theme.text['event']} }}"
            f" table {{ border-collapse: collapse }} td, th {{ border-bottom: 1px solid {theme.line} }}"
            f" b.printed, b.master-rules {{ color: {theme.text['go']} }} b.our-ruling, b.inferred {{ color: {theme.text['french']} }}"
            f" b.estimated, b.not-in-our-copy {{ color: {theme.text['event']} }}</style><body>{body_html(blocks)}</body>"
        )
        if html != self._html:
            self._html = html
            self.setHtml(html)
