"""The limits on what may reach the server, and the refusals past them."""

import asyncio
import json
import re
from typing import NamedTuple

from aiohttp import web

from sedan_assistant.reports.templates import render

MOST_BYTES = 64_000
TAPS_A_SECOND = 40
PAGES_A_SEAT = 16
CONNECTIONS, CONNECTIONS_A_DEVICE = 200, 100
# The longest that a request may send no data, or that a phone may read none of its stream.
PATIENCE_SECONDS = 10
ID = re.compile(r"[0-9a-f]{8,32}")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Server": "sedan-assistant",
}
_FULL = b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\nThe laptop has too many connections."


class SentTap(NamedTuple):
    phone: str
    tap: str
    offer: str
    text: str
    live: bool


class Door(asyncio.Protocol):
    """Counts a new connection, and then hands it to aiohttp, which has no limit of its own."""

    def __init__(self, server: web.Server) -> None:
        self._server = server

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.WriteTransport)
        others = [_device(each.transport) for each in self._server.connections if each.transport]
        if len(others) >= CONNECTIONS or others.count(_device(transport)) >= CONNECTIONS_A_DEVICE:
            transport.write(_FULL)
            transport.close()
        else:
            transport.set_protocol(handler := self._server())
            handler.connection_made(transport)


def _device(transport: asyncio.BaseTransport) -> object:
    return (transport.get_extra_info("peername") or ("",))[0]


def check_source(request: web.Request, name: str) -> None:
    """Refuses a request that another site's page made through a phone's browser. `name` is the host in the links."""
    ip, port = (request.get_extra_info("sockname") or ("", 0))[:2]
    host, ours = request.headers.get("Host", "").lower(), (name.lower(), ip)
    if host not in [f"{each}:{port}" for each in ours] and not (port == 80 and host in ours):
        raise _readable(request, web.HTTPMisdirectedRequest, "Use the link as the laptop shows it.")
    if request.method == "POST" and request.headers.get("Origin", "").lower() != f"http://{host}":
        raise web.HTTPForbidden(text="A tap must come from the laptop's own page.")


def _readable(request: web.Request, kind: type[web.HTTPClientError], text: str) -> web.HTTPException:
    """Builds a refusal. A browser that asks for a page gets one, since a phone shows plain text far too small."""
    if "text/html" in request.headers.get("Accept", ""):
        return kind(text=render("phone/wrong_link.html", text=text), content_type="text/html")
    return kind(text=text)


def wrong_key(request: web.Request) -> web.HTTPException:
    text = "This link does not work, or no longer does. Scan the code on the laptop again."
    return _readable(request, web.HTTPNotFound, text)


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


async def read_body(request: web.Request, most: int, what: str) -> bytes:
    """Reads a request's body for as long as data keeps coming. `what` names it in a refusal, such as "A tap"."""
    body, size = bytearray(), request.content_length or 0
    try:
        while size <= most and (more := await asyncio.wait_for(request.content.readany(), PATIENCE_SECONDS)):
            body += more
            size = max(size, len(body))
    except TimeoutError:
        raise web.HTTPRequestTimeout(text=f"{what} stopped arriving.") from None
    if size > most:
        raise web.HTTPRequestEntityTooLarge(most, size, text=f"{what} may hold at most {most:,} bytes.")
    return bytes(body)


async def read_tap(request: web.Request) -> SentTap:
    body = await read_body(request, MOST_BYTES, "A tap")
    try:
        sent = json.loads(body)
        match sent:
            case {"phone": str(phone), "tap": str(tap), "offer": str(offer), "text": str(text), "live": bool(live)}:
                # Half of a surrogate pair is no text, and could not be saved.
                text.encode()
                if len(sent) == len(SentTap._fields) and all(map(ID.fullmatch, (phone, tap, offer))):
                    return SentTap(phone, tap, offer, text, live)
    except (ValueError, RecursionError):
        pass
    raise web.HTTPBadRequest(text="That is not a tap as the page sends it.")
