"""Two players at once: each keeps their own page, hears what the other did to them, and can check it in the log."""

import re

import pytest

from sedan_assistant.reports.log import log_line
from sedan_assistant.rules.forces.roster import RenameStand, SetStatus
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.pieces import Status
from sedan_assistant.session import console
from sedan_assistant.views.commands import Redo, SetTables, Undo
from sedan_assistant.views.seats import Players
from tests.campaign import tagged
from tests.phones.hands import Hand, attacks, offer_in
from tests.taught import whole_chart


@pytest.fixture
def sit(sit):
    """Every phone has its page open from the start, and so hears all the news."""

    def opened(battle, players):
        battle, *hands = sit(battle, players)
        assert all(hand.parts for hand in hands)
        return battle, *hands

    return opened


def laptop(battle, hand, *commands):
    for command in commands:
        hand.room.follow(battle.send(command))


def last_line(battle):
    return log_line(battle.seen["table"].action(battle.journal.actions[-1])).text


def test_each_side_keeps_its_own_result_and_reads_what_hit_it(seated):
    _, referee, german, french = seated(dice="table")
    german.tap(1, 51, "Short")
    french.tap(52, 3, "Long")
    german.tap("6")
    french.tap("1")
    assert "PzKpfw III (1) fires" in german.parts["foot"] and "infantry (52)" not in german.parts["foot"]
    assert "infantry (52) fires" in french.parts["foot"] and "PzKpfw" not in french.parts["foot"]
    assert german.offers("Notice: Your infantry (3): no effect") and not referee.parts["foot"].strip()
    assert french.offers("Notice: Your infantry (51): destroyed")


def test_news_gathers_until_it_is_read_and_says_what_was_undone(seated):
    _, _, german, french = seated()
    german.tap(1, 53, "Short", 2, 51, "Long")
    french.tap("Cards", "Notice: (2 to read)")
    assert re.search(r"(?s)Your infantry \(51\).*Your R-35 \(53\)", french.parts["sheet"])
    french.tap("Close")
    assert not french.offers("Notice")
    german.tap("Undo")
    assert french.offers("Notice: Undone, and no longer so: Your infantry (51)")


@pytest.mark.parametrize("reads", [False, True])
def test_a_redo_is_news_too_and_replaces_the_news_of_its_undo(seated, reads):
    battle, _, german, french = seated()
    german.tap(1, 53, "Short", 2, 51, "Long")
    french.tap("Notice", "Close")
    laptop(battle, french, Undo(), Undo())
    if reads:
        french.tap("Notice", "Close")
    laptop(battle, french, Redo(), Redo())
    french.tap("Notice: (2 to read) Redone, and so once more: Your infantry (51)")
    assert "so once more: Your R-35 (53)" in french.parts["sheet"] and "Undone" not in french.parts["sheet"]


def test_a_defender_that_strikes_back_is_not_said_to_have_assaulted(seated):
    battle, _, german, french = seated()
    laptop(battle, german, SetTables(whole_chart(battle.tables).user))
    french.tap(51, 3, "Assault", "Roll the assault")
    laptop(battle, german, Undo(), Redo())
    assert "infantry (51) assaulted it" in german.text and "infantry (3) struck back at it" in french.text


def test_a_stand_that_hides_leaves_a_gap_that_cannot_be_aimed_at(seated):
    _, _, german, french = seated()
    german.tap(1)
    old = offer_in(german.parts, 51)
    french.tap("Stands", 51, "Hide infantry")
    assert german.parts["main"].count("tile gap") == 1 and not german.offers("51,") and not german.send(old)[0]
    german.tap("Stands")
    assert "tile gap" not in german.parts["main"]


def test_cpts_rally_and_what_waits_are_on_shoot(seated):
    _, referee, german, french = seated(Players.ALL)
    referee.tap("Stands", 52, "Mark as pinned")
    german.tap(1, 51, "Assault", "First, the Panzer Scare")
    french.tap("Roll the French Cpts")
    assert "Tap the stand that fires" in french.text
    assert all(words in french.parts["banner"] for words in ("French: ", "Rally the marked", "To do: Panzer Scare"))


def test_a_strike_on_four_stands_gives_every_result(seated):
    battle, _, german, french = seated(cards="table")
    german.tap("Cards", "Draw: German", "2. One artillery", "Aim the German", 51, 52, 53, 54, "Roll for 4", "d10")
    shots = attacks(battle.state)[0].shots
    assert len(shots) == 4
    for tag, shot in zip((51, 52, 53, 54), shots, strict=True):
        assert f"{tag}: {shot.result.label}" in german.text and f"Your {shot.target}: {shot.result.name}" in french.text
        assert f"{shot.target} {shot.result.name}" in last_line(battle).partition("Rolled")[0]


