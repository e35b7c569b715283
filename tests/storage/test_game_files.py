import shutil
import sqlite3
from contextlib import closing, redirect_stderr, redirect_stdout
from io import StringIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sedan_assistant import cli
from sedan_assistant.journal import Entry
from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.battle.rolls import DiceRolled
from sedan_assistant.rules.turns import NextTurn, Note, RollDice, SetOption
from sedan_assistant.storage import backups, game_format
from sedan_assistant.storage.game import Game, later_backup, newest_good_backup
from sedan_assistant.storage.game_format import BadGame, Stored
from sedan_assistant.views.commands import Give
from tests.games import (
    SPOILERS,
    WORDS,
    do,
    full_disk,
    loose,
    new_battle,
    next_step,
    open_battle,
    played,
    read_only,
    record,
)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    return tmp_path / "games/Stonne #1 100% é.sedan"


@pytest.fixture
def battle(path):
    battle = new_battle(path)
    yield battle
    battle.close()


@pytest.fixture(scope="module")
def good(tmp_path_factory):
    return played(tmp_path_factory.mktemp("good") / "good.sedan")


def test_the_file_alone_is_the_whole_game_after_every_action(battle, path, tmp_path):
    for _ in range(30):
        next_step(battle)
        assert record(Game.read(shutil.copy(path, tmp_path / "stick.sedan"))) == record(battle)


def test_a_closed_game_is_one_file_with_its_version_in_user_version(path):
    played(path)
    assert sorted(each.name for each in path.parent.iterdir()) == [path.name, "backups"]
    with closing(sqlite3.connect(path)) as connection:
        assert connection.execute("PRAGMA user_version").fetchone() == (4,)


def test_each_action_is_synced(battle):
    assert battle._game._file._connection.execute("PRAGMA synchronous").fetchone() == (3,)


def test_undo_and_redo_go_on_after_reopening(battle, path):
    for _ in range(3):
        do(battle, NextTurn())
    battle._game.commit(Entry("undo"))
    battle.close()
    game = Game.open(path, path.parent / "backups")
    turns = []
    for kind in ("redo", "undo", "undo", "undo"):
        game.commit(Entry(kind))
        turns.append(game.state.turn)
    game.close()
    assert turns == [4, 3, 2, 1]


def test_half_a_roll_of_real_dice_survives(battle, path):
    do(battle, SetOption("dice", "table"))
    do(battle, RollDice("3d6"))
    do(battle, Give(battle.current().questions[0].id, ("5", "2")))
    battle.close()
    again = open_battle(path)
    do(again, Give(again.current().questions[0].id, ("6",)))
    again.close()
    assert again.state.last(DiceRolled).roll.faces == (5, 2, 6)


def test_a_new_game_never_overwrites(path):
    before = played(path).read_bytes()
    battle = new_battle(path)
    do(battle, NextTurn())
    battle.close()
    assert "exists already" in battle._game.problem
    assert path.read_bytes() == before


def test_a_second_copy_cannot_write_and_the_first_goes_on(battle, path):
    do(battle, NextTurn())
    second = open_battle(path)
    do(second, Note("from the second"))
    assert second._game.problem == "it is open in another window"
    do(battle, NextTurn())
    assert battle._game.problem == ""
    battle.close()
    do(second, Note("once the first has gone"))
    second.close()
    assert second.path != path and record(Game.read(second.path)) == record(second)
    assert record(Game.read(path)) == record(battle)


def test_a_copy_cannot_be_saved_over_a_game_that_is_open(battle, path):
    other = new_battle(path.with_name("other.sedan"))
    with pytest.raises(Refusal, match="open in another window"):
        other._game.save_copy(other.folder, path)
    other.close()


def test_a_full_disk_stops_no_play_and_saving_resumes(battle, path):
    with full_disk():
        do(battle, NextTurn())
        do(battle, NextTurn())
        assert battle._game.problem and battle._game.unsaved
    assert (battle.state.turn, Game.read(path).state.turn) == (3, 1)
    do(battle, NextTurn())
    assert battle._game.problem == ""
    assert record(Game.read(path)) == record(battle)


