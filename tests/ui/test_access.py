"""Names, focus, contrast and room, on every screen."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QColor, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QPushButton,
    QScrollArea,
    QTabBar,
    QWidget,
)

from sedan_assistant.storage.documents import ZOOMS
from sedan_assistant.ui.battle_window import BattleWindow
from sedan_assistant.ui.board.army import Tile
from sedan_assistant.ui.board.controls import OfferButton
from sedan_assistant.ui.theme import SMALL, THEMES, px
from sedan_assistant.ui.widgets.picture import Picture
from tests.ui.referee import settle, showing
from tests.ui.screens import TOURS


def controls(window):
    kinds = (QPushButton, OfferButton, QLineEdit, QComboBox, QTabBar, QAbstractScrollArea)
    found = [each for each in showing(window, QWidget) if isinstance(each, kinds) and each.isEnabled()]
    return [each for each in found if not isinstance(each, QScrollArea) and not isinstance(each, QHeaderView)]


def description(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Description)


def missed(wanted, reached):
    """Tab stops once in a set of choices, and the arrow keys reach the rest."""
    sets = {each.parent() for each in reached if isinstance(each, QAbstractButton) and each.autoExclusive()}
    left = [each for each in wanted if each not in reached and each.focusPolicy() and each.parent() not in sets]
    return [each.accessibleName() for each in left]


def too_small(control):
    """The board is too full for 40 px everywhere. It keeps to WCAG's least, and its tiles to 40."""
    least = 24 if isinstance(control.window(), BattleWindow) and not isinstance(control, Tile) else 40
    return (
        min(control.width(), control.height()) < least and control.focusPolicy() and not control.inherits("QTextEdit")
    )


def says_something(picture):
    return getattr(picture, "bars", True)


def contrast(first, second):
    def luminance(colour):
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def fits_itself(widget):
    """As the board's parts do. test_board_layout.py checks those."""
    return isinstance(widget.window(), BattleWindow) and not widget.window().notice.isAncestorOf(widget)


def clipped(window):
    """Text that is cut off, and widgets that reach outside their parent where no scroll bar helps."""
    for widget in showing(window, QWidget):
        name, parent = widget.accessibleName() or widget.property("text"), widget.parentWidget()
        if isinstance(widget, QLabel) and not isinstance(widget, Picture) and widget.text():
            wraps = widget.wordWrap()
            if (
                widget.height() < widget.heightForWidth(widget.width())
                if wraps
                else widget.width() < widget.sizeHint().width()
            ):
                yield name
        elif isinstance(widget, QPushButton | Picture | QTabBar) and not fits_itself(widget):
            yield from [name] * (widget.size().expandedTo(widget.minimumSizeHint()) != widget.size())
        scrolls = isinstance(parent.parentWidget(), QAbstractScrollArea) or isinstance(parent, QAbstractScrollArea)
        if not scrolls and not widget.size().isEmpty() and not parent.rect().contains(widget.geometry()):
            yield f"{name or type(widget).__name__} outside its parent"


def faint(colour, ground, opacity):
    mixed = zip(QColor(colour).getRgbF(), QColor(ground).getRgbF(), strict=True)
    return QColor.fromRgbF(*(own * opacity + under * (1 - opacity) for own, under in mixed))


def test_the_contrast_measure_is_wcags():
    assert contrast("black", "white") == pytest.approx(21)
    assert contrast("#777777", "white") == pytest.approx(4.48, abs=0.01)


@pytest.mark.parametrize("name", THEMES)
def test_text_meets_aa_on_every_background_and_so_do_borders_and_focus(name):
    theme = THEMES[name]
    grounds = (theme.window, theme.panel, theme.field, theme.paper, theme.warning)
    softened = [faint(QColor(theme.soft).name(), ground, QColor(theme.soft).alphaF()) for ground in grounds]
    grounds += (theme.marked, *theme.tint.values(), *softened[:2])
    pairs = [(ink, ground) for ink in (theme.ink, theme.muted, *theme.text.values()) for ground in grounds]
    # On the other grounds, the soft fill is only a button's.
    pairs += [(theme.ink, ground) for ground in softened]
    pairs += [(theme.on_fill, fill) for fill in theme.fill.values()]
    pairs += [(theme.on_chosen, theme.chosen), (theme.panel, theme.muted), (theme.muted, theme.window)]
    pairs += [(theme.on_fill, faint(theme.on_fill, theme.fill[side], 0x24 / 255)) for side in theme.tint]
    assert [pair for pair in pairs if contrast(*pair) < 4.5] == []
    assert min(contrast(edge, ground) for edge in (theme.border, theme.focus) for ground in grounds[:3]) >= 3


