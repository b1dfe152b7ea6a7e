import json
import os
import select
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import pytest
import requests

from tests.support.processes import Process, wait_until
from tests.support.traffic import crowd, players, random_games, slots_taken
from tests.support.usage import cpu_seconds
from tests.support.wire import reply_on, scraped, send
from xiangqi_service.server.shared import is_alive

POST = b"POST /v1/legal-moves HTTP/1.1\r\nHost: test\r\nContent-Type: application/json\r\n"
ENDLESS = {"max_search_ms": 600_000}


def start_endless_hint(service):
    connection = send(service, b"GET /v1/best-move?movetime_ms=600000 HTTP/1.1\r\nHost: test\r\n\r\n")
    wait_until(lambda: scraped(service, "xiangqi_pool_running") == 1, "the search to start")
    return connection


def chunked(*chunks):
    return (
        POST + b"Transfer-Encoding: chunked\r\n\r\n" + b"".join(b"%x\r\n%s\r\n" % (len(c), c) for c in (*chunks, b""))
    )


def test_bodies_are_limited_in_size_and_time(start_server):
    service = start_server(max_body_bytes=100, body_timeout_ms=1000)
    assert reply_on(send(service, chunked(b"{", b" " * 98, b"}")))[0] == 200
    stalled = [send(service, POST + rest) for rest in (b"Content-Length: 9\r\n\r\n{", chunked(b"{")[len(POST) : -5])]
    for data in (
        chunked(b"{}", b" " * 99),
        POST + b"Content-Length: 101\r\n\r\n",
        POST + b"Content-Length: 9999999999\r\n\r\n",
    ):
        status, problem = reply_on(send(service, data))
        assert (status, problem["code"]) == (413, "body_too_large")
    for connection in stalled:
        status, problem = reply_on(connection)
        assert (status, problem["code"]) == (408, "request_timeout")


def test_a_client_that_sends_all_of_a_large_body_before_reading_gets_its_413(server):
    body = b" " * (16 << 20)
    for data in (chunked(body), POST + b"Content-Length: %d\r\n\r\n%s" % (len(body), body)):
        assert reply_on(send(server, data))[1]["code"] == "body_too_large"


def test_a_badly_framed_body_is_not_taken_for_a_whole_one(server):
    data = POST + b"Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\nnot a size\r\n"
    status, problem = reply_on(send(server, data))
    assert (status, problem["code"]) == (400, "invalid_request")


def test_stalled_uploads_idle_connections_and_a_full_pool_leave_validation_alone(start_server):
    service = start_server(search_slots=1, body_timeout_ms=600_000, **ENDLESS)
    with ExitStack() as connections:
        connections.enter_context(start_endless_hint(service))
        for data in [POST + b"Content-Length: 99\r\n\r\n{", POST, b""] * 100:
            connections.enter_context(send(service, data))
        assert requests.get(f"{service.url}/v1/best-move?movetime_ms=9", timeout=60).status_code == 503
        assert requests.post(f"{service.url}/v1/validate", json={"move": "h2e2"}, timeout=60).json()["legal"]


def test_uploads_in_progress_take_bounded_memory(start_server):
    service = start_server(max_body_bytes=50_000, max_record_bytes=50_000, body_timeout_ms=600_000)
    large = POST + b"Content-Length: 50000\r\n\r\n{" + b" " * 49_998
    with ExitStack() as connections:
        uploads = [connections.enter_context(send(service, large)) for _ in range(9)]
        answered, _, _ = select.select(uploads, [], [], 60)
        assert reply_on(answered[0])[0] == 503
        assert reply_on(send(service, chunked(b"{}")))[0] == 200
    wait_until(lambda: reply_on(send(service, large + b"}"))[0] == 200, "the room to be given back")


def test_idle_connections_are_closed(start_server):
    service = start_server(idle_timeout_ms=500)
    for data in (b"", POST, b"GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n"):
        with send(service, data) as connection:
            assert (b"200 OK" in connection.makefile("rb").read()) == data.startswith(b"GET")


