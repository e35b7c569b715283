import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from sedan_assistant.dyle import commands as d
from sedan_assistant.dyle.counters import counters_in
from sedan_assistant.dyle.guide import played_out, points_now
from sedan_assistant.dyle.state import DyleState
from sedan_assistant.reports.charts import Chart
from sedan_assistant.reports.dyle_report import dyle_report
from sedan_assistant.reports.dyle_sentences import sketch_verdict, turn_text
from sedan_assistant.reports.dyle_sketch import centre, sketch_drawing
from sedan_assistant.reports.log import as_json, as_text
from sedan_assistant.reports.pages import Bullets, Drawing, Grid, Heading, web_page
from sedan_assistant.session.dyle import DyleSession
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.views.commands import Undo
from tests.games import do

BOOK = DyleSession.book


@pytest.fixture
def game(tmp_path):
    session = DyleSession.new(DataFolder(tmp_path), tmp_path / "dyle.sedan")
    yield session
    session.close()


def blocks(game, kind=object):
    return [block for block in dyle_report("Sedan", game.journal, BOOK) if isinstance(block, kind)]


def test_whole_turns_stop_at_each_of_the_ten_paris_checks(game):
    assert "case B" in do(game, d.NextTurn()).message and game.state.phase == -1
    for turn in range(1, 11):
        assert (do(game, d.NextTurn()).state.turn, game.state.phase) == (turn, 0)
        assert "stops here for its Paris check" in do(game, d.NextTurn()).message and game.state.check_due == turn
        assert game.send(d.NextTurn()).refused and game.state.phase == 3
        do(game, d.AnswerCheck(False))
    assert played_out(BOOK, do(game, d.NextTurn()).state)


def test_once_paris_is_threatened_a_turn_is_one_press_and_one_undo(game):
    do(game, d.GoTo(4, 0), d.CorrectCheck(True))
    assert [do(game, d.NextTurn()).state.turn for _ in range(8)] == [5, 6, 7, 8, 9, 10, 10, 10]
    assert do(game, Undo(), Undo()).state.turn == 9


def test_no_phase_follows_turn_10(game):
    state = do(game, *[d.NextPhase()] * 70).state
    assert (state.turn, state.phase, state.result, len(game.journal.actions)) == (10, 5, None, 62)


def test_the_referee_names_the_result_at_any_time_and_can_take_it_back(game):
    def result():
        return json.loads(as_json(game.journal))["result"]

    assert game.send(d.EndGame(" ")).refused and game.send(d.EndGame("x" * 201)).refused and result() is None
    do(game, d.EndGame("<b>Draw</b>"))
    assert result() == Game.read(game.path).journal.state.result == "<b>Draw</b>"
    assert "&lt;b&gt;Draw" in web_page(blocks(game))
    assert game.send(d.NextPhase()).refused and game.send(d.NextTurn()).refused
    do(game, Undo())
    assert result() is None
    assert do(game, d.EndGame("Draw"), d.EndGame(None), d.NextTurn()).state.phase == -1


def test_a_format_1_game_past_turn_10_opens_whole_and_can_be_ended(tmp_path):
    folder = DataFolder(tmp_path)
    path = Path(shutil.copy(Path(__file__).parents[1] / "saves/dyle-format-1-turn-12.sedan", tmp_path))
    game = DyleSession(Game.open(path, folder.backups), folder)
    assert (game.state.turn, len(game.journal.actions), game.state.losses[0].strength) == (12, 70, 66)
    assert turn_text(BOOK, 12) == "Turn 12, past the usual 10"
    assert (do(game, *[d.NextPhase()] * 9).state.turn, game.state.phase) == (12, 5)
    do(game, d.EndGame("Draw"))
    game.close()
    assert Game.read(path).journal.state.result == "Draw"


def test_a_high_counter_stands_with_a_warning(game):
    assert "66-6" in do(game, d.RecordLosses("66-6")).message
    assert not do(game, d.RecordLosses("6-6, 6 1st Army")).message and len(game.state.losses) == 3


def test_turn_1_orders_the_defensive_line_and_then_moves_only_mechanized_units():
    first, second = (points_now(BOOK, DyleState(1, phase))[0].text for phase in (3, 5))
    assert "defensive line" in first and first.startswith("French and British") and second.startswith("Only mechanized")


