"""Each game is played from start to end in a process of its own, where it can be seen that Qt is never loaded."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize("game", ["battle", "dyle"])
def test_a_whole_game_is_played_through_its_session_with_no_qt(tmp_path, pytestconfig, game):
    command = [sys.executable, "-m", "tests.session.whole_games", game, tmp_path]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    modules = done.stdout.split()
    assert f"sedan_assistant.session.{game}" in modules
    assert [name for name in modules if name.startswith(("PySide6", "shiboken6", "sedan_assistant.ui"))] == []