def test_a_disk_that_fills_in_mid_action_leaves_the_file_sound(battle, path):
    with full_disk(path.stat().st_size + 4096):
        do(battle, Note("x" * 19_000))
        assert battle._game.problem
    assert len(Game.read(path).journal.actions) == 1


def test_a_game_in_a_read_only_folder_plays_and_can_move(path, tmp_path):
    before = played(path).read_bytes()
    with read_only(path.parent):
        battle = open_battle(path, tmp_path / "backups")
        do(battle, NextTurn())
        assert "read-only" in battle._game.problem
        battle._game.move_to(battle.folder, tmp_path / "moved.sedan")
    do(battle, NextTurn())
    battle.close()
    assert record(Game.read(tmp_path / "moved.sedan")) == record(battle)
    assert path.read_bytes() == before


@pytest.mark.parametrize("vanish", [lambda path: path.unlink(), lambda path: shutil.rmtree(path.parent)])
def test_a_file_that_vanishes_is_noticed_at_the_next_action(battle, path, vanish):
    do(battle, NextTurn())
    battle._game._backups.wait()
    vanish(loose(battle._game))
    do(battle, NextTurn())
    assert battle._game.problem == "the file is gone"
    battle._game.move_to(battle.folder, path)
    assert record(Game.read(path)) == record(battle)


def test_a_few_backups_roll_and_the_newest_good_one_is_offered(path):
    folder = played(path, backups.EVERY * (backups.MOST_BACKUPS + 2)).parent / "backups"
    kept = backups.Backups(folder, path).newest_first()
    assert len(kept) == backups.MOST_BACKUPS
    assert record(newest_good_backup(path, folder)) == record(Game.read(path))
    kept[0].write_bytes(b"spoilt")
    assert newest_good_backup(path, folder).path == kept[1]


def test_what_could_not_be_saved_is_in_a_backup(path, tmp_path):
    played(path, 5)
    with read_only(path.parent):
        battle = open_battle(path, tmp_path / "backups")
        do(battle, NextTurn())
        battle.close()
    assert record(later_backup(Game.read(path), tmp_path / "backups")) == record(battle)


@pytest.mark.parametrize("how", SPOILERS)
def test_each_bad_file_has_its_own_message_and_is_left_untouched(good, path, how):
    spoil, problem = SPOILERS[how]
    spoil(shutil.copy(good, path))
    before = path.read_bytes()
    with pytest.raises(BadGame, match=WORDS[problem]):
        Game.open(path, path.parent / "backups")
    assert (list(path.parent.iterdir()), path.read_bytes()) == ([path], before)


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, 40_000), st.binary(min_size=1, max_size=8)), min_size=1, max_size=4))
def test_a_file_with_bytes_changed_is_refused_or_is_the_same_game(good, changes):
    data = bytearray(good.read_bytes())
    for place, noise in changes:
        data[place : place + len(noise)] = noise
    (path := good.with_name("fuzzed.sedan")).write_bytes(data)
    try:
        assert record(Game.read(path)) == record(Game.read(good))
    except BadGame as refusal:
        assert path.name in str(refusal)


@settings(max_examples=200)
@given(
    st.integers(0, 60), st.integers(0, 400), st.sampled_from(['"', "0", "-", "[", "null", "9" * 30, "true", "", "x"])
)
def test_entries_that_make_no_sense_under_a_good_checksum_are_refused_or_read(good, number, place, text):
    entries = list(game_format.read(good).entries)
    place %= len(entries[number])
    entries[number] = entries[number][:place] + text + entries[number][place + 1 :]
    (path := good.with_name("forged.sedan")).write_bytes(game_format.file_bytes(Stored("battle", entries)))
    with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as errors:
        status = cli.main(["report", str(path), "--format", "html"])
    assert "is damaged" in errors.getvalue() if status else "The story" in out.getvalue()
