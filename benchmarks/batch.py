"""Moves validated a second by one worker, in batches of 1,000 beside single requests, with wrk."""

from collections.abc import Iterator

from benchmarks._games import sample_games
from benchmarks._harness import Options, Row
from benchmarks._processes import Service
from benchmarks._wrk import post_rate
from xiangqi_service import Game


def run(options: Options) -> Iterator[Row]:
    games = [Game(moves=moves) for moves in sample_games(options, 1000)]
    kinds: dict[str, list[dict[str, object]]] = {
        "from a FEN": [{"fen": game.fen, "move": game.legal_moves()[0]} for game in games],
        "with the whole game": [{"moves": game.moves, "move": game.legal_moves()[0]} for game in games],
    }
    with Service(workers=1) as service:
        for name, items in kinds.items():
            single = post_rate(f"{service.url}/v1/validate", items, options.seconds)
            body = {"requests": [{"operation": "validate", **item} for item in items]}
            batched = len(items) * post_rate(f"{service.url}/v1/batch", [body], options.seconds, connections=2)
            yield Row(f"validate, {name}", batched, "moves/s", "single requests", single)
