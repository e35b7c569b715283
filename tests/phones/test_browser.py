"""The pages in Chromium, over plain HTTP from a name that is not localhost, as on a real phone."""

import os
import re
import shutil
from contextlib import closing

import pytest

from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.rolls import Sabotaged, ScareRolled
from sedan_assistant.rules.forces.hiding import Reveal
from sedan_assistant.rules.forces.roster import RenameStand
from sedan_assistant.rules.notepad import Note
from sedan_assistant.session import console
from sedan_assistant.storage.game import Game
from sedan_assistant.views.seats import Players
from tests.campaign import tagged
from tests.games import open_battle
from tests.midgame import midgame
from tests.phones.hands import FIGHTERS_TAKEN_BACK, H35, LURKER, MASKED_CORRECTION, ZOUAVES, Served, attacks, serving

NAMES = ("chromium", "chromium-browser", "google-chrome", "msedge")
BROWSER = next(filter(None, map(shutil.which, NAMES)), None)
pytestmark = pytest.mark.skipif(not BROWSER and not os.environ.get("CI"), reason="no Chromium or Chrome is on PATH")
# Whatever is too small for a finger, or sticks out of the page.
MISFITS = """[...document.querySelectorAll("button, input, #game *:not(use)")].filter((each) => {
    const box = each.getBoundingClientRect(), control = each.matches("button, input");
    return box.width && (box.right > innerWidth + 0.5 || (control && Math.min(box.width, box.height) < 43.9));
}).map((each) => each.outerHTML.slice(0, 120))"""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    assert BROWSER, "CI must have a browser"
    with sync_playwright() as playwright:
        rules = "--host-resolver-rules=MAP laptop.test 127.0.0.1"
        yield playwright.chromium.launch(executable_path=BROWSER, args=[rules, "--no-proxy-server"])


class Page:
    def __init__(self, browser, link, **options):
        self.page, self.errors = browser.new_page(viewport={"width": 360, "height": 640}, **options), []
        self.page.set_default_timeout(15_000)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", lambda said: "Content Security" in said.text and self.errors.append(said.text))
        self.page.goto(link)
        self.shows("● Connected")

    def button(self, name):
        start = f"{name}," if isinstance(name, int) else name
        pattern = re.compile(f"^{re.escape(start)}" + ("$" if start.isdecimal() else ""))
        return self.page.get_by_role("button", name=pattern).first

    def tap(self, *names):
        """Each waits for the laptop's answer, and the page is measured on the way."""
        for name in names:
            # On a busy machine the page can be behind, and a button that has lapsed is rightly refused.
            for pause in (60, 1000, 3000):
                with self.page.expect_response("**/tap") as answer:
                    self.button(name).click()
                self.page.wait_for_timeout(pause)
                if answer.value.ok or "moved on" not in answer.value.text():
                    break
            assert answer.value.ok, (name, answer.value.text())
            assert self.page.evaluate(MISFITS) == []

    def type(self, field, text):
        self.page.get_by_role("textbox", name=field).fill(text)
        with self.page.expect_response("**/tap"):
            self.page.keyboard.press("Enter")

    def shows(self, text, seconds=15):
        self.page.get_by_text(text).first.wait_for(timeout=seconds * 1000)


@pytest.fixture
def open_page(browser):
    pages = []
    yield lambda link, **options: pages.append(Page(browser, link, **options)) or pages[-1]
    for each in pages:
        each.page.close()
    assert [error for each in pages for error in each.errors] == []


def test_a_whole_battle_from_the_referees_page(begin, open_page):
    with closing(Served(lambda: begin(dice="table", cards="table"), name="laptop.test")) as served:
        referee, table = open_page(served.link("referee")), open_page(served.link("table"))
        assert not referee.page.evaluate("isSecureContext")
        table.page.wait_for_function("document.querySelector('img')?.naturalWidth > 0")
        referee.tap("Cards", "Deal a sequence card", "1. ", "Roll the German Cpts", "8", "Spend a German")
        referee.tap("Shoot", 1, 52, "Short", "1", "Re-roll", "2")
        referee.tap(2, 51, "Assault", "First, the Panzer Scare", 52, ZOUAVES, "Roll the Scare")
        referee.tap("1", "6")
        table.shows("Remove from play: infantry (52)")
        referee.tap("Done", "Roll the assault", "6", "Stands", 1, "Mark as pinned", "Rally", 1, "Done")
        referee.tap("Cards", "Next turn", "Draw: Event", "Use only these seven", "5. This looks like Sabotage")
        referee.tap("Roll for 3", "6", "1", "Done", "Draw: French", "1. One artillery", "Aim the French")
        referee.tap(3, "Roll the strike", "d10", "9", "Undo", "Redo", "Secrets", "Reveal Lurker", "Bring on now", "Log")
        referee.type("New note", "A close thing")
        referee.tap(
            "Cards", "The ford", "German holds it", "Dice", "For all to see", "d6", "3", "Back", "Terrain", "Back"
        )
        referee.tap("Next turn", "Next turn", "French victory")
        table.shows("French victory")
    state = Game.read(served.battle.path).state
    assert (state.result, state.turn, state.outline.objectives[1].held_by) == ("French victory", 3, "german")
    assert len(state.last(ScareRolled).tests) == 3 and state.last(Sabotaged).victim


