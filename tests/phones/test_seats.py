"""What each seat is offered, and that it can do nothing else."""

import pytest
from attrs import evolve

from sedan_assistant.phones.room import Room
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.forces.roster import Mark
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.pieces import DeckName, Side
from sedan_assistant.rules.scenario.outline import SetOutline
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.session import console
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.console import Console
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.views.commands import SetTables
from sedan_assistant.views.seats import Players
from tests.campaign import ambush, started, tagged
from tests.phones.hands import H35, LURKER, SOMUA, ZOUAVES, Hand, attacks, buttons_in, offer_in
from tests.table import last_shot
from tests.taught import whole_chart


def count(battle):
    return len(battle.journal.actions)


def test_a_shot_is_three_taps_and_is_on_disk_before_a_page_hears_of_it(seated):
    battle, _, german, french = seated()
    on_disk, follow = [], german.room.tell
    german.room.tell = lambda update: (on_disk.append(len(attacks(Game.read(battle.path).state))), follow(update))
    french.tap("Shoot")
    german.tap(1, 53, "Short")
    assert on_disk == [1]
    assert "Your R-35 (53): destroyed. PzKpfw III (1) fired at it." in french.text
    german.tap(2, 51, "Long")
    assert last_shot(battle.state).firer == "PzKpfw III (2)"


def test_with_no_roster_and_no_taught_rules_types_fire(tmp_path):
    battle = BattleSession.new(DataFolder(tmp_path), tmp_path / "a.sedan", 1)
    french = Hand(Room(battle, Players.ALL), "french")
    french.tap("French R-35", "German PzKpfw II", "Medium", "Destroyed")
    french.tap("Stands")
    assert "1 lost PzKpfw II" in french.text
    battle.close()


def test_each_phone_waits_for_its_own_real_die(seated):
    battle, _, german, french = seated(dice="table")
    german.tap(1, 51, "Short")
    french.tap(53, 3, "Long")
    french.tap("2")
    assert (last_shot(battle.state).firer, last_shot(battle.state).total) == ("R-35 (53)", 1)
    german.tap("6")
    # The German shot was begun first, and keeps that place.
    shots = [(each.shots[0].firer, each.shots[0].total) for each in attacks(battle.state)]
    assert shots == [("PzKpfw III (1)", 7), ("R-35 (53)", 1)]


def test_both_sides_roll_real_cpts_at_once(seated):
    battle, _, german, french = seated(dice="table")
    for hand in (german, french):
        hand.tap("Cards", "Roll the")
    german.tap("7")
    french.tap("3")
    assert [battle.state.cpts[side].points for side in (Side.GERMAN, Side.FRENCH)] == [7, 3]


def test_a_phone_that_comes_back_finds_its_waiting_shot(seated):
    battle, _, german, _ = seated(dice="table")
    german.tap(1, 51, "Short")
    Hand(Room(battle, Players.PLAY), "german", german.phone).tap("4")
    assert last_shot(battle.state).total == 5


def test_the_referee_answers_a_sides_question(seated):
    battle, referee, german, french = seated(dice="table")
    german.tap(1, 51, "Short")
    assert not french.offers("To do")
    referee.tap("To do: Shot", "4")
    assert last_shot(battle.state).total == 5 and german.offers("2,")


def test_those_who_only_look_can_change_nothing(seated):
    battle, _, german, _ = seated(Players.LOOK)
    battle.send(Mark(tagged(battle, 1).id, "pinned"))
    german.room.follow(battle.current())
    assert "Take it." in german.text and f"Lurker ({LURKER})" in german.text and "the orchard" in german.text
    before = count(battle)
    for tab in ("Orders", "Cards", "Stands", "Log"):
        german.tap(tab)
        for _, offer in buttons_in(german.parts):
            german.tap(*(["Close"] if german.offers("Close") else []), tab)
            german.send(offer)
            for _, inner in buttons_in(german.parts):
                german.send(inner)
        german.tap(*(["Close"] if german.offers("Close") else []), "Log")
    assert count(battle) == before and battle.current().questions == ()


@pytest.mark.parametrize("players", [Players.PLAY, Players.ALL])
def test_a_side_has_the_referees_jobs_only_where_there_is_none(seated, players):
    _, _, german, french = seated(players)
    french.tap("Cards")
    german.tap(1, 51, "Short")
    sets_results = german.offers("No effect") or german.offers("Destroyed")
    german.tap("Cards")
    jobs = [german.offers(each) for each in ("Next turn", "Draw: Event", "The mill", "End the", "Deal")]
    assert {sets_results, french.offers("Panzer Scare"), *jobs} == {players == Players.ALL}
    assert not german.offers("Panzer Scare")
    assert german.offers("Draw: German") and not german.offers("Draw: French") and not german.offers("Roll the French")


def test_an_offer_of_another_seat_is_refused(seated):
    battle, referee, german, french = seated()
    for hand in (referee, french):
        hand.tap("Cards")
    german.tap("Cards")
    stolen = offer_in(referee.parts, "Next turn"), offer_in(french.parts, "Draw: French")
    assert [german.send(offer)[0] for offer in stolen] == [False, False] and count(battle) == 1


