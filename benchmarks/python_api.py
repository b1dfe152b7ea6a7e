"""Calls from Python, over 200 varied positions, beside pyffish."""

from collections.abc import Iterator
from itertools import cycle

import pyffish

from benchmarks._games import sample_fens
from benchmarks._harness import Options, Row, calls_per_second
from xiangqi_service import Game


def run(options: Options) -> Iterator[Row]:
    fens = sample_fens(options, 200)
    moves = [(fen, Game(fen).legal_moves()[0]) for fen in fens]
    ours = len(fens) * calls_per_second(lambda: [Game(fen).legal_moves() for fen in fens], options.seconds)
    endless = cycle(fens)
    peer = calls_per_second(lambda: pyffish.legal_moves("xiangqi", next(endless), []), options.seconds)
    yield Row("Game(fen).legal_moves()", ours, "calls/s", "pyffish", peer, f"{1e6 / ours:.1f} µs a call")
    rate = len(fens) * calls_per_second(lambda: [Game(fen).validate(move) for fen, move in moves], options.seconds)
    yield Row("Game(fen).validate(move)", rate, "calls/s", note=f"{1e6 / rate:.1f} µs a call")
