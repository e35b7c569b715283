"""Setting up and rolling an attack."""

from collections import Counter
from contextlib import suppress

from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.reports.odds_text import VERDICTS, band_texts, weapon_text
from sedan_assistant.reports.sentences import verdict_text
from sedan_assistant.reports.situation import range_measure
from sedan_assistant.reports.wording import sum_text
from sedan_assistant.rules import odds
from sedan_assistant.rules.attack import Attack, Unit, unit_of
from sedan_assistant.rules.dice import parse_number_or_dice
from sedan_assistant.rules.forces import SetStatus
from sedan_assistant.rules.ranges import Band
from sedan_assistant.rules.rolls import AttackRolled, Verdict
from sedan_assistant.rules.second_tries import Reroll
from sedan_assistant.rules.sides import SIDES, Side
from sedan_assistant.rules.stands import Stand, Status, fates_left
from sedan_assistant.rules.state import State
from sedan_assistant.rules.tables import Row
from sedan_assistant.rules.weapons import Weapon, background, dice_of, ranges_of, weapons_of
from sedan_assistant.session.update import Update
from sedan_assistant.ui import lazy
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets.bars import Bars
from sedan_assistant.ui.widgets.buttons import Button, Buttons, Choice, Toggle
from sedan_assistant.ui.widgets.dice_view import ResultView
from sedan_assistant.ui.widgets.fields import Field, SearchField
from sedan_assistant.ui.widgets.layout import Scroller, column, holding, row
from sedan_assistant.ui.widgets.tabs import Page
from sedan_assistant.ui.widgets.text import Text

FIRST_FIRER = "Char B1-bis"


