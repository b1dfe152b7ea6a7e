"""The median latency of a cache hit beside computing the answer with no cache. Below 1x, caching pays."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median

from benchmarks._client import Client
from benchmarks._games import sample_games
from benchmarks._harness import Options, Row
from benchmarks._processes import RedisServer, Service
from xiangqi_service import Game

Requests = Mapping[str, Sequence[Mapping[str, object]]]


def _latencies(requests: Requests, expect_cache: str | None, **settings: str) -> dict[str, float]:
    latencies = {}
    with Service(workers=1, port=None, **settings) as service:
        client = Client(service.url)
        for operation, bodies in requests.items():
            for body in bodies:
                client.post(operation, body)
            latencies[operation] = 1e6 * median(
                client.post(operation, body, expect_cache=expect_cache) for body in bodies
            )
    return latencies


def run(options: Options) -> Iterator[Row]:
    games = [Game(moves=moves) for moves in sample_games(options, 1000)]
    requests: Requests = {
        "legal-moves": [{"fen": game.fen} for game in games],
        "validate": [{"fen": game.fen, "move": game.legal_moves()[0]} for game in games],
        "replay": [{"moves": game.moves} for game in games],
        "best-move": [{"fen": game.fen} for game in games[:10]],
    }
    everything = ",".join(requests)
    computed = _latencies(requests, None, cached_operations="none")
    with RedisServer() as redis:
        hits = {
            "in process": _latencies(requests, "hit", cached_operations=everything),
            "Redis": _latencies(requests, "hit", cached_operations=everything, redis_url=redis.url),
        }
    for operation in requests:
        for store, latencies in hits.items():
            yield Row(f"{operation}, hit {store}", latencies[operation], "µs", "computed", computed[operation])
