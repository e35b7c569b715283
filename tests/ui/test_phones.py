"""Use phones, in the window."""

import socket
import subprocess
import sys

import pytest

from sedan_assistant.rules.turns import SetOption
from tests.midgame import midgame
from tests.phones.hands import Hand, attacks
from tests.ui.referee import Referee


@pytest.fixture
def launch(qapp, tmp_path):
    game, launched = midgame(tmp_path, tmp_path / "a.sedan"), []
    yield lambda: launched.append(Referee(qapp, tmp_path, game)) or launched[-1]
    for each in launched:
        each.leave()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def turned_on(referee):
    referee.click("Use phones")
    return referee.front, referee.window.controller.phones.hosting


def test_one_code_shows_at_a_time_and_the_referees_only_when_asked_for(launch):
    referee = launch()
    dialog, on = turned_on(referee)
    assert dialog.code.link == on.link("german") and on.room.players == "look"
    assert "No phone is connected yet" in dialog.connected.text()
    referee.click("Referee")
    assert not dialog.code.isVisible() and not dialog.link.isVisible()
    referee.click("Show the referee's code")
    assert dialog.code.link == on.link("referee")
    referee.click("Close")
    referee.click("Phones: none yet")
    assert not dialog.code.isVisible()
    old = on.link("german")
    referee.click("New codes")
    assert on.link("german") != old
    referee.click("Stop phones")
    assert not listens(on.links.port) and referee.window.use_phones.words == "Use phones"


def test_phones_come_back_with_the_game_unless_they_were_stopped(launch):
    first = launch()
    _, on = turned_on(first)
    first.click("Play their own side")
    first.leave()
    assert not listens(on.links.port)
    second = launch()
    second.window.settled()
    again = second.window.controller.phones.hosting
    assert (again.link("french"), again.room.players) == (on.link("french"), "play") and listens(on.links.port)
    second.click("Phones: none yet")
    second.click("Stop phones")
    second.leave()
    launch().window.settled()
    assert not listens(on.links.port)


def test_a_new_battle_turns_phones_off_and_says_so(launch):
    referee = launch()
    _, on = turned_on(referee)
    referee.app.next_game("battle")
    assert not listens(on.links.port) and "each battle has its own codes" in referee.window.notice.message


def test_a_phones_question_never_takes_the_laptops_keys(launch):
    referee = launch()
    _, on = turned_on(referee)
    referee.click("Close")
    referee.window.controller.send(SetOption("dice", "table"))
    phone = Hand(on.room, "referee")
    phone.tap(52, 12, "Short")
    assert referee.page == "shot" and referee.board.view.tabs[-1].label == "To do (1)"
    referee.keys("2.58+")
    referee.keys("3")
    referee.press("Return")
    assert referee.shot.firer == "PzKpfw IV (2)"
    referee.keys("4.61")
    assert referee.aim == (4, 61)
    phone.tap("5")
    # The phone's shot was begun first, and keeps that place.
    assert attacks(referee.state)[-2].shots[0].firer == "Char B1-bis (52)" and referee.aim == (4, 61)


def test_a_window_imports_nothing_of_phones(tmp_path):
    code = f"""
import sys, pathlib
from PySide6.QtWidgets import QApplication
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.ui.app import App
app = App(QApplication([]), DataFolder(pathlib.Path({str(tmp_path)!r})))
app.start()
app.window.settled()
print([name for name in sys.modules if name.startswith(("aiohttp", "segno", "ifaddr", "sedan_assistant.phones"))])
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "[]"
