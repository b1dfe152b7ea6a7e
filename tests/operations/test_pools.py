import errno
import fcntl
import math
import multiprocessing
import os
import sys
import threading
import time

import pytest

from tests.support.processes import wait_until
from tests.support.toy import Toy, ToyRequest
from xiangqi_service.server.call import Call
from xiangqi_service.server.shared import Allocator
from xiangqi_service.server.work import pool as pool_module
from xiangqi_service.server.work.job import Job, thinking_time
from xiangqi_service.server.work.queue import Queue

LINES = {"Accept": "application/x-ndjson"}


@pytest.fixture
def workers(shared_file):
    """Two workers of one server, which has one slot and a queue of two."""
    return [Toy(shared_file, search_slots=1, queue_per_slot=2) for _ in range(2)]


def test_pool_and_queue_are_the_servers_and_first_come_first_served(workers):
    one, other = workers
    with one.held():
        running = one.ask(key="a")
        wait_until(lambda: one.budgets, "the first search")
        queued = []
        for place, key in enumerate("bc", 1):
            queued.append(other.ask(key=key))
            one.wait_for("xiangqi_queue_length", place, pool="search")
        for worker in workers:
            refused = worker.get(key="d")
            assert (refused.status_code, refused.json["code"]) == (503, "overloaded")
            assert int(refused.headers["Retry-After"]) >= 1
        assert not other.budgets
    assert running.result().status_code == 200
    assert [reply.result().json["run"] for reply in queued] == [1, 2]
    assert one.metric("xiangqi_pool_running") == one.metric("xiangqi_queue_length") == 0
    assert one.metric("xiangqi_refusals_total", reason="overloaded") == 2


def test_a_hint_is_refused_at_once_behind_a_search_it_cannot_outwait():
    toy = Toy(search_slots=1, max_search_ms=10**7, queue_timeout_ms=10**7)
    with toy.held():
        toy.ask(key="long", movetime_ms=10**7)
        wait_until(lambda: toy.budgets, "the long search")
        assert toy.ask(key="short", movetime_ms=10**6).result(30).status_code == 503


def test_the_wait_in_the_queue_is_bounded():
    toy = Toy(search_slots=1, queue_timeout_ms=30)
    with toy.held():
        toy.ask(key="long")
        wait_until(lambda: toy.budgets, "the long search")
        assert toy.get(key="short").status_code == 503
        assert toy.metric("xiangqi_queue_length") == 0


@pytest.mark.parametrize(
    ("waited_ms", "preparation_ms", "expected"),
    [(0, 0, (997, "time")), (900, 5000, (667, "time")), (1200, 0, (800, "load")), (1900, 0, (500, "load"))],
)
def test_time_queued_shortens_a_search(waited_ms, preparation_ms, expected):
    assert thinking_time(1000, 10_000, waited_ms, preparation_ms) == expected


def test_a_search_that_the_queue_or_the_cap_cut_short_is_not_stored(monkeypatch):
    toy = Toy()
    for waited_ms, timeout in [(1200, "load"), (900, "time")]:
        monkeypatch.setattr(Job, "_wait_for_slot", lambda *_, waited=waited_ms: waited)
        reply = toy.get(key="timed", movetime_ms=1000)
        assert (reply.json["timeout"], reply.headers["X-Cache"]) == (timeout, "miss")
    assert toy.get(key="timed", movetime_ms=1000).headers["X-Cache"] == "hit"
    assert [toy.cache_status("timed") for _ in range(2)] == ["miss", "miss"]


def test_a_search_that_ends_just_after_the_look_up_is_not_repeated(monkeypatch):
    toy = Toy()
    pool = toy.runtime.pools["search"]

    def join_once_another_has_finished(*arguments):
        monkeypatch.undo()
        assert toy.ask(key="raced").result().headers["X-Cache"] == "miss"
        return pool.join(*arguments)

    monkeypatch.setattr(pool, "join", join_once_another_has_finished)
    assert toy.get(key="raced").headers["X-Cache"] == "hit"
    assert len(toy.budgets) == 1


def follow(toy, **query):
    """Ask, and wait until the request has joined the identical one in flight."""
    queue = toy.runtime.pools["search"].queue
    join, tickets = queue.join, []
    queue.join = lambda *arguments: tickets.append(join(*arguments)) or tickets[-1]
    reply = toy.ask(**query)
    wait_until(lambda: tickets, "the follower")
    del queue.join
    assert tickets[0].following
    return reply


