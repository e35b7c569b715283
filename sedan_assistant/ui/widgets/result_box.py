"""A roll as its dice and its result, for the board and the players' screen."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from sedan_assistant.ui.theme import HUGE, LARGE, SMALL, TITLE, colours, ink, px
from sedan_assistant.ui.widgets.dice_view import paint_die
from sedan_assistant.ui.widgets.painting import letter, width_of
from sedan_assistant.views.shots import ResultCard

_MOST_DICE = 12


def paint_dice(painter: QPainter, area: QRectF, card: ResultCard, progress: float = 1) -> float:
    dice = [(tone, *die) for tone, roll in card.rolls for die in roll.thrown][:_MOST_DICE]
    if not dice:
        return 0
    rows = 1 if len(dice) < 4 else 2
    columns = -(-len(dice) // rows)
    cell = min(area.height() / rows, area.width() / columns)
    top = area.center().y() - cell * rows / 2
    for index, (tone, sides, face) in enumerate(dice):
        centre = QPointF(area.left() + (index % columns + 0.5) * cell, top + (index // columns + 0.5) * cell)
        tilt = (1 - progress) * (-80 if index % 2 else 100)
        paint_die(painter, centre, cell * 0.47 * (0.8 + 0.2 * progress), sides, face, tone, tilt)
    return cell * columns


def paint_result(painter: QPainter, area: QRectF, card: ResultCard, progress: float = 1, loud: bool = True) -> bool:
    """Paints a result card, and returns whether its text fitted uncut."""
    side = min(area.height(), px(72))
    room = QRectF(area.left(), area.center().y() - side / 2, area.width() * 0.27, side)
    painter.setOpacity(0.7 if card.past else 1)
    taken = paint_dice(painter, room, card, progress)
    painter.setOpacity(1)
    area = area.adjusted(taken + px(10) if taken else 0, 0, 0, 0)
    whole = True
    if card.says and not card.past:
        # The words to act on go beneath the result, and the working gives way to them.
        said = QRectF(area.left(), area.bottom() - px(28), area.width(), px(28))
        if area.height() < px(58):
            card = card._replace(headline=f"{card.headline}. {card.says}")
        else:
            size = next((each for each in (TITLE, LARGE) if width_of(card.says, each, True) <= area.width()), SMALL)
            whole = letter(painter, said, card.says, colours().ink, size, bold=True)
            area.adjust(0, 0, 0, -px(28))
    lines = max(
        1, min(int(width_of(card.working, SMALL) * 1.05 // area.width()) + 1, int(area.height() - px(30)) // px(19))
    )
    lower = lines * px(19) if area.height() >= px(44) else 0
    loud = (
        loud
        and not card.past
        and area.height() - lower >= px(38)
        and width_of(card.headline, HUGE, serif=True) <= area.width()
    )
    high = min(area.height() - lower, px(46 if loud else 30))
    top = area.center().y() - (high + lower) / 2
    colour = ink("muted" if card.past else card.tone)
    whole &= letter(
        painter,
        QRectF(area.left(), top, area.width(), high),
        card.headline,
        colour,
        HUGE if loud else TITLE,
        serif=True,
    )
    return (
        not lower
        or letter(painter, QRectF(area.left(), top + high, area.width(), lower), card.working, colours().muted, SMALL)
    ) and whole
