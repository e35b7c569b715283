"""The sentences of the combat rules, each with blanks to fill."""

from itertools import combinations
from typing import Any, TypeVar

from PySide6.QtCore import Qt

from sedan_assistant.rules.tables import modifier_forms
from sedan_assistant.rules.tables.combat_forms import Gives, TypedBand, TypedMarker, TypedResult, TypedUnit, gives_for
from sedan_assistant.rules.tables.combat_rules import PLAIN_MARKER, Changes, Reading, Use
from sedan_assistant.rules.tables.modifier_forms import NEW_MARKER, NEW_SITUATION, Condition, TypedModifier, Who
from sedan_assistant.ui.widgets import Button, Field, Flow, Text, column, holding, row
from sedan_assistant.ui.widgets.pick import Pick
from sedan_assistant.ui.widgets.rows import Row
from sedan_assistant.views.taught import CHANGES, uses_text

T = TypeVar("T")
# In the order of a `TypedUnit`'s values.
UNIT_COLUMNS = ("die", "die against vehicles", "die in an assault", "defence")
_GIVES = {Gives.NOTHING: "unharmed", Gives.MARKER: "marked as…"}
_WHO = {Who.FIRER: "the firer is", Who.TARGET: "the target is"}
_FIRST = {
    **{who: f"When {text}" for who, text in _WHO.items()},
    Who.SWITCH: "When I switch it on",
    Who.ALWAYS: "Always",
}
_USUAL = (Use.FIRE, Use.ASSAULT)
_USES = {"": f"{uses_text(_USUAL)} only"} | {
    " ".join(uses): uses_text(uses) for count in range(1, 5) for uses in combinations(Use, count) if uses != _USUAL
}


def words(text: str) -> Text:
    return Text(text, wrap=False)


class Sentence(Row[T]):
    def _number(self, name: str, text: str, hint: str = "") -> Field:
        field = self._field(name, text, hint, 62)
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        return field

    def _result(self, typed: TypedResult, vehicle: bool, nothing: str = "") -> tuple[Pick, Field]:
        """A marker brings up a blank for its name."""
        items = {gives: _GIVES.get(gives, gives.value) for gives in gives_for(vehicle)}
        gives = self._pick(
            "result", items | {Gives.NOTHING: nothing or items[Gives.NOTHING]}, typed.gives or "", "choose"
        )
        marker = self._field("marker's name", typed.marker, PLAIN_MARKER, 140)
        if typed.gives != Gives.MARKER:
            marker.hide()
        gives.activated.connect(lambda: _offer(marker, gives.value == Gives.MARKER))
        return gives, marker


def _offer(field: Field, wanted: bool) -> None:
    field.setVisible(wanted)
    if wanted:
        field.setFocus()
        field.selectAll()


def _typed(gives: Pick, marker: Field) -> TypedResult:
    return TypedResult(Gives(gives.value) if gives.value else None, marker.text())


class BandRow(Sentence[TypedBand]):
    def __init__(self, band: TypedBand, by: Reading, vehicle: bool) -> None:
        super().__init__()
        self._above = self._pick("starts", {"": "at least", "above": "more than"}, "above" if band.above else "")
        self._start, self._gives = self._number("number", band.start), self._result(band.result, vehicle)
        before, after = {
            Reading.TOTAL: ("On a total of", "or more"),
            Reading.MARGIN: ("Beat the defence by", "or more"),
            Reading.MULTIPLE: ("With", "× the defence"),
        }[by]
        self._lay_out(
            words(before),
            self._above,
            self._start,
            words(f"{after}, and the target is" if by == Reading.MARGIN else f"{after}, the target is"),
            *self._gives,
            far_end=True,
        )
        self._above.setVisible(by == Reading.MULTIPLE)

    def typed(self) -> TypedBand:
        return TypedBand(self._start.text(), _typed(*self._gives), bool(self._above.value))


class BelowRow(Sentence[TypedResult]):
    def __init__(self, vehicle: bool) -> None:
        super().__init__()
        self._gives = self._result(TypedResult(), vehicle)
        self.setLayout(Flow(words("With anything less, the target is"), *self._gives, gap=6))

    def put(self, typed: TypedResult) -> None:
        self._gives[0].choose(typed.gives or "")
        self._gives[1].setText(typed.marker)
        self._gives[1].setVisible(typed.gives == Gives.MARKER)

    def typed(self) -> TypedResult:
        return _typed(*self._gives)


