"""Terrain and set-up."""

from sedan_assistant.reports.situation import foot_text
from sedan_assistant.reports.wording import listed
from sedan_assistant.rules import terrain
from sedan_assistant.rules.force_lists import MAX_STANDS
from sedan_assistant.rules.sides import SIDES, Side
from sedan_assistant.rules.stands import STAND_KINDS
from sedan_assistant.rules.state import State
from sedan_assistant.session.update import Update
from sedan_assistant.ui import lazy
from sedan_assistant.ui.host import BattleHost
from sedan_assistant.ui.widgets.buttons import Button
from sedan_assistant.ui.widgets.fields import Stepper
from sedan_assistant.ui.widgets.layout import Scroller, column, holding, row
from sedan_assistant.ui.widgets.tabs import Page
from sedan_assistant.ui.widgets.text import Text, restyle


class TerrainPanel(Page):
    def __init__(self, host: BattleHost) -> None:
        super().__init__()
        controller = self._controller = host.controller
        crossing = {kind.label: terrain.may_cross_teeth(controller.tables.book, kind) for kind in STAND_KINDS}
        teeth = Text("     ".join(f"{'✓' if may else '✗'} {name}" for name, may in crossing.items()), "strong")
        teeth.setAccessibleName(
            ", ".join(f"{name} {'may' if may else 'may not'} cross" for name, may in crossing.items())
        )
        self.roads, self.verdict = Text(role="body"), Text(role="strong")
        self.sides = {side: Text() for side in SIDES}
        self.foot, self.stands = Stepper("French Foot", 0, 0, MAX_STANDS), Stepper("French stands", 0, 0, MAX_STANDS)
        self.foot.changed.connect(lambda: self.refresh(controller.current()))
        self.stands.changed.connect(lambda: self.refresh(controller.current()))
        self._counts = holding(row(Text("Foot", wrap=False), self.foot, Text("of all", wrap=False), self.stands, None))
        options = Button("Change skill levels", lambda: lazy.options(host).present(), role="link")
        body = column(
            Text("Dragon's Teeth: who may cross", "heading"),
            teeth,
            Text(
                "Foot crosses at its normal rate, and sight is clear. Our rulings: guns are barred, lorried infantry "
                "dismounts first, and there is no cover."
            ),
            Text("Roads this turn", "heading"),
            self.roads,
            row(Text("Set-up", "heading"), options),
            *self.sides.values(),
            Text("At least half of the French are Foot", "heading"),
            self._counts,
            self.verdict,
            None,
        )
        self.setLayout(column(Scroller(body)))

    def refresh(self, update: Update[State]) -> None:
        state, book = update.state, self._controller.tables.book
        open_to_french = terrain.has_road_bonus(state, Side.FRENCH)
        refugees = "Refugees: roads are Open Terrain for the French, with no bonus. The Germans keep theirs."
        self.roads.put("Both sides get the road bonus." if open_to_french else refugees)
        restyle(self.roads, "tone", "" if open_to_french else "event")
        for side, text in self.sides.items():
            skill = book.options[f"{side}_skill"].choices[state.options[f"{side}_skill"]]
            allowed = listed(kind.label for kind in terrain.allowed_works(book, side))
            barred = listed(kind.label for kind in book.barred_works[side])
            text.put(f"{side.capitalize()}: {skill}. Artillery: {book.artillery[side]}.\n✓ {allowed}     ✗ {barred}")
        check = terrain.foot_check(state)
        self._counts.setVisible(check is None)
        foot, stands = self.foot.typed(), self.stands.typed()
        if check is None and foot is not None and stands and foot <= stands:
            check = terrain.FootCheck(foot, stands)
        self.verdict.put(foot_text(check) if check else "Count the Foot, then all French stands, Foot included.")
        restyle(self.verdict, "tone", "" if check is None else "go" if check.passes else "event")
