from collections import Counter
from datetime import date

import pytest
from selectolax.lexbor import LexborHTMLParser

from sedan_assistant.journal import Entry
from sedan_assistant.reports.armies import stands_left
from sedan_assistant.reports.battle_report import report
from sedan_assistant.reports.dice_record import Record, dice_record
from sedan_assistant.reports.pages import web_page
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.combat import panzer_scare
from sedan_assistant.rules.combat.attack import Attack
from sedan_assistant.rules.combat.results import SetResult
from sedan_assistant.rules.corrections.of_cards import TakeBackCard
from sedan_assistant.rules.corrections.of_rolls import StrikeOut
from sedan_assistant.rules.forces.roster import AddFrenchAfv, Mark, RenameStand, SetStatus
from sedan_assistant.rules.notepad import Note, SettleReminder
from sedan_assistant.rules.pieces import unit_of
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.pieces.sides import Side
from sedan_assistant.rules.pieces.stands import STAND_KINDS, Status
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.turns import NextTurn, RollDice, SetOption
from sedan_assistant.storage.shipped import dyle_book
from tests.evening import begun, evening
from tests.games import do
from tests.table import HOSTILE
from tests.taught import DESTROYED, taught_battle


def page(table, name="Stonne", **more):
    return LexborHTMLParser(web_page(report(name, table.journal, dyle_book(), **more)))


def told(table):
    return [item.text() for item in page(table).css("body > h3 + p")]


def fates(table):
    return [caption.text().strip() for caption in page(table).css(".armies figcaption")]


def test_the_report_opens_with_the_outline_and_counts_stands_by_turn(tmp_path):
    journal = evening(tmp_path / "data", tmp_path / "x.sedan")
    html = LexborHTMLParser(web_page(report("x", journal, dyle_book(), date(2026, 5, 14))))
    assert [each.text() for each in html.css("h1, body > p, p.banner")][:4] == [
        "The bridge at Chaumont",
        "From Sedan to Dunkerque · 14 May 2026 · 8 turns",
        "German: Anna · French: Benoît",
        "A narrow German victory",
    ]
    assert [cell.text() for cell in html.css("td")] == ["The bridge", "3", "German", "The mill", "1", "Neither"]
    assert len(html.css(".armies figure svg")) == 30 and "Sequence" not in html.text() and "To do" not in html.text()
    # The last state of each turn.
    ends = {action.state.turn: action.state for action in journal.standing()}
    for side in Side:
        left = [sum(s.status.in_action and s.kind in STAND_KINDS for s in end.roster(side)) for end in ends.values()]
        assert stands_left(journal.state, side) == [12, *left]


def test_nothing_still_secret_is_in_the_report_even_after_it_was_shown_and_undone(tmp_path):
    battle = begun(tmp_path / "data", tmp_path / "x.sedan")
    do(battle, *[NextTurn()] * 4)
    assert "dam bursts" not in page(battle, whole_log=True).html
    do(battle, SettleReminder(True))
    secrets = ("PzKpfw IV", "north road", "dam bursts")
    assert all(secret in page(battle, whole_log=True).html for secret in secrets)
    for _ in range(4):
        battle.journal.add(Entry("undo"))
    html = page(battle, whole_log=True).html
    assert "FCM-36" in html and not [each for each in (*secrets, "before noon", "until relieved") if each in html]
    battle.close()


def test_the_story_has_no_housekeeping_and_no_card_that_was_taken_back(table):
    table.draw(DeckName.EVENT, "refugees")
    table.redraw(DeckName.EVENT, "fighters")
    table.draw(DeckName.FRENCH, "none")
    table.draw(DeckName.FRENCH, "artillery")
    table.do(TakeBackCard(table.state.shown[DeckName.FRENCH].id))
    table.draw(DeckName.GERMAN, "air")
    table.do(Note("a slip"))
    table.undo()
    assert told(table) == [
        "French fighters appeared overhead. The Germans called in an air strike, but French fighters drove it off."
    ]
    assert "[undone] Note: a slip" in page(table, whole_log=True).text()


def test_an_afv_named_only_for_sabotage_is_with_its_army_until_the_card_is_taken_back(table):
    table.do(AddFrenchAfv("R-35"))
    table.draw(DeckName.EVENT, "sabotage")
    if table.state.tasks:
        table.resolve()
    assert fates(table) == ["R-35 (51) immobilised, turn 1"]
    assert told(table)[-1] == "Sabotage immobilised the French R-35 (51)."
    table.do(TakeBackCard(table.state.shown[DeckName.EVENT].id))
    assert (fates(table), told(table)) == (["R-35 (51)"], ["All was quiet."])