class ModifierRow(Sentence[TypedModifier]):
    def __init__(self, modifier: TypedModifier, on_offer: dict[str, str]) -> None:
        super().__init__()
        self._on_offer, self._conditions, self._title = on_offer, list[tuple[Pick, Pick, Field]](), ""
        self._when, self._more = Flow(gap=6), Button("and…", self._add_condition, role="flat")
        self._names[self._more] = "add a condition"
        for each in modifier.conditions:
            self._condition(each)
        self._by = self._number("amount", modifier.by, "+ or −")
        self._changes = self._pick("what it changes", CHANGES, modifier.changes)
        uses = " ".join(use for use in Use if use in modifier.counts_in)
        self._uses = self._pick(
            "where it counts", _USES | ({uses: uses_text(_USUAL)} if uses not in _USES else {}), uses
        )
        self._name = self._field("name", modifier.name, "", 170)
        self.remove = Button("×")
        self._names[self.remove] = "remove"
        does = Flow(self._by, words("to"), self._changes, self._uses, words("Call it"), self._name, gap=6)
        self.setProperty("role", "box")
        self.setLayout(column(row((holding(self._when), 1), self._more, self.remove), does, margin=6, gap=6))
        self.changed.connect(self._follow)
        self._follow()

    def _condition(self, condition: Condition) -> None:
        number, also = len(self._conditions) + 1, {who: f"and {text}" for who, text in _WHO.items()}
        whos: dict[Any, str] = {**also, "": "(drop this condition)"} if self._conditions else _FIRST
        who = self._pick(f"who {number}", whos, condition.who)
        what = self._pick(f"what {number}", self._on_offer, condition.what, "choose")
        name = self._field(f"marker {number}", condition.name, "as: in cover", 150)
        what.activated.connect(lambda: (name if name.isVisible() else self._by).setFocus())
        self._conditions.append((who, what, name))
        for part in (who, what, name):
            self._when.addWidget(part)

    def _add_condition(self) -> None:
        self._condition(Condition(Who.TARGET))
        self.name_controls(self._title)
        self._follow()

    def name_controls(self, title: str) -> None:
        super().name_controls(title)
        self._title = title

    def _follow(self) -> None:
        asks = self._conditions[0][0].value in _WHO
        for place, (who, what, name) in enumerate(self._conditions):
            who.setVisible(not place or (asks and bool(who.value)))
            what.setVisible(asks and bool(who.value))
            name.setVisible(asks and bool(who.value) and what.value in (NEW_MARKER, NEW_SITUATION))
        self._more.setVisible(asks and sum(bool(who.value) for who, _, _ in self._conditions) < 8)
        self._name.setPlaceholderText(modifier_forms.suggested_name(self.typed()) or "a name")

    def start_typing(self) -> None:
        what = self._conditions[0][1]
        (what if what.isVisible() and not what.value else self._by).setFocus()

    def typed(self) -> TypedModifier:
        conditions = [
            Condition(Who(who.value), what.value, name.text()) for who, what, name in self._conditions if who.value
        ]
        if conditions[0].who not in _WHO:
            conditions = [Condition(conditions[0].who)]
        uses = tuple(map(Use, self._uses.value.split()))
        return TypedModifier(tuple(conditions), self._by.text(), Changes(self._changes.value), uses, self._name.text())


class MarkerRow(Sentence[TypedMarker]):
    def __init__(self, marker: TypedMarker) -> None:
        super().__init__()
        self._name = self._field("name", marker.name, "its name", 170)
        kinds = {"": "a harm, which a rally clears", "yes": "a situation, such as cover"}
        self._situation = self._pick("what it is", kinds, "yes" if marker.situation else "")
        ends = {"": "until it is cleared", "yes": "until the turn ends"}
        self._lasts = self._pick("how long it lasts", ends, "yes" if marker.until_turn_ends else "")
        self._again = self._result(marker.again, True, "no worse off")
        self.remove = Button("×")
        self._names[self.remove] = "remove"
        what = Flow(self._name, words("is"), self._situation, words("and lasts"), self._lasts, gap=6)
        again = Flow(words("A stand that gets it again is"), *self._again, gap=6)
        self.setProperty("role", "box")
        self.setLayout(column(row((holding(what), 1), self.remove), again, margin=6, gap=6))

    def typed(self) -> TypedMarker:
        return TypedMarker(
            self._name.text(), bool(self._situation.value), bool(self._lasts.value), _typed(*self._again)
        )


class UnitRow(Sentence[TypedUnit]):
    def __init__(self, unit: TypedUnit) -> None:
        super().__init__()
        self._name = self._field("name", unit.name, "Name", 170)
        hints = ("Die", "At vehicles", "Assault", "Defence")
        self._values = [self._field(*each, 110) for each in zip(UNIT_COLUMNS, unit.values, hints, strict=True)]
        self._lay_out(self._name, *self._values)

    def typed(self) -> TypedUnit:
        return TypedUnit(self._name.text(), tuple(field.text() for field in self._values))