@pytest.mark.parametrize("kind", TOURS)
def test_every_control_is_named_big_enough_and_reached_by_tab(launch, kind):
    referee = launch(None, kind)
    for screen, window in TOURS[kind](referee):
        wanted, focused = controls(window), QApplication.focusWidget()
        for control in wanted + list(filter(says_something, showing(window, Picture))):
            assert QAccessible.queryAccessibleInterface(control).text(QAccessible.Text.Name), (screen, control)
        assert [each for each in showing(window, QWidget) if "<qt>" in description(each)] == [], screen
        assert [each.accessibleName() for each in wanted if too_small(each)] == [], screen
        assert all(each.font().pixelSize() >= SMALL for each in showing(window, QLabel) + wanted), screen
        reached = set()
        for _ in range(len(wanted) + 6 if wanted else 0):
            referee.press("Tab")
            reached.add(QApplication.focusWidget())
        assert missed(wanted, reached) == [], screen
        if focused:
            focused.setFocus()


@pytest.mark.parametrize("theme", THEMES)
def test_focus_can_be_seen(launch, theme):
    referee = launch(theme=theme)
    for control in controls(referee.window):
        referee.window.rest.setFocus()
        before = control.grab().toImage()
        control.setFocus(Qt.FocusReason.TabFocusReason)
        settle()
        assert control.grab().toImage() != before, control.accessibleName()


def test_the_list_of_keys_has_the_fixed_ones(referee):
    referee.press("F2")
    cells = referee.front.reader.toPlainText().replace(" or ", "\n").split("\n")
    keys = map(QKeySequence, (*"GFENCAP", "Ctrl+Z", "Ctrl+Y", "Ctrl+Q"))
    assert set(cells) >= {key.toString(QKeySequence.SequenceFormat.NativeText) for key in keys}


@pytest.mark.parametrize("kind", TOURS)
@pytest.mark.parametrize(
    ("size", "zoom"),
    [
        ((1280, 720), 80),
        ((1280, 720), 100),
        ((1280, 720), 200),
        ((1366, 768), 100),
        ((1366, 768), 125),
        ((1366, 768), 150),
        ((1920, 1080), 150),
        ((3840, 2160), 150),
    ],
    ids=str,
)
def test_nothing_is_clipped(launch, kind, size, zoom):
    referee = launch(None, kind, zoom=zoom)
    referee.resize(*size)
    for screen, window in TOURS[kind](referee):
        assert list(clipped(window)) == [], screen
        assert window.width() <= size[0] and window.height() <= size[1], screen


@pytest.mark.parametrize("zoom", [125, 150, 200])
def test_the_dyle_duties_and_the_paris_check_are_on_the_first_screen(launch, zoom):
    dyle = launch(None, "dyle", zoom=zoom, size=(1366, 700))
    dyle.press(*"N" * 5)
    window = dyle.window
    for each in (window.next_phase, window.prompt.ask, window.prompt.yes):
        assert each.visibleRegion().boundingRect() == each.rect()
    dyle.press("O")
    duty = window.guide.points[0].text
    assert duty.visibleRegion().boundingRect() == duty.rect()


def test_no_text_is_under_13_px_at_the_smallest_zoom(launch):
    for screen, window in TOURS["dyle"](launch(None, "dyle", zoom=min(ZOOMS))):
        assert min(each.font().pixelSize() for each in showing(window, QWidget)) >= 13, screen


def test_menu_ticks_and_arrows_grow_with_the_text(launch):
    def inked(zoom):
        referee = launch(zoom=zoom)
        menu = QMenu(referee.window)
        tick, more = menu.addAction(" "), menu.addMenu(" ").menuAction()
        tick.setCheckable(True)
        tick.setChecked(True)
        menu.adjustSize()
        rows = [menu.grab(menu.actionGeometry(each)).toImage() for each in (tick, more)]
        referee.leave()
        return [
            sum(row.pixel(x, y) != row.pixel(1, 1) for x in range(row.width()) for y in range(row.height()))
            for row in rows
        ]

    assert all(large > 2.5 * usual > 0 for usual, large in zip(inked(100), inked(200), strict=True))


def test_the_check_for_clipping_can_fail(referee):
    referee.press("Ctrl+E")
    referee.find(QPushButton, "Close").setFixedWidth(px(20))
    settle()
    assert "Close" in clipped(referee.front)
