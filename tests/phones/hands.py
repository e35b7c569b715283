"""Taps on a phone's page with no browser, and a server on loopback."""

import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from selectolax.lexbor import LexborHTMLParser

from sedan_assistant.phones.room import Room
from sedan_assistant.phones.server import Server
from sedan_assistant.rules.battle.attacks import AttackRolled
from sedan_assistant.storage.phone_links import SEATS, new_keys
from sedan_assistant.views.seats import Players

# The ambush gives its secret stands these tags.
LURKER, ZOUAVES, H35, SOMUA = 49, 88, 70, 95
# The referee's taps up to each notice that has a button. The first needs real cards, and the second real dice.
FIGHTERS_TAKEN_BACK = (
    *("Cards", "Draw: Event", "Use only these seven", "1. Look, French Fighters", "Draw: German", "1. One air strike"),
    *("Log", "Turn 1 · Event", "Take back"),
)
MASKED_CORRECTION = (
    *(1, 51, "Medium", "4", "Stands", 51, "Ran away"),
    *("Log", "Turn 1 · PzKpfw III (1)", "infantry (51): destroyed"),
)


def new_id():
    return os.urandom(8).hex()


def until(condition):
    deadline = time.monotonic() + 8
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def attacks(state):
    return [fact for fact in state.ledger if isinstance(fact, AttackRolled)]


def buttons_in(parts):
    """Each name, with its offer. A field goes by its input's name."""
    found = []
    for node in LexborHTMLParser(parts.get("sheet", "").strip() or "".join(parts.values())).css("[data-offer]"):
        named = node.css_first("input") if node.tag == "form" else node
        name = named.attributes.get("aria-label") or " ".join(node.text().split())
        found.append((name, node.attributes["data-offer"]))
    return found


def offer_in(parts, name):
    start = f"{name}," if isinstance(name, int) else name
    found = [each for each in buttons_in(parts) if each[0].startswith(start)]
    assert found, f"no “{name}” in {[name for name, _ in buttons_in(parts)]}"
    return min(found, key=lambda each: len(each[0]))[1]


class Hand:
    def __init__(self, room, seat, phone=None):
        self.room, self.seat, self.phone = room, seat, phone or new_id()

    @property
    def parts(self):
        return self.room.parts(self.seat, self.phone)

    @property
    def text(self):
        return " ".join(LexborHTMLParser(" ".join(self.parts.values())).text(separator=" ").split())

    @property
    def names(self):
        return [name for name, _ in buttons_in(self.parts)]

    def offers(self, start):
        return any(name.startswith(start) for name in self.names)

    def send(self, offer, text="", tap=None, live=False):
        return self.room.tap(self.seat, self.phone, tap or new_id(), offer, text, live)

    def tap(self, *names, text=""):
        for name in names:
            taken, said = self.send(offer_in(self.parts, name), text)
            assert taken, said
        return said


class Served:
    """`open_battle` is called on the thread that is to own the session. `name` is the host in the links."""

    def __init__(self, open_battle, players=Players.PLAY, name="127.0.0.1"):
        self.pool, self.keys, self.name = ThreadPoolExecutor(1), dict(zip(SEATS, new_keys(), strict=True)), name
        self.battle, self.jobs = self.do(open_battle), []
        self.room, listener = Room(self.battle, players), socket.create_server(("127.0.0.1", 0))
        self.port = listener.getsockname()[1]
        self.server = Server(self.room, listener, name, self.keys, lambda job: self.jobs.append(self.pool.submit(job)))
        self.room.tell = self._follow

    def _follow(self, update):
        self.room.follow(update)
        self.server.changed()

    def do(self, job):
        return self.pool.submit(job).result()

    def send(self, command):
        """As the laptop would."""
        self.do(lambda: self._follow(self.battle.send(command)))

    def path(self, seat):
        return f"/{seat}/{self.keys[seat]}/"

    def link(self, seat):
        return f"http://{self.name}:{self.port}{self.path(seat)}"

    def close(self):
        self.server.stop()
        self.do(self.battle.close)
        self.pool.shutdown()
        assert [job.exception() for job in self.jobs if job.exception()] == []


def serve_command(game, data, *more):
    return [sys.executable, "-m", "sedan_assistant", "serve", game, "--data-dir", data, "--host", "127.0.0.1", *more]


@contextmanager
def serving(game, data, *more, errors=None):
    """The real command, and its links by seat. It is killed at the end."""
    with subprocess.Popen(
        serve_command(game, data, *more), stdout=subprocess.PIPE, stderr=errors, text=True
    ) as process:
        try:
            yield process, dict(process.stdout.readline().split() for _ in SEATS)
        finally:
            process.kill()
