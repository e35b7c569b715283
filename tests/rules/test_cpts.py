"""Command points, and cuts that come to cover them."""

import pytest
from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.log import as_text
from sedan_assistant.reports.pages import web_page
from sedan_assistant.rules.battle.outcomes import CptsChanged
from sedan_assistant.rules.corrections.by_hand import EndEffect, SetEffect, SetTurn
from sedan_assistant.rules.cpts import RollCpts, SpendCpts, cpts_this_turn
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.effects import Effect, EffectKind
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.storage.shipped import dyle_book
from sedan_assistant.views.players import players_view
from sedan_assistant.views.secrecy import Seen, Viewer
from sedan_assistant.views.sentences import warning
from sedan_assistant.views.situation import effect_chips
from tests.table import Table


def rolled(**options):
    """The Germans have rolled 5 and the French 7."""
    table = Table(**options)
    table.give(german_cpts="d8", french_cpts="d8")
    table.do(RollCpts(), 5, 7)
    return table


def cut(table, face, **given):
    table.draw(DeckName.EVENT, "lines")
    table.resolve(face, **given)


def strip(table):
    return [chip.text for chip in effect_chips(table.state) if chip.text.startswith("Lines")]


def on_screen(table):
    return [army.summary for army in players_view(table.tables, Seen(table.journal, Viewer.TABLE), "").armies]


def story(table):
    return web_page(report("Stonne", table.journal, dyle_book(), whole_log=True))


COVERING = {
    "by the option": ("now", lambda table: cut(table, 1)),
    "by the referee's word": ("unless_rolled", lambda table: cut(table, 1, french_rolled=False)),
    "by a correction": ("unless_rolled", lambda table: table.do(SetEffect(Effect(0, EffectKind.LINES, 1, 1)))),
}


@pytest.mark.parametrize("how", COVERING)
def test_a_cut_over_rolled_cpts_halves_them_in_the_state_the_screen_the_log_and_the_report(how):
    option, cover = COVERING[how]
    table = rolled(cut_start=option)
    cover(table)
    assert [table.state.cpts[side].points for side in Side] == [5, 4]
    assert on_screen(table) == ["5 Cpts left", "4 Cpts left"]
    assert "French Cpts are now halved to 4" in table.said
    assert as_text(table.journal).count("halved to 4") == story(table).count("halved to 4") == 1


def test_a_card_drawn_before_the_roll_and_rolled_after_it_halves_the_cpts(table):
    table.give(french_cpts="d8")
    table.draw(DeckName.EVENT, "lines")
    table.do(RollCpts((Side.FRENCH,)), 7)
    table.resolve(1)
    assert table.state.cpts[Side.FRENCH].points == 4 and "now halved to 4" in table.said


UNCOVERING = {
    "ended": lambda table: table.do(EndEffect(table.state.effects[0].id)),
    "redrawn": lambda table: table.redraw(DeckName.EVENT, "refugees"),
    "moved": lambda table: table.do(SetEffect(evolve(table.state.effects[0], first=2, last=3))),
}


@pytest.mark.parametrize("how", UNCOVERING)
@pytest.mark.parametrize("cut_first", [False, True])
def test_cpts_are_whole_again_when_the_cut_no_longer_covers_them(how, cut_first):
    table = rolled(cut_start="now")
    cut(table, 1)
    if cut_first:
        table.do(RollCpts(), 5, 7)
    UNCOVERING[how](table)
    assert table.state.cpts[Side.FRENCH].points == 7
    assert on_screen(table) == ["5 Cpts left", "7 Cpts left"]
    assert "back to 7" in table.said and "back to 7" in story(table)


def test_a_second_cut_does_not_halve_rolled_cpts_again():
    table = rolled(cut_start="now")
    cut(table, 1)
    cut(table, 2)
    assert (table.state.cpts[Side.FRENCH].points, table.did(CptsChanged)) == (4, [])


def test_a_cut_that_starts_next_turn_leaves_the_rolled_cpts_whole():
    table = rolled()
    cut(table, 1)
    table.do(NextTurn())
    assert table.state.cpts[Side.FRENCH].points == 7 and "halved to" not in as_text(table.journal)


def test_last_turns_cpts_are_not_this_turns():
    table = rolled()
    table.do(NextTurn())
    assert ([cpts_this_turn(table.state, side) for side in Side], strip(table)) == ([None, None], [])
    cut(table, 2)
    assert [(effect.first, effect.last) for effect in table.state.effects] == [(2, 3)]


