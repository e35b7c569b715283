"""The board with no roster and no rules taught."""

import json

import pytest

from sedan_assistant.cli import main
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.views.board import Shows, first_gun


def test_a_rolls_at_once(referee):
    assert all(text in referee.screen for text in ("Turn 1", "10 cards", "The seven events", "Saved"))
    assert referee.aim == (None, None)
    referee.press("A")
    assert referee.aim == ("Char B1-bis", None)
    assert referee.log[-1].startswith("Char B1-bis fires. Rolled") and "≈d8 (47 mm), medium range" in referee.log[-1]


def test_each_side_shows_its_types_a_gun_and_a_foot(referee):
    for side, army in referee.board.armies.items():
        types = [row.name for row in referee.folder.tables.by_key["afv"].rows if row.side == side]
        assert [tile.view.name for tile in army.tiles] == [*types, first_gun(side), "Foot"]
    assert len({tile.view.art for tile in referee.tiles if tile.view.shows == Shows.TYPE}) == 15 + 2


def test_bare_tiles_keep_no_state_and_are_not_in_the_report(referee, capsys):
    before = [tile.view for tile in referee.tiles]
    referee.tap("German PzKpfw III", "French R-35", "Short")
    assert [tile.view for tile in referee.tiles] == before
    assert main(["report", str(referee.game.path), "--format", "json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["stands"] == []
    assert report["log"][-1]["attack"] == {
        "firer": None,
        "target": None,
        "range": "short",
        "total": referee.shot.total,
        "modifiers": [],
    }


def test_the_gun_tile_has_a_chooser_and_the_chosen_gun_fires(referee):
    gun = first_gun(Side.FRENCH)
    referee.tap_tag(gun)
    other = next(offer for offer in referee.offers if offer != gun)
    referee.pick(other)
    referee.tap("German PzKpfw II", "Long")
    assert (referee.shot.firer, referee.shot.target, referee.shot.side) == (other, "PzKpfw II", "french")


def test_one_button_adds_forces_and_their_tiles_replace_the_types(referee):
    referee.tap("German army, no army yet")
    referee.type("2 x PzKpfw II, infantry, minefield")
    referee.click("Add 4", "Close")
    assert [tile.view.tag for tile in referee.board.armies[Side.GERMAN].tiles] == [1, 2, 3]
    assert [stand.kind for stand in referee.state.stands if stand.is_secret] == ["minefield"]
    assert "3 stands" in referee.screen and "French Foot" in referee.screen


def test_foots_die_is_asked_for_once(referee):
    referee.tap("French Foot", "Medium")
    assert "Which die does Foot roll?" in referee.screen and referee.shot is None
    referee.tap("d8")
    assert referee.shot.roll.sides == (8,)
    referee.tap("German Foot", "Short")
    assert (referee.shot.side, referee.shot.roll.sides) == ("german", (8,))


def test_foots_die_can_be_skipped_and_the_result_still_recorded(referee):
    referee.add_forces(Side.GERMAN, "infantry")
    referee.tap("French Foot", 1, "Medium", "It has none")
    assert referee.shot.total is None
    referee.tap("Destroyed")
    assert referee.stand(1).status == "destroyed"
    referee.tap("French Foot", "Short")
    assert referee.shot.band == "short" and "Which die" not in referee.screen


@pytest.mark.parametrize(
    ("taps", "title"),
    [
        (["ready-made"], "cenario"),
        (["Pick the French stands"], "Forces"),
        (["Enter AFV table", "hit chart"], "Your rules"),
    ],
)
def test_the_first_screen_leads_to_the_three_ways_to_begin(referee, taps, title):
    referee.tap(taps[0])
    for choice in taps[1:]:
        referee.pick(choice)
    assert title in referee.front.windowTitle()


def test_with_no_hit_chart_a_roll_says_what_to_do_next(referee):
    referee.tap("German PzKpfw III", "French R-35", "Medium")
    assert f"Total {referee.shot.total}" in referee.result and "Look it up on your hit chart" in referee.result
    assert [button.words for button in referee.row("Result")] == ["No effect", "Marked", "Immobilised", "Destroyed"]
    referee.tap("Teach your hit chart")
    assert "Your rules" in referee.front.windowTitle()