def test_a_whole_battle_from_two_sides_with_no_referee(begin, open_page, monkeypatch):
    monkeypatch.setattr(console, "SAME_MOMENT_SECONDS", 0)
    with closing(Served(begin, Players.ALL, "laptop.test")) as served:
        german, french = open_page(served.link("german")), open_page(served.link("french"), color_scheme="dark")
        german.tap(
            "Orders", "Cards", "Deal a sequence card", "Roll the German", "Draw: German", "Shoot", LURKER, 53, "Long"
        )
        french.tap("Orders", "Roll the French", "Spend", "Shoot", 54, LURKER, "Short", "Undo shot", H35, 1, "Medium")
        german.tap(2, 51, "Assault", "First, the Panzer Scare")
        french.tap("To do: Panzer Scare", "Pick the stands", ZOUAVES, "Roll the Scare for 2", "Done")
        german.tap("Cards", "Next turn", "The mill", "German holds it")
        french.shows("“The mill”")
        french.tap("Cards", "Next turn", "Next turn", "German victory")
        german.shows("German victory")
        assert "Somua" not in german.page.content() and "Take it" not in french.page.content()
        colours = [each.page.evaluate("getComputedStyle(document.body).backgroundColor") for each in (german, french)]
    assert colours == ["rgb(231, 226, 212)", "rgb(22, 25, 26)"] and served.battle.state.result == "German victory"


@pytest.mark.parametrize(
    ("source", "taps", "name"),
    [("cards", FIGHTERS_TAKEN_BACK, "Fire it after all"), ("dice", MASKED_CORRECTION, "Strike out the change")],
    ids=["fighters", "mask"],
)
def test_a_notices_button_has_a_line_of_its_own_above_undo(begin, open_page, source, taps, name):
    with closing(Served(lambda: begin(**{source: "table"}), name="laptop.test")) as served:
        referee = open_page(served.link("referee"))
        referee.tap(*taps)
        button, undo = (referee.button(each).bounding_box() for each in (name, "Undo"))
        assert button["height"] < 50 and button["y"] + button["height"] <= undo["y"]
        referee.tap(name)


def test_quick_taps_make_one_shot_each_and_a_double_tap_no_second(tmp_path, open_page):
    game = midgame(tmp_path, tmp_path / "a.sedan")
    with closing(Served(lambda: open_battle(game), name="laptop.test")) as served:
        french, before = open_page(served.link("french")), len(served.battle.journal.actions)
        for firer in (51, 52, 51):
            for name in (firer, 14, "Medium"):
                french.button(name).click()
        french.button(55).click()
        french.button(2).click()
        french.button("Long").dblclick()
        french.shows("Somua (55) fires at PzKpfw IV (2)")
        french.tap("Cards", "Stands", "Orders", "Log")
    assert len(served.battle.journal.actions) == before + 4


def test_names_stay_text_and_typing_survives_a_change(begin, open_page):
    markup = '<img src=x onerror="document.title=1">' + "W" * 80
    with closing(Served(begin, name="laptop.test")) as served:
        referee = open_page(served.link("referee"))
        referee.tap("Log")
        referee.page.get_by_role("textbox").press_sequentially("Half a no")
        served.send(RenameStand(tagged(served.battle, 1).id, markup))
        served.send(Note(markup))
        referee.shows("Note: <img src=x")
        assert referee.page.evaluate("document.activeElement.value") == "Half a no"
        referee.tap("Stands", 1, "Close", "Shoot", 1, 51, "Short")
        assert referee.page.locator("img").count() == 0


def test_typed_secrets_go_only_where_they_were_meant(begin, open_page):
    with closing(Served(begin, name="laptop.test")) as served:
        referee = open_page(served.link("referee"))
        referee.tap("Secrets")
        note = referee.page.get_by_role("textbox", name="New note")
        note.fill("Half a no")
        referee.tap("For the report")
        referee.page.get_by_placeholder("Note for the report").wait_for()
        assert note.input_value() == "Half a no"
        referee.page.get_by_role("textbox", name="Where Zouaves").fill("the loft")
        served.send(Reveal((tagged(served.battle, ZOUAVES).id,)))
        referee.button("Reveal Zouaves").wait_for(state="detached")
        assert referee.page.get_by_role("textbox", name="Where H-35").input_value() == ""


def test_a_tap_whose_answer_is_lost_is_sent_again_and_counts_once(begin, open_page):
    with closing(Served(begin)) as served:
        german = open_page(served.link("german"))
        german.tap(1, 51)
        german.page.route("**/tap", lambda route: (route.fetch(), route.abort()), times=1)
        german.tap("Short")
    assert len(attacks(served.battle.state)) == 1


def test_a_page_says_that_the_laptop_is_gone_and_finds_it_again(tmp_path, open_page):
    game = midgame(tmp_path, tmp_path / "a.sedan")
    with serving(game, tmp_path, "--players", "play", "--port", "0") as (_, links):
        german = open_page(links["german"])
    german.shows("Lost the laptop", 10)
    with serving(game, tmp_path, "--players", "play"):
        german.shows("● Connected", 5)
        german.tap(2, 58, "Short")
    assert Game.read(game).state.last(AttackRolled).shots[0].firer == "PzKpfw IV (2)"


def test_a_silent_laptop_counts_as_gone(begin, open_page, monkeypatch):
    monkeypatch.setattr("sedan_assistant.phones.server.HEARTBEAT_SECONDS", 60)
    with closing(Served(begin)) as served:
        page = open_page(served.link("table"))
        page.page.route("**/events*", lambda route: None)
        page.shows("Lost the laptop", 10)


def test_new_codes_wipe_an_open_page(begin, open_page):
    with closing(Served(begin, Players.LOOK)) as served:
        german = open_page(served.link("german"))
        german.shows("Take it.")
        served.server.change_keys({})
        german.shows("Scan the code on the laptop again")
        assert "Take it" not in german.page.content()
