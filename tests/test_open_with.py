"""Launches as a desktop makes them, each in a process of its own."""

import json
import os
import subprocess
import sys

import pytest

from sedan_assistant.storage.shipped import RESOURCES
from tests.games import new_battle

HANNUT, BULSON = (str(RESOURCES / "scenarios" / name) for name in ("1-hannut.toml", "2-bulson.toml"))
# Runs the command, with a look at what is on the screen in place of each wait for the referee.
DESKTOP = """
import json, os, sys
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox
from sedan_assistant.cli import main

seen = {"boxes": [], "windows": []}
def look(qt):
    for file in json.loads(os.environ["SENT"]):
        qt.sendEvent(qt, QFileOpenEvent(file))
    seen["windows"] = [each.windowTitle() for each in qt.topLevelWidgets() if each.isVisible()]
    return 0
QApplication.exec = look
QMessageBox.exec = lambda box: seen["boxes"].append(box.text())
if stderr := os.environ["BUNDLE"]:
    sys.frozen = True
    sys.stderr = {"none": None, "log": open("log", "w"), "pipe": sys.stderr}[stderr]
try:
    seen["status"] = main()
except SystemExit as stop:
    seen["status"] = stop.code
print(json.dumps(seen), flush=True)
os._exit(0)
"""


@pytest.fixture
def start(tmp_path, pytestconfig):
    def start(*arguments, sent=(), bundle=""):
        env = {"PYTHONPATH": str(pytestconfig.rootpath), "QT_QPA_PLATFORM": "offscreen"}
        env |= {"SENT": json.dumps(sent), "BUNDLE": bundle}
        command = [sys.executable, "-c", DESKTOP, "--data-dir", "data", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | env, capture_output=True, timeout=60)
        assert done.stdout, done.stderr
        return json.loads(done.stdout.splitlines()[-1])

    return start


def test_a_bare_scenario_starts_one_battle_though_macos_sends_it_again(start, tmp_path):
    assert start(HANNUT, sent=[HANNUT])["windows"] == ["Hannut, 12-14 May"]
    assert len(list(tmp_path.glob("data/games/*.sedan"))) == 1


def test_a_game_whose_name_ends_in_toml_is_created_and_opens_again(start):
    assert start("odd.toml")["windows"] == start("odd.toml")["windows"] == ["odd"]


@pytest.mark.parametrize("option", [["--dyle"], ["--scenario", BULSON]])
def test_a_bare_scenario_does_not_go_with_another_kind_of_game(start, option):
    assert start(HANNUT, *option) == {"boxes": [], "windows": [], "status": 1}


def test_macos_sends_games_and_scenarios(start, tmp_path):
    new_battle(tmp_path / "sent.sedan").close()
    assert start(sent=[str(tmp_path / "sent.sedan")])["windows"] == ["sent"]
    assert start("--dyle", sent=[HANNUT])["windows"] == ["Hannut, 12-14 May"]


@pytest.mark.parametrize(("stderr", "boxes"), [("none", 1), ("log", int(os.name != "nt")), ("pipe", 0)])
def test_a_bundle_shows_a_refusal_that_nobody_would_read(start, tmp_path, stderr, boxes):
    (tmp_path / "bad.toml").write_text("turns = = 8")
    seen = start("bad.toml", bundle=stderr)
    assert seen["status"] == 1 and ["bad.toml" in box for box in seen["boxes"]] == [True] * boxes


def test_a_bundle_shows_what_is_wrong_with_its_arguments(start):
    seen = start("one.sedan", "two.sedan", bundle="none")
    assert seen["status"] == 2 and "two.sedan" in seen["boxes"][0]
