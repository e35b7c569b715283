"""A form whose controls are bound to places in plain data, so that no page loads or reads its own fields."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from attrs import evolve, frozen
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from sedan_assistant.ui.widgets import Button, Choice, Field, Flow, Text, Toggle, column, holding
from sedan_assistant.ui.widgets.list_box import TextBox
from sedan_assistant.ui.widgets.pick import Pick

W = TypeVar("W", bound=QWidget)
# The keys and list positions that lead from the top of the data to one value.
Place = tuple[str | int, ...]


def replaced(data: Any, place: Place, value: Any) -> Any:
    """Returns a copy of `data` with `value` at `place`. None removes what is there, and an emptied key goes too."""
    if not place:
        return value
    key, rest = place[0], place[1:]
    if isinstance(key, int):
        item = replaced(data[key], rest, value)
        return [*data[:key], *([] if item is None else [item]), *data[key + 1 :]]
    changed = {**(data or {}), key: replaced((data or {}).get(key), rest, value)}
    return {name: each for name, each in changed.items() if each not in (None, [], {})}


def _is_empty(control: QWidget) -> bool:
    return (
        control.currentIndex() < 0 if isinstance(control, Pick) else isinstance(control, Field) and not control.text()
    )


def line(*parts: QWidget, spread: QWidget | None = None) -> QFrame:
    """Returns a sentence with blanks. A blank's fault shows beneath the sentence."""
    return holding(column(Flow(*parts, gap=6, spread=spread), gap=2))


class Form(QFrame):
    """Shows one page at a time. Its data is replaced and never changed in place, so an earlier value serves as undo."""

    changed = Signal()
    # The form has given the keyboard to this control, which may be out of sight.
    focused = Signal(QWidget)

    def __init__(self) -> None:
        super().__init__()
        self.data: dict[str, Any] = {}
        # The place that was last changed.
        self.edited: Place = ()
        self.controls: dict[Place, QWidget] = {}
        self.adders: dict[Place, Button] = {}
        self.followers: list[Callable[[], object]] = []
        self._build: Callable[[Bound], QLayout] = lambda _: column()
        self._page, self._fault = QFrame(), Text()
        self._body = column(self._page)
        self.setLayout(self._body)

    def show_page(self, build: "Callable[[Bound], QLayout] | None" = None) -> None:
        """Builds a page from the data. With no argument, the page on show is built again."""
        focused = next((place for place, each in self.controls.items() if each.hasFocus()), None)
        self._build, self._fault = build or self._build, Text(tone="event")
        self.controls, self.adders, self.followers = {}, {}, []
        old, self._page = self._page, holding(self._build(Bound(self)))
        self._body.replaceWidget(old, self._page)
        old.hide()
        old.deleteLater()
        self._page.show()
        self.follow()
        if focused in self.controls:
            self.controls[focused].setFocus()
            if isinstance(field := self.controls[focused], Field):
                field.end(False)

    def follow(self) -> None:
        for follower in self.followers:
            follower()

    def change(self, data: dict[str, Any], rebuild: bool = False) -> None:
        self.data = data
        self._fault.hide()
        if rebuild:
            self.show_page()
        else:
            self.follow()
        self.changed.emit()

    def focus(self, control: QWidget) -> None:
        control.setFocus(Qt.FocusReason.TabFocusReason)
        self.focused.emit(control)

    def point_out(self, place: Place, why: str) -> QWidget | None:
        """Shows a fault beneath the control that is bound to `place`, or else to a value around or within it."""
        near = (each for own, each in self.controls.items() if own[: len(place)] == place[: len(own)])
        control = next(near, None)
        if control and (holder := control.parentWidget()) and (layout := holder.layout()):
            layout.addWidget(self._fault)
            self._fault.offer(why)
        return control

    def blanks(self, within: Place = ()) -> dict[Place, Field | TextBox]:
        shown = ((place, each) for place, each in self.controls.items() if each.isVisibleTo(self))
        return {p: each for p, each in shown if isinstance(each, Field | TextBox) and p[: len(within)] == within}

    def go_on(self, after: Place) -> None:
        """Handles Enter: moves to the next blank, or adds a row from the last blank of a list."""
        blanks, places = self.blanks(), list(self.controls)
        later = [place for place in places[places.index(after) + 1 :] if place in blanks]
        adder = next((each for own, each in self.adders.items() if [*self.blanks(own)][-1:] == [after]), None)
        if adder and adder.property("tone"):
            adder.click()
        elif later:
            self.focus(blanks[later[0]])


