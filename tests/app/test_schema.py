"""Generated requests, right and wrong, get no 500 and no reply outside the schema.

For a longer run: PLYSTEP_FUZZ_EXAMPLES=2000 make test ARGS=tests/app/test_schema.py
"""

import os

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from plystep.service.endpoints import ENDPOINTS
from plystep_harness.server import serving

EXAMPLES = int(os.environ.get("PLYSTEP_FUZZ_EXAMPLES", "30"))
# Low, so that a generated depth or count is soon refused.
LIMITS = {
    "TREE_NODES": 2_000,
    "SEARCH_NODES": 5_000,
    "RECORDED_ITERATIONS": 200,
    "ITERATIONS": 200,
    "BANDIT_WORK": 50_000,
    "BANDIT_PULLS": 2_000,
    "RECORDED_PULLS": 50,
    "LEARNING_STEPS": 5_000,
    "RECORDED_UPDATES": 100,
}
# The other checks expect the schema to say all that is valid, which for a pasted tree it cannot.
CHECKS = [
    checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def schema():
    limits = {f"PLYSTEP_LIMITS__{name}": str(limit) for name, limit in LIMITS.items()}
    with serving(PLYSTEP_WORKERS="1", **limits) as url:
        yield schemathesis.openapi.from_url(f"{url}openapi.json")


@st.composite
def nearly_documented(draw, operation):
    """A few generated fields laid over an example. Wholly generated bodies seldom get as far as a search."""
    examples = operation.definition.raw["requestBody"]["content"]["application/json"]["examples"]
    example = draw(st.sampled_from([each["value"] for each in examples.values()]))
    case = draw(operation.as_strategy())
    fields = draw(st.permutations(sorted(case.body)))[: draw(st.integers(0, 3))]
    case.body = example | {field: case.body[field] for field in fields}
    return case


@pytest.mark.parametrize("path", ENDPOINTS)
def test_generated_requests(schema, path):
    operation = schema[f"/api/v1{path}"]["POST"]
    statuses = set()

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck))
    @given(
        operation.as_strategy(), operation.as_strategy(GenerationMode.NEGATIVE), nearly_documented(operation)
    )
    def check(valid, invalid, likely):
        for case in (valid, invalid, likely):
            statuses.add(case.call_and_validate(checks=CHECKS, timeout=120).status_code)

    check()
    assert {200, 422} <= statuses
