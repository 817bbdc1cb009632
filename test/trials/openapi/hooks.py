"""Steers schemathesis past the 404s, adds values that databases choke on, and records every reply."""

import copy
import json
import os
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import requests
import schemathesis
from schemathesis import Case, HookContext, Response

PLAN = json.loads(Path(os.environ["TRIAL_PLAN"]).read_text())
# A case cannot hold half of a surrogate pair, so this character stands for one until the body is sent.
HALF_PAIR = "\ue000"
AWKWARD_TEXTS = ["\0", HALF_PAIR, "'\"\\%_", "\U0001f600", "x" * 5000]
AWKWARD_NUMBERS = [-1, 2**31, 2**53 - 1, 2**63, 0.5, 1e308]

chance = random.Random(PLAN["seed"])


def call(method: str, path: str, body: object) -> Any:
    return requests.request(method, PLAN["url"] + path, json=body, headers=PLAN["headers"], timeout=60).json()


def rules_for(case: Case) -> list[dict[str, Any]]:
    return [rule for rule in PLAN["rules"] if re.search(rule["route"], case.operation.label)]


def parts_of(case: Case) -> dict[str, Any]:
    return {"path": case.path_parameters, "query": case.query, "body": case.body}


def places_in(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each container within the value, with each of its keys."""
    keys = list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else []
    for key in keys:
        yield value, key
        yield from places_in(value[key])


def make_real(case: Case, rule: dict[str, Any]) -> None:
    for part, values in parts_of(case).items():
        for name, value in rule.get(part, {}).items():
            if isinstance(values, dict) and chance.random() < 0.85:
                values[name] = copy.deepcopy(value)
    if "fresh_form" in rule and isinstance(case.body, dict):
        asked = call("POST", *rule["fresh_form"])
        if "form" in asked:
            case.path_parameters["id"], case.body["form_id"] = asked["task_id"], asked["form"]["id"]


def spoil(case: Case) -> None:
    places = [(part, *place) for part, values in parts_of(case).items() for place in places_in(values)]
    if not places:
        return
    part, container, key = chance.choice(places)
    value = container[key]
    text = chance.choice(AWKWARD_TEXTS)
    if isinstance(value, str):
        container[key] = value + (requests.utils.quote(text) if part == "path" else text)
    elif isinstance(value, dict):
        value[text] = text
    elif isinstance(value, (int, float)):
        container[key] = chance.choice(AWKWARD_NUMBERS)


def with_half_pairs(request: requests.PreparedRequest) -> requests.PreparedRequest:
    if isinstance(request.body, bytes):
        request.body = request.body.replace(rb"\ue000", rb"\ud800")
    return request


@schemathesis.hook
def before_call(context: HookContext, case: Case, kwargs: dict[str, Any]) -> None:
    kwargs["auth"] = with_half_pairs
    if isinstance(case.body, (dict, list)):
        case.body = copy.deepcopy(case.body)
    for rule in rules_for(case):
        make_real(case, rule)
    if chance.random() < 0.3:
        spoil(case)
    for rule in rules_for(case):
        # The run must not revoke its own token, disable its own user or delete what its other calls need.
        if "spare" in rule and as_id(case.path_parameters.get("id")) in rule["spare"]:
            case.path_parameters["id"] = rule["path"]["id"]


def as_id(value: object) -> float | None:
    """As the server reads it, to which True and "1.0" are 1."""
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return None


@schemathesis.hook
def after_call(context: HookContext, case: Case, response: Response) -> None:
    reply = {"route": case.operation.label, "status": response.status_code}
    if response.status_code >= 500:
        reply["detail"] = f"{response.request.url} {response.request.body!r:.500} -> {response.content!r:.300}"
    with open(PLAN["replies"], "a") as replies:
        print(json.dumps(reply), file=replies)
    for rule in rules_for(case):
        if "undo" in rule and response.status_code == 200:
            call("POST", *rule["undo"])
