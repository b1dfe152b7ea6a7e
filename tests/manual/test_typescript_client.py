"""A client generated from openapi.yaml, as the guide says to, type-checks and plays whole games."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.manual.examples import ADDRESS, blocks
from xiangqi_service import Game


@pytest.fixture(scope="module")
def generated(tmp_path_factory, server, require_program):
    """The folder that holds the generated client and, compiled against it, play.ts."""
    require_program("java")
    compiler = require_program("tsc")
    folder = tmp_path_factory.mktemp("typescript")
    [command] = [block for block in blocks("docs/guide.md", "sh") if block.startswith("openapi-generator-cli")]
    arguments = shlex.split(command.replace("\\\n", "").replace(ADDRESS, server.url))[1:]
    generator = [sys.executable, "-c", "from openapi_generator_cli import cli; cli()"]
    subprocess.run([*generator, *arguments], cwd=folder, check=True)
    shutil.copy(Path(__file__).with_name("play.ts"), folder)
    options = ["--strict", "--skipLibCheck", "--target", "es2020", "--module", "commonjs"]
    subprocess.run([compiler, *options, "play.ts"], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("variant", ["xiangqi", "janggi", "bead"])
def test_it_plays_a_whole_game(generated, server, require_program, variant):
    played = json.loads(
        subprocess.check_output([require_program("node"), "play.js", server.url, variant], cwd=generated)
    )
    game = Game(moves=played["moves"], variant=variant)
    assert game.ply > 4
    assert game.first_outcome.ply == game.ply
    assert played["ending"] == [game.outcome.reason, game.outcome.final]
    assert played["reread"] == played["moves"]
    assert played["graded"] == [game.ply]
    assert played["refusal"] == ["illegal_move", 1, "no_piece"]
    assert played["batch"] == [200, 422]
    assert played["picture"] == "<svg"
