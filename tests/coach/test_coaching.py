"""The biggest reason first, praise, lessons, the level, and reviews of one side."""

import pytest
from click.testing import CliRunner

from xiangqi_service import Game
from xiangqi_service.cli import main
from xiangqi_service.records import write_record

THROAT_CUTTING = "r3kab1C/4a1R2/4b4/9/5N3/9/5R3/9/2r1A1n2/3K1AB2 w"
FORK = "r2akab2/9/4b4/1N6p/9/9/P3P3P/4C4/4A4/2BAK1B2 w"


def verdict(fen, move):
    return Game(fen, [move]).review(nodes=20_000, explain=True).plies[0]


@pytest.fixture(scope="module")
def uneven():
    """Level 2 against level 14, and its review."""
    game = Game()
    while game.outcome is None and game.ply < 60:
        game.push(game.best_move(level=2 if game.turn == "red" else 14, seed=4).move.move)
    return game, game.review(nodes=3000, explain=True)


@pytest.mark.parametrize(
    ("fen", "move", "code", "point"),
    [
        # The reply also forks two horses.
        ("1r2kab2/4a1c2/c1n1b1n1r/pCp1p1R1p/9/2PN5/P3P1P1P/4C1N2/9/1RBAKAB2 w", "d4c6", "hangs_piece", "g6"),
        # The chariot on h9 is still taken afterwards.
        ("2bakabR1/9/crn1c1n2/pC2p1p1p/2p6/6P2/P1P1P3P/2N1C1N2/9/1RBAKAB2 b", "b7b6", "loses_exchange", "b6"),
        # Red is still far ahead.
        ("1R1akab1r/2c1c4/4b1R2/p1p1p1p1p/9/2P3P2/P3P3P/2N1C1N2/9/2BAKAB2 w", "g7e7", "loses_exchange", "e7"),
    ],
)
def test_a_lost_chariot_is_the_reason_and_at_least_a_mistake(fen, move, code, point):
    ply = verdict(fen, move)
    assert (ply.explanation.code, ply.explanation.squares[0]) == (code, point)
    assert ply.grade in ("mistake", "blunder")


def test_a_hint_that_captures_says_so_even_if_it_also_saves_the_piece():
    game = Game("9/4ak3/9/9/6P1p/3p4P/p8/3A4B/9/3AK1B2 w")
    idea = game.best_move(only_moves=["i4i5"], nodes=20_000, explain=True).explanation
    assert idea.code in ("wins_piece", "wins_exchange", "captures", "trades")
    assert ([each.square for each in idea.targets], idea.threat) == (["i5"], "i5i4")


def test_a_positional_fault_says_what_the_better_move_does():
    dawdling = Game(moves=["c0e2", "c6c5", "a3a4", "b9c7", "i3i4", "h9g7", "e0e1", "g6g5", "e1d1", "i9i8"])
    reasons = [(each, each.explanation) for each in dawdling.review(nodes=3000, explain=True).plies if each.explanation]
    assert all((why.idea is not None) == (why.code == "missed_idea") for _, why in reasons)
    told = [why.message.startswith(f"Better is {each.best.pv[0]}, which ") for each, why in reasons if why.idea]
    assert told
    assert all(told)


def test_a_mate_is_praised_once_and_a_fork_for_its_piece():
    plies = Game(THROAT_CUTTING, ["g8e8", "e9e8", "f5g7", "e8e9", "f3f9"]).review(nodes=10_000).plies
    assert [each.praise and each.praise.code for each in plies] == ["finds_mate", None, None, None, None]
    praise = verdict(FORK, "b6c8").praise
    assert (praise.code, praise.squares) == ("wins_piece", ["a9"])


@pytest.mark.parametrize(
    ("fen", "moves"),
    [(None, "h2h9 i9h9"), (None, "h2e2"), ("4k4/9/9/9/9/9/9/9/R8/1R1K5 w", "a1a8")],
    ids=["a recapture", "a book move", "one of several mates"],
)
def test_what_is_not_praised(fen, moves):
    assert Game(fen, moves.split()).review(nodes=5000).plies[-1].praise is None


def test_lessons_point_at_their_sides_faults_and_the_level_tells_players_apart(uneven):
    game, review = uneven
    red, black = review.summary.sides.values()
    assert 1 <= len(red.lessons) <= 3
    assert all(review.plies[ply - 1].explanation and ply % 2 for each in red.lessons for ply in each.plies)
    assert red.level + 4 <= black.level
    assert game.copy(ply=12).review(nodes=1000).summary.sides["red"].level is None
    assert [each.fen for each in review.plies] == [each.fen for each in game.replay().plies]


@pytest.mark.parametrize(("side", "first"), [("red", 1), ("black", 2)])
def test_one_side_is_reviewed_for_about_half_the_nodes(uneven, side, first):
    game, whole = uneven
    review = game.review(nodes=3000, side=side)
    assert [each.ply for each in review.plies] == list(range(first, game.ply + 1, 2))
    assert review.summary.complete
    assert [name for name, each in review.summary.sides.items() if each.accuracy is not None] == [side]
    assert review.summary.nodes < 0.62 * whole.summary.nodes


def test_side_is_of_the_game_and_part_of_the_caches_key(client):
    def ask(**more):
        return client.post("/v1/review", json={"moves": ["h2e2", "h9g7", "h0g2"], "nodes": 500, **more})

    assert [len(ask(side=side).json["plies"]) for side in ("red", "black", None)] == [2, 1, 3]
    assert ask(side="black").headers["X-Cache"] == "hit"
    assert ask(side="black", from_ply=3).json["summary"]["complete"]
    assert ask(side="cho").json["field"] == "side"


@pytest.mark.parametrize("form", ["pgn", "html"])
def test_reports_show_praise_lessons_and_the_level(uneven, form):
    def report(game):
        arguments = ["review", "-", "--nodes", "3000", "--no-puzzles", "--format", form]
        return " ".join(CliRunner().invoke(main, arguments, input=write_record(game)).stdout.split())

    red, text = uneven[1].summary.sides["red"], report(uneven[0])
    assert f"Red played like level {red.level} (" in text
    assert red.lessons[0].message[:20] in text
    assert "A fine combination" in report(Game(FORK, ["b6c8"]))
