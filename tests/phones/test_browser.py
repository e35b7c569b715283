"""The pages in Chromium, over plain HTTP from a name that is not localhost, as on a real phone."""

import math
import os
import re
import shutil
import threading
import time
from contextlib import closing

import pytest

from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.rules.battle.rolls import Sabotaged, ScareRolled
from sedan_assistant.rules.cards.decks import Draw
from sedan_assistant.rules.forces.hiding import Reveal
from sedan_assistant.rules.forces.roster import RenameStand
from sedan_assistant.rules.notepad import Note
from sedan_assistant.rules.pieces import DeckName, Side
from sedan_assistant.rules.scenario.outline import EndBattle
from sedan_assistant.session import console
from sedan_assistant.session.battle import BattleSession
from sedan_assistant.storage.data_folder import DataFolder
from sedan_assistant.storage.game import Game
from sedan_assistant.views.commands import Undo
from sedan_assistant.views.seats import Players
from tests.campaign import tagged
from tests.games import open_battle
from tests.midgame import midgame
from tests.phones.hands import (
    FIGHTERS_TAKEN_BACK,
    H35,
    LURKER,
    MASKED_CORRECTION,
    ZOUAVES,
    Hand,
    Served,
    attacks,
    serving,
    until,
)
from tests.snapshots import snapshot

NAMES = ("chromium", "chromium-browser", "google-chrome", "msedge")
BROWSER = next(filter(None, map(shutil.which, NAMES)), None)
pytestmark = pytest.mark.skipif(not BROWSER and not os.environ.get("CI"), reason="no Chromium or Chrome is on PATH")
# Whatever is too small for a finger, or sticks out of the page.
MISFITS = """[...document.querySelectorAll("button, input, #game *:not(use)")].filter((each) => {
    const box = each.getBoundingClientRect(), control = each.matches("button, input");
    return box.width && (box.right > innerWidth + 0.5 || (control && Math.min(box.width, box.height) < 43.9));
}).map((each) => each.outerHTML.slice(0, 120))"""
HAS_DRAWN = """(parts) => Object.entries(parts).every(([id, html]) => {
    const fresh = document.createElement("template");
    fresh.innerHTML = html.trim();
    return fresh.content.textContent === document.getElementById(id).textContent;
})"""
IN_REACH = """(each) => {
    const box = each.getBoundingClientRect();
    return each.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}"""
# The clicks carry their own times, since a busy machine would space them further apart.
DRUM = """async ([clientX, clientY, taps]) => {
    const start = performance.now();
    for (let tap = 0; tap < taps; tap++) {
        const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY });
        Object.defineProperty(click, "timeStamp", { value: start + 130 * tap });
        document.elementFromPoint(clientX, clientY).dispatchEvent(click);
        await new Promise((done) => setTimeout(done, 130));
    }
}"""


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
        self.touched = (0, 0), 0
        self.shows("● Connected")

    def button(self, name):
        start = f"{name}," if isinstance(name, int) else name
        pattern = re.compile(f"^{re.escape(start)}" + ("$" if start.isdecimal() else ""))
        return self.page.get_by_role("button", name=pattern).first

    def place(self, name):
        self.button(name).scroll_into_view_if_needed()
        box = self.button(name).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, name):
        """It waits only where the click would be the second half of a double tap."""
        (before, when), place = self.touched, self.place(name)
        if math.dist(before, place) < 60:
            self.page.wait_for_timeout(max(0, when + 0.32 - time.monotonic()) * 1000)
        self.button(name).click()
        self.touched = place, time.monotonic()

    def drum(self, place, taps):
        """Taps one place every 130 ms as iOS does, which gives each click a `detail` of 1."""
        self.page.wait_for_timeout(320)
        self.page.evaluate(DRUM, [*place, taps])
        self.page.wait_for_timeout(400)

    def catch_up(self, served, seat):
        phone = self.page.evaluate("sessionStorage.phone")
        parts = served.do(lambda: served.room.parts(seat, phone))
        until(lambda: self.page.evaluate(HAS_DRAWN, parts))

    def is_in_reach(self, locator):
        return locator.evaluate(IN_REACH)

    def tap(self, *names):
        """Each waits for the laptop's answer, and the page is measured on the way."""
        for name in names:
            # On a busy machine the page can be behind, and a button that has lapsed is rightly refused.
            for pause in (60, 1000, 3000):
                with self.page.expect_response("**/tap") as answer:
                    self.click(name)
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
                french.click(name)
        french.click(55)
        french.click(2)
        french.page.wait_for_timeout(320)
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


