"""Fills in the phones' pages, from resources/templates/phone/."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from sedan_assistant.phones.screens import Screen
from sedan_assistant.phones.tiles import told_apart
from sedan_assistant.reports.templates import render, render_blocks
from sedan_assistant.storage import shipped
from sedan_assistant.views.offers import NOTHING, Menu, Read, Step, TextEntry
from sedan_assistant.views.players import PlayersView
from sedan_assistant.views.screen import TopView

# Each file's media type is given here, since the registry of Windows can hold wrong ones.
FILES = {
    "phone.js": ("phone/phone.js", "text/javascript"),
    "old.js": ("phone/old.js", "text/javascript"),
    "phone.css": ("phone/phone.css", "text/css"),
    "icon.svg": ("art/icon.svg", "image/svg+xml"),
    "sans.ttf": ("fonts/SourceSans3-Regular.ttf", "font/ttf"),
    "sans-bold.ttf": ("fonts/SourceSans3-Bold.ttf", "font/ttf"),
    "serif.ttf": ("fonts/SourceSerif4-Bold.ttf", "font/ttf"),
}


def phone_parts(
    screen: Screen,
    top: TopView,
    sheet: Menu | Read | None,
    unsaved: bool,
    offered: Callable[[Step | TextEntry | None], str],
) -> dict[str, str]:
    """Returns the page's parts as HTML. `offered` gives a step's id, or "" for a step to leave out."""
    return render_blocks(
        "phone/seat.html", offered=offered, screen=screen, top=top, sheet=sheet, close=NOTHING, unsaved=unsaved
    )


def table_parts(view: PlayersView) -> dict[str, str]:
    armies = tuple(army._replace(tiles=list(told_apart(tuple(army.tiles)))) for army in view.armies)
    return render_blocks("phone/table.html", view=view._replace(armies=armies))


def _symbols() -> Iterator[str]:
    art = shipped.RESOURCES / "art"
    for file in sorted(art.rglob("*.svg")):
        name, text = file.relative_to(art).with_suffix("").as_posix(), file.read_text("utf-8")
        text = re.sub(r"<svg xmlns=\S+", f'<symbol id="{name}"', text).replace("</svg>", "</symbol>")
        yield text.replace("#111111", "currentColor").replace("#eeeeee", "var(--ground)")


@cache
def frame(seat: str) -> str:
    """Returns the empty page that the parts are sent into. The empty page holds nothing of the game."""
    return render("phone/frame.html", seat=seat, symbols="".join(_symbols()))


@cache
def colours() -> str:
    """Returns the window's colours as CSS. Qt writes opacity first, and CSS writes it last."""

    def named(theme: dict[str, object], lead: str = "") -> Iterator[str]:
        for name, value in theme.items():
            if isinstance(value, dict):
                yield from named(value, f"{name}-")
            else:
                colour = re.sub("#(..)(......)", r"#\2\1", str(value))
                yield f"--{lead}{name}:{colour};"

    light, dark = ("".join(named(shipped.toml("themes.toml")[name])) for name in ("light", "dark"))
    return f":root{{{light}}}\n@media (prefers-color-scheme: dark){{:root{{{dark}}}}}\n"
