"""One of two replicas is killed under load.

Two real replicas share one Redis, behind nginx with deploy/nginx.conf. The first computes some hints. Then, while
clients that never retry validate moves and ask for hints through nginx, it is killed with SIGKILL in the middle of a
search. No request may be lost, and the survivor must answer the dead replica's hints from the cache.
"""

import random
import time
from collections.abc import Iterator
from dataclasses import dataclass

from benchmarks._harness import Options, Row
from benchmarks._processes import Nginx, RedisServer, Service, wait_until
from benchmarks._traffic import Client, Reply, percentile_ms, players, random_games, require, validation

_HINTS = 20


@dataclass(frozen=True)
class Failover:
    """The replies through nginx, and the dead replica's hints as it gave them and as they came afterwards."""

    replies: list[Reply]
    computed: list[Reply]
    recalled: list[Reply]


def kill_a_replica(seconds: float) -> Failover:
    """Play for `seconds` before the kill and as long after it."""
    games = random_games(_HINTS, plies=8)

    def validate(client: Client, rng: random.Random) -> Reply:
        return client.ask("/v1/validate", validation(rng.choice(games)))

    def hint(client: Client, rng: random.Random) -> Reply:
        return client.ask("/v1/best-move", {"moves": rng.choice(games), "movetime_ms": 200}, Cache_Control="no-cache")

    def fixed_hints(port: int) -> list[Reply]:
        client = Client(port)
        return [client.ask("/v1/best-move", {"moves": moves, "depth": 4}) for moves in games]

    with RedisServer() as redis:
        settings = {"redis_url": redis.url, "redis_timeout_ms": 2000, "search_slots": 2, "trusted_proxies": "127.0.0.1"}
        with (
            Service(1, None, **settings) as doomed,
            Service(1, None, **settings) as survivor,
            Nginx(doomed, survivor) as nginx,
        ):
            computed = fixed_hints(doomed.port)
            with players(nginx.port, 6, validate, 0.005) as validations, players(nginx.port, 2, hint, 0) as hints:
                time.sleep(seconds)
                idle = b'xiangqi_pool_running{pool="search"} 0.0'
                wait_until(lambda: idle not in Client(doomed.port).ask("/metrics").body, "a search to be in flight")
                doomed.kill()
                time.sleep(seconds)
            return Failover(validations + hints, computed, fixed_hints(nginx.port))


def run(options: Options) -> Iterator[Row]:
    require("nginx", "redis-server")
    seen = kill_a_replica(10)
    yield Row(
        "requests lost", sum(reply.status != 200 for reply in seen.replies), "requests", note=f"of {len(seen.replies)}"
    )
    yield Row("slowest request", percentile_ms(seen.replies, 1), "ms", note="hints take 200 ms, and one is begun again")
    same = sum(
        new.cache == "hit" and new.body == old.body for old, new in zip(seen.computed, seen.recalled, strict=True)
    )
    yield Row("dead replica's hints served from the cache", same, "hints", note=f"of {_HINTS}")
