"""The contract suite, through the client and on the device."""

import base64
import json

import pytest
import yaml

from tests.contract.cases import CASES, UNHURRIED, comparable, over_http, stable
from tests.js.conftest import ROOT
from tests.support.processes import Service


@pytest.fixture(scope="module", params=["client", "offline"])
def front(request):
    return request.param


@pytest.fixture(scope="module")
def replies(front, run):
    with Service(**UNHURRIED) as server:
        answered = json.loads(run("node", "contract.js", front, server.url, stdin=json.dumps(CASES)))
    return [(status, base64.b64decode(body)) for status, body in answered]


@pytest.mark.parametrize("index", range(len(CASES)), ids=lambda index: f"{CASES[index]['operation']}-{index}")
def test_it_gives_the_recorded_reply_and_the_very_reply_of_http(front, replies, make_client, index):
    case, (status, body) = CASES[index], replies[index]
    assert (status, comparable(case, body)) == (case["status"], case["reply"])
    # The device states its limits there, and has the default ones.
    settings = {} if (front, case["operation"]) == ("offline", "variants") else UNHURRIED
    served = over_http(make_client(**settings), case)[1]
    if body.startswith(b"{"):
        body, served = (stable(json.loads(each), {"time_ms", "deal"}) for each in (body, served))
    assert body == served


def test_every_route_has_a_method(run):
    script = "import * as all from './node_modules/xiangqi-service/client/routes.js'; console.log(JSON.stringify(all))"
    tables = json.loads(run("node", "--input-type=module", stdin=script))
    paths = {f"/{route['path']}" for table in tables.values() for route in table.values()}
    assert paths == yaml.safe_load((ROOT / "openapi.yaml").read_bytes())["paths"].keys()
