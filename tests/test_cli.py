"""The documented commands, each in a process of its own with no display."""

import json
import locale
import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from sedan_assistant import __version__, system_check
from sedan_assistant.cli import main
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.pieces.cards import DeckName
from sedan_assistant.rules.turns import NextTurn, SetOption
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.views.commands import Undo
from tests.games import SPOILERS, WORDS, do, new_battle, played

TABLE = "Type,Move,Versus armour\nR-35,10.5,d4/HMG\nChar D2 modifié,12,d8\n"


@pytest.fixture
def run(tmp_path, pytestconfig):
    def run(*arguments, **extra):
        blind = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
        # This checkout, whichever one is installed.
        blind["PYTHONPATH"] = str(pytestconfig.rootpath)
        command = [sys.executable, "-m", "sedan_assistant", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=blind | extra, capture_output=True, timeout=60)
        # The output is UTF-8 everywhere. Messages are in the system's own encoding.
        done.stdout = done.stdout.decode().replace(os.linesep, "\n")
        done.stderr = done.stderr.decode(locale.getpreferredencoding(), "replace").replace(os.linesep, "\n")
        return done

    return run


def test_help_and_version(run):
    assert run("--version").stdout == f"sedan-assistant {__version__}\n"
    assert all(word in run("--help").stdout for word in ("--seed", "--data-dir", "--dyle", "report", "tables", "kit"))


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display or Qt's libraries")


@linux_only
@pytest.mark.parametrize(
    ("display", "message"), [({}, "DISPLAY is not set"), ({"DISPLAY": "not a display"}, "does not answer")]
)
def test_no_display_gets_a_true_message(run, tmp_path, display, message):
    done = run("new.sedan", **display)
    assert done.returncode == 1 and message in done.stderr and not list(tmp_path.iterdir())


@linux_only
def test_a_missing_library_is_named_with_its_package():
    assert system_check.library_problem({"libnot-there.so.9": "its-package"}).endswith("apt-get install its-package")
    assert system_check.library_problem(system_check.DRAWING) == ""


def test_the_json_report_keeps_its_shape_while_the_game_is_open(run, tmp_path):
    battle = new_battle(tmp_path / "game.sedan")
    for command in (
        SetOption("sequence", "on"),
        Draw(DeckName.SEQUENCE),
        NextTurn(),
        Draw(DeckName.FRENCH),
        Note("Été"),
    ):
        do(battle, command)
    do(battle, Undo())
    before = battle.path.read_bytes()
    report = json.loads(run("report", "game.sedan", "--format", "json").stdout)
    assert "Turn 2: [undone] Note: Été" in run("report", "game.sedan", LC_ALL="C").stdout
    assert battle.path.read_bytes() == before
    battle.close()
    assert list(report) == ["turn", "log", "title", "result", "stands", "cpts", "open"] and report["turn"] == 2
    assert [len(entry) for entry in report["log"]] == [3, 3, 3, 3, 5, 3]
    assert report["log"][-1] == {"turn": 2, "text": "Note: Été", "undone": True}
    assert (report["log"][4]["deck"], report["log"][4]["card"]) == (
        "french",
        battle.state.shown[DeckName.FRENCH].card.title,
    )


@pytest.mark.parametrize("how", ["no bytes", "text", "cut by one byte", "one letter changed", "a later format"])
def test_report_names_what_is_wrong_with_a_file(run, tmp_path, how):
    spoil, problem = SPOILERS[how]
    spoil(played(tmp_path / "game.sedan"))
    done = run("report", "game.sedan")
    assert (done.returncode, done.stdout) == (1, "") and done.stderr.startswith(f"game.sedan {WORDS[problem]}")


def test_report_creates_no_game_and_overwrites_none(run, tmp_path):
    assert "does not exist" in run("report", "game.sedan").stderr and not list(tmp_path.iterdir())
    before = played(tmp_path / "game.sedan").read_bytes()
    assert run("report", "game.sedan", "--format", "html", "-o", "game.sedan").returncode == 1
    assert (tmp_path / "game.sedan").read_bytes() == before


def test_reports_and_the_kit_need_no_display(run, tmp_path):
    played(tmp_path / "game.sedan")
    for kind in ("html", "pdf"):
        assert run("report", "game.sedan", "--format", kind, "-o", f"report.{kind}").returncode == 0
    assert run("kit", "-o", "kit.pdf", "--paper", "letter").returncode == 0
    assert "The story" in (tmp_path / "report.html").read_text("utf-8") and PdfReader(tmp_path / "report.pdf").pages
    assert PdfReader(tmp_path / "kit.pdf").pages[0].mediabox[2:] == [612, 792]


def test_tables_are_checked_imported_and_exported(run, tmp_path):
    (tmp_path / "in.txt").write_bytes(TABLE.replace(",", ";").replace(".", ",").replace("R-35", "r35").encode("cp1252"))
    checked = run("tables", "check", "in.txt")
    assert checked.stdout == TABLE and "Row 3: Char D2 modifié is new" in checked.stderr
    assert run("--data-dir", "club", "tables", "import", "in.txt").returncode == 0
    assert run("tables", "export", "out.csv", "--data-dir", "club").returncode == 0
    assert (tmp_path / "out.csv").read_text("utf-8-sig") == TABLE

    before = DataFolder(tmp_path / "club").tables.user
    (tmp_path / "bad.csv").write_text(TABLE.replace("10.5", "3").replace("d8", "d7x"), "utf-8")
    refused = run("tables", "import", "bad.csv", "--data-dir", "club")
    assert refused.returncode == 1 and "Row 3" in refused.stderr
    assert DataFolder(tmp_path / "club").tables.user == before


@pytest.mark.parametrize("form", ["html", "forum", "text", "json"])
def test_a_report_for_the_players_holds_a_secret_only_when_it_is_asked_to(tmp_path, capsys, form):
    battle = new_battle(tmp_path / "game.sedan")
    do(battle, Note("Duds", private=True), Note("Sunny"))
    for asked in ([], ["--secrets"]):
        assert main(["report", str(battle.path), "--format", form, *asked]) == 0
        out, err = capsys.readouterr()
        assert "Sunny" in out and not err
        assert ("Duds" in out) == (bool(asked) or form in ("text", "json"))
    battle.close()
