"""The phones' part of benchmark.py: `taps COUNT GAME DATA_DIR`, and its helpers `echo` and `listen LINK...`."""

import asyncio
import json
import os
import re
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from aiohttp import ClientSession, web

SEATS = 4
_ECHO_PAGE = """<!doctype html><button>Tap</button><p id="newest">Ready</p><script>
document.querySelector("button").onclick = () => fetch("/tap", { method: "POST", body: Math.random() });
new EventSource("/events").onmessage = (message) => (newest.textContent = message.data);
</script>"""
_NOW = "performance.timeOrigin + performance.now()"
_WATCH_TAPS = f"addEventListener('click', () => (window.tapped = {_NOW}), true)"
# When the page changed, and when the frame that shows it was done.
_WATCH_CHANGE = f"""() => {{ window.seen = new Promise((done) => {{
    const watch = new MutationObserver(() => {{
        const changed = {_NOW};
        watch.disconnect();
        requestAnimationFrame(() => setTimeout(() => done([changed, {_NOW}])));
    }});
    watch.observe(document.getElementById("newest"), {{ subtree: true, childList: true, characterData: true }});
}}) }}"""


def echo() -> None:
    """The baseline: what one page posts goes straight to every page."""
    streams: list[web.StreamResponse] = []

    async def page(request: web.Request) -> web.Response:
        return web.Response(text=_ECHO_PAGE, content_type="text/html")

    async def events(request: web.Request) -> web.StreamResponse:
        streams.append(response := web.StreamResponse(headers={"Content-Type": "text/event-stream"}))
        await response.prepare(request)
        await asyncio.Event().wait()
        return response

    async def tap(request: web.Request) -> web.Response:
        body = await request.read()
        for stream in streams:
            await stream.write(b"data: %b\n\n" % body)
        return web.Response()

    app, listener = web.Application(), socket.create_server(("127.0.0.1", 0))
    app.add_routes([web.get("/", page), web.get("/events", events), web.post("/tap", tap)])
    print(f"echo http://127.0.0.1:{listener.getsockname()[1]}/\n" * SEATS, end="", flush=True)
    web.run_app(app, sock=listener, print=None, access_log=None)


async def listen(links: list[str]) -> None:
    """Takes all that each phone is sent, with no browser to compete for the processors."""

    async def phone(link: str) -> None:
        async with ClientSession() as client, client.get(f"{link}events?phone={os.urandom(8).hex()}") as stream:
            async for _ in stream.content.iter_any():
                pass

    await asyncio.gather(*map(phone, links), return_exceptions=True)


@contextmanager
def _links(*command: str) -> Iterator[list[str]]:
    with subprocess.Popen([sys.executable, *command], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        assert server.stdout
        try:
            yield [server.stdout.readline().decode().split()[1] for _ in range(SEATS)]
        finally:
            server.kill()


def taps(count: int, game: str, data: str) -> list[list[list[float]]]:
    """A German shot as the French page gets it, and then an echo. Each is timed to its change and to its frame."""
    from playwright.sync_api import Locator, Page, sync_playwright

    def timed(button: Locator, other: Page) -> list[float]:
        other.wait_for_timeout(150)
        other.evaluate(_WATCH_CHANGE)
        button.click()
        seen = other.evaluate("window.seen")
        return [each - button.page.evaluate("window.tapped") for each in seen]

    serve = ("-m", "sedan_assistant", "serve", game, "--data-dir", data, "--host", "127.0.0.1", "--players", "play")
    with sync_playwright() as playwright, ExitStack() as stack:
        browser, pages, pairs = playwright.chromium.launch(executable_path=shutil.which("chromium")), [], []
        for link in (
            *stack.enter_context(_links(*serve, "--port", "0")),
            *stack.enter_context(_links(__file__, "echo")),
        ):
            pages.append(page := browser.new_page(viewport={"width": 360, "height": 680}))
            page.goto(link)
            page.evaluate(_WATCH_TAPS)
        _, german, french, _, _, sender, hearer, _ = pages
        for number in range(count):
            # The stands are chosen by key, since the page takes two instant clicks in one place for a double tap.
            for tag in (1 + number % 6, 51 + number % 5):
                german.get_by_role("button", name=re.compile(f"^{tag},")).press("Enter")
            shot = timed(german.get_by_role("button", name=re.compile("^Short")), french)
            pairs.append([shot, timed(sender.get_by_role("button"), hearer)])
    return pairs


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["echo"]:
            echo()
        case ["listen", *links]:
            asyncio.run(listen(links))
        case ["taps", count, game, data]:
            print(json.dumps(taps(int(count), game, data)))
        case _:
            sys.exit(__doc__)