class AttackPanel(Page):
    def __init__(self, host: BattleHost) -> None:
        super().__init__()
        self._host = host
        controller = self._controller = host.controller
        self._seen: object = None
        self._stands = controller.state.stands
        # Of the referee's own columns of dice, the one last fired from.
        self._column = ""
        last = controller.state.last(AttackRolled)
        self.firer = SearchField("Firer", "Type a name", self._firers)
        self.firer.setText(last.firer if last else FIRST_FIRER)
        self.firer.settled.connect(self._settle_firer)
        self.side = Choice("Firer's side", {side: side.capitalize() for side in SIDES}, "german")
        self.weapon, self.band = Choice("Weapon"), Choice("Range", band_texts(controller.tables), "medium")
        self.target = SearchField("Target", "optional", self._target_names)
        self.assault = Toggle("Assault")
        self.to_beat = Field("Number or die to beat", "5 or d10", letters="d", width=104)
        self.distance = Field("Distance", "cm", letters="cmines")
        self.measure, self.facts = Text(role="muted"), Text(role="muted", limit=700)
        self.odds = Bars(lines=2, across=True)
        self.estimate = Button("", self._edit_cell, role="link")
        self.result = ResultView()
        self.fates = Buttons()
        self.roll_button = Button("Roll attack (A)", self.roll, tone="go", rolls=True)
        self.reroll = Button(
            "Re-roll",
            lambda: controller.send(Reroll(controller.state.roll_id(AttackRolled))),
            name="Re-roll this attack",
            rolls=True,
        )
        self._lay_out()
        self.side.picked.connect(self._changed)
        self.weapon.picked.connect(self._weapon_picked)
        self.band.picked.connect(self._band_picked)
        self.to_beat.textChanged.connect(self._changed)
        self.distance.textChanged.connect(self._changed)
        self.fates.picked.connect(self._record_fate)

    def _lay_out(self) -> None:
        form = QGridLayout()
        form.setContentsMargins(0, 0, 0, 0)
        form.setSpacing(6)
        form.setColumnStretch(1, 1)
        self._rows: dict[str, tuple[QWidget, QWidget]] = {}
        parts: dict[str, QWidget | QLayout] = {
            "Firer": self.firer,
            "Side": self.side,
            "Weapon": self.weapon,
            "Distance": row(self.distance, (self.measure, 1)),
            "Range": self.band,
            "Target": row((self.target, 1), self.assault, gap=6),
            "To beat": row(self.to_beat, (self.odds, 1), gap=12),
        }
        for line, (label, part) in enumerate(parts.items()):
            self._rows[label] = (Text(label, "muted", wrap=False), part if isinstance(part, QWidget) else holding(part))
            for place, widget in enumerate(self._rows[label]):
                form.addWidget(widget, line, place)
        scroller = Scroller(column(form, self.facts, self.estimate, None, gap=4))
        footer = row((self.roll_button, 1), self.reroll, gap=6)
        self.setLayout(column((scroller, 1), self.result, self.fates, footer, gap=6))

    def _stands_by_label(self) -> dict[str, Stand]:
        """Both sides can have a stand of one name, and the label then says whose it is."""
        stands = [stand for stand in self._controller.state.stands if stand.in_roster]
        names = Counter(stand.name for stand in stands)
        return {s.name if names[s.name] == 1 else f"{s.name} ({s.side.label})": s for s in stands}

    def _firers(self) -> list[str]:
        tables = self._controller.tables
        stands = [label for label, s in self._stands_by_label().items() if s.status.in_action and tables.find(s.type)]
        return stands + [row.name for table in tables.by_key.values() for row in table.rows]

    def _target_names(self) -> list[str]:
        enemy = self.chosen_firer().side.enemy
        return [label for label, s in self._stands_by_label().items() if s.side == enemy and s.status.in_action]

    def _unit(self, label: str, side: Side) -> Unit:
        stand = self._stands_by_label().get(label)
        return unit_of(stand) if stand else Unit(side, type=label)

    def _firer_side(self) -> Side | None:
        stand, row = self._stands_by_label().get(self.firer.text()), self.chosen_row()
        return stand.side if stand else row.side if row else None

    def chosen_firer(self) -> Unit:
        return self._unit(self.firer.text(), self._firer_side() or Side(self.side.value))

    def _found(self) -> tuple[str, Row] | None:
        stand = self._stands_by_label().get(self.firer.text())
        return self._controller.tables.find(stand.type if stand else self.firer.text())

    def chosen_row(self) -> Row | None:
        return found[1] if (found := self._found()) else None

    def _weapon(self, row: Row | None) -> Weapon | None:
        return next((w for w in weapons_of(row) if w.key == self.weapon.value), None) if row else None

    def _settle_firer(self) -> None:
        matches = self.firer.matches(self.firer.text())
        name, row = self.firer.text(), self.chosen_row()
        if name not in self._stands_by_label():
            name = row.name if row else next(iter(matches), name)
        self.firer.setText(name)
        self.firer.setCursorPosition(0)
        self._drop_lost_target()
        weapons = weapons_of(found) if (found := self.chosen_row()) else []
        self.weapon.choose(next((weapon.key for weapon in weapons if weapon.column == self._column), ""))
        self._changed()

    def _weapon_picked(self) -> None:
        weapon, built_in = self._weapon(self.chosen_row()), self._controller.tables.book.tables["afv"].columns
        self._column = weapon.column if weapon and weapon.column not in built_in else ""
        self._changed()

    def _changed(self) -> None:
        self.refresh(self._controller.current())

    def _band_picked(self) -> None:
        self.distance.clear()
        self._changed()

    def roll(self) -> None:
        self._changed()
        firer, label = self.chosen_firer(), self.target.text()
        target = self._unit(label, firer.side.enemy) if label.strip() else None
        chosen = (self.weapon.value, Band(self.band.value), target, self.to_beat.text(), self.assault.isChecked())
        self._controller.send(Attack(firer, *chosen, self.distance.text()))

    def measuring(self) -> str:
        row = self.chosen_row()
        return range_measure(ranges_of(self._controller.tables, row), self._controller.settings.inches) if row else ""

    def _form_inputs(self) -> object:
        controller = self._controller
        typed = (self.firer.text(), self.side.value, self.weapon.value, self.band.value, self.to_beat.text())
        return controller.tables, controller.state.stands, controller.settings, typed, self.distance.text()

    def _drop_lost_target(self) -> None:
        """A stand that has left play, or is on the new firer's own side."""
        self._stands, name = self._controller.state.stands, self.target.text()
        if name in self._stands_by_label() and name not in self._target_names():
            self.target.clear()
            self.assault.setChecked(False)

    def refresh(self, update: Update[State]) -> None:
        if self._stands is not self._controller.state.stands:
            self._drop_lost_target()
        if self._form_inputs() != self._seen:
            self._refresh_form()
            # Only now, since the form picks a weapon and a range band for itself.
            self._seen = self._form_inputs()
            self._host.measuring_changed.emit()
        self._refresh_result(update)

    def _show_row(self, label: str, shown: bool) -> None:
        for widget in self._rows[label]:
            widget.setVisible(shown)

    def _refresh_form(self) -> None:
        tables, row = self._controller.tables, self.chosen_row()
        weapons = weapons_of(row) if row else []
        self.weapon.offer({weapon.key: weapon_text(tables, weapon) for weapon in weapons})

        self._show_row("Weapon", bool(weapons))
        self._show_row("Side", row is not None and not self._firer_side())
        self.target.offer_list(bool(self._target_names()))
        measure = self.measuring()
        self._show_row("Distance", bool(measure))
        if not measure:
            self.distance.clear()
        elif row and self.distance.text().strip():
            try:
                self.band.choose(ranges_of(tables, row).band(self.distance.text()))
            except Refusal as refusal:
                measure = str(refusal)
        self.measure.put(measure)
        self.facts.offer(self._facts(row))
        weapon = self._weapon(row)
        if weapon is None:
            self.estimate.put("≈ No weapon that we know of: enter one")
        else:
            self.estimate.put("≈ marks our estimate of the die: enter yours")
        self.estimate.setVisible(row is not None and (weapon is None or weapon.origin == "estimated"))
        self._refresh_odds(weapon)

    def _facts(self, row: Row | None) -> str:
        if row is None:
            return "That name is in neither table. Choose one from the list, or add it in Tables."
        cells = background(self._controller.tables, row)
        remarks = []
        if (remark := cells.get("Background")) and remark.origin == "estimated":
            remarks.append(f"In history: {cells.pop('Background').text}")
        values = (f"{shorten(c, 24)}:\u00a0{shorten(str(cell), 60)}".replace("≈ ", "≈") for c, cell in cells.items())
        return "  ·  ".join([*values, *remarks])

    def _refresh_odds(self, weapon: Weapon | None) -> None:
        tables = self._controller.tables
        dice = dice_of(tables, weapon) if weapon else None
        self.odds.put([])
        # Half-typed text is no error yet. The roll will name what is wrong with it.
        with suppress(Refusal):
            if dice and self._controller.settings.odds:
                modifier = tables.book.range_modifiers[Band(self.band.value)]
                chances = odds.versus(dice, modifier, parse_number_or_dice(self.to_beat.text()))
                self.odds.put(list(zip(VERDICTS, chances, strict=True)))

    def _refresh_result(self, update: Update[State]) -> None:
        state = self._controller.state
        last = state.last(AttackRolled)
        self.reroll.setEnabled(last is not None)
        stand = state.find_stand(last.target_id) if last else None
        fates = fates_left(stand) if stand else ()
        # The end of a name holds the stand's number.
        name = "" if stand is None else shorten(stand.name[:-3], 13) + stand.name[-3:]
        self.fates.set_items({status: f"{name}: {status}" for status in fates})
        self.fates.setVisible(bool(fates))
        if last is None:
            self.result.put("The total shows here. The master rules say what it does.")
            return
        die = f"≈{last.roll.dice} (estimated)" if last.origin == "estimated" else last.roll.dice
        against = f", against {last.against.dice}" if last.against else ""
        caption = f"{shorten(last.firer, 24)}, {shorten(last.weapon, 24)}: {die} at {last.band} range{against}"
        total = sum_text(last.roll, last.modifier)
        self.result.put(
            caption,
            [last.roll],
            total,
            verdict_text(last),
            last.side or "go",
            self._controller.animates(update, last),
            last.verdict == Verdict.BEATS,
        )

    def _record_fate(self, status: str) -> None:
        state = self._controller.state
        if (last := state.last(AttackRolled)) and (stand := state.find_stand(last.target_id)):
            self._controller.send(SetStatus((stand.id,), Status(status)))

    def _edit_cell(self) -> None:
        if found := self._found():
            weapon = self._weapon(found[1])
            lazy.tables(self._host).open_at(found[0], found[1].name, weapon.column if weapon else "")
