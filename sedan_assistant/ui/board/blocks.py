"""A widget for each kind of block that a page is made of."""

from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QWidget

from sedan_assistant.ui.board.controls import EntryField, OfferButton, OfferRow, place
from sedan_assistant.ui.theme import LARGE, SMALL, TEXT, TITLE, colours, ink, px
from sedan_assistant.ui.widgets import Button, Text, restyle
from sedan_assistant.ui.widgets.diagrams import paint_circle, paint_edge
from sedan_assistant.ui.widgets.dice_view import paint_die
from sedan_assistant.ui.widgets.icons import Icon, paint_icon
from sedan_assistant.ui.widgets.painting import MIDDLE, letter, paint_art, paint_box, width_of
from sedan_assistant.ui.widgets.picture import Motion, Picture
from sedan_assistant.ui.widgets.result_box import paint_result
from sedan_assistant.views.blocks import Diagram, Duel, Look, Needs, RollShown, Row, Say, Shape, UnitList


class Heights(NamedTuple):
    least: int
    wanted: int
    most: int
    # A spare block is hidden where there is too little room.
    spare: bool = False


def _heights(least: float, wanted: float, most: float, spare: bool = False) -> Heights:
    return Heights(px(least), px(wanted), px(most), spare)


class SayBlock(Text):
    def __init__(self, parent: QWidget, block: Say) -> None:
        super().__init__()
        self.setParent(parent)
        self.block = block

    def show_block(self, block: Say, animate: bool) -> None:
        self.block = block
        restyle(self, "role", block.role)
        restyle(self, "tone", block.tone)
        self.put(block.text)

    def heights(self, width: int) -> Heights:
        self.ensurePolished()
        high = self.heightForWidth(width)
        return Heights(high, high, high, self.block.spare)


class Door(OfferButton):
    def draw(self, painter: QPainter, area: QRectF) -> bool:
        theme, offer = colours(), self.offer
        if not offer.art:
            return super().draw(painter, area)
        paint_box(painter, area, theme.soft, theme.edge)
        room = QRectF(area.left() + px(10), area.top() + px(8), min(px(86), area.width() * 0.2), area.height() - px(16))
        if offer.art == "die":
            paint_die(painter, room.center(), min(room.height() / 2, px(26)), 8, 8, offer.tone)
        else:
            paint_art(painter, room, offer.art, theme.text[offer.tone], theme.panel)
        paint_icon(painter, Icon.NEXT, QPointF(area.right() - px(14), area.center().y()), px(6), theme.muted)
        words = QRectF(room.right() + px(10), area.center().y() - px(23), area.right() - room.right() - px(32), px(25))
        if area.height() < px(50):
            return letter(painter, words.translated(0, px(10)), offer.label, theme.ink, bold=True)
        size = LARGE if width_of(offer.label, LARGE, True) <= words.width() else TEXT
        return letter(painter, words, offer.label, theme.ink, size, bold=True) & letter(
            painter, words.translated(0, px(23)), offer.sub, theme.muted
        )


# This word leads a row of other results when there is no room for the row's own lead.
_OR = "Or:"
_ROLES = {Look.SWITCHES: "pill", Look.LINKS: "flat"}
_SIZES = {Look.TALL: LARGE, Look.KEYS: TITLE, Look.SWITCHES: SMALL}
_LINE = {
    Look.TALL: (28, 54, 68),
    Look.SWITCHES: (22, 34, 38),
    Look.KEYS: (28, 48, 64),
    Look.LIST: (30, 46, 58),
    Look.DOORS: (30, 84, 104),
}


