"""Takes a parsed request through the cache, the quota and its pool."""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal, NamedTuple

import msgspec

from xiangqi_service._core import Budget, Plan, Reply, Request
from xiangqi_service.errors import OverloadedError
from xiangqi_service.server.call import Call
from xiangqi_service.server.shared import fingerprint
from xiangqi_service.server.work.pool import Pool
from xiangqi_service.server.work.queue import Ticket
from xiangqi_service.server.work.runtime import Runtime
from xiangqi_service.server.work.stream import Stream

Timeout = Literal["time", "cap", "load"]
"""What a search says in `stopped_by` if its time runs out."""

_MIN_PATIENCE_MS = 150
_REPLY_MS = 3
_MAX_BYTES_PARSED_AHEAD = 1 << 20
# Work is starved if it was off the CPU for more than this share of its time, and for more than a scheduler's slice.
_MAX_SHARE_LOST, _SLICE_SECONDS = 0.4, 0.01


class _Result(NamedTuple):
    """What a plan's work found, not yet worded. It is complete if an idle server would have done no better."""

    data: bytes
    timeout: Timeout = "time"
    is_complete: bool = True


class Job:
    """One request's work."""

    def __init__(self, runtime: Runtime, call: Call, operation: str, stream: Stream | None = None) -> None:
        self._runtime, self._settings, self._call, self._operation = runtime, runtime.settings, call, operation
        self._stream, self._send_line = stream, stream.send_line if stream else None
        self._caches = operation in runtime.settings.cached_operations

    def answer(self, request: Request) -> Reply:
        """Do work that has no pool, on this thread."""
        if request.small:
            return request.answer()
        return request.answer(self._own_budget())

    def recall(self, request: Request, asked: bytes) -> bytes:
        """The body of `answer`'s reply, through the cache. `asked` is all that the client sent to get it."""
        key = self._key(asked)
        if (body := self._look_up(key)) is None:
            body = self.answer(request).body
            self._runtime.cache.put(key, body)
        return body

    def answer_in_bulk(self, parse: Callable[[], Request], body_bytes: int) -> Reply:
        """Do a request in a slot of the bulk pool.

        A parsed body is many times its size, so of those that wait, only a modest one that is next is parsed meanwhile.
        """
        pool, allowed_ms = self._runtime.pools["bulk"], self._settings.max_review_ms
        give_up_at = time.monotonic() + self._settings.queue_timeout_ms / 1000
        with pool.join(give_up_at, allowed_ms) as ticket:
            parsed = parse() if ticket.is_next and body_bytes <= _MAX_BYTES_PARSED_AHEAD else None
            queued = time.monotonic()

            def work(budget: Budget) -> Reply:
                self._note_wait(pool, queued)
                request = parsed or parse()
                self._spend(request.cost)
                return request.answer(budget, partial(self._stream.send_part, budget) if self._stream else None)

            return pool.run_in_turn(ticket, give_up_at, work, allowed_ms, self._call)

    def search(self, request: Request, *, is_review: bool) -> Reply:
        """Get the engine's result from the cache, from an identical search in flight or from a pool, and word it."""
        with self.outside_pools(request.small):
            plan = request.plan(self._own_budget())
            if plan.settled:
                return plan.reply(plan.work(Budget()).data, "time", self._send_line)
            key = None if plan.key is None else self._key(plan.key)
            if (data := self._look_up(key)) is not None:
                return self._word(request, plan, _Result(data))

        pool, cap_ms = self._runtime.pools["search"], self._settings.max_search_ms
        if is_review and request.cost > 1:
            pool, cap_ms = self._runtime.pools["review"], self._settings.max_review_ms
        elif is_review:  # that of one move is as quick and as urgent as a hint
            cap_ms = min(cap_ms, self._settings.max_review_ms)
        allowed_ms, queued = plan.time_ms or cap_ms, time.monotonic()
        give_up_at = queued + min(max(allowed_ms * 1.5, _MIN_PATIENCE_MS), self._settings.queue_timeout_ms) / 1000
        identity = 0 if key is None or is_review or self._call.wants_fresh_work else fingerprint(key)
        expected_seconds = plan.time_ms / 1000 if plan.time_ms and not plan.ends_early else 0.0
        # Hundreds may follow one search, and a long game's plan is large. So a follower plans again when it is woken.
        kept_plan: Plan | None = plan
        del plan
        result = None
        while result is None:
            with pool.join(give_up_at, allowed_ms, identity, expected_seconds) as ticket:
                if ticket.following:
                    kept_plan = None
                    result = self._follow(pool, ticket, give_up_at + allowed_ms / 1000 + 1)
                elif key and identity and self._caches and (data := self._runtime.cache.get(key)) is not None:
                    # An identical search ended between the look-up and the joining.
                    self._hand_over(pool, ticket, result := _Result(data))
                else:
                    waited_ms = self._wait_for_slot(pool, ticket, give_up_at)
                    self._spend(request.cost)
                    plan = kept_plan or request.plan(self._own_budget())
                    preparation_ms = int((queued - self._call.arrived) * 1000)
                    allowance = thinking_time(plan.time_ms, cap_ms, waited_ms, preparation_ms)
                    result = self._work(pool, ticket, plan, *allowance)
                    if key and self._caches and result.is_complete:
                        self._runtime.cache.put(key, result.data)
                    self._hand_over(pool, ticket, result)
                    return plan.reply(result.data, result.timeout, self._send_line)
        if self._caches and result.is_complete:
            self._call.cache_status = "hit"
        with self.outside_pools(request.small):
            return self._word(request, kept_plan or request.plan(self._own_budget()), result)

    @contextmanager
    def outside_pools(self, is_small: bool) -> Iterator[None]:
        """Bound the steps before and after a search that are not small, such as replaying its long game."""
        if is_small:
            yield
        elif self._runtime.long_steps.acquire(timeout=self._settings.queue_timeout_ms / 1000):
            try:
                yield
            finally:
                self._runtime.long_steps.release()
        else:
            raise OverloadedError("The server is busy; try again shortly", retry_after=1)

    def _work(self, pool: Pool, ticket: Ticket, plan: Plan, time_ms: int, timeout: Timeout) -> _Result:
        # Several threads race, so they serve only where the clock already makes the answer vary.
        budget = Budget(time_ms, self._settings.search_threads if plan.only_timed else 1)

        def work() -> _Result:
            started, used = time.monotonic(), time.thread_time()
            found = plan.work(budget, self._send_line)
            taken = time.monotonic() - started
            starved = taken - (time.thread_time() - used) > max(taken * _MAX_SHARE_LOST, _SLICE_SECONDS)
            if budget.stopped or (starved and plan.timed and (found.timed_out or plan.time_ms is None)):
                return _Result(found.data, "load", False)
            return _Result(found.data, timeout, timeout == "time" or not found.timed_out)

        return pool.run(ticket, work, budget, time_ms, self._call)

    def _follow(self, pool: Pool, ticket: Ticket, give_up_at: float) -> _Result | None:
        """The result of the identical search, or None if that was refused, failed or died with its worker."""
        pool.wait_for(ticket, give_up_at, self._call)
        if (handed := self._runtime.handover.get(b"%d" % ticket.number)) is None:
            return None
        self._runtime.metrics.count("shared_searches")
        return msgspec.msgpack.decode(handed, type=_Result)

    def _word(self, request: Request, plan: Plan, result: _Result) -> Reply:
        """Reply with what another request has found."""
        self._spend(request.cost)
        return plan.reply(result.data, result.timeout, self._send_line)

    def _hand_over(self, pool: Pool, ticket: Ticket, result: _Result) -> None:
        if pool.queue.stop_sharing(ticket):
            self._runtime.handover.put(b"%d" % ticket.number, msgspec.msgpack.encode(result))

    def _own_budget(self) -> Budget:
        budget = Budget(self._settings.max_review_ms)
        self._call.when_client_leaves(budget.stop)
        return budget

    def _wait_for_slot(self, pool: Pool, ticket: Ticket, give_up_at: float) -> int:
        queued = time.monotonic()
        pool.wait_for(ticket, give_up_at, self._call)
        return self._note_wait(pool, queued)

    def _note_wait(self, pool: Pool, queued: float) -> int:
        waited = time.monotonic() - queued
        self._runtime.metrics.observe("queue_wait_seconds", pool.name, waited)
        return int(waited * 1000)

    def _spend(self, cost: int) -> None:
        if self._runtime.quotas:
            self._runtime.quotas.spend(self._call, cost)

    def _key(self, content: bytes) -> bytes:
        digest = hashlib.blake2b(self._runtime.build + b"\0" + content, digest_size=20)
        return f"{self._operation}:{digest.hexdigest()}".encode()

    def _look_up(self, key: bytes | None) -> bytes | None:
        if not self._caches:
            return None
        result = None if key is None or self._call.wants_fresh_work else self._runtime.cache.get(key)
        self._call.cache_status = "miss" if result is None else "hit"
        self._runtime.metrics.count("cache_misses" if result is None else "cache_hits", self._operation)
        return result


def thinking_time(asked_ms: int | None, cap_ms: int, waited_ms: int, preparation_ms: int) -> tuple[int, Timeout]:
    """Queue and search together get twice the time asked for, and the search never less than half of it."""
    if asked_ms is None:
        return max(cap_ms - waited_ms, (cap_ms + 1) // 2), "cap"
    if waited_ms <= asked_ms:
        # Neither replaying a long game nor writing and sending the reply may make it late.
        return asked_ms - min(preparation_ms + _REPLY_MS, asked_ms // 3), "time"
    return max(2 * asked_ms - waited_ms, (asked_ms + 1) // 2), "load"
