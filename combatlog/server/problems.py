"""What goes wrong over HTTP, as a status and a JSON body."""

import json
import logging
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from combatlog.events.errors import Conflict, DiceNeeded, Error, Forbidden, Refused, StorageError

log = logging.getLogger("combatlog.server")


class Malformed(Refused):
    """It is not even a command, a cursor or a name."""


class Unauthorized(Refused):
    pass


class NotFound(Refused):
    pass


class TooLarge(Refused):
    pass


class TooMany(Refused):
    pass


# The first that fits gives the status, the name in the body, and headers.
ANSWERS: tuple[tuple[type[Exception], int, str, dict[str, str]], ...] = (
    (Malformed, 400, "Refused", {}),
    (Unauthorized, 401, "Unauthorized", {"WWW-Authenticate": "Bearer"}),
    (Forbidden, 403, "Forbidden", {}),
    (NotFound, 404, "NotFound", {}),
    (Conflict, 409, "Conflict", {}),
    (TooLarge, 413, "TooLarge", {}),
    (TooMany, 429, "TooMany", {"Retry-After": "1"}),
    (Refused, 422, "Refused", {}),
    (DiceNeeded, 422, "DiceNeeded", {}),
    (StorageError, 503, "StorageError", {"Retry-After": "1"}),
    (Error, 500, "Corrupt", {}),
    (Exception, 500, "Error", {}),
)


def answer(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        name = "NotFound" if error.status_code == 404 else "Refused"
        message = f"{error.detail.lower()}; openapi.json lists the routes"
        return _body(error.status_code, {"error": name, "message": message}, dict(error.headers or {}))
    status, name, headers = next(found[1:] for found in ANSWERS if isinstance(error, found[0]))
    if not isinstance(error, Error):  # Its text could hold anything, and uvicorn prints it.
        return _body(status, {"error": name, "message": "the server failed; its terminal says how"}, headers)
    body: dict[str, Any] = {"error": name, "message": str(error)}
    if isinstance(error, DiceNeeded):
        body |= {field: getattr(error, field) for field in ("key", "sides", "index", "left", "prompt", "command")}
    if status >= 500:  # Its own words name a path, a host or a commit, and the asker may have no token.
        log.error("%s", error)
        cause = error._cause if isinstance(error, StorageError) else "it is damaged, or from a newer version"
        body["message"] = f"can't use the log: {cause}. The server's terminal says more"
    return _body(status, body, headers)


async def handle(request: Request, error: Exception) -> Response:
    return answer(error)


def _body(status: int, body: dict[str, Any], headers: dict[str, str]) -> Response:
    # json, since a message may quote half a surrogate pair, which msgspec won't encode.
    return Response(json.dumps(body), status, headers, "application/json")
