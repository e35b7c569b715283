"""Setting up and rolling an attack."""

from contextlib import suppress

from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.reports.sentences import verdict_text
from sedan_assistant.reports.situation import range_measure
from sedan_assistant.reports.wording import sum_text
from sedan_assistant.rules import attack, odds
from sedan_assistant.rules.attack import Attack, Firer, Weapon
from sedan_assistant.rules.cards import SIDES
from sedan_assistant.rules.cells import HMG
from sedan_assistant.rules.corrections import Reroll
from sedan_assistant.rules.dice import parse_number_or_dice, signed
from sedan_assistant.rules.forces import SetStatus
from sedan_assistant.rules.tables import Row, Tables
from sedan_assistant.ui.desk import BattleDesk
from sedan_assistant.ui.widgets.bars import Bars
from sedan_assistant.ui.widgets.buttons import Button, Buttons, Choice, Toggle
from sedan_assistant.ui.widgets.dice_view import ResultView
from sedan_assistant.ui.widgets.fields import Field, SearchField
from sedan_assistant.ui.widgets.layout import Scroller, column, holding, row
from sedan_assistant.ui.widgets.tabs import Page
from sedan_assistant.ui.widgets.text import Text

FIRST_FIRER = "Char B1-bis"
VERDICTS = ("Beats", "Ties", "Falls short")


def weapon_text(tables: Tables, weapon: Weapon) -> str:
    die = str(attack.dice_of(tables, weapon) or "")
    name = shorten(weapon.name, 24)
    if weapon.die == HMG:
        return f"{name if name == 'MG' else name + ': HMG'} {die}".strip()
    return f"{name}: {'≈' * (weapon.origin == 'estimated')}{die}"


def band_texts(tables: Tables) -> dict[str, str]:
    modifiers = tables.book.range_modifiers
    return {band: f"{band.capitalize()} {signed(by) if by else ''}".strip() for band, by in modifiers.items()}


