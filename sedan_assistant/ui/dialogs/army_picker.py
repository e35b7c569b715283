"""A side's types as silhouettes, each with its count, to pick an army by mouse."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from sedan_assistant.rules.battle.play import Command
from sedan_assistant.rules.forces.roster import AddStands, DropOne
from sedan_assistant.rules.forces.terrain import allowed_works
from sedan_assistant.rules.pieces import Kind, Side, Stand
from sedan_assistant.rules.pieces.stands import Line
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.ui.theme import LARGE, SMALL, TITLE, colours, ink, px
from sedan_assistant.ui.widgets import Button, Flow, column, row
from sedan_assistant.ui.widgets.painting import MIDDLE, letter, paint_art, paint_box
from sedan_assistant.views.board import guns_of, silhouette

# A very long imported table gets cards for only this many types. The rest can be typed.
_MOST_TYPES = 60
_WIDTH, _STEP, _GAP = 144, 40, 5
# A translucent grey, which suits any background in every theme.
_FADED = "#70808080"
Send = Callable[[Command], object]


def on_offer(tables: Tables, side: Side) -> list[tuple[Kind, str]]:
    afvs = [row.name for row in tables.by_key["afv"].rows if row.side in (None, side)]
    return [
        (Kind.FOOT, Kind.FOOT.label),
        *((Kind.AFV, name) for name in afvs[:_MOST_TYPES]),
        *((Kind.GUN, name) for name in guns_of(tables, side)[:_MOST_TYPES]),
        (Kind.VEHICLE, "Lorry"),
        *((kind, kind.label) for kind in allowed_works(tables.book, side)),
    ]


class _Part(Button):
    def __init__(self, card: "TypeCard", text: str, on_click: Callable[[], object], name: str = "") -> None:
        super().__init__(text, on_click, name=name)
        self.card = card

    def sizeHint(self) -> QSize:
        return QSize(px(48), px(_STEP))

    def draw(self, painter: QPainter, area: QRectF) -> bool:
        colour = self.card.ink if self.isEnabled() else _FADED
        return letter(painter, area, self.words, colour, TITLE, MIDDLE)


class _Silhouette(_Part):
    def sizeHint(self) -> QSize:
        return QSize(px(_WIDTH), px(70))

    def draw(self, painter: QPainter, area: QRectF) -> bool:
        card = self.card
        room = area.adjusted(px(16), px(6), -px(16), -px(21))
        paint_art(painter, room, card.art, card.ink, card.ground, card.side == Side.FRENCH)
        area.setTop(room.bottom() + px(1))
        colour = card.ink if card.stands else ink("")
        return letter(painter, area.adjusted(2, 0, -2, 0), self.words, colour, SMALL, MIDDLE)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ("+", "-"):
            (self.card.more if event.text() == "+" else self.card.less).click()
        else:
            super().keyPressEvent(event)


class TypeCard(QWidget):
    """One type's card in the picker. It takes its side's colour once the army has a stand of that type."""

    def __init__(self, side: Side, kind: Kind, name: str, send: Send) -> None:
        super().__init__()
        self.side, self.kind, self.name, self._send = side, kind, name, send
        self.art = silhouette(side, kind, name)
        self.stands: tuple[int, ...] = ()
        self.picture = _Silhouette(self, name, self._add)
        self.less = _Part(self, "−", self._drop, f"{name}: one less")
        self.more = _Part(self, "+", self._add, f"{name}: one more")
        # The silhouette does the same, and one stop for each type is enough for Tab.
        self.more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(column(self.picture, row(self.less, None, self.more, gap=0), gap=0))

    @property
    def ground(self) -> str:
        return colours().fill[self.side] if self.stands else colours().panel

    @property
    def ink(self) -> str:
        return ink("on fill" if self.stands else self.side)

    def count(self, roster: Sequence[Stand]) -> None:
        """Counts this type's stands. Foot, vehicles and fortifications count by kind, whatever their name."""
        by_type = self.kind in (Kind.AFV, Kind.GUN)
        self.stands = tuple(s.id for s in roster if s.kind == self.kind and (s.type == self.name or not by_type))
        spoken = f"{self.name}: {len(self.stands) or 'none'} in the army. Add one"
        self.picture.setAccessibleName(spoken)
        self.picture.setAccessibleDescription(spoken)
        if not self.stands and self.less.hasFocus():
            self.picture.setFocus()
        self.less.setEnabled(bool(self.stands))
        self.update()

    def _add(self) -> None:
        self._send(AddStands(self.side, (Line(1, self.name, self.kind),)))

    def _drop(self) -> None:
        self._send(DropOne(self.stands))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_box(painter, QRectF(self.rect()), self.ground, colours().edge)
            place = QRectF(self.less.geometry().united(self.more.geometry()))
            colour = self.ink if self.stands else ink("muted")
            letter(painter, place, str(len(self.stands)), colour, LARGE, MIDDLE, bold=bool(self.stands))


class ArmyPicker(QWidget):
    def __init__(self, send: Send) -> None:
        super().__init__()
        self._send, self._side = send, Side.FRENCH
        self.cards: list[TypeCard] = []
        self._flow = Flow(gap=_GAP)
        self.setLayout(column(self._flow, None, margin=_GAP, gap=0))

    def put(self, tables: Tables, side: Side, roster: Sequence[Stand]) -> None:
        types = on_offer(tables, side)
        if side != self._side or types != [(card.kind, card.name) for card in self.cards]:
            for card in self.cards:
                card.hide()
                card.deleteLater()
            self._side, self.cards = side, [TypeCard(side, kind, name, self._send) for kind, name in types]
            for card in self.cards:
                self._flow.addWidget(card)
                card.show()
            self.update()
        for card in self.cards:
            card.count(roster)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_box(painter, QRectF(self.rect()), colours().tint[self._side], radius=10)
