"""HTTP and Python give the recorded replies, and refuse the same input in the same words."""

import json

import msgspec
import pytest

from tests.contract.cases import CASES, UNHURRIED, comparable, over_http, stable
from xiangqi_service import EndedBy, Game, XiangqiError, labels, puzzle_attempt, puzzle_bank
from xiangqi_service.records import Node, read_records, write_record

GAME_FIELDS = {"variant", "rules", "repetition_limit", "no_capture_limit", "stalemate", "game_limit", "on_offence"}
GAME_FIELDS |= {"rulings", "start", "fen", "moves", "ended_by", "notation", "input_notation", "lang"}
METHODS = {"legal-moves": "survey", "best-move": "best_move", "board.svg": "svg", "board.png": "png", "game.gif": "gif"}
FUNCTIONS = {"labels": labels, "puzzle-bank": puzzle_bank, "puzzle-attempt": puzzle_attempt}


@pytest.fixture
def client(make_client):
    return make_client(**UNHURRIED)


def name(case):
    return f"{case['operation']} {json.dumps(case['request'])[:80]}"


def in_python(case):
    operation, request = case["operation"], case["request"]
    if operation in FUNCTIONS:
        return FUNCTIONS[operation](**request)
    if operation == "records/read":
        return {"games": read_records(case["file"].encode(), **request)}
    fields = {key: value for key, value in request.items() if key in GAME_FIELDS}
    options = {"from_" if key == "from" else key: value for key, value in request.items() if key not in GAME_FIELDS}
    if "ended_by" in fields:
        fields["ended_by"] = EndedBy(**fields["ended_by"])
    if operation == "reveal":
        fields.setdefault("variant", "jieqi")
    if operation != "records/write":
        return getattr(Game(**fields), METHODS.get(operation, operation))(**options)
    if "nodes" in options:
        options["nodes"] = [Node(**node) for node in options["nodes"]]
    return write_record(Game(**fields), **options)


@pytest.mark.parametrize("case", CASES, ids=name)
def test_http_gives_the_recorded_reply(client, case):
    status, body = over_http(client, case)
    assert (status, comparable(case, body)) == (case["status"], case["reply"])


@pytest.mark.parametrize(
    "case",
    [
        case
        for case in CASES
        if case["operation"] not in ("batch", "variants", "deal") and "diagram" not in case["request"]
    ],
    ids=name,
)
def test_python_gives_the_very_reply_of_http(client, case):
    try:
        result = in_python(case)
    except XiangqiError as error:
        result = error.problem()
    expected = over_http(client, case)[1]
    if isinstance(result, str | bytes):
        assert (result.encode() if isinstance(result, str) else result) == expected
    else:
        # As text, so that the order of the fields counts too.
        own, served = (stable(json.loads(each), {"time_ms"}) for each in (msgspec.json.encode(result), expected))
        assert json.dumps(own) == json.dumps(served)