def test_a_side_touches_only_its_own_stands(seated):
    battle, referee, german, french = seated()
    referee.tap("Stands", 51, "Mark as pinned")
    for hand in (german, french):
        hand.tap("Stands")
    assert not german.offers("51,") and not german.offers("Rally")
    french.tap(51, "No longer pinned", H35, "Reveal it", SOMUA, "Delay it")
    assert (tagged(battle, 51).markers, tagged(battle, H35).is_hidden, tagged(battle, SOMUA).due.turn) == (
        (),
        False,
        10,
    )


def test_a_side_undoes_only_the_newest_action_and_only_its_own(seated):
    battle, referee, german, french = seated()
    german.tap(1, 51, "Short")
    assert german.offers("Undo shot") and referee.offers("Undo shot") and not french.offers("Undo")
    late = offer_in(german.parts, "Undo")
    french.tap(53, 1, "Long")
    assert not german.send(late)[0] and len(attacks(battle.state)) == 2
    french.tap("Undo")
    assert len(attacks(battle.state)) == 1 and not french.offers("Undo") and not french.offers("Redo")


def test_a_tap_that_is_sent_again_counts_once(seated):
    battle, _, german, _ = seated()
    german.tap("Cards", "Roll the German")
    spend = offer_in(german.parts, "Spend")
    assert [german.send(spend, tap="a1")[0] for _ in range(3)] == [True] * 3
    assert battle.state.cpts[Side.GERMAN].spent == 1
    after_a_crash = Hand(Room(battle, Players.PLAY), "german", german.phone)
    after_a_crash.tap("Cards")
    assert not after_a_crash.send(spend, tap="a1")[0] and battle.state.cpts[Side.GERMAN].spent == 1


@pytest.mark.parametrize("name", ["Next turn", "Deal a sequence card", "Draw: French"])
def test_two_people_who_press_the_same_thing_do_it_once(seated, monkeypatch, name):
    battle, referee, _, french = seated(Players.ALL)
    for hand in (referee, french):
        hand.tap("Cards")
    old = offer_in(french.parts, name)
    referee.tap(name)
    name = name.replace("Deal a sequence", "Next")
    # The second page may have been brought up to date already, or not.
    assert "moved on" in french.send(old)[1] and "Someone else" in french.send(offer_in(french.parts, name))[1]
    assert count(battle) == 2
    french.tap(name)
    monkeypatch.setattr(console, "SAME_MOMENT_SECONDS", 0)
    referee.tap(name)
    assert count(battle) == 4


def test_a_face_for_a_die_that_someone_else_has_given_is_refused(seated):
    battle, referee, german, _ = seated(dice="table")
    german.tap(1, 53, "Short")
    referee.tap("To do")
    three = offer_in(referee.parts, "3")
    german.tap("3")
    assert not referee.send(three)[0] and len(attacks(battle.state)) == 0


def test_a_shot_is_not_refused_because_something_else_has_happened(seated):
    battle, referee, german, french = seated()
    german.tap(1, 51)
    short = offer_in(german.parts, "Short")
    french.tap(53, 2, "Long")
    referee.tap("Cards", "Next turn")
    assert german.send(short)[0] and last_shot(battle.state).firer == "PzKpfw III (1)"


def test_a_range_that_outruns_the_page_rolls_the_new_aim(seated):
    battle, referee, _, _ = seated()
    referee.tap(1)
    assert not referee.offers("Short")
    referee.tap(51)
    early = offer_in(referee.parts, "Short")
    referee.tap(52)
    assert referee.send(early)[0] and last_shot(battle.state).target == "infantry (52)"


def test_the_board_does_not_show_a_hidden_stands_waiting_shot(seated):
    battle, _, german, _ = seated(dice="table")
    german.tap(LURKER, 53, "Short")
    assert Console(battle).scene().questions == () and "Lurker" in german.text


def test_a_sides_real_card_is_asked_for_with_nothing_of_the_pile(seated):
    battle, _, german, _ = seated(cards="table")
    german.tap("Cards", "Draw: German")
    assert german.offers("1. ") and not any("left" in name for name in german.names)
    german.tap("1. ")
    assert DeckName.GERMAN in battle.state.shown


def test_sides_know_that_the_event_deck_has_its_standard_cards(seated):
    battle, _, german, french = seated(Players.ALL)
    german.tap("Cards", "Draw: Event", "5 standard")
    french.tap("Cards")
    assert len(battle.state.decks[DeckName.EVENT].pile) == 11 and "supplement only" not in french.text


def test_the_referee_sees_secrets_on_every_tab(seated):
    battle, referee, _, _ = seated()
    for tab in ("Shoot", "Stands", "Log"):
        referee.tap(tab)
        assert "Lurker" in referee.parts["main"]
    referee.tap("Secrets")
    assert "Take it." in referee.text and f"Zouaves ({ZOUAVES})" in referee.text
    assert 'value="the cellar"' in referee.parts["main"]
    referee.tap("Use Lurker", 53, "Medium")
    assert not tagged(battle, LURKER).is_hidden


