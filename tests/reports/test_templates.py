"""Every block reaches each kind of page, and a user's text stays text there."""

import subprocess
import sys
from typing import get_args

import pytest
from selectolax.lexbor import LexborHTMLParser

from sedan_assistant.printing.pdf import document
from sedan_assistant.reports import pages
from sedan_assistant.reports.charts import Chart
from sedan_assistant.ui.widgets.reader import Reader
from tests.storage.photographs import jpeg

TEXT = '<u>l\'Eure</u> &amp; "{{ 7 * 7 }}"'
SQUARE = pages.Drawing('<svg viewBox="0 0 9 9"><rect width="9" height="9"/></svg>', "A square", 9, 9)
FIGURES = [pages.Figure(SQUARE, TEXT, TEXT), pages.Figure(SQUARE, TEXT, struck=True)]
# Each block, and how many times it shows the text.
WORDED = [
    (pages.Heading(TEXT), 1),
    (pages.Paragraph(TEXT), 1),
    (pages.Paragraph(TEXT, TEXT), 2),
    (pages.Bullets([TEXT]), 1),
    (pages.Grid([TEXT], [[TEXT]]), 2),
    (pages.Banner(TEXT), 1),
    (pages.Banner(TEXT, [("german", TEXT, TEXT), ("french", TEXT, "")]), 4),
    (pages.Photos([pages.Photo(1, TEXT, 48, 32, jpeg("red").data)]), 1),
    (pages.Losses(FIGURES), 3),
    (pages.Armies([pages.Army(TEXT, TEXT, "german", FIGURES), pages.Army(TEXT, "", "french", [])]), 6),
]


def web_body(block):
    return LexborHTMLParser(pages.web_page([pages.Heading("Title"), block])).body


def test_these_tests_know_every_kind_of_block():
    assert {type(block) for block, _ in WORDED} | {Chart, pages.Drawing, pages.Picture, pages.PageBreak} == set(
        get_args(pages.Block)
    )


@pytest.mark.parametrize(("block", "times"), WORDED)
def test_text_stays_text_on_the_web_on_paper_and_in_a_window(qapp, block, times):
    reader = Reader("Test")
    reader.put([block])
    for shown in (web_body(block).text(), document([block], 30, 1700).toPlainText(), reader.toPlainText()):
        assert shown.count(TEXT) == times


def test_a_chart_keeps_its_words_as_text():
    chart = Chart(TEXT, (TEXT,), (1,), (2,), (TEXT, TEXT))
    svg = web_body(chart).css_first("svg")
    assert svg.text().count(TEXT) == 4 and svg.attributes["aria-label"] == chart.described()


@pytest.mark.parametrize("block", [SQUARE, Chart("Dice", ("1",), (None,), (2,), ("Rolled", "Expected"))])
def test_a_picture_is_svg_on_the_web_and_an_image_on_paper(qapp, block):
    assert web_body(block).css_first("svg rect") and "<img" in document([block], 30, 1700).toHtml()


def test_a_battle_opens_without_jinja(tmp_path, pytestconfig):
    script = """
import os, sys
from PySide6.QtWidgets import QApplication
from sedan_assistant import cli

def first_paint(*_):
    (window,) = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    window.grab()
    print(type(window).__name__, "jinja2" in sys.modules, flush=True)
    os._exit(0)

os.environ["QT_QPA_PLATFORM"] = "offscreen"
QApplication.exec = first_paint
cli.main(sys.argv[1:])
"""
    command = [sys.executable, "-c", script, "--data-dir", tmp_path]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=120)
    assert done.stdout.split() == ["BattleWindow", "False"], done.stderr
