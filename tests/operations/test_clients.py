"""Clients that do not read, that leave, or that ask for very much. Memory is read from /proc."""

import http.client
import selectors
import sys
from contextlib import ExitStack

import pytest
import requests

from tests.api.positions import PERPETUAL_CHASE, SHUFFLE
from tests.support.heavy import burden_of, cpu_seconds_after_leaving, heavy_requests, warm_up
from tests.support.processes import wait_until
from tests.support.usage import peak_mb
from tests.support.wire import begin_reply, reply_on, request, scraped, send

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows a connection's progress")

# A quarter of a megabyte of reply for each.
CHASE = PERPETUAL_CHASE | {"operation": "replay", "moves": PERPETUAL_CHASE["moves"] * 16, "repetition_limit": 28}
LONG_GAME = {"moves": SHUFFLE * 500, "repetition_limit": 100, "no_capture_limit": 5000}
PATIENT = {"queue_timeout_ms": 600_000, "max_review_ms": 600_000, "max_search_ms": 600_000}


def chases(count):
    return request("/v1/batch", {"requests": [CHASE] * count})


def growth_mb(service):
    """A function that says by how much the worker's peak has since grown."""
    (worker,) = service.worker_pids()
    before = peak_mb(worker)
    return lambda: peak_mb(worker) - before


def test_the_heaviest_requests_stay_within_memory_let_validations_by_and_stop_with_their_clients(start_server, shared):
    service = start_server(**PATIENT)
    warm_up(service)
    requests_by_name = dict(heavy_requests(shared / "data"))
    assert requests_by_name
    for name, sent in requests_by_name.items():
        # These count the worker's CPU time, loosely, so that a busy machine does not fail them.
        assert cpu_seconds_after_leaving(service, sent) < 1, name
        burden = burden_of(service, sent)
        assert burden.status in (200, 422), name
        assert burden.peak_mb < 400, name
        assert burden.delay_cpu_seconds < 1, name


def test_a_huge_batch_is_streamed_whole_in_little_memory(start_server):
    service = start_server(**PATIENT)
    growth = growth_mb(service)
    item = requests.post(f"{service.url}/v1/batch", json={"requests": [CHASE]}).content[len('{"responses":[') : -2]
    with send(service, chases(500)) as connection:
        assert begin_reply(connection).read() == b'{"responses":[%s]}' % b",".join([item] * 500)
    assert len(item) * 500 > 120e6
    assert growth() < 100


def test_replies_that_nobody_reads_take_bounded_memory(start_server):
    service = start_server(bulk_slots=1, queue_per_slot=16, write_timeout_ms=600_000, **PATIENT)
    growth = growth_mb(service)
    with ExitStack() as connections:
        for _ in range(8):
            connections.enter_context(send(service, chases(80)))
        wait_until(lambda: scraped(service, "xiangqi_requests_total", operation="batch") == 8, "every batch", 300)
        assert scraped(service, "xiangqi_dropped_replies_total") >= 4
    assert growth() < 120


@pytest.mark.parametrize(
    ("sent", "times"), [(chases(60), 1), (request("/v1/legal-moves?details=true"), 3000)], ids="ab"
)
def test_a_client_that_stops_reading_is_cut_off(start_server, sent, times):
    service = start_server(write_timeout_ms=500, **PATIENT)
    wait_until(lambda: scraped(service, "xiangqi_requests_total") > 3, "the worker's first tick")
    with send(service, b"") as connection:
        port = f":{connection.getsockname()[1]:04X} 01 "
        assert is_established(port)
        connection.setblocking(False)
        connection.send(sent * times)
        wait_until(lambda: not is_established(port), "the server to close the connection")


def is_established(peer_and_state):
    with open("/proc/net/tcp") as table:  # noqa: PTH123
        return peer_and_state in table.read()


def test_a_list_that_fails_after_its_start_is_not_taken_for_a_whole_one(start_server):
    service = start_server(max_review_ms=3000)
    with send(service, chases(200)) as connection:
        reply = begin_reply(connection)
        assert reply.status == 200
        wait_until(lambda: scraped(service, "xiangqi_pool_running") == 0, "the batch to run out of time")
        with pytest.raises((http.client.IncompleteRead, ConnectionError)):
            reply.read()


