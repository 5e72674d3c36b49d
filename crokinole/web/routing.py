"""What all JSON routes share: a reply names the fields of its request that meant nothing."""

import inspect
import json
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, get_args

from fastapi import APIRouter, Request, Response, UploadFile
from fastapi.routing import APIRoute
from pydantic import BaseModel
from starlette.requests import ClientDisconnect

MAX_NAMED = 20


def api_router(prefix: str = "") -> APIRouter:
    return APIRouter(prefix=f"/api{prefix}", route_class=_NamingRoute)


class _NamingRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Any]:
        handle: Callable[[Request], Awaitable[Response]] = super().get_route_handler()
        parameters = inspect.signature(self.endpoint).parameters
        models = {name: _model_of(p.annotation) for name, p in parameters.items()}
        model = next(filter(None, models.values()), None)
        known = {name for name in parameters if not models[name]} | {"key"}
        takes_form = any(p.annotation is UploadFile for p in parameters.values())

        async def naming(request: Request) -> Response:
            response = await handle(request)
            if response.media_type != "application/json" or not hasattr(response, "body"):
                return response
            unknown = [name for name in request.query_params if name not in known]
            if takes_form:
                unknown += [name for name in await request.form() if name not in known]
            elif sent := await _json_sent(request):
                unknown += _unknown(sent, model.model_validate(sent)) if model else sent
            if not unknown:
                return response
            reply = json.loads(bytes(response.body)) | {"ignored": unknown[:MAX_NAMED]}
            return Response(json.dumps(reply), response.status_code, media_type="application/json")

        return naming


def _model_of(annotation: Any) -> type[BaseModel] | None:
    kinds = annotation, *get_args(annotation)  # a body may be optional
    return next((k for k in kinds if inspect.isclass(k) and issubclass(k, BaseModel)), None)


async def _json_sent(request: Request) -> dict[str, Any]:
    try:
        sent = await request.json()
    except (ValueError, RecursionError, ClientDisconnect):  # a route may have done without a body
        return {}
    return sent if isinstance(sent, dict) else {}


def _unknown(sent: Any, understood: Any, path: str = "") -> Iterator[str]:
    if isinstance(understood, list):
        for index, (item, known) in enumerate(zip(sent, understood)):
            yield from _unknown(item, known, f"{path}{index}.")
    elif isinstance(understood, BaseModel):
        for name, value in sent.items():
            if name in type(understood).model_fields:
                yield from _unknown(value, getattr(understood, name), f"{path}{name}.")
            else:
                yield path + name