def test_the_scare_is_told_as_it_was_last_rolled():
    table = taught_battle()
    testers = tuple(panzer_scare.Tester(table.stand(tag).label, table.stand(tag).id) for tag in (54, 55))
    table.do(panzer_scare.PanzerScare(testers), 6, 5)
    table.reroll(1, 6)
    assert told(table) == [
        "The panzers' first assault brought on the Panzer Scare, and 1 of 2 units stood firm. "
        "The French 25 mm AT gun (55) ran away in the Panzer Scare."
    ]


def test_stands_that_run_share_a_sentence_and_one_that_was_lost_before_is_not_said_to_stand_firm():
    table = taught_battle()
    table.add("infantry")
    table.do(Attack(unit_of(table.stand(3)), target=unit_of(table.stand(54))), 1)
    shot = table.state.last(AttackRolled).id
    testers = tuple(panzer_scare.Tester(table.stand(tag).label, table.stand(tag).id) for tag in (54, 55, 56))
    table.do(panzer_scare.PanzerScare(testers), 1, 6, 6)
    assert "1 of 3 units stood firm" in told(table)[0]
    table.do(SetResult(shot, DESTROYED))
    assert told(table)[0].endswith(
        "and no unit stood firm. The French 25 mm AT gun (55) and the infantry (56) ran away in the Panzer Scare."
    )


def test_a_large_army_shares_pictures(table):
    table.add("30 x R-35")
    table.do(SetStatus((table.stand(51).id,), Status.DESTROYED))
    assert fates(table) == ["R-35 (51) destroyed, turn 1", "29 × R-35 (52, 53, 54, 55 and 25 more)"]


@pytest.mark.parametrize("text", HOSTILE, ids=lambda text: text[:12])
def test_the_page_is_self_contained_and_the_referees_words_stay_text(table, text):
    table.add("R-35")
    table.do(RenameStand(1, text))
    table.do(SetStatus((1,), Status.DESTROYED))
    table.do(Note(text))
    html = page(table, text)
    assert not html.css("img, script, link, b:not(.score > p > b), [src], [href]")
    assert html.css_first("h1").text() == text and fates(table)[0].startswith(text[:50])
    assert text in told(table)[-1]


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


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ({3: 215, 4: 85}, "985, against 1,050 expected: fair dice are this far off about 1 time in 35."),
        ({6: 12, 5: 8}, "112, against 70 expected: fair dice are this far off less than 1 time in a million."),
        ({3: 3131, 4: 2869}, "20,869, against 21,000 expected: fair dice are this far off about 1 time in 3."),
        ({3: 5, 4: 5}, "35, against 35 expected: an ordinary run."),
    ],
)
def test_the_dice_record_says_how_often_chance_gives_it(faces, verdict):
    assert Record(None, True, {6: Counter(faces)}).summary().endswith(verdict)


def test_a_die_rolled_once_or_twice_gets_no_chart():
    record = Record(None, True, {6: Counter({1: 10}), 8: Counter([7, 2])})
    assert [chart.title for chart in record.charts()] == ["d6, 10 rolls"]
    assert record.too_few() == "The d8 showed 2 and 7. A die gets a chart after 10 rolls."


def test_the_report_tells_results_and_corrections_and_counts_only_what_stands():
    table = taught_battle()
    table.add("bunker")
    table.attack(1, 6, target=51, band=Band.SHORT)
    table.do(StrikeOut(table.last_roll))
    table.attack(2, 1, target=52)
    table.reroll(5)
    table.do(NextTurn())
    table.do(SetResult(table.last_roll, DESTROYED))
    table.do(Mark(table.stand(54).id, "shaken"))
    for tag, status in ((53, Status.DESTROYED), (53, Status.ON_TABLE), (56, Status.DESTROYED)):
        table.do(SetStatus((table.stand(tag).id,), status))
    assert told(table) == [
        "The German PzKpfw III (2) destroyed the R-35 (52).",
        "The French bunker (56) was destroyed.",
    ]
    assert [heading.text() for heading in page(table).css("h3")][:2] == ["Turn 1: the French lose a stand", "Turn 2"]
    assert "R-35 (52) destroyed, turn 1" in fates(table)
    assert "1 of 5 stands lost, 1 fortification lost." in page(table).text()
    # Each of these dice was really thrown, whatever became of its shot.
    assert [each.faces for each in dice_record(table.journal)] == [{6: {6: 1, 1: 1, 5: 1}}]
