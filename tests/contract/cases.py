"""Requests with the replies that every front must give. Run as a script, it records over HTTP those that lack one.

A case has an `operation`, its `request`, perhaps the text of a `file`, and then the `status` and the `reply`. Messages
and timings may change, and so may the fields that a case lists under `varies`, which depend on the engine's judgement.
A reply may also gain fields.
"""

import hashlib
import json
import re
from pathlib import Path

PATH = Path(__file__).with_name("cases.jsonl")
CASES = [json.loads(line) for line in PATH.read_text(encoding="utf-8").splitlines()]
ALWAYS_VARIES = {"message", "detail", "time_ms", "engine", "version"}
BY_QUERY = {"board.svg", "board.png", "game.gif", "variants", "labels", "puzzle-bank", "records/read"}
# A loaded machine must not cut a search short.
UNHURRIED = {"max_search_ms": 3_600_000, "max_review_ms": 3_600_000}


def stable(value, varies):
    if isinstance(value, list):
        return [stable(each, varies) for each in value]
    if isinstance(value, dict):
        return {key: "…" if key in varies else stable(each, varies) for key, each in value.items()}
    return value


def without_new_fields(value, recorded):
    if isinstance(value, list) and isinstance(recorded, list) and len(value) == len(recorded):
        return list(map(without_new_fields, value, recorded))
    if isinstance(value, dict) and isinstance(recorded, dict):
        return {key: without_new_fields(each, recorded[key]) for key, each in value.items() if key in recorded}
    return value


def comparable(case, body):
    """What must not change in a reply: JSON less what varies, or else the digest of a file less its description."""
    if body.startswith(b"{"):
        reply = stable(json.loads(body), ALWAYS_VARIES.union(case.get("varies", ())))
        return without_new_fields(reply, case.get("reply"))
    return hashlib.sha256(re.sub(rb"<title>.*</desc>", b"", body)).hexdigest()


def over_http(client, case):
    """The status and the body."""
    path, request = f"/v1/{case['operation']}", case["request"]
    if case["operation"] not in BY_QUERY:
        reply = client.post(path, json=request)
    else:
        query = {key: ",".join(value) if isinstance(value, list) else value for key, value in request.items()}
        reply = client.open(path, method="POST" if "file" in case else "GET", query_string=query, data=case.get("file"))
    return reply.status_code, reply.data


if __name__ == "__main__":
    from xiangqi_service.app import create_app
    from xiangqi_service.settings import Settings

    client = create_app(Settings(access_log=False)).test_client()
    for case in (each for each in CASES if "reply" not in each):
        case["status"], body = over_http(client, case)
        case["reply"] = comparable(case, body)
    lines = [json.dumps(case, ensure_ascii=False, separators=(",", ":")) for case in CASES]
    PATH.write_text("\n".join(lines) + "\n", encoding="utf-8")
