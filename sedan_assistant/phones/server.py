"""The web server, on a thread of its own. It leaves the game to the room's thread."""

import asyncio
import json
import logging
import socket
import threading
from base64 import b64decode
from collections import Counter, defaultdict, deque
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from hmac import compare_digest
from secrets import token_hex
from time import monotonic
from typing import NamedTuple, TypeVar

from aiohttp import web

from sedan_assistant.phones import drawing, guards
from sedan_assistant.phones.room import Room
from sedan_assistant.refusal import Refusal
from sedan_assistant.storage.album import MAX_PHOTOGRAPH_BYTES, photograph_of
from sedan_assistant.storage.shipped import RESOURCES

T = TypeVar("T")
# Runs a job soon, on the thread that owns the session.
RunSoon = Callable[[Callable[[], None]], object]
HEARTBEAT_SECONDS = 2.5
TABLE_LAG_SECONDS = 0.05


class _Stream(NamedTuple):
    seat: str
    phone: str
    changed: asyncio.Event
    transport: asyncio.Transport


class Server:
    def __init__(
        self, room: Room, listener: socket.socket, name: str, keys: Mapping[str, str], run_soon: RunSoon
    ) -> None:
        """The server takes over `listener`, and closes it on stopping. `name` is the host in the links."""
        self._room, self._name, self._keys, self._run_soon = room, name, keys, run_soon
        # `heard` is called on the room's thread when a page comes or goes, and after a tap.
        self.heard: Callable[[], object] = lambda: None
        self.connected: Counter[str] = Counter()
        self._started = token_hex(4)
        self._sending: set[str] = set()
        self._darkroom = ThreadPoolExecutor(1)
        self._streams: list[_Stream] = []
        self._taps: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=guards.TAPS_A_SECOND))
        self._loop, self._stopping = asyncio.SelectorEventLoop(), asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=[listener], name="phones", daemon=True)
        self._thread.start()

    def changed(self, only: str = "") -> None:
        self._loop.call_soon_threadsafe(self._wake, only)

    def change_keys(self, keys: Mapping[str, str]) -> None:
        self._keys = keys
        self._loop.call_soon_threadsafe(self._cut_off)

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()
        self._darkroom.shutdown(wait=False, cancel_futures=True)
        # A tap that still waits its turn must not reach a game that is being closed.
        self._keys = {}

    def _run(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        app = web.Application(client_max_size=guards.MOST_BYTES, middlewares=[self._checked])
        app.on_response_prepare.append(guards.add_headers)
        app.add_routes(
            [
                web.get("/{seat}/{key}", self._to_page),
                web.get("/{seat}/{key}/", self._page),
                web.get("/{seat}/{key}/events", self._events, allow_head=False),
                web.post("/{seat}/{key}/tap", self._tap),
                web.post("/{seat}/{key}/photograph", self._photograph),
                web.get("/{seat}/{key}/map", self._map),
                web.get("/{seat}/{key}/{file}", self._file),
            ]
        )
        runner = web.AppRunner(
            app,
            # aiohttp's logs are off, since they would hold the keys and a traceback for each stray request.
            access_log=None,
            logger=logging.Logger("phones", logging.CRITICAL),
            auto_decompress=False,
            handler_cancellation=True,
            keepalive_timeout=guards.PATIENCE_SECONDS,
            # A refused body is read on for a moment only, and no connection holds up a stop.
            lingering_time=1,
            shutdown_timeout=0.2,
        )
        await runner.setup()
        server = runner.server
        assert server is not None
        door = await self._loop.create_server(lambda: guards.Door(server), sock=listener)
        await self._stopping.wait()
        door.close()
        # The connections are cut, or aiohttp would wait for each stream to end by itself.
        for each in server.connections:
            if each.transport:
                each.transport.abort()
        await runner.cleanup()

    def _wake(self, only: str = "", phone: str = "") -> None:
        for stream in self._streams:
            if only in ("", stream.seat) and phone in ("", stream.phone):
                stream.changed.set()

    def _cut_off(self) -> None:
        for stream in self._streams:
            stream.transport.abort()

    def _has_its_key(self, request: web.Request) -> bool:
        key, given = self._keys.get(request.match_info.get("seat", "")), request.match_info.get("key", "")
        return key is not None and given.isascii() and compare_digest(key, given)

    async def _ask(self, request: web.Request, job: Callable[[], T]) -> T:
        future: Future[T] = Future()

        def run() -> None:
            if not future.set_running_or_notify_cancel():
                return
            # The keys may have changed while the job waited.
            if not self._has_its_key(request):
                future.set_exception(guards.wrong_key(request))
                return
            try:
                future.set_result(job())
            except Refusal as refusal:
                future.set_exception(web.HTTPConflict(text=str(refusal)))
            except Exception:
                future.set_exception(web.HTTPInternalServerError(text="Something went wrong on the laptop."))
                raise

        self._run_soon(run)
        return await asyncio.wrap_future(future)

    @web.middleware
    async def _checked(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        guards.check_source(request, self._name)
        if not self._has_its_key(request):
            raise guards.wrong_key(request)
        return await handler(request)

    async def _to_page(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"{request.path}/")

    async def _page(self, request: web.Request) -> web.Response:
        return web.Response(text=drawing.frame(request.match_info["seat"]), content_type="text/html")

    async def _file(self, request: web.Request) -> web.Response:
        if (name := request.match_info["file"]) == "colours.css":
            return web.Response(text=drawing.colours(), content_type="text/css")
        if name not in drawing.FILES:
            raise web.HTTPNotFound(text="There is no such page.")
        path, kind = drawing.FILES[name]
        kept = {"Cache-Control": "private, max-age=86400"} if kind == "font/ttf" else None
        return web.Response(body=(RESOURCES / path).read_bytes(), content_type=kind, headers=kept)

    async def _map(self, request: web.Request) -> web.Response:
        if (found := await self._ask(request, self._room.map)) is None:
            raise web.HTTPNotFound(text="This battle has no map.")
        data = b64decode(found.picture)
        return web.Response(body=data, content_type="image/png" if data.startswith(b"\x89PNG") else "image/jpeg")

    async def _tap(self, request: web.Request) -> web.Response:
        seat, now = request.match_info["seat"], monotonic()
        if seat == "table":
            raise web.HTTPForbidden(text="The table's page only shows the game.")
        if len(recent := self._taps[seat]) == guards.TAPS_A_SECOND and now - recent[0] < 1:
            raise web.HTTPTooManyRequests(text=f"A seat may tap at most {guards.TAPS_A_SECOND} times a second.")
        recent.append(now)
        sent = await guards.read_tap(request)
        taken, said = await self._ask(request, lambda: self._room.tap(seat, *sent))
        self._wake(seat, sent.phone)
        self._wake("table")
        self._run_soon(self._hear)
        return web.Response(text=said, status=200 if taken else 409)

    async def _photograph(self, request: web.Request) -> web.Response:
        """Receives a photograph. A seat sends one at a time, and a separate thread decodes one at a time."""
        seat, phone = request.match_info["seat"], request.query.get("phone", "")
        if not guards.ID.fullmatch(phone):
            raise web.HTTPBadRequest(text="That is no phone's id.")
        await self._ask(request, lambda: self._room.check_camera(seat))
        if "ask" in request.query:
            # A page asks before it sends, since a browser does not read a refusal that comes in mid-upload.
            return web.Response()
        if seat in self._sending:
            raise web.HTTPTooManyRequests(
                text="Another photograph from your seat is on its way. Try again in a moment."
            )
        self._sending.add(seat)
        try:
            data = await guards.read_body(request, MAX_PHOTOGRAPH_BYTES, "A photograph")
            picture = await self._loop.run_in_executor(self._darkroom, photograph_of, data)
        except Refusal as refusal:
            raise web.HTTPBadRequest(text=str(refusal)) from None
        finally:
            self._sending.discard(seat)
        return web.Response(text=await self._ask(request, lambda: self._room.add_photograph(seat, phone, picture)))

    def _hear(self) -> None:
        self.heard()

    def _count(self) -> None:
        self.connected = Counter(stream.seat for stream in self._streams)
        self._run_soon(self._hear)

    async def _events(self, request: web.Request) -> web.StreamResponse:
        """Streams the parts of the page as they change. An empty message is a heartbeat."""
        seat, phone = request.match_info["seat"], request.query.get("phone", "")
        if not guards.ID.fullmatch(phone) or request.transport is None:
            raise web.HTTPBadRequest(text="That is no phone's id.")
        if self.connected[seat] >= guards.PAGES_A_SEAT:
            # A phone that has been out of range leaves a dead stream behind, which must not keep it out.
            dead = next((each for each in self._streams if (each.seat, each.phone) == (seat, phone)), None)
            if dead is None:
                raise web.HTTPTooManyRequests(
                    text=f"This seat has {guards.PAGES_A_SEAT} pages open. Close one of them."
                )
            dead.transport.abort()
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream; charset=utf-8"})
        stream, sent = _Stream(seat, phone, asyncio.Event(), request.transport), dict[str, str]()
        self._streams.append(stream)
        self._count()
        stream.changed.set()
        # A page that finds another id here knows that the app has started again.
        start = f"id: {self._started}\n"
        # The buffers are kept small, so that the write below times out for a phone that reads nothing.
        stream.transport.set_write_buffer_limits(0)
        stream.transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 32_768)
        try:
            await response.prepare(request)
            while True:
                beat = self._loop.time() + HEARTBEAT_SECONDS
                news: dict[str, str] = {}
                while not news and await _comes_before(stream.changed, beat):
                    if seat == "table":
                        # The table's page changes with every tap of every phone, so it lets the phones go first.
                        await asyncio.sleep(TABLE_LAG_SECONDS)
                    parts = await self._ask(request, lambda: self._room.parts(seat, phone))
                    news, sent = {name: html for name, html in parts.items() if sent.get(name) != html}, parts
                async with asyncio.timeout(guards.PATIENCE_SECONDS):
                    await response.write(f"data: {json.dumps(news)}\n{start}\n".encode())
                start = ""
        except (TimeoutError, ConnectionError, web.HTTPException):
            stream.transport.abort()
        finally:
            self._streams.remove(stream)
            self._count()
        return response


async def _comes_before(event: asyncio.Event, deadline: float) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            await event.wait()
        event.clear()
        return True
    return False
