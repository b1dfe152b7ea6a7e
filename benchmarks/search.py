"""Nodes searched a second on one thread: the mean of four positions, each the median of five searches taken in turn
with the peer's. Engines count nodes differently; matches decide.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median

from benchmarks import _uci
from benchmarks._harness import Options, Row
from xiangqi_service import Game, Variant

_ROUNDS = 5


def _positions(variant: Variant) -> list[str]:
    game = Game(variant=variant)
    fens: list[str] = []
    while len(fens) < 4:
        if game.ply % 12 == 0:
            fens.append(game.fen)
        best = game.best_move(nodes=2000).move
        if best is None:
            break
        game.push(best.move)
    return fens


def _ours(variant: Variant, fen: str, movetime_ms: int) -> float:
    best = Game(fen, variant=variant).best_move(movetime_ms=movetime_ms)
    return best.nodes / max(best.time_ms, 1)


def _peer(program: Path, variant: Variant, fen: str, movetime_ms: int) -> float:
    lines, _ = _uci.ask(program, variant, fen, f"go movetime {movetime_ms}", "bestmove")
    return int(re.findall(r" nps (\d+)", " ".join(lines))[-1]) / 1000


def run(options: Options) -> Iterator[Row]:
    movetime_ms = round(options.seconds * 100)
    opponents: dict[Variant, dict[str, Path | None]] = {
        "xiangqi": {"Pikafish": options.pikafish, "Fairy-Stockfish": options.fairy_stockfish},
        "janggi": {"Fairy-Stockfish": options.fairy_stockfish},
        "bead": {},
    }
    for variant, programs in opponents.items():
        ours: dict[str, list[float]] = {fen: [] for fen in _positions(variant)}
        peers: dict[str, dict[str, list[float]]] = {}
        for fen in list(ours) * _ROUNDS:
            ours[fen].append(_ours(variant, fen, movetime_ms))
            for name, program in programs.items():
                if program:
                    peers.setdefault(name, {}).setdefault(fen, []).append(_peer(program, variant, fen, movetime_ms))
        rate = fmean(map(median, ours.values()))
        if not peers:
            yield Row(variant, rate, "k nodes/s")
        for name, rates in peers.items():
            yield Row(variant, rate, "k nodes/s", name, fmean(map(median, rates.values())))
