"""What all JSON routes share: a reply names the fields of its request that meant nothing."""

import inspect
import json
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, get_args

from fastapi import APIRouter, Request, Response, UploadFile
from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

MAX_IGNORED_NAMED = 20  # so that a reply stays small, whatever was sent


def api_router(prefix: str = "") -> APIRouter:
    return APIRouter(prefix=f"/api{prefix}", route_class=_RouteThatNamesIgnored)


class _RouteThatNamesIgnored(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Any]:
        handle: Callable[[Request], Awaitable[Response]] = super().get_route_handler()
        fields = _Fields(self.endpoint)

        async def handle_and_name(request: Request) -> Response:
            response = await handle(request)
            if response.media_type != "application/json" or not hasattr(response, "body"):
                return response
            ignored = await fields.unknown_in(request)
            if not ignored:
                return response
            reply = json.loads(bytes(response.body)) | {"ignored": ignored[:MAX_IGNORED_NAMED]}
            return Response(json.dumps(reply), response.status_code, media_type="application/json")

        return handle_and_name


class _Fields:
    """What a route takes, as its function's parameters say."""

    def __init__(self, endpoint: Callable[..., Any]) -> None:
        parameters = inspect.signature(endpoint).parameters.values()
        self.takes_form = any(parameter.annotation is UploadFile for parameter in parameters)
        self.names = {"key", "computer"}  # of the query and the form; the guard takes these
        self.body_model: type[BaseModel] | None = None
        for parameter in parameters:
            if model := _model_of(parameter.annotation):
                self.body_model = model
            else:
                self.names.add(parameter.name)

    async def unknown_in(self, request: Request) -> list[str]:
        unknown = [name for name in request.query_params if name not in self.names]
        if self.takes_form:
            return unknown + [name for name in await request.form() if name not in self.names]
        sent = await _json_sent(request)
        if sent and self.body_model:
            return unknown + list(_unknown(sent, self.body_model.model_validate(sent)))
        return unknown + list(sent)


def _model_of(annotation: Any) -> type[BaseModel] | None:
    for kind in (annotation, *get_args(annotation)):  # a body may be optional
        if inspect.isclass(kind) and issubclass(kind, BaseModel):
            return kind
    return None


async def _json_sent(request: Request) -> dict[str, Any]:
    try:
        sent = await request.json()
    except (ValueError, RecursionError, ClientDisconnect):  # a route may have done without a body
        return {}
    return sent if isinstance(sent, dict) else {}


def _unknown(sent: Any, understood: Any, path: str = "") -> Iterator[str]:
    """The dotted paths in some JSON that its validated form has no field for."""
    if isinstance(understood, list):
        for index, (item, known) in enumerate(zip(sent, understood)):
            yield from _unknown(item, known, f"{path}{index}.")
    elif isinstance(understood, BaseModel):
        for name, value in sent.items():
            if name in type(understood).model_fields:
                yield from _unknown(value, getattr(understood, name), f"{path}{name}.")
            else:
                yield path + name
