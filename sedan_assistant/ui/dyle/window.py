"""The Dyle Plan's window."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from sedan_assistant.dyle import actions
from sedan_assistant.dyle.guide import points_now
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.reports.dyle_sentences import dates, garrison_text
from sedan_assistant.storage.game import Game
from sedan_assistant.ui import menus
from sedan_assistant.ui.dyle.desk import DyleDesk
from sedan_assistant.ui.dyle.guide import GuidePanel, ParisPrompt
from sedan_assistant.ui.game_window import GameWindow
from sedan_assistant.ui.menus import add
from sedan_assistant.ui.widgets.buttons import Button
from sedan_assistant.ui.widgets.layout import Flow
from sedan_assistant.ui.widgets.tabs import Tabs
from sedan_assistant.ui.widgets.text import Text, restyle

if TYPE_CHECKING:
    from sedan_assistant.ui.app import App

_TABS = {
    "move": ("May it move?", "dyle.may_move.MayMovePanel"),
    "paris": ("Paris", "dyle.tallies.GarrisonPanel"),
    "history": ("Against history", "dyle.tallies.HistoryPanel"),
}


class DyleWindow(GameWindow):
    SIZE = (1120, 700)
    SIDE_WINDOWS: ClassVar[dict[str, str]] = GameWindow.SIDE_WINDOWS | {
        "sketch": "dyle.sketch.SketchWindow",
        "phase": "dyle.guide.PhaseWindow",
    }
    desk: DyleDesk

    def __init__(self, app: "App", game: Game[DyleState]) -> None:
        desk = DyleDesk(game, app.folder, app.clock)
        super().__init__(app, desk, "Log", lambda text: desk.do(lambda: actions.note(text)))
        self._was_threatened = desk.state.threatened_on is not None
        self.date, self.garrison = Text(role="body", wrap=False), Text(role="strong")
        self.next_phase = Button("Next phase (N)", self._next_phase, tone="go", rolls=True)
        self.prompt, self.guide = ParisPrompt(desk), GuidePanel(desk)
        self.tabs = Tabs("Panels", _TABS, desk, (440, 380))
        self._add_menus()
        bar = Flow(self.next_phase, self.turn, self.date, self.undo, self.redo, self.saved, spread=self.undo, gap=12)
        self.lay_out([bar, self.prompt, self.garrison], self.guide)

    def _add_menus(self) -> None:
        game, play, edit, view = map(self.menu, ("&Game", "&Play", "&Edit", "&View"))
        menus.add_game_items(self, game)
        self.add_quit_item(game)
        self.play_actions = [add(play, "&Next phase", self._next_phase, "N")]
        add(play, "Paris &is threatened", partial(self.prompt.answer, True), "Y")
        add(play, "Paris is n&ot threatened", partial(self.prompt.answer, False), "O")
        add(play, "&Sketch the position…", partial(self.open_side, "sketch"), "S")
        play.addSeparator()
        for number, (key, (title, _)) in enumerate(_TABS.items(), 1):
            add(play, f"{title} tab", partial(self.turn_to, key), f"Ctrl+{number}")
        self.add_undo_items(edit)
        add(edit, "Set the &turn and phase…", partial(self.open_side, "phase"))
        menus.add_view_items(self, view)
        menus.add_help_items(self, self.menu("&Help"))

    def _next_phase(self) -> None:
        due = self.desk.state.check_due
        self.desk.do(lambda: actions.next_phase(self.desk.book, self.desk.state), once="next phase")
        if due and self.desk.state.check_due != due:
            self.notice.say(f"The Paris check of turn {due} was never answered. This turn's takes its place.")

    def refresh(self) -> None:
        book, state = self.desk.book, self.desk.state
        threatened = state.threatened_on is not None
        if threatened and not self._was_threatened:
            self.tabs.turn_to("paris")
        self._was_threatened = threatened
        super().refresh()
        self.date.put(dates(book, state.turn))
        owed = actions.still_owed(book, state)
        self.garrison.offer(f"{'⚠' if owed else '✓'} {garrison_text(book, state)}" if threatened else "")
        restyle(self.garrison, "tone", "event" if owed else "french")
        self.prompt.refresh()
        self.guide.refresh()

    def topic(self) -> str:
        points = points_now(self.desk.book, self.desk.state)
        by_tab = "F" if self.desk.state.check_due else {"paris": "F", "history": "G"}.get(self.tabs.current)
        return by_tab or (points[0].case if points else "turn")
