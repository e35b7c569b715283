import pytest
from selectolax.lexbor import LexborHTMLParser

from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.dice_record import dice_record
from sedan_assistant.reports.pages import web_page
from sedan_assistant.rules.forces import Mark, RenameStand, SetStatus
from sedan_assistant.rules.ranges import Band
from sedan_assistant.rules.results import SetResult, StrikeOutShot
from sedan_assistant.rules.sides import Side
from sedan_assistant.rules.stands import Status
from sedan_assistant.rules.turns import NextTurn, Note, RollDice, SetOption
from sedan_assistant.storage.shipped import dyle_book
from tests.table import HOSTILE
from tests.taught import DESTROYED, taught_battle


def page(table, name="Stonne"):
    return LexborHTMLParser(web_page(report(name, table.journal, dyle_book())))


def test_the_report_has_forces_story_losses_and_dice_and_leaves_out_what_was_undone(table):
    table.add("2 x R-35")
    table.attack("R-35 #1", 3)
    table.do(NextTurn())
    table.do(SetStatus((table.stand("R-35 #2").id,), Status.DESTROYED))
    table.do(Note("a slip"))
    table.undo()
    html = page(table)
    headings = [heading.text() for heading in html.css("h2, h3")]
    assert headings == ["Forces", "French", "The story", "Turn 1", "Turn 2", "Losses", "The dice", "French, real dice"]
    assert [cell.text() for cell in html.css("td")] == ["R-35", "AFV", "2", "French", "R-35 (52)", "destroyed"]
    assert "≈d4" in html.text() and "a slip" not in html.text() and html.css("svg")


@pytest.mark.parametrize("text", HOSTILE, ids=lambda text: text[:12])
def test_the_page_is_self_contained_and_the_referees_words_stay_text(table, text):
    table.add("R-35")
    table.do(RenameStand(1, text))
    table.do(SetStatus((1,), Status.DESTROYED))
    table.do(Note(text))
    html = page(table, text)
    assert not html.css("img, script, link, b, [src], [href]")
    assert (html.css_first("h1").text(), html.css("td")[-2].text()) == (text, f"{text} (51)")
    assert text in html.css("li")[-1].text()


def test_the_dice_record_keeps_sides_and_sources_apart(table):
    table.do(RollDice("3d6", Side.GERMAN), 1, 1, 6)
    table.do(RollDice("d6", Side.GERMAN), 2)
    table.undo()
    table.do(SetOption("dice", "app"))
    table.do(RollDice("60d6", Side.FRENCH))
    german, french = dice_record(table.journal)
    assert (german.title, french.title) == ("German, real dice", "French, app dice")
    assert german.faces == {6: {1: 2, 6: 1}}
    assert german.summary() == "3 dice came to 8, against 10.5 expected: too few to judge."
    assert french.faces[6].total() == 60


def test_dice_that_do_hate_a_player_are_called_unusual(table):
    table.do(RollDice("12d6", Side.FRENCH), *[1, 2] * 6)
    assert dice_record(table.journal)[0].summary().endswith("unusually low.")


def test_the_report_tells_results_and_corrections_and_counts_only_what_stands():
    table = taught_battle()
    table.add("bunker")
    table.attack(1, 6, target=51, band=Band.SHORT)
    table.do(StrikeOutShot(1))
    table.attack(2, 1, target=52)
    table.reroll(5)
    table.do(SetResult(3, DESTROYED))
    table.do(Mark(table.stand(54).id, "shaken"))
    table.do(SetStatus((table.stand(56).id,), Status.DESTROYED))
    html = page(table)
    story = [item.text() for item in html.css("li")][-7:]
    starts = [
        "PzKpfw III (1) fires at R-35 (51): destroyed, on your table.",
        "Correction: The shot of PzKpfw III (1) is struck out, with its result.",
        "PzKpfw III (2) fires at R-35 (52): no effect, on your table.",
        "Re-roll: PzKpfw III (2) fires at R-35 (52): pinned, on your table.",
        "Correction: Result for R-35 (52): destroyed, in place of pinned.",
        "infantry (54): shaken.",
        "bunker (56): destroyed.",
    ]
    assert [line[: len(start)] for line, start in zip(story, starts, strict=True)] == starts
    lost = [cell.text() for cell in html.css("table")[-1].css("td")]
    assert lost == ["French", "R-35 (52)", "destroyed", "French", "bunker (56)", "destroyed"]
    assert "French 1 stand, French 1 fortification." in html.text()
    # Each of these dice was really thrown, whatever became of its shot.
    assert [each.faces for each in dice_record(table.journal)] == [{6: {6: 1, 1: 1, 5: 1}}]
