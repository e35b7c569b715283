"""The command itself on an X server of its own, worked by xdotool."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from tests.midgame import midgame

pytestmark = pytest.mark.skipif(not all(map(shutil.which, ("Xvfb", "xdotool"))), reason="needs Xvfb and xdotool")
COMMAND = [sys.executable, "-m", "sedan_assistant"]


@pytest.fixture
def desktop():
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        server.terminate()


def play(desktop, folder, *steps):
    def xdotool(*arguments):
        subprocess.run(["xdotool", *arguments], env=desktop, check=True, timeout=60, stdout=subprocess.DEVNULL)

    with subprocess.Popen([*COMMAND, folder / "Stonne.sedan", "--seed", "7", "--data-dir", folder], env=desktop) as app:
        try:
            xdotool("search", "--sync", "--onlyvisible", "--name", "Stonne", "windowfocus", "--sync")
            for step in (*steps, "key ctrl+q"):
                time.sleep(0.5)
                app.send_signal(step) if isinstance(step, signal.Signals) else xdotool(*step.split())
            assert app.wait(60) == 0
        finally:
            app.kill()
    report = [*COMMAND, "report", folder / "Stonne.sedan", "--format", "json"]
    return json.loads(subprocess.run(report, capture_output=True, check=True).stdout)


def test_the_fixed_keys_work_from_launch_and_undo_gives_no_free_redraw(desktop, tmp_path):
    report = play(desktop, tmp_path, "key g f e a", "keydown n sleep 1.2 keyup n", "key f")
    assert report["turn"] == 2
    assert [entry.get("deck") for entry in report["log"]] == [None, "german", "french", "event", None, None, "french"]
    log = play(desktop, tmp_path, "key ctrl+z", "key a", "key f")["log"]
    assert log[6]["undone"] and log[8]["card"] == log[6]["card"]


def test_presses_that_queue_up_behind_a_stall_count_by_when_they_were_made(desktop, tmp_path):
    steps = (signal.SIGSTOP, "key f", "key f", "key f", "key --delay 40 g g", signal.SIGCONT)
    decks = [entry.get("deck") for entry in play(desktop, tmp_path, *steps)["log"]]
    assert decks == [None, "french", "french", "french", "german"]


def test_shots_are_typed_on_the_top_row_and_on_the_pad_with_num_lock_off_and_on(desktop, tmp_path):
    midgame(tmp_path, tmp_path / "Stonne.sedan")
    # By their codes, since xdotool would press Num Lock or Shift to reach a name.
    pad = {"1": 87, "2": 88, "4": 83, "5": 84, ".": 91, "+": 86, "-": 82, "\n": 104, "L": 77}
    steps = ("key " + " ".join(str(pad[key]) for key in keys) for keys in ("4.55+", "L", "51.2-", "L", "2.52\n"))
    log = play(desktop, tmp_path, "key 5 comma 5 4 Return", *steps)["log"]
    shots = [tuple(entry["attack"][key] for key in ("firer", "target", "range")) for entry in log[-4:]]
    assert shots == [(5, 54, "medium"), (4, 55, "short"), (51, 2, "long"), (2, 52, "medium")]
