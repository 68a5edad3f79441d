"""Bare HTTP clients. httpx would spend more on each request than the server does, on the same cores."""

import asyncio
import json
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from fights import PLACES, encounter

PLAYERS = dict(zip(PLACES, ("ana", "bo", "cy", "di"), strict=True))


def with_players() -> dict[str, Any]:
    setup = encounter()
    for id, player in PLAYERS.items():
        setup["creatures"][id] |= {"player": player, "side": "party"}
    return setup


def _request(method: str, url: str, token: str, extra: str = "") -> bytes:
    parts = urlsplit(url)
    head = f"{method} {parts.path}?{parts.query} HTTP/1.1\r\nHost: {parts.netloc}\r\nAuthorization: Bearer {token}\r\n"
    return f"{head}{extra}\r\n".encode()


class Sender:
    """One kept connection."""

    def __init__(self, streams: tuple[asyncio.StreamReader, asyncio.StreamWriter]) -> None:
        self.reader, self.writer = streams

    async def post(self, url: str, token: str, body: object, id: str) -> bytes:
        data = json.dumps(body).encode()
        self.writer.write(
            _request("POST", url, token, f"Idempotency-Key: {id}\r\nContent-Length: {len(data)}\r\n") + data
        )
        head = await self.reader.readuntil(b"\r\n\r\n")
        answer = await self.reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{body} was answered with {answer.decode()}")
        return answer


async def sender(port: int) -> Sender:
    return Sender(await asyncio.open_connection("127.0.0.1", port))


class Listener(asyncio.Protocol):
    """A feed. It calls `heard(n)` as the last byte of each message arrives, and checks that they come in order."""

    def __init__(self, request: bytes, cursor: int, heard: Callable[[int], object]) -> None:
        self._request, self._heard, self._rest = request, heard, b""
        self.cursor, self.in_order = cursor, True
        self.answered = asyncio.Event()

    def connection_made(self, transport: Any) -> None:
        self.transport = transport
        transport.write(self._request)

    def data_received(self, data: bytes) -> None:
        self.answered.set()
        *frames, self._rest = (self._rest + data).split(b"\n\n")
        for frame in frames:
            start = frame.index(b"id: ") + 4
            self.cursor += 1
            self.in_order &= int(frame[start : frame.index(b"\n", start)]) == self.cursor
            self._heard(self.cursor)


async def listener(url: str, token: str, after: int, heard: Callable[[int], object]) -> Listener:
    made = Listener(_request("GET", f"{url}feed?after={after}", token), after, heard)
    await asyncio.get_running_loop().create_connection(lambda: made, "127.0.0.1", urlsplit(url).port)
    await made.answered.wait()
    return made


def cpu_seconds(pid: int) -> float:
    """Of a process and its children. Without Linux's /proc it is not a number."""
    try:
        ticks = sum(map(int, Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]))
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return float("nan")
    return ticks / os.sysconf("SC_CLK_TCK") + sum(cpu_seconds(int(child)) for child in children)


def megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status")
    return int(re.findall(r"VmRSS:\s*(\d+)", status.read_text())[0]) / 1024 if status.exists() else float("nan")