def test_a_half_edited_hiding_place_survives_a_change_of_tab(begin, open_page):
    with closing(Served(begin)) as served:
        referee = open_page(served.link("referee"))
        referee.tap("Secrets")
        where = referee.page.get_by_role("textbox", name="Where Zouaves")
        assert where.input_value()
        where.fill("the loft")
        referee.tap("Shoot", "Secrets")
        assert where.input_value() == "the loft"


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
        german, referee = open_page(links["german"]), open_page(links["referee"])
        german.tap(2)
        referee.tap("Log")
        referee.page.get_by_role("textbox").fill("Half a no")
    german.shows("Lost the laptop", 10)
    with serving(game, tmp_path, "--players", "play"):
        german.shows("● Connected", 5)
        for each in (german, referee):
            each.shows("The laptop has started again")
        german.tap(2, 58, "Short")
        referee.tap("Log")
        assert referee.page.get_by_role("textbox").input_value() == "Half a no"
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


@pytest.fixture
def crowded(tmp_path):
    """A battle on turn 4 with 30 stands a side."""
    game = midgame(tmp_path, tmp_path / "a.sedan", copies=2)
    folder = DataFolder(tmp_path)
    with closing(Served(lambda: BattleSession(Game.open(game, folder.backups), folder), Players.ALL)) as served:
        yield served


def act(served, hand, *names):
    served.do(lambda: hand.tap(*names))
    served.server.changed()


DEEDS = (
    ("french", "Shoot", 54, 2, "Short"),
    ("french", "Stands", 51, "Hide infantry"),
    ("french", "Orders", "Reveal H-35"),
    ("referee", "Stands", 3, "Mark as pinned"),
    ("referee", "Cards", "Draw: German"),
    ("referee", "Cards", "Draw: Event"),
    ("referee", "Cards", "Deal a sequence card"),
    ("referee", "Secrets", "Bring on now"),
    ("referee", "Cards", "Next turn"),
)


@pytest.mark.parametrize(
    ("seat", "taps"),
    [
        ("german", ("Roll the German", 1, 52, "Short", "Cards", "Spend a German", "Terrain", "Stands", 3)),
        ("referee", (53, 1, "Long", "Cards", "Draw: French", "The ford", None, "Stands", 52)),
    ],
    ids=["german", "referee"],
)
def test_the_next_button_stays_put_whatever_another_seat_does_or_undoes(begin, open_page, monkeypatch, seat, taps):
    monkeypatch.setattr(console, "SAME_MOMENT_SECONDS", 0)
    with closing(Served(begin)) as served:
        others = {each: Hand(served.room, each) for each in ("french", "referee")}
        act(served, others["referee"], "Cards", "Draw: Event", "5 standard")
        phone, moved = open_page(served.link(seat)), []
        for name in taps:
            if name is None:
                phone.tap("Close")
                continue
            phone.catch_up(served, seat)
            button = phone.button(name)
            button.evaluate("(each) => each.scrollIntoView({ block: 'center' })")
            box = button.bounding_box()
            # A new turn has no Cpts to spend.
            for other, *deed in DEEDS[:-1] if name == "Spend a German" else DEEDS:
                for is_undone in (False, True):
                    served.send(Undo()) if is_undone else act(served, others[other], *deed)
                    phone.catch_up(served, seat)
                    if button.bounding_box() != box or not phone.is_in_reach(button):
                        moved.append((name, deed[-1], is_undone))
            phone.tap(name)
        assert moved == [] and len(attacks(served.battle.state)) == 1


