"""The list of keys, and who made what."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from sedan_assistant import __version__
from sedan_assistant.reports.pages import Grid, Heading, Paragraph
from sedan_assistant.ui.dialogs.base import Dialog
from sedan_assistant.ui.host import AnyHost
from sedan_assistant.ui.widgets import column
from sedan_assistant.ui.widgets.reader import Reader

_TAGS = [
    ("5.51", "Aim the stand tagged 5 at the one tagged 51"),
    ("+, Enter or −", "Roll that shot at short, medium or long range"),
    ("Esc or *", "Drop the shot"),
    ("0-9", "Give a real die or card that you have just asked for"),
    ("Shift+Enter or Menu key", "Open the menu of the tile or objective that has the focus"),
]
_EVERYWHERE = [
    ("Tab, Shift+Tab", "Move between controls"),
    ("Arrow keys", "Move within a set of choices"),
    ("Space or Enter", "Press the control"),
    ("Enter or Esc", "Leave a field, and give the keys back to the game"),
    ("Esc", "Dismiss a message, or close a dialog"),
    ("Alt", "The menus"),
]


class KeysDialog(Dialog[AnyHost]):
    def __init__(self, host: AnyHost) -> None:
        super().__init__(host, "Keys", (620, 680), plays=True)
        actions = [a for menu in host.menuBar().findChildren(QMenu) for a in menu.actions() if a.shortcuts()]
        native = QKeySequence.SequenceFormat.NativeText
        keys = [
            (" or ".join(key.toString(native) for key in action.shortcuts()), action.text().replace("&", ""))
            for action in sorted(actions, key=lambda action: action not in host.play_actions)
        ]
        digits = _TAGS if host.KIND == "battle" else []
        self.reader = Reader("Keys")
        self.reader.put([Heading("Keys"), Grid(("Key", "Does"), [*keys, *digits, *_EVERYWHERE])])
        self.lay_out(column(self.reader))


class AboutDialog(Dialog[AnyHost]):
    def __init__(self, host: AnyHost) -> None:
        super().__init__(host, "About", (620, 440))
        self.reader = Reader("About")
        self.lay_out(column(self.reader))

    def refresh(self) -> None:
        self.reader.put(
            [
                Heading(f"Sedan Assistant {__version__}"),
                Paragraph("An unofficial referee's aid, under the MIT licence."),
                Paragraph(
                    "From Sedan to Dunkerque is the France 1940 supplement to Storm of Steel, by Michael Peters."
                ),
                Paragraph("France, 1940 was published by SPI in 1971 and by Avalon Hill in 1972."),
                Paragraph("The type is Adobe's Source Sans 3 and Source Serif 4, under the SIL Open Font License 1.1."),
                Paragraph(str(self.controller.path.absolute()), "This game"),
                Paragraph(str(self.controller.folder.path), "Your tables, settings and backups"),
            ]
        )
