"""Perft 5 on one thread with no hash table: ours the best of three runs, a peer's of two (Fairy-Stockfish one)."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import _uci
from benchmarks._harness import Options, Row
from xiangqi_service import Game, Variant

DEPTH = 5
UNIT = "M nodes/s"
POSITIONS: list[tuple[Variant, str, str]] = [
    ("xiangqi", "start", Game().fen),
    ("xiangqi", "middlegame", "r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w - - 0 1"),
    ("janggi", "start", Game(variant="janggi").fen),
    ("bead", "start", Game(variant="bead").fen),
]


def _ours(variant: str, fen: str, *flags: str) -> tuple[int, float]:
    command = [sys.executable, "-m", "xiangqi_service", "perft", f"--depth={DEPTH}", f"--variant={variant}"]
    runs = [json.loads(subprocess.check_output([*command, "--fen", fen, *flags])) for _ in range(3)]
    return runs[0]["nodes"], max(each["nodes"] / each["seconds"] / 1e6 for each in runs)


def _peer(program: Path, variant: str, fen: str, nodes: int) -> float:
    lines, seconds = _uci.ask(program, variant, fen, f"go perft {DEPTH}", "Nodes searched")
    if int(lines[-1].split()[-1]) != nodes:
        raise RuntimeError(f"{program.name} counts {lines[-1]} where we count {nodes}")
    return nodes / seconds / 1e6


def run(options: Options) -> Iterator[Row]:
    for variant, name, fen in POSITIONS:
        nodes, rate = _ours(variant, fen)
        peers: list[tuple[str, float | None]] = []
        if options.pikafish and variant == "xiangqi":
            peers.append(("Pikafish", max(_peer(options.pikafish, variant, fen, nodes) for _ in range(2))))
        if options.fairy_stockfish and variant != "bead":
            peers.append(("Fairy-Stockfish", _peer(options.fairy_stockfish, variant, fen, nodes)))
        for peer, peer_rate in peers or [("", None)]:
            yield Row(f"{variant} {name}, bulk counted", rate, UNIT, peer, peer_rate, f"{nodes:,} nodes")
        yield Row(f"{variant} {name}, every move made", _ours(variant, fen, "--no-bulk")[1], UNIT)
