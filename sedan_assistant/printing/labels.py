"""Small things to cut out: tag labels for the bases, and the referee's own markers."""

from collections.abc import Iterator, Sequence

from attrs import frozen
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from sedan_assistant.printing.cards import fitted
from sedan_assistant.printing.fonts import font
from sedan_assistant.printing.pdf import MM, write
from sedan_assistant.reports.pages import INK, TONES
from sedan_assistant.rules.battle.state import State
from sedan_assistant.rules.forces.roster import own_name
from sedan_assistant.rules.pieces import SIDES, Stand
from sedan_assistant.rules.tables.combat_rules import CombatRules
from sedan_assistant.views.secrecy import Viewer, seen_by

_ACROSS, _WIDTH, _HEIGHT = 6, 30 * MM, 9 * MM


@frozen
class Label:
    text: str
    tone: str
    # The number is printed in white on the label's tone, at the left.
    number: str = ""
    # A wide label takes the room of three, so that a long name is printed whole.
    wide: bool = False


Group = tuple[str, Sequence[Label]]
SECRET_TAGS = "Secret and hidden stands: keep these out of sight"


def label_groups(combat: CombatRules, battle: State | None) -> list[Group]:
    def tag(stand: Stand) -> Label:
        return Label(own_name(stand), stand.side, str(stand.tag))

    groups: list[Group] = []
    known = seen_by(battle, Viewer.BOARD).stands if battle else ()
    if battle:
        long = any(len(each.name) > 30 for each in battle.outline.objectives)
        groups += [(f"{s.label} tags", [tag(each) for each in known if each.side == s]) for s in SIDES]
        groups.append(("Objectives", [Label(o.name, "go", f"{o.points} pt", long) for o in battle.outline.objectives]))
    if battle or combat.markers_on_offer != CombatRules().markers_on_offer:
        markers = [Label(marker, "sequence") for marker in combat.markers_on_offer for _ in range(2 * _ACROSS)]
        groups.append(("Your markers", markers))
    if battle:
        groups.append((SECRET_TAGS, [tag(s) for s in battle.stands if s not in known]))
    return [(title, labels) for title, labels in groups if labels]


def label_sheets(painter: QPainter, page: QRectF, groups: Sequence[Group]) -> Iterator[None]:
    """Yields before each further sheet, for the caller to turn the page. The secret tags start a sheet of their own."""
    left, top = (page.width() - _ACROSS * _WIDTH) / 2, 14 * MM
    y = top
    for title, labels in groups:
        across, width = (_ACROSS // 3, 3 * _WIDTH) if labels[0].wide else (_ACROSS, _WIDTH)
        for start in range(0, len(labels), across):
            if y + _HEIGHT + 12 * MM > page.height() - top or (title == SECRET_TAGS and not start and y > top):
                yield
                y = top
            if not start or y == top:
                heading = QRectF(left, y + 4 * MM, _ACROSS * _WIDTH, 8 * MM)
                write(painter, heading, title, font(4.5 * MM, serif=True), Qt.AlignmentFlag.AlignLeft)
                y += 12 * MM
            for place, label in enumerate(labels[start : start + across]):
                _label(painter, QRectF(left + place * width, y, width, _HEIGHT), label)
            y += _HEIGHT


def _label(painter: QPainter, cell: QRectF, label: Label) -> None:
    block = QRectF(cell.left(), cell.top(), (9 if label.number else 2) * MM, cell.height())
    painter.fillRect(block, QColor(TONES[label.tone]))
    write(painter, block, label.number, font((5 if len(label.number) < 3 else 3) * MM, bold=True), colour="white")
    painter.setPen(QPen(QColor(INK), 1.5))
    painter.drawRect(cell)
    room = cell.adjusted(block.width() + MM / 2, 0, -MM / 2, 0)
    sizes = (font(size * MM, bold=not label.number) for size in (3, 2.7, 2.4, 2.1, 1.8, 1.5))
    whole = (each for each in sizes if fitted(label.text, each, room.width(), room.height())[0] == label.text)
    using = next(whole, font(1.8 * MM))
    write(painter, room, fitted(label.text, using, room.width(), room.height())[0], using)
