"""Only the window of secrets shows or says a secret."""

import re

import pytest
from attrs import evolve
from PySide6.QtWidgets import QTextEdit, QWidget

from sedan_assistant.rules.battle.scenario import HiddenStands
from sedan_assistant.rules.notepad import Note, RollPrivately
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.ui.dialogs.help import AboutDialog
from sedan_assistant.ui.dialogs.players import PlayersScreen
from sedan_assistant.ui.dialogs.this_battle import ThisBattle
from sedan_assistant.ui.dialogs.unsaved import UnsavedDialog
from tests.ui.referee import settle
from tests.ui.screens import every_page, openers
from tests.ui.test_speech import ear  # noqa: F401
from tests.views.test_secrecy import SECRETS

SECRET = "quarry|orchard|Fog|PzKpfw IV|Char B1|Only the"


@pytest.fixture
def secrets(battle):
    battle.app.play_scenario(SECRETS)
    settle()
    battle.press("F5")
    battle.window.activateWindow()
    battle.resize(1366, 690)
    return battle


def on_show(*windows):
    widgets = [each for window in windows for each in window.findChildren(QWidget) if each.isVisible()]
    texts = [each.toPlainText() if isinstance(each, QTextEdit) else each.accessibleName() for each in widgets]
    return "\n".join(texts)


def players(referee):
    return on_show(referee.window.dialog(PlayersScreen))


def test_undo_takes_a_secret_out_of_every_window_and_it_is_not_spoken(secrets, ear):  # noqa: F811
    secrets.press("N", "N", "N", "F4")
    assert len(set(re.findall(SECRET, on_show(secrets.window)))) == 4
    secrets.press("Ctrl+Z")
    ear.clear()
    secrets.press("Ctrl+Z")
    assert ear and not re.search(SECRET, on_show(secrets.window) + players(secrets) + " ".join(ear))


def test_a_secret_reminder_waits_until_the_players_are_told(secrets):
    secrets.press("N", "N", "N")
    both = on_show(secrets.window) + players(secrets)
    assert both.count("A secret reminder is due") > 1 and "Fog" not in both
    secrets.tap("A secret reminder is due")
    secrets.pick("Tell the players")
    assert "Fog" in players(secrets) and "secret reminder" not in players(secrets)


def test_a_stand_is_hidden_moved_and_added_in_a_battle_with_no_scenario(battle):
    battle.press("Ctrl+B")
    battle.click("Hidden stands", "Hide a French stand")
    battle.pick("Somua")
    battle.fill("Where Somua", "the quarry")
    battle.fill("New hidden French stands", "FCM-36")
    battle.click("Close")
    assert [(each.name, each.hiding) for each in battle.state.stands if each.is_hidden] == [
        ("Somua", "the quarry"),
        ("FCM-36", ""),
    ]
    assert "Somua (55) is now hidden." in battle.screen and not re.search("quarry|FCM|55, Somua", battle.screen)


def test_a_note_starts_private_and_is_switched_edited_and_removed(secrets):
    def board():
        return " ".join(line.offer.label for line in secrets.board.log.lines if line.isVisible())

    secrets.press("Ctrl+B")
    secrets.click("Notes")
    secrets.fill("New note", "The charges are duds")
    assert "duds" not in board()
    secrets.fill("Note: The charges", "The bridge stands")
    secrets.click("Put it in the report")
    assert "The bridge stands" in board() and "duds" not in board()
    secrets.click("Remove the note")
    assert not secrets.state.notes and "bridge stands" not in board()


def test_a_private_roll_shows_only_in_the_window_of_secrets(secrets):
    secrets.press("Ctrl+B")
    secrets.click("Private roll", "Roll a d20 in private")
    assert "d20 shows" in secrets.screen
    secrets.click("Close")
    secrets.press("Ctrl+B")
    assert "d20" not in on_show(secrets.window) + players(secrets)


@pytest.mark.parametrize("asked", [False, True])
def test_a_report_holds_the_secrets_only_once_they_are_asked_for(secrets, tmp_path, asked):
    if asked:
        secrets.press("Ctrl+B")
        secrets.click("Secrets in the report", "Close")
    secrets.menu("Report as a web page")
    secrets.pick_file(tmp_path / "report.html")
    assert bool(re.search(SECRET, (tmp_path / "report.html").read_text("utf-8"))) == asked
    assert ("includes the secrets" in secrets.notice) == asked


def test_no_window_tells_apart_two_games_that_differ_only_in_secrets(referee):
    hidden = HiddenStands("2 x Somua, minefield", "the wood")
    other = evolve(SECRETS, french=evolve(SECRETS.french, briefing="Wait.", hidden=(hidden,)), reminders=())
    texts = []
    for scenario, word in ((SECRETS, "Left"), (other, "Right")):
        referee.app.play_scenario(scenario)
        settle()
        for command in (Note(word, private=True), RollPrivately("d6" if word == "Left" else "d8"), NextTurn()):
            referee.window.controller.send(command)
        texts.append({"board": on_show(referee.window)})
        for opener in openers(referee):
            dialog = opener()
            # These two name the game's file, which differs.
            if not isinstance(dialog, AboutDialog | UnsavedDialog):
                texts[-1][type(dialog).__name__] = on_show(dialog)
            if isinstance(dialog, ThisBattle):
                texts[-1] |= {page: on_show(dialog) for page, _ in every_page(dialog)}
            dialog.close()
    assert texts[0] == texts[1] and len(texts[0]) > 20


def test_a_note_that_is_being_typed_is_kept_private_when_its_window_closes(referee):
    referee.press("Ctrl+B")
    referee.click("Notes")
    referee.keys("The ford is mined")
    referee.click("Close")
    assert [(note.text, note.private) for note in referee.game.state.notes] == [("The ford is mined", True)]


def test_a_note_that_is_being_typed_is_kept_at_quit_though_other_text_is_unsent(launch):
    referee = launch()
    referee.press("Ctrl+B")
    referee.click("Reminders")
    referee.fill("New secret reminder", "4 Fog", enter=False)
    referee.click("Notes")
    referee.keys("The ford is mined")
    referee.window.close()
    settle()
    assert [note.text for note in launch().game.state.notes] == ["The ford is mined"]
