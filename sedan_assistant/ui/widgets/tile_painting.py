"""Painting a tile, the same on the board and on the players' screen."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from sedan_assistant.ui.theme import LARGE, SMALL, TEXT, TITLE, colours, px
from sedan_assistant.ui.widgets.dice_view import paint_die
from sedan_assistant.ui.widgets.icons import Icon, paint_icon
from sedan_assistant.ui.widgets.painting import letter, paint_art, paint_box, width_of
from sedan_assistant.views.board import Fate, Shows, TileMark, TileView

USUAL_WIDTH, USUAL_HEIGHT = 138, 68


def _name_size(area: QRectF) -> int:
    """Returns the font size for a tile's name. It depends only on `area`, so all of an army's tiles match."""
    scale = min(area.width() / px(USUAL_WIDTH), area.height() / px(USUAL_HEIGHT))
    return LARGE if scale >= 1.35 else TEXT if scale >= 1.1 else SMALL


def menu_place(area: QRectF, view: TileView) -> QRectF:
    """Returns the part of a tile that opens its menu: the tag, or the sign of the Gun tile."""
    if view.shows == Shows.CHOSEN_GUN:
        return QRectF(area.right() - px(34), area.top(), px(34), min(px(34), area.height() * 0.6))
    return QRectF(area.left(), area.top(), min(px(42), area.width() * 0.4) if view.tag else 0, area.height() * 0.6)


def paint_tile(
    painter: QPainter, area: QRectF, view: TileView, mark: TileMark, idle: bool = False, has_menu: bool = True
) -> bool:
    """Paints a tile, and returns whether its text fitted uncut. An `idle` tile cannot be tapped at present."""
    theme, side, gone = colours(), view.side, view.fate in (Fate.LOST, Fate.ABSENT)
    paper = theme.tint[side] if gone else theme.marked if view.fate == Fate.MARKED else theme.panel
    ink, colour = (theme.muted, theme.border) if gone or idle else (theme.ink, theme.text[side])
    state = theme.muted if gone else theme.text["event" if view.fate == Fate.IMMOBILISED else "sequence"]
    edge, width = theme.border if view.fate == Fate.ABSENT else "" if gone else theme.edge, 1
    if mark.firer or mark.picked:
        paper, ink, colour, state = theme.fill[side], theme.on_fill, theme.on_fill, theme.on_fill
    elif mark.target or mark.urgent:
        paper, edge, width = theme.warning, theme.focus, px(3)
        state = theme.text["event"] if view.fate == Fate.LOST else state
    elif mark.lit:
        edge, width = theme.text[side], px(2)
    state = theme.text.get(mark.tone, state)
    paint_box(painter, area, paper, edge, width, 7, view.fate == Fate.ABSENT)
    size, inner = _name_size(area), area.adjusted(px(6), px(3), -px(5), -px(2))
    lower = QRectF(inner.left(), inner.bottom() - px(size + 5), inner.width(), px(size + 5))
    upper = QRectF(inner.topLeft(), lower.topRight())
    if view.tag:
        tag_size = TITLE if upper.height() >= px(26) else TEXT
        tag = QRectF(upper.left(), upper.top(), width_of(str(view.tag), tag_size, True), min(upper.height(), px(28)))
        letter(painter, tag, str(view.tag), ink, tag_size, bold=True)
        right = tag.right()
        if has_menu and not mark.lit:
            # A low tile has no room under its tag.
            under = upper.height() >= px(36)
            beside = QPointF(right + px(8), tag.center().y() + px(1))
            paint_icon(
                painter, Icon.MORE, QPointF(upper.left() + px(7), tag.bottom() + px(4)) if under else beside, px(6), ink
            )
            right += 0 if under else px(12)
        if view.fired:
            paint_icon(painter, Icon.TICK, QPointF(right + px(9), tag.top() + px(9)), px(5), ink)
        upper.setLeft(max(right + px(4), upper.right() - 2 * upper.height()))
    else:
        upper.adjust(upper.width() * 0.1, upper.height() * 0.08, -upper.width() * 0.1, 0)
    if view.shows == Shows.CHOSEN_GUN:
        paint_icon(painter, Icon.MORE, menu_place(area, view).center(), px(7), ink)
    if mark.face:
        radius = min(upper.height(), upper.width()) / 2
        paint_die(
            painter,
            upper.center(),
            radius * 1.1,
            mark.sides,
            mark.face,
            mark.tone or ("event" if mark.urgent else side),
        )
    else:
        drawn = paint_art(painter, upper, view.art, colour, paper, side == "french")
        if view.fate == Fate.IMMOBILISED:
            # A bar under its tracks, like a chock.
            paint_box(painter, QRectF(drawn.left(), drawn.bottom() - px(2), drawn.width(), px(4)), state, radius=2)
    words = mark.note or view.state
    if view.situations and not mark.note:
        both = f"{words}, {view.situations}" if words else view.situations[:1].upper() + view.situations[1:]
        state = state if words or gone or mark.firer or mark.picked else theme.text["go"]
        words = both if not words or width_of(both, size, True) <= lower.width() else f"{words} +"
    return _write(painter, lower, view, words, (ink, state), size, bool(words and not mark.note))


def _write(
    painter: QPainter, line: QRectF, view: TileView, state: str, inks: tuple[str, str], size: int, shortens: bool
) -> bool:
    """Draws the state, then the longest name that fits. The state is cut to its worst part to leave room for a name."""
    worst, _, more = state.removesuffix(" +").partition(", ")
    forms = (
        state,
        worst + " +" * bool(more or state.endswith(" +")),
        worst,
        f"{worst[:5]}." if len(worst) > 8 and worst.isalpha() else worst,
    )
    room = line.width() - width_of(view.names[-1], size)
    fitting = (each for each in forms if width_of(f"{each} ", size, True) <= room)
    state = next(fitting, state if width_of(state, size, True) <= line.width() else worst) if shortens else state
    taken = width_of(f"{state} ", size, True) if state else 0
    name = next(
        (each for each in view.names if taken + width_of(each, size) <= line.width()), "" if state else view.names[-1]
    )
    if not view.tag:
        line = line.adjusted(max(0, line.width() - taken - width_of(name, size)) / 2, 0, 0, 0)
    whole = not state or letter(painter, line, state, inks[1], size, bold=True)
    return (not name or letter(painter, line.adjusted(taken, 0, 0, 0), name, inks[0], size)) and whole
