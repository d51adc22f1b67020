"""Describe the API as OpenAPI, from the same forms that check its bodies."""

import inspect
import re
from collections.abc import Callable
from decimal import Decimal
from functools import cache
from typing import Any

from cli.app.requests.request import STATUSES
from cli.app.syntax.menu import MENU, is_entry, is_report
from cli.web.server.bodies import AnswerBody, AskingBody, DeviceBody, Expecting
from commands.engine.command import Command, Options
from commands.engine.consent import may_be_asked_for
from ledger.base.forms import Field, Form, form_fields
from ledger.base.limits import MAX_AMOUNT, MAX_TEXT_LENGTH
from ledger.state.moments import Moment

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_WHOLE: Schema = {"type": "integer"}
_TRUTH: Schema = {"type": "boolean"}
_KINDS: dict[type, Schema] = {
    str: {"type": "string", "maxLength": MAX_TEXT_LENGTH},
    int: {"type": "integer", "minimum": -MAX_AMOUNT, "maximum": MAX_AMOUNT},
    bool: _TRUTH,
    Decimal: {"type": ["number", "string"]},
}
_FAILURES = {
    400: "Not understood, or a Host that is not this server's",
    401: "No valid token",
    403: "Not this device's to do or see, or a foreign Origin",
    404: "No such request or device",
    409: "A breach, a failed check, or something that has changed meanwhile",
    413: "The body is too large",
    429: "Too many at once",
    503: "The store is damaged, too new or out of reach",
}


@cache
def openapi() -> Schema:
    request = _ref("Request")
    paths: dict[str, Schema] = {}
    groups: Schema = {}
    for line, summary, takes, gives in [
        (
            "post /api/entries",
            "Record an entry. Gamemaster.",
            _with_a_form(groups, "entries", is_entry, Options, Expecting),
            _ref("Receipt"),
        ),
        (
            "post /api/reports",
            "Answer a report that is open to this device.",
            _with_a_form(groups, "reports", is_report, Moment),
            _ref("Answer"),
        ),
        (
            "get /api/warnings",
            "List what is wrong with the campaign's keeping. Gamemaster.",
            None,
            _list(_object(kind=_TEXT, cause=_TEXT, remedy=_TEXT)),
        ),
        ("get /api/changes", "Hear of the seal at once, and after each change.", None, None),
        (
            "post /api/devices",
            "Admit a device. Gamemaster.",
            _fields(DeviceBody),
            _object(id=_WHOLE, token=_TEXT),
        ),
        ("delete /api/devices/{id}", "Remove a device. Gamemaster.", None, _object(id=_WHOLE)),
        (
            "post /api/requests",
            "Ask for an entry. Player.",
            _with_a_form(groups, "requests", may_be_asked_for, AskingBody),
            request,
        ),
        (
            "get /api/requests",
            "List the waiting and recent requests that concern this device.",
            None,
            _list(request),
        ),
        ("get /api/requests/{id}", "Show one request.", None, request),
        ("post /api/requests/{id}/accept", "Agree to a request.", _fields(AnswerBody), request),
        ("post /api/requests/{id}/decline", "Say no to a request.", _fields(AnswerBody), request),
        (
            "post /api/requests/{id}/amend",
            "Put other terms to everyone.",
            _with_a_form(groups, "amendments", may_be_asked_for, AnswerBody),
            request,
        ),
        (
            "post /api/requests/{id}/withdraw",
            "Take one's own request back.",
            _fields(AnswerBody),
            request,
        ),
        ("get /api/openapi.json", "Give this description.", None, {"type": "object"}),
    ]:
        method, path = line.split()
        paths.setdefault(path, {})[method] = _operation(path, summary, takes, gives)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Brickledger", "version": "1"},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
            "schemas": {**_form_schemas(), **groups, **_reply_schemas()},
        },
    }


