"""The pages of the combat rules. Each holds what was typed, sound or not, and can make rules of it."""

from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.pieces import SIDES
from sedan_assistant.rules.tables import combat_edits as edits
from sedan_assistant.rules.tables import combat_forms as forms
from sedan_assistant.rules.tables import modifier_forms
from sedan_assistant.rules.tables.combat_bands import MAX_BANDS
from sedan_assistant.rules.tables.combat_checks import MAX_MARKER_RULES, MAX_MODIFIERS
from sedan_assistant.rules.tables.combat_forms import (
    GENERAL_NAMES,
    STRIKES,
    TypedBand,
    TypedMarker,
    TypedResults,
    TypedUnit,
)
from sedan_assistant.rules.tables.combat_rules import SKIPPED, UNIT_VALUES, CombatRules, Modifier, Reading, ResultList
from sedan_assistant.rules.tables.model import Tables
from sedan_assistant.rules.tables.modifier_forms import TypedModifier
from sedan_assistant.ui.dialogs.combat_rows import (
    UNIT_COLUMNS,
    BandRow,
    BelowRow,
    MarkerRow,
    ModifierRow,
    UnitRow,
    words,
)
from sedan_assistant.ui.widgets import Button, Choice, Field, Flow, Text, Toggle, column, row
from sedan_assistant.ui.widgets.rows import Rows, T

_READINGS = {
    Reading.MARGIN: "Margin over the defence",
    Reading.TOTAL: "Total",
    Reading.MULTIPLE: "Multiples of the defence",
}


class CombatPage(QFrame):
    changed = Signal()
    # A new row, which may be out of sight.
    added = Signal(QWidget)

    def __init__(self) -> None:
        super().__init__()
        # The rules that it last showed or made, and why what it holds now makes none.
        self.base = CombatRules()
        self.fault = ""

    def part(self, rules: CombatRules) -> object:
        """What this page is about."""
        raise NotImplementedError

    def show_rules(self, rules: CombatRules) -> None:
        raise NotImplementedError

    def teach(self, tables: Tables) -> Tables:
        raise NotImplementedError

    def load(self, rules: CombatRules) -> None:
        self.base, self.fault = rules, ""
        self.show_rules(rules)

    def _blank(self, name: str, hint: str = "", width: int = 62) -> Field:
        field = Field(name, hint, width=width)
        field.textEdited.connect(self.changed)
        field.entered.connect(self.focusNextChild)
        return field

    def _listen_to(self, rows: Rows[T]) -> Rows[T]:
        rows.changed.connect(self.changed)
        rows.added.connect(self.added)
        return rows


class ResultsPage(CombatPage):
    def __init__(self, vehicle: bool, assault: bool = False) -> None:
        super().__init__()
        self.vehicle, self.assault = vehicle, assault
        self._by = Choice("Read the result by", _READINGS, Reading.MARGIN)
        whom = "vehicles" if vehicle else "Foot and guns"
        title = f"{whom.capitalize()}, line" if assault else "line"
        self.bands = self._listen_to(
            Rows(title, lambda band: BandRow(band, Reading(self._by.value), vehicle), TypedBand, MAX_BANDS - 1)
        )
        self.bands.add.put("+ Add a line")
        self._below = BelowRow(vehicle)
        self._below.name_controls(f"{whom.capitalize()}, anything less" if assault else "Anything less")
        self._below.changed.connect(self.changed)
        self._by.picked.connect(lambda: self.replace(self.typed()))
        self.copy = Button("Copy from Foot and guns" if vehicle else "Copy from vehicles")
        heading = Text(f"{'An assault on' if assault else 'A shot at'} {whom} is read by its", "strong")
        about = "Fill in the numbers from your chart. A line with no number does not count."
        parts = (heading, self._by, *([] if assault else [Text(about, "muted")]), self.bands, self._below)
        self.setLayout(column(*parts, Flow(self.bands.add, self.copy), None))

    def typed(self) -> TypedResults:
        return TypedResults(Reading(self._by.value), tuple(self.bands.typed()), self._below.typed())

    def _show(self, typed: TypedResults) -> None:
        self._by.choose(typed.by)
        self.bands.put(typed.bands)
        self._below.put(typed.below)
        self._below.setVisible(typed.by != Reading.MULTIPLE)

    def replace(self, typed: TypedResults) -> None:
        self._show(typed)
        self.changed.emit()

    def part(self, rules: CombatRules) -> ResultList:
        own = rules.assault_vehicles if self.vehicle else rules.assault_others
        return own if self.assault else rules.results_for(self.vehicle)

    def show_rules(self, rules: CombatRules) -> None:
        self._show(forms.typed_results(self.part(rules), self.vehicle))

    def teach(self, tables: Tables) -> Tables:
        return forms.teach_results(tables, self.vehicle, self.typed(), self.assault)


