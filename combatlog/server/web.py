"""What every route shares: the token, the reply, and the OpenAPI description."""

from collections.abc import Callable, Coroutine
from inspect import iscoroutinefunction
from typing import Any

import msgspec
from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from combatlog.events.commit import FORMAT
from combatlog.events.errors import Error
from combatlog.server import problems

HOME = "#/components/schemas/"
PROBLEM = {
    "type": "object",
    "required": ["error", "message"],
    "properties": {"error": {"type": "string"}, "message": {"type": "string"}},
}

_encode = msgspec.json.Encoder(enc_hook=list).encode


def bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        raise problems.Unauthorized("no token; send the header `Authorization: Bearer TOKEN`")
    return token.strip()


def reply(result: object, headers: dict[str, str] | None = None, status: int = 200) -> Response:
    return Response(_encode(result), status, {"Cache-Control": "no-store", **(headers or {})}, "application/json")


def named(name: str) -> dict[str, Any]:
    return {"$ref": HOME + name}


def fields(**types: str | dict[str, Any]) -> dict[str, Any]:
    properties = {name: {"type": type} if isinstance(type, str) else type for name, type in types.items()}
    return {"type": "object", "properties": properties}


def parameter(place: str, name: str, type: str, description: str) -> dict[str, Any]:
    return {
        "in": place,
        "name": name,
        "schema": {"type": type},
        "description": description,
        "required": place == "path",
    }


def described(
    gives: dict[str, Any],
    *parameters: dict[str, Any],
    takes: dict[str, Any] | None = None,
    media: str = "application/json",
    status: int = 200,
) -> dict[str, Any]:
    """A route's options. Routes read their own input, so that its size is bounded and its errors are in our words."""
    extra: dict[str, Any] = {"parameters": list(parameters)} if parameters else {}
    if takes:
        extra["requestBody"] = {"required": True, "content": {"application/json": {"schema": takes}}}
    failure = {"description": "What went wrong", "content": {"application/json": {"schema": PROBLEM}}}
    responses = {status: {"content": {media: {"schema": gives}}}, "default": failure}
    return {"response_class": Response, "status_code": status, "responses": responses, "openapi_extra": extra}


class Direct(APIRoute):
    """Our routes take a request and give a response, so FastAPI need not look for arguments on every call."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        return self.endpoint if iscoroutinefunction(self.endpoint) else super().get_route_handler()


def new_app(title: str) -> FastAPI:
    app = FastAPI(
        openapi_url=None,  # It would bring pages that load their scripts from a CDN.
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys((Error, HTTPException, Exception), problems.handle),
    )
    app.router.route_class = Direct

    def openapi() -> Response:
        from combatlog.server.schema import definitions

        if not app.openapi_schema:
            app.openapi_schema = get_openapi(title=title, version=str(FORMAT), routes=app.routes) | {
                "servers": [{"url": "."}],
                "security": [{"token": []}],
                "components": {
                    "schemas": definitions(HOME),
                    "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
                },
            }
        return reply(app.openapi_schema)

    def json_schema() -> Response:
        from combatlog.server.schema import document

        return reply(document())

    app.get("/openapi.json", include_in_schema=False)(openapi)
    app.get("/schema.json", include_in_schema=False)(json_schema)
    return app