def test_the_log_leads_on_to_older_lines_and_a_player_reads_a_line_whole(seated):
    battle, _, german, _ = seated()
    german.tap(1, 51, "Short")
    laptop(battle, german, *(Note(f"Line {number}") for number in range(45)))
    german.tap("Log")
    assert not german.offers("Turn 1 · PzKpfw")
    german.tap("Show older lines")
    assert not german.offers("Show older")
    german.tap("Turn 1 · PzKpfw")
    assert "Rolled" in german.parts["sheet"] and "Put this line right" not in german.text


def test_the_log_names_what_was_switched_off_or_typed_in(seated):
    battle, _, german, _ = seated()
    laptop(battle, german, SetTables(whole_chart(battle.tables).user))
    german.tap(1, 51, "Mark infantry (51) as in cover", "In cover", "More", "Add one")
    for field, text in (("Number or die to beat", "0"), ("A die for this shot only", "d12"), ("Distance", "12")):
        german.tap(field, text=text)
        if not german.offers("Add one"):
            german.tap("More")
    german.tap("Short")
    named = ("In cover switched off", "+1 typed in", "d12 (typed in)", "0 (typed in)", "12 cm")
    assert [words for words in named if words not in last_line(battle)] == []


@pytest.mark.parametrize(
    ("first", "again"),
    [(("Draw: German",), ("Cards", "Draw: German")), (("Roll the German",), ("German: ", "Roll them again"))],
)
def test_both_sides_are_told_of_a_second_draw_or_cpts_roll(seated, first, again):
    battle, _, german, french = seated()
    german.tap("Cards", *first)
    assert "already this turn" not in french.text
    german.tap(*again)
    assert all("already this turn" in each for each in (german.text, french.text, last_line(battle)))


def test_with_no_referee_a_changed_result_names_its_seat_and_a_side_turns_real_dice_on(seated):
    battle, _, german, french = seated(Players.ALL)
    german.tap(1, 53, "Short")
    french.tap("Log", "Turn 1 · PzKpfw III (1)", "R-35 (53): no effect")
    assert last_line(battle).endswith("By the French player.")
    french.tap("Cards", "Use real dice", "Real dice")
    assert battle.state.options["dice"] == "table"


def test_the_last_turn_ends_on_every_phone_and_no_extra_one_begins(seated, monkeypatch):
    monkeypatch.setattr(console, "SAME_MOMENT_SECONDS", 0)
    battle, _, german, french = seated(Players.ALL)
    german.tap("Cards", "Next turn", "Next turn")
    french.tap("Cards")
    late = offer_in(french.parts, "Next turn")
    german.tap("Next turn")
    assert "The last turn is over" in french.text and not french.send(late)[0]
    french.tap("Cards")
    assert not french.offers("Next turn") and battle.state.turn == 3
    german.tap("French victory")
    assert "French victory" in french.parts["main"]
    assert "French victory German 0 points · French 3 points" in Hand(german.room, "table").text


def test_the_french_are_told_which_stand_must_move_and_how_far(seated):
    _, referee, german, french = seated(dice="table")
    german.tap(1, 51, "Assault", "First, the Panzer Scare")
    referee.tap("To do: Panzer Scare", "Pick the stands", 52, "Roll the Scare for 2", "5", "6")
    assert re.search(r"infantry \(51\) panics: put it \d+ cm from the French edge", french.parts["newest"])
    assert "infantry (52) runs away: take it out of play" in french.parts["newest"]


def test_the_french_are_told_of_their_break_point_in_a_players_words(seated):
    battle, _, german, french = seated()
    laptop(battle, german, SetTables(whole_chart(battle.tables).user))
    laptop(battle, german, *(SetStatus((tagged(battle, tag).id,), Status.DESTROYED) for tag in (51, 52, 53)))
    french.tap("Cards")
    assert "The French side has lost 3 stands, and is at its break point." in french.parts["newest"]
    assert "your break point" not in german.text + french.text


def test_with_no_chart_a_player_is_told_who_gives_the_result(untaught):
    _, _, german, french = untaught()
    german.tap(1, 53, "Short")
    assert "The referee will give the result." in german.text and "the result is still to be given" in french.text


def test_a_notice_ends_with_its_turn(seated):
    _, referee, german, _ = seated()
    referee.tap("Secrets", "Bring on now")
    assert german.offers("Notice: French arrivals")
    referee.tap("Cards", "Next turn")
    assert "arrivals" not in german.parts["newest"]


def test_long_names_that_begin_alike_are_told_apart(seated):
    battle, _, _, french = seated()
    names = {51: "Tirailleurs sénégalais, first company", 52: "Tirailleurs sénégalais, second company"}
    laptop(battle, french, *(RenameStand(tagged(battle, tag).id, name) for tag, name in names.items()))
    # The table shows the map until play begins.
    french.tap("Roll the French")
    for hand in (french, Hand(french.room, "table")):
        assert {"first", "second"} <= set(re.findall('class="name">([^<]*)', hand.parts["main"]))
