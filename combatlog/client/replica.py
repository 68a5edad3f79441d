"""A viewer's view, kept up to date by merge patches. It needs no rules and no fold."""

import json
from threading import Lock
from typing import Any

import httpx
from httpx_sse import ServerSentEvent

from combatlog.client.wire import Busy, Data, answer
from combatlog.events.errors import Refused


def patched(target: Any, patch: Any) -> Any:
    """JSON Merge Patch. `target` is left as it is, so a view that was handed out never changes."""
    if not isinstance(patch, dict):
        return patch
    result = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = patched(result.get(key), value)
    return result


class Replica:
    def __init__(self) -> None:
        self._cursor = 0
        self._view: Data = {}
        self._followed: int | None = None  # The last message that `follow` gave, or where it should begin.
        self._time = ""  # That message's, if we know it. By it the server can tell that its log is another.
        self._lock = Lock()

    @property
    def view(self) -> Data:
        """The fight as this viewer may see it, at `cursor`."""
        return self._view

    @property
    def cursor(self) -> int:
        """The `n` of the last message that `view` includes."""
        return self._cursor

    def _load(self, asked_at: int, response: httpx.Response) -> Data:
        view = answer(response)
        if not response.headers.get("X-Cursor", "").isdecimal():
            raise Refused(f"{response.url} did not answer as a combatlog table would")
        cursor = int(response.headers["X-Cursor"])
        with self._lock:
            # Between the two, the feed overtook this answer. Below them, the log was restored from a backup.
            if not asked_at <= cursor < self._cursor:
                self._cursor, self._view = cursor, view
            if self._followed is None:
                self._followed, self._time = cursor, response.headers.get("X-Time", "")
            return self._view

    def _apply(self, message: Data | None) -> bool:
        """Whether the view now includes it. A message may come twice: as a command's answer, and in the feed."""
        with self._lock:
            if message and message["n"] == self._cursor + 1:
                self._view, self._cursor = patched(self._view, message["changes"]), message["n"]
            return not message or message["n"] <= self._cursor

    def _begin(self, after: int | None) -> bool:
        """Whether the view is late enough for the feed's patches to apply to it."""
        if after is not None and (type(after) is not int or after < 0):
            raise Refused(f"`after` is a message's n, or 0; not {after!r}")
        if after is not None:
            self._followed, self._time = after, ""
        return self._followed is not None and self._followed <= self._cursor

    def _next(self, event: ServerSentEvent) -> Data | None:
        if not event.data:  # A proxy's keep-alive.
            return None
        message: Data = json.loads(event.data)
        if message["n"] - 1 != self._followed:
            raise Busy(f"message {message['n']} came after {self._followed}")
        self._apply(message)
        self._followed, self._time = message["n"], message["time"]
        return message

    def _place(self) -> Data:
        return {"after": self._followed, "time": self._time}

    def _caught_up(self, response: httpx.Response) -> bool:
        return (self._followed or 0) >= int(response.headers.get("X-Cursor", 0))
