"""What the players' screen paints. Each thing has its own place and type size, whatever it says."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from sedan_assistant.ui.theme import HUGE, LARGE, TEXT, TITLE, colours, ink, px
from sedan_assistant.ui.widgets.map_view import paint_map
from sedan_assistant.ui.widgets.painting import MIDDLE, RIGHT, letter, paint_art, paint_box, width_of
from sedan_assistant.ui.widgets.picture import Picture
from sedan_assistant.ui.widgets.result_box import paint_result
from sedan_assistant.ui.widgets.tile_painting import USUAL_HEIGHT, USUAL_WIDTH, paint_tile
from sedan_assistant.views.board import TileMark
from sedan_assistant.views.players import Army, PlayersView
from sedan_assistant.views.shots import ResultCard

# The sheet that is scaled to the screen. It is smaller than a laptop's, so that all on it is larger.
_WIDTH, _HEIGHT = 1232, 666
_MOST_EFFECTS = 9
_MOST_TILES = 60


def _place(left: float, top: float, width: float, height: float) -> QRectF:
    return QRectF(*(px(size) for size in (left, top, width, height)))


class PlayersPicture(Picture):
    def __init__(self) -> None:
        super().__init__(240, 135)
        self.view = PlayersView()

    def put(self, view: PlayersView) -> None:
        if view != self.view:
            self.view = view
            self.setAccessibleName(view.described())
            self.update()

    def draw(self, painter: QPainter, area: QRectF) -> None:
        view, sheet = self.view, _place(0, 0, _WIDTH, _HEIGHT)
        scale = min(area.width() / sheet.width(), area.height() / sheet.height())
        painter.translate(area.center() - sheet.center() * scale)
        painter.scale(scale, scale)
        self.whole = True
        letter(painter, _place(14, 4, 300, 58), view.turn, ink(""), HUGE, serif=True)
        letter(
            painter,
            _place(314, 4, 904, 58),
            view.sequence,
            ink("sequence"),
            HUGE if len(view.sequence) < 40 else TITLE,
            RIGHT,
            serif=True,
        )
        if view.map:
            paint_map(painter, _place(8, 66, 1216, 500), view.map)
        for army, left in zip(() if view.map else view.armies, (8, 816), strict=False):
            self._draw_army(painter, _place(left, 66, 408, 500), army)
        if not view.map:
            self._draw_card(painter, _place(424, 66, 384, 246), view.shot)
            self._draw_card(painter, _place(424, 320 if view.shot else 66, 384, 246), view.other, view.art)
        foot = _place(8, 574, 1216, 84)
        if view.measure:
            paint_box(painter, foot, colours().warning, colours().edge)
            letter(painter, foot.adjusted(px(12), 0, -px(12), 0), view.measure, ink(""), TITLE, MIDDLE, bold=True)
        else:
            self._draw_effects(painter, foot.adjusted(px(6), 0, 0, 0))

    def _draw_effects(self, painter: QPainter, area: QRectF) -> None:
        """Draws the effects, three to a column. The columns share the width in proportion to their longest lines."""
        effects = self.view.effects
        shown = effects[: _MOST_EFFECTS - (len(effects) > _MOST_EFFECTS)]
        lines = [(chip.text, chip.tone) for chip in shown]
        lines += [(f"and {len(effects) - len(shown)} more", "muted")] if len(shown) < len(effects) else []
        columns = [lines[first : first + 3] for first in range(0, len(lines), 3)]
        needs = [max(width_of(text, LARGE, True) for text, _ in column) + px(12) for column in columns]
        left, height = area.left(), area.height() / 3
        for column, need in zip(columns, needs, strict=True):
            width = area.width() * need / sum(needs)
            for row, (text, tone) in enumerate(column):
                line = QRectF(left, area.top() + row * height, width - px(12), height)
                self.whole &= letter(painter, line, text, ink(tone), LARGE, bold=True)
            left += width

    def _draw_army(self, painter: QPainter, area: QRectF, army: Army) -> None:
        theme = colours()
        paint_box(painter, area, theme.tint[army.side], theme.edge, radius=10)
        head = QRectF(area.left(), area.top(), area.width(), px(44))
        paint_box(painter, head, theme.fill[army.side], theme.edge, radius=10)
        head.adjust(px(12), 0, -px(12), 0)
        letter(painter, head, army.title, theme.on_fill, TITLE, serif=True)
        letter(painter, head, army.summary, theme.on_fill, LARGE, RIGHT, bold=True)
        area = area.adjusted(px(5), px(49), -px(1), -px(1))
        tiles = army.tiles[:_MOST_TILES]
        columns = 2 if len(tiles) <= 10 else 3 if len(tiles) <= 24 else 4 if len(tiles) <= 40 else 5
        width = area.width() / columns
        height = min(area.height() / max(1, -(-len(tiles) // columns)), width * 1.3 * USUAL_HEIGHT / USUAL_WIDTH)
        for index, tile in enumerate(tiles):
            left, top = area.left() + index % columns * width, area.top() + index // columns * height
            where = QRectF(left, top, width - px(4), height - px(4))
            self.whole &= paint_tile(painter, where, tile, TileMark(), has_menu=False)

    def _draw_card(self, painter: QPainter, area: QRectF, card: ResultCard | None, picture: str = "") -> None:
        if card is None:
            return
        theme = colours()
        paint_box(painter, area, theme.panel, theme.edge, radius=10)
        area = area.adjusted(px(12), px(8), -px(12), -px(8))
        letter(
            painter, QRectF(area.left(), area.top(), area.width(), px(84)), card.who, ink(""), LARGE, MIDDLE, bold=True
        )
        body = area.adjusted(0, px(70), 0, 0)
        if not picture:
            paint_result(painter, body, card)
            return
        paint_art(painter, QRectF(body.left(), body.top(), px(110), px(84)), picture, ink(card.tone), theme.panel)
        letter(
            painter,
            QRectF(body.left() + px(120), body.top(), body.width() - px(120), px(84)),
            card.headline,
            ink(card.tone),
            TITLE,
            serif=True,
        )
        letter(painter, body.adjusted(0, px(88), 0, 0), card.working, theme.muted, TEXT, MIDDLE)
