"""Something else changes the file of a game that is open."""

import os
import shutil
import sqlite3

import pytest

from sedan_assistant.storage import game_file, game_format
from sedan_assistant.storage.backups import Backups
from sedan_assistant.storage.game import Game, newest_good_backup
from sedan_assistant.storage.game_format import BadGame
from tests.storage.notes import create, note, notes, notes_in, reopen


def overwrite(path, data):
    path.write_bytes(data)


def rename_over(path, data):
    path.with_name("incoming").write_bytes(data)
    try:
        path.with_name("incoming").replace(path)
    except PermissionError:
        pytest.skip("Windows lets nothing be renamed over an open file")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Stonne.sedan"


@pytest.fixture
def game(path):
    """Open, and one action on from where `twin` was copied."""
    create(path, "shared").close()
    shutil.copy(path, path.with_name("twin.sedan"))
    game = note(reopen(path), "ours")
    yield game
    game.close()


@pytest.fixture
def twin(game, path):
    """Another game of the same length, with the same count of entries and of writes."""
    other = note(reopen(path.with_name("twin.sedan")), "them")
    other.close()
    data = other.path.read_bytes()
    assert len(data) == path.stat().st_size and data[:100] == path.read_bytes()[:100]
    return data


@pytest.mark.parametrize("then", [lambda game: note(game, "more"), Game.save, Game.close])
@pytest.mark.parametrize("put", [overwrite, rename_over])
@pytest.mark.parametrize("what", ["twin", "junk", "nothing", "a cut copy"])
def test_nothing_is_written_into_it_and_the_game_goes_on_beside_it(game, path, twin, what, put, then):
    data = {"twin": twin, "junk": b"junk" * 5000, "nothing": b"", "a cut copy": path.read_bytes()[:9000]}[what]
    put(path, data)
    then(game)
    assert (game.path, game.problem, game.unsaved) == (path.with_name("Stonne continued.sedan"), "", False)
    assert notes_in(game.path) == notes(game) and notes(game)[:2] == ["shared", "ours"]
    game.close()
    (message,) = game.messages
    assert "Stonne.sedan" in message and "Stonne continued.sedan" in message
    assert path.read_bytes() == data
    assert {each.name for each in path.parent.iterdir()} == {path.name, game.path.name, "twin.sedan", "backups"}


def test_it_is_noticed_where_the_clock_is_too_coarse_to_show_it(monkeypatch, game, path, twin):
    monkeypatch.setattr(game_file, "stamp_from", lambda _: (0,))
    game.save()
    overwrite(path, twin)
    note(game, "more")
    assert (notes_in(path), notes_in(game.path)) == (["shared", "them"], ["shared", "ours", "more"])


def test_it_is_noticed_when_it_comes_just_after_our_own_write(monkeypatch, game, path, twin):
    look, looks = game_file.fingerprint, []

    def overwrite_before_the_second_look(path):
        looks.append(path)
        if len(looks) == 2:
            overwrite(path, twin)
        return look(path)

    monkeypatch.setattr(game_file, "fingerprint", overwrite_before_the_second_look)
    note(game, "more").close()
    assert path.read_bytes() == twin and notes_in(game.path) == ["shared", "ours", "more"]


@pytest.mark.parametrize("put", [overwrite, rename_over])
def test_the_same_game_put_back_is_no_conflict(game, path, put):
    put(path, path.read_bytes())
    note(game, "more")
    assert (game.path, game.problem, game.messages) == (path, "", [])
    assert notes_in(path) == ["shared", "ours", "more"]


def test_an_earlier_copy_put_back_is_left_as_it_is(game, path):
    overwrite(path, path.with_name("twin.sedan").read_bytes())
    game.save()
    assert (notes_in(path), notes_in(game.path)) == (["shared"], ["shared", "ours"])


def test_a_second_conflict_takes_another_name(game, path, twin):
    for _ in range(2):
        overwrite(game.path, twin)
        note(game, "more")
    assert game.path.name == "Stonne continued (2).sedan" and notes_in(game.path) == ["shared", "ours", "more", "more"]


def test_the_backups_of_both_games_survive(game, path, twin):
    root = path.parent / "backups"
    game._backups.wait()
    before = {each: each.read_bytes() for each in root.rglob("*.sedan")}
    overwrite(path, twin)
    note(game, *"123456").close()
    assert len(before) > 2 and {each: each.read_bytes() for each in before} == before
    assert notes(newest_good_backup(game.path, root)) == notes(game)


def test_with_no_room_beside_it_the_game_is_unsaved_and_backed_up(monkeypatch, game, path, twin):
    def no_room(*_, **__):
        raise OSError(28, "No space left on device")

    overwrite(path, twin)
    with monkeypatch.context() as patch:
        patch.setattr(game_file, "write_atomically", no_room)
        game.save()
        assert game.unsaved and "changed" in game.problem and "No space" in game.problem
        note(game, "more")._backups.wait()
    assert notes_in(Backups(path.parent / "backups", path).of_unsaved_play()[0]) == notes(game)
    game.save()
    assert not game.problem and notes_in(game.path) == notes(game) and path.read_bytes() == twin


def test_an_action_does_not_read_the_game_through(monkeypatch, game):
    monkeypatch.setattr(game_format, "read", lambda _: pytest.fail("the whole file was read"))
    note(game, *["long " * 2000] * 10).save()
    assert not game.problem


def test_a_write_that_lands_but_reports_an_error_is_no_conflict(monkeypatch, game, path):
    add = game_format.add_entries

    def land_and_fail(connection, *rest):
        add(connection, *rest)
        connection.execute("COMMIT")
        raise sqlite3.OperationalError("disk I/O error")

    game._backups.wait()
    with monkeypatch.context() as patch:
        patch.setattr(game_format, "add_entries", land_and_fail)
        assert note(game, "doubtful").problem
    note(game, "more")
    assert (game.path, game.problem) == (path, "") and notes_in(path) == ["shared", "ours", "doubtful", "more"]


def test_a_file_made_of_two_games_is_damaged(game, path, twin):
    mixed = path.with_name("mixed.sedan")
    mixed.write_bytes(twin[: game_format.HEAD_BYTES] + path.read_bytes()[game_format.HEAD_BYTES :])
    with pytest.raises(BadGame, match="not all from one game"):
        Game.read(mixed)


def test_a_second_window_that_only_looked_on_leaves_no_file(game, path):
    second = reopen(path)
    note(game, "more").close()
    second.close()
    assert (second.path, second.unsaved, second.messages) == (path, False, [])
    assert not list(path.parent.glob("*continued*"))


def test_a_hard_link_does_not_get_past_the_lock(game, path):
    link = path.parent / "elsewhere/link.sedan"
    link.parent.mkdir()
    os.link(path, link)
    second = note(reopen(link), "second")
    note(game, "first")
    note(second, "second").close()
    assert second.problem == "it is open in another window"
    assert (game.path, game.problem) == (path, "") and notes_in(link) == ["shared", "ours", "first"]