class AttackPanel(Page):
    def __init__(self, desk: BattleDesk) -> None:
        super().__init__()
        self._desk = desk
        self._seen: object = None
        self._stands = desk.state.stands
        # Of the referee's own columns of dice, the one last fired from.
        self._column = ""
        last = desk.state.latest.attack
        self.firer = SearchField("Firer", "Type a name", lambda: (f.name for f in self._firers()))
        self.firer.setText(last.firer if last else FIRST_FIRER)
        self.firer.settled.connect(self._settle_firer)
        self.side = Choice("Firer's side", {side: side.capitalize() for side in SIDES}, "german")
        self.weapon, self.band = Choice("Weapon"), Choice("Range", band_texts(desk.tables), "medium")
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
        self.reroll = Button("Re-roll", lambda: desk.do(Reroll()), name="Re-roll this attack", rolls=True)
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

    def _firers(self) -> list[Firer]:
        return attack.firers(self._desk.tables, self._desk.state)

    def _target_names(self) -> list[str]:
        return [stand.name for stand in attack.targets(self._desk.state, self.chosen_firer().side)]

    def _named_firer(self) -> Firer:
        return attack.firer_named(self._desk.tables, self._desk.state, self.firer.text())

    def chosen_firer(self) -> Firer:
        firer = self._named_firer()
        return firer if firer.side else Firer(firer.name, firer.type, self.side.value)

    def chosen_row(self) -> Row | None:
        found = self._desk.tables.find(self._named_firer().type)
        return found[1] if found else None

    def _weapon(self, row: Row | None) -> Weapon | None:
        return next((w for w in attack.weapons_of(row) if w.key == self.weapon.value), None) if row else None

    def _settle_firer(self) -> None:
        matches = self.firer.matches(self.firer.text())
        name = self._named_firer().name if self.chosen_row() or not matches else matches[0]
        self.firer.setText(name)
        self.firer.setCursorPosition(0)
        self._drop_lost_target()
        weapons = attack.weapons_of(found) if (found := self.chosen_row()) else []
        self.weapon.choose(next((weapon.key for weapon in weapons if weapon.column == self._column), ""))
        self.refresh()

    def _weapon_picked(self) -> None:
        weapon, built_in = self._weapon(self.chosen_row()), self._desk.tables.book.tables["afv"].columns
        self._column = weapon.column if weapon and weapon.column not in built_in else ""
        self.refresh()

    def _changed(self) -> None:
        self.refresh()

    def _band_picked(self) -> None:
        self.distance.clear()
        self.refresh()

    def roll(self) -> None:
        def step() -> None:
            if (row := self.chosen_row()) and self.distance.text().strip():
                self.band.choose(attack.ranges_of(self._desk.tables, row).band(self.distance.text()))
            chosen = (self.weapon.value, self.band.value, self.target.text(), self.to_beat.text())
            self._desk.run(Attack(self.chosen_firer(), *chosen, self.assault.isChecked()))

        self.refresh()
        self._desk.shown(step)

    def measuring(self) -> str:
        row = self.chosen_row()
        return range_measure(attack.ranges_of(self._desk.tables, row), self._desk.settings.inches) if row else ""

    def _form_inputs(self) -> object:
        desk = self._desk
        typed = (self.firer.text(), self.side.value, self.weapon.value, self.band.value, self.to_beat.text())
        return desk.tables, desk.state.stands, desk.settings, typed, self.distance.text()

    def _drop_lost_target(self) -> None:
        """A stand that has left play, or is on the new firer's own side."""
        self._stands, name = self._desk.state.stands, self.target.text()
        if any(stand.in_roster and stand.name == name for stand in self._stands) and name not in self._target_names():
            self.target.clear()
            self.assault.setChecked(False)

    def refresh(self) -> None:
        if self._stands is not self._desk.state.stands:
            self._drop_lost_target()
        if self._form_inputs() != self._seen:
            self._refresh_form()
            # Only now, since the form picks a weapon and a range band for itself.
            self._seen = self._form_inputs()
            self._desk.measured.emit()
        self._refresh_result()

    def _show_row(self, label: str, shown: bool) -> None:
        for widget in self._rows[label]:
            widget.setVisible(shown)

    def _refresh_form(self) -> None:
        tables, row = self._desk.tables, self.chosen_row()
        weapons = attack.weapons_of(row) if row else []
        self.weapon.offer({weapon.key: weapon_text(tables, weapon) for weapon in weapons})

        self._show_row("Weapon", bool(weapons))
        self._show_row("Side", row is not None and not self._named_firer().side)
        self.target.offer_list(bool(self._target_names()))
        measure = self.measuring()
        self._show_row("Distance", bool(measure))
        if not measure:
            self.distance.clear()
        elif row and self.distance.text().strip():
            try:
                self.band.choose(attack.ranges_of(tables, row).band(self.distance.text()))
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
        cells = attack.background(self._desk.tables, row)
        remarks = []
        if (remark := cells.get("Background")) and remark.origin == "estimated":
            remarks.append(f"In history: {cells.pop('Background').text}")
        values = (f"{shorten(c, 24)}:\u00a0{shorten(str(cell), 60)}".replace("≈ ", "≈") for c, cell in cells.items())
        return "  ·  ".join([*values, *remarks])

    def _refresh_odds(self, weapon: Weapon | None) -> None:
        tables = self._desk.tables
        dice = attack.dice_of(tables, weapon) if weapon else None
        self.odds.put([])
        # Half-typed text is no error yet. The roll will name what is wrong with it.
        with suppress(Refusal):
            if dice and self._desk.settings.odds:
                modifier = tables.book.range_modifiers[self.band.value]
                chances = odds.versus(dice, modifier, parse_number_or_dice(self.to_beat.text()))
                self.odds.put(list(zip(VERDICTS, chances, strict=True)))

    def _refresh_result(self) -> None:
        state = self._desk.state
        last = state.latest.attack
        self.reroll.setEnabled(last is not None and state.latest.roll is last)
        stand = attack.target_stand(state, last.side, last.target) if last else None
        fates = [s for s in ("immobilised", "destroyed") if stand and stand.status not in (s, "destroyed")]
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
        self.result.put(caption, [last.roll], total, verdict_text(last), last.side or "go", self._desk.animates(last))

    def _record_fate(self, status: str) -> None:
        state = self._desk.state
        if (last := state.latest.attack) and (stand := attack.target_stand(state, last.side, last.target)):
            self._desk.do(SetStatus((stand.id,), status))

    def _edit_cell(self) -> None:
        if found := self._desk.tables.find(self._named_firer().type):
            weapon = self._weapon(found[1])
            self._desk.ask_for("tables", found[0], found[1].name, weapon.column if weapon else "")