def test_identical_searches_share_one_computation_even_uncached(shared_file):
    one, other = (Toy(shared_file, search_slots=1, queue_per_slot=0, cached_operations=frozenset()) for _ in range(2))
    with one.held():
        replies = [one.ask(key="a")]
        wait_until(lambda: one.budgets, "the leader")
        replies += [follow(worker, key="a") for worker in (one, other, other)]
        assert other.get(key="a", headers={"Cache-Control": "no-cache"}).status_code == 503
    assert {reply.result().data for reply in replies} == {replies[0].result().data}
    assert (len(one.budgets), len(other.budgets)) == (1, 0)
    assert "X-Cache" not in replies[-1].result().headers


def test_work_is_dropped_when_its_client_leaves(workers):
    toy, running, queued = workers[0], Call(), Call()
    with toy.held():
        first = toy.ask(key="a", call=running)
        wait_until(lambda: toy.budgets, "the search")
        second = toy.ask(key="b", call=queued)
        toy.wait_for("xiangqi_queue_length", 1)
        for call, reply in [(queued, second), (running, first)]:
            call.notice_client_left()
            assert reply.result(30).status_code == 499
    assert [budget.stopped for budget in toy.budgets] == [True]
    assert toy.cache_status("a") == "miss"


def test_a_shared_search_goes_on_while_anyone_waits_for_it(workers):
    one, other = workers
    leaver = Call()
    with one.held():
        one.ask(key="a", call=leaver)
        wait_until(lambda: one.budgets, "the leader")
        follower = follow(other, key="a")
        leaver.notice_client_left()
        time.sleep(0.1)
    assert (follower.result().status_code, follower.result().headers["X-Cache"]) == (200, "hit")
    assert not one.budgets[0].stopped
    assert not other.budgets


def test_a_failed_search_frees_its_slot_and_its_followers(workers):
    one, other = workers
    with one.held():
        leader = one.ask(key="bad")
        wait_until(lambda: one.budgets, "the leader")
        follower = follow(other, key="bad")
    assert leader.result().status_code == follower.result().status_code == 400
    assert one.cache_status("good") == "miss"


def hold_a_slot(shared_file):
    Queue(Allocator(shared_file), 1, 0).join(0, 0, 0, math.inf)
    time.sleep(120)


def test_a_dead_workers_slot_is_free_again(shared_file):
    queue = Queue(Allocator(shared_file), 1, 0)
    worker = multiprocessing.get_context("fork").Process(target=hold_a_slot, args=(shared_file,), daemon=True)
    worker.start()
    wait_until(lambda: queue.load().running, "the worker to take the slot")
    assert queue.join(0, 0, 0, math.inf) is None
    worker.kill()
    worker.join()
    assert queue.join(0, 0, 0, math.inf).running


def refuse_lock(*_):
    raise OSError(errno.ENOLCK, "No locks available")


@pytest.mark.parametrize("route", ["best-move", "bulk", "review"])
def test_a_lock_that_fails_keeps_no_slot_and_fails_readiness(monkeypatch, route):
    toy = Toy(search_slots=1, bulk_slots=1, review_slots=1, queue_per_slot=0)
    probe = toy.app.test_client()
    with toy.held():
        reply = toy.ask(route)
        wait_until(lambda: toy.budgets, "the work")
        assert probe.get("/readyz").status_code == 200
        monkeypatch.setattr(fcntl, "lockf", refuse_lock)
    reply.result(30)
    assert probe.get("/readyz").status_code == 503
    monkeypatch.undo()
    assert [toy.get(route).status_code, probe.get("/readyz").status_code] == [200, 200]


def test_a_slot_is_taken_back_from_work_that_will_not_stop(monkeypatch):
    monkeypatch.setattr(pool_module, "_GRACE_SECONDS", 0)
    toy = Toy(search_slots=1, queue_per_slot=0, max_search_ms=50, queue_timeout_ms=50)
    toy.go.clear()
    probe = toy.app.test_client()
    for readiness in (200, 503):
        assert "outlasted" in toy.get(key="stuck").json["detail"]
        assert toy.metric("xiangqi_pool_running") == 0
        wait_until(lambda readiness=readiness: probe.get("/readyz").status_code == readiness, "the probe")
    toy.go.set()
    wait_until(lambda: probe.get("/readyz").status_code == 200, "the threads to come back")


