"""A shot by its tags, and which digits are no tags."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from sedan_assistant.rules.cpts import cpts_this_turn
from sedan_assistant.rules.pieces.sides import Side


def fired(referee):
    shot, state = referee.shot, referee.state
    return state.stand(shot.firer_id).tag, state.stand(shot.target_id).tag if shot.target_id else None, shot.band


@pytest.mark.parametrize("where", ["keys", "pad"])
def test_tags_and_a_range_key_roll_the_shot(battle, where):
    shots = {
        "4.55+": (4, 55, "short"),
        "52,10\n": (52, 10, "medium"),
        "7.56-": (7, 56, "long"),
        "6+": (6, None, "short"),
    }
    for text, shot in shots.items():
        getattr(battle, where)(text)
        assert fired(battle) == shot


def test_it_rolls_with_no_defence_and_no_bands(referee):
    referee.add_forces(Side.GERMAN, "PzKpfw III")
    referee.add_forces(Side.FRENCH, "R-35")
    referee.keys("1.51-")
    assert fired(referee) == (1, 51, "long") and referee.shot.to_beat is None


@pytest.mark.skipif(sys.platform == "darwin", reason="a Mac has no Num Lock")
def test_the_pad_works_with_num_lock_off(battle):
    battle.press(*(f"Num+{key}" for key in ("Clear", "Down", "Del", "End", "Ins", "Enter")))
    assert fired(battle) == (52, 10, "medium")


def test_the_top_row_gives_digits_whatever_the_layout(battle):
    """On a French keyboard these are the keys of 7 and of 5 and 6. The last would otherwise roll at long range."""
    codes = {"win32": (8, 50, 6, 7), "darwin": (26, 46, 23, 22)}.get(sys.platform, (16, 58, 14, 15))
    for code, text in zip(codes, "è,(-", strict=True):
        for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            event = QKeyEvent(kind, ord(text.upper()), Qt.KeyboardModifier.NoModifier, code, code, 0, text)
            QApplication.sendEvent(QApplication.focusWidget(), event)
    battle.press("Return")
    assert fired(battle) == (7, 56, "medium")


def test_the_tiles_light_up_as_it_is_typed(battle):
    aims = (5, None), (52, None), (52, None), (52, 1), (52, 10), (52, 1)
    for key, aim in zip([*"52.10", "Backspace"], aims, strict=True):
        battle.press(key)
        assert battle.aim == aim


@pytest.mark.parametrize("key", ["Esc", "*", "Num+*"])
def test_it_can_be_dropped(battle, key):
    before = battle.state
    battle.keys("4.55")
    battle.press(key, "Return")
    assert battle.aim == (None, None) and battle.state is before


def test_the_range_keys_roll_only_after_a_typed_tag(battle):
    battle.keys("4.55+")
    before = battle.state
    battle.keys("+-\n")
    battle.tap(5, 56)
    battle.pad("+-\n")
    assert battle.state is before


def test_enter_rolls_the_typed_shot_and_not_the_button_that_has_the_focus(battle):
    battle.board.top.next_turn.setFocus()
    battle.keys("4.55\n")
    assert fired(battle) == (4, 55, "medium") and battle.state.turn == 4


@pytest.mark.parametrize(
    ("text", "why"), [("4.77+", "No stand has the tag 77"), ("40.55+", "tag 40"), ("4.5+", "both")]
)
def test_tags_that_name_no_shot_are_refused(battle, text, why):
    before = battle.state
    battle.keys(text)
    assert why in battle.notice and battle.state is before


def test_a_shot_with_real_dice_needs_nothing_but_the_pad(battle):
    battle.tap("Real dice")
    battle.pad("4.55+62\n")
    assert fired(battle) == (4, 55, "short") and (battle.shot.total, battle.shot.to_beat) == (7, 2)
    battle.pad("5.56-34\n")
    assert fired(battle) == (5, 56, "long") and (battle.shot.total, battle.shot.to_beat) == (2, 4)


def test_a_question_that_was_just_asked_for_takes_digits(battle):
    battle.tap("Real dice")
    battle.press("N")
    battle.tap("Roll the German Cpts")
    battle.type("34")
    assert cpts_this_turn(battle.state, "german").points == 7


def test_a_question_that_is_asked_after_a_half_typed_tag_takes_digits(battle):
    battle.tap("Real cards")
    battle.press("4", "E", "2")
    assert battle.state.shown["event"].card.key == "refugees"


def test_a_question_that_a_card_opens_takes_none(battle):
    battle.tap("Real dice", "Real cards")
    battle.draw_real("E", "Lines")
    assert "what does the d6 show?" in battle.screen
    battle.keys("4.55")
    assert battle.aim == (4, 55) and len(battle.state.tasks) == 1


def test_a_word_that_missed_its_field_stops_the_games_letters_until_a_pause(battle):
    before, battle.pace = battle.state, 0.2
    battle.type("barrel 1")
    assert battle.state is before and "no key of the game" in battle.notice
    battle.pace = 1.1
    battle.press("N")
    assert battle.state.turn == 5