class RowBlock(QWidget):
    def __init__(self, parent: QWidget, block: Row) -> None:
        super().__init__(parent)
        self.block, self.lead = block, Text(role="muted", wrap=False)
        self.lead.setParent(self)
        self.field = EntryField(self, block.entry) if block.entry else None
        self.ok = Button("OK", self.field.entered.emit if self.field else None, tone="go", name=f"OK: {block.name}")
        self.ok.setParent(self)
        self.ok.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.ok.hide()
        if self.field:
            self.field.textChanged.connect(self.arrange)
        kind = Door if block.look == Look.DOORS else OfferButton
        self.row = OfferRow(self, block.name, _ROLES.get(block.look, ""), _SIZES.get(block.look, TEXT), kind)
        self.row.fills, self.row.gap = block.look != Look.SWITCHES, 8 if block.look == Look.DOORS else 5

    def show_block(self, block: Row, animate: bool) -> None:
        self.block = block
        self.row.rolls, self.row.exclusive = block.rolls, block.exclusive
        self.lead.put(block.lead)
        if self.field and block.entry:
            self.field.show_entry(block.entry)
        self.row.columns = self._columns(self.width())
        self.row.show_offers(block.offers)
        if block.lead or self.field or self.row.isHidden() == bool(block.offers) or not self.lead.isHidden():
            self.arrange()

    def _columns(self, width: int) -> int:
        count, across = len(self.block.offers), max(1, width // px(50))
        rows = max(-(-count // across), 2 if count > 4 else 1)
        return {Look.KEYS: -(-count // rows), Look.LIST: 2, Look.DOORS: 1}.get(self.block.look, 0)

    def heights(self, width: int) -> Heights:
        columns, (least, wanted, most) = self._columns(width), _LINE.get(self.block.look, (26, 40, 46))
        rows = -(-len(self.block.offers) // columns) if columns else 1
        # A long list may overflow into its menu, but every face of a die must show.
        fewest = min(rows, 2) if self.block.look == Look.LIST else rows
        return (
            _heights(fewest * (least + 5) - 5, rows * (wanted + 5) - 5, rows * (most + 5) - 5)
            if rows
            else _heights(0, 0, 0)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.row.columns = self._columns(self.width())
        self.arrange()

    def arrange(self) -> None:
        block, high = self.block, self.height()
        left = max(width_of(block.lead), px(64)) + px(8) if block.lead else 0
        if (
            not self.field
            and left + self.row.natural_width() - px(6) * len(block.offers) > self.width()
            and block.look == Look.LINKS
        ):
            left = width_of(_OR) + px(4) if block.lead else 0
            self.lead.put(_OR)
        else:
            self.lead.put(block.lead)
        place(self.lead, QRect(0, 0, left, high) if left else None)
        if self.field:
            wide = max(px(70), self.width() - left - (self.row.natural_width() + px(5) if block.offers else 0))
            # Text that waits for Enter gets a button, for those who use only the mouse.
            ok = px(48) if self.field.text() and self.field.entry.text is None and wide > px(120) else 0
            place(self.field, QRect(left, 0, wide - ok, high))
            place(self.ok, QRect(left + wide - ok + px(4), 0, ok - px(4), high) if ok else None)
            left += wide + px(5)
        place(self.row, QRect(left, 0, self.width() - left, high) if block.offers else None)
        self.row.arrange()


class Drawn(Picture):
    def __init__(self, parent: QWidget, block: Any) -> None:
        super().__init__(0, 0)
        self.setParent(parent)
        self.block = block

    def show_block(self, block: Any, animate: bool) -> None:
        self.block = block
        self.setAccessibleName(self.spoken())
        self.arrange()
        self.update()

    def spoken(self) -> str:
        return str(self.block.spoken)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def arrange(self) -> None:
        """Places the block's buttons, if it has any."""


class DuelBlock(Drawn):
    block: Duel

    def __init__(self, parent: QWidget, block: Duel) -> None:
        super().__init__(parent, block)
        self.choices = [OfferButton(self, "plain line") for _ in block.ends]
        self.between = OfferButton(self, "flat", SMALL)

    def heights(self, width: int) -> Heights:
        return _heights(42, 108, 170)

    def spoken(self) -> str:
        names = [end.names[0] for end in self.block.ends if end.art or end.unseen]
        return " fires at ".join(names[::-1] if self.block.firing == "french" else names) or "No firer is chosen"

    def _half(self, index: int) -> QRect:
        wide = self.width() // 2 - px(2)
        return QRect(index * (self.width() - wide), 0, wide, self.height())

    def _pictured(self) -> bool:
        return self.height() - self._foot() >= px(50)

    def _arrow(self) -> Icon:
        return Icon.RIGHT if self.block.firing == "german" else Icon.LEFT

    def _foot(self) -> int:
        return px(30) if self.height() > px(90) else min(px(24), self.height() // 2)

    def arrange(self) -> None:
        for index, (button, end) in enumerate(zip(self.choices, self.block.ends, strict=True)):
            half = self._half(index)
            if end.choice:
                button.show_offer(end.choice)
                button.type_size = TEXT if half.width() >= px(190) else SMALL
            place(
                button,
                QRect(half.left(), self.height() - self._foot(), half.width(), self._foot()) if end.choice else None,
            )
        if between := self.block.between:
            self.between.show_offer(between)
            self.between.sign = None if self._pictured() or between.does is None else self._arrow()
        top = max(0, (self.height() - self._foot() - px(24)) // 2 - px(4))
        wide = max(px(52), self.between.sizeHint().width())
        place(
            self.between,
            QRect((self.width() - wide) // 2, top, wide, min(px(26), self.height() - self._foot()))
            if between
            else None,
        )

    def draw(self, painter: QPainter, area: QRectF) -> None:
        theme, self.whole = colours(), True
        name_top = max(0, area.bottom() - self._foot() - px(24))
        pictured = self._pictured()
        for index, end in enumerate(self.block.ends):
            half = QRectF(self._half(index))
            room = QRectF(half.left() + px(30), 0, half.width() - px(60), name_top)
            if pictured and end.art:
                paint_art(painter, room, end.art, ink(end.tone), theme.panel, bool(index) and "/" in end.art)
            elif pictured:
                paint_box(painter, room.adjusted(0, px(4), 0, 0), "", theme.line, px(2), dashed=True)
            line = QRectF(half.left(), name_top, half.width(), area.bottom() - self._foot() - name_top)
            if not pictured:
                line.adjust(px(36) * index, 0, px(36) * (index - 1), 0)
            name = next((each for each in end.names if width_of(each, TEXT, True) <= line.width()), end.names[-1])
            self.whole &= letter(painter, line, name, ink(end.tone), TEXT, MIDDLE, bold=True)
        if self.block.firing and pictured:
            centre = QPointF(area.center().x(), max(px(9), name_top / 2 - px(12)))
            paint_icon(painter, self._arrow(), centre, px(11), theme.focus)


class RolledBlock(Drawn):
    block: RollShown

    def __init__(self, parent: QWidget, block: RollShown) -> None:
        super().__init__(parent, block)
        self.motion, self.beside = Motion(self), OfferButton(self, "flat", SMALL, rolls=True)

    def heights(self, width: int) -> Heights:
        return _heights(28, 62, 86) if self.block.small else _heights(28, 86, 170)

    def spoken(self) -> str:
        return self.block.card.spoken if self.block.card else self.block.hint

    def show_block(self, block: RollShown, animate: bool) -> None:
        self.motion.play(animate and block.id not in (0, self.block.id))
        super().show_block(block, animate)

    def arrange(self) -> None:
        if offer := self.block.beside:
            self.beside.show_offer(offer)
        wide = self.beside.sizeHint().width()
        top = max(0, self.height() // 2 - px(40))
        place(self.beside, QRect(self.width() - wide, top, wide, min(self.height(), px(32))) if offer else None)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        if card := self.block.card:
            self.whole = paint_result(painter, area, card, self.motion.progress, not self.block.small)
        else:
            size = LARGE if area.height() >= px(60) else SMALL
            if self.block.note and size == LARGE and not self.block.warns:
                below = QRectF(area.left(), area.center().y() + px(4), area.width(), px(22))
                letter(painter, below, self.block.note, colours().muted, SMALL, MIDDLE)
                area.adjust(0, 0, 0, -px(24))
            self.whole = letter(painter, area, self.block.hint, ink("event" if self.block.warns else ""), size, MIDDLE)


class NeedsBlock(Drawn):
    block: Needs

    def _lines(self, width: float, size: int) -> list[int]:
        room = width - self._indent(size)
        return [1 if width_of(text, size) <= room else 2 for _, text in self.block.lines]

    def _indent(self, size: int) -> int:
        return max((width_of(name, size, True) + px(10) for name, _ in self.block.lines if name), default=0)

    def heights(self, width: int) -> Heights:
        # These match the heights of the result that replaces this block, so that no button moves.
        return _heights(28, 86, 170)

    def draw(self, painter: QPainter, area: QRectF) -> None:
        theme, lines = colours(), self.block.lines
        sizes = (size for size in (LARGE, TEXT) if max(self._lines(area.width(), size)) == 1)
        size = next((size for size in sizes if px(20 + (size + 3) * len(lines)) <= area.height()), SMALL)
        taken, indent = self._lines(area.width(), size), self._indent(size)
        head = px(22) if self.block.warning or area.height() >= px(20 + 18 * sum(taken)) else 0
        pitch = min(px(size + 9), max(px(18), (area.height() - head) / sum(taken)))
        top, self.whole = max(0, (area.height() - head - pitch * sum(taken)) / 2), True
        if head:
            words, colour = (
                (warning, ink("event")) if (warning := self.block.warning) else (self.block.heading, theme.muted)
            )
            letter(painter, QRectF(0, top, area.width(), head), words, colour, SMALL, bold=bool(warning))
        top += head
        for (name, text), count in zip(lines, taken, strict=True):
            if top + pitch * count <= area.height() + px(2):
                letter(painter, QRectF(0, top, indent, pitch), name, theme.ink, size, bold=True)
                self.whole &= letter(
                    painter, QRectF(indent, top, area.width() - indent, pitch * count), text, theme.ink, size
                )
            top += pitch * count


class DiagramBlock(Drawn):
    block: Diagram

    def heights(self, width: int) -> Heights:
        return _heights(84, 190, 420, True) if self.block.shape == Shape.CIRCLE else _heights(76, 100, 130, True)

    def spoken(self) -> str:
        return f"Diagram. {self.block.spoken}"

    def draw(self, painter: QPainter, area: QRectF) -> None:
        block = self.block
        if block.shape == Shape.STAND:
            paint_art(painter, area, block.art, ink("french"), colours().panel, mirrored=True)
        else:
            (paint_circle if block.shape == Shape.CIRCLE else paint_edge)(painter, area, block.length, block.art)


class VerdictBlock(Drawn):
    """A heading, and under it each unit beside its die. Where there is room, both are larger."""

    block: UnitList

    def _places(self, width: float, size: int) -> list[QRectF]:
        places, line = [], px(size * 1.5)
        left, top = 0.0, float(px(size + 8))
        for name, face in self.block.units:
            wide = min(width, width_of(name, size, True) + px(14) + (line if face else 0))
            if left + wide > width:
                left, top = 0, top + line
            places.append(QRectF(left, top, wide, line))
            left += wide
        return places

    def _height(self, width: float, size: int) -> int:
        return int(self._places(width - px(12), size)[-1].bottom()) + px(2)

    def heights(self, width: int) -> Heights:
        small, large = self._height(width, TEXT), self._height(width, TITLE)
        return Heights(min(small, px(80)), large, large + px(14))

    def draw(self, painter: QPainter, area: QRectF) -> None:
        block, colour, wide = self.block, ink(self.block.tone), area.width() - px(12)
        size = next((each for each in (TITLE, LARGE) if self._height(area.width(), each) <= area.height()), TEXT)
        paint_box(
            painter,
            QRectF(0, px(3), px(5), min(area.height(), self._height(area.width(), size)) - px(5)),
            colour,
            radius=2,
        )
        painter.translate(px(12), 0)
        heading = next(
            (each for each in (size, LARGE) if each <= size and width_of(block.heading, each, serif=True) <= wide), TEXT
        )
        self.whole = letter(painter, QRectF(0, 0, wide, px(size + 8)), block.heading, colour, heading, serif=True)
        for (name, face), where in zip(block.units, self._places(wide, size), strict=True):
            if where.bottom() > area.bottom() + px(4):
                self.whole = False
                break
            side = where.height() if face else 0
            if face:
                paint_die(painter, where.topLeft() + QPointF(side * 0.42, side / 2), side * 0.48, 6, face, block.tone)
            self.whole &= letter(painter, where.adjusted(side, 0, 0, 0), name, colours().ink, size, bold=True)


BlockWidget = SayBlock | RowBlock | DuelBlock | RolledBlock | NeedsBlock | DiagramBlock | VerdictBlock
WIDGETS: dict[type, Any] = {
    Say: SayBlock,
    Row: RowBlock,
    Duel: DuelBlock,
    RollShown: RolledBlock,
    Needs: NeedsBlock,
    Diagram: DiagramBlock,
    UnitList: VerdictBlock,
}
