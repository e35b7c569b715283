"""The `serve` command, and its links."""

import json
import re
import socket
import subprocess
import sys
from base64 import urlsafe_b64decode
from contextlib import closing
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from sedan_assistant.phones import serve
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.session.dyle import DyleSession
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.storage.phone_links import SEATS, read_links
from sedan_assistant.views.seats import Players
from tests.campaign import AMBUSH
from tests.games import do
from tests.phones.hands import new_id, offer_in, serve_command, serving


def keys_of(links):
    return [link.split("/")[-2] for link in links.values()]


def test_it_prints_four_links_that_last_over_a_restart_and_belong_to_one_game(tmp_path):
    game, scenario = tmp_path / "a.sedan", tmp_path / "ambush.toml"
    scenario.write_text(AMBUSH)
    with serving(game, tmp_path / "data", "--scenario", scenario, "--seed", "5", "--port", "0") as (_, links):
        assert (
            list(links) == list(SEATS)
            and b"<title>French" in build_opener(ProxyHandler({})).open(links["french"]).read()
        )
    with serving(game, tmp_path / "data") as (process, again):
        process.terminate()
        assert again == links and process.stdout.read() == ""
        assert process.wait() == 0 or sys.platform == "win32"
    with serving(tmp_path / "b.sedan", tmp_path / "data", "--port", "0") as (_, other):
        keys = keys_of(links) + keys_of(other)
    assert len(set(keys)) == 8 and all(len(urlsafe_b64decode(key)) >= 16 for key in keys)
    assert not any(key.encode() in game.read_bytes() for key in keys)
    assert (Game.read(game).state.seed, Game.read(game).state.outline.title) == (5, "Ambush")


def refusal(*arguments):
    done = subprocess.run(serve_command(*arguments), capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (1, "") and "Traceback" not in done.stderr
    return done.stderr


def test_a_taken_port_is_refused_by_name_or_else_passed_over(tmp_path):
    game = tmp_path / "a.sedan"
    with serving(game, tmp_path, "--port", "0") as (_, links):
        assert "cannot be saved" in refusal(game, tmp_path)
    port = int(links["table"].split("/")[2].split(":")[1])
    with socket.create_server(("127.0.0.1", port)):
        assert f"port {port}: another program has that port" in refusal(game, tmp_path, "--port", str(port))
        with serving(game, tmp_path) as (_, moved):
            assert moved != links and keys_of(moved) == keys_of(links)


def test_what_cannot_be_served_is_refused(tmp_path):
    DyleSession.new(DataFolder(tmp_path), tmp_path / "dyle.sedan").close()
    assert "no phone pages" in refusal(tmp_path / "dyle.sedan", tmp_path)
    assert "port 70000" in refusal(tmp_path / "a.sedan", tmp_path, "--port", "70000")


def tap_over_http(link, *names):
    opener, phone = build_opener(ProxyHandler({})), new_id()
    for name in names:
        with opener.open(f"{link}events?phone={phone}", timeout=30) as stream:
            offer = offer_in(json.loads(stream.readline().removeprefix(b"data: ")), name)
        body = json.dumps({"phone": phone, "tap": new_id(), "offer": offer, "text": "", "live": False})
        opener.open(Request(f"{link}tap", body.encode(), {"Origin": "/".join(link.split("/")[:3])}), timeout=30).close()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit the files of a process that is running")
def test_play_that_a_full_disk_has_lost_is_named_at_the_exit(tmp_path):
    import resource

    with serving(tmp_path / "a.sedan", tmp_path, "--port", "0", errors=subprocess.PIPE) as (process, links):
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (1, 1))
        tap_over_http(links["referee"], "Cards", "Next turn")
        process.terminate()
        said = process.stderr.read()
        assert process.wait() == 1 and "Traceback" not in said
    assert "Not saving to" in said and "The last of the play is not in" in said and "No backup" in said


def test_a_backup_that_goes_further_is_named_at_the_start(tmp_path):
    folder, game = DataFolder(tmp_path), tmp_path / "a.sedan"
    with closing(BattleSession.new(folder, game, 1)) as battle:
        do(battle, NextTurn())
    earlier = game.read_bytes()
    with closing(BattleSession(Game.open(game, folder.backups), folder)) as battle:
        do(battle, NextTurn())
    game.write_bytes(earlier)
    with serving(game, tmp_path, "--port", "0", errors=subprocess.PIPE) as (process, _):
        process.terminate()
        backup = re.search("A backup of this game goes further.* a copy of (.*[.]sedan)", process.stderr.read())
    assert Game.read(Path(backup[1])).state.turn == 3


@pytest.mark.parametrize("text", [b"", b"{}", b"[1, 2, 3, 4, 5]", b'[["a", "b", "c", "d"], "", 1, "look", 0]', b"\xff"])
def test_a_damaged_file_of_links_gives_new_keys(tmp_path, text):
    (file := tmp_path / "links.json").write_bytes(text)
    assert len(set(read_links(file).keys + read_links(file).keys)) == 8 and not read_links(file).resumes


def test_the_laptop_stays_awake_while_it_serves(tmp_path, monkeypatch):
    happened = []
    monkeypatch.setattr(serve.Awake, "set", lambda _, wanted: happened.append(wanted))
    monkeypatch.setattr(serve, "_work", lambda *_: happened.append("served"))
    monkeypatch.setattr(serve.signal, "signal", lambda *_: None)
    with closing(BattleSession.new(DataFolder(tmp_path), tmp_path / "a.sedan", 1)) as battle:
        serve.serve(battle, Players.LOOK, "127.0.0.1", 0)
    assert happened == [True, "served", False]
