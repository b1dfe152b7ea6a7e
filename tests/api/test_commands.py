"""The commands perft, bench, uci, moves and best-move."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.api.positions import MATE_IN_ONE
from xiangqi_service import Game
from xiangqi_service.cli import main


def run(*arguments):
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize(("depth", "nodes"), [(0, 1), (1, 44), (3, 79666)])
@pytest.mark.parametrize("flags", [[], ["--no-bulk"]])
def test_perft(depth, nodes, flags):
    assert json.loads(run("perft", "--depth", str(depth), *flags))["nodes"] == nodes


def test_perft_divide_lists_each_move():
    *moves, total = run("perft", "--depth", "2", "--variant", "bead", "--divide").splitlines()
    assert [line.split(":")[0] for line in moves] == Game(variant="bead").legal_moves()
    assert sum(int(line.split()[1]) for line in moves) == json.loads(total)["nodes"] == 2106


def test_bench_visits_the_same_nodes_each_time():
    assert json.loads(run("bench"))["nodes"] == json.loads(run("bench"))["nodes"] > 0


def test_moves_prints_what_the_service_answers(client):
    printed = json.loads(run("moves", "--moves", "h2e2 h9g7", "h0g2", "--details", "--json"))
    assert printed == client.get("/v1/legal-moves?moves=h2e2,h9g7,h0g2&details=true").json
    assert "炮二平五" in run("moves", "--notation", "chinese", "--from", "h2")


def test_best_move():
    assert "mates in 1" in run("best-move", "--fen", MATE_IN_ONE, "--depth", "3")
    assert json.loads(run("best-move", "--nodes", "500", "--only-moves", "a0a1", "--json"))["move"]["move"] == "a0a1"


def test_an_error_is_a_message_not_a_traceback():
    result = CliRunner().invoke(main, ["moves", "b0d1"])
    assert result.exit_code == 1
    assert "The horse's leg is blocked on c0. [illegal_move]" in result.stderr


@pytest.mark.parametrize("variant", ["xiangqi", "janggi", "bead"])
def test_uci_plays_a_move(variant):
    command = [sys.executable, "-m", "xiangqi_service", "uci"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        engine.stdin.write(f"uci\nsetoption name UCI_Variant value {variant}\n")
        engine.stdin.write("position startpos moves a0a1\ngo depth 3\n")
        engine.stdin.flush()
        move = next(line for line in engine.stdout if line.startswith("bestmove")).split()[1]
        engine.communicate("quit\n", timeout=30)
    assert engine.returncode == 0
    assert move in Game(moves=["a0a1"], variant=variant).legal_moves()