def test_an_arrival_can_be_put_off_by_its_owner(seated):
    battle, referee, german, french = seated()
    referee.tap("Secrets", "Bring on now")
    german.tap("Stands")
    assert not german.offers("Delay")
    french.tap("Stands", "Delay a turn")
    assert tagged(battle, SOMUA).due.turn == 2 and not french.offers("Delay")


def test_the_table_is_told_what_a_phone_measures(seated):
    _, referee, _, _ = seated()
    referee.tap(1, 53)
    assert "PzKpfw III (1) aims at R-35 (53). Measure to the target" in Hand(referee.room, "table").text


def test_a_lower_setting_takes_effect_at_once(seated):
    battle, _, german, _ = seated()
    german.tap(1, 51)
    short = offer_in(german.parts, "Short")
    german.room.allow(Players.LOOK)
    assert not german.send(short)[0] and not german.offers("Shoot") and count(battle) == 1


def test_a_typed_distance_is_part_of_the_shot(seated):
    battle, _, german, _ = seated()
    german.tap(1, 53, "More")
    german.send(offer_in(german.parts, "Distance"), "12", live=True)
    assert not german.offers("Long")
    german.tap("Short")
    assert last_shot(battle.state).distance == "12"


def test_notes_and_a_lapsed_line_of_the_log(seated):
    battle, referee, german, _ = seated()
    referee.tap("Log")
    referee.tap("New note", text="<b>Mind</b> the mill")
    line = offer_in(referee.parts, "Turn 1 · Private note")
    for command in (Note("More"), NextTurn(), Draw(DeckName.GERMAN)):
        referee.room.follow(battle.send(command))
    referee.send(line)
    referee.tap("Read it whole")
    german.tap("Log")
    assert "<b>Mind</b> the mill" in referee.text and "<b>Mind" not in referee.parts["sheet"]
    assert "Mind" not in german.text


def test_a_side_cannot_peek_at_the_enemys_arrivals_and_take_it_back(seated):
    battle, _, german, french = seated(Players.ALL)
    german.room.follow(battle.send(SetOutline(evolve(battle.state.outline, last_turn=None))))
    german.tap("Cards", *["Next turn"] * 7)
    assert german.offers("Undo")
    german.tap("Next turn")
    assert not german.offers("Undo")
    assert all(f"French arrivals: Somua ({SOMUA})" in each.parts["newest"] for each in (german, french))
    french.tap("Cards")
    assert "warning" not in french.parts["newest"]


def test_a_side_fires_neither_from_off_the_table_nor_after_the_end(seated):
    _, referee, _, french = seated()
    assert french.offers(f"{H35},") and not french.offers(f"{SOMUA},")
    referee.tap("Cards", "End the battle", "Draw")
    french.tap("Shoot")
    assert "Draw" in french.parts["main"] and not french.offers("53,") and not french.offers("Short")


def test_the_referee_is_shown_the_players_shots_that_wait_for_a_result(tmp_path):
    folder, told = DataFolder(tmp_path), []
    battle = started(folder, ambush(folder.tables))
    room = Room(battle, Players.PLAY)
    room.tell = lambda update: (room.follow(update), told.append(update.message))
    referee, german = Hand(room, "referee"), Hand(room, "german")
    german.tap(1, 53, "Short", 2, 54, "Long")
    assert "tap the result" not in german.text
    referee.tap("To do: 2 shots with no result", "Give a result: PzKpfw III (1)", "R-35 (53): destroyed")
    assert tagged(battle, 53).status.is_lost and not referee.offers("Give a result: PzKpfw III (1)")
    assert referee.offers("Give a result: PzKpfw III (2)")
    german.tap("Cards", "Roll the German", "d6")
    assert "The German player has given an answer" in told[-1]
    battle.close()


def test_a_side_that_runs_the_scare_is_offered_none_of_the_enemys_hidden_stands(seated):
    _, _, german, french = seated(Players.ALL)
    german.tap("Cards")
    french.tap("Cards", "Panzer Scare")
    assert french.offers(f"{ZOUAVES}, Zouaves") and "Lurker" not in french.text and "Zouaves" not in german.text


def test_a_side_reads_none_of_the_referees_messages(seated):
    battle, referee, german, _ = seated()
    referee.tap("Cards")
    battle.folder.messages.append("For the referee alone.")
    german.tap(1, 51, "Short")
    assert "For the referee alone." in referee.text and "For the referee" not in german.text


def test_whoever_fires_can_put_the_target_in_cover_and_is_named(seated):
    battle, referee, german, _ = seated()
    german.room.follow(battle.send(SetTables(whole_chart(battle.tables).user)))
    for hand in (referee, german):
        hand.tap(1, 51)
    assert referee.offers("Mark infantry (51) as in cover")
    german.tap("Mark infantry (51) as in cover")
    assert tagged(battle, 51).markers == ("in cover",) and "By the German player." in referee.text


def test_an_arrival_that_has_fought_is_put_off_no_more(seated):
    _, referee, _, french = seated()
    referee.tap("Secrets", "Bring on now")
    french.tap(SOMUA, 1, "Long", "Stands")
    assert not french.offers("Delay")
