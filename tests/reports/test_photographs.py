"""The report with the referee's photographs and words, in each format."""

import base64
import io

import pytest
from attrs import evolve
from pypdf import PdfReader
from selectolax.lexbor import LexborHTMLParser

from sedan_assistant.cli import main
from sedan_assistant.printing.pdf import report_pdf
from sedan_assistant.reports.battle_report import chapters_of, report
from sedan_assistant.reports.forum import forum_text
from sedan_assistant.reports.pages import web_page
from sedan_assistant.rules.corrections.of_rolls import StrikeOut
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.tables.ranges import Band
from sedan_assistant.rules.turns import NextTurn
from sedan_assistant.storage.album import Album, Rewrite, id_of
from sedan_assistant.views.commands import ChangeAlbum
from sedan_assistant.views.secrecy import Seen, Viewer
from tests.games import do, new_battle
from tests.storage.photographs import jpeg
from tests.table import HOSTILE
from tests.taught import taught_battle

RED, BLUE, GREEN = jpeg("red"), jpeg("blue", (32, 48)), jpeg("green")
ALBUM = Album("We met at seven.\n\nIt rained.", "Home by ten.").adding(BLUE, 2).adding(RED, 1).adding(GREEN, 2)
ALBUM = ALBUM.captioning(id_of(RED.data), "The bridge")


@pytest.fixture
def table():
    """The R-35 is lost on turn 1, and turn 2 has a note."""
    table = taught_battle()
    table.attack(1, 6, target=51, band=Band.SHORT)
    table.do(NextTurn())
    table.do(Note("Dusk"))
    return table


def blocks(table, album=ALBUM):
    return report("Stonne", table.journal, None, album=album)


def parts(table, album):
    return chapters_of(Seen(table.journal, Viewer.TABLE), album)


def rewritten(table, place, text):
    chapter = parts(table, Album())[place][0]
    return Album().rewriting(Rewrite(chapter.first, chapter.last, text, chapter.text))


def jpegs_in(html):
    addresses = (each.attributes["src"] for each in LexborHTMLParser(html).css("img"))
    return [base64.b64decode(each.removeprefix("data:image/jpeg;base64,"), validate=True) for each in addresses]


def test_the_web_page_holds_each_photograph_in_the_order_of_the_turns(table):
    html = web_page(blocks(table))
    assert jpegs_in(html) == [RED.data, BLUE.data, GREEN.data]
    described = [each.attributes["alt"] for each in LexborHTMLParser(html).css("img")]
    assert described == ["The bridge", "Photograph 2", "Photograph 3"]


def test_the_forum_text_marks_each_photographs_place(table):
    assert "We met at seven.\n\nIt rained.\n\nTHE STORY" in (text := forum_text(blocks(table)))
    assert (
        "range.\n\n[Photograph 1: The bridge]\n\nTurn 2\n\nDusk.\n\n[Photograph 2]\n[Photograph 3]\n\nHome by ten."
        in text
    )


def test_the_pdf_keeps_every_photograph_whole_and_with_its_caption(table, qapp):
    album = Album()
    for number in range(12):
        picture = jpeg((20 * number, 0, 0), (32, 48) if number % 3 else (48, 32))
        album = album.adding(picture, 1 + number // 5 % 2).captioning(id_of(picture.data), f"Snapshot{number}")
    pages = PdfReader(io.BytesIO(report_pdf(blocks(table, album)))).pages
    # The other pictures are drawings, which are at least twice as wide as they are high.
    drawn = [sum(each.image.width < 2 * each.image.height for each in page.images) for page in pages]
    assert drawn == [page.extract_text().count("Snapshot") for page in pages] and sum(drawn) == 12 and len(pages) > 1


@pytest.mark.parametrize("text", HOSTILE[:-1])
def test_the_referees_words_stay_text(table, text):
    album = evolve(rewritten(table, 0, text), opening=text, closing=text).adding(RED, 1)
    html = LexborHTMLParser(web_page(blocks(table, album.captioning(id_of(RED.data), text))))
    assert [each.text() for each in html.css("p, figcaption")].count(text) == 4
    assert [each.attributes["alt"] for each in html.css("img")] == [text]


def test_a_damaged_photograph_is_left_out_and_the_report_says_so(table):
    html = web_page(blocks(table, evolve(ALBUM, files={id_of(RED.data): RED.data[:-9], id_of(BLUE.data): BLUE.data})))
    assert jpegs_in(html) == [BLUE.data] and html.count("Left out, as damaged") == 2


def test_the_photographs_of_a_turn_that_was_undone_join_the_last_one(table):
    table.undo()
    table.undo()
    assert [len(photographs) for _, _, photographs in parts(table, ALBUM)] == [3]


def test_a_rewrite_stands_for_its_own_turn_and_is_known_to_be_stale_after_a_correction(table):
    album = rewritten(table, 0, "One shot did it.")
    chapter, own, _ = parts(table, album)[0]
    assert own.instead_of == chapter.text and "short range" not in forum_text(blocks(table, album))
    table.do(StrikeOut(table.last_roll))
    chapter, own, _ = parts(table, album)[0]
    assert own.instead_of != chapter.text
    assert "Turn 1\n\nOne shot did it.\n\nTurn 2\n\nDusk." in forum_text(blocks(table, album))


def test_rewritten_quiet_turns_keep_their_bounds_and_notice_what_happens_later(table):
    for _ in range(2):
        table.do(NextTurn())
    album = rewritten(table, 2, "Both sides dug in.")
    for command in (Note("Rain"), NextTurn()):
        table.do(command)
    (quiet, own, _), (last, none, _) = parts(table, album)[2:]
    assert (quiet.heading, last.heading, none) == ("Turns 3 and 4", "Turn 5", None)
    assert quiet.text == "Rain." != own.instead_of


@pytest.mark.parametrize("form", ["html", "pdf", "forum"])
def test_the_report_command_writes_one_file_with_the_album(tmp_path, qapp, form):
    battle = new_battle(tmp_path / "game.sedan")
    do(battle, ChangeAlbum(lambda _: ALBUM.rewriting(Rewrite(1, 1, "We waited.", "All was quiet."))))
    battle.close()
    (folder := tmp_path / "out").mkdir()
    file = folder / f"report.{form.replace('forum', 'txt')}"
    assert main(["report", str(battle.path), "--format", form, "-o", str(file)]) == 0
    assert list(folder.iterdir()) == [file]
    if form == "pdf":
        text = " ".join(" ".join(page.extract_text() for page in PdfReader(file).pages).split())
        assert sum(len(page.images) for page in PdfReader(file).pages) == 3
    else:
        text = file.read_text("utf-8")
        assert (len(jpegs_in(text)) if form == "html" else text.count("[Photograph")) == 3
    assert all(words in text for words in ("We met at seven.", "We waited.", "The bridge", "Home by ten."))
    assert "All was quiet" not in text
