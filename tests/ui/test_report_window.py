"""The report's window: the referee's photographs and words, and what is saved from it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QPlainTextEdit

from sedan_assistant.rules.forces.roster import SetStatus
from sedan_assistant.rules.pieces import Status
from sedan_assistant.storage.album import MAX_CAPTION, id_of, photograph_of
from sedan_assistant.views.commands import ChangeAlbum
from tests.snapshots import snapshot
from tests.ui.referee import settle, showing
from tests.ui.test_drops import drop

MINE = "The Eure held the square."


def album(referee):
    return referee.window.controller.session.album


def order(referee):
    return [(each.id, each.turn) for each in album(referee).photographs]


def paragraph(referee):
    return referee.find(QPlainTextEdit, "Turn 4")


def press(referee, name, which):
    referee.click_on([each for each in showing(referee.front, QAbstractButton) if name in each.accessibleName()][which])


@pytest.fixture
def editor(battle):
    battle.menu("Report and photographs")
    return battle


@pytest.fixture
def two(editor):
    """The ids of two photographs of turn 4."""
    red, blue = (photograph_of(snapshot(colour)) for colour in ("red", "blue"))
    editor.window.controller.run(ChangeAlbum(lambda album: album.adding(red, 4).adding(blue, 4)))
    settle()
    return id_of(red.data), id_of(blue.data)


def test_a_chosen_picture_joins_the_turn_with_no_log_line(editor, tmp_path, qtbot):
    log, window = editor.log, editor.front
    (tmp_path / "table.jpg").write_bytes(snapshot())
    editor.click("Add photographs…")
    editor.pick_file(tmp_path / "table.jpg")
    qtbot.waitUntil(lambda: window.notice.message == "Added to turn 4.")
    assert [turn for _, turn in order(editor)] == [4] and editor.log == log
    qtbot.waitUntil(lambda: "<img" in window.preview.toHtml())


def test_a_bad_file_among_dropped_pictures_is_named_and_the_rest_are_added(editor, tmp_path, qtbot):
    (tmp_path / "list.jpg").write_text("3 x R-35")
    (tmp_path / "table.jpg").write_bytes(snapshot())
    window = editor.front
    drop(editor, tmp_path / "list.jpg", tmp_path / "table.jpg", on=window.preview)
    qtbot.waitUntil(lambda: "list.jpg is not added. It is not a JPEG" in window.notice.message)
    assert len(order(editor)) == 1


def test_a_picture_dropped_on_a_blank_is_not_taken_for_text(editor, two, tmp_path, qtbot):
    for colour, kind, name in (("green", QPlainTextEdit, "The opening"), ("white", QLineEdit, "caption")):
        (file := tmp_path / f"{colour}.jpg").write_bytes(snapshot(colour))
        editor.front.notice.clear()
        editor.front.scroller.ensureWidgetVisible(blank := editor.find(kind, name))
        assert drop(editor, file, on=blank) == Qt.DropAction.CopyAction
        qtbot.waitUntil(lambda: editor.front.notice.message == "Added to turn 4.")
        settle()
    editor.click("Close")
    assert not album(editor).opening and [each.caption for each in album(editor).photographs] == [""] * 4


def test_a_turn_is_rewritten_and_goes_back_to_the_apps_words(editor, qtbot):
    box = paragraph(editor)
    apps = box.toPlainText()
    box.setPlainText(MINE)
    qtbot.waitUntil(lambda: MINE in editor.front.preview.toPlainText())
    assert paragraph(editor) is box and apps not in editor.front.preview.toPlainText()
    press(editor, "go back to the app's words", 0)
    assert paragraph(editor).toPlainText() == apps and not album(editor).rewrites
    editor.click_on(editor.front.notice.button)
    assert paragraph(editor).toPlainText() == MINE
    paragraph(editor).clear()
    press(editor, "go back to the app's words", 0)
    assert paragraph(editor).toPlainText() == apps and not album(editor).rewrites


def test_a_correction_to_a_rewritten_turn_is_pointed_out(editor, qtbot):
    paragraph(editor).setPlainText(MINE)
    qtbot.waitUntil(lambda: bool(album(editor).rewrites))
    assert "has changed" not in editor.screen
    editor.window.controller.run(SetStatus((editor.stand(2).id,), Status.DESTROYED))
    settle()
    assert "This turn has changed since you rewrote it" in editor.screen and paragraph(editor).toPlainText() == MINE


def test_photographs_are_captioned_moved_removed_and_put_back(editor, two):
    red, blue = two
    editor.fill("caption", "The square", enter=False)
    press(editor, "Later", 0)
    assert order(editor) == [(blue, 4), (red, 4)] and album(editor).photographs[1].caption == "The square"
    before = album(editor)
    press(editor, "Remove", 0)
    assert order(editor) == [(red, 4)] and list(album(editor).files) == [red]
    editor.click_on(editor.front.notice.button)
    assert album(editor) == before and album(editor).files == before.files
    press(editor, "Earlier", 0)
    assert order(editor) == [(blue, 3), (red, 4)]


def test_the_numbered_files_match_the_marks_in_the_forums_text(editor, two, tmp_path):
    press(editor, "Later", 0)
    editor.click("Copy for a forum")
    text = QApplication.clipboard().text().lower()
    assert 0 < text.find("photograph 1") < text.find("photograph 2")
    (within := tmp_path / "out").mkdir()
    editor.click("Save the photographs…")
    editor.pick_file(within)
    saved = {file.name: id_of(file.read_bytes()) for file in within.glob("*/*")}
    assert saved == {"Photograph 01.jpg": two[1], "Photograph 02.jpg": two[0]}


@pytest.mark.parametrize("closed_first", [True, False])
def test_what_was_just_typed_is_kept_when_the_window_or_the_game_closes(editor, two, launch, closed_first):
    path = editor.game.path
    editor.find(QPlainTextEdit, "The opening").setPlainText("Club night.")
    editor.fill("caption", "The square", enter=False)
    paragraph(editor).setPlainText(MINE)
    if closed_first:
        editor.click("Close")
    editor.leave()
    kept = album(launch(path))
    assert (kept.opening, kept.photographs[0].caption, kept.rewrites[0].text) == ("Club night.", "The square", MINE)


def test_a_caption_that_is_refused_as_the_window_closes_is_spoken_of_on_the_board(editor, two):
    editor.fill("caption", "x" * (MAX_CAPTION + 1), enter=False)
    editor.find(QPlainTextEdit, "The closing").setPlainText("Next week, Stonne.")
    editor.click("Close")
    assert f"at most {MAX_CAPTION} characters" in editor.notice and album(editor).closing
