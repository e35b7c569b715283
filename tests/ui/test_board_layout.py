"""The room on a full board, at each size of screen and of text."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QLineEdit, QScrollBar

from sedan_assistant.importing.scenarios.files import starter_scenarios
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.ui.widgets.picture import Picture
from sedan_assistant.views.blocks import RollShown
from tests.midgame import midgame
from tests.ui.referee import showing
from tests.ui.screens import board_screens

LAPTOPS = [(1366, 690), (1280, 660)]


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def in_view(widget):
    """It is whole inside its parent, and inside each of theirs up to the window."""
    holder = widget
    while holder := holder.parentWidget():
        if not place(holder).contains(place(widget)):
            return False
    return widget.isVisible() and not widget.size().isEmpty()


def parts(holder):
    return [each for kind in (QAbstractButton, QLineEdit, Picture) for each in showing(holder, kind)]


def faults(referee):
    board = referee.board
    yield from ("a scroll bar" for _ in showing(referee.window, QScrollBar))
    # A notice is meant to cover the log, Aim lies on its card, and a painted block may hold buttons.
    found = [each for each in parts(board) if not board.notice.isAncestorOf(each)]
    meant = [{deck.card, deck.aim} for deck in board.decks.values()]
    yield from (f"{each.accessibleName()} is out of view" for each in found if not in_view(each))
    for (one, here), (other, there) in combinations([(each, place(each)) for each in found], 2):
        if (
            here.intersects(there)
            and {one, other} not in meant
            and not one.isAncestorOf(other)
            and not other.isAncestorOf(one)
        ):
            yield f"{one.accessibleName()} overlaps {other.accessibleName()}"


def cut_short(*holders):
    holders[0].window().grab()
    return [each.accessibleName() for holder in holders for each in parts(holder) if not getattr(each, "whole", True)]


@pytest.mark.parametrize("size", [*LAPTOPS, (1920, 1080)], ids=str)
def test_a_full_board_fits_with_its_words_whole(launch_midgame, size):
    battle = launch_midgame(size)
    board = battle.board
    assert [len(army.tiles) for army in board.armies.values()] == [15, 15] and len(
        showing(board.strip, QAbstractButton)
    ) == 6 + 3
    for taps in ([], [4, 55], ["Medium"], [51, 9, "Cover", "Long"], ["Real dice", 2, 52, "Short"]):
        battle.tap(*taps)
        assert list(faults(battle)) == [], taps
        assert cut_short(*board.armies.values(), board.middle, board.top, board.strip, *board.decks.values()) == [], (
            taps
        )
    assert battle.window.size().toTuple() == size


@pytest.mark.parametrize("size", LAPTOPS, ids=str)
def test_every_page_fits_a_laptop(launch, size):
    referee = launch(size=size)
    for screen, _ in board_screens(referee):
        assert list(faults(referee)) == [], screen
        assert cut_short(referee.middle, *referee.board.decks.values()) == [], screen


def test_the_checks_can_fail(battle):
    battle.tile(4).move(battle.tile(5).pos())
    battle.tile(56).resize(30, 900)
    assert {"4, PzKpfw III overlaps 5, PzKpfw III", "56, AMD Panhard is out of view"} <= set(faults(battle))
    assert "56, AMD Panhard" in cut_short(battle.board)


def test_the_shots_rows_stay_where_they_are_whatever_is_chosen(battle):
    def places():
        return list(map(place, (*battle.middle.blocks, *battle.row("Range"))))

    before = places()
    for tap in (4, 55, 12, 61, 15, 15, 57, 1, "Medium"):
        battle.tap(tap)
        assert places() == before, tap


def test_larger_text_enlarges_the_board_on_a_large_screen_too(battle):
    battle.resize(1920, 1080)
    before = battle.board.top.next_turn.height()
    battle.press("Ctrl++", "Ctrl++")
    assert battle.board.top.next_turn.height() > before * 1.2


@pytest.mark.parametrize("zoom", [100, 150, 200])
def test_no_effect_is_folded_away_and_a_card_keeps_its_turn(launch_midgame, zoom):
    battle = launch_midgame(zoom=zoom)
    shown = [each.words for each in showing(battle.board.strip, QAbstractButton) if in_view(each)]
    assert shown[:6] == [offer.label for offer in battle.board.view.strip.effects]
    assert cut_short(battle.board.strip, *battle.board.decks.values()) == []


def test_stonnes_long_names_are_whole_and_the_shot_keeps_their_tags(referee):
    referee.app.play_scenario(next(each for each in starter_scenarios(referee.folder.tables) if "Stonne" in each.title))
    referee.resize(1280, 660)
    tile = next(tile for tile in referee.tiles if "Grossdeutschland" in tile.view.name)
    referee.tap(tile.view.tag, 51)
    assert cut_short(*referee.board.armies.values(), referee.middle) == []
    assert all(name.startswith(f"No. {tile.view.tag} ") for name in referee.middle.blocks[0].block.ends[0].names)


def test_a_large_screen_gets_bigger_tiles_and_a_longer_log(battle):
    def sizes():
        lines = sum(line.isVisible() for line in battle.board.log.lines)
        return (
            *battle.tile(4).size().toTuple(),
            battle.block(RollShown).height(),
            battle.board.decks["event"].height(),
            lines,
        )

    small = sizes()
    battle.resize(1920, 1080)
    assert [(was, now) for was, now in zip(small, sizes(), strict=True) if now <= was] == []


@pytest.mark.parametrize("zoom", [125, 150, 200])
def test_at_large_zoom_the_turn_the_result_and_the_decks_stay_in_view(launch_midgame, zoom):
    battle = launch_midgame(zoom=zoom)
    board = battle.board
    battle.keys("4.55+")
    assert "Somua" in battle.result and battle.window.size().toTuple() == (1366, 690)
    wanted = [board.top.turn, battle.block(RollShown), *battle.row("Range"), *(d.pile for d in board.decks.values())]
    assert [each.accessibleName() for each in wanted if not in_view(each)] == []
    assert board.top.turn.accessibleName() not in cut_short(board)
    areas = battle.window.findChildren(QAbstractScrollArea)
    assert not any(outer is not inner and outer.isAncestorOf(inner) for outer in areas for inner in areas)


def test_with_one_army_on_show_a_shot_still_takes_three_taps(launch_midgame):
    battle = launch_midgame(zoom=200)
    assert [side for side, army in battle.board.armies.items() if army.isVisible()] == [Side.FRENCH]
    battle.tap(52, 2, "Medium")
    assert (battle.shot.firer_id, battle.shot.target_id) == (battle.stand(52).id, battle.stand(2).id)


def test_sixty_stands_a_side_scroll_within_their_own_side(launch, tmp_path):
    battle = launch(midgame(tmp_path / "data", tmp_path / "large.sedan", 4), size=(1366, 690))
    armies = battle.board.armies.values()
    assert set(showing(battle.window, QScrollBar)) == {army.scroller.verticalScrollBar() for army in armies}
    assert all(map(in_view, [*armies, *parts(battle.board.middle)]))
    last = [army.tiles[-1] for army in armies]
    assert not any(map(in_view, last)) and min(tile.height() for tile in battle.tiles) >= 40
    battle.keys(".".join(str(tile.view.tag) for tile in last))
    assert all(map(in_view, last))


@pytest.mark.parametrize(("size", "zoom"), [((1280, 660), 100), ((1920, 1040), 125), ((1366, 690), 200)], ids=str)
def test_what_is_to_do_has_a_tab_of_its_own(launch_midgame, size, zoom):
    battle = launch_midgame(size, zoom=zoom)
    battle.menu("Real dice")
    battle.press("C")
    assert [tab.words for tab in showing(battle.middle.tabs, QAbstractButton)][-1] == "To do (1)"