def _operation(path: str, summary: str, takes: Schema | None, gives: Schema | None) -> Schema:
    done = _json(gives) if gives else {"content": {"text/event-stream": {"schema": _TEXT}}}
    failures = {str(n): {"description": it, **_json(_ref("Error"))} for n, it in _FAILURES.items()}
    operation: Schema = {
        "summary": summary,
        "responses": {"200": {"description": "Done", **done}, **failures},
    }
    if takes:
        is_needed = "required" in takes or "anyOf" in takes
        operation["requestBody"] = {"required": is_needed, **_json(takes)}
    if "{id}" in path:
        operation["parameters"] = [{"name": "id", "in": "path", "required": True, "schema": _WHOLE}]
    return operation


def _form_schemas() -> Schema:
    """Give the fields of each command and report."""
    schemas = {_name(it): _fields(it) for it in MENU.forms() if is_entry(it) or is_report(it)}
    of_play = [_command(it, {}) for it in MENU.forms() if issubclass(it, Command)]
    schemas["fix"]["properties"]["command"] = {"anyOf": of_play}
    schemas["fix"]["required"].append("command")
    return schemas


def _with_a_form(
    groups: Schema, name: str, belongs: Callable[[type[Form]], bool], *parts: type[Form]
) -> Schema:
    """Give each alternative whole, since tools cope badly with a choice and shared parts at once.

    They also cope badly with 150 in one choice, so each heading's are added to `groups`.
    """
    files = {"type": "object", "additionalProperties": _KINDS[str]}
    shared = {it.key: _field(it) for kind in parts for it in form_fields(kind)} | {"files": files}
    line = _closed({"line": _KINDS[str], **shared}, ["line"])
    own = {
        f"{name}.{re.sub('[^a-z]+', '-', heading.lower())}": {"anyOf": commands}
        for heading, every in MENU.headings.items()
        if (commands := [_command(MENU[it], shared) for it in every if belongs(MENU[it])])
    }
    groups |= own
    return {"anyOf": [line, *map(_ref, own)]}


def _command(kind: type[Form], shared: Schema) -> Schema:
    has_fields = any(it.required for it in form_fields(kind))
    own = {"command": {"const": kind.words}, "fields": _ref(_name(kind))}
    return _closed(own | shared, ["command", *(["fields"] if has_fields else [])])


def _closed(properties: Schema, required: list[str]) -> Schema:
    closed = {"type": "object", "properties": properties, "additionalProperties": False}
    return closed | ({"required": required} if required else {})


def _fields(kind: type[Form]) -> Schema:
    fields = form_fields(kind)
    schema = _closed(
        {it.key: _field(it) for it in fields}, [it.key for it in fields if it.required]
    )
    return schema | ({"description": inspect.getdoc(kind)} if kind.words else {})


def _field(field: Field) -> Schema:
    one: Schema = {"enum": list(field.choices)} if field.choices else _KINDS[field.kind]
    return {"description": field.help, **(_list(one) if field.many else one)}


def _reply_schemas() -> Schema:
    objects, texts = _list({"type": "object"}), _list(_TEXT)
    entry, perhaps_text = {"type": ["integer", "null"]}, {"type": ["string", "null"]}
    breaches = _list(_object(rule=_TEXT, cause=_TEXT))
    lists = ("flags", "rolls", "balances", "restated", "differences", "handovers")
    return {
        "Error": _object(error=_object(kind=_TEXT, cause=_TEXT, advice=texts, breaches=breaches)),
        "Answer": _object(
            seal=_TEXT, text=texts, warnings=texts, tables=_list(_object(title=_TEXT, rows=objects))
        ),
        "Receipt": _object(
            entry=entry,
            summary=_TEXT,
            day=_WHOLE,
            seal=perhaps_text,
            warnings=texts,
            details=_list({"type": ["string", "object"]}),
            **dict.fromkeys(("recorded", "dry_run", "is_correction"), _TRUTH),
            **dict.fromkeys(lists, objects),
        ),
        "Request": _object(
            status={"enum": list(STATUSES)},
            entry=entry,
            fields={"type": "object"},
            **dict.fromkeys(("id", "revision"), _WHOLE),
            **dict.fromkeys(("waiting_for", "terms"), texts),
            **dict.fromkeys(("asked_by", "command", "outcome"), _TEXT),
            **dict.fromkeys(("note", "appeal"), perhaps_text),
        ),
    }


def _object(**properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _json(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


def _name(kind: type[Form]) -> str:
    return kind.words.replace(" ", "-")
