"""Colours and zoom. Like the style sheet that they make, they belong to the whole application."""

import re
from collections.abc import Mapping
from string import Template
from typing import NamedTuple, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from sedan_assistant.printing.fonts import SANS, SERIF, font
from sedan_assistant.storage import shipped

NAMES = {"system": "Follow the system", "light": "Light", "dark": "Dark", "contrast": "High contrast"}
# The sizes of type. All of them follow the zoom.
SMALL, TEXT, LARGE, TITLE, HUGE = 15, 17, 20, 24, 38
# No text is smaller, at any zoom.
SMALLEST = 13


class Theme(NamedTuple):
    window: str
    panel: str
    field: str
    paper: str
    soft: str
    warning: str
    marked: str
    ink: str
    muted: str
    line: str
    border: str
    edge: str
    focus: str
    on_fill: str
    chosen: str
    on_chosen: str
    tint: Mapping[str, str]
    fill: Mapping[str, str]
    text: Mapping[str, str]


THEMES = {name: Theme(**roles) for name, roles in shipped.toml("themes.toml").items()}
# The theme, the zoom, and how much the window's size adds to that.
_applied = ("", 100, 1.0)


def colours() -> Theme:
    return THEMES[_applied[0] or "light"]


def ink(tone: str) -> str:
    theme = colours()
    return theme.on_fill if tone == "on fill" else theme.muted if tone == "muted" else theme.text.get(tone, theme.ink)


def px(size: float) -> int:
    return round(size * _applied[1] * _applied[2] / 100)


def system_theme() -> str:
    hints = QGuiApplication.styleHints()
    if hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast:
        return "contrast"
    return "dark" if hints.colorScheme() == Qt.ColorScheme.Dark else "light"


def apply(application: QApplication, name: str, zoom: int) -> None:
    choose(application, name, zoom)
    apply_stylesheet(application)


def grow(factor: float) -> bool:
    """Scales everything by `factor` for a large screen, on top of the zoom. Returns whether the factor changed."""
    if changes := factor != _applied[2]:
        application = cast(QApplication, QApplication.instance())
        choose(application, *_applied[:2], factor)
        apply_stylesheet(application)
    return changes


def choose(application: QApplication, name: str, zoom: int, growth: float | None = None) -> None:
    """Applies the theme and zoom but no style sheet, under which Qt restyles each widget that gets a new ancestor."""
    global _applied
    wanted = (system_theme() if name == "system" else name, zoom, growth or _applied[2])
    if wanted == _applied:
        return
    _applied = wanted
    theme = colours()
    # With a style sheet in place, a new font or palette would not reach the widgets that it styles.
    application.setStyleSheet("")
    application.setFont(font(px(TEXT)))
    application.setPalette(_palette(theme))


def apply_stylesheet(application: QApplication) -> None:
    if not application.styleSheet():
        application.setStyleSheet(_style_sheet(colours()))


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.field), QColor(theme.window))
    for roles, colour in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), theme.ink),
        ((role.Base, role.ToolTipBase), theme.field),
        ((role.AlternateBase,), theme.panel),
        ((role.PlaceholderText,), theme.muted),
        ((role.Highlight,), theme.chosen),
        ((role.HighlightedText,), theme.on_chosen),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    return palette


def _style_sheet(theme: Theme) -> str:
    values = {name: getattr(theme, name) for name in Theme.__annotations__}
    tones = [f'QLabel[tone="{tone}"] {{ color: {colour} }}' for tone, colour in theme.text.items()]
    values |= {f"{use}_{tone}": colour for use in ("fill", "text") for tone, colour in values[use].items()}
    values |= {"tones": "".join(tones), "sans": SANS, "serif": SERIF, "edge": theme.edge or "transparent"}
    values |= {"small": f"{max(SMALLEST, px(SMALL))}px", "text": f"{px(TEXT)}px", "large": f"{px(LARGE)}px"}
    values |= {"title": f"{px(TITLE)}px", "huge": f"{px(HUGE)}px"}
    # A large area takes half as much of the soft fill as a button does.
    well = QColor(theme.soft)
    well.setAlpha(well.alpha() // 2)
    values["well"] = well.name(QColor.NameFormat.HexArgb)
    template = shipped.text("style.qss").partition("*/")[2]
    # Borders and the paddings that make up for them keep their size, so focus never moves a control.
    sized = re.sub(r"\b([0-9]{2,})px", lambda found: f"{px(int(found[1]))}px", template)
    return Template(sized).substitute(values, art=(shipped.RESOURCES / "art").as_posix())