def test_a_search_stops_when_its_client_leaves_with_more_requests_in_the_pipe(start_server):
    service = start_server(**PATIENT)
    with send(service, b"".join(request(f"/v1/best-move?movetime_ms={600_000 - each}") for each in range(5))):
        wait_until(lambda: scraped(service, "xiangqi_pool_running") == 1, "the search to start")
    wait_until(lambda: scraped(service, "xiangqi_refusals_total", reason="client_left"), "the search to be dropped")
    wait_until(lambda: scraped(service, "xiangqi_pool_running") == 0, "the pool to be empty")


def test_validation_does_not_queue_behind_long_replays_and_those_whose_clients_left_are_dropped(
    start_server, redis_server
):
    service = start_server(redis_url=redis_server.url, rate_limit="100000/hour", **PATIENT)
    with ExitStack() as connections:
        for _ in range(200):
            connections.enter_context(send(service, request("/v1/replay", LONG_GAME)))
        assert reply_on(send(service, request("/v1/validate?move=h2e2")))[0] == 200
        assert scraped(service, "xiangqi_requests_total", operation="replay") < 150
    wait_until(lambda: scraped(service, "xiangqi_requests_total", operation="replay") == 200, "the rest")
    assert scraped(service, "xiangqi_requests_total", operation="replay", status="499") > 20


@pytest.mark.parametrize("workers", [1, 2])
def test_a_crowd_that_waits_on_one_search_locks_nobody_out_and_the_search_ends_with_it(start_server, workers):
    service = start_server(workers=workers, **PATIENT)
    with ExitStack() as connections:
        for _ in range(300):
            connections.enter_context(send(service, request("/v1/best-move?movetime_ms=600000")))
        wait_until(lambda: scraped(service, "xiangqi_cache_misses_total") == 300, "all to be waiting")
        assert scraped(service, "xiangqi_pool_running") == 1
        for body in ({}, {"rules": "cxa"}, LONG_GAME | {"rulings": "advisory"}):
            assert reply_on(send(service, request("/v1/validate", body | {"move": "a0a1"})))[1]["legal"]
        assert reply_on(send(service, request("/v1/batch", {"requests": []})))[0] == 200
    wait_until(lambda: scraped(service, "xiangqi_refusals_total", reason="client_left") == 300, "all to be dropped")
    wait_until(lambda: scraped(service, "xiangqi_pool_running") == 0, "the search to stop")


def test_a_crowd_with_a_long_game_waits_on_one_search_in_little_memory(start_server):
    service = start_server(**PATIENT)
    growth, hint = growth_mb(service), LONG_GAME | {"rulings": "advisory", "movetime_ms": 600_000}
    with ExitStack() as connections:
        for _ in range(400):
            connections.enter_context(send(service, request("/v1/best-move", hint)))
        wait_until(lambda: scraped(service, "xiangqi_cache_misses_total") == 400, "all to be waiting")
        assert growth() < 130


def test_every_client_of_a_crowd_gets_the_one_answer(start_server):
    service = start_server(workers=2)
    crowd = [send(service, request("/v1/best-move?movetime_ms=3000")) for _ in range(140)]
    first, *others = map(reply_on, crowd)
    assert first[0] == 200
    assert others == [first] * 139


def test_connections_that_fill_the_worker_with_headers_are_closed_and_others_are_not(start_server):
    service = start_server(**PATIENT)
    with ExitStack() as connections:
        bystander = connections.enter_context(send(service, request("/v1/best-move?movetime_ms=600000")))
        hoarders = [
            connections.enter_context(send(service, b"GET / HTTP/1.1\r\nX: " + b"a" * 390_000)) for _ in range(700)
        ]
        with selectors.DefaultSelector() as closed:
            for connection in (bystander, *hoarders):
                closed.register(connection, selectors.EVENT_READ)
            wait_until(lambda: len(closed.select(0)) > 200, "the hoarders to be closed")
            assert bystander not in [key.fileobj for key, _ in closed.select(0)]


def test_reading_a_large_file_takes_little_memory_and_stops_when_its_client_leaves(start_server):
    service = start_server(**PATIENT)
    growth = growth_mb(service)
    with send(
        service, request("/v1/records/read", f"{' '.join((SHUFFLE * 4)[:14])} 1-0\n\n".encode() * 50_000)
    ) as connection:
        assert begin_reply(connection).read(10) == b'{"games":['
    wait_until(lambda: scraped(service, "xiangqi_pool_running") == 0, "the reading to stop")
    assert scraped(service, "xiangqi_dropped_replies_total") == 0
    assert growth() < 100
