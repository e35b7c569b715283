from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from sedan_assistant.rules.battle.rolls import Rolled
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.combat.rally import Rally
from sedan_assistant.rules.corrections.of_rolls import Reroll
from sedan_assistant.rules.cpts import RollCpts
from sedan_assistant.rules.pieces import SIDES, DeckName
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.ui import menus
from sedan_assistant.ui.controller import BattleController
from sedan_assistant.ui.game_window import GameWindow
from sedan_assistant.ui.widgets import add
from sedan_assistant.views.desk import Page
from sedan_assistant.views.offers import NOTHING, Move, Open, Several, Step, Window, change
from sedan_assistant.views.screen import TABS, source_switch, with_no_card


def add_menus(window: GameWindow[BattleController], save_set_up: Callable[[], object]) -> None:
    def item(menu: QMenu, text: str, step: Step | Window, *keys: str) -> QAction:
        return add(menu, text, partial(window.take, Open(step) if isinstance(step, Window) else step), *keys)

    def add_source(option: str) -> None:
        action = add(play, f"Real {option}", lambda: window.take(source_switch(controller.state, option)))
        action.setCheckable(True)
        play.aboutToShow.connect(lambda: action.setChecked(controller.state.options[option] == "table"))

    def reroll_last() -> None:
        rolls = (
            each for action in controller.journal.newest_first() for each in action.outcomes if isinstance(each, Rolled)
        )
        window.take(Reroll(next((each.id for each in rolls), 0)))

    def switch_map() -> None:
        from sedan_assistant.views.players import map_on_show

        state, screen = controller.state, window.players_screen
        if not (state.scenario and state.scenario.map):
            window.notice.say("This battle has no map. A scenario can carry one.")
            return
        on_show = screen and screen.isVisible() and map_on_show(state, controller.console.desk.shows_map)
        window.take(change(shows_map=False) if on_show else Several((change(shows_map=True), Open(Window.PLAYERS))))

    controller = window.controller
    game, play, edit, tables, view = map(window.menu, ("&Game", "&Play", "&Edit", "&Tables", "&View"))
    menus.add_game_items(window, game)
    game.addSeparator()
    item(game, "Use p&hones…", Window.PHONES)
    item(game, "Or&ders and secrets…", Window.SECRETS, "Ctrl+B")
    item(game, "&This battle: title, objectives, options and piles…", Window.BATTLE)
    item(game, "&End the battle…", change(page=Page.END))
    add(game, "Save the set-&up as a scenario…", save_set_up)
    item(game, "Prepare the ne&xt battle…", Window.NEXT_BATTLE)
    item(game, "Print &kit: cards, briefings and labels…", Window.KIT)
    game.addSeparator()
    window.add_quit_item(game)
    window.play_actions = [
        item(play, "&German support", Draw(DeckName.GERMAN), "G"),
        item(play, "&French support", Draw(DeckName.FRENCH), "F"),
        item(play, "&Event", Draw(DeckName.EVENT), "E"),
        item(play, "Deal a &Sequence Deck card", Draw(DeckName.SEQUENCE), "S"),
        item(play, "&Next turn", NextTurn(), "N"),
        item(play, "&Cpts for both sides", RollCpts(), "C"),
        item(play, "Roll the &attack", Move.ROLL, "A"),
        item(play, "&Panzer Scare", Move.SCARE, "P"),
    ]
    item(play, "&Rally", change(page=Page.RALLY, rally=Rally(SIDES), reading=0))
    no_card = play.addMenu("Support with no car&d")
    for offer in (offer for side in SIDES for offer in with_no_card(side)):
        add(no_card, offer.label, partial(window.take, offer.does or NOTHING))
    play.addSeparator()
    add_source("dice")
    add_source("cards")
    window.add_undo_items(edit)
    item(edit, "&Forces…", Window.FORCES, "Ctrl+5")
    item(edit, "Turn and &effects…", Open(Window.BATTLE, ("effects",)), "Ctrl+E")
    add(edit, "Re-roll the &last roll", reroll_last)
    item(tables, "&Your rules: tables, hit chart and cards…", Window.RULES, "Ctrl+T")
    item(tables, "Saved &forces…", Window.SAVED_FORCES)
    tables.addSeparator()
    item(tables, "&Paste a table", Window.PASTE)
    item(tables, "&Import a table or a club's file…", Window.IMPORT)
    item(tables, "&Export a club's file…", Window.EXPORT)
    item(view, "&Whole log…", Window.LOG, "F4", "Ctrl+Shift+L")
    item(view, "&Odds…", Window.ODDS, "F3", "Ctrl+Shift+O")
    item(view, "&Dice record…", Window.DICE_RECORD)
    item(view, "&Players' screen", Window.PLAYERS, "F5", "Ctrl+Shift+P")
    # This key must work while the players' screen has the keyboard too.
    add(view, "&Map on the players' screen", switch_map, "Ctrl+M").setShortcutContext(
        Qt.ShortcutContext.ApplicationShortcut
    )
    pages = view.addMenu("&Go to a page")
    for number, (page, title) in zip((1, 2, 3, 4, 6), {**TABS, Page.TO_DO: "To do"}.items(), strict=True):
        item(
            pages,
            title,
            Move.SCARE if page == Page.SCARE else change(page=page, behind=None, asked=page == Page.TO_DO),
            f"Ctrl+{number}",
        )
    view.addSeparator()
    menus.add_switch(window, view, "S&how odds", "odds")
    menus.add_switch(window, view, "Show &inches", "inches")
    menus.add_switch(window, view, "&Animate cards and dice", "animation")
    view.addSeparator()
    menus.add_view_items(window, view)
    menus.add_help_items(window, window.menu("&Help"))
