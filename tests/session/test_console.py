"""Taps, typed tags and offers, with no Qt. German stands are 1 to 3, and French ones 51 to 55."""

import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.forces.roster import RemoveStands
from sedan_assistant.rules.pieces import DeckName, Side
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.turns import SetOption
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.views.blocks import Row
from sedan_assistant.views.offers import Move
from tests.armies import adding
from tests.games import do, open_battle
from tests.midgame import club_tables, midgame
from tests.session.player import Player, offers_in

EVENT = Draw(DeckName.EVENT)


@pytest.fixture
def start(tmp_path):
    started = []

    def start(rosters=True, taught=False, seed=1, **options):
        folder = DataFolder(tmp_path)
        if taught:
            folder.save_tables(club_tables())
        started.append(session := BattleSession.new(folder, tmp_path / f"{len(started)}.sedan", seed, options))
        if rosters:
            french = adding(Side.FRENCH, "R-35, H-39, Char B1-bis, 2 x infantry")
            do(session, adding(Side.GERMAN, "2 x PzKpfw III, infantry"), french)
        return Player(session)

    yield start
    for session in started:
        session.close()


def labels(player):
    return [offer.label for offer in offers_in(player.view.page) if offer.does]


def test_a_whole_battle_is_played_from_offers_with_no_qt(tmp_path):
    command = [sys.executable, "-m", "tests.session.battle_by_offers", str(tmp_path)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert done.stdout == "French victory False\n", done.stderr


@pytest.mark.parametrize("seed", range(8))
def test_any_run_of_offers_is_taken_or_refused_and_the_view_stays_whole(start, seed):
    chance, source = random.Random(seed), ("app", "table")
    player = start(seed % 2, seed % 4 < 2, seed, dice=source[seed > 3], cards=source[seed % 3 == 0])
    for _ in range(400):
        page = player.view.page
        offers = [each for each in offers_in(page) if each.does] if chance.random() < 0.5 and not player.menu else []
        entries = [block.entry for block in page.blocks if isinstance(block, Row) and block.entry]
        offer = chance.choice(offers or player.offers())
        steps = [offer.does] * 12 + [offer.other or Move.ESCAPE, chance.choice(list(Move))]
        steps += [entry.given(chance.choice(("3", "d6", "", "54", "x"))) for entry in entries]
        with suppress(Refusal):
            player.take(chance.choice(steps))
        assert player.view.page.blocks
    assert len(player.session.journal.actions) > 20


@pytest.mark.parametrize(
    ("taps", "wanted"),
    [
        ([], []),
        ([1], [1]),
        ([1, 2], [2]),
        ([1, 1, 51], [1, 51]),
        ([1, 51, 52], [1, 52]),
        ([1, 51, 51], [1, 51]),
        ([1, 51, 2], [51, 2]),
        ([52, 3, 55], [3, 55]),
        ([1, 51, "Cancel the shot"], []),
        ([1, 51, "Swap"], [51, 1]),
        ([1, 51, "Medium", 52], [52]),
    ],
)
def test_the_last_two_stands_tapped_are_the_shot(start, taps, wanted):
    player = start()
    for tap in taps:
        player.choose(tap)
    assert player.lit == wanted


def test_a_firer_and_then_a_target_give_that_shot_whatever_was_lit_before(start):
    player, chance = start(), random.Random(1)
    for _ in range(200):
        pair = [chance.choice((1, 2, 3)), chance.choice((51, 52, 53))]
        chance.shuffle(pair)
        player.choose(chance.choice((1, 2, 51, 52)), *pair)
        assert player.lit == pair


def test_what_belonged_to_a_shot_goes_with_it(start):
    player = start(taught=True)
    player.choose(1, 51, "Cover", "Defence: Front", "Weapon", 52)
    attack = player.console.desk.attack
    assert (attack.modifiers, attack.facing, bool(attack.weapon)) == (("Cover",), "", True)
    player.choose("Medium", 1)
    assert (player.console.desk.attack.modifiers, player.console.desk.attack.weapon) == ((), "")


def test_with_no_rosters_and_nothing_chosen_a_picks_a_firer_shows_it_and_rolls(start):
    player = start(False)
    assert player.lit == []
    player.take(Move.ROLL)
    assert player.lit == ["Char B1-bis"] and "Total" in player.page


def test_with_rosters_a_rolls_only_once_a_firer_and_a_target_are_chosen(start):
    player = start(True)
    for missing, tag in (("firer", 1), ("target", 51)):
        with pytest.raises(Refusal, match=f"Tap the {missing} first"):
            player.take(Move.ROLL)
        player.choose(tag)
    player.take(Move.ROLL)
    assert "Total" in player.page


def test_a_stand_that_leaves_the_game_leaves_the_shot(start):
    player = start()
    player.choose(1, 52)
    for gone, wanted in ((52, [1]), (1, [])):
        player.take(RemoveStands((player.tile(gone).unit.stand,)))
        assert player.lit == wanted


@pytest.mark.parametrize("separator", ".,")
def test_the_tiles_light_up_as_the_tags_are_typed(start, separator):
    player, lit = start(), []
    for key in ["5", "1", separator, "2", "", "3"]:
        player.keys([key])
        lit.append(player.lit)
    assert lit == [[], [51], [51], [51, 2], [51], [51, 3]]


@pytest.mark.parametrize(
    ("keys", "cause"), [("9.51", "tag 9"), ("1.5", "tag 5"), ("1.2", "both German"), ("1.1", "both")]
)
def test_tags_that_name_no_shot_are_refused_and_leave_nothing_to_roll(start, keys, cause):
    player = start()
    with pytest.raises(Refusal, match=cause):
        player.keys(f"{keys}\r")
    assert (player.lit, player.console.desk.typed) == ([], "")


def test_the_result_buttons_act_only_on_the_shot_that_is_on_show(start):
    player = start(cards="table")
    player.choose(1, 51, "Medium", "Next turn")
    assert "On turn 1." in player.page and "Destroyed" in labels(player)
    player.choose("Draw: French", "1. One artillery", "Aim the French")
    assert not {"Destroyed", "Re-roll"} & set(labels(player))


def test_with_no_roster_a_tile_keeps_a_tally_by_the_log(start):
    player, tallies = start(rosters=False), []
    shot = ("German PzKpfw III", "French R-35", "Medium", "Destroyed")
    for taps in (shot, shot, ["No effect"], ["Undo"], ["Correct or re-roll", "Re-roll"]):
        player.choose(*taps)
        tallies.append(player.tile("R-35").state)
    assert tallies == ["1 lost", "2 lost", "1 lost", "2 lost", "1 lost"] and not player.session.state.stands


def test_with_no_roster_sabotages_tiles_stay_where_they_are(start):
    player = start(rosters=False, cards="table")
    before = player.view.armies[1].tiles
    player.choose("Draw: Event", "Use only", "5. This looks", "French R-35", "French R-35", "Add 3")
    assert player.view.armies[1].tiles == before
    assert [stand.type for stand in player.session.state.stands] == ["R-35", "R-35", "AFV", "AFV", "AFV"]
    player.choose("Take R-35 (52)", "Roll for 4")
    assert player.view.armies[1].tiles[-1].state == "Immobilised"


def test_an_objective_that_nobody_holds_asks_and_one_that_is_held_changes_hands(tmp_path):
    player = Player(open_battle(midgame(tmp_path, tmp_path / "a.sedan")))
    player.choose("The village", "The south road")
    assert [offer.label for offer in player.offers()] == ["German holds it", "French holds it", "Neither holds it"]
    assert [each.held_by for each in player.session.state.outline.objectives] == ["french", "french", None]
    player.session.close()


def test_each_console_waits_for_its_own_die(start):
    board = start(dice="table")
    phone = Player(board.session, "phone")
    phone.console.follow(board.choose(1, 51, "Short"))
    board.console.follow(phone.choose(52, 2, "Long"))
    board.console.follow(phone.choose("2"))
    assert board.session.state.last(AttackRolled).shots[0].firer == "H-39 (52)" and "PzKpfw III (1)" in board.page
    board.choose("6")
    attacks = board.session.state.this_turn(AttackRolled)
    assert [(each.shots[0].firer, each.shots[0].total) for each in attacks] == [("H-39 (52)", 1), ("PzKpfw III (1)", 7)]
    assert not any(each.is_roll for each in board.session.questions)


def test_dropping_a_shot_drops_its_question(start):
    player = start(dice="table")
    player.keys("1.51\r")
    player.take(Move.ESCAPE)
    assert (player.lit, player.session.current().questions) == ([], ())


def test_the_first_event_draw_asks_and_a_second_answers_only_these_seven(start):
    player = start()
    for at in (10, 10.1):
        player.console.take(EVENT, at)
        assert "How many standard" in player.page and DeckName.EVENT not in player.session.state.shown
    player.console.take(EVENT, 11)
    assert player.view.decks[1].pile.sub == "6 left" and "supplement only" in player.view.decks[1].face.band
    later = start()
    later.take(EVENT)
    assert later.view.decks[1].pile.sub == "6 left"


def test_the_count_of_standard_cards_joins_the_deck_and_is_kept_for_later_games(start):
    player = start()
    player.choose("Draw: Event")
    with pytest.raises(Refusal, match="not a number"):
        player.type("many")
    player.choose("12 standard")
    assert (player.view.decks[1].pile.sub, start().view.decks[1].pile.sub) == ("18 left", "19 cards")


def test_a_game_that_has_drawn_an_event_is_not_asked(start):
    player = start()
    do(player.session, EVENT)
    player.take(EVENT)
    assert player.view.decks[1].pile.sub == "5 left"


def test_what_is_not_in_use_is_not_on_show(start):
    player = start(rosters=False)
    view = player.view
    assert (view.top.sequence, view.undo, len(view.tabs), view.strip.effects) == (None, (), 4, ())
    player.take(SetOption("sequence", "on"))
    player.choose("First card", "Undo")
    assert [offer.label.split()[0] for offer in player.view.undo] == ["Redo", "Undo"]


def test_an_assault_has_no_range_and_no_range_modifier(start):
    player = start(dice="table")
    player.choose(51, 1, "Assault")
    assert "Roll the assault" in labels(player) and "Long −1" not in labels(player)
    player.take(evolve(player.console.desk.attack, band=Band.LONG))
    assert "range" not in player.choose("4").done
    (shot,) = player.session.state.last(AttackRolled).shots
    assert (shot.band, shot.total) == ("medium", 4)


def test_a_result_is_offered_for_one_shot_only(start):
    player, ids = start(), []
    for _ in range(2):
        player.choose(1, 51, "Medium")
        ids.append({offer.label: offer.does for offer in player.offers()})
    assert ids[0]["Medium"] == ids[1]["Medium"] != ids[1]["Long −1"] and ids[0]["Destroyed"] != ids[1]["Destroyed"]