def test_a_page_keeps_its_scroll_its_aim_and_its_menu_while_the_enemy_fires(crowded, open_page):
    german, french = open_page(crowded.link("german")), Hand(crowded.room, "french")
    for before, name, firer in (((), 28, 51), ((), 78, 52), ((), "Long", 53), (("Stands", 2), "Mark as pinned", 54)):
        german.tap(*before)
        german.catch_up(crowded, "german")
        place = german.place(name)
        act(crowded, french, firer, 12, "Short")
        german.catch_up(crowded, "german")
        assert german.is_in_reach(german.button(name)) and german.place(name) == place, name
        german.tap(name)


def test_a_tile_stays_put_in_a_sabotage_with_no_roster(tmp_path, open_page):
    with closing(
        Served(lambda: BattleSession.new(DataFolder(tmp_path), tmp_path / "a.sedan", 1, {"cards": "table"}))
    ) as served:
        referee = open_page(served.link("referee"))
        referee.tap("Cards", "Draw: Event", "Use only these seven", "5. This looks like Sabotage")
        referee.catch_up(served, "referee")
        place = referee.place("French R-35")
        for count in (1, 2):
            referee.tap("French R-35")
            referee.shows(f"Roll for {count} AFV")
            assert referee.place("French R-35") == place
        referee.drum(referee.place("Add 1 AFV"), 3)
        referee.shows("Roll for 5 AFVs")


def test_a_double_tap_counts_once_and_a_button_that_counts_takes_every_tap(begin, open_page):
    with closing(Served(begin)) as served:
        referee, journal = open_page(served.link("referee")), served.battle.journal

        def drum(name, taps=2):
            referee.catch_up(served, "referee")
            referee.drum(referee.place(name), taps)
            referee.catch_up(served, "referee")
            return len(journal.standing()) - 1

        referee.tap(1, 51)
        assert drum("Long") == 1
        referee.tap("Cards")
        assert [drum("Draw: French"), drum("Undo"), drum("Roll the German")] == [2, 1, 2]
        drum("Spend a German", 3)
        assert served.battle.state.cpts[Side.GERMAN].spent == 3
        referee.tap("Shoot", 2, 52, "More")
        drum("Add one to the roll", 3)
        referee.shows("Add to the roll: +3")


def test_a_double_tap_that_closes_a_menu_presses_nothing_beneath_it(begin, open_page):
    with closing(Served(begin)) as served:
        german = open_page(served.link("german"))
        beneath = german.place("Roll the German")
        german.tap("Stands", 1)
        german.button("Close").wait_for()
        german.drum(beneath, 2)
        german.button("Close").wait_for(state="detached")
    assert not served.battle.state.cpts


def test_back_closes_a_menu_a_page_or_an_aim_and_only_then_leaves(begin, open_page):
    with closing(Served(lambda: begin(dice="table"))) as served:
        referee = open_page(served.link("referee"))
        for taps, way_out in (
            (("Stands", 1), "Close"),
            (("Cards", "Terrain"), "Back to the tabs"),
            (("Shoot", 1, 51), "Change the firer"),
            ((1, 51, "Short"), "Change the firer"),
        ):
            referee.tap(*taps)
            referee.button(way_out).wait_for()
            referee.page.evaluate("history.back()")
            referee.button(way_out).wait_for(state="detached")
            assert referee.page.url == served.link("referee")
        referee.shows("Tap a German firer")
        referee.page.evaluate("history.back()")
        referee.page.wait_for_url("about:blank")


