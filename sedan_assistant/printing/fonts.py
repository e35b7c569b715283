"""The type that ships with the app, so that it looks the same whichever fonts the system has."""

from functools import cache, lru_cache

from PySide6.QtGui import QFont, QFontDatabase

from sedan_assistant.storage import shipped

SANS, SERIF = "Source Sans 3", "Source Serif 4"


@cache
def _load() -> None:
    for path in (shipped.RESOURCES / "fonts").glob("*.ttf"):
        # The font is loaded from its bytes, since Qt cannot open every path that Python can.
        QFontDatabase.addApplicationFontFromData(path.read_bytes())


@lru_cache(maxsize=128)
def font(pixels: float, *, bold: bool = False, serif: bool = False) -> QFont:
    """Returns a shared font, which must be copied before any change. The serif is for titles, and always bold."""
    _load()
    made = QFont(SERIF if serif else SANS)
    made.setPixelSize(max(1, round(pixels)))
    made.setBold(bold or serif)
    made.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    # A ligature such as ft has no letter of its own, so its word could not be copied from a PDF or found there.
    made.setFeature(QFont.Tag("liga"), 0)
    return made
