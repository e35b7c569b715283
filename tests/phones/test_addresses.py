"""The laptop's address, with made-up adapters. Only loopback is ever listened on."""

import errno
import socket
from contextlib import closing, nullcontext
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QObject, Signal

from sedan_assistant.phones import addresses, hosting
from sedan_assistant.refusal import Refusal
from sedan_assistant.session.console import Console
from sedan_assistant.ui.phone_switch import PhoneSwitch

CLUB, HOTSPOT, DOCKER = ("wlan0", "192.168.1.20"), ("wlan0", "172.20.10.2"), ("docker0", "172.17.0.1")


@pytest.fixture
def plug(monkeypatch):
    """Sets the laptop's adapters, each a name and an address. Those that are `down` cannot be listened on."""

    def plug(*found, down=()):
        def bind(address):
            if address[0] in down:
                raise OSError(errno.EADDRNOTAVAIL, "not valid in its context")

        ipv6 = SimpleNamespace(ip=("fe80::1", 0, 0))
        adapters = [SimpleNamespace(nice_name=name, ips=[ipv6, SimpleNamespace(ip=ip)]) for name, ip in found]
        monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(
            addresses, "socket", SimpleNamespace(socket=lambda: nullcontext(SimpleNamespace(bind=bind)))
        )

    return plug


def ips():
    return [each.ip for each in addresses.addresses()]


def test_the_clubs_wifi_ranks_first_and_the_internet_last(plug):
    ranked = [
        ("Intel(R) Wi-Fi 6 AX201", "10.0.4.7"),
        ("enp3s0", "192.168.1.20"),
        ("eth1", "172.20.0.3"),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("docker0", "172.17.0.1"),
        ("tailscale0", "100.101.1.2"),
        ("eth2", "169.254.3.3"),
        ("lo", "127.0.0.1"),
        ("eth3", "93.184.216.34"),
    ]
    plug(*ranked[::-1])
    assert [(each.adapter, each.ip) for each in addresses.addresses()] == ranked


def test_a_disconnected_adapter_is_left_out(plug):
    plug(("Intel(R) Wi-Fi 6 AX201", "192.168.1.20"), ("Ethernet", "10.0.4.7"), down=["192.168.1.20"])
    assert ips() == ["10.0.4.7", "127.0.0.1"]


def test_the_address_that_a_mac_gives_itself_is_left_out(plug):
    plug(("en0", "192.0.0.2"))
    assert ips() == ["127.0.0.1"] and "No phone can reach" in addresses.addresses()[0].caution


class Window(QObject):
    updated = Signal(object)


@pytest.fixture
def switch(qapp, begin, monkeypatch):
    """Its `said` holds what the referee has been told."""
    monkeypatch.setattr(hosting, "_listen", lambda *_: socket.create_server(("127.0.0.1", 0)))
    window = Window()
    with closing(begin()) as battle:
        switch = PhoneSwitch(window, battle, Console(battle), window.updated)
        switch.said = []
        switch.moved.connect(switch.said.append)
        yield switch
        switch.stop()


def test_the_code_follows_a_change_of_network_by_itself(switch, plug, qtbot):
    plug(CLUB)
    switch.start()
    keys = switch.hosting.links.keys
    plug(HOTSPOT)
    switch._network.setInterval(10)
    qtbot.waitUntil(lambda: bool(switch.said))
    assert switch.hosting.link("german").startswith("http://172.20.10.2:") and switch.hosting.links.keys == keys
    assert len(switch.said) == 1 and "network has changed" in switch.said[0]


@pytest.mark.parametrize("left", [(), (DOCKER,), (("eth0", "169.254.3.3"),)], ids=["nothing", "docker", "link-local"])
def test_the_code_comes_back_to_a_wifi_that_dropped_out(switch, plug, left):
    plug(CLUB, *left)
    switch.start()
    for adapters in (left, (CLUB, *left)):
        plug(*adapters)
        switch.follow_the_network()
        assert (switch.hosting.name == CLUB[1]) == (CLUB in adapters)
    assert left or "No phone can reach" in switch.said[0]


@pytest.mark.parametrize("chosen", ["", DOCKER[1]])
def test_an_address_that_still_works_is_kept(switch, plug, chosen):
    wired = ("eth0", "10.0.4.7")
    plug(wired, DOCKER)
    switch.start(chosen)
    before = switch.hosting
    plug(wired, DOCKER, CLUB)
    switch.follow_the_network()
    assert switch.hosting is before and switch.said == []


def test_a_move_that_fails_turns_phones_off_and_says_why(switch, plug, monkeypatch):
    def refuse(*_):
        raise Refusal("Phones cannot be served there.")

    plug(CLUB)
    switch.start()
    plug(HOTSPOT)
    monkeypatch.setattr(hosting, "_listen", refuse)
    switch.follow_the_network()
    assert switch.label == "Use phones" and switch.said[0].endswith("Phones cannot be served there.")