def test_a_later_turns_cpts_are_not_this_turns():
    table = rolled()
    table.do(SetTurn(3))
    table.do(RollCpts(), 1, 1)
    table.do(SetTurn(2))
    assert cpts_this_turn(table.state, Side.FRENCH) is None


def test_a_german_roll_does_not_put_a_cut_off(table):
    table.give(german_cpts="d8")
    table.do(RollCpts((Side.GERMAN,)), 5)
    cut(table, 2)
    assert [(effect.first, effect.last) for effect in table.state.effects] == [(1, 2)]


def test_each_side_rolls_its_own_dice_and_the_total_is_halved_with_its_modifier(table):
    table.give(german_cpts="d4", french_cpts="2d6+1")
    cut(table, 1)
    table.do(RollCpts((Side.FRENCH,)), 3, 3)
    table.do(RollCpts((Side.GERMAN,)), 3)
    assert [(c.roll.sides, c.points) for c in map(table.state.cpts.get, Side)] == [((4,), 3), ((6, 6), 4)]


@pytest.mark.parametrize(
    ("second", "chips_shown"),
    [
        ((3, 4), ["through turn 4"]),
        ((2, 2), ["through turn 2"]),
        ((4, 5), ["through turn 2", "turns 4-5"]),
    ],
)
@pytest.mark.parametrize("step", [1, -1])
def test_cuts_that_touch_are_one_run_and_a_gap_parts_them(table, second, chips_shown, step):
    for first, last in [(1, 2), second][::step]:
        table.do(SetEffect(Effect(0, EffectKind.LINES, first, last)))
    assert strip(table) == [f"Lines cut: French Cpts halved {ends}" for ends in chips_shown]


def test_a_third_cut_adds_up_after_two_that_are_back_to_back():
    table = Table(cut_overlap="add_up")
    for face in (2, 3, 1):
        cut(table, face)
    assert [(effect.first, effect.last) for effect in table.state.effects] == [(1, 2), (3, 5), (6, 6)]


def test_only_cuts_add_up():
    table = Table(cut_overlap="add_up")
    table.do(SetEffect(Effect(0, EffectKind.REMINDER, 1, 5, "Smoke")))
    cut(table, 2)
    assert (table.state.effects[-1].first, table.state.effects[-1].last) == (1, 2)


def test_the_lines_are_mended_only_when_the_last_of_two_cuts_back_to_back_ends():
    table, mended = Table(cut_overlap="add_up"), []
    for face in (1, 2):
        cut(table, face)
    for _ in range(4):
        table.do(NextTurn())
        mended.append("mended" in table.said)
    assert mended == [False, False, True, False]


def test_cpts_count_down_and_can_be_given_back_or_added():
    table = rolled()
    for points in (1, 2, -1):
        table.do(SpendCpts(Side.FRENCH, points))
    assert on_screen(table) == ["5 Cpts left", "5 Cpts left"] and table.said == "French Cpts: 1 given back, 5 left."
    table.do(SpendCpts(Side.GERMAN, -1))
    assert table.said == "German Cpts: 1 added, 6 left."
    table.do(NextTurn())
    with pytest.raises(Refusal, match="not yet rolled"):
        table.do(SpendCpts(Side.FRENCH))
    table.do(RollCpts(), 2, 3)
    assert on_screen(table) == ["2 Cpts left", "3 Cpts left"]


@pytest.mark.parametrize(("spent", "left"), [(2, 2), (4, 0), (5, -1)])
def test_a_cut_halves_the_roll_and_not_what_is_left_and_overspending_only_warns(spent, left):
    table = rolled(cut_start="now")
    table.do(SpendCpts(Side.FRENCH, spent))
    cut(table, 1)
    assert table.state.cpts[Side.FRENCH].left == left
    assert bool(warning(*table.did(CptsChanged))) == (left < 0)
    table.do(EndEffect(table.state.effects[0].id))
    assert table.state.cpts[Side.FRENCH].left == 7 - spent


def test_a_re_roll_keeps_what_was_spent():
    table = rolled()
    table.do(SpendCpts(Side.GERMAN, 2))
    table.reroll(8, 1)
    assert on_screen(table) == ["6 Cpts left", "1 Cpt left"]
