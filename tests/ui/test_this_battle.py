"""The pages of This battle. Each change is one step of Undo, and the open page follows."""

import pytest
from PySide6.QtWidgets import QLineEdit

from tests.ui.referee import showing


def opened(battle, page):
    battle.menu("This battle")
    battle.click(page)


def on_show(battle):
    return battle.screen, [field.text() for field in showing(battle.front, QLineEdit)]


def check_undo(battle, state, shown):
    assert battle.state != state
    battle.click_on(battle.front.page.button(battle.front.page.value))
    battle.press("Ctrl+Z")
    assert battle.state == state and on_show(battle) == shown


@pytest.mark.parametrize(
    ("page", "field", "text", "holds"),
    [
        ("Title and objectives", "Title", "Ours", lambda s: s.outline.title == "Ours"),
        ("Title and objectives", "Last turn", "", lambda s: s.outline.last_turn is None),
        ("Title and objectives", "German player", "Ann", lambda s: s.outline.players["german"] == "Ann"),
        ("Title and objectives", "Points of objective 2", "7", lambda s: s.outline.objectives[1].points == 7),
        ("Title and objectives", "Add an objective", "Ford", lambda s: s.outline.objectives[3].name == "Ford"),
        ("Turn and effects", "Turn", "5", lambda s: s.turn == 5),
        ("Turn and effects", "A reminder", "Fog", lambda s: s.effects[-1].text == "Fog"),
    ],
)
def test_a_typed_change_is_made_and_undone(battle, page, field, text, holds):
    opened(battle, page)
    before = battle.state, on_show(battle)
    battle.fill(field, text)
    assert holds(battle.state)
    check_undo(battle, *before)


@pytest.mark.parametrize(
    ("page", "button", "holds"),
    [
        ("Title and objectives", "Remove The hill", lambda s: len(s.outline.objectives) == 2),
        ("Title and objectives", "French holds it", lambda s: s.outline.objectives[0].held_by == "french"),
        ("Turn and effects", "has happened", lambda s: s.scare_spent),
        ("Turn and effects", "End Dusk falls", lambda s: all(each.text != "Dusk falls" for each in s.not_over())),
        ("Options", "two air strikes", lambda s: s.options["fighters"] == "two"),
        ("French support pile", "Discard one", lambda s: len(s.decks["french"].discards) == 2),
        ("French support pile", "Put one back", lambda s: not s.decks["french"].discards),
        ("Event pile", "Shuffle the discards back", lambda s: not s.decks["event"].discards),
    ],
)
def test_a_tapped_change_is_made_and_undone(battle, page, button, holds):
    opened(battle, page)
    before = battle.state, on_show(battle)
    battle.click(button)
    assert holds(battle.state)
    check_undo(battle, *before)


def test_a_fault_keeps_what_was_typed_and_traps_nobody(battle):
    opened(battle, "Title and objectives")
    dialog, before = battle.front, battle.state
    battle.fill("Last turn", "six", enter=False)
    battle.press("Esc")
    assert "not “six”" in dialog.notice.message and battle.find(QLineEdit, "Last turn").text() == "six"
    battle.press("Esc")
    assert not dialog.isVisible() and battle.state == before