@frozen
class Bound:
    """One place in a form's data. Its methods make controls that show and change the value there."""

    form: Form
    place: Place = ()
    # The row that the place is in, such as "Arrival 2". A screen reader says it before a control's name.
    title: str = ""

    def __getitem__(self, key: str | int) -> "Bound":
        return evolve(self, place=(*self.place, key))

    def get(self, default: Any = "") -> Any:
        value: Any = self.form.data
        try:
            for key in self.place:
                value = value[key]
        except LookupError:
            return default
        return value

    def set(self, value: Any, default: Any = "", rebuild: bool = False) -> None:
        self.form.edited = self.place
        self.form.change(replaced(self.form.data, self.place, None if value == default else value), rebuild)

    def append(self, item: Any) -> None:
        self.set([*self.get([]), item], rebuild=True)

    def titled(self, title: str) -> "Bound":
        return evolve(self, title=title)

    def follow(self, follower: Callable[[], object]) -> None:
        """Calls `follower` once the page is built, and again after each change."""
        self.form.followers.append(follower)

    def named(self, control: W, name: str) -> W:
        control.setAccessibleName(f"{self.title}: {name}" if self.title else name)
        return control

    def bind(self, control: W, name: str) -> W:
        self.form.controls[self.place] = control
        return self.named(control, name)

    def field(self, name: str, hint: str = "", width: int = 70) -> Field:
        field = Field(name, hint, width=width)
        field.setText(self.get())
        field.setCursorPosition(0)
        field.textEdited.connect(lambda text: self.set(text))
        field.entered.connect(lambda: self.form.go_on(self.place))
        return self.bind(field, name)

    def box(self, name: str, hint: str, lines: int) -> TextBox:
        box = TextBox(name, hint, lines)
        box.setPlainText(self.get())
        box.textChanged.connect(lambda: self.set(box.text()))
        return self.bind(box, name)

    def choice(self, name: str, items: Mapping[Any, str], default: Any = "", wraps: bool = False) -> Choice:
        values = {str(value): value for value in items}
        choice = Choice(name, items, str(self.get(default)), wraps)
        choice.picked.connect(lambda key: self.set(values[key], default))
        for key, text in choice.items.items():
            self.named(choice.button(key), text)
        return self.bind(choice, name)

    def pick(self, name: str, items: Mapping[Any, str], default: Any = "", hint: str = "") -> Pick:
        pick = Pick(name, items, self.get(default), hint)
        pick.activated.connect(lambda index: self.set(list(items)[index], default))
        return self.bind(pick, name)

    def toggle(self, text: str, name: str = "", default: bool = False) -> Toggle:
        toggle: Toggle = Toggle(text, lambda: self.set(toggle.isChecked(), default), self.get(default))
        return self.bind(toggle, name or text)

    def rows(self, title: str) -> list["Bound"]:
        """Returns the items of the list at this place, each titled with its number."""
        return [self[index].titled(f"{title} {index + 1}") for index in range(len(self.get([])))]

    def start_typing(self) -> None:
        """Puts the keyboard in the first blank or list within this place that has no value yet."""
        within = [each for place, each in self.form.controls.items() if place[: len(self.place)] == self.place]
        empty = (each for each in within if each.isVisible() and _is_empty(each))
        self.form.focus(next(empty, within[0]))

    def adder(self, text: str, most: int, new: Any = None, tone: str = "go") -> Button:
        """A button that adds a row to the list at this place, and puts the keyboard in its first empty blank."""

        def add() -> None:
            self.append(new or {})
            self.rows("")[-1].start_typing()

        button = self.form.adders[self.place] = Button(text, add, tone=tone, name=text.removeprefix("+ "))
        button.setEnabled(len(self.get([])) < most)
        return button

    def starter(self, text: str, most: int, new: Any = None) -> Button:
        """Returns an adder that begins a usual sentence. Enter in the list's last blank does not press it."""
        return self.adder(f"+ {text}", most, new, "")

    def remover(self, text: str = "×") -> Button:
        def remove() -> None:
            self.set(None, rebuild=True)
            self.form.adders[self.place[:-1]].setFocus()

        return self.named(Button(text, remove, role="flat" if text == "×" else ""), "remove")
