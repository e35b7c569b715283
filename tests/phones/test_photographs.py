"""Photographs that phones send to a server on loopback."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from sedan_assistant.phones import guards, server
from sedan_assistant.storage import album
from sedan_assistant.views.seats import Players
from tests.phones.hands import Hand, Served, until
from tests.phones.test_server import PHONE, a_draw, ask
from tests.snapshots import snapshot


@pytest.fixture
def served(begin):
    with closing(Served(begin)) as served:
        yield served


def address(served, seat):
    return f"{served.path(seat)}photograph?phone={PHONE}"


def upload(served, data, seat="referee"):
    return ask(served, address(served, seat), data)


def begun_upload(served, data, size):
    """Announces `size` bytes, and sends only `data`."""
    connection = HTTPConnection("127.0.0.1", served.port, timeout=8)
    headers = {"Origin": f"http://127.0.0.1:{served.port}", "Content-Length": str(size)}
    connection.request("POST", address(served, "referee"), data, headers)
    return closing(connection)


@pytest.mark.parametrize("seat", ["referee", "french"])
def test_a_photograph_joins_the_turn_once_and_is_no_action(served, seat):
    first, second = (upload(served, snapshot(), seat) for _ in range(2))
    assert (first.status, first.text) == (200, "The photograph is saved, with turn 1.")
    assert second.status == 409 and "already" in second.text
    assert [each.turn for each in served.battle.album.photographs] == [1] and len(served.battle.journal.actions) == 1


def test_what_is_no_whole_picture_is_refused_with_its_cause(served):
    for data, cause in ((b"", "not a JPEG"), (b"3 x R-35", "not a JPEG"), (snapshot()[:-300], "damaged")):
        answer = upload(served, data)
        assert answer.status == 400 and cause in answer.text
    assert not served.battle.album.files and upload(served, snapshot()).status == 200


def test_one_that_is_too_large_is_refused_before_it_has_arrived(served):
    with begun_upload(served, snapshot(), album.MAX_PHOTOGRAPH_BYTES + 1) as connection:
        answer = connection.getresponse()
        assert answer.status == 413 and b"at most 40,000,000 bytes" in answer.read()
    assert not served.battle.album.files


def test_one_that_is_cut_off_changes_nothing_and_frees_the_seat(served):
    with begun_upload(served, snapshot("red"), 100_000):
        until(lambda: served.server._sending)
        answer = upload(served, snapshot())
        assert answer.status == 429 and "on its way" in answer.text
    until(lambda: upload(served, snapshot()).status == 200)
    assert len(served.battle.album.files) == 1


def test_one_that_stops_arriving_is_given_up(served, monkeypatch):
    monkeypatch.setattr(guards, "PATIENCE_SECONDS", 0.2)
    with begun_upload(served, snapshot(), 100_000) as connection:
        answer = connection.getresponse()
        assert answer.status == 408 and b"stopped arriving" in answer.read()
    assert not served.battle.album.files


@pytest.mark.parametrize("players", Players)
def test_only_a_seat_that_plays_has_the_field_and_may_send(begin, players):
    with closing(Served(begin, players)) as served:
        plays = players != Players.LOOK
        assert upload(served, snapshot("red"), "table").text == "Your seat may not send photographs."
        assert upload(served, snapshot(), "german").status == (200 if plays else 409)
        assert len(served.battle.album.files) == plays
        german = Hand(served.room, "german")
        served.do(lambda: german.offers("Log") and german.tap("Log"))
        assert ('type="file"' in served.do(lambda: german.parts["main"])) == plays


def test_one_past_the_number_for_a_battle_is_refused(served, monkeypatch):
    monkeypatch.setattr(album, "MAX_PHOTOGRAPHS", 2)
    answers = [upload(served, snapshot(colour)) for colour in ("red", "green", "blue")]
    assert [each.status for each in answers] == [200, 200, 409] and "at most 2 photographs" in answers[2].text
    assert len(served.battle.album.files) == 2


def test_other_phones_play_on_while_a_picture_is_decoded(served, monkeypatch):
    begun, go_on = threading.Event(), threading.Event()

    def slowly(data):
        begun.set()
        assert go_on.wait(20)
        return album.photograph_of(data)

    monkeypatch.setattr(server, "photograph_of", slowly)
    with ThreadPoolExecutor(1) as phone:
        sent = phone.submit(upload, served, snapshot())
        assert begun.wait(8)
        assert ask(served, served.path("german") + "tap", a_draw(served)).status == 200 and not sent.done()
        go_on.set()
        assert sent.result().status == 200
