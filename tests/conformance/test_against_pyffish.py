"""Seeded random games, compared with pyffish after every move."""

import random

import pytest

from tests.conformance.pyffish_peer import VARIANTS, Oracle
from xiangqi_service import Game, variants

PLIES = 140


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", VARIANTS)
def test_random_game_agrees_move_for_move(rules, seed):
    chance = random.Random(f"{rules} {seed}")
    variant = next(each for each in variants() if rules in [rule_set.name for rule_set in each.rules])
    start = chance.choice(variant.starts).fen if seed else variant.start_fen
    game, oracle = Game(start, variant=variant.name, rules=rules), Oracle(rules, start)
    for _ in range(PLIES):
        where = f"{start} {' '.join(game.moves)}"
        moves = game.move_details()
        assert [move.move for move in moves] == sorted(oracle.moves), where
        outcome = game.outcome
        # pyffish's optional endings leave out dead material.
        if outcome is None or outcome.reason != "insufficient_material":
            assert (outcome and outcome.result) == oracle.result(game.turn == variant.sides[0]), where
        if outcome:
            break
        # Captures and checks are favoured, to reach the open boards on which rules differ.
        move = chance.choices(moves, [1 + 5 * bool(move.captures) + 5 * move.check for move in moves])[0].move
        game.push(move)
        oracle.push(move)
    assert game.fen == oracle.fen()
