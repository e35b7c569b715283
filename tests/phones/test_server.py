"""Requests as they come over the wire, to a server on loopback."""

import json
import socket
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from sedan_assistant.phones import guards, server
from sedan_assistant.rules.notepad import Note
from sedan_assistant.storage.phone_links import SEATS, new_keys
from tests.phones.hands import Served, new_id, offer_in, until

PHONE = "0123abcd"


@pytest.fixture
def served(begin):
    with closing(Served(begin)) as served:
        yield served


def ask(served, path, body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", served.port, timeout=8)) as connection:
        headers = {"Origin": f"http://127.0.0.1:{served.port}"} | headers
        connection.request("POST" if body is not None else "GET", path, body, {k: v for k, v in headers.items() if v})
        answer = connection.getresponse()
        answer.text = answer.read().decode(errors="replace")
    return answer


def listen(served, stack, seat, phone=PHONE):
    connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", served.port, timeout=8)))
    connection.request("GET", f"{served.path(seat)}events?phone={phone}")
    return stack.enter_context(connection.getresponse())


def hear(stream):
    line, *_ = iter(lambda: stream.readline().strip(), b"")
    return json.loads(line.removeprefix(b"data: "))


def a_draw(served, **changes):
    """The body of a tap that would draw a German card."""

    def offer(name):
        return offer_in(served.do(lambda: served.room.parts("german", PHONE)), name)

    cards = offer("Cards")
    served.do(lambda: served.room.tap("german", PHONE, new_id(), cards, "", False))
    return json.dumps({"phone": PHONE, "tap": new_id(), "offer": offer("Draw: G"), "text": "", "live": False} | changes)


def test_a_tap_reaches_the_other_pages_as_the_parts_that_changed(served):
    with ExitStack() as stack:
        french = listen(served, stack, "french")
        assert {"main", "tabs"} <= set(hear(french))
        body = a_draw(served)
        assert [ask(served, served.path("german") + "tap", body).status for _ in range(2)] == [200, 200]
        news = hear(french)
    assert list(news) == ["newest"] and "German support" in news["newest"]
    assert len(served.battle.journal.actions) == 2


def test_every_answer_has_strict_headers_and_its_own_type(served):
    kinds = {"": "text/html", "phone.js": "text/javascript", "phone.css": "text/css", "map": "image/png", "x": "text/p"}
    for name, kind in kinds.items():
        headers = ask(served, served.path("table") + name).headers
        assert headers["Content-Type"].startswith(kind) and headers["Referrer-Policy"] == "no-referrer"
        assert headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert headers["Cache-Control"] == "no-store"


def test_wrong_keys_seats_hosts_and_origins_change_nothing(served):
    body, own, key = a_draw(served), served.path("german") + "tap", served.keys["german"]
    for path in (
        f"/french/{key}/",
        f"/referee/{key}/",
        f"/board/{key}/",
        f"/german/{key[:-1]}/",
        "/german/%C3%A9/",
        "/",
    ):
        for answer in (ask(served, path), ask(served, f"{path}tap", body), ask(served, f"{path}events?phone={PHONE}")):
            assert answer.status == 404 and "Scan the code" in answer.text
    assert ask(served, served.path("german") + "..%2Frules.toml").status == 404
    assert ask(served, served.path("table") + "tap", body).status == 403
    assert ask(served, served.path("french") + "tap", body).status == 409
    for host in ("club.example", f"club.example:{served.port}", "127.0.0.1:1"):
        assert ask(served, own, body, Host=host, Origin=f"http://{host}").status == 421
        assert ask(served, served.path("german"), Host=host).status == 421
    for origin in ("", "null", "http://club.example", "http://127.0.0.1:1"):
        assert ask(served, own, body, Origin=origin).status == 403
    assert len(served.battle.journal.actions) == 1
    assert ask(served, own, body).status == 200


def test_malformed_and_oversized_taps_change_nothing(served):
    changes = ({"text": 1}, {"live": "no"}, {"phone": "a b"}, {"tap": ""}, {"text": "\ud800"}, {"path": "x"})
    bodies = [b"", b"\xff\xfe\x00", b"[]", b"[" * 60_000, b"null", *(a_draw(served, **each) for each in changes)]
    path = served.path("german") + "tap"
    assert {ask(served, path, body).status for body in bodies} == {400}
    large = a_draw(served, text="x" * guards.MOST_BYTES).encode()
    assert [ask(served, path, body).status for body in (large, iter([large]))] == [413, 413]
    assert len(served.battle.journal.actions) == 1


def test_a_flood_of_taps_is_refused_for_that_seat_alone(served, monkeypatch):
    monkeypatch.setattr(server, "monotonic", lambda: 0)
    statuses = [ask(served, served.path("french") + "tap", b"{}").status for _ in range(guards.TAPS_A_SECOND + 1)]
    assert statuses[-2:] == [400, 429]
    assert ask(served, served.path("german") + "tap", a_draw(served)).status == 200
    monkeypatch.setattr(server, "monotonic", lambda: 1.1)
    assert ask(served, served.path("french") + "tap", b"{}").status == 400


def test_a_full_seat_keeps_out_neither_the_others_nor_its_own_phones(served):
    with ExitStack() as stack:
        phones = [new_id() for _ in range(guards.PAGES_A_SEAT)]
        assert {listen(served, stack, "german", phone).status for phone in phones} == {200}
        assert listen(served, stack, "german").status == 429
        assert listen(served, stack, "german", phones[0]).status == listen(served, stack, "referee").status == 200
    until(lambda: not served.server.connected)


def test_connections_are_limited_and_silent_ones_are_dropped(begin, monkeypatch):
    monkeypatch.setattr(guards, "CONNECTIONS_A_DEVICE", 5)
    monkeypatch.setattr(guards, "PATIENCE_SECONDS", 2)
    with closing(Served(begin)) as served, ExitStack() as stack:
        silent = [stack.enter_context(socket.create_connection(("127.0.0.1", served.port), 8)) for _ in range(6)]
        assert b"503" in silent[-1].recv(100)
        assert [each.recv(100) for each in silent[:-1]] == [b""] * 5
        assert ask(served, served.path("table")).status == 200


def test_a_stalled_phone_holds_up_nobody_and_is_dropped(begin, monkeypatch):
    monkeypatch.setattr(guards, "PATIENCE_SECONDS", 0.5)
    with closing(Served(begin)) as served, ExitStack() as stack:
        # The first update brings a notice, which would cover the newest line.
        served.send(Note("First"))
        hand = served.do(lambda: offer_in(served.room.parts("referee", PHONE), "Log"))
        served.do(lambda: served.room.tap("referee", PHONE, new_id(), hand, "", False))
        listen(served, stack, "referee")
        other = listen(served, stack, "referee", new_id())
        hear(other)
        for number in range(3000):
            served.send(Note(f"Mark {number} " + "&" * 900))
            while f"Mark {number}" not in str(hear(other)):
                pass
            if served.server.connected["referee"] == 1:
                break
        assert served.server.connected["referee"] == 1


def test_a_quiet_game_still_sends_a_heartbeat(served, monkeypatch):
    monkeypatch.setattr(server, "HEARTBEAT_SECONDS", 0.05)
    with ExitStack() as stack:
        stream = listen(served, stack, "table")
        assert hear(stream) and hear(stream) == {}


def test_new_codes_cut_off_open_pages(served):
    with ExitStack() as stack:
        hear(listen(served, stack, "german"))
        served.server.change_keys(dict(zip(SEATS, new_keys(), strict=True)))
        until(lambda: not served.server.connected)
        assert ask(served, served.path("german")).status == 404


def test_stopping_closes_the_port_with_pages_open(begin):
    with ExitStack() as stack:
        with closing(Served(begin)) as served:
            hear(listen(served, stack, "german"))
        with pytest.raises(ConnectionError):
            socket.create_connection(("127.0.0.1", served.port), 8)


def begin_a_tap(served, stack, body):
    """Sends the head of a tap, and none of its body."""
    connection = stack.enter_context(closing(HTTPConnection("127.0.0.1", served.port, timeout=8)))
    connection.putrequest("POST", served.path("german") + "tap")
    connection.putheader("Origin", f"http://127.0.0.1:{served.port}")
    connection.putheader("Content-Length", len(body))
    connection.endheaders()
    return connection


def test_a_body_that_stalls_is_dropped_and_one_that_trickles_is_taken(served, monkeypatch):
    monkeypatch.setattr(guards, "PATIENCE_SECONDS", 1)
    body = a_draw(served).encode()
    with ExitStack() as stack:
        stalled, slow = (begin_a_tap(served, stack, body) for _ in range(2))
        stalled.send(body[:20])
        for start in range(0, len(body), 20):
            time.sleep(0.25)
            slow.send(body[start : start + 20])
        assert slow.getresponse().status == 200
        said = b"".join(iter(lambda: stalled.sock.recv(1000), b""))
    assert b" 408 " in said and said.endswith(b"A tap stopped arriving.") and len(served.battle.journal.actions) == 2


def test_stopping_waits_for_no_connection(begin):
    with ExitStack() as stack:
        with closing(Served(begin)) as served:
            begin_a_tap(served, stack, b"{}")
            listen(served, stack, "german")
            for _ in range(20):
                stack.enter_context(socket.create_connection(("127.0.0.1", served.port), 8))
            start = time.monotonic()
        assert time.monotonic() - start < 3
