import random
import subprocess
import sys
import time

from sedan_assistant.storage import game_format
from sedan_assistant.storage.game import Game
from tests.games import played


def left_half_written(path):
    journal = game_format.rollback_journal(path)
    return journal.exists() and any(journal.read_bytes()[:8])


def test_a_killed_game_reopens_with_all_that_was_shown_and_no_half_action(tmp_path, pytestconfig):
    path, moments, torn = tmp_path / "game.sedan", random.Random(1940), 0
    command = [sys.executable, "-m", "tests.storage.victim", path, tmp_path / "data"]
    for _ in range(kills := pytestconfig.getoption("kills")):
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=pytestconfig.rootpath) as victim:
            first = victim.stdout.readline()
            time.sleep(moments.uniform(0, 0.15))
            assert victim.poll() is None, "the last crash kept it out"
            victim.kill()
            shown = int((first + victim.stdout.read()).split()[-1])
        torn += left_half_written(path)
        before = path.read_bytes()
        assert len(Game.read(path)._entries) in (shown, shown + 1)
        assert path.read_bytes() == before
    entries = game_format.read(path).entries
    assert entries == game_format.read(played(tmp_path / "unbroken.sedan", len(entries) - 1)).entries
    print(f"{kills} kills, {torn} of them in mid-write, over {len(entries)} entries")


def test_a_crash_in_the_middle_of_a_write_is_rolled_back(tmp_path):
    path = played(tmp_path / "game.sedan")
    before = game_format.read(path)
    # A small cache makes SQLite write to the file before the commit, which never comes.
    crash = f"""
import os, sqlite3
c = sqlite3.connect({str(path)!r}, isolation_level=None)
c.executescript("PRAGMA journal_mode = PERSIST; PRAGMA cache_size = 1; BEGIN; UPDATE journal SET entry = 'torn' || entry")
os._exit(0)"""
    subprocess.run([sys.executable, "-c", crash], check=True)
    assert left_half_written(path) and b"torn" in path.read_bytes()
    assert game_format.read(path) == before
    game = Game.open(path, tmp_path / "backups")
    game.close()
    assert game.problem == "" and game_format.read(path) == before and not left_half_written(path)
