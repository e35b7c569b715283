"""All that an older release kept from the enemy stays secret, and the names in a game file stay as they are."""

import json
import shutil
from pathlib import Path

import pytest

from sedan_assistant.rules.corrections.by_hand import SetTurn
from sedan_assistant.storage import codec, game_format
from sedan_assistant.storage.game import Game
from sedan_assistant.views.secrecy import Seen, Viewer, seen_by
from tests.games import do, open_battle

STORED_NAMES = """
    aircraft_rolled attack_rolled battle_ended battle_started break_point_reached by_hand card_changed card_drawn
    card_moved card_swapped card_taken_back corrected counted cpts_changed cpts_rolled dice_rolled dropped effect_ended
    effect_set fighters_already_up last_turn_played made_by note_changed noted objective_held option_set outline_set
    rallied refolded reminders_came_due reminders_due reminders_kept reminders_put_back reshuffled result_set
    rolled_privately sabotaged said scare_rolled scare_set scenario_set stands_removed stands_set strike_cancelled
    strike_restored struck_out task_closed task_opened test_set told turn_set turns_rolled
"""


@pytest.fixture
def copy(tmp_path):
    return lambda version: Path(shutil.copy(Path(__file__).with_name(version) / "battle.sedan", tmp_path))


def tags(state, viewer):
    return {stand.tag for stand in seen_by(state, viewer).stands}


def test_renaming_an_outcome_does_not_rename_it_in_the_game_file():
    assert sorted(codec.for_kind("battle")[0].types) == STORED_NAMES.split()


@pytest.mark.parametrize(("version", "french", "german"), [("v2", {58, 59}, {8, 9}), ("v3", {55, 57, 58}, set())])
def test_fortifications_and_secret_stands_stay_unseen_and_keep_their_tags(copy, version, french, german):
    state = Game.read(copy(version)).state
    every = tags(state, Viewer.REFEREE)
    assert (every - tags(state, Viewer.GERMAN), every - tags(state, Viewer.FRENCH)) == (french, german)
    assert every - tags(state, Viewer.BOARD) == french | german


def test_a_reserve_is_hidden_until_it_was_brought_on(copy):
    stored = game_format.read(copy("v3"))
    records = (fields for entry in stored.entries for name, fields in json.loads(entry)[1:] if name == "stands_set")
    stand = next(each for fields in records for each in fields["stands"] if each["tag"] == 2)
    for status, is_seen in (("off table", False), ("on table", True)):
        moved = {"stands": [stand | {"status": status}], "why": "status"}
        stored.entries.append(json.dumps(["action", ["stands_set", moved]]))
        state = codec.load(stored).journal.state
        assert state.stand(stand["id"]).status == status and 2 in tags(state, Viewer.GERMAN)
        assert (2 in tags(state, Viewer.FRENCH), 2 in tags(state, Viewer.BOARD)) == (is_seen, is_seen)


def test_a_note_becomes_private(copy):
    journal = Game.read(copy("v1")).journal
    for viewer in Viewer:
        seen = Seen(journal, viewer)
        assert ("Flavigny" in repr([seen.state, *(each.outcomes for each in seen.actions)])) == (viewer == "referee")


def test_a_reminder_for_a_later_turn_is_unseen_until_that_turn(copy):
    battle = open_battle(copy("v3"))
    for turn, texts in ((1, []), (2, ["Dusk"])):
        do(battle, SetTurn(turn))
        assert [each.text for each in battle.seen[Viewer.TABLE].state.effects if each.text] == texts
    battle.close()