def test_a_warning_and_the_sign_of_a_correction_are_in_view(crowded, open_page):
    referee = open_page(crowded.link("referee"))
    referee.tap(28, 78, "Long", 28, 79)
    assert referee.is_in_reach(referee.page.get_by_text("has fired this turn"))
    referee.tap("Change the firer", "Log", "Turn 4 · infantry (28)", "Change its firer")
    referee.place(79)
    assert referee.is_in_reach(referee.page.get_by_text("Correcting a shot"))


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1024, 768)])
def test_the_tables_page_fits_30_stands_a_side_and_ends_with_the_result(crowded, open_page, width, height):
    table = open_page(crowded.link("table"))
    table.page.set_viewport_size({"width": width, "height": height})
    crowded.send(Draw(DeckName.FRENCH))
    act(crowded, Hand(crowded.room, "german"), 2, 51, "Short", 4, 52)
    table.shows("Measure to the target")

    def fits():
        lowest = (
            "Math.max(...[...document.querySelectorAll('.tile')].map((each) => each.getBoundingClientRect().bottom))"
        )
        assert table.page.locator(".tile").count() == 60 and table.page.evaluate(MISFITS) == []
        assert (
            table.page.evaluate(lowest) <= height and table.page.evaluate("main.scrollHeight - main.clientHeight") == 0
        )

    fits()
    crowded.send(EndBattle("A narrow German victory"))
    table.shows("German 2 points · French 1 point")
    fits()
    result = table.page.locator(".ending strong")
    assert result.inner_text() == "A narrow German victory" and result.bounding_box()["height"] > height / 14


def test_the_bands_hold_large_text_and_the_scare_has_room_in_landscape(crowded, open_page):
    french = open_page(crowded.link("french"))
    french.page.evaluate("document.documentElement.style.fontSize = '25.5px'")
    french.tap("Cards", "Stands", "Orders", "Log", "Shoot")
    cut = """[...document.querySelectorAll("nav button, header, header h1, header .seat")]
        .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent)"""
    assert french.page.evaluate(cut) == [] and french.page.locator("header").bounding_box()["height"] < 70
    french.page.evaluate("document.documentElement.style.fontSize = ''")
    french.page.set_viewport_size({"width": 640, "height": 360})
    french.tap("Cards", "Panzer Scare", 58)
    assert french.page.evaluate("main.clientHeight") > 300 and french.is_in_reach(french.button("Roll the Scare"))


def test_a_wrong_link_can_be_read_on_a_phone(begin, browser):
    with (
        closing(Served(begin)) as served,
        closing(browser.new_page(viewport={"width": 360, "height": 640}, is_mobile=True)) as page,
    ):
        assert page.goto(served.link("german")[:-3] + "/").status == 404
        assert page.evaluate("innerWidth") == 360 and page.get_by_text("Scan the code").bounding_box()["height"] > 30


def test_a_tap_to_a_stalled_laptop_says_so_at_once_and_no_longer_than_it_is_true(begin, open_page):
    with closing(Served(begin)) as served:
        german, stall = open_page(served.link("german")), threading.Event()
        served.pool.submit(stall.wait, 30)
        german.click("Roll the German")
        german.shows("Waiting for the laptop", 2)
        german.shows("Your tap went unanswered")
        stall.set()
        german.shows("German Cpts:")
        german.page.locator("#said").wait_for(state="hidden")
    assert len(served.battle.journal.actions) == 2


def test_a_page_connects_over_a_slow_network(begin, open_page, monkeypatch):
    with closing(Served(begin)) as served:
        parts = served.room.parts
        monkeypatch.setattr(served.room, "parts", lambda *asked: time.sleep(2.6) or parts(*asked))
        open_page(served.link("german")).shows("Tap the stand that fires")


def test_a_photograph_is_chosen_on_the_log_page_and_then_captioned(begin, open_page):
    with closing(Served(begin, name="laptop.test")) as served:
        referee = open_page(served.link("referee"))
        referee.tap("Log")
        for data, said in ((b"3 x R-35", "not saved. It is not a JPEG"), (snapshot(), "saved, with turn 1")):
            referee.page.set_input_files("[type=file]", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": data})
            referee.shows(said)
        referee.type("Its caption", "The bridge at dawn")
        assert [each.caption for each in served.battle.album.photographs] == ["The bridge at dawn"]
        referee.page.get_by_role("textbox", name="Its caption").wait_for(state="detached")