class AssaultPage(CombatPage):
    def __init__(self) -> None:
        super().__init__()
        self._back = Toggle("The defender strikes back at the same time", self.changed.emit)
        self._lists = ResultsPage(False, True), ResultsPage(True, True)
        for each in self._lists:
            each.changed.connect(self.changed)
            each.added.connect(self.added)
            each.copy.hide()
        about = "An assault uses your dice and results for fire, unless you give it its own. Its dice are under Dice."
        self.setLayout(column(Text(about, "muted"), Flow(self._back), *self._lists, None, gap=12))

    def part(self, rules: CombatRules) -> object:
        return rules.strikes_back, rules.assault_vehicles, rules.assault_others

    def show_rules(self, rules: CombatRules) -> None:
        self._back.setChecked(bool(rules.strikes_back))
        for each in self._lists:
            each.show_rules(rules)

    def teach(self, tables: Tables) -> Tables:
        for each in self._lists:
            with forms.naming("Vehicles" if each.vehicle else "Foot and guns"):
                tables = each.teach(tables)
        return edits.set_strikes_back(tables, self._back.isChecked() or None)


class ModifiersPage(CombatPage):
    def __init__(self) -> None:
        super().__init__()
        self._rows = self._listen_to(Rows("modifier", self._row, TypedModifier, MAX_MODIFIERS))
        self._edited: ModifierRow | None = None
        about = "The app applies each one by itself when it holds. Range is counted already."
        title = Text("Modifiers, such as “When the firer is Raw, −1 to the roll”", "strong")
        self.setLayout(column(title, Text(about, "muted"), self._rows, Flow(self._rows.add), None))

    def _row(self, typed: TypedModifier) -> ModifierRow:
        self._edited = new = ModifierRow(typed, modifier_forms.conditions_on_offer(self.base))
        new.changed.connect(lambda: setattr(self, "_edited", new))
        return new

    def in_hand(self) -> list[Modifier]:
        """The one that was last typed in, if it is sound."""
        with suppress(Refusal):
            if self._edited and self._edited in self._rows.rows and not self.fault:
                return [modifier_forms.modifier_of(self._edited.typed())]
        return []

    def part(self, rules: CombatRules) -> object:
        return rules.modifiers, rules.marker_rules, rules.markers_named

    def show_rules(self, rules: CombatRules) -> None:
        self._rows.put(modifier_forms.typed_modifiers(rules) or [TypedModifier()])

    def teach(self, tables: Tables) -> Tables:
        return modifier_forms.teach_modifiers(tables, self._rows.typed())


class MarkersPage(CombatPage):
    def __init__(self) -> None:
        super().__init__()
        self._rows = self._listen_to(Rows("marker", MarkerRow, TypedMarker, MAX_MARKER_RULES))
        title = Text("Markers, and situations that stay on a stand", "strong")
        about = "Those that your results and modifiers name are listed here by themselves."
        self.setLayout(column(title, Text(about, "muted"), self._rows, Flow(self._rows.add), None))

    def part(self, rules: CombatRules) -> object:
        return rules.markers_named, rules.marker_rules

    def show_rules(self, rules: CombatRules) -> None:
        self._rows.put(forms.typed_markers(rules) or [TypedMarker()])

    def teach(self, tables: Tables) -> Tables:
        return forms.teach_markers(tables, self._rows.typed())


