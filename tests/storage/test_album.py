"""The album is kept with its game, outside the journal."""

import pytest
from attrs import evolve

from sedan_assistant.refusal import Refusal
from sedan_assistant.rules.notepad import Note
from sedan_assistant.storage.album import MAX_CAPTION, MAX_PHOTOGRAPHS, Album, Jpeg, Rewrite, id_of
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game, newest_good_backup
from sedan_assistant.views.commands import ChangeAlbum, Redo, Save, Undo
from tests.games import do, full_disk, new_battle, open_battle
from tests.storage.photographs import jpeg

RED, BLUE, GREEN = map(jpeg, ("red", "blue", "green"))
WORDS = Album("Général Écran 🙂", "Home by ten.", (Rewrite(1, 1, "We waited.", "All was quiet."),))
ALBUM = WORDS.adding(RED, 1).adding(BLUE, 2).captioning(id_of(RED.data), "The bridge")


def whole(album):
    return album, dict(album.files)


@pytest.fixture
def battle(tmp_path):
    battle = new_battle(tmp_path / "Stonne.sedan")
    do(battle, Note("Dawn"), ChangeAlbum(lambda _: ALBUM))
    yield battle
    battle.close()


def test_the_album_is_on_disk_at_once_and_outlasts_a_reopening_with_more_play(battle):
    assert whole(Game.read(battle.path).album) == whole(ALBUM)
    battle.close()
    again = open_battle(battle.path)
    do(again, Note("Noon"))
    again.close()
    assert whole(again.album) == whole(Game.read(battle.path).album) == whole(ALBUM)


def test_a_copy_has_the_album(battle, tmp_path):
    battle._game.save_copy(DataFolder(tmp_path / "data"), tmp_path / "copy.sedan")
    assert whole(Game.read(tmp_path / "copy.sedan").album) == whole(ALBUM)


def test_the_last_backup_has_the_album_though_no_action_followed_it(battle):
    battle.close()
    assert whole(newest_good_backup(battle.path, battle.folder.backups).album) == whole(ALBUM)


def test_a_game_that_goes_on_beside_a_replaced_file_takes_its_album(battle):
    battle.path.write_bytes(b"junk" * 5000)
    do(battle, ChangeAlbum(lambda album: album.adding(GREEN, 1)))
    assert battle.path.name == "Stonne continued.sedan"
    assert whole(Game.read(battle.path).album) == whole(ALBUM.adding(GREEN, 1))


def test_a_photograph_that_a_full_disk_kept_out_is_saved_once_there_is_room(battle):
    with full_disk():
        assert do(battle, ChangeAlbum(lambda album: album.adding(GREEN, 1))).problem
    assert not do(battle, Save()).problem and whole(Game.read(battle.path).album) == whole(ALBUM.adding(GREEN, 1))


def test_an_action_writes_none_of_the_album_and_a_caption_no_photograph(battle):
    statements = []
    battle._game._file._connection.set_trace_callback(statements.append)
    do(battle, Note("Noon"), Undo())
    assert statements and not [each for each in statements if "documents" in each or "INTO photographs" in each]
    do(battle, ChangeAlbum(lambda album: album.captioning(id_of(BLUE.data), "The mill")))
    assert any("The mill" in each for each in statements) and not any("INTO photographs" in each for each in statements)


def test_undo_and_redo_pass_the_album_by(battle):
    assert len(battle.journal.actions) == 2
    assert not do(battle, Undo()).state.notes and whole(battle.album) == whole(ALBUM)
    do(battle, ChangeAlbum(lambda album: evolve(album, closing="Home by one.")))
    assert do(battle, Redo()).state.notes and Game.read(battle.path).album.closing == "Home by one."


def test_a_removed_photograph_leaves_the_file_and_can_come_back(battle):
    assert RED.data[-100:] in battle.path.read_bytes()
    do(battle, ChangeAlbum(lambda album: album.without(id_of(RED.data))))
    assert RED.data[-100:] not in battle.path.read_bytes()
    assert Game.read(battle.path).album.files == {id_of(BLUE.data): BLUE.data}
    do(battle, ChangeAlbum(lambda _: ALBUM))
    assert whole(Game.read(battle.path).album) == whole(ALBUM)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda album: album.adding(RED, 2), "in the report already"),
        (lambda album: album.captioning(id_of(RED.data), "x" * (MAX_CAPTION + 1)), "at most 300 characters"),
        (lambda album: album.captioning("gone", "x"), "has been removed"),
        (lambda album: album.moving("gone", 1, 2), "has been removed"),
    ],
)
def test_a_refused_change_leaves_the_file_as_it_was(battle, change, cause):
    before, update = battle.path.read_bytes(), battle.send(ChangeAlbum(change))
    assert update.refused and cause in update.message and battle.path.read_bytes() == before


def test_a_battle_holds_only_so_many_photographs():
    album = Album()
    for number in range(MAX_PHOTOGRAPHS):
        album = album.adding(Jpeg(bytes([number]), 1, 1), 1)
    with pytest.raises(Refusal, match="at most 100 photographs"):
        album.adding(RED, 1)


def test_a_photograph_moves_within_its_turn_then_into_the_next_and_stops_at_the_ends():
    album, seen = Album().adding(RED, 1).adding(GREEN, 2).adding(BLUE, 1), []
    names = {id_of(RED.data): "r", id_of(GREEN.data): "g", id_of(BLUE.data): "b"}
    for by in (-1, 1, 1, 1, 1, 1, -1):
        album = album.moving(id_of(RED.data), by, 3)
        seen.append(" ".join(f"{names[each.id]}{each.turn}" for each in album.photographs))
    assert seen == ["r1 b1 g2", "b1 r1 g2", "b1 r2 g2", "b1 g2 r2", "b1 g2 r3", "b1 g2 r3", "b1 g2 r2"]


@pytest.mark.parametrize("text", ["", "All was quiet."])
def test_no_words_or_the_apps_own_take_a_rewrite_away(text):
    assert not WORDS.rewriting(Rewrite(1, 1, text, "All was quiet.")).rewrites
