"""The middle of the board: its tabs, and the blocks of the page on show."""

from collections import Counter
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from sedan_assistant.ui.board.blocks import WIDGETS, BlockWidget, Heights, RowBlock
from sedan_assistant.ui.board.controls import Arranged, EntryField, OfferRow, hide, place
from sedan_assistant.ui.theme import SMALL, TEXT, colours, px
from sedan_assistant.ui.widgets.painting import paint_panel
from sedan_assistant.views.blocks import PageView, Row
from sedan_assistant.views.offers import Offer


def share_out(heights: list[Heights], room: int, gap: int) -> list[int]:
    """Returns each block's height. With too little room, spare blocks get none before any other is squeezed."""
    for index in reversed(range(len(heights))):
        if heights[index].spare and sum(each.least + gap for each in heights if each.least) - gap > room:
            heights[index] = Heights(0, 0, 0)
    room -= gap * (sum(bool(each.least) for each in heights) - 1)
    # Words keep their room for as long as anything else can give way.
    sizes = [
        [0] * len(heights),
        [each.least if each.least == each.most else 0 for each in heights],
        *([each[step] for each in heights] for step in range(3)),
    ]
    low, high = next(((a, b) for a, b in pairwise(sizes) if room < sum(b)), (sizes[-1], sizes[-1]))
    part = max(0, room - sum(low)) / max(1, sum(high) - sum(low))
    return [int(a + (b - a) * part) for a, b in zip(low, high, strict=True)]


class Middle(Arranged):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.tabs = OfferRow(self, "Pages", "tab")
        self.tabs.exclusive = True
        self.page = PageView(())
        self.blocks: list[BlockWidget] = []
        # A widget for each block that has been on show, so that a field keeps its text and the keyboard.
        self._made: dict[object, Any] = {}

    def show_page(self, tabs: tuple[Offer, ...], page: PageView, animate: bool) -> None:
        self.tabs.show_offers(tabs)
        before, self.page = self.page, page
        if page is before or page.blocks == before.blocks:
            return
        shown, seen = [], Counter[object]()
        for block in page.blocks:
            kind = (block.name, block.look, block.entry and block.entry.name) if isinstance(block, Row) else type(block)
            seen[kind] += 1
            if fresh := (key := (kind, seen[kind])) not in self._made:
                self._made[key] = WIDGETS[type(block)](self, block)
            if fresh or self._made[key].block != block:
                self._made[key].show_block(block, animate)
            shown.append(self._made[key])
        if shown != self.blocks:
            for gone in set(self.blocks) - set(shown):
                hide(gone)
            # Tab follows the order of the widgets.
            for widget in shown:
                widget.raise_()
        self.blocks = shown
        self.arrange()

    def answer_field(self) -> EntryField | None:
        fields = (block.field for block in self.blocks if isinstance(block, RowBlock) and block.field)
        return next((field for field in fields if field.entry == self.page.answer), None)

    def arrange(self) -> None:
        roomy = self.height() > px(300)
        tabs, margin, gap = px(34 if roomy else 26), px(14 if roomy else 6), px(5 if roomy else 2)
        self.tabs.use_type(TEXT if self.width() >= px(400) else SMALL)
        self.tabs.setGeometry(margin - px(6), px(2 if roomy else 0), self.width() - 2 * margin + px(12), tabs)
        room = self.rect().adjusted(margin, tabs + gap + px(2), -margin, -px(8 if roomy else 3))
        heights = share_out([block.heights(room.width()) for block in self.blocks], room.height(), gap)
        top = room.top()
        for block, high in zip(self.blocks, heights, strict=True):
            # The last row of buttons keeps to the foot of the page.
            if block is self.blocks[-1] and isinstance(block, RowBlock) and block.row.columns != 1:
                top = max(top, room.bottom() + 1 - high)
            place(block, QRect(room.left(), top, room.width(), high) if high else None)
            top += high + gap if high else 0

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_panel(painter, self.rect(), event.rect(), colours().panel)
