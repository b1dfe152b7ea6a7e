"""A bounded pool with a short queue, for one kind of heavy work, run on low-priority threads."""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from functools import partial
from typing import Literal, TypeVar

from xiangqi_service._core import Budget
from xiangqi_service.errors import OverloadedError
from xiangqi_service.server.call import Call, ClientLeftError
from xiangqi_service.server.shared import Allocator
from xiangqi_service.server.work.queue import Queue, Ticket

T = TypeVar("T")
PoolName = Literal["search", "review", "bulk"]

MAX_FOLLOWERS = 512
"""How many of a worker's requests may wait for identical ones. Each holds a thread."""

_QUEUE_POLL_SECONDS = 0.003
_WORK_POLL_SECONDS = 0.015
# After its time, work is told to stop; and after that, its slot is taken back.
_OVERRUN_SECONDS, _GRACE_SECONDS = 1.0, 5.0


class Pool:
    """The slots are the whole server's. The threads, started as needed, are this worker's."""

    def __init__(self, allocator: Allocator, name: str, slots: int, queue_per_slot: int, niceness: int) -> None:
        self.name = name
        self.queue = Queue(allocator, slots, slots * queue_per_slot)
        # Spare threads serve the slots that were taken back from work that would not stop.
        self._max_threads = 2 * slots
        self._threads = ThreadPoolExecutor(self._max_threads, name, _lower_priority, (niceness,))
        self._working: set[Ticket] = set()
        self._waiting: dict[threading.Event, Ticket] = {}
        # By ticket number. Whichever thread takes one out starts it, or withdraws it.
        self._unstarted: dict[int, Callable[[], None]] = {}

    def can_serve(self) -> bool:
        """Whether work given to this worker would run in its turn. A full pool can serve."""
        try:
            self.queue.load()
        except OSError:
            return False
        return self._has_threads()

    @contextlib.contextmanager
    def join(
        self, give_up_at: float, allowed_ms: int, identity: int = 0, expected_seconds: float = 0.0
    ) -> Iterator[Ticket]:
        """Hold a ticket for the block, or be refused at once. It is taken back after its time."""
        expires = give_up_at + allowed_ms / 1000 + _GRACE_SECONDS
        ticket = None
        if self._has_threads() and len(self._waiting) < MAX_FOLLOWERS + self.queue.capacity:
            ticket = self.queue.join(identity, expected_seconds, give_up_at - time.monotonic(), expires)
        if ticket is None:
            raise self._refusal()
        try:
            yield ticket
        finally:
            self.queue.leave(ticket)
            self._wake_poller()

    def wait_for(self, ticket: Ticket, give_up_at: float, call: Call) -> None:
        """Wait for one's turn to run or, as a follower, for the leader to leave."""
        if ticket.running:
            return
        woken = threading.Event()
        self._waiting[woken] = ticket
        call.when_client_leaves(woken.set)
        try:
            while True:
                woken.clear()
                order, patience = self.queue.order(), give_up_at - time.monotonic()
                if self._poller() is woken:
                    patience = min(patience, _QUEUE_POLL_SECONDS)
                    for other, waiting in self._waiting.copy().items():
                        if not other.is_set() and self._is_due(waiting, order):
                            other.set()
                if self._is_abandoned(ticket, call):
                    raise ClientLeftError
                if self._is_due(ticket, order):
                    return
                if patience <= 0:
                    raise self._refusal()
                woken.wait(patience)
        finally:
            del self._waiting[woken]
            self._wake_poller()

    def run(self, ticket: Ticket, work: Callable[[], T], budget: Budget, allowed_ms: int, call: Call) -> T:
        """Do work for which a slot is held. It is stopped if it overruns, or if nobody is left to want it."""
        return self._watch(ticket, self._submit(ticket, work), budget, allowed_ms, call)

    def run_in_turn(
        self, ticket: Ticket, give_up_at: float, work: Callable[[Budget], T], allowed_ms: int, call: Call
    ) -> T:
        """`wait_for` a slot and `run` the work, which leaves the slot as it ends and starts the next in line.

        Left to its own thread, the next would wait for the GIL behind this one's reply, for a third of a batch's time.
        """
        started: Future[tuple[Future[T], Budget]] = Future()

        def start() -> None:
            budget = Budget(allowed_ms)
            started.set_result((self._submit(ticket, partial(work_and_leave, budget)), budget))

        def work_and_leave(budget: Budget) -> T:
            result = work(budget)
            self.queue.leave(ticket)
            with contextlib.suppress(OSError):
                for number in self.queue.order()[: self.queue.slots]:
                    self._start(number)
            return result

        self._unstarted[ticket.number] = partial(copy_context().run, start)
        try:
            self.wait_for(ticket, give_up_at, call)
        except Exception:
            if self._unstarted.pop(ticket.number, None):
                raise
        self._start(ticket.number)
        return self._watch(ticket, *started.result(_GRACE_SECONDS), allowed_ms, call)

    def _start(self, number: int) -> None:
        if start := self._unstarted.pop(number, None):
            start()

    def _submit(self, ticket: Ticket, work: Callable[[], T]) -> Future[T]:
        def tracked() -> T:
            self._working.add(ticket)
            try:
                return work()
            finally:
                self._working.discard(ticket)

        return self._threads.submit(copy_context().run, tracked)

    def _watch(self, ticket: Ticket, future: Future[T], budget: Budget, allowed_ms: int, call: Call) -> T:
        overrun_at, is_abandoned = time.monotonic() + allowed_ms / 1000 + _OVERRUN_SECONDS, False
        while not wait([future], _WORK_POLL_SECONDS).done:
            is_abandoned = is_abandoned or self._is_abandoned(ticket, call)
            if is_abandoned or time.monotonic() > overrun_at:
                budget.stop()
            if time.monotonic() >= ticket.expires:
                budget.stop()
                raise OverloadedError(f"The work outlasted its time in the {self.name} pool", retry_after=1)
        if is_abandoned:
            raise ClientLeftError
        return future.result()

    def _poller(self) -> threading.Event | None:
        """Only polling shows what another worker has changed. The request that has waited longest polls for all."""
        return next(iter(self._waiting.copy()), None)

    def _wake_poller(self) -> None:
        if poller := self._poller():
            poller.set()

    def _is_due(self, ticket: Ticket, order: list[int]) -> bool:
        """A ticket that is no longer listed is due too: its work has been started for it, and has ended."""
        return ticket.number not in (order if ticket.following else order[self.queue.slots :])

    def _has_threads(self) -> bool:
        now = time.monotonic()
        return sum(ticket.expires <= now for ticket in self._working.copy()) < self._max_threads

    def _is_abandoned(self, ticket: Ticket, call: Call) -> bool:
        if not call.client_left:
            return False
        return ticket.following or not self.queue.stop_sharing(ticket, unless_followed=True)

    def _refusal(self) -> OverloadedError:
        return OverloadedError(f"Every {self.name} slot is busy; try again shortly", retry_after=1)


def _lower_priority(niceness: int) -> None:
    # Only Linux gives each thread its own priority; elsewhere this would slow the whole worker.
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            os.nice(niceness)