@pytest.mark.parametrize(("sent", "shown"), [("6 + 6 + 2", True), ("6 + 6 + 3", False)])
def test_the_garrison_duty_goes_once_it_is_met(sent, shown):
    state = DyleState(4, 3, threatened_on=2, garrison=counters_in(sent))
    assert any("15 strength" in point.text for point in points_now(BOOK, state)) == shown


def test_the_report_opens_with_history_and_tells_only_what_mattered_as_corrected(game):
    do(game, d.GoTo(2, 0), d.RecordLosses("2 x 6-6, 3-4"), d.ReachChannel(2), d.CorrectCheck(True))
    do(game, d.SendToParis("6-6"), d.CorrectCheck(False), *[d.NextPhase()] * 12, d.StrikeLoss(*counters_in("6-6")))
    do(game, d.DyleNote("Abbeville."), d.ReachChannel(4), d.Sketch(((5, 0),), "mechanized"))
    turns = ["Turn 2, 12–13 May 1940", "Turn 4, 16–17 May 1940"]
    assert [h.text for h in blocks(game, Heading)] == ["Sedan", "Against history", "The story", *turns, "Paris"]
    assert [row[1:] for row in blocks(game, Grid)[0].rows] == [("Turn 4", "Turn 5"), ("2", "20"), ("9", "67")]
    assert [told.items for told in blocks(game, Bullets)] == [
        ["The French lose 1 × 6-6 and 1 × 3-4."],
        ["The Germans reach the Channel.", "Abbeville."],
    ]
    assert [chart.labels for chart in blocks(game, Chart)] == [tuple(BOOK.historical_losses)]
    assert "line is 5 hexes" in blocks(game, Drawing)[0].described


def test_the_sketch_has_north_rings_and_numbered_steps():
    drawing = sketch_drawing(BOOK, DyleState(sketch=frozenset({((6, 0), "mechanized")})))
    texts = {(int(t.get("x")), int(t.get("y"))): t.text for t in ElementTree.fromstring(drawing.svg).iter("text")}

    def at(q):
        return texts[round(centre((q, 0))[0]), 9 if q in (0, 6) else 8]

    assert [at(q) for q in range(6, -1, -1)] == ["M", "1", "2", "3", "4", "5", "P"]
    assert [at(-q) for q in (4, 8, 12, 16)] == ["4", "8", "12", "16"] and "North" in texts.values()


@pytest.mark.parametrize(("sent", "late"), [("2-6", True), ("3 x 6-6", False)])
def test_a_garrison_that_is_short_in_its_turn_draws_a_warning_and_is_reported(game, sent, late):
    update = do(game, d.GoTo(4, 3), d.CorrectCheck(True), d.SendToParis(sent), d.NextTurn())
    assert update.message == "Turn 4 ended with the Paris garrison 13 short of the 15 points due in it." * late
    do(game, d.SendToParis("6 + 6 + 1"))
    assert ("due on turn 4. The log has 2 sent by then." in web_page(blocks(game))) == late


def test_only_french_losses_are_set_against_history(game):
    do(game, d.RecordLosses("2 x 4-4 BEF, 6-6 First Army in Belgium, 2-4 1st Belgian, 1-4 dutch"))
    assert "The French lose 6-6 First Army in Belgium. Other armies lose 4-4 BEF" in as_text(game.journal)
    assert [row[1] for row in blocks(game, Grid)[0].rows[1:]] == ["1", "6"] and sum(blocks(game, Chart)[0].solid) == 1
    assert blocks(game, Bullets)[0].items[1].startswith("Other armies lose 2 × 4-4 BEF")


@pytest.mark.parametrize(("place", "option", "why"), [((-1, 0), False, "next to it"), ((0, 0), True, "in it")])
def test_the_sketch_names_the_ruling_by_which_one_unit_closes_every_line(place, option, why):
    state = DyleState(unit_in_paris_blocks=option, sketch=frozenset({((5, 0), "mechanized"), (place, "allied")}))
    assert f"by our ruling, an Allied unit {why}" in sketch_verdict(BOOK, state)
