"""The package in Node: the tests in `node/`, its types, and the manual's programs."""

import json
import re
from pathlib import Path

import pytest

from benchmarks.javascript import downloads
from tests.manual.examples import ADDRESS, blocks


@pytest.mark.parametrize("script", sorted(path.name for path in Path(__file__).parent.glob("node/*.test.js")))
def test_in_node(run, server, script):
    report = run("node", "--expose-gc", "--test-reporter=tap", script, SERVER=server.url)
    assert re.search(r"^# pass [1-9]", report, re.MULTILINE)


def test_a_real_server_is_given_the_key_and_says_when_to_come_back(run, start_server):
    url = start_server(api_keys="open-sesame", rate_limit="1/hour").url
    script = f"""
        import {{ connect }} from "xiangqi-service";
        const refusal = (error) => [error.code, error.retryAfter];
        const ask = (key) => connect("{url}", {{ key }}).legalMoves().then(() => null, refusal);
        console.log(JSON.stringify([await ask(), await ask("open-sesame\\n"), await ask("open-sesame")]));
    """
    keyless, first, second = json.loads(run("node", "--input-type=module", stdin=script))
    assert (keyless, first, second[0]) == (["unauthorized", None], None, "rate_limited")
    assert second[1] > 30


def test_its_types_accept_right_calls_and_refuse_wrong_ones(run):
    run(
        "tsc", "--strict", "--noEmit", "--skipDefaultLibCheck", "--target", "es2022", "--module", "nodenext", "types.ts"
    )


def test_its_downloads_are_smaller_than_its_peers(project, require_program):
    require_program("node")
    kilobytes = downloads(project / "node_modules/xiangqi-service")
    assert kilobytes["rules"] <= 320
    assert kilobytes["rules"] < kilobytes["move"] < 4300


def test_it_depends_on_nothing(project):
    assert [path.name for path in (project / "node_modules").glob("[!.]*")] == ["xiangqi-service"]


@pytest.mark.parametrize(
    ("page", "is_swapped"), [("docs/guide.md", False), ("docs/guide.md", True), ("docs/javascript.md", False)]
)
def test_the_manuals_program_prints_what_its_comments_say(run, server, page, is_swapped):
    program = "\n".join(blocks(page, "js"))
    if is_swapped:
        assert f'connect("{ADDRESS}")' in program
        # On a busy machine, the default limits of time would cut short the searches that nodes are to end.
        limits = "{ max_search_ms: 600000, max_review_ms: 600000 }"
        load = f'await (await import("xiangqi-service/offline")).load({{ limits: {limits} }})'
        program = program.replace(f'connect("{ADDRESS}")', load)
    output = run("node", "--input-type=module", stdin=program.replace(ADDRESS, server.url))
    assert output.splitlines() == re.findall(r"console\.log\(.*\); // (.*)", program) != []
