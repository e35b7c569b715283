"""The chooser of a column's role, for Your rules and the import preview."""

from collections.abc import Callable
from functools import partial

from attrs import frozen
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QTableView

from sedan_assistant.refusal import shorten
from sedan_assistant.rules.tables.roles import Role
from sedan_assistant.ui.widgets import Button, add
from sedan_assistant.ui.widgets.icons import Icon

# A heading has less room than a menu.
_CAPTIONS = {
    Role.WEAPON: "Weapon",
    Role.AGAINST_VEHICLES: "Weapon:\nvehicles",
    Role.AGAINST_OTHERS: "Weapon:\nothers",
    Role.DEFENCE: "Defence",
    Role.SHORT: "Short\nup to",
    Role.MEDIUM: "Long\nbeyond",
    Role.MAXIMUM: "Max\nrange",
    Role.INFORMATION: "Info",
}
# The heading that a new column gets for each role, if the referee has not named it.
HEADINGS = {
    Role.WEAPON: "Gun",
    Role.AGAINST_VEHICLES: "Against vehicles",
    Role.AGAINST_OTHERS: "Against Foot",
    Role.DEFENCE: "Armour",
    Role.SHORT: "Short range",
    Role.MEDIUM: "Medium range",
    Role.MAXIMUM: "Max range",
    Role.INFORMATION: "Notes",
}


@frozen
class ColumnRole:
    heading: str
    role: Role
    choices: tuple[Role, ...]

    @property
    def caption(self) -> str:
        return f"{_CAPTIONS[self.role]} ▼" if len(self.choices) > 1 else ""


class RoleChooser(Button):
    """Chooses a column's role. A tap on a heading opens it, and as a button it serves the current cell by keyboard."""

    def __init__(
        self, view: QTableView, role_at: Callable[[int], ColumnRole | None], choose: Callable[[int, Role], object]
    ) -> None:
        super().__init__("Use this column as", lambda: self._open(view.currentIndex().column()))
        self.sign = Icon.MORE
        self._view, self._role_at, self._choose = view, role_at, choose
        # The menu is a child of the view, since a child of the button would be hidden with it.
        self._menu = QMenu(view)
        view.horizontalHeader().sectionClicked.connect(self._open)
        view.selectionModel().currentChanged.connect(self.follow)

    def _changeable(self, place: int) -> ColumnRole | None:
        column = self._role_at(place) if place >= 0 else None
        return column if column and column.caption else None

    def follow(self) -> None:
        self.setVisible(self._changeable(self._view.currentIndex().column()) is not None)

    def _open(self, place: int) -> None:
        if not (column := self._changeable(place)):
            return
        self._menu.clear()
        self._menu.setAccessibleName(f"Use {shorten(column.heading)} as")
        for role in column.choices:
            action = add(self._menu, role.label.capitalize(), partial(self._choose, place, role))
            action.setCheckable(True)
            action.setChecked(role == column.role)
        header = self._view.horizontalHeader()
        self._menu.popup(header.mapToGlobal(QPoint(max(0, header.sectionViewportPosition(place)), header.height())))
