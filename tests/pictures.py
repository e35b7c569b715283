"""Takes the docs' pictures: `python -m tests.pictures FOLDER`. scripts/take_pictures.py sets everything up for it."""

import io
import re
import shutil
import sys
import tempfile
from contextlib import chdir, closing
from pathlib import Path
from unittest.mock import patch

from PIL import Image
from playwright.sync_api import sync_playwright
from PySide6.QtWidgets import QApplication

from sedan_assistant.phones.addresses import Address
from sedan_assistant.views.offers import Open, Window
from tests.first_battle import walk
from tests.games import open_battle
from tests.midgame import midgame
from tests.phones.hands import Served
from tests.ui.referee import Referee, settle

SIZE = (1366, 690)


def keep(image, path):
    """With fewer colours, a picture is a third of the size."""
    image.convert("RGB").quantize(256, dither=Image.Dither.NONE).save(path, optimize=True)


def grab(referee, path):
    settle()
    keep(Image.fromqpixmap(referee.front.grab()), path)


def of_windows(folder, scratch):
    with chdir(Path(__file__).parent):
        qt = QApplication(["pictures", "-style", "fusion", "-platform", "offscreen:configfile=screen.json"])
    referee = Referee(qt, scratch / "fresh", size=SIZE, animation=False)
    for name in walk(referee, scratch / "report.html"):
        grab(referee, folder / f"{name}.png")
    referee.leave()
    referee = Referee(qt, scratch / "untaught", size=SIZE, animation=False)
    referee.tap("French H-39", "German PzKpfw II", "Short")
    grab(referee, folder / "total.png")
    referee.leave()
    referee = Referee(
        qt, scratch / "data", midgame(scratch / "data", scratch / "Turn 4.sedan"), size=SIZE, animation=False
    )
    referee.tap(51, 5, "Medium")
    grab(referee, folder / "board.png")
    referee.window.controller.phones.start("127.0.0.1")
    # The picture shows an address such as a club has.
    hosting, wifi = referee.window.controller.phones.hosting, Address("192.168.1.20", "Wi-Fi")
    hosting.name, hosting.cautions = wifi.ip, []
    with patch("sedan_assistant.ui.dialogs.phones.addresses", return_value=[wifi]):
        referee.window.take(Open(Window.PHONES))
    grab(referee, folder / "use-phones.png")
    referee.leave()


def of_pages(folder, scratch):
    def shot(page):
        page.wait_for_timeout(400)
        return Image.open(io.BytesIO(page.screenshot()))

    with sync_playwright() as playwright, closing(Served(lambda: open_battle(scratch / "Turn 4.sedan"))) as served:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 900, "height": 1300})
        page.goto((scratch / "report.html").as_uri())
        keep(shot(page), folder / "report.png")
        page, strip = browser.new_page(viewport={"width": 360, "height": 700}), Image.new("RGB", (1120, 700), "white")
        page.goto(served.link("french"))
        for place, names in enumerate((("55,", "4,"), ("Short",), ("Cards",))):
            for name in names:
                page.get_by_role("button", name=re.compile(f"^{name}")).click()
            strip.paste(shot(page), (place * 380, 0))
        keep(strip, folder / "phones.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        for take in (of_windows, of_pages):
            take(Path(sys.argv[1]).absolute(), Path(name))
