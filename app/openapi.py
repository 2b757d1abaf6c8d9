"""The OpenAPI schema. FastAPI sees only bytes pass, so the models are described to it here."""

import json
from typing import Any

import msgspec
from fastapi import FastAPI, Response
from fastapi.openapi.utils import get_openapi
from pydantic import BaseModel

from app.examples import API_EXAMPLES, SMALL_SEARCH
from app.exports import KINDS
from app.jobs import Refusal
from search.events import EVENT_TYPES

REFERENCE = "#/components/schemas/{name}"
REFUSALS = {
    413: "The body is too large.",
    422: "The input is wrong, or past a limit.",
    503: "The server could not finish; try again.",
}

_requests: list[type[BaseModel]] = []
_replies: list[type] = [Refusal, *EVENT_TYPES]


def _reference(model: type) -> dict[str, str]:
    return {"$ref": REFERENCE.format(name=model.__name__)}


def _json(model: type, **more: Any) -> dict[str, Any]:
    return {"application/json": {"schema": _reference(model), **more}}


def documented(request: type[BaseModel], reply: type | None) -> dict[str, Any]:
    """The route arguments for an endpoint that takes a `request` and returns a `reply`, or else a file."""
    _requests.append(request)
    _replies.extend([reply] if reply else [])
    bodies = API_EXAMPLES[request] if reply else {"A small tree": SMALL_SEARCH}
    examples = {title: {"summary": title, "value": body} for title, body in bodies.items()}
    done = (
        _json(reply)
        if reply
        else {kind.media_type: {"schema": {"type": "string"}} for kind in KINDS.values()}
    )
    refusals = {status: {"description": why, "content": _json(Refusal)} for status, why in REFUSALS.items()}
    return {
        "response_class": Response,
        "responses": {200: {"description": "Done.", "content": done}, **refusals},
        "openapi_extra": {"requestBody": {"required": True, "content": _json(request, examples=examples)}},
    }


def _allow_infinity(part: dict[str, Any]) -> dict[str, Any]:
    return (
        {"anyOf": [{"type": "number"}, {"enum": ["inf", "-inf"]}]} if part.get("title") == "Value" else part
    )


def build_schema(app: FastAPI) -> dict[str, Any]:
    schema = get_openapi(title=app.title, version=app.version, description=app.description, routes=app.routes)
    _, models = msgspec.json.schema_components(_replies, ref_template=REFERENCE)
    models = json.loads(json.dumps(models), object_hook=_allow_infinity)
    models["Event"] = {"description": "One step.", "anyOf": [_reference(event) for event in EVENT_TYPES]}
    for request in _requests:
        described = request.model_json_schema(ref_template=REFERENCE.format(name="{model}"))
        models |= described.pop("$defs", {}) | {request.__name__: described}
    schema["components"] = {"schemas": dict(sorted(models.items()))}
    return schema
