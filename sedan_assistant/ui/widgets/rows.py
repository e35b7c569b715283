"""A row of a form, and a list of them that grows and shrinks."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from sedan_assistant.ui.widgets import Button, Choice, Field, Flow, column
from sedan_assistant.ui.widgets.pick import Pick

T = TypeVar("T")


class Row(QFrame, Generic[T]):
    changed = Signal()
    # Enter was pressed in its last field.
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._names: dict[QWidget, str] = {}

    def typed(self) -> T:
        raise NotImplementedError

    def _field(self, name: str, text: str, hint: str, width: int) -> Field:
        field = Field(name, hint, width=width)
        field.setText(text)
        field.setCursorPosition(0)
        field.textEdited.connect(self.changed)
        field.entered.connect(lambda: self._go_on(field))
        self._names[field] = name
        return field

    def _choice(self, name: str, items: dict[str, str], value: str) -> Choice:
        choice = Choice(name, items, value, wraps=False)
        choice.picked.connect(self.changed)
        self._names |= {choice.button(key): text for key, text in items.items()}
        return choice

    def _pick(self, name: str, items: Mapping[Any, str], value: str, hint: str = "") -> Pick:
        pick = Pick(name, items, value, hint)
        pick.activated.connect(self.changed)
        self._names[pick] = name
        return pick

    def _lay_out(self, *parts: QWidget, far_end: bool = False) -> None:
        self.remove = Button("×")
        self._names[self.remove] = "remove"
        self.setLayout(Flow(*parts, self.remove, gap=6, spread=self.remove if far_end else None))

    def name_controls(self, title: str) -> None:
        for control, name in self._names.items():
            control.setAccessibleName(f"{title}: {name}")

    def _fields(self) -> list[Field]:
        return [field for field in self._names if isinstance(field, Field) and field.isVisibleTo(self)]

    def _go_on(self, after: Field) -> None:
        fields = self._fields()
        if later := fields[fields.index(after) + 1 :]:
            later[0].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.entered.emit()

    def start_typing(self) -> None:
        fields = self._fields()
        next((field for field in fields if not field.text()), fields[0]).setFocus()


class Rows(QFrame, Generic[T]):
    changed = Signal()
    added = Signal(QWidget)

    def __init__(
        self, title: str, make: Callable[[T], Row[T]], new: Callable[[], T] | None = None, most: int = 0
    ) -> None:
        """`title` is what one row is called. With no `new`, none can be added."""
        super().__init__()
        self._title, self._make, self._new, self._most = title, make, new, most
        self.rows: list[Row[T]] = []
        self.add = Button(f"+ Add a {title}", self._add, tone="go", name=f"Add a {title}")
        self._list = column(gap=6)
        self.setLayout(self._list)

    def typed(self) -> list[T]:
        return [each.typed() for each in self.rows]

    def put(self, items: Iterable[T]) -> None:
        for each in list(self.rows):
            self._drop(each)
        for item in items:
            self._append(item)
        self._number()

    def _append(self, item: T) -> Row[T]:
        self.rows.append(new := self._make(item))
        self._list.addWidget(new)
        new.show()
        new.changed.connect(self.changed)
        new.entered.connect(lambda: self._go_on(new))
        new.remove.clicked.connect(lambda: self._remove(new))
        return new

    def _drop(self, old: Row[T]) -> None:
        self.rows.remove(old)
        self._list.removeWidget(old)
        old.hide()
        old.deleteLater()

    def _number(self) -> None:
        for number, each in enumerate(self.rows, 1):
            each.name_controls(f"{self._title.capitalize()} {number}")
        self.add.setEnabled(len(self.rows) < self._most)
        self.setVisible(bool(self.rows))

    def _add(self) -> None:
        assert self._new is not None
        new = self._append(self._new())
        self._number()
        new.start_typing()
        self.changed.emit()
        self.added.emit(new)

    def _go_on(self, after: Row[T]) -> None:
        if after is self.rows[-1]:
            self.add.click()
        else:
            self.rows[self.rows.index(after) + 1].start_typing()

    def _remove(self, old: Row[T]) -> None:
        self.add.setEnabled(True)
        self.add.setFocus()
        self._drop(old)
        self._number()
        self.changed.emit()
