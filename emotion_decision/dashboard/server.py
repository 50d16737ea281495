"""Serves the page and its socket, in a thread of its own."""

import asyncio
import json
import socket
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

from aiohttp import WSMsgType, web

from emotion_decision.dashboard.board import Board, Seen
from emotion_decision.launching.address import Address
from emotion_decision.viewing.assembly import live_page

MOST_VIEWERS = 32
MOST_ORDER_BYTES = 4096
BEAT_SECONDS = 0.5
STALLED_SECONDS = 10.0
ANSWER_SECONDS = 3.0

Obey = Callable[[str, Any], Future[str]]
"""Takes a robot's namespace and an order, and promises the answer."""


class Server:
    def __init__(self, listening: socket.socket, address: Address, first: str, obey: Obey) -> None:
        self._address, self._first, self._obey = address, first, obey
        self._boards = {first: Board()}
        self._viewers: set[asyncio.Event] = set()
        self._page = live_page()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._serve, args=(listening,), daemon=True)
        self._thread.start()

    def post(self, namespace: str, parts: Mapping[str, Any]) -> None:
        """Call this from any thread."""
        self._loop.call_soon_threadsafe(self._update, namespace, parts)

    def _serve(self, listening: socket.socket) -> None:
        application = web.Application(middlewares=[self._guard])
        application.add_routes(
            [web.get("/", self._show), web.get("/face", self._show), web.get("/socket", self._talk)]
        )
        web.run_app(
            application,
            sock=listening,
            loop=self._loop,
            handle_signals=False,
            print=None,
            access_log=None,
        )

    def _update(self, namespace: str, parts: Mapping[str, Any]) -> None:
        self._boards.setdefault(namespace, Board()).update(parts)
        for news in self._viewers:
            news.set()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Any) -> Any:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        if refusal := self._address.refusal(host, origin, request.query.get("token", "")):
            raise web.HTTPForbidden(text=refusal)
        return await handler(request)

    async def _show(self, _: web.Request) -> web.Response:
        # In another site's frame, its buttons could be pressed by a trick.
        headers = {"X-Frame-Options": "DENY", "Cache-Control": "no-store"}
        return web.Response(text=self._page, content_type="text/html", headers=headers)

    async def _talk(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._viewers) >= MOST_VIEWERS:
            raise web.HTTPServiceUnavailable(text=f"there are already {MOST_VIEWERS} viewers")
        link = web.WebSocketResponse(max_msg_size=MOST_ORDER_BYTES, compress=False, heartbeat=20)
        await link.prepare(request)
        robot, news = request.query.get("robot") or self._default_robot(), asyncio.Event()
        self._viewers.add(news)
        tasks = [
            asyncio.create_task(job)
            for job in (self._tell(link, robot, news), self._hear(link, robot))
        ]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._viewers.discard(news)
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            if request.transport:
                request.transport.abort()
        return link

    def _robots(self) -> list[str]:
        return sorted(name for name, board in self._boards.items() if board.has_a_robot)

    def _default_robot(self) -> str:
        robots = self._robots()
        return self._first if self._first in robots or not robots else robots[0]

    async def _tell(self, link: web.WebSocketResponse, robot: str, news: asyncio.Event) -> None:
        seen, nothing = Seen(), Board()
        while True:
            news.clear()
            robots = sorted({robot, *self._robots()})
            text = self._boards.get(robot, nothing).news(seen, robot=robot, robots=robots)
            await asyncio.wait_for(link.send_str(text), STALLED_SECONDS)
            with suppress(asyncio.TimeoutError):
                await asyncio.wait_for(news.wait(), BEAT_SECONDS)

    async def _hear(self, link: web.WebSocketResponse, robot: str) -> None:
        """One order at a time, which also bounds their rate."""
        async for message in link:
            if message.type is not WSMsgType.TEXT:
                return
            try:
                promise = asyncio.wrap_future(self._obey(robot, json.loads(message.data)))
                reply = await asyncio.wait_for(promise, ANSWER_SECONDS)
            except (ValueError, RecursionError):
                reply = "that is no order"
            except asyncio.TimeoutError:
                reply = "the robot did not answer"
            await link.send_json({"reply": reply})