@pytest.mark.parametrize("route", ["bulk", "review"])
def test_other_heavy_work_is_bounded_and_takes_no_search_slot(shared_file, route):
    busy, idle = (Toy(shared_file, search_slots=1, bulk_slots=1, review_slots=1, queue_per_slot=0) for _ in range(2))
    with busy.held():
        first = busy.ask(route)
        wait_until(lambda: busy.budgets, "the heavy work")
        assert idle.get(route).status_code == 503
        assert idle.cache_status("a") == "miss"
    assert first.result().status_code == 200


def test_only_the_next_request_for_a_bulk_slot_is_parsed_while_it_waits(monkeypatch):
    toy, parsed, parse = Toy(bulk_slots=1), [], Toy.parse
    monkeypatch.setattr(Toy, "parse", lambda *arguments: parsed.append(arguments[2]) or parse(*arguments))
    with toy.held():
        replies = [toy.ask("bulk", key="a")]
        wait_until(lambda: toy.budgets, "the first work")
        for place, key in enumerate("bc", 1):
            replies.append(toy.ask("bulk", key=key))
            toy.wait_for("xiangqi_queue_length", place, pool="bulk")
        wait_until(lambda: len(parsed) > 1, "the next request to be parsed")
        assert parsed == [b"key=a", b"key=b"]
    assert [reply.result().json["run"] for reply in replies] == [1, 2, 3]
    assert parsed == [b"key=a", b"key=b", b"key=c"]


def test_bulk_work_starts_the_next_in_line_whose_own_thread_is_held_up(monkeypatch):
    toy, awake, wait_for = Toy(bulk_slots=1), threading.Event(), pool_module.Pool.wait_for
    with toy.held():
        first = toy.ask("bulk", key="a")
        wait_until(lambda: toy.budgets, "the first work")
        sleepers = []
        monkeypatch.setattr(
            pool_module.Pool, "wait_for", lambda *given: (sleepers.append(1), awake.wait(60), wait_for(*given))
        )
        second = toy.ask("bulk", key="b")
        wait_until(lambda: sleepers, "the second request to wait")
    assert first.result(30).json["run"] == 1
    wait_until(lambda: len(toy.budgets) == 2 and not toy.metric("xiangqi_pool_running"), "the second work to end")
    awake.set()
    assert second.result(30).json["run"] == 2


def test_bulk_work_that_gave_up_waiting_is_never_started():
    toy = Toy(bulk_slots=1, queue_timeout_ms=50)
    with toy.held():
        first = toy.ask("bulk", key="a")
        wait_until(lambda: toy.budgets, "the first work")
        assert toy.get("bulk", key="b").status_code == 503
    assert [first.result(30).json["run"], toy.get("bulk", key="c").json["run"]] == [1, 2]


def test_the_review_of_one_move_does_not_wait_behind_a_games(shared_file):
    busy, idle = (Toy(shared_file, review_slots=1, queue_per_slot=0) for _ in range(2))
    with busy.held():
        busy.ask("review")
        wait_until(lambda: busy.budgets, "the long review")
        assert idle.get("review", cost=1).status_code == 200


def test_the_review_of_one_move_has_a_searchs_time():
    toy = Toy(max_search_ms=50, max_review_ms=900_000)
    with toy.held():
        whole_game = toy.ask("review", cost=2)
        assert toy.get("review", cost=1).json["timeout"] == "load"
        assert not whole_game.done()


def test_a_review_streams_stops_with_its_reader_and_is_cached_only_whole():
    toy = Toy()
    with toy.held():
        reply = toy.app.test_client().post("/v1/review", json={"key": "a", "cost": 2}, headers=LINES)
        assert next(reply.response) == b'"first"\n'
        wait_until(lambda: toy.budgets, "the second item's work")
        reply.close()
        toy.wait_for("xiangqi_pool_running", 0)
    replies = [toy.get("review", LINES, key="a") for _ in range(2)]
    assert [each.headers["X-Cache"] for each in replies] == ["miss", "hit"]
    assert replies[0].text.startswith('"first"\n{"key": "a", "run": 2')
    assert replies[1].text.startswith('"first"\n{"key": "a", "run": 2')


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux gives threads their own priority")
def test_heavy_work_runs_below_the_workers_priority(monkeypatch):
    before, seen, work = os.nice(0), [], ToyRequest.work
    monkeypatch.setattr(ToyRequest, "work", lambda *arguments: seen.append(os.nice(0)) or work(*arguments))
    for route in ("best-move", "bulk", "review"):
        Toy().get(route)
    assert seen == [min(before + niceness, 19) for niceness in (5, 8, 12)]
    assert os.nice(0) == before
