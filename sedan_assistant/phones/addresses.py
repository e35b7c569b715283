"""The laptop's addresses, with the one that phones are most likely to reach first."""

import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

# Adapters that lead to a VPN, a container or a virtual machine, by the names that the three systems give them.
_VIRTUAL = re.compile(
    r"(?i)^(br-|cni|docker|lx[cd]|podman|ppp|tap|u?tun|veth|virbr|vmnet|wg|zt)"
    r"|cisco|hamachi|hyper-v|tailscale|tunnel|virtual|vbox|vmware|vpn|wintun|wireguard|zerotier"
)
_WIRELESS = re.compile(r"(?i)^(wl|en0$)|wi-?fi|wireless|802\.11")
# On a network that has only IPv6, a Mac gives itself an address in this range, which no other device can reach.
_OWN_USE = IPv4Network("192.0.0.0/29")


class Address(NamedTuple):
    ip: str
    adapter: str

    @property
    def rank(self) -> tuple[bool, ...]:
        """Returns a sort key. An internet address sorts after even the laptop's own, so it is never chosen unasked."""
        ip = IPv4Address(self.ip)
        far = (ip.is_global, ip.is_loopback, ip.is_link_local, not ip.is_private)
        virtual, wired = bool(_VIRTUAL.search(self.adapter)), not _WIRELESS.search(self.adapter)
        return *far, virtual, wired, not self.ip.startswith("192.168.")

    @property
    def is_a_stopgap(self) -> bool:
        """Returns whether the address is of a kind that is chosen only when phones have no network to join."""
        ip = IPv4Address(self.ip)
        return ip.is_loopback or ip.is_link_local or not ip.is_private or bool(_VIRTUAL.search(self.adapter))

    @property
    def caution(self) -> str:
        ip = IPv4Address(self.ip)
        if ip.is_global:
            return f"{self.ip} may be open to the internet. Phones are meant for a club's own network."
        return f"No phone can reach {self.ip}. Join a Wi-Fi network or a phone's hotspot." if ip.is_loopback else ""


def _can_listen(ip: str) -> bool:
    """Tries the address, since Windows still lists the address of an adapter that is disconnected."""
    with suppress(OSError), socket.socket() as probe:
        probe.bind((ip, 0))
        return IPv4Address(ip) not in _OWN_USE
    return False


def addresses() -> list[Address]:
    found = {ip.ip: each.nice_name for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)}
    found = {ip: name for ip, name in found.items() if _can_listen(ip)}
    return sorted(map(Address._make, ({"127.0.0.1": "This laptop"} | found).items()), key=lambda each: each.rank)