def test_a_search_stops_when_its_client_leaves(start_server):
    service = start_server(**ENDLESS)
    start_endless_hint(service).close()
    wait_until(
        lambda: scraped(service, "xiangqi_refusals_total", reason="client_left") == 1, "the search to be dropped"
    )
    assert scraped(service, "xiangqi_pool_running") == 0


@pytest.mark.parametrize("accept", ["application/x-ndjson", "application/json"])
def test_a_review_stops_when_its_client_leaves(start_server, accept):
    service = start_server(max_review_ms=600_000, **ENDLESS)
    body = json.dumps({"moves": ["h2e2", "h9g7", "h0g2"], "movetime_ms": 200_000})
    head = POST.replace(b"legal-moves", b"review").decode()
    with send(service, f"{head}Accept: {accept}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()):
        wait_until(lambda: scraped(service, "xiangqi_pool_running", pool="review") == 1, "the review to start")
    wait_until(lambda: scraped(service, "xiangqi_requests_total", operation="review") == 1, "the request to end")
    wait_until(lambda: scraped(service, "xiangqi_pool_running") == 0, "the review to stop")
    assert '"level":"error"' not in service.log()


def test_sigterm_finishes_what_is_in_flight_and_waits_for_no_idle_connection(start_server):
    service = start_server(workers=2, body_timeout_ms=600_000)
    with send(service, b""), requests.Session() as kept_alive:
        kept_alive.get(f"{service.url}/healthz")
        upload = send(service, POST + b"Content-Length: 2\r\n\r\n{")
        hint = send(service, b"GET /v1/best-move?movetime_ms=1500 HTTP/1.1\r\nHost: test\r\n\r\n")
        wait_until(lambda: scraped(service, "xiangqi_queue_wait_seconds_count") == 1, "the search to start")
        service.process.terminate()
        wait_until(lambda: "Stopping worker" in service.log(), "the shutdown")
        upload.sendall(b"}")
        assert reply_on(upload)[0] == 200
        status, answer = reply_on(hint)
        assert (status, answer["time_ms"] > 1000) == (200, True)
        assert service.process.wait(50) == 0
    assert "/v1/best-move" in service.log()
    assert [path.name for path in service.folder.iterdir()] == ["log"]


def test_a_dead_worker_is_replaced_each_time_and_its_slot_freed(start_server):
    service = start_server(search_slots=1, **ENDLESS)
    for _ in range(2):
        with start_endless_hint(service):
            (worker,) = service.worker_pids()
            os.kill(worker, signal.SIGKILL)
            wait_until(lambda worker=worker: not is_alive(worker) and service.is_ready(), "a new worker")
        assert requests.get(f"{service.url}/v1/best-move?depth=1").status_code == 200


def test_workers_do_not_outlive_a_killed_supervisor(start_server):
    service = start_server()
    service.process.kill()
    wait_until(lambda: "Stopping worker" in service.log(), "the worker to stop")


def test_metrics_quotas_and_cache_are_right_with_several_workers(start_server):
    service = start_server(workers=2, rate_limit="30/hour")
    with ThreadPoolExecutor(4) as callers:
        replies = list(callers.map(requests.get, [f"{service.url}/v1/best-move?depth=2"] * 40))
    assert sorted(reply.status_code for reply in replies) == [200] * 30 + [429] * 10
    assert [reply.headers.get("X-Cache") for reply in replies].count("miss") == 1
    for _ in range(6):
        assert scraped(service, "xiangqi_requests_total", operation="best-move", status="200") == 30
        assert scraped(service, "xiangqi_request_duration_seconds_count", operation="best-move") == 40
        assert scraped(service, "xiangqi_refusals_total", reason="rate_limited") == 10


def test_a_crowd_on_several_workers_meets_no_failure_and_leaves_every_slot_free(start_server):
    service = start_server(workers=3, search_slots=2, bulk_slots=1, rate_limit="10000000/hour")
    with players(service.port, 32, crowd(random_games(50, plies=6)), pause=0) as replies:
        wait_until(lambda: len(replies) >= 2000, "the crowd's requests", seconds=300)
    assert {200} <= {reply.status for reply in replies} <= {200, 503}
    assert slots_taken(service.port) == 0
    assert requests.get(f"{service.url}/v1/best-move?level=1").status_code == 200


@pytest.mark.parametrize(("offered", "kept"), [("trace-7", True), ('a"b {', False), ("x" * 200, False)])
def test_logs_are_json_lines_with_the_requests_id(server, offered, kept):
    reply = requests.get(f"{server.url}/a%0A%22%1B%E7%82%AE?secret=1", headers={"X-Request-Id": offered})
    request_id = reply.headers["X-Request-Id"]
    assert (request_id == offered) == kept
    wait_until(lambda: request_id in server.log() and server.log().endswith("\n"), "the log line")
    (line,) = [each for each in map(json.loads, server.log().splitlines()) if each.get("request_id") == request_id]
    assert (line["status"], line["method"], line["client"]) == (404, "GET", "127.0.0.1")
    assert line["path"].isprintable()
    assert "secret" not in str(line)


@pytest.mark.parametrize("target", [b"/%ff%00", b"/\xe7\x82\xae", b"*", b"/v1/validate?move=\xe7\x82\xae&x=%ff"])
def test_odd_bytes_in_a_request_get_a_problem_reply(server, target):
    status, problem = reply_on(send(server, b"GET %s HTTP/1.1\r\nHost: test\r\nX-Name: \xff\xe7\r\n\r\n" % target))
    assert status == problem["status"] < 500


def test_the_app_runs_under_a_plain_wsgi_server(running):
    plain = Process()
    options = ["--interface=wsgi", "--factory", "--blocking-threads=2", f"--port={plain.port}"]
    plain.command = [sys.executable, "-m", "granian", *options, "xiangqi_service.app:create_app"]
    url = f"http://127.0.0.1:{running(plain).port}"
    hints = [requests.post(f"{url}/v1/best-move", json={"depth": 2}) for _ in range(2)]
    assert [reply.headers["X-Cache"] for reply in hints] == ["miss", "hit"]
    game = {"moves": ["h2e2", "h9g7"], "nodes": 100}
    assert (
        len(requests.post(f"{url}/v1/review", json=game, headers={"Accept": "application/x-ndjson"}).text.splitlines())
        == 3
    )


@pytest.mark.parametrize(
    ("route", "body", "accept"),
    [
        ("best-move", {"movetime_ms": 1000}, "application/json"),
        ("best-move", {"movetime_ms": 1000}, "application/x-ndjson"),
        ("mate", {"movetime_ms": 1000, "max_moves": 60}, "application/json"),
        ("review", {"movetime_ms": 500, "moves": ["a0a1"]}, "application/json"),  # which has two positions
    ],
)
def test_timed_work_that_was_kept_from_the_cpu_is_not_cached(start_server, route, body, accept):
    service = start_server()
    (worker,) = service.worker_pids()
    ask = partial(requests.post, f"{service.url}/v1/{route}", json=body, headers={"Accept": accept})
    with ThreadPoolExecutor(1) as caller:
        starved = caller.submit(ask)
        wait_until(lambda: scraped(service, "xiangqi_queue_wait_seconds_count") == 1, "the work to start")
        used = cpu_seconds(worker)
        wait_until(lambda: cpu_seconds(worker) > used + 0.02, "the search to be under way")
        os.kill(worker, signal.SIGSTOP)
        time.sleep(1.2)
        os.kill(worker, signal.SIGCONT)
        assert starved.result().status_code == 200
    assert route != "best-move" or json.loads(starved.result().text.splitlines()[-1])["stopped_by"] == "load"
    assert ask().headers["X-Cache"] == "miss"
