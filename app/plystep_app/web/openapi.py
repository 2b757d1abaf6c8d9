"""The OpenAPI schema. FastAPI sees only bytes pass, so the models are described to it here."""

import json
from typing import Any

import msgspec
from fastapi import FastAPI, Response
from fastapi.openapi.utils import get_openapi

from plystep.export.formats import KINDS
from plystep.runners.families import FAMILIES
from plystep.service.endpoints import ENDPOINTS, Endpoint
from plystep.service.examples import API_EXAMPLES
from plystep.service.replies import Refusal

EVENT_TYPES = [event for models in FAMILIES.values() for event in models.events]
REFERENCE = "#/components/schemas/{name}"
REFUSALS = {
    404: "There is no such address.",
    408: "The body stopped arriving.",
    413: "The body is too large.",
    415: "A web page sent something other than application/json.",
    422: "The input is wrong, or past a limit.",
    503: "The server is busy, or lost the search. Try again.",
}
RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}


def _reference(model: type) -> dict[str, str]:
    return {"$ref": REFERENCE.format(name=model.__name__)}


def _json(*models: type, **more: Any) -> dict[str, Any]:
    schema = _reference(models[0]) if len(models) == 1 else {"anyOf": list(map(_reference, models))}
    return {"application/json": {"schema": schema, **more}}


def documented(endpoint: Endpoint) -> dict[str, Any]:
    """The arguments that describe an endpoint's route."""
    work, requests, replies = endpoint
    bodies = {title: body for request in requests for title, body in API_EXAMPLES[request].items()}
    examples = {title: {"summary": title, "value": body} for title, body in bodies.items()}
    files = {kind.media_type: {"schema": {"type": "string"}} for kind in KINDS.values()}
    if not replies:
        examples = dict(list(examples.items())[:1])
    refusals: dict[int, dict[str, Any]] = {
        status: {"description": why, "content": _json(Refusal)} for status, why in REFUSALS.items()
    }
    refusals[503]["headers"] = {"Retry-After": RETRY_AFTER}
    return {
        "name": work.__name__,
        "description": work.__doc__,
        "response_class": Response,
        "responses": {
            200: {"description": "Done.", "content": _json(*replies) if replies else files},
            **refusals,
        },
        "openapi_extra": {"requestBody": {"required": True, "content": _json(*requests, examples=examples)}},
    }


def _allow_infinity(part: dict[str, Any]) -> dict[str, Any]:
    return (
        {"anyOf": [{"type": "number"}, {"enum": ["inf", "-inf"]}]} if part.get("title") == "Value" else part
    )


def build_schema(app: FastAPI) -> dict[str, Any]:
    schema = get_openapi(title=app.title, version=app.version, description=app.description, routes=app.routes)
    # A relative address, so that it holds behind a proxy that adds a prefix.
    schema["servers"] = [{"url": "."}]
    replies = [reply for endpoint in ENDPOINTS.values() for reply in endpoint.replies]
    _, models = msgspec.json.schema_components([Refusal, *EVENT_TYPES, *replies], ref_template=REFERENCE)
    models = json.loads(json.dumps(models), object_hook=_allow_infinity)
    models["Event"] = {"description": "One step.", "anyOf": [_reference(event) for event in EVENT_TYPES]}
    for request in (request for endpoint in ENDPOINTS.values() for request in endpoint.requests):
        described = request.model_json_schema(ref_template=REFERENCE.format(name="{model}"))
        models |= described.pop("$defs", {}) | {request.__name__: described}
    schema["components"] = {"schemas": dict(sorted(models.items()))}
    return schema