class RallyPage(CombatPage):
    def __init__(self) -> None:
        super().__init__()
        self._die, self._needs = self._blank("Rally: die", "a die", 90), self._blank("Rally: total needed")
        self._breaks = {side: self._blank(f"{side.label} break point") for side in SIDES}
        rally = Flow(
            words("A marked stand rolls"), self._die, words("and rallies on a total of"), self._needs, words("or more.")
        )
        breaks = (
            Flow(words(f"Tell me when the {side.label} side has lost"), field, words("stands."))
            for side, field in self._breaks.items()
        )
        about = Text(
            "A modifier counts in a rally if it says “in rallies”. The stand that rolls is its firer.", "muted"
        )
        ends = Text("The app says so, and ends nothing.", "muted")
        self.setLayout(
            column(Text("Rally", "strong"), rally, about, Text("Break point", "strong"), *breaks, ends, None, gap=12)
        )

    def part(self, rules: CombatRules) -> object:
        return rules.rally, rules.break_points

    def show_rules(self, rules: CombatRules) -> None:
        self._die.setText(rules.rally.die if rules.rally else "")
        self._needs.setText(str(rules.rally.needs) if rules.rally else "")
        for side, field in self._breaks.items():
            field.setText(str(rules.break_points.get(side, "")))

    def teach(self, tables: Tables) -> Tables:
        tables = forms.teach_rally(tables, self._die.text(), self._needs.text())
        return forms.teach_break_points(tables, {side: field.text() for side, field in self._breaks.items()})


class UnitsPage(CombatPage):
    def __init__(self) -> None:
        super().__init__()
        grid = QGridLayout()
        grid.setVerticalSpacing(4)
        for place, text in enumerate(UNIT_COLUMNS, 1):
            grid.addWidget(Text(text.removeprefix("die ").capitalize(), "heading", wrap=False), 0, place)
        self._general = {name: self._general_row(grid, line, name) for line, name in enumerate(GENERAL_NAMES, 1)}
        self._rows = self._listen_to(Rows("type", UnitRow, TypedUnit, edits.MAX_UNITS))
        self._foot = Toggle("Foot has the range modifier too", self.changed.emit)
        about = (
            "For what your AFV and gun tables do not cover. Write a die like d6, and a defence like 4, d6 or 4/3. "
            f"An empty die or defence is asked for when it is needed. Write “{SKIPPED}” where there is none."
        )
        self.setLayout(
            column(Text(about, "muted"), row(grid, None), self._rows, Flow(self._rows.add, self._foot), None)
        )

    def _general_row(self, grid: QGridLayout, line: int, name: str) -> list[Field]:
        fields = [self._blank(f"{name}: {what}", "same" if " " in what else "", 130) for what in UNIT_COLUMNS]
        grid.addWidget(Text(name, wrap=False), line, 0)
        for place, field in enumerate(fields, 1):
            grid.addWidget(field, line, place)
            if name in STRIKES and place > 2:
                field.hide()
        return fields

    def part(self, rules: CombatRules) -> object:
        return [getattr(rules, part) for part in UNIT_VALUES], rules.foot_has_range_modifier

    def show_rules(self, rules: CombatRules) -> None:
        units = forms.typed_units(rules)
        for unit, fields in zip(units, self._general.values(), strict=False):
            for field, text in zip(fields, unit.values, strict=True):
                field.setText(text)
        self._rows.put(units[len(self._general) :])
        self._foot.setChecked(rules.foot_has_range_modifier)

    def teach(self, tables: Tables) -> Tables:
        general = [TypedUnit(name, tuple(each.text() for each in fields)) for name, fields in self._general.items()]
        tables = forms.teach_units(tables, general + self._rows.typed())
        return edits.set_foot_range_modifier(tables, self._foot.isChecked())
