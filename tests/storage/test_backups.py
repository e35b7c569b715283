import pytest

from sedan_assistant.storage.album import Album
from sedan_assistant.storage.backups import MOST_BACKUPS, Backups
from sedan_assistant.storage.game import Game, earlier_games_backup, later_backup, newest_good_backup
from tests.storage.notes import create, note, notes, notes_in, reopen


@pytest.fixture
def path(tmp_path):
    """A closed game with a full set of backups."""
    path = tmp_path / "game.sedan"
    create(path).close()
    sittings(path, MOST_BACKUPS)
    return path


@pytest.fixture
def kept(path):
    return Backups(path.parent / "backups", path)


def sittings(path, count):
    for number in range(count):
        note(reopen(path), f"sitting {number}").close()


@pytest.mark.parametrize("name", ["14 May keep.sedan", "999999 keep.sedan", "000001 2020-01-01 10.00 copy.sedan"])
def test_the_referees_own_file_among_the_backups_stops_none_and_is_kept(path, kept, name):
    (kept.folder / name).write_bytes(b"mine")
    sittings(path, MOST_BACKUPS + 1)
    assert len(kept.newest_first()) == MOST_BACKUPS and notes_in(kept.newest_first()[0]) == notes_in(path)
    assert (kept.folder / name).read_bytes() == b"mine"


def test_backups_are_in_order_past_six_digits(path, kept):
    kept.newest_first()[0].rename(kept.folder / "999999 2020-01-01 10.00.sedan")
    sittings(path, 2)
    assert kept.newest_first()[0].name.startswith("1000001 ")


def test_backups_that_fail_are_told_of_once(tmp_path):
    (tmp_path / "backups").write_text("a file in the folder's place")
    game = create(tmp_path / "game.sedan", "one")
    game._backups.wait()
    note(game, "two", "three").close()
    (message,) = game.messages
    assert "no backup can be made" in message and not game.problem


def test_a_window_that_cannot_save_pushes_out_no_backup_and_keeps_its_own(path, kept):
    first, before = reopen(path), kept.newest_first()
    second = note(reopen(path), *"123456")
    second.close()
    assert kept.newest_first() == before and len(before) == MOST_BACKUPS
    assert notes(later_backup(first, kept.root)) == notes(second)
    note(first, "another way").close()
    sittings(path, MOST_BACKUPS)
    assert [notes_in(each) for each in kept.of_unsaved_play()] == [notes(second)]
    assert notes(newest_good_backup(path, kept.root)) == notes_in(path)
    assert later_backup(Game.read(path), kept.root) is None


def test_unsaved_play_is_offered_until_it_is_saved(path, kept):
    first = reopen(path)
    second = note(reopen(path), "unsaved")
    first.close()
    second._backups.wait()
    assert notes(newest_good_backup(path, kept.root))[-1] == "unsaved"
    note(second, "saved").close()
    assert kept.of_unsaved_play() == [] and notes_in(kept.newest_first()[0])[-2:] == ["unsaved", "saved"]


def test_a_game_of_the_same_name_pushes_out_none_of_the_earlier_games_backups(path, kept):
    earlier, before = notes_in(path), kept.newest_first()
    path.unlink()
    create(path).close()
    assert notes(earlier_games_backup(Game.read(path), kept.root)) == earlier
    note(reopen(path), *map(str, range(130))).close()
    sittings(path, MOST_BACKUPS)
    assert kept.newest_first()[MOST_BACKUPS:] == before


def test_report_words_that_could_not_be_saved_are_offered_until_the_game_moves_on(path, kept):
    first, second = reopen(path), reopen(path)
    second.keep_album(Album(opening="At dawn"))
    second._backups.wait()
    assert second.problem and later_backup(Game.read(path), kept.root).album.opening == "At dawn"
    note(first, "on").close()
    assert later_backup(Game.read(path), kept.root) is None
