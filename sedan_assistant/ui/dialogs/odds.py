"""All the odds of the game as it stands."""

from sedan_assistant.refusal import Refusal, shorten
from sedan_assistant.rules import odds
from sedan_assistant.rules.cards import sabotage
from sedan_assistant.rules.cards.support import strikes_to_cancel
from sedan_assistant.rules.combat.panzer_scare import MAX_UNITS
from sedan_assistant.rules.combat.weapons import dice_of, weapons_of
from sedan_assistant.rules.pieces import DECKS, DeckName, parse_number_or_dice
from sedan_assistant.ui.dialogs.base import BattleDialog
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets import Field, PageChoice, Stepper, Text, column, holding, row
from sedan_assistant.ui.widgets.bars import Bars
from sedan_assistant.ui.widgets.search_field import SearchField
from sedan_assistant.ui.widgets.speech import announce, sentences
from sedan_assistant.views.odds_text import VERDICTS, Bar, pile_bars
from sedan_assistant.views.sentences import DECK_NAMES
from sedan_assistant.views.shots import band_words, weapon_label
from sedan_assistant.views.wording import counted

_MOST_DRAWS = 10
# A heading, its bars, their tone, and whether they stand side by side.
Section = tuple[str, list[Bar], str, bool]


class OddsDialog(BattleDialog):
    def __init__(self, host: BattleHost) -> None:
        super().__init__(host, "Odds", (720, 620), plays=True)
        controller = host.controller
        self._pages = {
            "cards": ("Next card", self._cards),
            "air": ("Air strike", self._air),
            "attack": ("Attack", self._attack),
            "scare": ("Panzer Scare", self._scare),
            "sabotage": ("Sabotage", self._sabotage),
        }
        self.page = PageChoice("Odds of", {key: title for key, (title, _) in self._pages.items()}, "cards")
        self.firer = SearchField(
            "Firer", "Firer", lambda: (row.name for table in controller.tables.by_key.values() for row in table.rows)
        )
        self.to_beat = Field("Number or die to beat", "5 or d10", letters="d", width=110)
        self.units = Stepper("Units that test", 4, 1, MAX_UNITS)
        self._inputs = {
            "attack": holding(row((self.firer, 1), Text("Target's defence", wrap=False), self.to_beat)),
            "scare": holding(row(Text("Units that test", wrap=False), self.units, None)),
        }
        self.sections: list[tuple[Text, Bars]] = []
        self._list = column()
        self.lay_out(column(self.title(), self.page, *self._inputs.values(), self._list, None))
        self.page.picked.connect(self._page_picked)
        for signal in (self.firer.textChanged, self.to_beat.textChanged, self.units.changed):
            signal.connect(self._input_changed)

    def _spoken(self) -> str:
        return sentences(*(bars.accessibleName() for _, bars in self.sections))

    def _page_picked(self) -> None:
        self.refresh()
        announce(self, self._spoken())

    def _input_changed(self) -> None:
        before = self._spoken()
        self.refresh()
        # Most letters of a name change nothing.
        if self._spoken() != before:
            announce(self, self._spoken())

    def refresh(self) -> None:
        for page, inputs in self._inputs.items():
            inputs.setVisible(page == self.page.value)
        # A firer's name that is typed outside its field must not play the game.
        for action in self.host.play_actions:
            self.removeAction(action) if self.page.value == "attack" else self.addAction(action)
        try:
            _, work_out = self._pages[self.page.value]
            sections = work_out()
        except Refusal as refusal:
            sections = [(str(refusal), [], "go", False)]
        while len(self.sections) < len(sections):
            self.sections.append((Text(role="heading"), Bars(pitch=28)))
            self._list.addLayout(column(*self.sections[-1], gap=2))
        for index, (heading, bars) in enumerate(self.sections):
            title, lines, tone, across = sections[index] if index < len(sections) else ("", [], "go", False)
            heading.offer(title)
            bars.tone, bars.across = tone, across
            bars.put(lines, title)
            # Orca skips a short label, and reads two of one name only once.
            heading.setAccessibleName(bars.accessibleName())
            bars.setVisible(bool(lines))

    def _cards(self) -> list[Section]:
        state = self.controller.state
        notes = (
            {DeckName.GERMAN: ": Fighters make the next air strike count as none"} if strikes_to_cancel(state) else {}
        )
        return [
            (DECK_NAMES[name] + notes.get(name, ""), pile_bars(state, name, True), name, False) for name in DECKS[:3]
        ]

    def _air(self) -> list[Section]:
        state = self.controller.state
        bars: list[Bar] = [
            (f"Within {counted(n, 'draw')}", odds.air_strike_within(state, n)) for n in range(1, _MOST_DRAWS + 1)
        ]
        return [("At least one German air strike that Fighters do not cancel", bars, "german", False)]

    def _attack(self) -> list[Section]:
        tables = self.controller.tables
        found = tables.find(self.firer.text())
        if not found or not self.to_beat.text().strip():
            raise Refusal("Choose a firer, and give a number or die to beat.")
        to_beat, sections = parse_number_or_dice(self.to_beat.text()), []
        for weapon in weapons_of(tables.by_key[found[0]], found[1]):
            name = weapon_label(tables, weapon)
            if (dice := dice_of(tables, weapon)) is None:
                sections.append((f"{name}: give its die in Tables › Your rules.", list[Bar](), "go", False))
                continue
            for band, by in tables.book.range_modifiers.items():
                text, chances = band_words(band, by), odds.versus(dice, by, to_beat)
                sections.append((f"{name}  ·  {text}", list(zip(VERDICTS, chances, strict=True)), "go", True))
        return sections or [("It has no weapon that we know of.", [], "go", False)]

    def _scare(self) -> list[Section]:
        values, units = self.controller.tables.book.scare, self.units.value()
        bars: list[Bar] = [
            ("Nobody fails", odds.scare_nobody_fails(values, units)),
            ("At least one runs away", odds.scare_somebody_runs(values, units)),
        ]
        return [(f"With {counted(units, 'unit')}", bars, "french", False)]

    def _sabotage(self) -> list[Section]:
        if not (line := sabotage.eligible(self.controller.state)):
            raise Refusal("No French AFV is known to be on the table. Add some under Edit, Forces.")
        chances = odds.sabotage_of(self.controller.tables, self.controller.state, line)
        bars: list[Bar] = [(shorten(stand.name), chance) for stand, chance in zip(line, chances, strict=True)]
        return [("Each AFV's chance of being the victim, in rolling order", bars, "event", False)]
